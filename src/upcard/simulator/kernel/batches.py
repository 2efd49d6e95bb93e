"""Playing whole shoes, and summing their rounds."""

from typing import Any

from upcard.jit import inline, kernel, signed, smaller, unsigned
from upcard.records import Array, boxed, check_room
from upcard.simulator.kernel.faces import forget_faces
from upcard.simulator.kernel.layout import GROUP, LANES, RANKS, width_without_detail
from upcard.simulator.kernel.quick import play_quickly
from upcard.simulator.kernel.round import play_round
from upcard.simulator.kernel.shoe import least_dealt, open_shoes
from upcard.simulator.kernel.shoe_luck import tally_drift, tally_richness
from upcard.simulator.kernel.shuffle import shuffle
from upcard.simulator.kernel.side_bets import add_up, tally_side_bets
from upcard.simulator.kernel.sums import add_rounds, count_group
from upcard.simulator.kernel.tables import Tables
from upcard.simulator.kernel.tactics import close_turn, plan_turns
from upcard.simulator.kernel.work import Work


@inline
def _play_and_tally(
    tables: Tables, work: Work, lane: int, tally: Array, log: Array, shoe: int
) -> None:
    play_round(tables, work, lane, tables.run.takes_out_luck)
    run, played = tables.run, work.played
    bet, result, luck = played.bet, 0.0, 0.0
    for place in range(run.first_spot, played.seats_dealt):
        seat = played.seats[place]
        result += seat.result
        luck += seat.deal_luck + seat.play_luck
        if run.detail and bet:
            tally[seat.outcome] += 1
            # The deal is what defines this group, so its luck has to stay in.
            group = run.by_hand + (signed(seat.row) * RANKS + signed(played.upcard)) * GROUP
            add_rounds(tally, group, 1, bet * seat.result, bet * seat.play_luck)
    whole, beside = bet * result, work.beside
    if run.side_bets:
        beside.whole[0] = whole
        add_up(tables.extras, run.side_bets, beside, 1)
        whole = beside.whole[0]
        if run.side_bet_by_count:
            result, luck = beside.pay[0, 0], beside.luck[0, 0]
    if run.tactics.in_use:
        close_turn(run.tactics, work.turns, lane, result, luck, tally)
    else:
        add_rounds(tally, count_group(played.reading), 1, result, luck)
    if shoe < len(log):
        log[shoe, 0] += 1
        log[shoe, unsigned(log[shoe, 0])] = whole


@inline
def _list_unfinished(work: Work, cut: int) -> int:
    waiting = unsigned(0)
    for lane in range(work.shoes.used):
        work.quick.waiting[waiting] = lane
        waiting += unsigned(work.shoes.dealt[lane] < cut)
    return signed(waiting)


@inline
def _tally_quick_rounds(tables: Tables, work: Work, tally: Array) -> None:
    paid = work.quick.paid
    for reading in range(2 * tables.counting.reach + 1):
        for payment in range(tables.game.payments):
            if paid[reading, payment]:
                group = count_group(reading)
                add_rounds(tally, group, paid[reading, payment], tables.game.pays[payment], 0.0)
                paid[reading, payment] = 0


@inline
def _play_batches(
    tables: Tables, work: Work, tallies: Array, log: Array, shoes_each: int, stacked: bool
) -> None:
    cut, quick = tables.shoe.cut, tables.run.quick
    for batch in range(len(tallies)):
        tally = tallies[batch]
        for done in range(0, shoes_each, LANES):
            shoes, first = unsigned(smaller(LANES, shoes_each - done)), batch * shoes_each + done
            if not stacked:
                shuffle(tables.shoe, work.shoes)
                if tables.shoe.suits_matter:
                    forget_faces(tables.extras, tables.shoe, work.faces)
            open_shoes(tables, work, shoes)
            if tables.luck.drift.in_use:
                tally_drift(tables.luck, work.shoes, unsigned(tables.shoe.cards), tally)
            elif tables.run.takes_out_luck:
                tally_richness(tables.luck, work.shoes, tally)
            while least_dealt(work.shoes) < cut:
                if tables.run.tactics.in_use:
                    plan_turns(tables.extras, tables, work, tally)
                waiting = (
                    play_quickly(tables, work, tally) if quick else _list_unfinished(work, cut)
                )
                for place in range(waiting):
                    lane = unsigned(work.quick.waiting[place])
                    _play_and_tally(tables, work, lane, tally, log, first + signed(lane))
            for shoe in range(first, smaller(first + signed(shoes), len(log))):
                log[shoe, 0] += tables.run.tactics.leave_rounds * work.turns.left[shoe - first]
        _tally_quick_rounds(tables, work, tally)
        if tables.run.side_bets:
            tally_side_bets(tables.extras, tables.run.side_bets, work.beside, tally)


@kernel
def _play_boxed(
    boxes: Any, others: Any, tallies: Array, log: Array, shoes_each: int, stacked: bool
) -> None:
    run, shoe, counting, game, walks, luck, work = boxes
    tables = Tables(run[0], shoe[0], counting[0], game[0], walks[0], luck[0], *others)
    _play_batches(tables, work[0], tallies, log, shoes_each, stacked)


def play_batches(
    tables: Tables, work: Work, tallies: Array, log: Array, shoes_each: int, stacked: bool
) -> None:
    """Fill each row of `tallies` from `shoes_each` shoes; `stacked` deals them as they lie.

    A shoe that has a row in `log` counts its rounds in the first cell, and lists their results
    after it. The rounds that leaving costs are counted last. Quick rounds are left out.
    """
    run, shoe, counting, game, walks, luck, *others = tables
    check_room("sums", width_without_detail(counting.reach > 0), tallies.shape[1])
    boxes = tuple(map(boxed, (run, shoe, counting, game, walks, luck, work)))
    _play_boxed(boxes, tuple(others), tallies, log, shoes_each, stacked)
