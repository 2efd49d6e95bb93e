"""The dealer's odds, and what standing is worth, for many hands at once."""

from typing import Any

from upcard.jit import kernel, step
from upcard.solver.kernel.layout import DEALER_CARDS, LANES, NATURAL, RANKS


@step
def _fill_odds(draws: Any, work: Any) -> None:
    """From the cards `left` in each lane, the chance of each of the dealer's ends.

    Every order of a multiset is as likely as any other: a product of falling factorials.
    """
    for lane in range(LANES):
        work.product[0, lane] = 1.0
        work.scale[0, lane] = 1.0 / max(work.cards_left[lane], 1.0)
    for depth in range(1, DEALER_CARDS):
        for lane in range(LANES):
            # Past the last card the product is 0 already.
            cards = max(work.cards_left[lane] - depth, 1.0)
            work.scale[depth, lane] = work.scale[depth - 1, lane] / cards
    for end in range(NATURAL + 1):
        for lane in range(LANES):
            work.odds[end, lane] = 0.0
    for draw in draws:
        depth, rank, gone, end, orders = (
            draw.depth, draw.rank, draw.copies_before, draw.end, draw.orders,
        )  # fmt: skip
        if draw.goes_on:
            for lane in range(LANES):
                ways = work.product[depth, lane] * (work.left[rank, lane] - gone)
                work.product[depth + 1, lane] = ways
        if orders:
            for lane in range(LANES):
                ways = work.product[depth, lane] * (work.left[rank, lane] - gone)
                work.odds[end, lane] += orders * ways * work.scale[depth, lane]


@step
def _load_lane(work: Any, lane: int, hand: Any) -> None:
    cards = 0.0
    for rank in range(RANKS):
        left = max(work.shoe[rank] - hand.counts[rank], 0.0)
        work.left[rank, lane] = left
        cards += left
    work.cards_left[lane] = cards


@step
def fill_stand(hands: Any, draws: Any, work: Any, count: int, natural_takes: float) -> None:
    """Value standing on the first `count` hands of `work.standing`, dealt from `work.shoe`."""
    for first in range(0, count, LANES):
        lanes = min(LANES, count - first)
        for lane in range(lanes):
            _load_lane(work, lane, hands[work.standing[first + lane]])
        _fill_odds(draws, work)
        for lane in range(lanes):
            index = work.standing[first + lane]
            total = hands[index].total
            # Start from a win, and take off what each of the dealer's better ends costs.
            value = 1.0 - (1.0 + natural_takes) * work.odds[NATURAL, lane]
            for end in range(NATURAL):
                value -= ((17 + end >= total) + (17 + end > total)) * work.odds[end, lane]
            work.stand[index] = value


@kernel
def fill_dealer_odds(draws: Any, scratch: Any) -> None:
    _fill_odds(draws, scratch[0])
