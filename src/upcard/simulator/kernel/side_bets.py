"""Staking, settling and summing side bets. The general round uses slot 0 of `work.beside`."""

from upcard.jit import inline, larger, signed, step, unsigned
from upcard.records import Array
from upcard.simulator.kernel import by_rank
from upcard.simulator.kernel.faces import face_at
from upcard.simulator.kernel.layout import (
    BY_SIDE_BET,
    FACES,
    LANES,
    ROUNDING,
    SIDE_GROUP,
    SIDE_LUCK,
    SIDE_PLAYED,
    SIDE_RESULT,
    SIDE_STAKES,
    STAKE_FOURTHS,
    UNMEASURED_SQUARES,
    WHOLE_LOSSES,
    WHOLE_SQUARE,
    WHOLE_WINS,
)
from upcard.simulator.kernel.odds import gaps, odds_at
from upcard.simulator.kernel.shoe import last_place, reading
from upcard.simulator.kernel.tables import Extras, RunTable, ShoeTable, SideTable, Tables
from upcard.simulator.kernel.work import Beside, Seat, Work


@inline
def own_reading(side: SideTable, work: Work, number: int, lane: int, cards: int) -> int:
    """Of a side bet's own count, before the lane's next round from a shoe of so many cards."""
    began = work.shoes.dealt[lane]
    return reading(side.counting, work.beside.running[number, began, lane], cards - began)


@inline
def deal_of(upcard: int, first: int, second: int) -> int:
    """Where `SideTable.outcome` has the deal of these faces."""
    return (unsigned(upcard) * unsigned(FACES) + first) * unsigned(FACES) + second


@step
def deal_at(
    run: RunTable, shoe: ShoeTable, work: Work, lane: int, first: int, upcard: int, second: int
) -> int:
    """For the cards at these places. Where faces make no difference, any of a kind will do."""
    cards, any_face = work.shoes.cards, shoe.first_face
    shown, one, other = cards[upcard, lane], cards[first, lane], cards[second, lane]
    if not run.faces_matter[shown, one, other]:
        return deal_of(any_face[shown], any_face[one], any_face[other])
    up = face_at(shoe, work, upcard, lane) if run.upcards_face_matters else any_face[shown]
    return deal_of(up, face_at(shoe, work, first, lane), face_at(shoe, work, second, lane))


@inline
def luck_at(side: SideTable, work: Work, lane: int, place: int, worth: Array, rank: int) -> float:
    """For the card at this place."""
    odds = odds_at(work.shoes, lane, place + unsigned(1))
    return float(by_rank.total(gaps(odds, worth, rank)) * side.unit)


@inline
def luck_of_ranks(
    shoe: ShoeTable, side: SideTable, work: Work, lane: int, first: int, upcard: int, second: int
) -> float:
    """For the deal at these places."""
    cards = work.shoes.cards
    one, shown = shoe.rank[cards[first, lane]], shoe.rank[cards[upcard, lane]]
    other = shoe.rank[cards[second, lane]]
    luck = luck_at(side, work, lane, first, side.first_card, one)
    luck += luck_at(side, work, lane, upcard, side.upcard[one], shown)
    return luck + luck_at(side, work, lane, second, side.second_card[one, shown], other)


@inline
def luck_of_faces(fair: Array, pay: float, swing: float, natural: float) -> float:
    """Beside the `fair` pay of cards of those kinds, at this chance of a dealer's natural."""
    return float(pay - fair[0] + natural * (swing - (fair[1] - fair[0])))


@inline
def chance_of_natural(tables: Tables, work: Work, lane: int, place: int, upcard: int) -> float:
    """Once the cards before this place are seen."""
    partner = tables.game.partner[upcard]
    odds = work.shoes.odds[lane, place, unsigned(larger(partner, 0))] * (partner >= 0)
    return float(odds * tables.luck.per_odds[place])


@inline
def _see_seat(
    tables: Tables, work: Work, side: SideTable, number: int, seat: Seat, deal: int
) -> None:
    beside, lane, cards = work.beside, work.dealing.lane, work.shoes.cards
    pay = side.pays[side.outcome[0, deal]]
    swing = side.pays[side.outcome[1, deal]] - pay
    beside.pay[number, 0] += pay
    beside.swing[number] += swing
    beside.awaits_natural |= side.outcome[0, deal] != side.outcome[1, deal]
    if work.dealing.measuring:
        first, second = unsigned(seat.first_place), unsigned(seat.second_place)
        upcard = work.played.upcard_place
        fair = side.fair[cards[first, lane], cards[upcard, lane], cards[second, lane]]
        natural = chance_of_natural(tables, work, lane, work.dealing.place, work.played.upcard)
        of_ranks = luck_of_ranks(tables.shoe, side, work, lane, first, upcard, second)
        beside.luck[number, 0] += luck_of_faces(fair, pay, swing, natural) + of_ranks


@step
def see_the_deal(extras: Extras, tables: Tables, work: Work) -> None:
    """Stake by the count before the deal, and look at each spot's cards and the upcard."""
    if extras is None:
        return
    run, beside, played, lane = tables.run, work.beside, work.played, work.dealing.lane
    bet = played.bet
    beside.bet[0], beside.measured, beside.dealers_cards = bet, work.dealing.measuring, 1
    beside.plays_out = beside.awaits_natural = False
    beside.spots = played.seats_dealt - run.first_spot
    for number in range(run.side_bets):
        side, count = tables.sides[number], unsigned(played.reading)
        if side.has_own_count:
            count = own_reading(side, work, number, lane, unsigned(tables.shoe.cards))
        stake = side.counting.bet[count] if bet else 0.0
        beside.stake[number, 0], beside.pay[number, 0] = stake, 0.0
        beside.luck[number, 0] = beside.swing[number] = 0.0
        if stake and side.on_dealer:
            beside.plays_out, beside.dealer[number] = True, side.dealer_next[0, played.upcard]
            if work.dealing.measuring:
                worth = side.dealers_card[0]
                luck = luck_at(side, work, lane, played.upcard_place, worth, played.upcard)
                beside.luck[number, 0] = beside.spots * luck
        elif stake:
            for place in range(run.first_spot, work.played.seats_dealt):
                seat, upcard = played.seats[place], played.upcard_place
                deal = deal_at(
                    run, tables.shoe, work, lane, seat.first_place, upcard, seat.second_place
                )
                _see_seat(tables, work, side, number, seat, deal)


@step
def see_dealers_card(extras: Extras, tables: Tables, work: Work, rank: int) -> None:
    """Each card after the upcard, as it leaves the shoe."""
    if extras is None:
        return
    beside, spots, lane, place = work.beside, work.beside.spots, work.dealing.lane, last_place(work)
    beside.dealers_cards += 1
    for number in range(tables.run.side_bets):
        side, state = tables.sides[number], beside.dealer[number]
        if side.on_dealer and beside.stake[number, 0]:
            beside.dealer[number] = after = side.dealer_next[state, rank]
            beside.pay[number, 0] = spots * side.dealer_pays[after]
            if work.dealing.measuring:
                luck = luck_at(side, work, lane, place, side.dealers_card[state], rank)
                beside.luck[number, 0] += spots * luck
        elif beside.swing[number] and beside.dealers_cards == 2:
            natural = signed(rank) == tables.game.partner[work.played.upcard]
            beside.pay[number, 0] += natural * beside.swing[number]
            if work.dealing.measuring:
                chance = chance_of_natural(tables, work, lane, place, work.played.upcard)
                beside.luck[number, 0] += (natural - chance) * beside.swing[number]


@inline
def add_up(extras: Extras, side_bets: int, beside: Beside, slots: int) -> None:
    """Add the rounds in so many slots, whose `whole` holds the main bet's result so far."""
    if extras is None:
        return
    spots, measured = beside.spots, beside.measured
    for number in range(side_bets):
        for slot in range(slots):
            stake = beside.stake[number, slot] if beside.bet[slot] > 0 else 0.0
            won, square = stake * beside.pay[number, slot], stake * stake
            beside.whole[slot] += won
            beside.sums[number, SIDE_PLAYED, slot] += 1.0 if stake > 0 else 0.0
            beside.sums[number, SIDE_STAKES, slot] += stake * spots
            beside.sums[number, SIDE_RESULT, slot] += won
            beside.sums[number, UNMEASURED_SQUARES, slot] += 0.0 if measured else square
            beside.sums[number, STAKE_FOURTHS, slot] += square * square
        for slot in range(slots if measured else 0):
            stake = beside.stake[number, slot] if beside.bet[slot] > 0 else 0.0
            beside.sums[number, SIDE_LUCK, slot] += stake * beside.luck[number, slot]
    for slot in range(slots):
        whole = beside.whole[slot]
        beside.whole_sums[WHOLE_SQUARE, slot] += whole * whole
        beside.whole_sums[WHOLE_WINS, slot] += 1.0 if whole > ROUNDING else 0.0
        beside.whole_sums[WHOLE_LOSSES, slot] += 1.0 if whole < -ROUNDING else 0.0


@step
def tally_side_bets(extras: Extras, side_bets: int, beside: Beside, tally: Array) -> None:
    """Move the sums so far to a batch's tally."""
    if extras is None:
        return
    for slot in range(LANES):
        for figure in range(BY_SIDE_BET):
            tally[figure] += beside.whole_sums[figure, slot]
            beside.whole_sums[figure, slot] = 0
        for number in range(signed(side_bets)):
            for figure in range(SIDE_GROUP):
                tally[BY_SIDE_BET + number * SIDE_GROUP + figure] += beside.sums[
                    number, figure, slot
                ]
                beside.sums[number, figure, slot] = 0
