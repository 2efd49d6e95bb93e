"""A strategy card to print and carry."""

from collections.abc import Collection
from math import ceil
from textwrap import wrap
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from upcard.game.cards import UPCARDS, rank_name
from upcard.game.rules import Rules
from upcard.strategy.chart import Cell, Chart
from upcard.strategy.chart_layout import INK, Line, codes_used, colour_of, short_sections
from upcard.strategy.codes import Code

# Lengths are in points, from the top left corner of the card.
_MARGIN, _LABEL, _CELL, _ROW, _GAP, _NOTE = 14.0, 36.0, 22.4, 13.0, 5.0, 9.0
_WIDTH = 2 * _MARGIN + _LABEL + len(UPCARDS) * _CELL
_LETTERS_A_LINE = 64
_GREY = "#555555"
_FOOT = "Your hand is down the side, and the dealer’s upcard across the top."
_FOOT += " A7 is any soft 18. A pair that you may not split plays as its total."


def strategy_card(
    chart: Chart,
    rules: Rules,
    *,
    title: str = "Blackjack strategy",
    note: str = "",
    marked: Collection[Cell] = (),
) -> Figure:
    """A card four inches wide, with the rules and a legend. `marked` cells are outlined."""
    figure = Figure(facecolor="white")
    axes = figure.add_axes((0, 0, 1, 1))
    axes.set_axis_off()
    _write(axes, _MARGIN, _MARGIN + 6, title, size=13, weight="bold", ha="left")
    top = _paragraph(axes, _MARGIN + 17, str(rules), size=7.5, weight="bold", letters=50)
    top = _paragraph(axes, top + 1, note, size=6.8, color=_GREY)
    for section, lines in short_sections(chart, frozenset(row for row, _ in marked)).items():
        top = _section(axes, top + _GAP, section, lines, marked)
    top = _legend(axes, top + _GAP + 3, codes_used(chart))
    height = _paragraph(axes, top + _GAP, _FOOT, size=6, color=_GREY, letters=78) + _MARGIN - 2
    axes.add_patch(Rectangle((3, 3), _WIDTH - 6, height - 6, fill=False, ec="#bbbbbb", lw=0.5))
    axes.set(xlim=(0, _WIDTH), ylim=(height, 0))
    figure.set_size_inches(_WIDTH / 72, height / 72)
    return figure


def _write(axes: Axes, x: float, y: float, text: str, **style: Any) -> None:
    usual: dict[str, Any] = {"color": INK, "ha": "center", "va": "center_baseline", "size": 7.5}
    axes.text(x, y, text, parse_math=False, **(usual | style))


def _paragraph(
    axes: Axes, top: float, text: str, letters: int = _LETTERS_A_LINE, **style: Any
) -> float:
    for line in wrap(text, letters):
        _write(axes, _MARGIN, top + _NOTE / 2, line, ha="left", **style)
        top += _NOTE
    return top


def _box(axes: Axes, left: float, top: float, code: Code, *, marked: bool = False) -> None:
    axes.add_patch(Rectangle((left, top), _CELL, _ROW, fc=colour_of(code), ec="white", lw=0.8))
    if marked:
        corner = left + 0.9, top + 0.9
        axes.add_patch(Rectangle(corner, _CELL - 1.8, _ROW - 1.8, fill=False, ec=INK, zorder=2))
    size = 7.5 if len(code) < 4 else 6.3
    _write(axes, left + _CELL / 2, top + _ROW / 2, code, size=size, weight="bold")


def _section(
    axes: Axes, top: float, title: str, lines: list[Line], marked: Collection[Cell]
) -> float:
    lefts = [_MARGIN + _LABEL + place * _CELL for place in range(len(UPCARDS))]
    middle = _MARGIN + _LABEL / 2
    axes.add_patch(Rectangle((_MARGIN, top), _WIDTH - 2 * _MARGIN, _ROW, fc=INK, ec="white"))
    _write(axes, middle, top + _ROW / 2, title, color="white", weight="bold")
    for left, upcard in zip(lefts, UPCARDS, strict=True):
        name = rank_name(upcard)
        _write(axes, left + _CELL / 2, top + _ROW / 2, name, color="white", weight="bold")
    for line in lines:
        top += _ROW
        _write(axes, middle, top + _ROW / 2, line.label, weight="bold")
        for left, upcard, code in zip(lefts, UPCARDS, line.codes, strict=True):
            if code:
                _box(axes, left, top, code, marked=(line.rows[0], upcard) in marked)
    return top + _ROW


def _legend(axes: Axes, top: float, codes: list[Code]) -> float:
    depth = ceil(len(codes) / 2)
    for place, code in enumerate(codes):
        column, line = divmod(place, depth)
        left, y = _MARGIN + column * (_WIDTH / 2 - _MARGIN), top + line * _ROW
        _box(axes, left, y, code)
        _write(axes, left + _CELL + 4, y + _ROW / 2, code.meaning.capitalize(), size=7, ha="left")
    return top + depth * _ROW
