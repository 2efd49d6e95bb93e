"""Where two complete charts differ."""

from typing import NamedTuple

from upcard.game.cards import UPCARDS
from upcard.strategy.chart import Cell, Chart
from upcard.strategy.codes import Code
from upcard.strategy.rows import ROWS


class Difference(NamedTuple):
    cell: Cell
    code: Code
    other: Code


def differences(chart: Chart, other: Chart) -> list[Difference]:
    """In the order of a printed chart."""
    return [
        Difference((row, upcard), mine, theirs)
        for row in ROWS
        for upcard in UPCARDS
        if (mine := chart.code(row, upcard))
        and (theirs := other.code(row, upcard))
        and mine is not theirs
    ]
