"""What one move is worth, from what the hands that it leads to are worth."""

from upcard.jit import inline, larger, unsigned
from upcard.records import Array
from upcard.solver.kernel.layout import HIT, RANKS, STAND, Graph, Node, Problem, Shoe


@inline
def load_shoe(problem: Problem, shoe: Shoe, pair: int, gone: int) -> None:
    """The problem's shoe, less so many cards of the pair's rank."""
    cards = 0.0
    for rank in range(RANKS):
        shoe.counts[rank] = problem.shoe[rank] - gone * (rank == pair)
        cards += shoe.counts[rank]
    shoe.cards = cards
    for held in range(len(shoe.per_card)):
        shoe.per_card[held] = 1.0 / larger(cards - held, 1.0)


@inline
def _partners(graph: Graph, problem: Problem, node: Node, shoe: Shoe) -> float:
    partner = unsigned(problem.partner)
    return float(shoe.counts[partner] - graph.cards[node.cards].counts[partner])


@inline
def waits_for_dealer(graph: Graph, problem: Problem, node: Node) -> bool:
    """Whether to stand takes a dealer's sum."""
    return problem.worths[graph.states[node.state].stood].scale != 0


@inline
def value_of_end(
    graph: Graph, problem: Problem, node: Node, move: int, shoe: Shoe, dealer_sum: float
) -> float:
    """Of standing or giving up. The `shoe` still holds the hand."""
    state = graph.states[node.state]
    end = problem.worths[state.stood if move == STAND else state.given_up]
    natural = _partners(graph, problem, node, shoe) * shoe.per_card[graph.cards[node.cards].number]
    # An end that needs no dealer's sum has been given none.
    return float(end.sure + end.swing * natural + (end.scale * dealer_sum if end.scale else 0.0))


@inline
def value_of_draw(
    graph: Graph, problem: Problem, node: Node, move: int, shoe: Shoe, worth: Array
) -> float:
    """Of hitting or doubling. Every card from the first that busts the hand ends it alike."""
    hand, total = graph.cards[node.cards], 0.0
    held, busting = unsigned(hand.number), shoe.cards - hand.number
    for rank in range(RANKS):
        after = node.next[unsigned(move - HIT), rank]
        if after < 0:
            bust, partners = problem.worths[unsigned(~after)], _partners(graph, problem, node, shoe)
            # A partner that busts the hand cannot be the dealer's too.
            naturals = partners * (busting - (problem.partner >= rank))
            total += bust.sure * busting + bust.swing * naturals * shoe.per_card[held + unsigned(1)]
            break
        left = shoe.counts[rank] - hand.counts[rank]
        total += left * worth[unsigned(after)]
        busting -= left
    return float(total * shoe.per_card[held])
