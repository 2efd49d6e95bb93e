"""Printing: JSON for programs, and tables and numbers for people."""

import json
import sys
from collections.abc import Sequence
from contextlib import suppress
from textwrap import fill
from typing import Any

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.measure import Measurement, measure_renderables
from rich.table import Table
from rich.text import Text

from upcard.i18n import tr

_GAP, _ANY_WIDTH = 2, 10_000


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError


def console(*, stderr: bool = False) -> Console:
    # Without markup, brackets in a user's text stay text.
    return _Console(stderr=stderr, markup=False, highlight=False, emoji=False)


def show(*parts: RenderableType) -> None:
    for part in parts:
        console().print(part)


def show_json(value: Any) -> None:
    print(json.dumps(value, indent=2, allow_nan=False))


def note(message: str) -> None:
    """A warning or a remark, kept out of the results."""
    with suppress(OSError):  # The results are still wanted if nobody reads the notes.
        print(message, file=sys.stderr)


def footnote(*lines: str) -> Text:
    """Small print under the results. Empty lines are left out."""
    return Text("".join(f"\n{line}" for line in lines if line), "dim")


def glossary_note() -> str:
    """For the small print of a command that shows notation, or a term such as SCORE."""
    return tr("`upcard learn words` explains the terms and the rules’ notation.")


def facts(*rows: tuple[RenderableType, ...]) -> Table:
    """Lines of a label, then values."""
    table = Table.grid(padding=(0, 2))
    table.add_column(style="bold")
    for row in rows:
        table.add_row(*row)
    return table


def hanging(rows: Sequence[tuple[Text, Text]], gap: int = 1) -> Table:
    """Each text wraps beside its short lead."""
    table = Table.grid(padding=(0, gap))
    table.add_column(no_wrap=True)
    for row in rows:
        table.add_row(*row)
    return table


def bullets(points: Sequence[str]) -> Table:
    return hanging([(Text("•", "cyan"), Text(point)) for point in points])


def in_blocks(header: Sequence[str], rows: Sequence[Sequence[str]]) -> Group:
    """`columns`, cut into as many tables as the terminal needs. Each repeats the names."""
    widths = [max(map(cell_len, cells)) for cells in zip(header, *rows, strict=True)]
    room = console().width - min(widths[0], console().width // 2)
    blocks: list[list[int]] = []
    for place in range(1, len(header)):
        if not blocks or sum(widths[one] + _GAP for one in (*blocks[-1], place)) > room:
            blocks.append([])
        blocks[-1].append(place)
    parts: list[RenderableType] = []
    for block in blocks:
        table = columns(header[0], *(header[place] for place in block))
        for column in table.columns:  # What still does not fit goes on in the next line.
            column.overflow, column.no_wrap = "fold", len(block) > 1 and column.no_wrap
        for row in rows:
            table.add_row(row[0], *(row[place] for place in block))
        parts += ["", table]
    return Group(*parts)


class _Columns(Table):
    """Left to itself, rich would make room for the numbers by cutting the names down to nothing."""

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        unbounded = options.update_width(_ANY_WIDTH)

        def sizes(*cells: RenderableType) -> Measurement:
            return measure_renderables(console, unbounded, cells)

        def fits() -> bool:
            names = sizes(self.columns[0].header, *self.columns[0].cells)
            return sizes(self).maximum - names.span <= options.max_width

        if not fits():
            for column in self.columns[1:]:
                widest = max(sizes(*column.cells).maximum, 1)
                column.header = fill(str(column.header), widest, break_long_words=False)
        if not fits():
            for column in self.columns:
                column.no_wrap, column.overflow = False, "fold"
        return super().__rich_console__(console, options)


def columns(first: str, *others: str) -> Table:
    """A table with a column of names, then columns of numbers."""
    table = _Columns(first, box=None, pad_edge=False, header_style="bold underline")
    for header in others:
        table.add_column(header, justify="right", no_wrap=True)
    return table
