"""The dealer's sums of many hands, worked out side by side."""

from upcard.jit import inline, signed, step, unsigned
from upcard.records import Array
from upcard.solver.kernel.lanes import load, store
from upcard.solver.kernel.layout import LANES, RANKS, Dealer, Graph, Lanes, Scratch


@inline
def _fill_per_card(work: Lanes, most_drawn: int) -> None:
    """Dividing is slow, so only the product of all the divisors is divided by."""
    # Past the shoe's last card, a draw's chance is 0 already, so any divisor will do.
    cards = load(work.cards_left)
    product = max(cards, 1.0)
    store(work.per_card[0], 1.0)
    for drawn in range(1, most_drawn):
        store(work.per_card[drawn], product)
        product = product * max(cards - float(drawn), 1.0)
    inverse = load(work.per_card[0]) / product
    for drawn in range(most_drawn - 1, -1, -1):
        store(work.per_card[drawn], load(work.per_card[drawn]) * inverse)
        inverse = inverse * max(cards - float(drawn), 1.0)


@step
def _sum_lanes(dealer: Dealer, costs: int, work: Lanes, used: int, sums: Array) -> None:
    """From the cards `left` in each lane, the sum of each end's chance times its cost.

    Every order of a multiset is as likely as any other, so the chance of an unfinished hand is
    its number of orders times a product of falling factorials. One more card then finishes it.
    The products share their stems, so they are summed from the leaves up, as in Horner's rule.
    """
    for total in range(dealer.last_costs.shape[1]):
        by_rank = dealer.last_costs[costs, total]
        finish = load(work.left[0]) * by_rank[0]
        for last in range(1, RANKS):
            if by_rank[last]:
                finish = finish + load(work.left[last]) * by_rank[last]
        store(work.finish[total], finish)
    _fill_per_card(work, dealer.most_cards + 2)
    for place in range(len(dealer.draws) - 1, 0, -1):
        # `finish` counts cards that this draw has taken already, and `held` takes them off again.
        draw, held = dealer.draws[unsigned(place)], dealer.held_costs[costs, unsigned(place)]
        cards = unsigned(draw.cards)
        ends = (load(work.finish[draw.total]) - held) * draw.orders
        if draw.goes_on:
            ends = ends + load(work.per_card[cards + unsigned(1)]) * load(work.below[cards])
            store(work.below[cards], 0.0)
        copies, stem = load(work.left[draw.rank]) - draw.copies_before, cards - unsigned(1)
        store(work.below[stem], load(work.below[stem]) + copies * ends)
    for lane in range(used):
        whole = work.finish[0, lane] + work.per_card[1, lane] * work.below[0, lane]
        sums[work.gone[lane], work.dealer_sum[lane]] = work.per_card[0, lane] * whole
    store(work.below[0], 0.0)


@step
def list_wanted_sums(work: Scratch) -> int:
    """Move the marks of `sum_is_wanted` into the list `wanted_sums`, and give its length."""
    wanted = unsigned(0)
    for number in range(len(work.sum_is_wanted)):
        work.wanted_sums[wanted] = number
        wanted += unsigned(work.sum_is_wanted[number])
        work.sum_is_wanted[number] = False
    return signed(wanted)


@step
def fill_sums(
    graph: Graph, dealer: Dealer, shoe: Array, work: Scratch, wanted: int, pair: int, gones: range
) -> None:
    """Work out the first `wanted` listed sums, for each number of `pair` cards in `gones`."""
    lanes, cards, used, costs = work.lanes, 0.0, 0, 0
    for rank in range(RANKS):
        cards += shoe[rank]
    for place in range(wanted):
        number = work.wanted_sums[place]
        hand = graph.cards[graph.sums[number].cards]
        for gone in gones:
            if used == LANES or (used and graph.sums[number].costs != costs):
                _sum_lanes(dealer, costs, lanes, used, work.sums)
                used = 0
            # A hand that this leaves too few cards for gets a value, but never any weight.
            lane, costs = unsigned(used), graph.sums[number].costs
            for rank in range(RANKS):
                lanes.left[rank, lane] = shoe[rank] - hand.counts[rank]
            lanes.left[pair, lane] -= gone
            lanes.cards_left[lane] = cards - hand.number - gone
            lanes.dealer_sum[lane], lanes.gone[lane] = number, gone
            used += 1
    if used:
        _sum_lanes(dealer, costs, lanes, used, work.sums)
