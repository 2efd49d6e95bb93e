"""Exact resplitting, as a sum over values of a single split hand."""

from functools import cache
from math import comb

import numpy as np

from upcard.game.cards import TEN
from upcard.game.composition import Counts, points, points_needed
from upcard.game.model import Model
from upcard.records import Array, check_room
from upcard.solver.graph import GameGraph
from upcard.solver.kernel.layout import EXTRA_PAIR_CARDS

_FIRST, _LATER = range(2)


@cache
def split_terms(most_hands: int) -> Array:
    """Whole numbers `a[i], b[i]` for which a split is worth `sum(q[i] * (a[i] X[i] + b[i] P[i]))`.

    `q[i]` is the chance that `i` cards are all of the pair's rank, and `X[i]` the value of one
    split hand once they are gone. `P[i]` is the part of `X[i]` where the hand pairs up again.
    There is one such table for the first hand, and one for all later hands.

    Under a fixed strategy, the other hands' cards matter only through which second cards were
    pair cards. Each order of those is a term, and writing "not a pair card" as "any card, less a
    pair card" leaves only pair cards to be taken from the shoe.
    """
    check_room("further pair cards", 2 * most_hands - 3, EXTRA_PAIR_CARDS)
    terms = np.zeros((2, EXTRA_PAIR_CARDS, 2))

    def add(hands: int, paired: int, other: int, *, own_is_other: bool, has_first: bool) -> None:
        for turned in range(other + 1):
            weight = (-1) ** turned * comb(other, turned) * np.array([1, -own_is_other])
            terms[_FIRST, paired + turned] += has_first * weight
            terms[_LATER, paired + turned] += (hands - has_first) * weight

    def deal(paired: int, other: int) -> None:
        hands = 2 + paired
        if other < hands < most_hands:
            deal(paired + 1, other)
            deal(paired, other + 1)
            return
        # The first hand is dealt to until it has a card that is not a pair card, or must keep one.
        if other:
            add(other, paired, other - 1, own_is_other=True, has_first=True)
        if other < hands:
            add(hands - other, paired, other, own_is_other=False, has_first=not other)

    if most_hands > 1:
        deal(0, 0)
    return terms


def card_effect(model: Model, shoe: Counts) -> float:
    """The most that a split hand's value changes if one more of its pair's cards leaves the shoe.

    Only a deal that would have used that card changes, and by no more than the range of the pays.
    The hand and the dealer take at most so many points, and each card brings on average at least
    the shoe's other points over its cards. That bounds the share of the cards that they use.
    """
    used = points_needed(hands=1)
    others = points(shoe) - used - TEN * (EXTRA_PAIR_CARDS + 2)
    return 2 * model.largest_pay * used / max(others, used)


def split_hands(
    game: GameGraph, pair: int, most_hands: int, *, original: bool = True
) -> list[tuple[Array, Array]]:
    """For each kind of hand that a split makes: its node by second card, and its terms.

    The first hand is of its own kind where its stake, or what a natural takes of it, differs.
    """
    first, later = (game.after_split(pair, later=is_later) for is_later in (not original, True))
    terms = split_terms(most_hands)
    if np.array_equal(first, later):
        return [(first, terms.sum(axis=0))]
    return [(first, terms[_FIRST]), (later, terms[_LATER])]
