"""How the dealer's hand ends."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from upcard.errors import CardError
from upcard.game.actions import dealer_hits
from upcard.game.cards import RANKS, card_of, rank_name
from upcard.game.composition import checked_shoe, without
from upcard.game.hand import Hand
from upcard.game.payout import is_natural
from upcard.game.rules import Rules
from upcard.solver.hands import Ranks
from upcard.solver.kernel.dealer import fill_dealer_odds
from upcard.solver.kernel.layout import DRAW, NATURAL, SCRATCH

ENDS = ("17", "18", "19", "20", "21", "natural")


def dealer_draws(rules: Rules, upcard: int) -> NDArray[Any]:
    return _draws(upcard, rules.hit_soft_17, rules.has_naturals)


def _endings(upcard: int, rules: Rules) -> dict[Ranks, tuple[int, int]]:
    """For each multiset that leaves the dealer standing: the end, and its number of orders."""
    endings = {}
    drawing: Counter[Ranks] = Counter({(): 1})
    while drawing:
        longer: Counter[Ranks] = Counter()
        for drawn, orders in drawing.items():
            hand = Hand.of(upcard, *drawn)
            if not dealer_hits(hand, rules):
                if not hand.is_bust:
                    endings[drawn] = NATURAL if is_natural(hand, rules) else hand.total - 17, orders
                continue
            for rank in RANKS[: 21 - upcard - sum(drawn)]:
                longer[tuple(sorted((*drawn, rank)))] += orders
        drawing = longer
    return endings


@cache
def _draws(upcard: int, hit_soft_17: bool, naturals: bool) -> NDArray[Any]:
    rules = Rules(hit_soft_17=hit_soft_17).changed("" if naturals else "NBJ")
    endings = _endings(upcard, rules)
    stems = {drawn[:length] for drawn in endings for length in range(1, len(drawn))}
    draws = []
    for drawn in sorted(stems | set(endings)):
        *before, rank = drawn
        end, orders = endings.get(drawn, (0, 0))
        draws.append((len(before), rank - 1, end, drawn in stems, before.count(rank), orders))
    return np.array(draws, DRAW)


def dealer_odds(
    rules: Rules, upcard: int, shoe: Iterable[int] | None = None, *, no_natural: bool = False
) -> dict[str, float]:
    """The chance of 17 to 21, of a natural and of a bust, with only the upcard out of the shoe."""
    left = without(checked_shoe(rules, shoe), [card_of(upcard)])
    scratch = np.zeros(1, SCRATCH)
    scratch["left"][0, :, 0], scratch["cards_left"][0, 0] = left, sum(left)
    fill_dealer_odds(dealer_draws(rules, upcard), scratch)
    odds = dict(zip(ENDS, scratch["odds"][0, :, 0].tolist(), strict=True))
    odds["bust"] = max(1 - sum(odds.values()), 0.0)
    if not no_natural:
        return odds
    clear = chance_of_no_natural(odds["natural"], upcard)
    return {end: chance / clear for end, chance in odds.items()} | {"natural": 0.0}


def chance_of_no_natural(natural: float, upcard: int) -> float:
    """What to divide by, to take it as given that the dealer has no natural."""
    if natural > 1 - 1e-12:
        raise CardError(f"with this shoe, a dealer showing {rank_name(upcard)} has a natural")
    return 1 - natural
