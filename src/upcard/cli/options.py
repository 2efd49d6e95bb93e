"""The options that several commands share."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, fields
from decimal import Decimal
from typing import Annotated, Any

from cyclopts import Group, Parameter, Token

from upcard.cli.output import note
from upcard.errors import quoted
from upcard.game.composition import Counts, parse_counts
from upcard.i18n import tr
from upcard.strategy.plan import Plan
from upcard.strategy.plan_file import read_plan

_NUMBER = re.compile(r"([+-]?[0-9]{0,30}\.?[0-9]{1,30}(?:e[+-]?[0-9]{1,2})?)([kmbg%]?)")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}(,[0-9]{3})+(\.[0-9]+)?")
_SCALES = {"": "1", "k": "1e3", "m": "1e6", "b": "1e9", "g": "1e9", "%": "0.01"}


def parse_number(text: str) -> Decimal:
    """A number as people type it: `1e9`, `10M`, `10_000_000`, `10,000`, `0.5%`."""
    typed = text.strip().lower().replace("_", "")
    match = _NUMBER.fullmatch(typed.replace(",", "") if _THOUSANDS.fullmatch(typed) else typed)
    if not match:
        raise ValueError(f"{quoted(text)} is not a number: write it like 2500, 0.5, 1e9 or 10M")
    return Decimal(match[1]) * Decimal(_SCALES[match[2]])


def _whole(_type: Any, tokens: Sequence[Token]) -> int:
    number = parse_number(tokens[0].value)
    if number != int(number):
        raise ValueError(f"{quoted(tokens[0].value)} is not a whole number")
    return int(number)


def _real(_type: Any, tokens: Sequence[Token]) -> float:
    return float(parse_number(tokens[0].value))


Whole = Annotated[int | None, Parameter(converter=_whole, allow_leading_hyphen=True, metavar="N")]
Real = Annotated[float | None, Parameter(converter=_real, allow_leading_hyphen=True, metavar="X")]
Signed = Annotated[str | None, Parameter(allow_leading_hyphen=True)]
"""Text that may begin with a minus sign."""

Json = Annotated[bool, Parameter(name="--json", help="Print one JSON value, for programs.")]
Seed = Annotated[Whole, Parameter(help="Repeat a run. Without it, the system picks one.")]
WorkerCount = Annotated[Whole, Parameter(help="How many cores to use. All of them by default.")]
ShoeText = Annotated[
    Signed, Parameter(help='The ten counts of A, 2, ..., 9, T before the deal: "4 4 4 ... 16".')
]
ChartFiles = Annotated[list[str] | None, Parameter(allow_leading_hyphen=True, metavar="FILE")]
AceColumn = Annotated[
    str | None,
    Parameter(metavar="first|last", help="Where the ace's column is, in a chart with no header."),
]
_CHART_HELP = (
    "A chart to play by, in place of the best one: a file, a URL, or - for standard input. "
    "Repeat it for a chart in several files."
)
_GAME, _COUNTING, _TABLE = (Group.create_ordered(name) for name in ("Game", "Counting", "Table"))


def shoe_counts(text: str | None) -> Counts | None:
    return None if text is None else parse_counts(text)


@Parameter(name="*")
@dataclass(kw_only=True)
class GameOptions:
    rules: Annotated[str | None, Parameter(group=_GAME)] = None
    """The table's rules, such as "6D H17 DAS LS 75%", a preset, or a TOML or JSON file."""
    plan: Annotated[str | None, Parameter(group=_GAME, metavar="FILE")] = None
    """A plan file. Options given beside it take the place of its settings."""

    def load(self, **changes: Any) -> Plan:
        settings = {field.name: getattr(self, field.name) for field in fields(self)} | changes
        return read_plan(settings.pop("plan"), **settings)


@Parameter(name="*")
@dataclass(kw_only=True)
class ChartOptions(GameOptions):
    chart: Annotated[ChartFiles, Parameter(group=_GAME, help=_CHART_HELP)] = None
    ace: Annotated[AceColumn, Parameter(group=_GAME)] = None


@Parameter(name="*")
@dataclass(kw_only=True)
class CountOptions(ChartOptions):
    count: Annotated[Signed, Parameter(group=_COUNTING)] = None
    """A system such as hi-lo or ko, or ten tags from ace to ten."""
    start: Annotated[Real, Parameter(group=_COUNTING)] = None
    """The running count after a shuffle."""
    rounding: Annotated[str | None, Parameter(group=_COUNTING)] = None
    """Of the true count: floor (the default), truncate or nearest."""
    deck_estimate: Annotated[str | None, Parameter(group=_COUNTING)] = None
    """Of the cards unseen: exact (the default), quarter, half or whole decks."""
    indices: Annotated[str | None, Parameter(group=_COUNTING)] = None
    """Index plays: none (the default), i18, or a file."""
    ramp: Annotated[Signed, Parameter(group=_COUNTING)] = None
    """Bets as count:units, such as "0:1,2:4,3:tc+4". A bet of 0 sits the round out."""


@Parameter(name="*")
@dataclass(kw_only=True)
class PlanOptions(CountOptions):
    seats: Annotated[Whole, Parameter(group=_TABLE)] = None
    """All occupied seats, up to 7."""
    spots: Annotated[Whole, Parameter(group=_TABLE)] = None
    """How many of the seats are the player's."""
    errors: Annotated[Real, Parameter(group=_TABLE)] = None
    """The share of decisions that go to the next best play, such as 0.01 or 1%."""
    unit: Annotated[Real, Parameter(group=_TABLE)] = None
    """The money that one unit of the ramp stands for."""
    rounds_per_hour: Annotated[Real, Parameter(group=_TABLE)] = None
    """100 by default."""


def tell_filled(plan: Plan) -> list[str]:
    """Say which rows of the user's chart come from the best one, and give them."""
    rows = list(plan.chart.missing_rows) if plan.chart else []
    if rows:
        note(
            tr(
                "The chart lacks rows {rows}: they come from the best chart for the rules.",
                rows=", ".join(rows),
            )
        )
    return rows
