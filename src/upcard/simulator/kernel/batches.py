"""Playing whole shoes, and summing their rounds."""

from typing import Any

from numpy import uint64

from upcard.jit import inline, kernel, step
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
from upcard.simulator.kernel.quick import catch_up, play_quickly
from upcard.simulator.kernel.round import play_round
from upcard.simulator.kernel.shoe import open_shoe, shoe_luck, shuffle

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


@step
def _play_and_tally(tables: Any, shoe: Any, work: Any, tally: Any) -> None:
    if tables.quick:
        catch_up(tables, shoe)
    play_round(tables, shoe, work)
    if shoe.ran_out:
        shoe.dealt = tables.cards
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


@inline
def _play_out(
    tables: Any, shoes: Any, lanes: int, work: Any, tally: Any, counted: bool, has_hole: bool
) -> None:
    playing = True
    while playing:
        playing = False
        for lane in range(uint64(lanes)):
            shoe = shoes[lane]
            if shoe.dealt < tables.cut:
                playing = True
                if not (tables.quick and play_quickly(tables, shoe, work, counted, has_hole)):
                    _play_and_tally(tables, shoe, work, tally)


@step
def _play_shoes(tables: Any, shoes: Any, lanes: int, work: Any, tally: Any) -> None:
    # Constant arguments give each kind of game a loop of its own, without the others' work.
    if tables.counted and tables.has_hole:
        _play_out(tables, shoes, lanes, work, tally, True, True)
    elif tables.counted:
        _play_out(tables, shoes, lanes, work, tally, True, False)
    elif tables.has_hole:
        _play_out(tables, shoes, lanes, work, tally, False, True)
    else:
        _play_out(tables, shoes, lanes, work, tally, False, False)


@inline
def _tally_quick_rounds(tables: Any, work: Any, tally: Any) -> None:
    for count in range(2 * tables.reach + 1):
        for payment in range(PAYMENTS):
            if work.paid[count, payment]:
                group = BY_COUNT + count * GROUP
                _add(tally, group, work.paid[count, payment], tables.pays[payment], 0.0)
                work.paid[count, payment] = 0


@kernel
def play_batches(
    all_tables: Any, shoes: Any, works: Any, tallies: Any, shoes_each: int, stacked: bool
) -> None:
    """Fill each row of `tallies` from `shoes_each` shoes; `stacked` deals them as they lie."""
    tables, work = all_tables[0], works[0]
    for batch in range(len(tallies)):
        tally = tallies[batch]
        for done in range(0, shoes_each, LANES):
            lanes = min(LANES, shoes_each - done)
            for lane in range(uint64(lanes)):
                if stacked:
                    open_shoe(tables, shoes[lane], work, tables.cards)
                else:
                    shuffle(tables, shoes[lane], work)
                if tables.luck:
                    tally[SHOE_LUCK] += shoe_luck(tables, shoes[lane])
            _play_shoes(tables, shoes, lanes, work, tally)
        _tally_quick_rounds(tables, work, tally)
