"""Any round: all seats, splits, insurance, mistakes, luck, and a shoe that runs out."""

from typing import Any

from numpy import uint64

from upcard.jit import inline, step
from upcard.simulator.kernel.layout import (
    DEALER_ENDS,
    DEALER_NATURAL,
    EARLY,
    ENDS,
    EVEN,
    NATURAL_OUTCOME,
    SPLIT,
)
from upcard.simulator.kernel.shoe import luck_of, reading, show, take
from upcard.simulator.kernel.shuffle import next_word

_INSURANCE_SWING = 1.5
"""Half a bet at 2:1 wins 1 or loses 0.5."""


@inline
def _luck(tables: Any, shoe: Any, seat: Any, worth: Any, card: Any) -> float:
    return luck_of(tables, shoe, worth, card, False) if seat >= tables.first_spot else 0.0


@inline
def _deal(tables: Any, shoe: Any, work: Any) -> Any:
    """Two cards to each seat and one to the dealer, whose rank this gives."""
    seats = uint64(tables.seats)
    for seat in range(seats):
        card = take(tables, shoe, work)
        work.deal_luck[seat] = _luck(tables, shoe, seat, tables.q_first, card)
        work.first[seat] = show(tables, shoe, card)
    card = take(tables, shoe, work)
    for seat in range(uint64(tables.first_spot), seats):
        work.deal_luck[seat] += luck_of(tables, shoe, tables.q_upcard[work.first[seat]], card, False)
    upcard = show(tables, shoe, card)
    for seat in range(seats):
        first, card = work.first[seat], take(tables, shoe, work)
        work.deal_luck[seat] += _luck(tables, shoe, seat, tables.q_second[first, upcard], card)
        second = show(tables, shoe, card)
        work.state[seat, 0], work.row[seat] = tables.start[first, second], tables.row[first, second]
        work.hands[seat], work.insured[seat], work.play_luck[seat] = 1, False, 0.0
    return upcard


@inline
def _action(tables: Any, shoe: Any, seat: Any, upcard: Any, state: Any) -> Any:
    if seat < tables.first_spot or not tables.counted:
        return tables.chart[upcard, state]
    return tables.action[reading(tables, shoe.running, shoe.unseen), upcard, state]


@inline
def _before_the_peek(tables: Any, shoe: Any, work: Any, upcard: Any) -> None:
    insures = tables.insurable[upcard] and (
        reading(tables, shoe.running, shoe.unseen) >= tables.insure_from
    )
    for seat in range(uint64(tables.seats)):
        work.insured[seat] = insures and seat >= tables.first_spot
        if _action(tables, shoe, seat, upcard, work.state[seat, 0]) & EARLY:
            work.state[seat, 0] = tables.surrendered


@inline
def _peek(tables: Any, shoe: Any, work: Any, upcard: Any, hole: Any) -> bool:
    surprise = luck_of(tables, shoe, tables.q_natural[upcard], hole, False)
    for seat in range(uint64(tables.first_spot), uint64(tables.seats)):
        swing = tables.natural_swing[upcard, work.state[seat, 0]]
        work.play_luck[seat] += surprise * (swing + _INSURANCE_SWING * work.insured[seat])
    shoe.not_in_hole = tables.partner[upcard]
    return bool(tables.rank[hole] == tables.partner[upcard])


@inline
def _play_seat(tables: Any, shoe: Any, work: Any, seat: Any, upcard: Any) -> None:
    pair, state = work.first[seat], work.state[seat, 0]
    hands, done, luck = 1, 0, 0.0
    while True:
        if state < ENDS:
            work.state[seat, uint64(done)] = state
            done += 1
            if done == hands:
                break
        else:
            action = _action(tables, shoe, seat, upcard, state) & (EARLY - 1)
            can_err = tables.errors and seat >= tables.first_spot
            if can_err and next_word(work.random) >> uint64(11) < tables.errors:
                action = tables.mistake[upcard, state, action]
            if action != SPLIT:
                rank = uint64(0)
                if action & 1:
                    card = take(tables, shoe, work)
                    luck += _luck(tables, shoe, seat, tables.q_draw[upcard, state, action >> 1], card)
                    rank = uint64(show(tables, shoe, card))
                state = tables.next[state, action, rank]
                continue
            hands += 1
        full = uint64(hands >= tables.most_hands[pair])
        card = take(tables, shoe, work)
        luck += _luck(tables, shoe, seat, tables.q_split[upcard, full, pair], card)
        state = tables.after_split[full, pair, show(tables, shoe, card)]
    work.hands[seat] = hands
    work.play_luck[seat] += luck


@inline
def _dealer_luck(tables: Any, shoe: Any, work: Any, dealer: Any, card: Any) -> None:
    if tables.luck:
        for seat in range(uint64(tables.first_spot), uint64(tables.seats)):
            for hand in range(work.hands[seat]):
                worth = tables.q_dealer[work.state[seat, hand], dealer]
                work.play_luck[seat] += luck_of(tables, shoe, worth, card, True)


@inline
def _play_dealer(tables: Any, shoe: Any, work: Any, upcard: Any, hole: Any) -> Any:
    live = natural_matters = 0
    for seat in range(uint64(tables.seats)):
        natural_matters |= work.insured[seat]
        for hand in range(work.hands[seat]):
            live |= tables.live[work.state[seat, hand]]
            natural_matters |= tables.natural_matters[work.state[seat, hand]]
    dealer, card = tables.dealer_start[upcard], hole
    if not tables.has_hole:
        if not (live or (natural_matters and tables.partner[upcard] >= 0)):
            return dealer
        card = take(tables, shoe, work)
        if work.insured[tables.first_spot]:
            surprise = luck_of(tables, shoe, tables.q_natural[upcard], card, False)
            for seat in range(uint64(tables.first_spot), uint64(tables.seats)):
                work.play_luck[seat] += surprise * _INSURANCE_SWING
    while True:
        _dealer_luck(tables, shoe, work, dealer, card)
        shoe.not_in_hole = -1
        dealer = tables.dealer_next[dealer, show(tables, shoe, card)]
        if not live or dealer < DEALER_ENDS:
            return dealer
        card = take(tables, shoe, work)


@inline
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
def play_round(tables: Any, shoe: Any, work: Any) -> None:
    """Play the shoe's next round, and leave what came of it in `work`."""
    shoe.round_began, shoe.not_in_hole = shoe.dealt, -1
    work.count = reading(tables, shoe.running, shoe.unseen)
    work.upcard = upcard = _deal(tables, shoe, work)
    hole = take(tables, shoe, work) if tables.has_hole else upcard
    natural = False
    if tables.partner[upcard] >= 0:
        _before_the_peek(tables, shoe, work, upcard)
        natural = tables.peeks[upcard] and _peek(tables, shoe, work, upcard, hole)
    if natural:
        dealer = tables.dealer_next[tables.dealer_start[upcard], show(tables, shoe, hole)]
    else:
        for seat in range(uint64(tables.seats)):
            _play_seat(tables, shoe, work, seat, upcard)
        dealer = _play_dealer(tables, shoe, work, upcard, hole)
    for seat in range(uint64(tables.first_spot), uint64(tables.seats)):
        _settle(tables, work, seat, dealer)
