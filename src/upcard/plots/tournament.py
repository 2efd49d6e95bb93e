"""A tournament's shares as bars."""

from functools import partial
from textwrap import shorten

from matplotlib.figure import Figure, SubFigure

from upcard.i18n import tr, trn
from upcard.plots import style, words
from upcard.simulator.tournament.results import Tournament

_MOST_NAMED, _MOST_LABELLED = 8, 14
"""Of the seats. With more than that, there is no room for long names, and then for numbers."""


def tournament_picture(result: Tournament) -> Figure:
    parts = [
        trn("{n} deck", "{n} decks", result.decks),
        tr(words.DRAWS[result.draw]),
        tr(words.MATCHES, matches=style.number(result.matches, ",")),
        *[tr(words.PARTIAL)] * result.partial,
        tr(words.SEED, seed=result.seed),
    ]
    return style.sheet([partial(_draw, result)], " · ".join(parts))


def verdict(result: Tournament) -> str:
    seats = ", ".join(
        tr(words.SEAT, place=place + 1, name=result.seats[place].name)
        for place in result.contenders
    )
    return tr(words.WINNER, seat=seats) if result.winner else tr(words.TOO_CLOSE, seats=seats)


def _draw(result: Tournament, panel: SubFigure) -> None:
    seats, axes = result.seats, panel.subplots()
    style.tidy(axes, tr(words.SEATS), tr(words.OF_MATCHES))
    style.bars(
        axes,
        [_long_name(seat.name) if len(seats) <= _MOST_NAMED else seat.name for seat in seats],
        [(seat.win, seat.win_se) for seat in seats],
        [style.ACCENT if n in result.contenders else style.NEUTRAL for n in range(len(seats))],
        [style.number(100 * seat.win, ".1f") for seat in seats if len(seats) <= _MOST_LABELLED],
    )
    if len(seats) > _MOST_LABELLED:
        axes.tick_params(axis="x", labelrotation=90, labelsize=min(9, 380 / len(seats)))
    footnote = style.error_note(max(seat.win_se for seat in seats), words.LARGEST_BAR)
    detail = shorten(verdict(result), 90, placeholder=" …")
    style.head(panel, axes, tr(words.TOURNAMENT), detail, footnote)


def _long_name(name: str) -> str:
    if name.isdigit():
        return tr(words.HIT_TO, total=name)
    return tr(words.KEEP) if name == "keep" else name
