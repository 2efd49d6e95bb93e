"""Summing the terms of `splits.split_terms`, with one sweep for each further pair card gone.

The splits take their sweeps in step, so that their hands fill the dealer's lanes together.
"""

from math import inf

from upcard.jit import inline, signed, step, unsigned
from upcard.records import Array
from upcard.solver.kernel.dealer import ask_for_sum, finish_sums
from upcard.solver.kernel.layout import (
    DOUBLE,
    EXTRA_PAIR_CARDS,
    HIT,
    ONE_HAND,
    PAIRED,
    RANKS,
    STAND,
    Dealer,
    Graph,
    Problem,
    Scratch,
    Shoe,
    Split,
    Splitting,
)
from upcard.solver.kernel.moves import load_shoe, value_of_draw, value_of_end, waits_for_dealer


@inline
def _sweeps_needed(problem: Problem, split: Split) -> int:
    sweeps = 0
    for extra in range(EXTRA_PAIR_CARDS):
        has_terms = split.terms[extra, ONE_HAND] or split.terms[extra, PAIRED]
        if has_terms and extra + 2 <= problem.shoe[split.pair]:
            sweeps = extra + 1
    return sweeps


@inline
def _reach(work: Scratch, node: int, end: int, number: int) -> int:
    """Put the node at the `end` of the list, unless it is in there or cannot be dealt."""
    work.reached[unsigned(end)] = node
    is_new = work.can_be_dealt[node] & (work.reached_by[node] <= number)
    work.reached_by[node] = number + 1
    return end + signed(is_new)


@step
def _list_reached(graph: Graph, split: Split, number: int, work: Scratch, first: int) -> int:
    """List the nodes that this split's hand is played through, by their number of cards."""
    place = end = first
    for rank in range(RANKS):
        end = _reach(work, unsigned(split.after[rank]), end, number)
    while place < end:
        node = work.reached[unsigned(place)]
        move, place = work.move[node], place + 1
        for rank in range(RANKS if HIT <= move <= DOUBLE else 0):
            after = graph.nodes[node].next[unsigned(move - HIT), rank]
            if after < 0:
                break
            end = _reach(work, unsigned(after), end, number)
    return end


@step
def _take_terms(
    problem: Problem, split: Split, so_far: Splitting, shoe: Shoe, worth: Array, gone: int
) -> float:
    """Add the term that `worth` is for, and give the most that the later terms can come to.

    Each later one is that same hand from a shoe that lacks some more cards, so it is near.
    """
    pair, one_hand = split.pair, 0.0
    for rank in range(RANKS):
        left = shoe.counts[rank] - (rank == pair)
        one_hand += left * shoe.per_card[1] * worth[split.after[rank]]
    most, all_pair_cards = 0.0, 1.0
    for extra in range(so_far.sweeps):
        fewer = extra + 1 - gone
        chance = (shoe.counts[pair] - 1 - fewer) / (shoe.cards - 1 - fewer)
        whole = all_pair_cards * split.terms[extra, ONE_HAND]
        paired = all_pair_cards * split.terms[extra, PAIRED] * chance
        term = whole * one_hand + paired * worth[split.after[pair]]
        if fewer == 0:
            so_far.total += term
        elif fewer > 0:
            most += term + (abs(whole) + abs(paired)) * fewer * problem.card_effect
        all_pair_cards *= chance
    return most


@inline
def _take_stock(problem: Problem, number: int, work: Scratch, worth: Array, gone: int) -> None:
    split, so_far = problem.splits[number], work.splitting[number]
    most = _take_terms(problem, split, so_far, work.shoe[0], worth, gone)
    if split.rival >= 0 and gone < so_far.sweeps and so_far.total + most < work.best[split.rival]:
        so_far.total, so_far.sweeps = -inf, 0


@step
def _ask_for_sums(
    graph: Graph, dealer: Dealer, problem: Problem, number: int, work: Scratch, gone: int
) -> None:
    so_far, pair = work.splitting[number], problem.splits[number].pair
    for place in range(so_far.first, so_far.end):
        reached = work.reached[unsigned(place)]
        node = graph.nodes[reached]
        if work.move[reached] == STAND and waits_for_dealer(graph, problem, node):
            ask_for_sum(graph, dealer, problem.shoe, work, node, pair, gone, place)


@step
def _sweep_reached(graph: Graph, problem: Problem, so_far: Splitting, work: Scratch) -> None:
    shoe = work.shoe[0]
    for place in range(so_far.end - 1, so_far.first - 1, -1):
        reached = work.reached[unsigned(place)]
        node, move = graph.nodes[reached], work.move[reached]
        if HIT <= move <= DOUBLE:
            value = value_of_draw(graph, problem, node, move, shoe, work.worth)
        else:
            value = value_of_end(graph, problem, node, move, shoe, work.sums[unsigned(place)])
        work.worth[reached] = value


@step
def value_splits(graph: Graph, dealer: Dealer, problem: Problem, work: Scratch) -> None:
    """Do this once every node has its best move. The values are left in `work.splitting`."""
    listed = 0
    for number in range(len(problem.splits)):
        split, so_far = problem.splits[number], work.splitting[number]
        so_far.sweeps = _sweeps_needed(problem, split)
        load_shoe(problem, work.shoe[0], split.pair, 0)
        _take_stock(problem, number, work, work.best, 0)
        if so_far.sweeps:
            so_far.first = listed
            so_far.end = listed = _list_reached(graph, split, number, work, listed)
    for gone in range(1, EXTRA_PAIR_CARDS + 1):
        for number in range(len(problem.splits)):
            if gone <= work.splitting[number].sweeps:
                _ask_for_sums(graph, dealer, problem, number, work, gone)
        finish_sums(dealer, problem.shoe, work)
        for number in range(len(problem.splits)):
            if gone <= work.splitting[number].sweeps:
                load_shoe(problem, work.shoe[0], problem.splits[number].pair, gone)
                _sweep_reached(graph, problem, work.splitting[number], work)
                _take_stock(problem, number, work, work.worth, gone)
