"""The unit of work: a number of matches, with a random stream of their own.

NumPy's SFC64 generator picks evenly among all kinds of card, and a kind that is used up is picked
again. That is even among the kinds left, so with each card a kind of its own it is a fair shuffle.
The compiled and the plain matches take the same picks, and so have the same winners.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from upcard.game.cards import DECK, FACES, Card
from upcard.game.hand import Hand
from upcard.simulator.tournament.kernel.matches import play_matches
from upcard.simulator.tournament.seats import Seat

Together = NDArray[np.int64]
"""For each two seats, the matches that both won. A seat's own wins are on the diagonal."""
_PICKS_AT_A_TIME = 1 << 16


class Draw(StrEnum):
    CARDS = "cards"
    RANKS = "ranks"


@dataclass(frozen=True)
class Deck:
    kinds: int
    copies: int

    @classmethod
    def of(cls, decks: int, draw: Draw) -> "Deck":
        kinds = len(FACES) if draw is Draw.RANKS else len(DECK) * decks
        return cls(kinds, len(DECK) * decks // kinds)

    def picks(self, seed: int, chunk: int) -> Iterator[NDArray[np.uint16]]:
        stream = np.random.SeedSequence(seed, spawn_key=(chunk,))
        generator = np.random.Generator(np.random.SFC64(stream))
        while True:
            yield generator.integers(self.kinds, size=_PICKS_AT_A_TIME, dtype=np.uint16)

    def deal(self, picks: Iterator[int]) -> Iterator[Card]:
        """The cards of one match."""
        left = [self.copies] * self.kinds
        for kind in picks:
            if left[kind]:
                left[kind] -= 1
                yield _card(kind, left[kind])


def _card(kind: int, copy: int = 0) -> Card:
    return DECK[(kind + len(FACES) * copy) % len(DECK)]


def play_compiled(
    seats: Sequence[Seat], deck: Deck, matches: int, seed: int, chunk: int
) -> Together:
    targets = np.array([seat.target for seat in seats], np.int64)
    ranks = np.array([_card(kind).rank for kind in range(deck.kinds)], np.int64)
    left, winners = np.zeros(deck.kinds, np.int8), np.zeros(len(seats), np.uint64)
    together = np.zeros((len(seats), len(seats)), np.int64)
    more, picks = deck.picks(seed, chunk), np.zeros(0, np.uint16)
    while matches:
        # An unfinished match keeps its picks: to deal it afresh would favour short matches.
        picks = np.concatenate([picks, next(more)])
        played, used = play_matches(
            targets, ranks, deck.copies, picks, matches, left, winners, together
        )
        matches, picks = matches - played, picks[used:]
    return together


def play_plainly(
    seats: Sequence[Seat], deck: Deck, matches: int, seed: int, chunk: int
) -> Together:
    picks = chain.from_iterable(block.tolist() for block in deck.picks(seed, chunk))
    won = np.zeros((matches, len(seats)), np.int64)
    for match in range(matches):
        won[match, winners_of(seats, deck.deal(picks))] = 1
    return won.T @ won


def winners_of(seats: Sequence[Seat], cards: Iterator[Card]) -> list[int]:
    """Play one match: the places of the seats with the best total, if any is not bust."""
    totals = {}
    for place, seat in enumerate(seats):
        hand = Hand((next(cards), next(cards)))
        while seat.hits(hand):
            hand = hand.plus(next(cards))
        if not hand.is_bust:
            totals[place] = hand.total
    best = max(totals.values(), default=None)
    return [place for place, total in totals.items() if total == best]
