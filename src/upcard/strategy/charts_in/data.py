"""Finding a chart's entries in JSON, or in Python's dicts and lists."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from upcard.errors import StrategyError, quoted
from upcard.game.cards import UPCARDS
from upcard.strategy.charts_in.entries import Entry, Found, label_of
from upcard.strategy.charts_in.labels import Section, named_section, plain, read_label, upcards_of
from upcard.strategy.charts_in.sheets import MAX_COLUMNS, MAX_LINES, Line, Sheet, as_text
from upcard.strategy.charts_in.tables import read_sheet
from upcard.strategy.charts_in.words import read_code
from upcard.strategy.codes import Code
from upcard.strategy.rows import find_row

_OWN_CODES = {code.value for code in Code} | {"N", "?"}
_OWN_RANGE = re.compile(r"[0-9]+(?:-[0-9]+|\+)")
_WRAPPERS = ("chart", "strategy", "table", "data", "rows", "basic strategy")
_DEEPEST = 4


def read_data(data: object, name: str, ace: str | None) -> Found:
    found = Found()
    found.add(_entries(data, name, None, ace, depth=0))
    own_codes = all(entry.text.upper() in _OWN_CODES for entry in found.entries)
    found.literal = own_codes and _has_own_rows(data)
    return found


def _has_own_rows(data: Any) -> bool:
    """Whether it is laid out as Upcard writes it, be it inside a plan or beside a title."""
    if not isinstance(data, Mapping):
        return False
    if isinstance(data.get("chart"), Mapping):
        return _has_own_rows(data["chart"])
    rows = {str(key).strip(): codes for key, codes in _by_row(data).items() if _holds_codes(codes)}
    return bool(rows) and all(
        isinstance(codes, Mapping) and (find_row(key) or _OWN_RANGE.fullmatch(key))
        for key, codes in rows.items()
    )


def _is_list(data: object) -> bool:
    return isinstance(data, list | tuple)


def _entries(
    data: Any, name: str, section: Section | None, ace: str | None, depth: int
) -> Iterator[Entry]:
    if depth > _DEEPEST or not (isinstance(data, Mapping) or _is_list(data)):
        raise StrategyError(f"{name} is not a chart: write {{row: {{upcard: code}}}}")
    if len(data) > MAX_LINES:
        raise StrategyError(f"{name} is too long for a chart: the limit is {MAX_LINES:,} items")
    if grid := (_listed(data) if _is_list(data) else _matrix(data, name)):
        lines = [
            Line(f"{name}, item {number}", tuple(map(as_text, cells[:MAX_COLUMNS])))
            for number, cells in enumerate(grid, int(_is_list(data) and _is_list(data[0])))
        ]
        yield from read_sheet(Sheet(section or "", lines), ace).entries
    elif isinstance(data, Mapping):
        for key, value in _by_row(data).items():
            text, nested = str(key), isinstance(value, Mapping) or _is_list(value)
            if nested and (named := named_section(text)):
                yield from _entries(value, f"{name}, {quoted(key)}", named, ace, depth + 1)
            elif nested and plain(text) in _WRAPPERS:
                yield from _entries(value, name, section, ace, depth + 1)
            elif read_label(text, section) or _holds_codes(value):
                yield from _row(text, value, name, section, ace)


def _holds_codes(value: Any) -> bool:
    """What holds none, under a key that is no row, is a title, the rules or the like."""
    if isinstance(value, Mapping):
        return any(upcards_of(str(key)) or read_label(str(key)) for key in value)
    return _is_list(value) and any(read_code(as_text(item)) for item in value)


def _row(
    key: str, codes: Any, name: str, section: Section | None, ace: str | None
) -> Iterator[Entry]:
    label = label_of(key, section, name)
    if _is_list(codes) and len(codes) == len(UPCARDS):
        line = Line(f"{name}, row {quoted(key)}", (key, *map(as_text, codes)))
        titled = [Line(name, (section or "",)), line]
        if entries := read_sheet(Sheet("", titled), ace).entries:
            yield from entries
            return
    if not isinstance(codes, Mapping):
        raise StrategyError(
            f'{name}: row {quoted(key)} must give a code for each upcard: {{"2": "H", ...}}'
        )
    for upcard, code in codes.items():
        if not (upcards := upcards_of(str(upcard))):
            raise StrategyError(
                f"{name}: {quoted(upcard)} in row {quoted(key)} is not an upcard: "
                "write 2 to 10, or A"
            )
        yield from (Entry(name, label, up, as_text(code) or "?") for up in upcards)


def _by_row(data: Mapping[Any, Any]) -> Mapping[Any, Any]:
    """`{upcard: {row: code}}`, which is how a data frame is saved, is turned over."""
    if not all(isinstance(v, Mapping) and upcards_of(str(k)) for k, v in data.items()):
        return data
    inner = dict.fromkeys(key for codes in data.values() for key in codes)
    all_upcards = {up for key in data for up in upcards_of(str(key))} == set(UPCARDS)
    if not all_upcards or len(inner) > MAX_COLUMNS or all(upcards_of(str(k)) for k in inner):
        return data
    return {row: {up: codes[row] for up, codes in data.items() if row in codes} for row in inner}


def _listed(items: Sequence[Any]) -> list[Sequence[Any]]:
    """Lists are a table's lines, and so are records, under their keys."""
    if items and all(isinstance(item, Mapping) for item in items):
        keys = list(dict.fromkeys(key for item in items for key in item))[:MAX_COLUMNS]
        keys.sort(key=lambda key: bool(upcards_of(str(key))))
        return [keys, *([item.get(key) for key in keys] for item in items)]
    return list(items) if all(map(_is_list, items)) else []


def _matrix(data: Mapping[Any, Any], name: str) -> list[Sequence[Any]]:
    """A matrix of codes, beside a list of its hands and a list of its upcards."""
    lists = {plain(str(key)): value for key, value in data.items() if _is_list(value) and value}

    def axis(*words: str) -> Any:
        flat = (key for key, value in lists.items() if not _is_list(value[0]))
        return next((lists[key] for key in flat if any(word in key for word in words)), None)

    hands, upcards = axis("player", "hand", "row", "index"), axis("dealer", "upcard", "column")
    codes = next((value for value in lists.values() if all(map(_is_list, value))), None)
    if not (hands and upcards and codes):
        return []
    if len(hands) != len(codes) or len(hands) > MAX_LINES:
        raise StrategyError(f"{name} lists {len(hands)} hands, but {len(codes)} rows of codes")
    return [["", *upcards], *([hand, *row] for hand, row in zip(hands, codes, strict=True))]
