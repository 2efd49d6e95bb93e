from itertools import product
from math import inf
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from upcard import Action, Chart, Hand, Rules, UpcardError, solve
from upcard.game.cards import RANKS, UPCARDS
from upcard.game.composition import full_shoe
from upcard.game.model import model_of
from upcard.game.showing import Showing
from upcard.solver.advice import advise, advise_row
from upcard.solver.best_chart import best_chart, completed
from upcard.solver.column import Column
from upcard.solver.splits import card_effect
from upcard.strategy.codes import Code
from upcard.strategy.rows import PAIR_ROWS, ROWS, pair_row

from support import DATA, PARTIAL_CHART, TEXTBOOK_CHART, any_rules, chart_file, exact, random_chart


def test_the_usual_game_has_the_textbook_chart():
    assert best_chart(Rules()) == chart_file(TEXTBOOK_CHART)


@pytest.mark.parametrize("row", exact("charts")[2:], ids=lambda row: row["rules"])
def test_no_textbook_chart_is_better(row):
    rules = Rules.parse(row["rules"])
    textbook = solve(rules, chart=chart_file(DATA / "charts" / row["chart"])).ev
    assert textbook - 1e-15 <= solve(rules, chart=best_chart(rules)).ev <= solve(rules).ev


@pytest.mark.parametrize("words", ["1D H17 DAN HSA LS", "2D ENHC ES SP1"])
def test_no_change_of_one_cell_is_better(words):
    rules = Rules.parse(words)
    chart, shoe = best_chart(rules), full_shoe(rules)
    for upcard in UPCARDS:
        ev = Column(rules, shoe, Showing(upcard), chart).ev
        alone = Chart({cell: code for cell, code in chart.cells.items() if cell[1] == upcard})
        for row in ROWS:
            for code in (code for code in Code if row in PAIR_ROWS or "split" not in code.actions):
                changed = alone.with_cells({(row, upcard): code})
                assert Column(rules, shoe, Showing(upcard), changed).ev < ev + 1e-12, (
                    row,
                    upcard,
                    code,
                )


def test_the_chart_follows_the_rules():
    assert best_chart(Rules.parse("LS")).lookup([10, 5], "A") == "H"
    assert best_chart(Rules.parse("LS H17")).lookup([10, 5], "A") == "SR"
    assert best_chart(Rules.parse("LS")).lookup("16", 10) == "SR/S"
    assert best_chart(Rules.parse("ENHC")).lookup("A-A", "A") == "H"
    assert best_chart(Rules.parse("SP1")).lookup("A1", 6) == "D"
    assert set(best_chart(Rules.parse("classroom")).cells.values()) == {"H", "S"}


def test_only_missing_rows_are_filled():
    partial = chart_file(PARTIAL_CHART)
    whole = completed(partial, Rules.parse("NDAS"))
    assert partial.cells.items() < whole.cells.items()
    assert (whole.missing_rows, whole.lookup("A-A", 6)) == ((), "P")


def test_a_rows_evs_are_the_weighted_mean_of_its_hands():
    rules = Rules()
    ten_six, nine_seven = (
        advise(rules, Hand.of(*ranks), Showing(10)).evs for ranks in ((10, 6), (9, 7))
    )
    expected = {a: (95 * ten_six[a] + 24 * nine_seven[a]) / (95 + 24) for a in ten_six}
    assert advise_row(rules, "16", Showing(10)).evs == pytest.approx(expected, abs=1e-12)


DEALS = st.tuples(st.lists(st.integers(0, 30), min_size=10, max_size=10), st.sampled_from(UPCARDS))


@settings(max_examples=35)
@given(any_rules, st.lists(DEALS, min_size=3, max_size=3))
def test_ruling_out_poor_splits_changes_no_ev(rules, deals):
    for counts, upcard in deals:
        shoe = (*(count + 1 for count in counts[:9]), counts[9] + 11)
        assert (
            Column(rules, shoe, Showing(upcard), only_best_splits=True).ev
            == Column(rules, shoe, Showing(upcard)).ev
        )


def test_a_certain_natural_has_no_hand_values():
    with pytest.raises(UpcardError, match="has a natural"):
        advise(Rules(), Hand.of(10, 10), Showing(1), [1, 0, 0, 0, 0, 0, 0, 0, 0, 20])


@pytest.mark.parametrize("words", ["8D", "4D ENHC H17 RSA", "2D NDAS SP3", "free-bet"])
def test_in_a_large_shoe_splits_are_ruled_out_early_and_none_that_is_best(words):
    rules, random, ruled_out = Rules.parse(words), Random(words), 0
    for upcard in RANKS:
        shoe = tuple(random.randint(count // 2, count) for count in full_shoe(rules))
        whole, quick = (
            Column(rules, shoe, Showing(upcard), only_best_splits=only) for only in (False, True)
        )
        assert quick.ev == whole.ev
        for pair in (Hand.of(rank, rank) for rank in RANKS):
            ruled_out += quick.evs(pair)[Action.SPLIT] == -inf
    assert ruled_out >= 10


@pytest.mark.parametrize("shoe", [(24,) * 9 + (96,), (90, 80, 40, 0, 0, 0, 0, 9, 0, 3)])
def test_a_card_changes_a_split_hand_by_no_more_than_its_bound(shoe):
    rules, chart = Rules.parse("8D SP2 HSA"), random_chart("bound")
    bound = card_effect(model_of(rules), shoe)
    for pair, upcard in product((1, 2, 8), (1, 3, 10)):
        fewer = tuple(count - (rank == pair) for rank, count in zip(RANKS, shoe, strict=True))
        splitting = chart.with_cells({(pair_row(pair), upcard): Code.SPLIT})
        columns = (Column(rules, cards, Showing(upcard), splitting) for cards in (shoe, fewer))
        before, after = (one.evs_before_peek(Hand.of(pair, pair))[Action.SPLIT] for one in columns)
        assert 0 < abs(after - before) / 2 < bound < 1
