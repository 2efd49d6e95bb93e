"""A tournament's seats, and how many of them a deck is sure to last for."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from upcard.errors import StrategyError, UpcardError, quoted
from upcard.game.actions import Action
from upcard.game.cards import DECK, TEN
from upcard.game.hand import Hand
from upcard.game.notation import MAX_DECKS

Choice = Callable[[Hand], bool | str]
"""Whether to hit a hand: True or `hit`, False or `stand`."""
SeatLike = str | int | Choice

DEFAULT_SEATS = ("keep", 21, 20, 19, 18, 17)
_LOWEST_TOTAL = 4


@dataclass(frozen=True)
class Seat:
    name: str
    target: int
    """The seat never hits a total of this or more."""
    choice: Choice | None = None

    @classmethod
    def of(cls, seat: SeatLike) -> "Seat":
        if callable(seat):
            return cls(getattr(seat, "__name__", type(seat).__name__), 21, seat)
        word = str(seat).strip().lower()
        if word == "keep":
            return cls(word, 0)
        if not (re.fullmatch("[0-9]{1,2}", word) and 1 <= int(word) <= 21):
            raise StrategyError(
                f"{quoted(seat)} is not a seat: give keep, or a total from 1 to 21 to hit until"
            )
        return cls(str(int(word)), int(word))

    def hits(self, hand: Hand) -> bool:
        if hand.total >= self.target or self.choice is None:
            return hand.total < self.target
        answer = self.choice(hand)
        # Any word would pass for true, and a forgotten `return` for false.
        if answer not in (True, False, Action.HIT, Action.STAND):
            raise StrategyError(
                f"seat {self.name} answered {quoted(answer)} for {hand}: "
                "it must give True or 'hit', or False or 'stand'"
            )
        return answer in (True, Action.HIT)


def lasts(seats: Sequence[Seat], decks: int) -> bool:
    """Whether the cards are sure to last a match, however they fall.

    They run out only if all are in hands when the last seat still wants one. At worst the seats
    that never hit hold the highest cards, and each other one is just short of its target when it
    draws a ten. With aces as 1, any points beyond that are cards still in the deck.
    """
    hitters = [seat for seat in seats if seat.target > _LOWEST_TOTAL]
    last_hits = seats[-1].target > _LOWEST_TOTAL
    kept = 2 * (len(seats) - len(hitters)) - (not last_hits)
    points = sum(max(seat.target - 1, TEN) + TEN for seat in hitters) - TEN * last_hits
    return sum(sorted((card.rank for card in DECK * decks), reverse=True)[kept:]) > points


def check_table(seats: Sequence[Seat], decks: int) -> None:
    if not seats:
        raise UpcardError("a tournament needs at least one seat")
    if not 1 <= decks <= MAX_DECKS:
        raise UpcardError(f"the decks must be from 1 to {MAX_DECKS}, not {decks}")
    if lasts(seats, decks):
        return
    fitting = next(n for n in range(len(seats)) if not lasts(seats[: n + 1], decks))
    enough = next((n for n in range(decks, MAX_DECKS + 1) if lasts(seats, n)), None)
    remedy = f"or deal from {enough} decks (--decks {enough})" if enough else None
    raise UpcardError(
        f"too many seats: {decks} deck{'s' * (decks > 1)} could run out after the first {fitting} "
        f"of these {len(seats)}; use fewer, {remedy or f'as even {MAX_DECKS} decks are too few'}"
    )
