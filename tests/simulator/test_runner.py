from dataclasses import replace

import numpy as np
import pytest

from upcard import Rules, UpcardError, simulate
from upcard.simulator import runner
from upcard.simulator.effort import Effort
from upcard.simulator.paths import bankroll_paths
from upcard.simulator.workers import Workers
from upcard.strategy.plan import Plan
from upcard.strategy.plan_file import read_plan

from support import agrees, check_scatter

FLAT = Plan(Rules())
COUNTED = read_plan(count="hi-lo", indices="i18", ramp="0:1,1:2,2:4,3:8,4:12")


@pytest.mark.usefixtures("many_cores")
def test_a_seed_gives_one_answer_on_any_number_of_workers():
    first, *others = (
        simulate(COUNTED, rounds=60_000, seed=5, detail=True, workers=workers)
        for workers in (1, 2, 7)
    )
    assert others == [first, first]
    assert simulate(COUNTED, rounds=60_000, seed=6, workers=1).ev != first.ev


def test_a_seeds_signature():
    """This changes only with the shuffle or the order of play, and then every seeded run does."""
    result = simulate(FLAT, rounds=1_000_000, seed=1, plain=True)
    assert (result.rounds, round(2 * result.ev * result.rounds)) == (1_000_486, -5729)


@pytest.mark.parametrize("plan", [FLAT, COUNTED, Plan(Rules.parse("1D 100% ENHC"))])
def test_taking_the_luck_out_changes_no_card(plan):
    plain, adjusted = (
        simulate(plan, rounds=500_000, seed=2, plain=plain) for plain in (True, False)
    )
    assert (plain.rounds, plain.win, plain.sd) == (adjusted.rounds, adjusted.win, adjusted.sd)
    assert agrees(plain.ev, plain.ev_se, adjusted.ev)


@pytest.mark.parametrize(("plan", "times"), [(FLAT, 400), (COUNTED, 100)])
def test_taking_the_luck_out_shrinks_the_variance(plan, times):
    plain, adjusted = (simulate(plan, rounds=500_000, seed=2, plain=p) for p in (True, False))
    assert plain.ev_se**2 > times * adjusted.ev_se**2


@pytest.mark.parametrize(
    "plan",
    [
        read_plan(rules="1D 100% ES", seats=7, spots=2),
        read_plan(rules="1D 90% OBO LS", count="zen", ramp="0:0,1:tc", errors=0.05),
        read_plan(rules="2D 90% ENHC", count="hi-lo", indices="i18", seats=3),
    ],
)
@pytest.mark.filterwarnings("ignore:i18 was not made for")
def test_luck_averages_zero_where_the_solver_cannot_check_it(plan):
    plain = simulate(plan, rounds=6_000_000, seed=3, plain=True)
    adjusted = simulate(plan, rounds=500_000, seed=4)
    assert agrees(plain.ev, plain.ev_se, adjusted.ev, adjusted.ev_se)


@pytest.mark.parametrize(("plan", "plain"), [(FLAT, False), (FLAT, True), (COUNTED, False)])
def test_error_bars_match_the_scatter_across_seeds(plan, plain):
    seeds = 100
    results = [
        simulate(plan, rounds=20_000, seed=seed, plain=plain, workers=1) for seed in range(seeds)
    ]
    for figure in ("ev", "sd", "win"):
        errors = [getattr(result, f"{figure}_se") for result in results]
        check_scatter([getattr(result, figure) for result in results], errors)


@pytest.mark.parametrize("rounds", [1, 1000, 123_456])
def test_whole_shoes_take_the_rounds_only_a_little_over(rounds):
    assert rounds <= simulate(FLAT, rounds=rounds).rounds <= 1.005 * rounds + 100


def test_a_precision_is_reached_and_not_far_passed():
    result = simulate(FLAT, precision=1e-4, seed=1)
    assert 0.85e-4 < result.ev_se <= 1e-4
    with pytest.raises(UpcardError, match="more than the limit"):
        simulate(FLAT, precision=1e-12)


def test_a_stopped_run_is_marked_partial():
    workers = Workers()
    result = runner.simulate(FLAT, Effort(10**12, 1, workers, lambda _: workers.stop.set()))
    assert result.partial
    assert 0 < result.rounds < 10**9


def test_a_round_sat_out_counts_as_a_round_but_not_as_a_bet():
    result = simulate(read_plan(count="hi-lo", ramp="0:0,2:5"), rounds=50_000, seed=1)
    played = [group for count, group in result.betting.by_count.items() if count >= 2]
    assert result.betting.average_bet == 5
    assert result.betting.played == pytest.approx(sum(group.frequency for group in played))
    assert result.win == pytest.approx(sum(group.frequency * group.win for group in played))


def test_the_sd_weighs_each_bet_by_its_square():
    result = simulate(
        read_plan(count="hi-lo", ramp="0:25,3:400"), rounds=50_000, seed=1, plain=True
    )
    square = sum(
        group.frequency * (400 if count >= 3 else 25) ** 2 * (group.sd**2 + group.ev**2)
        for count, group in result.betting.by_count.items()
    )
    assert result.sd == pytest.approx((square - result.ev**2) ** 0.5)


def test_a_player_with_no_edge_has_no_score():
    figures = simulate(read_plan(count="hi-lo"), rounds=200_000, seed=1).to_dict()
    assert figures["ev"] < 0
    assert not {"score", "n0"} & set(figures)


def test_errors_cost_in_proportion_to_their_rate():
    none, some, more = (
        simulate(replace(FLAT, errors=rate), rounds=1_200_000, seed=1) for rate in (0, 0.01, 0.02)
    )
    assert none.ev - some.ev > 20 * some.ev_se
    assert agrees(2 * some.ev, 2 * some.ev_se, none.ev + more.ev, more.ev_se)


def test_paths_follow_the_plan():
    ends = [path[-1] for path in bankroll_paths(COUNTED, Effort(5000, 1), 200)]
    result = simulate(COUNTED, rounds=800_000, seed=2)
    spread = result.sd * 5000**0.5
    assert agrees(np.mean(ends), spread / 200**0.5, 5000 * result.ev, 5000 * result.ev_se)
    assert agrees(np.std(ends), spread / 400**0.5, spread)
