"""The value of every hand and every split in one column. `solver/plain.py` is its twin."""

from math import inf

from upcard.jit import inline, kernel, larger, signed, smaller, step, unsigned
from upcard.records import Array
from upcard.solver.kernel.dealer import fill_sums, list_wanted_sums
from upcard.solver.kernel.layout import (
    DOUBLE,
    EXTRA_PAIR_CARDS,
    GIVE_UP,
    HIT,
    ONE_HAND,
    PAIRED,
    RANKS,
    STAND,
    TIE,
    Answer,
    Dealer,
    Graph,
    Node,
    Problem,
    Scratch,
    Split,
)

_FIRST_SWEEPS = 2
"""After these, the terms that are left are small enough to rule most poor splits out."""


@inline
def _value(
    graph: Graph,
    problem: Problem,
    node: Node,
    move: int,
    shoe: Array,
    cards: float,
    sums: Array,
    worth: Array,
) -> float:
    """What a move is worth, from the `worth` of later nodes. The `shoe` still holds the hand."""
    hand, state, partner = graph.cards[node.cards], graph.states[node.state], problem.partner
    cards -= hand.number
    partners = shoe[unsigned(partner)] - hand.counts[unsigned(partner)]
    if move == HIT or move == DOUBLE:  # noqa: SIM109
        total, per_card = 0.0, 1.0 / larger(cards - 1.0, 1.0)
        for rank in range(RANKS):
            after = node.next[unsigned(move - HIT), rank]
            if after >= 0:
                value = worth[unsigned(after)]
            else:
                bust = problem.worths[unsigned(~after)]
                value = bust.sure + bust.swing * (partners - (rank == partner)) * per_card
            total += larger(shoe[rank] - hand.counts[rank], 0.0) * value
        return total / larger(cards, 1.0)
    end = problem.worths[state.stood if move == STAND else state.given_up]
    natural = partners / larger(cards, 1.0)
    return float(end.sure + end.swing * natural + end.scale * sums[unsigned(node.dealer_sum)])


@inline
def _want_sum(graph: Graph, problem: Problem, node: Node, work: Scratch) -> None:
    if problem.worths[graph.states[node.state].stood].scale:
        work.sum_is_wanted[unsigned(node.dealer_sum)] = True


@inline
def _load_shoe(problem: Problem, work: Scratch) -> float:
    cards = 0.0
    for rank in range(RANKS):
        work.shoe[rank] = problem.shoe[rank]
        cards += problem.shoe[rank]
    return cards


@step
def _value_nodes(
    graph: Graph, dealer: Dealer, problem: Problem, values: Array, work: Scratch
) -> None:
    """Value every move as if no other card were gone, and choose the best allowed one."""
    cards = _load_shoe(problem, work)
    for place in range(len(graph.cards)):
        enough = True
        for rank in range(RANKS):
            enough &= graph.cards[place].counts[rank] <= work.shoe[rank]
        work.can_be_dealt[place] = enough
    for place in range(len(graph.nodes)):
        if work.can_be_dealt[graph.nodes[place].cards]:
            _want_sum(graph, problem, graph.nodes[place], work)
    # No pair card is gone here, so any rank will do for the pair's.
    fill_sums(graph, dealer, problem.shoe, work, list_wanted_sums(work), 0, range(1))
    for place in range(len(graph.nodes)):
        node, best = graph.nodes[place], -inf
        if not work.can_be_dealt[node.cards]:
            continue
        for move in (STAND, HIT, DOUBLE, GIVE_UP):
            if graph.states[node.state].legal[move]:
                value = _value(
                    graph, problem, node, move, work.shoe, cards, work.sums[0], work.best
                )
                values[place, move] = value
                if problem.allowed[node.state, move] and value > best + TIE:
                    work.move[place], best = move, value
        work.best[place] = values[place, work.move[place]]


@step
def _list_reached(graph: Graph, problem: Problem, split: Split, work: Scratch) -> int:
    """List the nodes that a split hand is played through, and mark the sums that they need."""
    first = reached = 0
    for rank in range(RANKS):
        work.is_reached[split.after[rank]] = True
        first = larger(first, split.after[rank])
    for place in range(first, -1, -1):
        if not work.is_reached[unsigned(place)]:
            continue
        work.is_reached[place] = False
        node, move = graph.nodes[place], work.move[place]
        if not work.can_be_dealt[node.cards]:
            continue
        work.reached[reached] = place
        reached += 1
        if move == STAND:
            _want_sum(graph, problem, node, work)
        elif move != GIVE_UP:
            for rank in range(RANKS):
                if node.next[move - HIT, rank] >= 0:
                    work.is_reached[node.next[move - HIT, rank]] = True
    return reached


@step
def _most_still_to_come(terms: Array, all_pair_cards: float, chance: float) -> float:
    """A bound on the later terms' weights. A pair card's `chance` only falls from here."""
    most = 0.0
    for extra in range(_FIRST_SWEEPS, EXTRA_PAIR_CARDS):
        most += all_pair_cards * (abs(terms[extra, ONE_HAND]) + abs(terms[extra, PAIRED]) * chance)
        all_pair_cards *= chance
    return most


@step
def _value_split(
    graph: Graph, dealer: Dealer, problem: Problem, split: Split, work: Scratch
) -> float:
    """Sum the terms of `splits.split_terms`, with one sweep for each further pair card gone.

    `all_pair_cards` is the chance that the `extra` cards gone so far were all of the pair's rank.
    """
    reached = _list_reached(graph, problem, split, work)
    wanted, cards, pair = list_wanted_sums(work), _load_shoe(problem, work), split.pair
    terms, sweeps = split.terms, 0
    for extra in range(smaller(EXTRA_PAIR_CARDS, signed(problem.shoe[pair]) - 1)):
        if terms[extra, ONE_HAND] or terms[extra, PAIRED]:
            sweeps = extra + 1
    total, all_pair_cards, chance, summed = 0.0, 1.0, 1.0, 0
    for extra in range(sweeps):
        if extra == summed:
            if extra and split.rival >= 0:
                most = problem.largest_pay * _most_still_to_come(terms, all_pair_cards, chance)
                if total + most < work.best[split.rival]:
                    return -inf
            summed = sweeps if extra else smaller(sweeps, _FIRST_SWEEPS)
            fill_sums(graph, dealer, problem.shoe, work, wanted, pair, range(extra + 1, summed + 1))
        work.shoe[pair] -= 1
        cards -= 1
        sums = work.sums[extra + 1]
        for turn in range(reached - 1, -1, -1):
            place = work.reached[unsigned(turn)]
            node, move = graph.nodes[place], work.move[place]
            work.worth[place] = _value(
                graph, problem, node, move, work.shoe, cards, sums, work.worth
            )
        one_hand = 0.0
        for rank in range(RANKS):
            left = work.shoe[rank] - (rank == pair)
            one_hand += left / (cards - 1) * work.worth[split.after[rank]]
        chance = (work.shoe[pair] - 1) / (cards - 1)
        paired = chance * work.worth[split.after[pair]]
        total += all_pair_cards * (
            terms[extra, ONE_HAND] * one_hand + terms[extra, PAIRED] * paired
        )
        all_pair_cards *= chance
    return total


@kernel
def sweep(graph: Graph, dealer: Dealer, problem: Problem, answer: Answer, work: Scratch) -> None:
    _value_nodes(graph, dealer, problem, answer.values, work)
    for place in range(len(problem.splits)):
        answer.splits[place] = _value_split(graph, dealer, problem, problem.splits[place], work)
