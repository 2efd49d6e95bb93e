"""Playing each round again with one decision changed, to learn what the change is worth."""

from typing import Any

from numpy import uint64

from upcard.jit import kernel, step
from upcard.simulator.kernel.layout import LANES, NO_CHANGE, RANKS, SPLIT
from upcard.simulator.kernel.round import play_round
from upcard.simulator.kernel.shoe import open_shoes
from upcard.simulator.kernel.shuffle import shuffle


@step
def _replay(tables: Any, work: Any, lane: Any, began: Any, decision: int, action: int) -> float:
    """The round's result with the luck taken out, from the cards that lie at `began`."""
    # Not inlined: with two copies of the round in one function, LLVM takes minutes.
    work.dealt[lane], work.decisions = began, 0
    work.change_at, work.change_to = decision, action
    for rank in range(RANKS):
        work.left[lane, rank] = work.left_before[rank]
    play_round(tables, work, lane)
    if work.ran_out:  # The discards were shuffled back, over the cards that another replay needs.
        for place in range(tables.cards):
            card = work.cards[place, lane] = work.shoe_before[place]
            work.running[place + 1, lane] = work.running[place, lane] + tables.tag[card]
    return float(work.result[0] - work.play_luck[0])


@step
def _probe_round(tables: Any, work: Any, lane: Any, trials: Any, gains: Any) -> None:
    began = work.dealt[lane]
    for rank in range(RANKS):
        work.left_before[rank] = work.left[lane, rank]
    planned = _replay(tables, work, lane, began, NO_CHANGE, 0)
    bet, ended = tables.bet[work.count], work.dealt[lane]
    for rank in range(RANKS):
        work.left_after[rank] = work.left[lane, rank]
    for decision in range(work.decisions if bet else 0):
        for action in range(SPLIT + 1):
            trial = trials[work.upcard, work.decided_on[decision], action]
            if trial >= 0 and action != work.decided[decision]:
                changed = _replay(tables, work, lane, began, decision, action)
                gains[trial, work.decided_at[decision]] += bet * (changed - planned)
    work.dealt[lane] = ended
    for rank in range(RANKS):
        work.left[lane, rank] = work.left_after[rank]


@kernel
def probe_shoes(all_tables: Any, works: Any, trials: Any, gains: Any, turns: int) -> int:
    """Add to `gains`, by trial and count, what each trial wins over the plan. Gives the rounds.

    `trials` numbers the actions to try, by upcard, state and action; -1 is not tried.
    """
    tables, work, rounds = all_tables[0], works[0], 0
    for _ in range(turns):
        shuffle(tables, work)
        open_shoes(tables, work, uint64(LANES))
        for lane in range(uint64(LANES)):
            for place in range(tables.cards):
                work.shoe_before[place] = work.cards[place, lane]
            while work.dealt[lane] < tables.cut:
                _probe_round(tables, work, lane, trials, gains)
                rounds += 1
    return rounds
