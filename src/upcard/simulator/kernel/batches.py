"""Playing whole shoes, and summing their rounds."""

from typing import Any

from numpy import uint64

from upcard.jit import inline, kernel, part
from upcard.simulator.kernel.layout import (
    BY_COUNT,
    GROUP,
    LANES,
    LUCK,
    OUTCOMES,
    PAYMENTS,
    PUSHES,
    RANKS,
    RESULT,
    ROUNDS,
    SHOE_LUCK,
    SQUARE,
    WINS,
)
from upcard.simulator.kernel.quick import play_quickly
from upcard.simulator.kernel.round import play_round
from upcard.simulator.kernel.shoe import open_shoes, shoes_luck
from upcard.simulator.kernel.shuffle import shuffle

_ROUNDING = 1e-9
"""Five naturals at 6:5 against six lost bets make a push, whatever floats make of them."""


@inline
def _add(tally: Any, group: int, rounds: float, result: float, luck: float) -> None:
    at = uint64(group)
    tally[at + uint64(ROUNDS)] += rounds
    tally[at + uint64(RESULT)] += rounds * result
    tally[at + uint64(SQUARE)] += rounds * result * result
    tally[at + uint64(WINS)] += rounds * (result > _ROUNDING)
    tally[at + uint64(PUSHES)] += rounds * (abs(result) <= _ROUNDING)
    tally[at + uint64(LUCK)] += luck


@part
def _play_and_tally(tables: Any, work: Any, lane: Any, tally: Any, log: Any) -> None:
    play_round(tables, work, lane)
    outcomes, bet = BY_COUNT + (2 * tables.reach + 1) * GROUP, tables.bet[work.count]
    result = luck = 0.0
    for seat in range(uint64(tables.first_spot), uint64(tables.seats)):
        result += work.result[seat]
        luck += work.deal_luck[seat] + work.play_luck[seat]
        if tables.detail and bet:
            tally[outcomes + work.outcome[seat]] += 1
            # The deal is what defines this group, so its luck has to stay in.
            group = outcomes + OUTCOMES + (work.row[seat] * RANKS + work.upcard) * GROUP
            _add(tally, group, 1, bet * work.result[seat], bet * work.play_luck[seat])
    _add(tally, BY_COUNT + work.count * GROUP, 1, result, luck)
    if work.logged < len(log):
        log[work.logged] = bet * result
        work.logged += 1


@part
def _list_unfinished(tables: Any, work: Any) -> int:
    waiting = uint64(0)
    for lane in range(LANES):
        work.waiting[waiting] = lane
        waiting += uint64(work.dealt[lane] < tables.cut)
    return int(waiting)


@part
def _least_dealt(work: Any) -> Any:
    least = work.dealt[0]
    for lane in range(LANES):
        least = min(least, work.dealt[lane])
    return least


@part
def _tally_quick_rounds(tables: Any, work: Any, tally: Any) -> None:
    for count in range(2 * tables.reach + 1):
        for payment in range(PAYMENTS):
            if work.paid[count, payment]:
                group = BY_COUNT + count * GROUP
                _add(tally, group, work.paid[count, payment], tables.pays[payment], 0.0)
                work.paid[count, payment] = 0


@kernel
def play_batches(
    all_tables: Any, works: Any, tallies: Any, log: Any, shoes_each: int, stacked: bool
) -> None:
    """Fill each row of `tallies` from `shoes_each` shoes; `stacked` deals them as they lie.

    While `log` has room, each round that is not a quick one writes its result there.
    """
    tables, work = all_tables[0], works[0]
    for batch in range(len(tallies)):
        tally = tallies[batch]
        for done in range(0, shoes_each, LANES):
            shoes = uint64(min(LANES, shoes_each - done))
            if not stacked:
                shuffle(tables, work)
            open_shoes(tables, work, shoes)
            if tables.luck:
                tally[SHOE_LUCK] += shoes_luck(tables, work, shoes)
            while _least_dealt(work) < tables.cut:
                waiting = (
                    play_quickly(tables, work) if tables.quick else _list_unfinished(tables, work)
                )
                for place in range(waiting):
                    _play_and_tally(tables, work, uint64(work.waiting[place]), tally, log)
        _tally_quick_rounds(tables, work, tally)
