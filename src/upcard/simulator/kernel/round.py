"""Any round: all seats, splits, insurance, mistakes, luck, and a shoe that runs out."""

from typing import Any

from numpy import int64, uint8, uint64

from upcard.jit import inline, part, step
from upcard.simulator.kernel.layout import (
    DEALER_ENDS,
    DEALER_NATURAL,
    EARLY,
    ENDS,
    EVEN,
    INSURANCE_STATE,
    NATURAL_OUTCOME,
    NO_CHANGE,
    SPLIT,
    STATES,
)
from upcard.simulator.kernel.shoe import (
    begin_round,
    count_now,
    draw,
    draw_hole,
    luck_of,
    see,
)
from upcard.simulator.kernel.shuffle import next_word

_INSURANCE_SWING = 1.5
"""Half a bet at 2:1 wins 1 or loses 0.5."""


@inline
def _seen(tables: Any, work: Any, seat: Any, worth: Any, rank: Any) -> float:
    """Show a seat's card, and give its luck if the seat is the player's."""
    if not work.measuring:
        return 0.0
    luck = luck_of(tables, work, worth, rank, False) if seat >= tables.first_spot else 0.0
    see(work, rank)
    return luck


@part
def _deal(tables: Any, work: Any) -> Any:
    """Two cards to each seat and one to the dealer, whose rank this gives."""
    seats = uint64(tables.seats)
    for seat in range(seats):
        work.first[seat] = first = draw(tables, work)
        work.deal_luck[seat] = _seen(tables, work, seat, tables.q_first[work.tilt], first)
    upcard = draw(tables, work)
    if work.measuring:
        for seat in range(uint64(tables.first_spot), seats):
            worth = tables.q_upcard[work.tilt, work.first[seat]]
            work.deal_luck[seat] += luck_of(tables, work, worth, upcard, False)
        see(work, upcard)
    for seat in range(seats):
        first, second = work.first[seat], draw(tables, work)
        worth = tables.q_second[work.tilt, first, upcard]
        work.deal_luck[seat] += _seen(tables, work, seat, worth, second)
        work.state[seat, 0], work.row[seat] = tables.start[first, second], tables.row[first, second]
        work.hands[seat], work.insured[seat], work.play_luck[seat] = 1, False, 0.0
    return upcard


@inline
def _action(tables: Any, work: Any, seat: Any, upcard: Any, state: Any) -> Any:
    if seat < tables.first_spot or not tables.counted:
        return tables.chart[upcard, state]
    return tables.action[count_now(tables, work), upcard, state]


@inline
def _probed(tables: Any, work: Any, state: int, choice: Any) -> Any:
    """In a probe, note the plan's choice; or on a replay, change it if this is the one."""
    if not tables.probing:
        return choice
    decision = work.decisions
    work.decisions += 1
    if work.change_at == NO_CHANGE:
        work.decided_on[decision], work.decided[decision] = state, choice
        work.decided_at[decision] = count_now(tables, work)
    return work.change_to if decision == work.change_at else choice


@part
def _before_the_peek(tables: Any, work: Any, upcard: Any) -> None:
    insures = tables.insurable[upcard] and count_now(tables, work) >= tables.insure_from
    insures = _probed(tables, work, INSURANCE_STATE, int64(insures))
    for seat in range(uint64(tables.seats)):
        work.insured[seat] = insures and seat >= tables.first_spot
        state = work.state[seat, 0]
        early = _action(tables, work, seat, upcard, state) // EARLY
        if state >= ENDS and _probed(tables, work, STATES + state, early):
            work.state[seat, 0] = tables.surrendered


@inline
def _natural_luck(tables: Any, work: Any, upcard: Any, second: Any) -> None:
    """The luck of whether the dealer has a natural: for insurance, and at a peek for the hand."""
    if work.measuring:
        surprise = luck_of(tables, work, tables.q_natural[upcard], second, False)
        for seat in range(uint64(tables.first_spot), uint64(tables.seats)):
            swing = tables.natural_swing[work.tilt, upcard, work.state[seat, 0]] * tables.has_hole
            work.play_luck[seat] += surprise * (swing + _INSURANCE_SWING * work.insured[seat])


@part
def _play_seat(tables: Any, work: Any, seat: Any, upcard: Any) -> None:
    pair, state = work.first[seat], work.state[seat, 0]
    hands, done, luck = 1, 0, 0.0
    while True:
        if state < ENDS:
            work.state[seat, uint64(done)] = state
            done += 1
            if done == hands:
                break
        else:
            planned = _action(tables, work, seat, upcard, state) & (EARLY - 1)
            action = uint8(_probed(tables, work, state, planned))
            can_err = tables.errors and seat >= tables.first_spot
            if can_err and next_word(work.random) >> uint64(11) < tables.errors:
                action = tables.mistake[upcard, state, action]
            if action != SPLIT:
                rank = uint64(0)
                if action & 1:
                    rank = uint64(draw(tables, work))
                    worth = tables.q_draw[work.tilt, upcard, state, action >> 1]
                    luck += _seen(tables, work, seat, worth, rank)
                state = tables.next[state, action, rank]
                continue
            hands += 1
        full = uint64(hands >= tables.most_hands[pair])
        second = draw(tables, work)
        luck += _seen(tables, work, seat, tables.q_split[work.tilt, upcard, full, pair], second)
        state = tables.after_split[full, pair, second]
    work.hands[seat] = hands
    work.play_luck[seat] += luck


@part
def _dealer_luck(tables: Any, work: Any, dealer: Any, rank: Any) -> None:
    if work.measuring:
        for seat in range(uint64(tables.first_spot), uint64(tables.seats)):
            for hand in range(work.hands[seat]):
                worth = tables.q_dealer[work.tilt, work.state[seat, hand], dealer]
                work.play_luck[seat] += luck_of(tables, work, worth, rank, True)
        see(work, rank)
        work.not_in_hole = -1


@part
def _play_dealer(tables: Any, work: Any, upcard: Any, hole: Any) -> Any:
    live = natural_matters = 0
    for seat in range(uint64(tables.seats)):
        natural_matters |= work.insured[seat]
        for hand in range(work.hands[seat]):
            live |= tables.live[work.state[seat, hand]]
            natural_matters |= tables.natural_matters[work.state[seat, hand]]
    dealer, rank = tables.dealer_start[upcard], hole
    if not tables.has_hole:
        if not (live or (natural_matters and tables.partner[upcard] >= 0)):
            return dealer
        rank = draw(tables, work)
        if work.insured[tables.first_spot]:
            _natural_luck(tables, work, upcard, rank)
    while True:
        _dealer_luck(tables, work, dealer, rank)
        dealer = tables.dealer_next[dealer, rank]
        if not live or dealer < DEALER_ENDS:
            return dealer
        rank = draw(tables, work)


@part
def _settle(tables: Any, work: Any, seat: Any, dealer: Any) -> None:
    natural = dealer == DEALER_NATURAL
    result, payment = 0.0, 0
    for hand in range(1 if natural and tables.original_bet_only else work.hands[seat]):
        # A hand that a peek cut short loses its one bet, as a finished one does.
        state = work.state[seat, hand]
        payment = tables.payment[state if state < ENDS else 0, dealer]
        result += tables.pays[payment]
    work.outcome[seat] = NATURAL_OUTCOME if payment == tables.natural_payment else EVEN + 2 * result
    work.result[seat] = result + work.insured[seat] * (_INSURANCE_SWING * natural - 0.5)


@step
def play_round(tables: Any, work: Any, lane: Any) -> None:
    """Play a lane's next round, and leave what came of it in `work`."""
    begin_round(tables, work, lane)
    work.count = count_now(tables, work) if tables.counted else 0
    work.upcard = upcard = _deal(tables, work)
    hole = draw_hole(tables, work) if tables.has_hole else upcard
    if tables.partner[upcard] >= 0:
        _before_the_peek(tables, work, upcard)
    if tables.peeks[upcard]:
        _natural_luck(tables, work, upcard, hole)
        work.not_in_hole = tables.partner[upcard]
    if hole == work.not_in_hole:
        see(work, hole)
        dealer = DEALER_NATURAL
    else:
        for seat in range(uint64(tables.seats)):
            _play_seat(tables, work, seat, upcard)
        dealer = _play_dealer(tables, work, upcard, hole)
    for seat in range(uint64(tables.first_spot), uint64(tables.seats)):
        _settle(tables, work, seat, uint64(dealer))
    work.dealt[lane] = uint64(tables.cards) if work.ran_out else work.place
