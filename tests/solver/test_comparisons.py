from fractions import Fraction

import pytest

from upcard import Rules
from upcard.solver.roulette import WHEELS
from upcard.solver.rule_changes import rule_changes

from support import exact


def test_roulette():
    edges = {name: -1 / wheel.ev for name, wheel in WHEELS.items()}
    assert edges == {"american": Fraction(19), "european": Fraction(37), "french": Fraction(74)}


def test_rule_changes_match_an_independent_analyzer():
    evs = {Rules.parse(row["rules"]): float(row["ev"]) for row in exact("games")}
    changes = rule_changes(Rules.parse("CUT260"))  # That cut lies outside the smaller shoes.
    known = [change for change in changes if Rules.parse(change.word) in evs]
    assert len(known) >= 5
    for change in known:
        expected = evs[Rules.parse(change.word)]
        assert (change.ev, change.change) == pytest.approx(
            (expected, expected - evs[Rules()]), abs=1e-9
        )
    assert (changes[0].word, changes[0].replaces, changes[-1].word) == ("2:1", "3:2", "NBJ")
    assert not {"6D", "S17", "DAS", "3:2"} & {change.word for change in changes}
