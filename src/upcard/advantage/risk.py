"""Risk of ruin, treating a bankroll as Brownian motion with a round's EV and SD.

That is close for a long trip, while the largest bet is a small part of the bankroll. All amounts
share one unit.
"""

from collections.abc import Callable
from dataclasses import dataclass
from math import copysign, erfc, exp, expm1, fsum, isfinite, log, pi, sqrt
from operator import methodcaller
from typing import Any, NamedTuple

from upcard.errors import UpcardError
from upcard.i18n import mark, speaking, tr
from upcard.i18n.formats import number
from upcard.results import Result
from upcard.simulator.results import SCORE_TIMES_N0

RANGE = {"low": 0.05, "median": 0.5, "high": 0.95}
"""The results that these shares of trips do not exceed."""
Questions = dict[str, Callable[[Any], float]]
"""Each is put to a `Risk`, or to anything with the same methods."""

_LARGEST, _SMALLEST = 1e15, 1e-12
_FAR = 40
"""No trip ends this many standard deviations from its mean."""
_TRUSTED_ROUNDS, _TRUSTED_SDS, _TRUSTED_RISK = 10_000, 50, 0.001
_BANKROLL, _ROUNDS, _GOAL = mark("the bankroll"), mark("the rounds"), mark("the goal")


@dataclass(frozen=True, kw_only=True)
class Chances(Result):
    """What was not asked, or does not exist without an edge, is None."""

    ev: float
    sd: float
    score: float | None = None
    n0: float | None = None
    ruin: float | None = None
    """Within the rounds, if they were given."""
    lifetime_ruin: float | None = None
    goal: float | None = None
    bankroll_needed: float | None = None
    ahead: float | None = None
    """The chance of ending the trip with a win. A trip that is ruined ends there."""
    low: float | None = None
    """The result that 5% of trips do not exceed. `median` is for 50%, and `high` for 95%."""
    median: float | None = None
    high: float | None = None
    trip_rounds: float | None = None
    method: str = "formula"
    caution: str | None = None
    """Why the formulas cannot be trusted here, if so."""


class Trip(NamedTuple):
    """What a player asks about a bankroll."""

    rounds: float | None = None
    """None, with no hours either, for a lifetime."""
    risk: float | None = None
    """A risk of ruin to find the bankroll for."""
    goal: float | None = None
    """A win to find the chance of."""
    hours: float | None = None

    def at_pace(self, rounds_per_hour: float) -> "Trip":
        """The same trip, with any hours as the nearest whole number of rounds."""
        if self.hours is None:
            return self
        if self.rounds is not None:
            raise UpcardError(tr("give a trip's rounds or its hours, not both"))
        _check(mark("the hours"), self.hours)
        return self._replace(rounds=max(round(self.hours * rounds_per_hour), 1), hours=None)


def questions(bankroll: float | None, trip: Trip) -> Questions:
    """What can be answered from these, by the names of `Chances`. The trip has no hours."""
    rounds, target, goal, _ = trip
    if bankroll is None and (target is None or goal is not None):
        raise UpcardError(tr("give a bankroll, or a risk to find the bankroll for"))
    asked: Questions = {}
    if bankroll is not None:
        _check(_BANKROLL, bankroll)
        asked["ruin"] = methodcaller("ruin", bankroll, rounds)
        asked["lifetime_ruin"] = methodcaller("ruin", bankroll)
    if goal is not None:
        _check(_GOAL, goal)
        asked["goal"] = methodcaller("goal", bankroll, goal, rounds)
    if target is not None:
        check_risk(target)
        asked["bankroll_needed"] = methodcaller("bankroll", target, rounds)
    if rounds is not None:
        _check(_ROUNDS, rounds)
        asked["ahead"] = methodcaller("ahead", bankroll, rounds)
        asked |= {name: methodcaller("result", s, bankroll, rounds) for name, s in RANGE.items()}
    return asked


@dataclass(frozen=True)
class Risk:
    ev: float
    sd: float

    def __post_init__(self) -> None:
        if not abs(self.ev) <= _LARGEST:
            raise UpcardError(tr("the EV must be a number within {most:g} of 0", most=_LARGEST))
        _check(mark("the SD"), self.sd)

    @property
    def edge(self) -> dict[str, float]:
        """SCORE and N0, or nothing where the player has no edge."""
        if self.ev < _SMALLEST:
            return {}
        n0 = (self.sd / self.ev) ** 2
        return {"score": SCORE_TIMES_N0 / n0, "n0": n0}

    def chances(self, bankroll: float | None, trip: Trip) -> Chances:
        answers = {name: question(self) for name, question in questions(bankroll, trip).items()}
        figures: dict[str, Any] = self.edge | answers
        with speaking("en"):  # Data is the same in every language.
            caution = self.caution(bankroll, trip, answers)
        return Chances(ev=self.ev, sd=self.sd, **figures, trip_rounds=trip.rounds, caution=caution)

    def caution(self, bankroll: float | None, trip: Trip, answers: dict[str, float]) -> str | None:
        """Why these answers of `chances` cannot be trusted, if so."""
        amounts = filter(None, (bankroll, trip.goal, answers.get("bankroll_needed")))
        risks = filter(None, (trip.risk, answers.get("ruin")))
        if trip.rounds and trip.rounds < _TRUSTED_ROUNDS:
            why = tr(
                "on a trip of under {rounds} rounds, a run of big bets can make the risk several "
                "times as high",
                rounds=number(_TRUSTED_ROUNDS),
            )
        elif min(amounts) < _TRUSTED_SDS * self.sd:
            why = tr(
                "a bankroll or goal of under {sds} SDs is only a few big bets", sds=_TRUSTED_SDS
            )
        elif trip.rounds and min(risks, default=1) < _TRUSTED_RISK:
            why = tr("so small a risk depends on more than the EV and the SD")
        else:
            return None
        return tr(
            "The formulas cannot be trusted here: {why}. Give a plan, to have it dealt.", why=why
        )

    def ruin(self, bankroll: float, rounds: float | None = None) -> float:
        """The chance of losing the bankroll at some point: within so many rounds, or ever."""
        _check(_BANKROLL, bankroll)
        if rounds is None:
            return exp(-max(self._pull, 0) * bankroll)
        _check(_ROUNDS, rounds)
        return min(self._passage(-bankroll, bankroll, rounds), 1)

    def bankroll(self, risk: float, rounds: float | None = None) -> float:
        """The bankroll whose chance of ruin is `risk`."""
        check_risk(risk)
        if rounds is None:
            if self.ev <= 0 or not isfinite(needed := -log(risk) / self._pull):
                raise UpcardError(
                    tr("with no edge, every bankroll is lost in the end: give a number of rounds")
                )
            return needed
        _check(_ROUNDS, rounds)
        most = _FAR * self.sd * sqrt(rounds) + max(-self.ev, 0) * rounds
        return _least(0, most, lambda amount: self._passage(-amount, amount, rounds) <= risk)

    def goal(self, bankroll: float, win: float, rounds: float | None = None) -> float:
        """The chance of being `win` ahead before the bankroll is lost: in time, or ever."""
        _check(_BANKROLL, bankroll)
        _check(_GOAL, win)
        width, pull = bankroll + win, abs(self._pull)
        if rounds is not None:
            _check(_ROUNDS, rounds)
        if rounds is not None and self.sd * sqrt(rounds) < 10 * width:
            # The method of images. With more rounds than this, the game is over either way.
            images = (win + 2 * turn * width for turn in range(-50, 51))
            paths = fsum(copysign(self._passage(win, abs(far), rounds), far) for far in images)
            return min(max(paths, 0), 1)
        if pull * width < 1e-12:
            return bankroll / width
        uphill = exp(-pull * win) if self.ev < 0 else 1
        return uphill * expm1(-pull * bankroll) / expm1(-pull * width)

    def ahead(self, bankroll: float | None, rounds: float) -> float:
        """The chance of ending with a win, and with no ruin on the way."""
        return self._ends_above(0, bankroll, rounds)

    def result(self, share: float, bankroll: float | None, rounds: float) -> float:
        """What this share of trips end at or below. One that is ruined has lost the bankroll."""
        if bankroll is not None and self.ruin(bankroll, rounds) >= share:
            return -bankroll
        mean, far = self.ev * rounds, _FAR * self.sd * sqrt(rounds)
        low = mean - far if bankroll is None else max(mean - far, -bankroll)
        return _least(low, mean + far, lambda x: self._ends_above(x, bankroll, rounds) <= 1 - share)

    def _ends_above(self, level: float, bankroll: float | None, rounds: float) -> float:
        margin, spread = self.ev * rounds - level, self.sd * sqrt(rounds)
        chance = exp(_log_normal(margin / spread))
        if bankroll is not None:
            # By reflection, these are the trips that come back from ruin.
            back = _log_normal((margin - 2 * bankroll) / spread) - self._pull * bankroll
            chance -= exp(min(back, 0))
        return max(chance, 0)

    @property
    def _pull(self) -> float:
        return 2 * self.ev / self.sd**2

    def _passage(self, level: float, distance: float, rounds: float) -> float:
        """The chance of touching `level` in time, by way of an image that is `distance` away."""
        drift, spread, rate = abs(self.ev) * rounds, self.sd * sqrt(rounds), abs(self._pull) / 2
        tilt = level * self._pull / 2
        direct = tilt - rate * distance + _log_normal((drift - distance) / spread)
        reflected = tilt + rate * distance + _log_normal((-drift - distance) / spread)
        return exp(min(direct, 0)) + exp(min(reflected, 0))


def _least(low: float, high: float, is_enough: Callable[[float], bool]) -> float:
    """The least amount between these that is enough, by halving."""
    for _ in range(100):
        middle = (low + high) / 2
        low, high = (low, middle) if is_enough(middle) else (middle, high)
    return high


def _log_normal(z: float) -> float:
    """The log of the normal distribution function, also where that underflows."""
    if z > -37:
        return log(erfc(-z / sqrt(2)) / 2)
    return -z * z / 2 - log(-z * sqrt(2 * pi)) + log(1 - 1 / z**2 + 3 / z**4)


def _check(name: str, amount: float) -> None:
    if 0 < amount < _SMALLEST:
        said = tr("{name} must be at least {least:g}, not {amount:g}")
        raise UpcardError(said.format(name=tr(name), least=_SMALLEST, amount=amount))
    if not _SMALLEST <= amount <= _LARGEST:
        said = tr("{name} must be above 0 and at most {most:g}, not {amount:g}")
        raise UpcardError(said.format(name=tr(name), most=_LARGEST, amount=amount))


def check_risk(risk: float) -> None:
    if not 0 < risk < 1:
        said = tr("a risk is between 0 and 1, such as 0.05 or 5%, not {risk:g}")
        raise UpcardError(said.format(risk=risk))
