"""The value of every hand and every split in one column. `solver/plain.py` is its twin."""

from math import inf

from upcard.jit import inline, kernel, step, unsigned
from upcard.records import Array
from upcard.solver.kernel.dealer import ask_for_sum, finish_sums
from upcard.solver.kernel.layout import (
    DOUBLE,
    GIVE_UP,
    HIT,
    MOST_CARDS,
    RANKS,
    SPLIT,
    STAND,
    TIE,
    Answer,
    Dealer,
    Graph,
    Problem,
    Scratch,
)
from upcard.solver.kernel.moves import load_shoe, value_of_draw, value_of_end, waits_for_dealer
from upcard.solver.kernel.splits import value_splits


@inline
def _rule_out_nodes(graph: Graph, shoe: Array, work: Scratch) -> None:
    for rank in range(RANKS):
        is_short = shoe[rank] < MOST_CARDS // (rank + 1)
        for place in range(len(graph.nodes) if is_short else 0):
            held = graph.cards[graph.nodes[place].cards].counts[rank]
            work.can_be_dealt[place] &= held <= shoe[rank]


@step
def _fill_sums(graph: Graph, dealer: Dealer, problem: Problem, work: Scratch) -> None:
    for place in range(len(graph.nodes)):
        node = graph.nodes[place]
        number = unsigned(node.dealer_sum)
        is_wanted = work.can_be_dealt[place] and waits_for_dealer(graph, problem, node)
        if is_wanted and not work.is_asked_for[number]:
            work.is_asked_for[number] = True
            # No pair card is gone here, so any rank will do for the pair's.
            ask_for_sum(graph, dealer, problem.shoe, work, node, 0, 0, number)
    finish_sums(dealer, problem.shoe, work)


@step
def _value_nodes(graph: Graph, problem: Problem, values: Array, work: Scratch) -> None:
    """Value every move as if no other card were gone, and choose the best allowed one."""
    shoe = work.shoe[0]
    load_shoe(problem, shoe, 0, 0)
    for place in range(len(graph.nodes)):
        node, best, chosen = graph.nodes[place], -inf, STAND
        if not work.can_be_dealt[place]:
            continue
        for move in range(GIVE_UP + 1):
            if move == SPLIT or not graph.states[node.state].legal[move]:
                continue
            if HIT <= move <= DOUBLE:
                value = value_of_draw(graph, problem, node, move, shoe, work.best)
            else:
                dealer_sum = work.sums[unsigned(node.dealer_sum)]
                value = value_of_end(graph, problem, node, move, shoe, dealer_sum)
            values[place, move] = value
            if problem.allowed[node.state, move] and value > best + TIE:
                chosen, best = move, value
        work.move[place], work.best[place] = chosen, values[place, chosen]


@kernel
def sweep(graph: Graph, dealer: Dealer, problem: Problem, answer: Answer, work: Scratch) -> None:
    _rule_out_nodes(graph, problem.shoe, work)
    _fill_sums(graph, dealer, problem, work)
    _value_nodes(graph, problem, answer.values, work)
    value_splits(graph, dealer, problem, work)
    for number in range(len(problem.splits)):
        answer.splits[number] = work.splitting[number].total
