"""Running a simulation until it has enough rounds, or is precise enough."""

from collections.abc import Callable, Generator
from contextlib import closing
from functools import lru_cache, partial
from itertools import count
from time import monotonic
from typing import NamedTuple

import numpy as np

from upcard.errors import StoppedError, UpcardError
from upcard.game.rules import Rules
from upcard.i18n import tr
from upcard.i18n.formats import number
from upcard.records import changed
from upcard.simulator import summary
from upcard.simulator.chunks import play_chunk
from upcard.simulator.drift import Trend
from upcard.simulator.effort import Effort, Progress
from upcard.simulator.kernel.tables import Tables
from upcard.simulator.own_strategy import OwnStrategy, Strategy
from upcard.simulator.results import Simulation
from upcard.simulator.tables import for_workers
from upcard.simulator.tally import BINS, Floats, Tally, counts_of, jackknife, mean, tally_width
from upcard.simulator.workers import Workers, checked_seed
from upcard.solver.best_chart import chart_of
from upcard.solver.fitting import fitted
from upcard.solver.solution import solve
from upcard.strategy.chart import Chart
from upcard.strategy.indices import Indices
from upcard.strategy.plan import Plan, check_amount, without_tactics

DEFAULT_ROUNDS, DEFAULT_OWN_ROUNDS, MAX_ROUNDS = 10**7, 10**5, 10**12
_FEWEST_BATCHES = 2
"""It takes two to have an error bar."""
_BETWEEN_REPORTS = 0.5
"""In seconds. Each estimate takes some thousandths of one from the run."""


class Run(NamedTuple):
    tally: Tally
    seed: int
    partial: bool


def simulate(
    plan: Plan,
    effort: Effort,
    *,
    precision: float | None = None,
    plain: bool = False,
    detail: bool = False,
    strategy: Strategy | None = None,
    hours: float | None = None,
) -> Simulation:
    """Play whole shoes until the rounds are reached, or the EV's standard error is `precision`.

    Unless `plain`, the luck is taken out of the EVs. A seed gives one answer on any workers.
    """
    plan = fitted(plan)
    checked_rounds(effort.rounds, precision)
    check_amount("hours", hours)
    # This comes first, so that a run that is stopped has nothing left to wait for.
    exact = None if strategy else _exact(plan.rules, plan.chart)
    tally, seed, stopped = run(
        plan, effort, precision=precision, plain=plain, detail=detail, strategy=strategy
    )
    sums = summary.plan_sums(tally, plan)
    return Simulation(
        **summary.figures(sums),
        plan=plan,
        exact=exact,
        seed=seed,
        partial=stopped,
        batches=tally.batches,
        detail=summary.detail(tally, plan.rules) if detail else None,
        betting=summary.betting(sums, plan, summary.by_count(tally)) if plan.count else None,
        side_bets=summary.side_bets(tally, plan),
        hourly=summary.hourly(sums, plan, hours),
    )


@lru_cache(maxsize=32)
def _exact(rules: Rules, chart: Chart | None) -> float:
    return solve(rules, chart=chart_of(Plan(rules, chart))).ev


def run(
    plan: Plan,
    effort: Effort,
    *,
    precision: float | None = None,
    plain: bool = False,
    detail: bool = False,
    strategy: Strategy | None = None,
    side_bet_by_count: bool = False,
) -> Run:
    """`simulate`, giving the sums themselves.

    With `side_bet_by_count`, those by count are the first side bet's, and not the main bet's.
    """
    plan, rounds, pool = fitted(plan), effort.rounds, effort.workers
    if strategy and rounds is precision is None:
        rounds = DEFAULT_OWN_ROUNDS
    rounds, seed = checked_rounds(rounds, precision), checked_seed(effort.seed)
    width, trend = tally_width(plan, detail), Trend()
    if strategy:
        played = _own_chunks(plan, strategy, detail, seed, pool)
    else:
        tables = for_workers(plan, plain=plain, detail=detail)
        drift = tables().luck.drift
        trend = Trend(*(float(getattr(drift, name)) for name in Trend._fields))
        played = pool.results(partial(_play_chunk, tables, side_bet_by_count, width, seed))
    tally, reported = Tally(counts_of(plan), np.zeros((BINS, width)), trend=trend), 0.0
    with closing(played) as chunks:
        for batches in chunks:
            needed = np.searchsorted(tally.rounds_of(batches).cumsum(), rounds - tally.rounds) + 1
            tally.add(batches[: max(needed, _FEWEST_BATCHES - tally.batches)])
            if tally.rounds >= rounds or (precision and _is_precise(tally, plan, precision)):
                return Run(tally, seed, False)
            if monotonic() > reported + _BETWEEN_REPORTS:
                ev, error = _estimate(tally, plan)
                done = (
                    (precision / max(error, precision)) ** 2 if precision else tally.rounds / rounds
                )
                effort.progress(Progress(done, tally.rounds, ev, error))
                reported = monotonic()
    if not tally.batches:
        raise StoppedError(tr("stopped before any round was played"))
    return Run(tally, seed, True)


def _play_chunk(
    compiled: Callable[[], Tables], side_bet_by_count: bool, width: int, seed: int, chunk: int
) -> Floats:
    tables = compiled()
    if side_bet_by_count:
        tables = tables._replace(run=changed(tables.run, side_bet_by_count=True, quick=False))
    return play_chunk(tables, width, seed, chunk)


def _own_chunks(
    plan: Plan, strategy: Strategy, detail: bool, seed: int, workers: Workers
) -> Generator[Floats, None, None]:
    if plan.errors or plan.indices != Indices():
        raise UpcardError("a strategy of your own makes every play: give it no indices or errors")
    if plan != without_tactics(plan):
        raise UpcardError("a strategy of your own bets by a plain ramp: give it no other tactics")
    chart = chart_of(plan) if plan.seats > plan.spots else None
    play = partial(OwnStrategy(plan, strategy, chart, detail).play_chunk, seed)
    # The function may keep state, so without an executor it is called in order, from this thread.
    return workers.results(play) if workers.executor else (play(chunk) for chunk in count())


def checked_rounds(rounds: int | None, precision: float | None) -> int:
    if precision is not None:
        if rounds is not None:
            raise UpcardError(tr("give the rounds or the precision, not both"))
        if not 0 < precision < float("inf"):
            raise UpcardError(
                tr("the precision must be a standard error above 0, not {n:g}", n=precision)
            )
        return MAX_ROUNDS
    if rounds is not None and not 1 <= rounds <= MAX_ROUNDS:
        raise UpcardError(
            tr(
                "the rounds must be from 1 to {most}, not {n}",
                most=number(MAX_ROUNDS),
                n=number(rounds),
            )
        )
    return rounds or DEFAULT_ROUNDS


def _estimate(tally: Tally, plan: Plan) -> tuple[float, float]:
    ev, error = jackknife(mean, summary.plan_sums(tally, plan))
    return float(ev), float(error)


def _is_precise(tally: Tally, plan: Plan, precision: float) -> bool:
    """An error bar is trusted only once every bin has a batch, and there is some scatter."""
    if tally.batches < BINS:
        return False
    _, error = _estimate(tally, plan)
    if error > precision * (2 * MAX_ROUNDS / tally.rounds) ** 0.5:
        said = tr("a precision of {n:g} would take more than the limit of {most} rounds")
        raise UpcardError(said.format(n=precision, most=number(MAX_ROUNDS)))
    return error <= precision and (error > 0 or tally.rounds >= DEFAULT_ROUNDS)
