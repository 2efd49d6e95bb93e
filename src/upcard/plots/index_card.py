"""A card of index plays to print and carry."""

from math import ceil
from textwrap import fill
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from upcard.game.actions import Action
from upcard.game.cards import UPCARDS, rank_name
from upcard.strategy.chart_layout import ACTION_COLOURS, INK
from upcard.strategy.counts import signed
from upcard.strategy.indices import QUESTIONS, IndexPlay
from upcard.strategy.plan import Plan
from upcard.strategy.rows import ROWS

# Lengths are in points, from the top left corner of the card.
_MARGIN, _LABEL, _CELL, _ROW, _GAP, _LINE = 14.0, 50.0, 21.0, 13.0, 6.0, 8.5
_WIDTH = 2 * _MARGIN + _LABEL + len(UPCARDS) * _CELL
_LETTERS_A_LINE = 72
_FOOT = (
    "Ask the questions from the top. Say yes at or above the index, or below one marked <. "
    "Where a cell is empty, play the basic chart. A pair that is not split takes its total’s index."
)


def index_card(plan: Plan) -> Figure:
    """A card four inches wide: a table of indices for each question that a player asks."""
    figure = Figure(facecolor="white")
    axes = figure.add_axes((0, 0, 1, 1))
    axes.set_axis_off()
    _write(axes, _MARGIN, _MARGIN + 6, "Index plays", size=13, weight="bold", ha="left")
    top = _paragraph(axes, _MARGIN + 17, _about(plan), size=6.8) + _GAP / 2
    if (insurance := plan.indices.insurance) is not None:
        insure = f"Insure at {signed(insurance)} or above"
        _write(axes, _MARGIN, top + _ROW / 2, insure, size=8.5, weight="bold", ha="left")
        top += _ROW
    for question in QUESTIONS:
        if plays := [play for play in plan.indices.plays if play.question is question]:
            top = _table(axes, top + _GAP, question, plays)
    height = _paragraph(axes, top + _GAP, _FOOT, size=6.4, color="#555555") + _MARGIN - 2
    axes.add_patch(Rectangle((3, 3), _WIDTH - 6, height - 6, fill=False, ec="#bbbbbb", lw=0.5))
    axes.set(xlim=(0, _WIDTH), ylim=(ceil(height), 0))
    figure.set_size_inches(_WIDTH / 72, ceil(height) / 72)
    return figure


def _about(plan: Plan) -> str:
    about = f"{plan.rules}."
    if count := plan.count:
        start = signed(count.initial(plan.rules.decks))
        by = f"running count from {start}" if count.running else f"true count ({count.rounding})"
        about += f" {count.name}, by the {by}."
    return about


def _write(axes: Axes, x: float, y: float, text: str, **style: Any) -> None:
    style = {"color": INK, "ha": "center", "va": "center_baseline", "size": 7.5} | style
    axes.text(x, y, text, parse_math=False, **style)


def _paragraph(axes: Axes, top: float, text: str, **style: Any) -> float:
    for line in fill(text, _LETTERS_A_LINE).splitlines():
        _write(axes, _MARGIN, top + _LINE / 2, line, ha="left", **style)
        top += _LINE
    return top


def _table(axes: Axes, top: float, question: Action, plays: list[IndexPlay]) -> float:
    lefts = {upcard: _MARGIN + _LABEL + place * _CELL for place, upcard in enumerate(UPCARDS)}
    axes.add_patch(Rectangle((_MARGIN, top), _WIDTH - 2 * _MARGIN, _ROW, fc=INK, ec="white"))
    heading = {"color": "white", "weight": "bold"}
    _write(axes, _MARGIN + _LABEL / 2, top + _ROW / 2, f"{question.title()}?", **heading)
    for upcard, left in lefts.items():
        _write(axes, left + _CELL / 2, top + _ROW / 2, rank_name(upcard), **heading)
    by_cell = {play.cell: play for play in plays}
    for row in sorted({play.row for play in plays}, key=ROWS.index):
        top += _ROW
        _write(axes, _MARGIN + _LABEL / 2, top + _ROW / 2, row, weight="bold")
        for upcard, left in lefts.items():
            play = by_cell.get((row, upcard))
            colour = ACTION_COLOURS[question] if play else "#f7f7f7"
            axes.add_patch(Rectangle((left, top), _CELL, _ROW, fc=colour, ec="white", lw=0.8))
            if play:
                text = "<" * (question in play.below.actions) + signed(play.index)
                size = 7.5 if len(text) < 4 else 6
                _write(axes, left + _CELL / 2, top + _ROW / 2, text, size=size, weight="bold")
    return top + _ROW
