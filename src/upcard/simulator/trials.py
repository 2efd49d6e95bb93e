"""What each other play would have won, by hand, upcard and count, over many real rounds.

Every decision of a probed round is replayed with its alternatives on the same cards. So hands of
any length and after splits weigh in as often as they occur, at the table's own penetration.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Mapping
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import count, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.errors import StoppedError
from upcard.game.actions import Action, actions_after_peek
from upcard.game.cards import ACE
from upcard.game.hand import Hand
from upcard.game.model import Model
from upcard.game.search import MOVES, Move
from upcard.game.showing import columns
from upcard.i18n import tr
from upcard.records import changed
from upcard.simulator.chunks import new_work
from upcard.simulator.effort import Effort, Progress
from upcard.simulator.estimates import endless_of
from upcard.simulator.game_table import column_showings
from upcard.simulator.kernel import layout
from upcard.simulator.kernel.probe import probe_shoes
from upcard.simulator.kernel.tables import Tables
from upcard.simulator.levels import levels_of
from upcard.simulator.tables import for_workers, model_for
from upcard.simulator.tally import Floats, jackknife
from upcard.solver.best_chart import chart_of
from upcard.strategy.chart import Cell, Chart, first_allowed, narrowest_row
from upcard.strategy.codes import Code
from upcard.strategy.indices import kin
from upcard.strategy.plan import Plan, without_tactics
from upcard.strategy.readings import Reading
from upcard.strategy.rows import total_row
from upcard.strategy.variant_rows import FALLBACKS

BINS = 32
_HOPELESS = 0.35
"""A play that is this much of its stake behind the best is not tried: no count makes that up."""
_CARDS_PER_CHUNK = 3_000_000
_ENOUGH_AT_A_COUNT, _LEAST_SHARE = 250_000, 0.005
"""Each count has about this many rounds probed, or in a long run this share of all the rounds.

It is the rare counts that leave an index in doubt, and those have every round probed.
"""
_Choices = Mapping[Action, int]


class Decision(NamedTuple):
    """Hands that the chart treats alike, with a row of gains for each action that was tried."""

    row: str
    unsplit_row: str
    """The row that they are played by if they are not split."""
    upcard: int
    """Or the column of the dealer's total, where both cards show."""
    actions: tuple[Action, ...]
    tried: dict[Action, int]
    """A surrender before the peek is tried against `DECLINE`."""

    def play(self, chart: Chart, allowed: Collection[Action]) -> Action:
        row = self.row if Action.SPLIT in allowed else self.unsplit_row
        return first_allowed(chart.code(row, self.upcard) or Code.HIT, allowed)

    def choice(self, chart: Chart) -> Action:
        """The chart's, as one of those that are `tried`."""
        action = self.play(chart, self.actions)
        declines = Action.DECLINE in self.tried and action is not Action.SURRENDER
        return Action.DECLINE if declines else action


@dataclass(frozen=True)
class Trials:
    readings: list[Reading]
    """By level."""
    decisions: list[Decision]
    insurance: dict[Action, int]
    gains: Floats
    """By bin, trial and level: the units won over the plan's own play."""
    rounds: Floats
    """By bin."""
    partial: bool

    @cached_property
    def counts(self) -> list[int]:
        """By level."""
        return [int(reading.rounded) for reading in self.readings]

    def per_round(self, won: Floats) -> tuple[float, float]:
        """The mean of what was won in each bin, and its standard error."""
        mean, error = jackknife(
            lambda s: s[..., 0] / s[..., 1], np.stack([won, self.rounds], axis=1)
        )
        return float(mean) + 0.0, float(error)


class _Turn(NamedTuple):
    """A state against a column, both numbered as the kernels number them."""

    column: int
    state: int
    hand: Hand
    actions: tuple[Action, ...]
    plausible: set[Action]


def _turns(model: Model, chart: Chart) -> list[_Turn]:
    """An index changes every hand of its row, so what is plausible for one is tried for all."""
    rules, endless = model.rules, endless_of(model, chart)
    values, showings = endless.move_values(), column_showings(rules)
    turns, by_row = [], defaultdict[Cell, set[Action]](set)
    for (column, showing), (state, held) in product(enumerate(showings), model.held.items()):
        if showing.column not in columns(rules):
            continue
        hand, worth, charted = held.hand, values[column, state], endless.moves[column, state]
        actions = actions_after_peek(hand, showing.upcard, rules, held.hands)
        least = worth.max() - _HOPELESS * hand.stake
        own = {a for a in actions if worth[MOVES[a]] > least or MOVES[a] == charted}
        cell = _row_in(chart, hand, showing.column), showing.column
        plausible = set() if charted == Move.SPLIT else by_row[cell]
        plausible |= own
        turns.append(_Turn(column, state, hand, actions, plausible))
    return turns


def _list_trials(
    plan: Plan, only: Collection[Cell] | None
) -> tuple[NDArray[np.int32], list[Decision], dict[Action, int]]:
    rules, model, chart = plan.rules, model_for(plan), chart_of(plan)
    with_own_rows, showings = plan.indices.chart_at(chart, 0), column_showings(rules)
    numbers, trials = np.full((len(showings), 2 * len(model), len(Move)), -1, np.int32), count()
    decisions: dict[Hashable, Decision] = {}

    def add(
        column: int, question: int, hand: Hand, actions: tuple[Action, ...], choices: _Choices
    ) -> None:
        shown = showings[column].column
        rows = _row_in(with_own_rows, hand, shown, actions), _row_in(with_own_rows, hand, shown)
        alike = *rows, shown, actions
        if (key := (alike, *choices)) not in decisions:
            tried = {action: next(trials) for action in choices}
            decisions[key] = Decision(*alike, tried)
        numbers[column, question, list(choices.values())] = list(decisions[key].tried.values())

    for column, state, hand, actions, plausible in _turns(model, chart):
        if only is not None and kin((total_row(hand), showings[column].column)) not in only:
            continue
        wanted = plausible if only is None else actions
        moves = {a: move for a, move in MOVES.items() if a in actions and a in wanted}
        if len(moves) > 1:
            add(column, state, hand, actions, moves)
        if (before := model.actions(state, showings[column].upcard)) != actions:
            add(column, len(model) + state, hand, before, {Action.DECLINE: 0, Action.SURRENDER: 1})
    insurance = {}
    if rules.offers_insurance(ACE):
        insurance = {Action.DECLINE: next(trials), Action.INSURE: next(trials)}
        numbers[ACE - 1, len(model), :2] = list(insurance.values())
    return numbers, list(decisions.values()), insurance


def _row_in(chart: Chart, hand: Hand, column: int, allowed: tuple[Action, ...] = ()) -> str:
    """The row that the hand is played by in this column."""
    rows = FALLBACKS[narrowest_row(hand, allowed)]
    return next((row for row in rows if (row, column) in chart.cells), rows[-1])


def _probe_chunk(
    compiled: Callable[[], Tables],
    numbers: NDArray[np.int32],
    levels: int,
    turns: int,
    caution: float,
    share: float,
    seed: int,
    chunk: int,
) -> tuple[Floats, int]:
    tables = compiled()
    tables = tables._replace(
        run=changed(tables.run, probing=True), shoe=changed(tables.shoe, ready=tables.shoe.cards)
    )
    gains, work = np.zeros((numbers.max() + 1, levels)), new_work(seed, chunk)
    probe_shoes(tables, work, numbers, gains, turns, caution, share)
    return gains, int(work.probe.rounds)


def as_tried(plan: Plan) -> Plan:
    """One seat that plays every round, and makes no mistakes or side bets."""
    alone = replace(without_tactics(plan), seats=1, spots=1, errors=0, side_bets=())
    return replace(alone, insurance_tags=plan.insurance_tags)


def try_other_plays(
    plan: Plan, effort: Effort, caution: float = 0, only: Collection[Cell] | None = None
) -> Trials:
    """Gains are weighted by the ramp's bet, less `caution` times what they add to the variance.

    With `only`, every play is tried for the kin of those cells, and none for any other.
    """
    rounds, seed, workers = effort.rounds, effort.seed, effort.workers
    assert rounds
    assert seed is not None
    tables = for_workers(as_tried(plan), plain=False, detail=False)
    tables()  # Or else each thread would compile them.
    numbers, decisions, insurance = _list_trials(plan, only)
    readings = [level.reading for level in levels_of(plan)]
    # Even a short run fills every bin.
    cards = min(_CARDS_PER_CHUNK, 5 * rounds // BINS)
    turns = max(cards // (layout.LANES * (plan.rules.cut + 20)), 1)
    gains, played = np.zeros((BINS, numbers.max() + 1, len(readings))), np.zeros(BINS)
    done, share = False, max(_LEAST_SHARE, _ENOUGH_AT_A_COUNT / rounds)
    probe = partial(
        _probe_chunk, tables, numbers, len(readings), turns, float(caution), share, seed
    )
    with closing(workers.results(probe)) as chunks:
        for chunk, (gained, dealt) in enumerate(chunks):
            gains[chunk % BINS] += gained
            played[chunk % BINS] += dealt
            effort.progress(Progress(min(played.sum() / rounds, 1)))
            if done := bool(played.sum() >= rounds and played.all()):
                break
    if not played[1]:
        raise StoppedError(tr("stopped before there was anything to go by"))
    used = np.count_nonzero(played)
    return Trials(readings, decisions, insurance, gains[:used], played[:used], not done)
