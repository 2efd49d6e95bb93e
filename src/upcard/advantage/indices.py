"""Generating index plays for any count, rules and penetration."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import cache, partial
from itertools import groupby, takewhile
from typing import Any

import numpy as np

from upcard.advantage.index_scope import INSURING, Scope
from upcard.errors import StoppedError, StrategyError
from upcard.game.actions import Action
from upcard.i18n import tr
from upcard.results import Result
from upcard.simulator.effort import Effort
from upcard.simulator.runner import checked_rounds, simulate
from upcard.simulator.tally import Floats
from upcard.simulator.trials import Decision, Trials, as_tried, try_other_plays
from upcard.simulator.workers import checked_seed
from upcard.solver.best_chart import chart_of
from upcard.strategy.chart import Cell, Chart
from upcard.strategy.codes import Code
from upcard.strategy.index_file import FORMAT, indices_to_dict
from upcard.strategy.indices import QUESTIONS, IndexPlay, Indices
from upcard.strategy.plan import Plan
from upcard.strategy.rows import PAIR_ROWS, example_hand, total_row

DEFAULT_ROUNDS = 200_000_000
_FIRST_PASS = 0.2
"""What a hit is worth depends on the indices that follow it, so a first pass finds those."""
_SURE = 3
"""A play is kept if its gain is this many standard errors above 0."""
_TELLS = 2
"""The rounds tell one index from another if its gain is this many standard errors less."""
_FEWEST_FOR_AN_EDGE = 2_000_000
_Plays = dict[tuple[Cell, Action], IndexPlay]


@dataclass(frozen=True)
class GeneratedIndices(Result):
    plan: Plan = field(repr=False)
    """The plan that they were made for, with them in it, best first."""
    insurance_gain: float | None = None
    insurance_gain_se: float | None = None
    rounds: int = 0
    """0 for indices that came from elsewhere."""
    seed: int | None = None
    partial: bool = False
    insurance_lowest: int | None = None
    insurance_highest: int | None = None
    risk_averse: bool = False
    """If so, each gain is net of a charge for the variance that the play adds."""

    @property
    def indices(self) -> Indices:
        return self.plan.indices

    def best(self, plays: int) -> "GeneratedIndices":
        """Insurance, and only so many plays."""
        if plays < 0:
            raise StrategyError(tr("cannot keep {n} plays", n=plays))
        kept = replace(self.indices, plays=self.indices.plays[:plays], ready_made=None)
        return replace(self, plan=replace(self.plan, indices=kept))

    def to_dict(self) -> dict[str, Any]:
        """An index file."""
        rules, count = self.plan.rules, self.plan.count
        assert count
        return {
            "format": FORMAT,
            "rules": str(self.indices.made_for),
            "count": count.name,
            "start": count.initial(rules.decks),
            "rounding": count.rounding.value,
            "deck_estimate": count.deck_estimate.value,
            "ramp": self.plan.ramp and str(self.plan.ramp),
            "rounds": self.rounds,
            "seed": self.seed,
            "partial": self.partial,
            "risk_averse": self.risk_averse,
            "insurance_lowest": self.insurance_lowest,
            "insurance_highest": self.insurance_highest,
            "insurance_gain": self.insurance_gain,
            "insurance_gain_se": self.insurance_gain_se,
        } | indices_to_dict(self.indices)


def generate_indices(plan: Plan, effort: Effort, scope: Scope | None = None) -> GeneratedIndices:
    """The index plays that improve on the plan's chart, ranked by their gain under its ramp."""
    if plan.count is None:
        raise StrategyError(tr("indices need a count to go by, such as hi-lo"))
    scope = scope or Scope()
    if scope.risk_averse and plan.ramp is None:
        raise StrategyError(tr("risk-averse indices are for a ramp: give one, as in “0:1,2:4,3:8”"))
    total = DEFAULT_ROUNDS if effort.rounds is None else checked_rounds(effort.rounds, None)
    seed, early = checked_seed(effort.seed), round(_FIRST_PASS * total)

    def improve(plan: Plan, before: int, rounds: int, caution: float = 0) -> GeneratedIndices:
        stage = effort.stage(before / total, min((before + rounds) / total, 1))
        stage = replace(stage, rounds=rounds, seed=2 * seed + bool(before))
        return _read_off(plan, try_other_plays(plan, stage, caution), scope, seed)

    first = improve(replace(plan, indices=Indices()), 0, max(early, 1))
    try:
        caution = _caution(first, effort) if scope.risk_averse else 0
        second = improve(first.plan, max(early, 1), max(total - early, 1), caution)
    except StoppedError:
        return replace(first, partial=True)
    if second.partial and second.rounds < first.rounds:
        return replace(first, partial=True)
    return replace(second, rounds=first.rounds + second.rounds, risk_averse=scope.risk_averse)


def _caution(first: GeneratedIndices, effort: Effort) -> float:
    """The EV that a unit of variance is worth.

    The SCORE goes as EV² / variance. So a small change raises it if it adds more to the EV than
    EV / (2 variance) times what it adds to the variance.
    """
    plan = replace(as_tried(first.plan), enter=first.plan.enter, leave=first.plan.leave)
    rounds = max(first.rounds, _FEWEST_FOR_AN_EDGE)
    found = simulate(plan, Effort(rounds, first.seed, effort.workers))
    if found.partial:
        raise StoppedError(tr("stopped before there was anything to go by"))
    if found.ev <= 0:
        raise StrategyError(
            tr("this ramp has no edge here, so there is no SCORE for risk-averse indices to raise")
        )
    return found.ev / (2 * found.sd**2)


@dataclass(frozen=True)
class _Change:
    index: int
    upwards: bool
    """Whether the chart is left at or above the index, rather than below it."""
    gain: float
    gain_se: float
    lowest: int
    highest: int


def _read_off(plan: Plan, trials: Trials, scope: Scope, seed: int) -> GeneratedIndices:
    chart = chart_of(plan)
    chart_at = cache(lambda count: plan.indices.chart_at(chart, count))
    yes_gains = {
        key: won for key, won in _gains_by_question(trials, chart_at).items() if scope.asks(*key)
    }

    def play_for(cell: Cell, question: Action, sure: float) -> IndexPlay | None:
        code, won = chart.code(*cell) or Code.HIT, yes_gains[cell, question]
        says_yes = question in code.actions
        if not (change := _best_change(-won if says_yes else won, trials, scope, sure)):
            return None
        yes, no = _codes(chart_at(change.index), cell, question)
        if question is Action.SURRENDER and Action.DOUBLE in code.actions:
            no = code
        above, below = (no, yes) if says_yes == change.upwards else (yes, no)
        measured = change.gain, change.gain_se, change.lowest, change.highest
        return IndexPlay(*cell, change.index, above, below, *measured)

    found = {key: play for key in yes_gains if (play := play_for(*key, _SURE))}
    gaps = (play_for(*key, 0) for key in yes_gains if key not in found and _around(*key, found))
    plays = [*found.values(), *(play for play in gaps if play and _fits_between(play, found))]
    plays.sort(key=lambda play: -(play.gain or 0))
    insurance = None
    if (tried := trials.insurance) and scope.asks(INSURING, Action.INSURE):
        gains = trials.gains[:, tried[Action.INSURE]] - trials.gains[:, tried[Action.DECLINE]]
        insurance = _best_change(gains, trials, scope, _SURE, directions=(True,))
    return GeneratedIndices(
        replace(plan, indices=Indices(tuple(plays), insurance.index if insurance else None)),
        insurance.gain if insurance else None,
        insurance.gain_se if insurance else None,
        int(trials.rounds.sum()),
        seed,
        trials.partial,
        insurance.lowest if insurance else None,
        insurance.highest if insurance else None,
    )


def _around(cell: Cell, question: Action, found: _Plays) -> list[IndexPlay]:
    """The nearest plays to the left and right of a cell against 3 to 5, if it has both."""
    row, upcard = cell
    sides = (range(upcard - 1, 1, -1), range(upcard + 1, 7)) if 2 < upcard < 6 else ()
    nearest = [
        next((found[key] for up in side if (key := ((row, up), question)) in found), None)
        for side in sides
    ]
    return list(filter(None, nearest)) if all(nearest) else []


def _fits_between(play: IndexPlay, found: _Plays) -> bool:
    """A rare play needs no proof of its own where its neighbours in the row have theirs."""
    around = _around(play.cell, play.question, found)
    indices = [other.index for other in around]
    assert play.lowest is not None
    assert play.highest is not None
    overlaps = play.lowest <= max(indices) and min(indices) <= play.highest
    return overlaps and all(other.is_made_below == play.is_made_below for other in around)


def _gains_by_question(
    trials: Trials, chart_at: Callable[[float], Chart]
) -> dict[tuple[Cell, Action], Floats]:
    """For each cell and question, by bin and count: what a yes wins over a no."""
    gains: defaultdict[tuple[Cell, Action], Floats] = defaultdict(
        lambda: np.zeros((len(trials.rounds), len(trials.readings)))
    )
    seen = np.flatnonzero(trials.gains.any(axis=(0, 1))).tolist()

    @cache
    def spans(column: int, *rows: str) -> list[tuple[Chart, slice]]:
        """The runs of counts over which these rows stay as they are."""
        charts = {place: chart_at(trials.readings[place].rounded) for place in seen}
        runs = groupby(seen, lambda place: [charts[place].code(row, column) for row in rows])
        return [(charts[run[0]], slice(run[0], run[-1] + 1)) for run in (list(r) for _, r in runs)]

    for decision in trials.decisions:
        for chart, span in spans(decision.upcard, decision.row, decision.unsplit_row):
            tried = {action: trials.gains[:, n, span] for action, n in decision.tried.items()}
            if not any(map(np.any, tried.values())):
                continue
            for row, yes, no in _questions(decision, chart):
                if yes in tried and no in tried:
                    question = Action.SURRENDER if yes is Action.RESCUE else yes
                    gains[(row, decision.upcard), question][:, span] += tried[yes] - tried[no]
    return gains


def _questions(decision: Decision, chart: Chart) -> Iterator[tuple[str, Action, Action]]:
    """The questions that the hand gets as far as: the row that answers each, its yes and its no."""
    play, left = partial(decision.play, chart), set(decision.actions)
    splits = play(left - {Action.SURRENDER}) is Action.SPLIT
    for yes in (action for action in (Action.RESCUE, *QUESTIONS) if action in left):
        taken = play(left) is yes
        left.remove(yes)
        no = Action.HIT if yes is Action.STAND else play(left)
        row = decision.row if splits or yes is Action.SPLIT else decision.unsplit_row
        yield row, yes, Action.DECLINE if Action.DECLINE in decision.tried else no
        if taken:
            return


def _on_one_side(gains: Floats, upwards: bool) -> Floats:
    """For each count: the sum of the gains at it and above, or else of those below it."""
    # Sums run in from each end, so that a side with no rounds comes to exactly 0.
    if upwards:
        return gains[..., ::-1].cumsum(axis=-1)[..., ::-1]
    below = np.zeros_like(gains)
    below[..., 1:] = gains[..., :-1].cumsum(axis=-1)
    return below


def _best_change(
    gains: Floats,
    trials: Trials,
    scope: Scope,
    sure: float,
    directions: tuple[bool, ...] = (True, False),
) -> _Change | None:
    """Of all the ways to leave the chart on one side of an index, the one that gains most."""
    upwards = max(directions, key=lambda side: _on_one_side(gains.sum(axis=0), side).max())
    totals = _on_one_side(gains.sum(axis=0), upwards)
    # Counts that never came up tie with their neighbours: take the tie nearest the usual ones.
    ties = np.flatnonzero(totals == totals.max())
    place = ties[-1] if upwards else ties[0]
    counts = trials.counts
    index = scope.within(counts[place], upwards=upwards)
    if index is None:
        return None
    won = _on_one_side(gains, upwards)
    gain, error = trials.per_round(won[:, counts.index(index)])
    if not gain > sure * error:
        return None

    def is_as_good(other: int) -> bool:
        shortfall, error = trials.per_round(won[:, place] - won[:, other])
        return shortfall <= _TELLS * error

    *_, first = takewhile(is_as_good, range(place, -1, -1))
    *_, last = takewhile(is_as_good, range(place, len(counts)))
    # Beyond the counts that came up, all indices tie.
    seen = np.flatnonzero(gains.any(axis=0))
    first, last = max(first, min(seen[0], place)), min(last, max(seen[-1] + 1, place))
    least, most = scope.counts
    lowest, highest = (min(max(counts[end], least), most) for end in (first, last))
    return _Change(index, upwards, gain, error, lowest, highest)


def _codes(chart: Chart, cell: Cell, question: Action) -> tuple[Code, Code]:
    """The codes for a yes and for a no, where `chart` is the one played at the index."""
    row, upcard = cell
    if question is Action.STAND:
        return Code.STAND, Code.HIT
    if question is Action.SURRENDER and row in PAIR_ROWS:
        return Code.SURRENDER_OR_SPLIT, Code.SPLIT
    unsplit = total_row(example_hand(row)) if row in PAIR_ROWS else row
    total = chart.code(unsplit, upcard) or Code.HIT
    stands = Action.STAND in total.actions
    basic = Code.STAND if stands else Code.HIT
    if question is Action.SPLIT:
        return Code.SPLIT, total if Action.DOUBLE in total.actions else basic
    if question is Action.DOUBLE:
        return Code.DOUBLE_OR_STAND if stands else Code.DOUBLE_OR_HIT, basic
    return Code.SURRENDER_OR_STAND if stands else Code.SURRENDER_OR_HIT, basic
