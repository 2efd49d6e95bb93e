"""Whether a round is quick depends on its cards, so both kinds must give each card one luck."""

import numpy as np
import pytest

from upcard.records import changed
from upcard.simulator.chunks import play_chunk
from upcard.simulator.kernel.layout import AFTER_STAGES, BY_COUNT, BY_STAGE, GROUP, LUCK
from upcard.simulator.tables import compile_plan
from upcard.simulator.tally import tally_width
from upcard.solver.fitting import fitted
from upcard.strategy.plan_file import read_plan

COUNTED = {"count": "hi-lo", "indices": "i18", "ramp": "0:1,2:4,4:12"}
PLANS = [
    {},
    {"rules": "1D H17 LS 100%"},
    {"rules": "2D ENHC ES10 D9"},
    {"rules": "OBO CHARLIE5 CSM"},
    {"rules": "classroom"},
    {"rules": "free-bet"},
    {"rules": "double-exposure", "count": "zen"},
    {"rules": "2D DAN RESCUE REDOUBLE 21WINS SP2"},
    {"rules": "2D 95%", **COUNTED},
    {"rules": "ENHC", "count": "red-7", "ramp": "-4:1,0:6"},
    {**COUNTED, "enter": 1, "leave": -1, "max_raise": 2, "ramp": "0:1,2:2x4"},
    {**COUNTED, "side_bets": ["buster", "over-13"]},
    {"rules": "2D ENHC", "side_bets": ["buster"]},
]


def both_ways(settings):
    plan = fitted(read_plan(**settings))
    quick = compile_plan(plan, plain=False, detail=False)
    assert quick.run.quick
    general = quick._replace(run=changed(quick.run, quick=False))
    # Cards that are shuffled as they are needed would go to other lanes in another order.
    whole = changed(
        quick.shoe, ready=plan.rules.shoe_size, cut=min(plan.rules.cut, plan.rules.shoe_size - 20)
    )
    width = tally_width(plan, False)
    return (play_chunk(t._replace(shoe=whole), width, 1, 80) for t in (quick, general))


@pytest.mark.parametrize("settings", PLANS, ids=str)
def test_the_quick_round_measures_luck_as_the_general_one_does(settings):
    quick, general = both_ways(settings)
    assert np.abs(quick[:, BY_COUNT + LUCK : BY_STAGE : GROUP]).sum() > 1
    assert np.allclose(quick, general, rtol=0, atol=1e-7)


@pytest.mark.parametrize("settings", [COUNTED, {"rules": "1D SPANISH 100%", "count": "ko"}])
def test_each_sum_of_the_counts_luck_averages_zero(settings):
    plan = fitted(read_plan(**settings))
    tables, width = compile_plan(plan, plain=False, detail=False), tally_width(plan, False)
    sums = np.vstack([play_chunk(tables, width, 2, chunk) for chunk in range(96, 112)])
    sums = sums[:, BY_STAGE:AFTER_STAGES]
    sums = sums[:, (sums != 0).mean(axis=0) > 0.9]
    z = sums.mean(axis=0) / sums.std(axis=0) * len(sums) ** 0.5
    assert len(z) > 100
    assert (np.abs(z).max() < 4.5, 0.7 < z.std() < 1.3) == (True, True)
