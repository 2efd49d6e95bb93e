"""Before each round, where a plan has tactics: whether to stay, on how many spots, and the bet."""

from upcard.jit import inline, larger, signed, smaller, step, unsigned
from upcard.records import Array
from upcard.simulator.kernel.layout import COVERED, COVERED_BETS, IDLE_ROUNDS
from upcard.simulator.kernel.shoe import level, reading
from upcard.simulator.kernel.sums import add_rounds, count_group
from upcard.simulator.kernel.tables import Extras, Tables, TacticsTable
from upcard.simulator.kernel.work import Turns, Work


@inline
def _covered(tactics: TacticsTable, wanted: float, last_bet: float, last_result: float) -> float:
    if not (wanted and last_bet):
        return wanted
    bet = smaller(wanted, tactics.max_raise * last_bet)
    if tactics.no_raise_after_loss & (last_result < 0):
        bet = smaller(bet, last_bet)
    if tactics.no_cut_after_win & (last_result > 0):
        bet = larger(bet, last_bet)
    return bet


@step
def plan_turns(extras: Extras, tables: Tables, work: Work, tally: Array) -> None:
    """Fill `work.turns` for each lane's next round, or end its shoe if the player leaves."""
    if extras is None:
        return
    tactics, turns, cut = tables.run.tactics, work.turns, unsigned(tables.shoe.cut)
    before, turns.lanes = turns.lanes, 0
    for listed in range(before):
        lane = unsigned(turns.lane[listed])
        seen = unsigned(work.shoes.dealt[lane])
        if seen >= cut:
            continue
        running = tactics.times * turns.running[seen, lane] + tactics.drift * signed(seen)
        count = signed(reading(tactics.betting, running, unsigned(tables.shoe.cards) - seen))
        if not seen:
            turns.entered[lane], turns.left[lane], turns.bet[lane] = False, False, 0.0
        elif count <= tactics.leave_at:
            work.shoes.dealt[lane], turns.left[lane] = cut, True
            tally[IDLE_ROUNDS] += tactics.leave_rounds
            continue
        turns.lane[turns.lanes] = lane
        turns.lanes += unsigned(1)
        entered = turns.entered[lane] | (count >= tactics.enter_at)
        bet = tables.counting.bet[unsigned(count)] * entered
        if tactics.has_cover:
            bet = _covered(tactics, bet, turns.bet[lane], turns.result[lane])
        turns.reading[lane], turns.entered[lane], turns.bet[lane] = count, entered, bet
        turns.spots[lane] = tactics.spots[unsigned(count)] * entered


@inline
def close_turn(
    tactics: TacticsTable, turns: Turns, lane: int, result: float, luck: float, tally: Array
) -> None:
    """Tally a round whose spots won `result` on a bet of one unit each."""
    if not turns.entered[lane]:
        tally[IDLE_ROUNDS] += 1
        return
    add_rounds(tally, count_group(turns.reading[lane]), 1, result, luck)
    turns.result[lane], bet = result, turns.bet[lane]
    if tactics.has_cover and bet:
        add_rounds(tally, COVERED, 1, bet * result, bet * luck)
        tally[COVERED_BETS] += bet * turns.spots[lane]


@inline
def insurance_level(extras: Extras, tables: Tables, work: Work) -> int:
    """By the tags that are kept for insurance alone. It is asked just after the deal."""
    if extras is None:
        return unsigned(0)
    insuring, dealing = tables.run.tactics.insuring, work.dealing
    running, seen = insuring.initial, larger(signed(dealing.place) - signed(dealing.holes), 0)
    for place in range(unsigned(seen)):
        running += insuring.tag[work.shoes.cards[place, dealing.lane]]
    return level(insuring, running, dealing.cards - dealing.place + dealing.holes)
