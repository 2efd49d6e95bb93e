"""One figure of a group of hands, and its mean over several groups."""

from collections.abc import Callable, Iterable
from math import fsum, sqrt
from typing import NamedTuple

from upcard.simulator.results import Figures


class Rate(NamedTuple):
    value: float
    error: float | None
    hands: int


Measure = Callable[[Figures], Rate]


def ev(group: Figures, bet: float = 1) -> Rate:
    """As a share of a bet of this many units."""
    return Rate(group.ev / bet, None if group.ev_se is None else group.ev_se / bet, group.rounds)


def wins(group: Figures) -> Rate:
    return Rate(group.win, group.win_se, group.rounds)


def wins_and_half_pushes(group: Figures) -> Rate:
    value = group.win + group.push / 2
    if group.win_se is None or group.push_se is None or group.loss_se is None:
        return Rate(value, None, group.rounds)
    # This is (1 + win - loss) / 2, and the three shares sum to 1, which gives their covariance.
    variance = (2 * group.win_se**2 + 2 * group.loss_se**2 - group.push_se**2) / 4
    return Rate(value, sqrt(max(variance, 0)), group.rounds)


def pooled(rates: Iterable[Rate], spots: int = 1) -> Rate | None:
    """The mean of groups that share no hand, weighted by hands played. None if there are none.

    Its error is that of the groups, and that of the weights, which are simulated too. For these,
    a round's `spots` are taken to fall in one group, as they do by upcard; else it errs wide.
    """
    groups = list(rates)
    hands = sum(group.hands for group in groups)
    if not hands:
        return None
    mean = fsum(group.value * group.hands for group in groups) / hands
    variance = 0.0
    for value, error, played in groups:
        if error is None:
            return Rate(mean, None, hands)
        variance += (error * played) ** 2 + spots * played * (value - mean) ** 2
    return Rate(mean, sqrt(variance) / hands, hands)


def largest_error(rates: Iterable[Rate]) -> float | None:
    """None if any error is unknown, or there are no rates."""
    errors = [rate.error for rate in rates]
    known = [error for error in errors if error is not None]
    return max(known, default=None) if len(known) == len(errors) else None
