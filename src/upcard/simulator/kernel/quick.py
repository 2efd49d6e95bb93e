"""The usual round of one seat, with no branch that depends on the cards.

Such branches cannot be predicted, and they are most of what a round costs. So this always takes
a fixed number of steps through the tables of `walks.py`, where a finished hand idles. Each
stage runs over all lanes before the next begins, which keeps the chains of look-ups short.
"""

from upcard.jit import inline, signed, smaller, step, unsigned
from upcard.records import Array
from upcard.simulator.kernel.layout import (
    DEALER_STEPS,
    KINDS,
    PAYMENTS,
    PLAYER_STEPS,
    UNUSUAL,
)
from upcard.simulator.kernel.quick_cards import FIRST, HOLE, SECOND, UPCARD, after_players, card_at
from upcard.simulator.kernel.quick_luck import measure_rounds
from upcard.simulator.kernel.quick_side_bets import settle_side_bets
from upcard.simulator.kernel.shoe import reading
from upcard.simulator.kernel.tables import CountTable, Extras, ShoeTable, Tables, WalkTable
from upcard.simulator.kernel.tactics import close_turn
from upcard.simulator.kernel.work import Work

_ROW = unsigned(KINDS)
"""A node's number is stored times this, so that adding a card's kind indexes its walk."""


@inline
def _play_hands(
    walks: WalkTable, work: Work, counted: bool, has_hole: bool, extra: bool, measuring: bool
) -> None:
    dealt, shown_bits = HOLE + has_hole, walks.shown_bits
    for listed in range(work.turns.lanes if extra else work.shoes.used):
        lane = unsigned(work.turns.lane[listed]) if extra else listed
        began = unsigned(work.shoes.dealt[lane])
        upcard, hole = card_at(work, began, UPCARD, lane), card_at(work, began, HOLE, lane)
        first, second = card_at(work, began, FIRST, lane), card_at(work, began, SECOND, lane)
        shown = upcard
        if extra:
            watches = unsigned(work.turns.spots[lane] == 0)
            shown += (hole & shown_bits) * _ROW + walks.watching * watches
        hand = unsigned(walks.opening[shown, first, second])
        hidden, insures = walks.hidden_tag[hole], False
        for turn in range(PLAYER_STEPS):
            if counted:
                running = work.shoes.running[began + unsigned(dealt + turn), lane] - hidden
                count = running * walks.per_seen[began + unsigned(HOLE + turn)]
                insures |= turn == 0 and count >= walks.insure_at[upcard]
                hand += _ROW * unsigned(count >= walks.index[hand // _ROW])
            if measuring:
                work.quick.drew_at[turn, lane] = hand
            hand = unsigned(walks.walk[hand + card_at(work, began, dealt + turn, lane)])
        node, unusual = hand // _ROW, unsigned(UNUSUAL)
        work.quick.hand[lane] = smaller(node + unusual * unsigned(insures), unusual)


@inline
def _play_dealers(walks: WalkTable, work: Work, has_hole: bool, extra: bool) -> None:
    for listed in range(work.turns.lanes if extra else work.shoes.used):
        lane = unsigned(work.turns.lane[listed]) if extra else listed
        began, hand = unsigned(work.shoes.dealt[lane]), unsigned(work.quick.hand[lane])
        place = after_players(work, lane, has_hole)
        second = card_at(work, began, HOLE, lane) if has_hole else card_at(work, place, 0, lane)
        dealer = unsigned(walks.dealer_opening[card_at(work, began, UPCARD, lane), second])
        for turn in range(1 - has_hole, DEALER_STEPS + 1 - has_hole):
            dealer = unsigned(walks.dealer_walk[dealer + card_at(work, place, turn, lane)])
        work.quick.ending[lane] = walks.ending[hand, dealer // _ROW]


@inline
def _settle(shoe: ShoeTable, counting: CountTable, work: Work, counted: bool) -> int:
    waiting, count = unsigned(0), unsigned(0)
    cards, cut, ready = unsigned(shoe.cards), unsigned(shoe.cut), unsigned(shoe.ready)
    for lane in range(work.shoes.used):
        began, ending = unsigned(work.shoes.dealt[lane]), unsigned(work.quick.ending[lane])
        taken, payment = ending // unsigned(PAYMENTS), ending % unsigned(PAYMENTS)
        if began >= cut:
            continue
        # An unusual round is listed as taking more cards than any shoe has.
        if began + taken > ready:
            work.quick.waiting[waiting] = lane
            waiting += unsigned(1)
            continue
        if counted:
            count = reading(counting, work.shoes.running[began, lane], cards - began)
        work.shoes.dealt[lane] = began + taken
        work.quick.paid[count, payment] += 1
    return signed(waiting)


@step
def _settle_turns(extras: Extras, tables: Tables, work: Work, tally: Array) -> int:
    """As `_settle`, for a plan with tactics. A round on several spots is an unusual one."""
    if extras is None:
        return 0
    waiting, turns, ready = unsigned(0), work.turns, unsigned(tables.shoe.ready)
    for listed in range(turns.lanes):
        lane = unsigned(turns.lane[listed])
        began, ending = unsigned(work.shoes.dealt[lane]), unsigned(work.quick.ending[lane])
        ended = began + ending // unsigned(PAYMENTS)
        if (ended <= ready) & (turns.spots[lane] <= 1):
            work.shoes.dealt[lane] = ended
            result = tables.game.pays[ending % unsigned(PAYMENTS)]
            close_turn(tables.run.tactics, turns, lane, result, work.quick.luck[lane], tally)
        else:
            work.quick.waiting[waiting] = lane
            waiting += unsigned(1)
    return signed(waiting)


@inline
def _walk(tables: Tables, work: Work, counted: bool, extra: bool, measuring: bool) -> None:
    """`extra` is for tactics, and for a hole card that is face up."""
    # Constant arguments give each kind of game loops of its own, without the others' work.
    if not tables.game.has_hole:
        _play_hands(tables.walks, work, counted, False, extra, True)
        _play_dealers(tables.walks, work, False, extra)
        return
    if measuring:
        _play_hands(tables.walks, work, counted, True, extra, True)
    else:
        _play_hands(tables.walks, work, counted, True, extra, False)
    _play_dealers(tables.walks, work, True, extra)


@step
def _walk_with_extras(extras: Extras, tables: Tables, work: Work) -> None:
    if extras is not None:
        _walk(tables, work, True, True, tables.run.takes_out_luck)


@step
def play_quickly(tables: Tables, work: Work, tally: Array) -> int:
    """Play and tally the next round of every lane that has one, if it is a usual one.

    The other lanes are listed in `work.quick.waiting`, untouched, and this gives their number.
    """
    counted, has_tactics = tables.counting.counted, tables.run.tactics.in_use
    measuring = tables.run.takes_out_luck
    if has_tactics or tables.game.shows_hole:
        _walk_with_extras(tables.extras, tables, work)
    elif counted:
        _walk(tables, work, True, False, measuring)
    else:
        _walk(tables, work, False, False, measuring)
    if tables.run.side_bets:
        settle_side_bets(tables.extras, tables, work)
    if measuring:
        measure_rounds(tables, work, tally)
    if has_tactics:
        return _settle_turns(tables.extras, tables, work, tally)
    if counted:
        return _settle(tables.shoe, tables.counting, work, True)
    return _settle(tables.shoe, tables.counting, work, False)


@step
def pass_quickly(tables: Tables, work: Work) -> int:
    """As `play_quickly`, for a probe: it has a count, no tactics or side bets, and no tally."""
    _walk(tables, work, True, tables.game.shows_hole, False)
    return _settle(tables.shoe, tables.counting, work, False)
