"""The luck of the quick round, measured once it is played.

Whether a round is a usual one depends on its cards. So each card must get the very luck that the
general round would give it, or the two together would not average 0. A test compares them.
As in the round itself, the steps are fixed: a finished hand has estimates that give no luck.

The estimates are too many for the processor's cache. So every lane's are listed and sent for
first, and have arrived by the time that they are summed.
"""

from upcard.jit import inline, signed, step, unsigned
from upcard.records import Array
from upcard.simulator.kernel import by_rank
from upcard.simulator.kernel.by_rank import Vector
from upcard.simulator.kernel.layout import (
    DEALER_STEPS,
    KINDS,
    LUCK,
    PAYMENTS,
    PLAYER_STEPS,
    QUICK_ENDS,
    RANKS,
)
from upcard.simulator.kernel.odds import first_estimate, gaps, odds_at, without_partner
from upcard.simulator.kernel.quick_cards import FIRST, HOLE, SECOND, UPCARD, after_players, card_at
from upcard.simulator.kernel.shoe import reading
from upcard.simulator.kernel.sums import count_group
from upcard.simulator.kernel.tables import Tables
from upcard.simulator.kernel.work import Work

_PLAYERS_DRAWS = HOLE + 1
_DEALERS_SECOND = _PLAYERS_DRAWS + PLAYER_STEPS
_DEALERS_DRAWS = _DEALERS_SECOND + 1
"""Where these come in a lane's list of estimates, after the four cards of the deal."""


@inline
def rank_at(tables: Tables, work: Work, place: int, ahead: int, lane: int) -> int:
    return unsigned(tables.shoe.rank[card_at(work, place, ahead, lane)])


@inline
def end_of_round(work: Work, lane: int) -> int:
    taken = unsigned(work.quick.ending[lane]) // unsigned(PAYMENTS)
    return unsigned(work.shoes.dealt[lane]) + taken


@inline
def _is_usual(tables: Tables, work: Work, lane: int) -> bool:
    has_round: bool = unsigned(work.shoes.dealt[lane]) < unsigned(tables.shoe.cut)
    return has_round and end_of_round(work, lane) <= unsigned(tables.shoe.ready)


@inline
def _send_for(tables: Tables, work: Work, lane: int, card: int, row: int) -> None:
    work.quick.estimates[lane, card] = row
    by_rank.prefetch(tables.estimates[row].worth)


@inline
def _list_deal(tables: Tables, work: Work, lane: int, rows: int, has_hole: bool) -> None:
    """Up to the peek."""
    game, table, began = tables.game, tables.luck, unsigned(work.shoes.dealt[lane])
    first = rank_at(tables, work, began, FIRST, lane)
    upcard = rank_at(tables, work, began, UPCARD, lane)
    state = game.start[first, rank_at(tables, work, began, SECOND, lane)]
    # Without a peek, the hole card has no luck yet. Row 0 says so, and is in the cache.
    is_seen = unsigned(has_hole & (game.shows_hole | (game.partner[upcard] >= 0)))
    of_hole = rows + table.hole_card + upcard * game.states + state
    of_second = rows + table.second_card + first * unsigned(RANKS) + upcard
    _send_for(tables, work, lane, FIRST, rows + table.first_card)
    _send_for(tables, work, lane, UPCARD, rows + table.upcard + first)
    _send_for(tables, work, lane, SECOND, of_second)
    _send_for(tables, work, lane, HOLE, of_hole * is_seen)


@inline
def _list_play(tables: Tables, work: Work, lane: int, rows: int, has_hole: bool) -> None:
    game, walks, quick = tables.game, tables.walks, work.quick
    began, place = unsigned(work.shoes.dealt[lane]), after_players(work, lane, has_hole)
    end = quick.hand[lane] % unsigned(QUICK_ENDS)
    dealers = rows + tables.luck.dealers_card + end * game.dealer_states
    dealer = game.dealer_start[rank_at(tables, work, began, UPCARD, lane)]
    second = card_at(work, began, HOLE, lane) if has_hole else card_at(work, place, 0, lane)
    # A hole card that is face up has had its luck, and row 0 gives it no more.
    of_second = (dealers + dealer) * unsigned(not game.shows_hole)
    _send_for(tables, work, lane, _DEALERS_SECOND, of_second)
    dealer = walks.dealer_next[dealer, second]
    quick.ends_at_peek[lane] = has_hole & (dealer == game.dealer_natural)
    for turn in range(DEALER_STEPS):
        _send_for(tables, work, lane, _DEALERS_DRAWS + turn, dealers + dealer)
        dealer = walks.dealer_next[dealer, card_at(work, place, turn + 1 - has_hole, lane)]
    for turn in range(PLAYER_STEPS):
        row = rows + walks.drawn_card[quick.drew_at[turn, lane] // unsigned(KINDS)]
        _send_for(tables, work, lane, _PLAYERS_DRAWS + turn, row)


@inline
def _gaps_at(tables: Tables, work: Work, lane: int, card: int, place: int, ahead: int) -> Vector:
    odds = odds_at(work.shoes, lane, place + unsigned(ahead + 1))
    worth = tables.estimates[work.quick.estimates[lane, card]].worth
    return gaps(odds, worth, card_at(work, place, ahead, lane))


@inline
def _luck_of_deal(tables: Tables, work: Work, lane: int) -> int:
    began = unsigned(work.shoes.dealt[lane])
    found = _gaps_at(tables, work, lane, FIRST, began, FIRST)
    for card in range(UPCARD, HOLE + 1):
        found = by_rank.add(found, _gaps_at(tables, work, lane, card, began, card))
    return signed(by_rank.total(found))


@inline
def _luck_of_play(tables: Tables, work: Work, lane: int, has_hole: bool) -> int:
    began, place = unsigned(work.shoes.dealt[lane]), after_players(work, lane, has_hole)
    if has_hole:
        second, upcard = card_at(work, began, HOLE, lane), card_at(work, began, UPCARD, lane)
        odds = without_partner(tables.luck, odds_at(work.shoes, lane, place), upcard)
    else:
        second, place = card_at(work, place, 0, lane), place + unsigned(1)
        odds = odds_at(work.shoes, lane, place)
    found = gaps(odds, tables.estimates[work.quick.estimates[lane, _DEALERS_SECOND]].worth, second)
    for turn in range(DEALER_STEPS):
        found = by_rank.add(found, _gaps_at(tables, work, lane, _DEALERS_DRAWS + turn, place, turn))
    for turn in range(PLAYER_STEPS):
        card, ahead = _PLAYERS_DRAWS + turn, HOLE + has_hole + turn
        found = by_rank.add(found, _gaps_at(tables, work, lane, card, began, ahead))
    return signed(by_rank.total(found) * (not work.quick.ends_at_peek[lane]))


@inline
def _measure(tables: Tables, work: Work, tally: Array, has_hole: bool) -> None:
    shoes, counting, cards = work.shoes, tables.counting, unsigned(tables.shoe.cards)
    for lane in range(shoes.used):
        if _is_usual(tables, work, lane):
            rows = first_estimate(tables.luck, odds_at(shoes, lane, shoes.dealt[lane]))
            _list_deal(tables, work, lane, rows, has_hole)
            _list_play(tables, work, lane, rows, has_hole)
    for lane in range(shoes.used):
        if not _is_usual(tables, work, lane):
            continue
        whole = _luck_of_deal(tables, work, lane) + _luck_of_play(tables, work, lane, has_hole)
        work.quick.luck[lane] = luck = whole * tables.luck.unit
        if not tables.run.tactics.in_use:
            began, count = unsigned(shoes.dealt[lane]), unsigned(0)
            if counting.counted:
                count = reading(counting, shoes.running[began, lane], cards - began)
            tally[unsigned(count_group(count) + LUCK)] += luck


@step
def measure_rounds(tables: Tables, work: Work, tally: Array) -> None:
    """For each usual round, before it is settled. With tactics, that is what tallies its luck."""
    if tables.game.has_hole:
        _measure(tables, work, tally, True)
    else:
        _measure(tables, work, tally, False)
