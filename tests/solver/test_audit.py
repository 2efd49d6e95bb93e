import pytest

from upcard import Rules, solve
from upcard.solver.audit import audit
from upcard.solver.best_chart import best_chart
from upcard.strategy.codes import Code

from support import DATA, chart_file

RULES = Rules()


def changed(cells):
    return best_chart(RULES).with_cells(cells)


def test_the_best_chart_has_no_wrong_cell():
    result = audit(best_chart(RULES), RULES)
    assert (result.cells, result.cost, result.filled) == ((), 0, ())


def test_each_cost_is_the_gain_of_that_fix_alone():
    chart = changed({("11", 6): Code.HIT, ("16", 7): Code.STAND, ("A-A", 1): Code.HIT})
    result = audit(chart, RULES)
    assert [(cell.row, cell.upcard) for cell in result.cells] == [("11", 6), ("16", 7), ("A-A", 1)]
    for cell in result.cells:
        fixed = chart.with_cells({(cell.row, cell.upcard): cell.best})
        assert cell.cost == pytest.approx(solve(RULES, chart=fixed).ev - result.ev, abs=1e-12)
    # Cells against different upcards never meet.
    assert result.cost == pytest.approx(sum(cell.cost for cell in result.cells), abs=1e-12)


def test_a_code_that_plays_the_same_under_the_rules_is_not_wrong():
    same = {("16", 9): Code.SURRENDER_OR_HIT, ("8-8", 1): Code.SURRENDER_OR_SPLIT}
    assert audit(changed(same | {("21", 5): Code.HIT}), RULES).cells == ()


def test_a_fix_that_pays_only_after_others_is_listed():
    hits = {(str(total), 7): Code.HIT for total in range(17, 21)}
    last = audit(changed(hits | {("16", 7): Code.STAND}), RULES).cells[-1]
    assert (last.row, last.best, last.needs_others) == ("16", Code.HIT, True)
    assert last.cost < 0 < last.cost_if_last


def test_fixing_every_listed_cell_gives_the_best_ev():
    result = audit(chart_file(DATA / "charts/mimic_dealer_s17.json"), RULES)
    assert result.ev == pytest.approx(-0.056756475871, abs=1e-11)
    fixed = result.chart.with_cells({(cell.row, cell.upcard): cell.best for cell in result.cells})
    assert solve(RULES, chart=fixed).ev == pytest.approx(result.ev + result.cost, abs=1e-12)
