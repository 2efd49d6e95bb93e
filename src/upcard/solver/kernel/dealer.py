"""The dealer's odds, and what standing is worth, for many hands at once."""

from typing import Any

from numpy import uint64

from upcard.jit import kernel, step
from upcard.solver.kernel.layout import DEALER_ENDS, LANES, NATURAL, RANKS


@step
def _cost_cards_held(dealer: Any, work: Any) -> None:
    """A card that the dealer holds is not there to finish the hand, whatever the shoe."""
    for draw in range(dealer.draws):
        held = 0.0
        for end in range(DEALER_ENDS):
            held += work.cost[end] * dealer.last_cards_held[draw, end]
        work.held[draw] = held


@step
def _weigh_ends(dealer: Any, work: Any, lanes: int) -> None:
    """From the cards `left` in each lane, the sum of each end's chance times its `cost`.

    Every order of a multiset is as likely as any other, so the chance of an unfinished hand is
    its number of orders times a product of falling factorials. One more card then finishes it.
    The products share their stems, so they are summed from the leaves up, as in Horner's rule.
    """
    for total in range(dealer.totals):
        for lane in range(lanes):
            work.finish[total, lane] = 0.0
        for end in range(DEALER_ENDS):
            rank, cost = dealer.last_card[total, end], work.cost[end]
            if rank >= 0 and cost:
                for lane in range(lanes):
                    work.finish[total, lane] += cost * work.left[rank, lane]
    for depth in range(dealer.most_cards):
        for lane in range(lanes):
            # Past the shoe's last card, the product is 0 already.
            work.per_card[depth, lane] = 1.0 / max(work.cards_left[lane] - depth, 1.0)
    for step_back in range(1, dealer.draws + 1):
        draw = uint64(dealer.draws - step_back)
        depth, rank, total = dealer.depth[draw], dealer.rank[draw], dealer.total[draw]
        gone, orders, held = dealer.copies_before[draw], dealer.orders[draw], work.held[draw]
        if dealer.goes_on[draw]:
            for lane in range(lanes):
                longer = work.per_card[depth + 2, lane] * work.below[depth + 1, lane]
                work.below[depth + 1, lane] = 0.0
                ends = orders * (work.finish[total, lane] - held) + longer
                work.below[depth, lane] += (work.left[rank, lane] - gone) * ends
        else:
            for lane in range(lanes):
                ends = orders * (work.finish[total, lane] - held)
                work.below[depth, lane] += (work.left[rank, lane] - gone) * ends
    for lane in range(lanes):
        ends = work.finish[0, lane] + work.per_card[1, lane] * work.below[0, lane]
        work.weighed[lane], work.below[0, lane] = work.per_card[0, lane] * ends, 0.0


@step
def _value_lanes(dealer: Any, work: Any, lanes: int) -> None:
    _weigh_ends(dealer, work, (lanes + 3) & ~3)  # Whole vectors; spare lanes are ignored.
    for lane in range(lanes):
        work.stand[work.lane_gone[lane], work.lane_hand[lane]] = 1.0 - work.weighed[lane]


@step
def fill_stand(
    hands: Any, dealer: Any, column: Any, work: Any, count: int, pair: int, gones: Any
) -> None:
    """Value standing on the first `count` hands of `work.standing`.

    Each is valued once for every number in the range `gones`, of further `pair` cards gone.
    """
    cards = 0.0
    for rank in range(RANKS):
        cards += column.shoe[rank]
    for total in range(16, 22):
        # Start from a win, and take off what each of the dealer's better ends costs.
        for end in range(NATURAL):
            work.cost[end] = (17 + end >= total) + (17 + end > total)
        work.cost[NATURAL] = 1.0 + column.natural_takes
        _cost_cards_held(dealer, work)
        lanes = 0
        for place in range(count):
            index = work.standing[place]
            hand = hands[index]
            if max(hand.total, 16) != total:
                continue
            for gone in gones:
                # A hand that this leaves too few cards for gets a value, but never any weight.
                lane = uint64(lanes)
                for rank in range(RANKS):
                    work.left[rank, lane] = column.shoe[rank] - hand.counts[rank]
                work.left[pair, lane] -= gone
                work.cards_left[lane] = cards - hand.size - gone
                work.lane_hand[lane], work.lane_gone[lane] = index, gone
                lanes += 1
                if lanes == LANES:
                    _value_lanes(dealer, work, lanes)
                    lanes = 0
        if lanes:
            _value_lanes(dealer, work, lanes)


@kernel
def weigh_ends(dealers: Any, scratch: Any) -> None:
    _cost_cards_held(dealers[0], scratch[0])
    _weigh_ends(dealers[0], scratch[0], 1)
