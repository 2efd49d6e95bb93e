"""The dealer's odds, and what standing is worth, for many hands at once."""

from typing import Any

from upcard.jit import inline, kernel, step
from upcard.solver.kernel.layout import DEALER_ENDS, LANES, NATURAL, RANKS


@step
def _weigh_ends(dealer: Any, work: Any, lanes: int) -> None:
    """From the cards `left` in each lane, the sum of each end's chance times its `cost`.

    Every order of a multiset is as likely as any other, so the chance of an unfinished hand is
    its number of orders times a product of falling factorials. One more card then finishes it.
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
    for lane in range(lanes):
        work.product[0, lane] = work.per_card[0, lane]
        work.weighed[lane] = work.per_card[0, lane] * work.finish[0, lane]
    for draw in range(dealer.draws):
        depth, rank, total = dealer.depth[draw], dealer.rank[draw], dealer.total[draw]
        gone, orders = dealer.copies_before[draw], dealer.orders[draw]
        held = 0.0
        for end in range(DEALER_ENDS):
            held += work.cost[end] * dealer.last_cards_held[draw, end]
        for lane in range(lanes):
            ways = work.product[depth, lane] * (work.left[rank, lane] - gone)
            ways *= work.per_card[depth + 1, lane]
            work.product[depth + 1, lane] = ways
            work.weighed[lane] += orders * ways * (work.finish[total, lane] - held)


@inline
def _load_lane(work: Any, lane: int, shoe: Any, hand: Any, pair: int, gone: int) -> None:
    cards = 0.0
    for rank in range(RANKS):
        left = max(shoe[rank] - hand.counts[rank] - gone * (rank == pair), 0.0)
        work.left[rank, lane] = left
        cards += left
    work.cards_left[lane] = cards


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
    for total in range(16, 22):
        # Start from a win, and take off what each of the dealer's better ends costs.
        for end in range(NATURAL):
            work.cost[end] = (17 + end >= total) + (17 + end > total)
        work.cost[NATURAL] = 1.0 + column.natural_takes
        lanes = 0
        for place in range(count):
            index = work.standing[place]
            if max(hands[index].total, 16) != total:
                continue
            for gone in gones:
                _load_lane(work, lanes, column.shoe, hands[index], pair, gone)
                work.lane_hand[lanes], work.lane_gone[lanes] = index, gone
                lanes += 1
                if lanes == LANES:
                    _value_lanes(dealer, work, lanes)
                    lanes = 0
        if lanes:
            _value_lanes(dealer, work, lanes)


@kernel
def weigh_ends(dealers: Any, scratch: Any) -> None:
    _weigh_ends(dealers[0], scratch[0], 1)
