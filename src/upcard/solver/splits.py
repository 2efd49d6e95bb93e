"""Exact resplitting, as a sum over values of a single split hand."""

from functools import cache
from math import comb

import numpy as np
from numpy.typing import NDArray

from upcard.solver.kernel.layout import EXTRA_PAIR_CARDS


@cache
def split_terms(most_hands: int) -> NDArray[np.float64]:
    """Whole numbers `a[i], b[i]` for which a split is worth `sum(q[i] * (a[i] X[i] + b[i] P[i]))`.

    `q[i]` is the chance that `i` cards are all of the pair's rank, and `X[i]` the value of one
    split hand once they are gone. `P[i]` is the part of `X[i]` where the hand pairs up again.

    Under a fixed strategy, the other hands' cards matter only through which second cards were
    pair cards. Each order of those is a term, and writing "not a pair card" as "any card, less a
    pair card" leaves only pair cards to be taken from the shoe.
    """
    terms = np.zeros((EXTRA_PAIR_CARDS, 2))

    def add(hands: int, paired: int, other: int, *, own_is_other: bool) -> None:
        for turned in range(other + 1):
            weight = hands * (-1) ** turned * comb(other, turned)
            terms[paired + turned] += (weight, -weight * own_is_other)

    def deal(paired: int, other: int) -> None:
        hands = 2 + paired
        if other < hands < most_hands:
            deal(paired + 1, other)
            deal(paired, other + 1)
            return
        if other:
            add(other, paired, other - 1, own_is_other=True)
        if other < hands:
            add(hands - other, paired, other, own_is_other=False)

    if most_hands > 1:
        deal(0, 0)
    return terms
