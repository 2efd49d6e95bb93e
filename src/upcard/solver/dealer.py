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
from upcard.i18n import tr
from upcard.solver.hands import Ranks
from upcard.solver.kernel.dealer import weigh_ends
from upcard.solver.kernel.layout import DEALER, DEALER_ENDS, NATURAL, SCRATCH

ENDS = ("17", "18", "19", "20", "21", "natural")


def dealer_tree(rules: Rules, upcard: int) -> NDArray[Any]:
    return _tree(upcard, rules.hit_soft_17, rules.has_naturals)


def _unfinished(upcard: int, rules: Rules) -> Counter[Ranks]:
    """The multisets that the dealer can draw and still have to hit, and in how many orders."""
    orders: Counter[Ranks] = Counter({(): 1})
    queue: list[Ranks] = [()]
    for drawn in queue:
        for rank in RANKS[: 16 - upcard - sum(drawn)]:
            longer = tuple(sorted((*drawn, rank)))
            if longer not in orders:
                if not dealer_hits(Hand.of(upcard, *longer), rules):
                    continue
                queue.append(longer)
            orders[longer] += orders[drawn]
    return orders


def _last_cards(hand: Hand, rules: Rules) -> list[int]:
    """For each end, the rank that finishes the hand so; 0 if none does."""
    ranks = [0] * DEALER_ENDS
    for rank in RANKS:
        after = hand.plus(card_of(rank))
        if not dealer_hits(after, rules) and not after.is_bust:
            ranks[NATURAL if is_natural(after, rules) else after.total - 17] = rank
    return ranks


@cache
def _tree(upcard: int, hit_soft_17: bool, naturals: bool) -> NDArray[Any]:
    rules = Rules(hit_soft_17=hit_soft_17).changed("" if naturals else "NBJ")
    orders = _unfinished(upcard, rules)
    draws = sorted({drawn[:cards] for drawn in orders for cards in range(1, len(drawn) + 1)})
    stems = {drawn[:-1] for drawn in draws}
    totals = {(0, False): 0}
    last_cards = [_last_cards(Hand.of(upcard), rules)]
    trees = np.zeros(1, DEALER)
    tree = trees[0]
    for place, drawn in enumerate(draws):
        hand = Hand.of(upcard, *drawn)
        total = totals.setdefault((hand.total, hand.soft), len(totals))
        if total == len(last_cards):
            last_cards.append(_last_cards(hand, rules))
        *before, rank = drawn
        tree["depth"][place], tree["rank"][place] = len(before), rank - 1
        tree["total"][place], tree["orders"][place] = total, orders[drawn]
        tree["goes_on"][place] = drawn in stems
        tree["copies_before"][place] = before.count(rank)
        tree["last_cards_held"][place] = [drawn.count(last) for last in last_cards[total]]
    tree["last_card"][: len(totals)] = np.array(last_cards) - 1
    tree["draws"], tree["totals"] = len(draws), len(totals)
    tree["most_cards"] = max(map(len, draws)) + 1
    return trees


def dealer_odds(
    rules: Rules, upcard: int, shoe: Iterable[int] | None = None, *, no_natural: bool = False
) -> dict[str, float]:
    """The chance of 17 to 21, of a natural and of a bust, with only the upcard out of the shoe."""
    left = without(checked_shoe(rules, shoe), [card_of(upcard)])
    scratch = np.zeros(1, SCRATCH)
    scratch["left"][0, :, 0], scratch["cards_left"][0, 0] = left, sum(left)
    odds = {}
    for end, cost in zip(ENDS, np.eye(DEALER_ENDS), strict=True):
        scratch["cost"] = cost
        weigh_ends(dealer_tree(rules, upcard), scratch)
        odds[end] = max(float(scratch["weighed"][0, 0]), 0.0)
    odds["bust"] = max(1 - sum(odds.values()), 0.0)
    if not no_natural:
        return odds
    clear = chance_of_no_natural(odds["natural"], upcard)
    return {end: chance / clear for end, chance in odds.items()} | {"natural": 0.0}


def chance_of_no_natural(natural: float, upcard: int) -> float:
    """What to divide by, to take it as given that the dealer has no natural."""
    if natural > 1 - 1e-12:
        raise CardError(
            tr("with this shoe, a dealer showing {upcard} has a natural", upcard=rank_name(upcard))
        )
    return 1 - natural
