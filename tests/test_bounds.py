"""Kernels trust their indices. Here they are compiled to check each one, and given hard cases."""

import os
import subprocess
import sys

HARD_CASES = """
from dataclasses import replace
from upcard import Rules, solve
from upcard.game.showing import Showing
from upcard.simulator import runner, tables, trials
from upcard.simulator.effort import Effort
from upcard.simulator.workers import Workers
from upcard.solver import compiled
from upcard.solver.column import Column
from upcard.strategy.counts import Count
from upcard.strategy.plan import Plan
from upcard.strategy.plan_file import read_plan
from support import random_chart

# The kernel with the extras has all the code of the one without, so one compilation does for both.
compile_plan = tables.compile_plan
tables.compile_plan = lambda plan, **how: compile_plan(plan, **how)._replace(extras=True)

for words in ("", "spanish-21 REDOUBLE OBO SP3", "double-exposure", "free-bet"):
    rules, chart = Rules.parse(words), random_chart(words)
    solve(rules, (3, 0, 2, 1, 0, 4, 3, 2, 0, 10))
    solve(rules.changed("8D"), chart=chart)  # This shoe can deal every hand.
    for shoe, seats, plain in (("1D 100%", 7, False), ("8D 100%", 1, False), ("1D CSM", 1, True)):
        plan = Plan(rules.changed(shoe), chart, Count.parse("zen"), seats=seats)
        plan = replace(plan, errors=0.1) if seats > 1 else plan
        runner.run(plan, Effort(20_000, 1, Workers(1)), plain=plain, detail=seats > 1)
        sides = {"side_bets": ["21+3", "lucky-ladies", "buster"], "side_tags": "red-7"}
        runner.run(read_plan(plan, **sides), Effort(5_000, 1, Workers(1)), plain=plain)

# One deck that is dealt to its end, under the largest tags, reaches the furthest counts.
wild = read_plan(rules="1D 100% ES", count="-12 12 12 12 12 12 0 0 0 -12", ramp="0:1,2:3x2")
tactics = {"enter": 1, "leave": -9, "max_raise": 2, "bet_tags": "ko", "insurance_tags": "zen"}
for plan in (wild, read_plan(wild, **tactics)):
    runner.run(plan, Effort(20_000, 1, Workers(1)))
    trials.try_other_plays(plan, Effort(20_000, 1, Workers(1)))

column = Column(Rules(), [24] * 10, Showing(6))
wrong = column.problem._replace(partner=10)
try:
    compiled.sweep(column.tables.game.graph, column.tables.dealer, wrong)
except IndexError:
    print("checked")
"""


def test_no_index_is_out_of_bounds():
    # Lightly optimised code is the quickest to compile, and unlike unoptimised code is cached.
    paths = os.pathsep.join(sys.path)
    checking = os.environ | {"NUMBA_BOUNDSCHECK": "1", "PYTHONPATH": paths}
    checking |= {"NUMBA_OPT": "1", "NUMBA_LOOP_VECTORIZE": "0"}
    done = subprocess.run(
        [sys.executable, "-c", HARD_CASES], env=checking, capture_output=True, text=True
    )
    assert (done.returncode, done.stdout) == (0, "checked\n"), done.stderr
