"""Reading a chart, from wherever it is and however it is laid out."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import unquote

from upcard.errors import StrategyError, quoted
from upcard.files import decode, parse_json
from upcard.game.rules import Rules
from upcard.strategy.chart import Chart
from upcard.strategy.charts_in.assembly import assemble
from upcard.strategy.charts_in.data import read_data
from upcard.strategy.charts_in.entries import Found, check_size
from upcard.strategy.charts_in.sheets import text_sheet, workbook_sheets
from upcard.strategy.charts_in.sources import name_of, read_source
from upcard.strategy.charts_in.tables import COLUMN_ORDERS, read_sheet

Source = str | Path | Mapping[Any, Any]
"""A file, `-` for standard input, an http(s) address, or the chart's data."""

MAX_FILES = 30
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_JSON = re.compile(r"\s*(?:\{|\[\s*[\[{\]])")


def read_chart(source: Source | Sequence[Source], rules: Rules, *, ace: str | None = None) -> Chart:
    """The chart in a source, or spread over several. It may lack rows.

    The rules settle codes such as `Ph`, which split only with DAS. For a table with no header,
    `ace` says whether its column is the `first` or the `last`.
    """
    order = None if ace is None else str(ace).strip().lower()
    if order is not None and order not in COLUMN_ORDERS:
        raise StrategyError(f"the ace's column is first or last, not {quoted(ace)}")
    sources = [source] if isinstance(source, str | Path | Mapping) else source
    if not sources:
        raise StrategyError("no chart is given: name its file")
    if len(sources) > MAX_FILES:
        raise StrategyError(f"a chart may be in {MAX_FILES} files at most, not {len(sources):,}")
    parts: list[Found] = []
    for one in sources:
        parts += _parts(one, order)
        check_size(sum(part.cells for part in parts))
    return assemble(parts, rules)


def _parts(source: Source, ace: str | None) -> list[Found]:
    if isinstance(source, Mapping):
        name, parts = "the chart", [read_data(source, "the chart", ace)]
    else:
        name = name_of(str(source))
        parts = _parts_of_file(read_source(str(source)), name, ace)
    if not any(part.entries for part in parts):
        raise StrategyError(
            f"{name} holds no chart: it needs a header of upcards (2 to 10 and A) above rows such "
            "as 16, A7 and 8-8, or JSON of the form {row: {upcard: code}}"
        )
    return parts


def _parts_of_file(data: bytes, name: str, ace: str | None) -> list[Found]:
    """What a file holds is told by its contents: a pipe or an address has no suffix to go by."""
    if data.startswith(_OLD_EXCEL):
        raise StrategyError(f"{name} is an old or a locked Excel file: save it as xlsx or CSV")
    if data.startswith(_ZIP):
        return [read_sheet(sheet, ace) for sheet in workbook_sheets(data, name)]
    text = decode(data, name)
    if _JSON.match(text):
        return [read_data(parse_json(text, name), name, ace)]
    title = PurePosixPath(unquote(name).replace("\\", "/")).stem
    return [read_sheet(text_sheet(text, name, title), ace)]
