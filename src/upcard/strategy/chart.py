"""A strategy chart: a code for each row and upcard."""

from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from functools import cached_property
from types import MappingProxyType

from upcard.errors import CardError, StrategyError
from upcard.game.actions import Action
from upcard.game.cards import UPCARDS, Card, parse_cards
from upcard.game.hand import Hand
from upcard.game.model import PLAIN_SIGHT, Sight
from upcard.game.rules import Rules
from upcard.game.showing import TOTAL_COLUMNS, Showing, column_name, columns_among, find_column
from upcard.strategy.chart_html import chart_html
from upcard.strategy.codes import Code
from upcard.strategy.rows import IMPLIED, PAIR_ROWS, ROWS, row_of, total_row
from upcard.strategy.variant_rows import (
    ALL_ROWS,
    FALLBACKS,
    VARIANT_ROWS,
    VariantRow,
    described,
    find_any_row,
)

Cell = tuple[str, int]
"""A row and a column: the rank of an upcard, or else one of `TOTAL_COLUMNS`."""

ROW_PLACES = {row: place for place, row in enumerate(ALL_ROWS)}
_COLUMN_PLACES = {column: place for place, column in enumerate(UPCARDS + TOTAL_COLUMNS)}
_SPLITTING = frozenset(code for code in Code if Action.SPLIT in code.actions)


class Chart:
    """An unchanging chart, which may lack some cells.

    The rules that it was `made_for` only let a notebook show which of its plays are free.
    """

    def __init__(self, cells: Mapping[Cell, Code], *, made_for: Rules | None = None) -> None:
        for (row, upcard), code in cells.items():
            if row not in ROW_PLACES or upcard not in _COLUMN_PLACES:
                raise StrategyError(f"a chart has no cell {row} v {upcard}")
            if code in _SPLITTING and row not in PAIR_ROWS:
                raise StrategyError(
                    f"{cell_name((row, upcard))} says {code}, but only a pair can be split"
                )
        if len({column in UPCARDS for _, column in cells}) > 1:
            raise StrategyError("a chart's columns are upcards or the dealer's totals, not both")
        in_order = sorted(cells, key=lambda cell: (ROW_PLACES[cell[0]], _COLUMN_PLACES[cell[1]]))
        self._cells = {cell: cells[cell] for cell in in_order}
        self._made_for = made_for

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Chart) and self._cells == other._cells

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash(tuple(self._cells.items()))

    def __getstate__(self) -> dict[str, object]:
        """Another process hashes text differently, so nothing cached goes into a pickle."""
        return {"_cells": self._cells, "_made_for": self._made_for}

    def __repr__(self) -> str:
        return f"<Chart of {len(self.rows)} rows>"

    def _repr_html_(self) -> str:
        return chart_html(self._cells, self._made_for)

    @property
    def cells(self) -> Mapping[Cell, Code]:
        return MappingProxyType(self._cells)

    @cached_property
    def rows(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(row for row, _ in self._cells))

    @cached_property
    def columns(self) -> tuple[int, ...]:
        """The upcards; or in a chart for two cards showing, the dealer's totals."""
        return columns_among(column for _, column in self._cells)

    @cached_property
    def sight(self) -> Sight:
        """What its rows tell apart."""
        rows = [VARIANT_ROWS[row] for row in self.rows if row in VARIANT_ROWS]
        cards = max([PLAIN_SIGHT.cards, *(row.cards for row in rows)])
        return Sight(cards, any(row.ranks for row in rows))

    @cached_property
    def missing_rows(self) -> tuple[str, ...]:
        """The rows that have to be filled, wholly or in part, before the chart can be played."""
        return tuple(row for row in ROWS if not all(self.code(row, up) for up in self.columns))

    def code(self, row: str, upcard: int) -> Code | None:
        """What the row says, or else the nearest plainer one, or else what goes without saying."""
        for plainer in FALLBACKS.get(row, (row,)):
            if code := self._cells.get((plainer, upcard)):
                return code
        if row in VARIANT_ROWS and VARIANT_ROWS[row].doubled:
            return Code.STAND
        return IMPLIED.get(plainer)

    def row_for(self, hand: Hand, allowed: Collection[Action]) -> str:
        """The row of this chart that the hand is played by."""
        rows = FALLBACKS[narrowest_row(hand, allowed)]
        return next((row for row in rows if row in self.rows), rows[-1])

    def lookup(self, hand: str | Iterable[str | int | Card], upcard: str | int) -> Code | None:
        """The code for a row (`"a7"`, `"16"`, `"9-9"`) or for cards (`["A", 3, 4]`).

        A chart for two cards showing takes both (`"10 6"`), or their column (`"H16"`).
        None where the row or the column is unknown.
        """
        if isinstance(hand, str | int):
            row = find_any_row(str(hand))
        else:
            held = Hand(tuple(Card.parse(str(card)) for card in hand))
            row = row_of(held) if held.is_pair else VariantRow.of(held).name
        column = _column_of(str(upcard))
        return self.code(row, column) if row and column and column in self.columns else None

    def action(self, hand: Hand, upcard: int, allowed: Collection[Action]) -> Action:
        """The chart's play among the allowed ones."""
        code = self.code(narrowest_row(hand, allowed), upcard)
        if code is None:
            row = playing_row(hand, allowed)
            raise StrategyError(f"the chart says nothing for {cell_name((row, upcard))}")
        return first_allowed(code, allowed)

    def with_cells(self, cells: Mapping[Cell, Code]) -> "Chart":
        return Chart({**self._cells, **cells}, made_for=self._made_for)

    def filled_from(self, other: "Chart") -> "Chart":
        filling = {cell: code for cell, code in other.cells.items() if not self.code(*cell)}
        return Chart(filling | self._cells)

    def to_dict(self) -> dict[str, dict[str, str]]:
        """The chart as JSON data: `{row: {upcard: code}}`."""
        rows: dict[str, dict[str, str]] = {}
        for (row, upcard), code in self._cells.items():
            rows.setdefault(row, {})[column_name(upcard)] = code.value
        return rows


def _column_of(dealer: str) -> int | None:
    with suppress(CardError):
        if 1 <= len(cards := parse_cards(dealer)) <= 2:
            return Showing.of(Hand(cards)).column
    return find_column(dealer)


def playing_row(hand: Hand, allowed: Collection[Action]) -> str:
    """A pair that may not be split plays as its total."""
    return row_of(hand) if Action.SPLIT in allowed else total_row(hand)


def narrowest_row(hand: Hand, allowed: Collection[Action]) -> str:
    """The same among all rows, those of the variants too."""
    if Action.SPLIT in allowed or hand.is_bust:
        return playing_row(hand, allowed)
    return VariantRow.of(hand).name


def first_allowed(code: Code, allowed: Collection[Action]) -> Action:
    """For a doubled hand, to surrender is to rescue it."""
    for action in code.actions:
        if action in allowed:
            return action
        if action is Action.SURRENDER and Action.RESCUE in allowed:
            return Action.RESCUE
    # Standing is what is left for a split ace that may not be hit.
    return Action.STAND


def cell_name(cell: Cell) -> str:
    return f"{cell[0]} v {column_name(cell[1])}"


def cell_words(cell: Cell) -> str:
    """The same, with the row's name in the user's language."""
    return cell_name((described(cell[0]).worded(), cell[1]))
