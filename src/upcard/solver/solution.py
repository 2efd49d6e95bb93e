"""A whole game, solved exactly."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import fsum
from typing import Any

from upcard.answers import costly
from upcard.game.composition import Counts, checked_shoe
from upcard.game.rules import Rules
from upcard.game.showing import Showing, showings
from upcard.results import Result
from upcard.solver.best_chart import completed
from upcard.solver.column import Column
from upcard.solver.tables import NO_LIMITS, Limits
from upcard.strategy.chart import Chart


@dataclass(frozen=True)
class Solution(Result):
    rules: Rules
    shoe: Counts
    ev: float
    """The player's mean result for a round, as a fraction of the bet."""

    def to_dict(self) -> dict[str, Any]:
        return {"rules": str(self.rules), "shoe": list(self.shoe), "ev": self.ev}


def solve(
    rules: Rules, shoe: Iterable[int] | None = None, *, chart: Chart | None = None
) -> Solution:
    """Solve a round dealt from `shoe`: ten counts from ace to ten, or else a full shoe.

    Play is the best for each hand's cards, or the `chart`'s. Rows that a chart lacks come from
    the best chart for the rules.
    """
    counts = checked_shoe(rules, shoe)
    return Solution(rules, counts, round_ev(rules, counts, chart and completed(chart, rules)))


def round_ev(
    rules: Rules, shoe: Counts, chart: Chart | None = None, limits: Limits = NO_LIMITS
) -> float:
    """For a shoe that is sure to last the round, and a complete chart if any."""
    return fsum(
        chance * _ev_against(showing, rules, shoe, chart, limits)
        for showing in showings(rules)
        if (chance := showing.chance(shoe))
    )


@costly
def _ev_against(
    showing: Showing, rules: Rules, shoe: Counts, chart: Chart | None, limits: Limits
) -> float:
    return Column(rules, shoe, showing, chart, only_best_splits=True, limits=limits).ev
