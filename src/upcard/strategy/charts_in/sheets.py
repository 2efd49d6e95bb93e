"""Text and workbooks, cut into lines of cells."""

import csv
import re
import warnings
from collections.abc import Iterable, Sequence
from io import BytesIO
from itertools import islice
from typing import NamedTuple

from upcard.errors import StrategyError, quoted
from upcard.files import MAX_FILE_BYTES
from upcard.strategy.charts_in.labels import upcards_of
from upcard.strategy.charts_in.words import read_code

MAX_LINES, MAX_COLUMNS, MAX_SHEETS = 2000, 100, 30
MAX_LINE_LENGTH = 5000
MAX_UNPACKED_BYTES = 10_000_000
_SEPARATORS = "\t;|,"


class Line(NamedTuple):
    place: str
    """Where it is, for a message."""
    cells: tuple[str, ...]


class Sheet(NamedTuple):
    title: str
    lines: list[Line]
    aligned: bool = True
    """Whether a cell's number in its line tells its column. Not so between spaces."""


def text_sheet(text: str, name: str, title: str) -> Sheet:
    """Cut by the separator that leaves the most codes and upcards in cells of their own."""
    numbered = [
        (number, line.translate(str.maketrans("│┃║", "|||")))
        for number, line in enumerate(text.splitlines(), 1)
        if re.search(r"\w", line)
    ]
    if len(numbered) > MAX_LINES or any(len(line) > MAX_LINE_LENGTH for _, line in numbered):
        raise StrategyError(
            f"{name} is too long for a chart: the limit is {MAX_LINES:,} lines "
            f"of {MAX_LINE_LENGTH:,} characters"
        )
    cut = max(([_cut(line, mark) for _, line in numbered] for mark in _SEPARATORS), key=_codes)
    spaced = [line.replace("|", " ").split() for _, line in numbered]
    # Spaces also find codes in notes, and inside cells such as "double or hit".
    aligned = 3 * _codes(cut) >= _codes(spaced)
    lines = [
        Line(f"{name}, line {number}", tuple(cells[:MAX_COLUMNS]))
        for (number, _), cells in zip(numbered, cut if aligned else spaced, strict=True)
    ]
    return Sheet(title, lines, aligned)


def _cut(line: str, separator: str) -> list[str]:
    if separator == "|":
        line = line.strip().removeprefix("|")
    cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    return [cell.strip() for cell in cells]


def _codes(lines: Iterable[list[str]]) -> int:
    cells = (cell for cells in lines for cell in cells[:MAX_COLUMNS])
    return sum(bool(read_code(cell) or upcards_of(cell)) for cell in cells)


def workbook_sheets(data: bytes, name: str) -> list[Sheet]:
    """The visible sheets of an xlsx file, with the saved values of any formulas."""
    from zipfile import ZipFile

    try:
        with ZipFile(BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                limit = MAX_UNPACKED_BYTES // 10**6
                raise StrategyError(f"{name} unpacks to more than the limit of {limit} MB")
        with warnings.catch_warnings(action="ignore"):  # About styles, which are not read.
            return _read_workbook(data, name)
    except StrategyError:
        raise
    except Exception as error:  # A damaged workbook can make openpyxl raise almost anything.
        raise StrategyError(
            f"{name} is not a readable xlsx workbook: save it again as xlsx or CSV"
        ) from error


def _read_workbook(data: bytes, name: str) -> list[Sheet]:
    from openpyxl import load_workbook

    book = load_workbook(BytesIO(data), read_only=True, data_only=True)
    if len(book.worksheets) > MAX_SHEETS:
        raise StrategyError(f"{name} has more than the limit of {MAX_SHEETS} sheets")
    sheets, line_count, characters = [], 0, 0
    for sheet in (sheet for sheet in book.worksheets if sheet.sheet_state == "visible"):
        sheet.reset_dimensions()  # Some programs write a wrong size.
        rows = enumerate(sheet.iter_rows(max_col=MAX_COLUMNS, values_only=True), 1)
        lines = []
        for number, values in islice(rows, 10 * MAX_LINES):
            if values.count(None) == len(values):
                continue
            cells = tuple(map(as_text, values))
            lines.append(Line(f"{name}, sheet {quoted(sheet.title)}, line {number}", cells))
            # A text is stored once however many cells show it, so the file's size is no bound.
            line_count, characters = line_count + 1, characters + sum(map(len, cells))
            if line_count > MAX_LINES or characters > MAX_FILE_BYTES:
                raise StrategyError(
                    f"{name} is too long for a chart: the limit is {MAX_LINES:,} lines, "
                    f"and {MAX_FILE_BYTES:,} characters in all"
                )
        sheets.append(Sheet(sheet.title, lines))
    return sheets


def trimmed(cells: Sequence[str]) -> tuple[str, ...]:
    """Without the blank cells at the end."""
    return tuple(cells[: max((at + 1 for at, cell in enumerate(cells) if cell), default=0)])


def as_text(value: object) -> str:
    return "" if value is None else str(value).strip()[:MAX_LINE_LENGTH]
