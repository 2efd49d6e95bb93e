"""A tournament's shares as bars."""

from functools import partial
from textwrap import shorten

from matplotlib.figure import Figure, SubFigure

from upcard.plots import style, words
from upcard.simulator.tournament.results import Tournament

_MOST_NAMED, _MOST_LABELLED = 8, 14
"""Of the seats. With more than that, there is no room for long names, and then for numbers."""


def tournament_picture(result: Tournament) -> Figure:
    parts = [
        words.rule(f"{result.decks}D"),
        words.DRAWS[result.draw],
        words.MATCHES.format(matches=f"{result.matches:,}"),
        *[words.PARTIAL] * result.partial,
        words.SEED.format(seed=result.seed),
    ]
    return style.sheet([partial(_draw, result)], " · ".join(parts))


def verdict(result: Tournament) -> str:
    seats = ", ".join(
        words.SEAT.format(place=place + 1, name=result.seats[place].name)
        for place in result.contenders
    )
    return words.WINNER.format(seat=seats) if result.winner else words.TOO_CLOSE.format(seats=seats)


def _draw(result: Tournament, panel: SubFigure) -> None:
    seats, axes = result.seats, panel.subplots()
    style.tidy(axes, words.SEATS, words.OF_MATCHES)
    style.bars(
        axes,
        [_long_name(seat.name) if len(seats) <= _MOST_NAMED else seat.name for seat in seats],
        [(seat.win, seat.win_se) for seat in seats],
        [style.ACCENT if n in result.contenders else style.NEUTRAL for n in range(len(seats))],
        [f"{100 * seat.win:.1f}" for seat in seats if len(seats) <= _MOST_LABELLED],
    )
    if len(seats) > _MOST_LABELLED:
        axes.tick_params(axis="x", labelrotation=90, labelsize=min(9, 380 / len(seats)))
    footnote = style.error_note(max(seat.win_se for seat in seats), words.LARGEST_BAR)
    detail = shorten(verdict(result), 90, placeholder=" …")
    style.head(panel, axes, words.TOURNAMENT, detail, footnote)


def _long_name(name: str) -> str:
    if name.isdigit():
        return words.HIT_TO.format(total=name)
    return words.KEEP if name == "keep" else name
