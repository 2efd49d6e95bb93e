"""Index plays: the cells of a chart that change with the count."""

import tomllib
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from importlib.resources import files
from itertools import product
from math import inf
from typing import Any

from upcard.errors import StrategyError
from upcard.game.actions import Action
from upcard.game.cards import UPCARDS
from upcard.game.options import Surrender
from upcard.game.rules import Rules
from upcard.game.showing import TOTAL_COLUMNS
from upcard.i18n import tr
from upcard.strategy.chart import ROW_PLACES, Cell, Chart, cell_name
from upcard.strategy.codes import Code
from upcard.strategy.counts import Count, systems
from upcard.strategy.readings import Reading, check_index, is_whole, reaches
from upcard.strategy.rows import PAIR_ROWS, example_hand, total_row
from upcard.strategy.rule_differences import differences_from
from upcard.strategy.variant_rows import FALLBACKS, described

I18, AUTO = "i18", "auto"
QUESTIONS = (Action.SURRENDER, Action.SPLIT, Action.DOUBLE, Action.STAND)
"""A player asks these in turn, and hits if every answer is no. An index play answers one.

For a doubled hand, to surrender is to rescue it, and it stands if it is not rescued or redoubled.
"""
_UNSPLIT = {row: total_row(example_hand(row)) for row in PAIR_ROWS}


@dataclass(frozen=True)
class IndexPlay:
    row: str
    upcard: int
    """Or the column of the dealer's total, where both cards show."""
    index: float
    """`readings` says how it is compared with a count."""
    at_or_above: Code
    below: Code
    gain: float | None = None
    """What the play adds to the EV of a round, if that is known."""
    gain_se: float | None = None
    lowest: float | None = field(default=None, compare=False)
    highest: float | None = field(default=None, compare=False)
    """The ends of the range of indices that the generator's rounds could not tell from this one."""

    def __post_init__(self) -> None:
        if self.row not in ROW_PLACES or self.upcard not in UPCARDS + TOTAL_COLUMNS:
            raise StrategyError(
                tr("a chart has no cell {row} v {upcard}", row=self.row, upcard=self.upcard)
            )
        name = cell_name(self.cell)
        check_index(self.index, name)
        if self.at_or_above is self.below:
            raise StrategyError(
                tr(
                    "{cell}: the play is {code} on both sides of the index",
                    cell=name,
                    code=self.below,
                )
            )
        splits = Action.SPLIT in self.at_or_above.actions + self.below.actions
        if splits and self.row not in PAIR_ROWS:
            raise StrategyError(tr("{cell}: only a pair can be split", cell=name))
        if self.is_doubled and (
            Code.HIT in (self.at_or_above, self.below) or self.question is Action.STAND
        ):
            raise StrategyError(tr("{cell}: a doubled hand cannot hit", cell=name))

    @property
    def is_doubled(self) -> bool:
        return described(self.row).doubled

    def action(self, code: Code) -> Action:
        """What one of its codes comes to, in a player's word."""
        first = code.actions[0]
        return Action.RESCUE if first is Action.SURRENDER and self.is_doubled else first

    @property
    def cell(self) -> Cell:
        return self.row, self.upcard

    @cached_property
    def question(self) -> Action:
        """The first thing that the two sides disagree on."""
        above, below = self.at_or_above.actions, self.below.actions
        return next(action for action in QUESTIONS if (action in above) != (action in below))

    @property
    def is_made_below(self) -> bool:
        """Whether its question is answered yes below the index."""
        return self.question in self.below.actions

    def code(self, count: Reading | float) -> Code:
        return self.at_or_above if reaches(count, self.index) else self.below


@dataclass(frozen=True)
class Indices:
    plays: tuple[IndexPlay, ...] = ()
    insurance: float | None = None
    """Insure at or above this count; None for never."""
    ready_made: str | None = None
    """`I18`, of which `solver.fitting` leaves out what does not suit the rules; or `AUTO`,
    which has no plays until `advantage.auto_indices` has made them."""
    made_for: Rules | None = field(default=None, compare=False, repr=False)

    def __post_init__(self) -> None:
        asked: dict[tuple[Cell, Action], IndexPlay] = {}
        for play in self.plays:
            if asked.setdefault((play.cell, play.question), play) is not play:
                said = tr("{cell} has two indices to {play}")
                raise StrategyError(said.format(cell=cell_name(play.cell), play=play.question))
        check_index(self.insurance or 0, "insurance")

    def __hash__(self) -> int:
        """Caches ask for this at every decision, and there may be hundreds of plays."""
        return hash((len(self.plays), self.plays[:2], self.plays[-2:], self.insurance))

    def insures(self, count: Reading | float) -> bool:
        return self.insurance is not None and reaches(count, self.insurance)

    @cached_property
    def fractions(self) -> frozenset[float]:
        """The indices that go by the count before it is rounded."""
        every = [self.insurance or 0, *(play.index for play in self.plays)]
        return frozenset(index for index in every if not is_whole(index))

    def alike(self, count: Reading | float) -> Reading | float:
        """One count for all those that are played as this one is, to keep a cache small."""
        if not isinstance(count, Reading):
            return count
        reached = (index for index in self.fractions if reaches(count, index))
        return Reading(count.rounded, max(reached, default=-inf))

    def astray(self, rules: Rules) -> list[IndexPlay]:
        """The plays that go by the upcard where both cards show, or the other way round."""
        own = TOTAL_COLUMNS if rules.exposed else UPCARDS
        return [play for play in self.plays if play.upcard not in own]

    def chart_at(self, chart: Chart, count: Reading | float) -> Chart:
        """The complete `chart`, as these plays change it at this count.

        A play holds for the hands that the chart plays by its row. Where the chart lacks that
        row, the play starts from what those hands would do without it.
        """
        cells = dict(chart.cells)
        for (row, upcard), own, totals in self._by_cell:
            if upcard not in chart.columns:
                continue
            plainer = next(filter(None, (cells.get((r, upcard)) for r in FALLBACKS[row])), None)
            code = _answered(plainer or chart.code(row, upcard) or Code.HIT, own, count)
            if totals and Action.SPLIT not in code.actions:
                # A pair that is not split takes its total's index, where it has none itself.
                unsplit = [play for play in own if play.question is not Action.SPLIT]
                code = _answered(_answered(code, totals, count), unsplit, count)
            cells[row, upcard] = code
        return Chart(cells)

    @cached_property
    def _by_cell(self) -> list[tuple[Cell, list[IndexPlay], list[IndexPlay]]]:
        """Each cell that may change, after its plainer ones: its plays, and those of its total."""
        own: dict[Cell, list[IndexPlay]] = {}
        for play in sorted(self.plays, key=lambda play: QUESTIONS.index(play.question)):
            own.setdefault(play.cell, []).append(play)
        totals = {
            (pair, upcard): own[total, upcard]
            for (pair, total), upcard in product(_UNSPLIT.items(), {cell[1] for cell in own})
            if (total, upcard) in own
        }
        cells = sorted(own | totals, key=lambda cell: ROW_PLACES[cell[0]])
        return [(cell, own.get(cell, []), totals.get(cell, [])) for cell in cells]


def kin(cell: Cell) -> Cell:
    """The plain cell of its total. An index can change only cells that share this one."""
    total = described(cell[0]).total
    return _UNSPLIT.get(total, total), cell[1]


def _answered(code: Code, plays: list[IndexPlay], count: Reading | float) -> Code:
    """The code once each play has answered its own question, and left the others as they were."""
    return _with_answers(code, *((play.question, play.code(count)) for play in plays))


@cache
def _with_answers(code: Code, *answers: tuple[Action, Code]) -> Code:
    chosen = set(code.actions)
    for question, answer in answers:
        said = set(answer.actions)
        chosen -= {question}
        if question in said:
            chosen.add(question)
        elif Action.SPLIT in said:
            chosen.add(Action.SPLIT)
        else:  # After a no, the play's code also says what to do instead.
            instead = {Action.STAND, Action.DOUBLE} if question is Action.SPLIT else set()
            chosen = chosen - {Action.STAND} | said & {Action.STAND, *instead}
    surrender, stand = Action.SURRENDER in chosen, Action.STAND in chosen
    if Action.SPLIT in chosen:
        return Code.SURRENDER_OR_SPLIT if surrender else Code.SPLIT
    if surrender:
        return Code.SURRENDER_OR_STAND if stand else Code.SURRENDER_OR_HIT
    if Action.DOUBLE in chosen:
        return Code.DOUBLE_OR_STAND if stand else Code.DOUBLE_OR_HIT
    return Code.STAND if stand else Code.HIT


@cache
def _published() -> dict[str, Any]:
    return tomllib.loads((files("upcard.strategy") / "data/i18.toml").read_text("utf-8"))


def is_hi_lo(count: Count) -> bool:
    return count.tags == systems()["hi-lo"].tags and count.red is None


def illustrious_18(rules: Rules, count: Count) -> Indices:
    """The published Hi-Lo indices for these rules, with the Fab 4 where there is surrender."""
    if not is_hi_lo(count):
        said = tr("i18 is for hi-lo, not {count}: `upcard indices` makes indices for any count")
        raise StrategyError(said.format(count=count.name))
    data = _published()
    entries = data["plays"] + data["surrenders"] * (rules.surrender is not Surrender.NONE)
    plays = [
        IndexPlay(row, upcard, h17 if rules.hit_soft_17 else s17, Code(above), Code(below))
        for row, upcard, s17, h17, above, below in entries
    ]
    return Indices(tuple(plays), data["insurance"], I18)


def is_illustrious_18(indices: Indices, rules: Rules, count: Count) -> bool:
    """Whether these are the whole published set for the rules, whatever they are called."""
    return is_hi_lo(count) and replace(indices, ready_made=I18) == illustrious_18(rules, count)


def unpublished_rules(rules: Rules) -> list[str]:
    """The words of the rules that the ready-made set was not published for."""
    words = differences_from(rules, Rules(), in_play=True)
    return [word for word in words if word not in _published()["also_for"]]
