"""From a run's sums to its figures."""

from collections.abc import Callable, Iterable
from math import isfinite
from typing import Any

import numpy as np

from upcard.game.cards import UPCARDS, rank_name
from upcard.game.model import model_of
from upcard.game.rules import Rules
from upcard.game.side_bets import names_of
from upcard.simulator.hours import pace, sd_per_hour, win_per_hour
from upcard.simulator.kernel.layout import PUSHES, ROUNDS, WINS
from upcard.simulator.outcomes import Outcomes
from upcard.simulator.results import (
    SCORE_TIMES_N0,
    Betting,
    CountFigures,
    Detail,
    Edge,
    Figures,
    Hourly,
    Share,
    SideFigures,
)
from upcard.simulator.side_summary import fresh_odds, sums_of, with_side_bets
from upcard.simulator.tally import BETS, PLAYED, WAGERS, Floats, Tally, jackknife, mean, variance
from upcard.strategy.plan import Plan
from upcard.strategy.rows import ROWS

_ROUNDING = 1e-12


def measure(bins: Floats, **statistics: Callable[[Floats], Floats]) -> dict[str, Any]:
    """Each statistic under its name, and its standard error beside it."""
    measured: dict[str, Any] = {}
    for name, statistic in statistics.items():
        measured |= _named(name, *jackknife(statistic, bins))
    return measured


def _named(name: str, value: Any, error: Any) -> dict[str, Any]:
    return {name: float(value), f"{name}_se": float(error) if isfinite(error) else None}


def _measure_each(bins: Floats, **statistics: Callable[[Floats], Floats]) -> list[dict[str, Any]]:
    """As `measure` for each group, from sums that are by bin and group."""
    measured: list[dict[str, Any]] = [{} for _ in range(bins.shape[1])]
    for name, statistic in statistics.items():
        for own, value, error in zip(measured, *jackknife(statistic, bins), strict=True):
            own |= _named(name, value, error)
    return measured


def figures(bins: Floats) -> dict[str, Any]:
    """The fields of `Figures`."""
    return _figures_of_each(bins[:, None])[0]


def _figures_of_each(bins: Floats) -> list[dict[str, Any]]:
    groups = _measure_each(
        bins,
        ev=mean,
        sd=lambda sums: np.sqrt(variance(sums)),
        win=lambda sums: sums[..., WINS] / sums[..., ROUNDS],
        push=lambda sums: sums[..., PUSHES] / sums[..., ROUNDS],
        loss=lambda sums: 1 - (sums[..., WINS] + sums[..., PUSHES]) / sums[..., ROUNDS],
    )
    for measured, rounds in zip(groups, map(int, bins[..., ROUNDS].sum(axis=0)), strict=True):
        measured["rounds"] = rounds
        # That every round came out alike is no certainty: the error is as if one had differed.
        for name in ("ev", "sd", "win", "push", "loss"):
            if (error := measured[f"{name}_se"]) is not None and error < _ROUNDING:
                measured[f"{name}_se"] = rounds ** (-0.5 if name == "sd" else -1)
    return groups


def plan_sums(tally: Tally, plan: Plan) -> Floats:
    """Of the whole round. A plan with side bets or cover must have been run with this very ramp."""
    sums = tally.betting(plan)
    return with_side_bets(sums, tally, plan) if plan.side_bets else sums


def side_bets(tally: Tally, plan: Plan) -> dict[str, SideFigures] | None:
    found, bets = {}, [side.bet for side in plan.side_bets]
    for number, name in enumerate(names_of(bets)):
        group = figures(sums_of(tally, plan, number))
        found[name] = SideFigures(
            ev=group["ev"],
            ev_se=group["ev_se"],
            played=group["win"],
            played_se=group["win_se"],
            exact=fresh_odds(bets[number], plan.rules).ev,
        )
    return found or None


def detail(tally: Tally, rules: Rules) -> Detail:
    by_hand = tally.by_hand

    def by_upcard(bins: Floats) -> dict[str, Figures]:
        return _seen({rank_name(upcard): bins[:, upcard - 1] for upcard in UPCARDS})

    by_row = _seen(dict(zip(ROWS, by_hand.sum(axis=2).swapaxes(0, 1), strict=True)))
    return Detail(
        by_upcard=by_upcard(by_hand.sum(axis=1)),
        by_row=by_row,
        by_hand={row: by_upcard(by_hand[:, ROWS.index(row)]) for row in by_row},
        outcomes=_outcomes(tally.outcomes, rules),
    )


def _seen(groups: dict[str, Floats]) -> dict[str, Figures]:
    seen = {key: bins for key, bins in groups.items() if bins[:, ROUNDS].any()}
    each = _figures_of_each(np.stack(list(seen.values()), axis=1)) if seen else []
    return {key: Figures(**own) for key, own in zip(seen, each, strict=True)}


def _shares(name: str, parts: Floats, whole: Floats) -> list[dict[str, Any]]:
    """For each of the `parts`, which are by bin and part."""
    bins = np.stack(np.broadcast_arrays(parts, whole[:, None]), axis=2)
    return _measure_each(bins, **{name: lambda s: s[..., 0] / s[..., 1]})


def _outcomes(bins: Floats, rules: Rules) -> dict[float, Share]:
    outcomes = Outcomes.of(model_of(rules))
    by_result: dict[float, Any] = {}
    for outcome in np.flatnonzero(bins.any(axis=0)).tolist():
        result = outcomes.result(outcome)
        by_result[result] = by_result.get(result, 0) + bins[:, outcome]
    results = sorted(by_result)
    parts = np.array([by_result[result] for result in results]).reshape(-1, len(bins)).T
    shares = _shares("probability", parts, bins.sum(axis=1))
    return {result: Share(**share) for result, share in zip(results, shares, strict=True)}


def betting(sums: Floats, plan: Plan, counts: dict[int, CountFigures]) -> Betting | None:
    """None if no round had a bet."""
    if not sums[:, PLAYED].any():
        return None
    rates = measure(
        sums,
        average_bet=lambda s: s[..., BETS] / s[..., PLAYED],
        played=lambda s: s[..., PLAYED] / s[..., ROUNDS],
        ev_per_bet=lambda s: mean(s) * s[..., ROUNDS] / (s[..., WAGERS] * plan.spots),
        ev_per_hour=lambda s: win_per_hour(s, plan),
    )
    return Betting(**rates, edge=edge(sums), by_count=counts)


def edge(sums: Floats) -> Edge | None:
    total = sums.sum(axis=0)
    if mean(total) <= 0 or variance(total) == 0:
        return None

    def n0(s: Floats) -> Floats:
        return variance(s) / mean(s) ** 2

    return Edge(**measure(sums, score=lambda s: SCORE_TIMES_N0 / n0(s), n0=n0))


def hourly(sums: Floats, plan: Plan, hours: float | None, unit: float = 1) -> Hourly:
    asked: dict[str, Callable[[Floats], Floats]] = {
        "pace": lambda s: pace(s, plan),
        "sd_per_hour": lambda s: unit * sd_per_hour(s, plan),
    }
    if edge(sums):
        asked["n0_hours"] = lambda s: (sd_per_hour(s, plan) / win_per_hour(s, plan)) ** 2
    if hours:
        asked["hours_ev"] = lambda s: unit * hours * win_per_hour(s, plan)
        asked["hours_sd"] = lambda s: unit * np.sqrt(hours) * sd_per_hour(s, plan)
    found = measure(sums, **asked)
    if plan.heads_up_pace is None or plan.most_spots == 1:
        found["pace_se"] = 0.0
    return Hourly(**found, hours=hours)


def by_count(tally: Tally) -> dict[int, CountFigures]:
    seen = np.flatnonzero(tally.by_count[..., ROUNDS].any(axis=0)).tolist()
    each = _count_figures(tally, tally.by_count[:, seen])
    return {tally.counts[place]: own for place, own in zip(seen, each, strict=True)}


def of_counts(tally: Tally, counts: Iterable[int]) -> CountFigures:
    """Of the rounds that began at any of these counts."""
    groups = tally.by_count[:, [tally.counts.index(count) for count in counts]]
    return _count_figures(tally, groups.sum(axis=1, keepdims=True))[0]


def _count_figures(tally: Tally, bins: Floats) -> list[CountFigures]:
    frequencies = _shares("frequency", bins[..., ROUNDS], tally.rounds_of(tally.bins))
    each = zip(_figures_of_each(bins), frequencies, strict=True)
    return [CountFigures(**own, **frequency) for own, frequency in each]
