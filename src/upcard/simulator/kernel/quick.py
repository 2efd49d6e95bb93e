"""The usual round of one seat, with no branch that depends on the cards.

Such branches cannot be predicted, and they are most of what a round costs. So this always takes
a fixed number of steps through the tables of `walks.py`, where a finished hand idles. Each
stage runs over all lanes before the next begins, which keeps the chains of look-ups short.
"""

from typing import Any

from numpy import uint64

from upcard.jit import inline, step
from upcard.simulator.kernel.layout import (
    DEALER_STEPS,
    ENDS,
    FINISHED,
    KINDS,
    LANES,
    PAYMENTS,
    PLAYER_STEPS,
    WAITS,
)
from upcard.simulator.kernel.shoe import reading

_ROW = uint64(KINDS)


@inline
def _card(work: Any, place: Any, ahead: int, lane: Any) -> Any:
    return uint64(work.cards[place + uint64(ahead), lane])


@inline
def _play_hands(tables: Any, work: Any, counted: bool, has_hole: bool) -> None:
    dealt = 3 + has_hole
    for lane in range(uint64(LANES)):
        began = uint64(work.dealt[lane])
        upcard, first, second = (
            _card(work, began, 1, lane), _card(work, began, 0, lane), _card(work, began, 2, lane),
        )  # fmt: skip
        hand = uint64(tables.opening[upcard, first, second])
        hidden = tables.tag[_card(work, began, 3, lane)] * has_hole
        for turn in range(PLAYER_STEPS):
            if counted:
                running = work.running[began + uint64(dealt + turn), lane] - hidden
                count = running * tables.per_seen[began + uint64(3 + turn)]
                if turn == 0 and count >= tables.insure_at[upcard]:
                    hand = uint64(FINISHED) * _ROW
                hand += _ROW * uint64(count >= tables.index[hand // _ROW])
            hand = uint64(tables.walk[hand + _card(work, began, dealt + turn, lane)])
        work.hand[lane] = min(hand // _ROW, uint64(FINISHED))


@inline
def _play_dealers(tables: Any, work: Any, has_hole: bool) -> None:
    for lane in range(uint64(LANES)):
        began, hand = uint64(work.dealt[lane]), uint64(work.hand[lane])
        place = began + uint64(3 + has_hole + PLAYER_STEPS) - hand // uint64(ENDS) % uint64(WAITS)
        second = _card(work, began, 3, lane) if has_hole else _card(work, place, 0, lane)
        dealer = uint64(tables.dealer_opening[_card(work, began, 1, lane), second])
        for turn in range(1 - has_hole, DEALER_STEPS + 1 - has_hole):
            dealer = uint64(tables.dealer_walk[dealer + _card(work, place, turn, lane)])
        work.ending[lane] = tables.ending[hand, dealer // _ROW]


@inline
def _settle(tables: Any, work: Any, counted: bool) -> int:
    waiting, count, cut, ready = uint64(0), uint64(0), uint64(tables.cut), uint64(tables.ready)
    for lane in range(uint64(LANES)):
        began, ending = uint64(work.dealt[lane]), uint64(work.ending[lane])
        # An unusual round is listed as taking more cards than any shoe has.
        ended = began + ending // uint64(PAYMENTS)
        if began >= cut:
            continue
        if ended > ready:
            work.waiting[waiting] = lane
            waiting += uint64(1)
            continue
        if counted:
            count = reading(tables, work.running[began, lane], uint64(tables.cards) - began)
        work.dealt[lane] = ended
        work.paid[count, ending % uint64(PAYMENTS)] += 1
    return int(waiting)


@inline
def _play(tables: Any, work: Any, counted: bool, has_hole: bool) -> int:
    _play_hands(tables, work, counted, has_hole)
    _play_dealers(tables, work, has_hole)
    return _settle(tables, work, counted)


@step
def play_quickly(tables: Any, work: Any) -> int:
    """Play and tally the next round of every lane that has one, if it is a usual one.

    The other lanes are listed in `work.waiting`, untouched, and this gives their number.
    """
    # Constant arguments give each kind of game loops of its own, without the others' work.
    if tables.counted:
        return (
            _play(tables, work, True, True) if tables.has_hole else _play(tables, work, True, False)
        )
    return (
        _play(tables, work, False, True) if tables.has_hole else _play(tables, work, False, False)
    )
