"""Every hand that is not bust, as a multiset of cards with a link for each card drawn."""

from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.game.cards import ACE, RANKS
from upcard.game.hand import Hand
from upcard.solver.kernel.layout import BUST, HAND

Ranks = tuple[int, ...]


class HandGraph(NamedTuple):
    hands: NDArray[Any]
    places: dict[Ranks, int]
    """By a hand's ranks in rising order."""
    kinds: list[Hand]
    """An example of each kind. A kind's hands have one total row and the same legal actions."""

    def find(self, hand: Hand) -> int:
        return self.places[tuple(sorted(card.rank for card in hand.cards))]


def _multisets() -> list[Ranks]:
    found: list[Ranks] = [()]
    for rank in RANKS:
        found = [r + (rank,) * n for r in found for n in range((21 - sum(r)) // rank + 1)]
    return sorted(found, key=sum, reverse=True)


def _kind(ranks: Ranks) -> tuple[int, bool, int]:
    points = sum(ranks)
    return points, ACE in ranks and points <= 11, min(len(ranks), 3)


@cache
def hand_graph() -> HandGraph:
    multisets = _multisets()
    index = {ranks: place for place, ranks in enumerate(multisets)}
    # The last example stays: with an ace and another card, it can stand for either kind of split.
    mixed_last = sorted(multisets, key=lambda ranks: 0 < ranks.count(ACE) < len(ranks))
    examples = {_kind(ranks): ranks for ranks in mixed_last}
    kinds = [Hand.of(*ranks) for ranks in examples.values()]
    numbers = {kind: number for number, kind in enumerate(examples)}
    hands = []
    for ranks in multisets:
        room, kind = 21 - sum(ranks), numbers[_kind(ranks)]
        counts = [ranks.count(rank) for rank in RANKS]
        after = [index[tuple(sorted((*ranks, r)))] if r <= room else BUST for r in RANKS]
        hands.append((counts, len(ranks), kinds[kind].total, kind, after))
    return HandGraph(np.array(hands, HAND), index, kinds)
