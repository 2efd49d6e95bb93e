"""Timing some work against the yardstick, in turns, because a machine's speed comes and goes."""

import os
import time
from collections.abc import Callable
from functools import cache
from itertools import pairwise
from random import Random
from statistics import fmean
from typing import Any

import yardstick

from upcard import Plan, Rules, simulate, solve

TURNS = 3


def cpu_clock() -> float:
    """Of this process, and of those that it has waited for."""
    times = os.times()
    return time.process_time() + times.children_user + times.children_system


def seconds(work: Callable[[], object], clock: Callable[[], float] = cpu_clock) -> float:
    start = clock()
    work()
    return clock() - start


@cache
def _yardstick_tables() -> Any:
    tables = yardstick.basic_strategy()
    yardstick.mean_result(1, *tables)
    return tables


def yardstick_rate(rounds: int = 5_000_000) -> float:
    tables = _yardstick_tables()
    return rounds / seconds(lambda: yardstick.mean_result(rounds, *tables))


def in_yardstick_rounds(work: Callable[[], object], turns: int = TURNS) -> float:
    """How many rounds the yardstick plays in the time that the work takes, at its best turn."""
    rates, times = [yardstick_rate()], []
    for _ in range(turns):
        times.append(seconds(work))
        rates.append(yardstick_rate())
    return min(took * fmean(around) for took, around in zip(times, pairwise(rates), strict=True))


def yardsticks(
    plan: Plan | str, rounds: int, *, plain: bool, turns: int = TURNS, **settings: Any
) -> float:
    def play(rounds: int) -> None:
        simulate(plan, rounds=rounds, seed=1, plain=plain, workers=1, **settings)

    play(1)
    return rounds / in_yardstick_rounds(lambda: play(rounds), turns)


def variance_ratio(plan: Plan | str, **settings: Any) -> float:
    """How many times smaller the variance of the mean is with the luck taken out."""

    def variance(plain: bool) -> float:
        runs = (simulate(plan, rounds=1e6, seed=n, plain=plain, **settings) for n in range(8))
        return sum(run.ev_se**2 for run in runs)

    return variance(True) / variance(False)


def one_solve(rules: Rules, solves: int, turns: int = TURNS) -> float:
    random, fresh = Random(1), solve(rules).shoe

    def solve_new_shoes() -> None:
        for _ in range(solves):
            solve(rules, [count - random.randrange(4) for count in fresh])

    return in_yardstick_rounds(solve_new_shoes, turns) / solves
