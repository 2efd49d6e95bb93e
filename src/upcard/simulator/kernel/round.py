"""Any round: all seats, splits, insurance, mistakes, luck, and a shoe that runs out."""

from upcard.jit import inline, larger, signed, step, unsigned
from upcard.simulator.kernel.layout import RANKS, STAND
from upcard.simulator.kernel.luck import (
    begin_measuring,
    dealers_luck,
    luck_of,
    second_card_luck,
)
from upcard.simulator.kernel.seat import answer_offers, play_seat
from upcard.simulator.kernel.shoe import (
    begin_dealing,
    draw,
    draw_face_down,
    last_place,
    reading_now,
)
from upcard.simulator.kernel.side_bets import see_dealers_card, see_the_deal
from upcard.simulator.kernel.tables import Tables
from upcard.simulator.kernel.work import Seat, Work


@inline
def _take_seats(tables: Tables, work: Work, lane: int) -> None:
    """Settle who is dealt to, and the player's bet."""
    run, counting, played, turns = tables.run, tables.counting, work.played, work.turns
    if run.tactics.in_use:
        played.reading, played.bet = turns.reading[lane], turns.bet[lane]
        played.seats_dealt = run.first_spot + unsigned(larger(turns.spots[lane], 1))
        played.first_player = run.first_spot if turns.spots[lane] else played.seats_dealt
    else:
        played.reading = signed(reading_now(counting, work)) if counting.counted else 0
        played.bet = counting.bet[unsigned(played.reading)]
        played.seats_dealt, played.first_player = run.seats, run.first_spot


@inline
def _deal(tables: Tables, work: Work) -> int:
    """Two cards to each seat and one to the dealer, whose rank this gives."""
    run, rows, seats = tables.run, tables.luck, work.played.seats_dealt
    # A probe's replays all have one deal, so it has no use for that luck.
    first_measured = seats if run.probing else run.first_spot
    for place in range(seats):
        seat, first = work.played.seats[place], draw(tables, work)
        seat.first, seat.first_place, seat.deal_luck = first, last_place(work), 0.0
        if work.dealing.measuring and place >= first_measured:
            seat.deal_luck = luck_of(tables, work, rows.first_card, first)
    upcard, work.played.upcard_place = draw(tables, work), last_place(work)
    for place in range(first_measured if work.dealing.measuring else seats, seats):
        seat = work.played.seats[place]
        seat.deal_luck += luck_of(tables, work, rows.upcard + seat.first, upcard)
    for place in range(seats):
        seat, second = work.played.seats[place], draw(tables, work)
        if work.dealing.measuring and place >= first_measured:
            row = rows.second_card + seat.first * unsigned(RANKS) + upcard
            seat.deal_luck += luck_of(tables, work, row, second)
        seat.states[0] = tables.game.start[seat.first, second]
        seat.row = run.row[seat.first, second]
        seat.second_place, seat.hands, seat.insured, seat.play_luck = last_place(work), 1, False, 0
    return upcard


@inline
def _to_dealer(tables: Tables, work: Work, rank: int) -> int:
    """Pass on the rank of a card for the dealer, once any side bets have taken it in."""
    if work.beside.plays_out | work.beside.awaits_natural:
        see_dealers_card(tables.extras, tables, work, rank)
    return rank


@inline
def _deal_hole(tables: Tables, work: Work) -> int:
    """The hole card's rank. A dealer who has none is given 0, which no table then goes by."""
    if tables.game.shows_hole:
        return _to_dealer(tables, work, draw(tables, work))
    if tables.game.has_hole:
        return _to_dealer(tables, work, draw_face_down(tables, work))
    return unsigned(0)


@inline
def _finds_natural(tables: Tables, work: Work, hole: int) -> bool:
    """Peek at the hole card or show it, as the game has it."""
    game, partner = tables.game, tables.game.partner[work.played.upcard]
    if not (game.shows_hole or (game.has_hole and partner >= 0)):
        return False
    second_card_luck(tables, work, hole)
    return bool(signed(hole) == partner)


@inline
def _play_dealer(tables: Tables, work: Work, hole: int) -> int:
    """Draw for as long as any hand or side bet waits for it, and give the dealer's state."""
    game, upcard = tables.game, work.played.upcard
    live, natural_matters = signed(work.beside.plays_out), signed(work.beside.awaits_natural)
    for place in range(work.played.seats_dealt):
        seat = work.played.seats[place]
        natural_matters |= seat.insured
        for hand in range(seat.hands):
            live |= game.live[seat.states[hand]]
            natural_matters |= game.natural_matters[seat.states[hand]]
    dealer, rank = unsigned(game.dealer_start[upcard]), hole
    if not game.has_hole:
        if not (live or (natural_matters and game.partner[upcard] >= 0)):
            return dealer
        rank = _to_dealer(tables, work, draw(tables, work))
        if work.played.seats[tables.run.first_spot].insured:
            second_card_luck(tables, work, rank)
    is_hole = game.has_hole
    while True:
        if not (is_hole and game.shows_hole):
            dealers_luck(tables, work, dealer, rank, is_hole)
        dealer = unsigned(game.dealer_next[dealer, rank])
        if not live or dealer < game.dealer_ends:
            return dealer
        rank, is_hole = _to_dealer(tables, work, draw(tables, work)), False


@inline
def _settle(tables: Tables, seat: Seat, dealer: int) -> None:
    game, run = tables.game, tables.run
    result, outcome, payment = 0.0, run.even_outcome, 0
    for hand in range(seat.hands):
        payment = game.payment[seat.states[hand], dealer]
        result += game.pays[unsigned(payment)]
        outcome += game.grains[unsigned(payment)]
    if seat.insured:
        natural = signed(dealer) == game.dealer_natural
        result += game.insurance_swing * natural - game.insurance_stake
    seat.result = result
    seat.outcome = run.natural_outcome if payment == game.natural_payment else outcome


@step
def play_round(tables: Tables, work: Work, lane: int, measuring: bool) -> None:
    """Play a lane's next round, and leave what came of it in `work.played`."""
    game, played = tables.game, work.played
    begin_dealing(tables.shoe, work, lane)
    begin_measuring(tables, work, measuring)
    _take_seats(tables, work, lane)
    played.upcard = upcard = _deal(tables, work)
    if tables.run.side_bets:
        see_the_deal(tables.extras, tables, work)
    hole = _deal_hole(tables, work)
    played.column = game.column[upcard, hole]
    if game.partner[upcard] >= 0:
        answer_offers(tables, work)
    if _finds_natural(tables, work, hole):
        dealer = unsigned(game.dealer_natural)
        for place in range(work.played.seats_dealt):
            seat = played.seats[place]
            seat.states[0] = game.next[seat.states[0], STAND, 0]
    else:
        for place in range(work.played.seats_dealt):
            play_seat(tables, work, place)
        dealer = _play_dealer(tables, work, hole)
    for place in range(tables.run.first_spot, work.played.seats_dealt):
        _settle(tables, played.seats[place], dealer)
    dealing = work.dealing
    work.shoes.dealt[lane] = unsigned(tables.shoe.cards) if dealing.ran_out else dealing.place
