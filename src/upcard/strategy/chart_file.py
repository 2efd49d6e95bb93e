"""Reading a chart in Upcard's JSON format."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from upcard.errors import CardError, StrategyError, quoted
from upcard.files import decode, parse_json, read_bytes
from upcard.game.cards import Card
from upcard.game.rules import Rules
from upcard.strategy.chart import Cell, Chart, cell_name
from upcard.strategy.codes import Code
from upcard.strategy.rows import HARD_ROWS, find_row


def read_chart(source: str | Path | Mapping[str, Any], rules: Rules) -> Chart:
    name = str(source)
    data = (
        source if isinstance(source, Mapping) else parse_json(decode(read_bytes(name), name), name)
    )
    if not isinstance(data, Mapping) or not all(isinstance(v, Mapping) for v in data.values()):
        raise StrategyError(f"{name} is not a chart: write {{row: {{upcard: code}}}}")
    cells: dict[Cell, Code] = {}
    for label, codes in data.items():
        for row in _rows(label):
            for upcard, code in codes.items():
                try:
                    cell = row, Card.parse(upcard).rank
                    cells[cell] = Code(str(code).strip().upper())
                except CardError as error:
                    raise StrategyError(f"row {label}: {error}") from error
                except ValueError as error:
                    raise StrategyError(
                        f"{cell_name(cell)}: unknown code {quoted(code)}"
                    ) from error
    return Chart(cells)


def _rows(label: str) -> list[str]:
    if row := find_row(label):
        return [row]
    if match := re.fullmatch(r"([0-9]{1,2})(?:-([0-9]{1,2})|\+)", label.strip()):
        return [row for row in HARD_ROWS if int(match[1]) <= int(row) <= int(match[2] or 21)]
    raise StrategyError(f"unknown row {quoted(label)}")
