"""Each way of taking the luck out keeps the mean, and its error bar is the scatter across seeds."""

import numpy as np
import pytest

from upcard import Action, simulate
from upcard.simulator.effort import Effort
from upcard.simulator.trials import try_other_plays
from upcard.strategy.plan_file import read_plan

from support import agrees, check_scatter

COUNTED = {"count": "hi-lo", "ramp": "0:1,1:2,2:4,4:12"}
SEEDS = 40


@pytest.mark.parametrize(
    "settings",
    [
        {"rules": "free-bet", **COUNTED},
        {"rules": "double-exposure 2D"},
        {"rules": "1D ENHC", "count": "ko", "ramp": "0:1,2:8"},
        {**COUNTED, "ramp": "0:1,2:2x4", "no_cut_after_win": True},
        {**COUNTED, "side_bets": ["over-13"]},
    ],
    ids=str,
)
def test_a_simulations_errors_match_the_scatter_across_seeds(settings):
    plan = read_plan(**settings)
    runs = [simulate(plan, rounds=10_000, seed=seed, workers=1) for seed in range(SEEDS)]
    evs = [run.ev for run in runs]
    check_scatter(evs, [run.ev_se for run in runs])
    plain = simulate(plan, rounds=2_000_000, seed=SEEDS, plain=True)
    assert agrees(np.mean(evs), np.std(evs) / SEEDS**0.5, plain.ev, plain.ev_se)


def test_a_gain_from_rounds_drawn_by_lot_is_that_from_all_rounds(monkeypatch):
    def cost_of_insuring_always(seed, rounds):
        trials = try_other_plays(plan, Effort(rounds, seed), only=())
        return trials.per_round(trials.gains[:, trials.insurance[Action.INSURE]].sum(axis=1))

    plan = read_plan(**COUNTED)
    whole = cost_of_insuring_always(0, 500_000)
    monkeypatch.setattr("upcard.simulator.trials._ENOUGH_AT_A_COUNT", 1_000)
    gains, errors = zip(*(cost_of_insuring_always(n, 40_000) for n in range(1, 21)), strict=True)
    check_scatter(gains, errors)
    error = np.std(gains) / len(gains) ** 0.5
    assert agrees(np.mean(gains), error, *whole)
    assert abs(whole[0]) > 10 * error


def test_a_run_without_a_bet_is_not_taken_for_a_precise_one():
    result = simulate(count="hi-lo", ramp="0:0,16:1", rounds=10_000, seed=1)
    assert (result.ev, result.ev_se) == (0, pytest.approx(1 / result.rounds))


def test_tags_that_are_all_alike_play_as_a_flat_bet_does():
    alike, flat = (simulate(count=tags, rounds=50_000, seed=1) for tags in ("1 " * 10, None))
    assert (alike.ev, alike.ev_se) == pytest.approx((flat.ev, flat.ev_se), rel=1e-9)
