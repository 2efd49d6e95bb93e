"""What a tournament found. Every figure `x` has its standard error `x_se`."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from math import sqrt
from typing import Any

from upcard.results import Result
from upcard.simulator.tournament.chunks import Together

CLEAR_LEAD = 2
"""In standard errors."""


@dataclass(frozen=True)
class Standing:
    name: str
    win: float
    """The share of matches that the seat won, alone or tied."""
    win_se: float


@dataclass(frozen=True, kw_only=True)
class Tournament(Result):
    seats: tuple[Standing, ...]
    matches: int
    seed: int
    decks: int
    draw: str
    partial: bool
    """Whether the run was stopped before it had played all its matches."""
    contenders: tuple[int, ...]
    """The leader's place from 0, then those of the seats that are too close to it to call."""
    lead: float | None
    """The highest share less the next. None with one seat."""
    lead_se: float | None

    @property
    def winner(self) -> Standing | None:
        """None if it is too close to call."""
        return self.seats[self.contenders[0]] if len(self.contenders) == 1 else None

    def to_dict(self) -> dict[str, Any]:
        """As `upcard tournament --json` prints it."""
        lists = {"seats": list(map(asdict, self.seats)), "contenders": list(self.contenders)}
        return asdict(self) | lists | {"winner": self.winner and self.winner.name}


def standings(names: Sequence[str], together: Together, matches: int) -> dict[str, Any]:
    """The fields of `Tournament` that come from its matches."""
    wins: list[int] = together.diagonal().tolist()
    leader, *others = sorted(range(len(wins)), key=wins.__getitem__, reverse=True)
    # Seats share a deck and ties, so their shares are correlated. A lead's error comes from
    # the matches that just one of the two won.
    leads = {seat: wins[leader] - wins[seat] for seat in others}
    apart = {seat: wins[leader] + wins[seat] - 2 * int(together[leader, seat]) for seat in others}
    # McNemar's test with the continuity correction, which keeps a few matches from deciding it.
    close = [seat for seat in others if leads[seat] - 1 <= CLEAR_LEAD * sqrt(apart[seat])]
    lead = leads[others[0]] / matches if others else None
    return {
        "seats": tuple(
            Standing(name, won / matches, _error(won / matches, won, matches))
            for name, won in zip(names, wins, strict=True)
        ),
        "contenders": (leader, *close),
        "lead": lead,
        "lead_se": None if lead is None else _error(lead, apart[others[0]], matches),
    }


def _error(mean: float, squares: int, matches: int) -> float:
    """Where all matches came out alike, the error is as if one more had not: it is never 0."""
    variance = max(squares / matches - mean**2, matches / (matches + 1) ** 2)
    return sqrt(variance / matches)
