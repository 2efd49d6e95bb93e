"""The dealer's sums of many hands, worked out side by side.

A hand waits in a lane until there are enough others with its row of costs to fill a vector.
"""

from upcard.jit import inline, step, unsigned
from upcard.records import Array
from upcard.solver.kernel.lanes import load, spread, store
from upcard.solver.kernel.layout import LANES, RANKS, Dealer, Graph, Lanes, Node, Scratch, Waiting


@inline
def _fill_left(shoe: Array, waiting: Waiting, work: Lanes, most_drawn: int) -> None:
    """The cards left, by rank and in all. Of those, only the product is divided by: it is slow."""
    cards = spread(0.0)
    for rank in range(RANKS):
        left = load(waiting.change[rank]) + shoe[rank]
        store(work.left[rank], left)
        cards = cards + left
    # Past the shoe's last card, a draw's chance is 0 already, so any divisor will do.
    product = max(cards, 1.0)
    store(work.per_card[0], spread(1.0))
    for drawn in range(1, most_drawn):
        store(work.per_card[drawn], product)
        product = product * max(cards - float(drawn), 1.0)
    inverse = spread(1.0) / product
    for drawn in range(most_drawn - 1, -1, -1):
        store(work.per_card[drawn], load(work.per_card[drawn]) * inverse)
        inverse = inverse * max(cards - float(drawn), 1.0)


@inline
def _fill_finishes(dealer: Dealer, costs: int, work: Lanes) -> None:
    for total in range(dealer.last_costs.shape[1]):
        by_rank = dealer.last_costs[costs, total]
        finish = load(work.left[0]) * by_rank[0]
        for last in range(1, RANKS):
            if by_rank[last]:
                finish = finish + load(work.left[last]) * by_rank[last]
        store(work.finish[total], finish)


@step
def _sum_lanes(dealer: Dealer, shoe: Array, costs: int, scratch: Scratch) -> None:
    """For each hand that waits with these costs, the sum of each end's chance times its cost.

    Every order of a multiset is as likely as any other, so the chance of an unfinished hand is
    its number of orders times a product of falling factorials. One more card then finishes it.
    The products share their stems, so they are summed from the leaves up, as in Horner's rule.
    """
    waiting, work = scratch.waiting[costs], scratch.lanes[0]
    _fill_left(shoe, waiting, work, dealer.most_cards + 2)
    _fill_finishes(dealer, costs, work)
    branches, depth = spread(0.0), unsigned(0)
    for place in range(len(dealer.draws) - 1, 0, -1):
        # `finish` counts cards that this draw has taken already, and `held` takes them off again.
        draw, held = dealer.draws[unsigned(place)], dealer.held_costs[costs, unsigned(place)]
        ends, stem = (load(work.finish[draw.total]) - held) * draw.orders, draw.cards - unsigned(1)
        if draw.goes_on:
            ends = ends + load(work.per_card[stem + unsigned(2)]) * branches
            branches = load(work.below[stem])
            store(work.below[stem], spread(0.0))
        elif stem != depth:
            store(work.below[depth], branches)
            branches = spread(0.0)
        branches, depth = branches + (load(work.left[draw.rank]) - draw.copies_before) * ends, stem
    whole = load(work.finish[0]) + load(work.per_card[1]) * branches
    store(work.finish[0], load(work.per_card[0]) * whole)
    for lane in range(waiting.hands):
        scratch.sums[waiting.place[lane]] = work.finish[0, lane]
    waiting.hands = 0


@inline
def ask_for_sum(
    graph: Graph,
    dealer: Dealer,
    shoe: Array,
    work: Scratch,
    node: Node,
    pair: int,
    gone: int,
    place: int,
) -> None:
    """With so many more `pair` cards gone. After `finish_sums`, it is at this `place` of `sums`."""
    costs = unsigned(graph.sums[unsigned(node.dealer_sum)].costs)
    waiting, hand = work.waiting[costs], graph.cards[node.cards]
    lane = waiting.hands
    for rank in range(RANKS):
        waiting.change[rank, lane] = -hand.counts[rank]
    # A hand that this leaves too few cards for gets a value, but never any weight.
    waiting.change[pair, lane] -= gone
    waiting.place[lane], waiting.hands = place, lane + unsigned(1)
    if waiting.hands == LANES:
        _sum_lanes(dealer, shoe, costs, work)


@inline
def finish_sums(dealer: Dealer, shoe: Array, work: Scratch) -> None:
    for costs in range(len(work.waiting)):
        if work.waiting[costs].hands:
            _sum_lanes(dealer, shoe, unsigned(costs), work)
