"""The sums of a run, kept in a fixed number of bins, and the error bars that they give."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from upcard.game.model import model_of
from upcard.simulator.drift import Trend, drift_weights
from upcard.simulator.kernel import layout
from upcard.simulator.kernel.layout import GROUP, LUCK, RESULT, ROUNDS, SQUARE
from upcard.simulator.outcomes import Outcomes
from upcard.strategy.counts import MAX_COUNT
from upcard.strategy.plan import Plan
from upcard.strategy.rows import ROWS
from upcard.strategy.tactics import NO_COVER

Floats = NDArray[np.float64]
BINS = 512
_NO_TREND = Trend()
BETS, PLAYED, WAGERS, HANDS = range(GROUP, GROUP + 4)
"""What `Tally.betting` adds to a group."""
_POWERS_OF_THE_BET = (0, 1, 2, 0, 0, 1)
"""How each sum of a group grows with the bet."""


def counts_of(plan: Plan) -> range:
    """The counts that the plan's rounds are grouped by."""
    return range(-MAX_COUNT, MAX_COUNT + 1) if plan.count else range(1)


def tally_places(counts: range) -> tuple[int, int]:
    """Where a detailed tally's groups by row and upcard begin, and where its outcomes do."""
    by_hand = layout.width_without_detail(len(counts) > 1)
    return by_hand, by_hand + len(ROWS) * layout.RANKS * GROUP


@lru_cache(maxsize=8)
def _ramp_of(plan: Plan, counts: range) -> Floats:
    """The bet at each count, and its spots. A run's progress asks for them again and again."""
    return np.array([list(map(plan.bet, counts)), list(map(plan.spots_at, counts))], float)


def tally_width(plan: Plan, detail: bool) -> int:
    by_hand, outcomes = tally_places(counts_of(plan))
    return outcomes + Outcomes.of(model_of(plan.rules)).width if detail else by_hand


def jackknife(statistic: Callable[[Floats], Floats], bins: Floats) -> tuple[Floats, Floats]:
    """A statistic of the bins' total, and its standard error, from leaving out each bin in turn.

    Rounds of one shoe are correlated, but a bin holds whole shoes, so bins are independent.
    What has no value, or is seen in one bin only, comes out as NaN.
    """
    total = bins.sum(axis=0)
    with np.errstate(divide="ignore", invalid="ignore"):
        without_one = statistic(total - bins)
        return statistic(total), np.sqrt((len(bins) - 1) * without_one.var(axis=0))


def mean(sums: Floats) -> Floats:
    """Of a group's results, with the luck taken out."""
    return (sums[..., RESULT] - sums[..., LUCK]) / sums[..., ROUNDS]


def variance(sums: Floats) -> Floats:
    """Of a group's real results."""
    square, result = sums[..., SQUARE] / sums[..., ROUNDS], sums[..., RESULT] / sums[..., ROUNDS]
    return np.maximum(square - result * result, 0)


class Tally:
    """Batch `n` of a run goes to bin `n % BINS`, so memory does not grow with the rounds."""

    def __init__(
        self, counts: range, sums: Floats, batches: int = 0, trend: Trend = _NO_TREND
    ) -> None:
        self.counts, self.sums, self.batches, self.trend = counts, sums, batches, trend
        self._after_counts = layout.BY_COUNT + len(counts) * GROUP
        self._by_hand, self._first_outcome = tally_places(counts)
        self.rounds = int(self.rounds_of(sums).sum())

    def rounds_of(self, batches: Floats) -> Floats:
        rounds: Floats = batches[:, layout.BY_COUNT + ROUNDS : self._after_counts : GROUP].sum(1)
        return rounds + batches[:, layout.IDLE_ROUNDS]

    def add(self, batches: Floats) -> None:
        """Add the run's next batches: a chunk, which never straddles the last bin."""
        first = self.batches % BINS
        self.sums[first : first + len(batches)] += batches
        self.batches += len(batches)
        self.rounds += int(self.rounds_of(batches).sum())

    @property
    def bins(self) -> Floats:
        return self.sums[: self.batches]

    @property
    def by_count(self) -> Floats:
        """By bin and count: a group of sums, for a bet of one unit."""
        return self.bins[:, layout.BY_COUNT : self._after_counts].reshape(
            -1, len(self.counts), GROUP
        )

    @property
    def by_side_bet(self) -> Floats:
        """By bin and side bet: its group of sums, in units."""
        groups = self.bins[:, layout.BY_SIDE_BET : layout.BY_COUNT]
        return groups.reshape(-1, layout.SIDE_BETS, layout.SIDE_GROUP)

    @property
    def outcomes(self) -> Floats:
        return self.bins[:, self._first_outcome :]

    @property
    def by_hand(self) -> Floats:
        """By bin, row and the upcard's rank from 0: a group of sums, in units."""
        cells = self.bins[:, self._by_hand : self._first_outcome]
        return cells.reshape(len(cells), -1, layout.RANKS, GROUP)

    def betting(self, plan: Plan) -> Floats:
        """By bin: a group of sums in units, for the plan's bets; then the sum of the bets, the
        number of rounds that had one, the bets with their side bets, and the player's hands.
        A round that is not played is a push, on one hand. Bets are summed over the spots that a
        ramp adds."""
        sums = np.zeros((len(self.bins), GROUP + 4))
        if plan.cover == NO_COVER:
            seen = np.flatnonzero(self.by_count[..., ROUNDS].any(axis=0))
            groups, (bets, spots) = self.by_count[:, seen], _ramp_of(plan, self.counts)[:, seen]
            scales = np.stack([bets**power for power in _POWERS_OF_THE_BET], axis=1)
            sums[:, :GROUP] = (groups * (scales * (bets > 0)[:, None])).sum(axis=1)
            sums[:, BETS] = (groups[..., ROUNDS] * (bets * spots / plan.spots)).sum(axis=1)
        else:
            sums[:, :GROUP] = self.bins[:, layout.COVERED : layout.COVERED + GROUP]
            sums[:, BETS] = self.bins[:, layout.COVERED_BETS] / plan.spots
        sums[:, PLAYED], sums[:, ROUNDS] = sums[:, ROUNDS], self.rounds_of(self.bins)
        sums[:, layout.PUSHES] += sums[:, ROUNDS] - sums[:, PLAYED]
        beside = self.by_side_bet[..., layout.SIDE_STAKES].sum(axis=1)
        sums[:, WAGERS] = sums[:, BETS] + beside / plan.spots
        sums[:, HANDS] = sums[:, ROUNDS]
        if plan.most_spots > 1:
            more = _ramp_of(plan, self.counts)[1] - 1
            sums[:, HANDS] += self.by_count[..., ROUNDS] @ more
        mean_bet = sums[:, BETS].sum() / self.rounds
        sums[:, LUCK] += mean_bet * self.bins[:, layout.SHOE_LUCK]
        # With no bet at all, the count's slight luck would pass for a precise result.
        if self.trend.richness_unit and mean_bet:
            drifts = self.bins[:, layout.BY_STAGE : layout.AFTER_STAGES]
            sums[:, LUCK] += (drifts * drift_weights(plan, self.trend)).sum(axis=1)
        return sums
