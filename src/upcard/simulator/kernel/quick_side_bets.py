"""The side bets of the quick round. As there, each stage runs over all lanes before the next."""

from upcard.jit import inline, larger, smaller, step, unsigned
from upcard.simulator.kernel.faces import give_face
from upcard.simulator.kernel.layout import DEALER_STEPS, LANES, PAYMENTS, WORD_BITS
from upcard.simulator.kernel.quick_cards import FIRST, HOLE, SECOND, UPCARD, after_players, card_at
from upcard.simulator.kernel.quick_luck import end_of_round, rank_at
from upcard.simulator.kernel.shoe import reading
from upcard.simulator.kernel.shuffle import fill_lanes
from upcard.simulator.kernel.side_bets import (
    add_up,
    chance_of_natural,
    deal_at,
    deal_of,
    luck_at,
    luck_of_faces,
    luck_of_ranks,
    own_reading,
)
from upcard.simulator.kernel.tables import (
    CountTable,
    Extras,
    GameTable,
    RunTable,
    ShoeTable,
    SideTable,
    Tables,
)
from upcard.simulator.kernel.work import Work

_UNUSUAL_ENDING = 0xFFFF


@inline
def _read_counts(counting: CountTable, work: Work, cards: int) -> None:
    beside = work.beside
    if not counting.counted:
        for lane in range(unsigned(LANES)):
            beside.bet[lane] = 1.0
        return
    for lane in range(unsigned(LANES)):
        began = unsigned(work.shoes.dealt[lane])
        count = reading(counting, work.shoes.running[began, lane], cards - began)
        beside.reading[lane], beside.bet[lane] = count, counting.bet[count]


@inline
def _see_deals(run: RunTable, shoe: ShoeTable, work: Work, upcards_face_matters: bool) -> None:
    """As `deal_at` for each lane that has a round, with one random word for all of its faces."""
    beside, faces, any_face = work.beside, work.faces, shoe.first_face
    end, bits = unsigned(smaller(shoe.cut, shoe.ready - SECOND)), unsigned(WORD_BITS)
    if shoe.suits_matter:
        fill_lanes(faces.random, beside.words)
    for lane in range(unsigned(LANES)):
        began = unsigned(work.shoes.dealt[lane])
        if began >= end:
            continue
        upcard, second = began + unsigned(UPCARD), began + unsigned(SECOND)
        shown, one = card_at(work, began, UPCARD, lane), card_at(work, began, FIRST, lane)
        other = card_at(work, began, SECOND, lane)
        if not run.faces_matter[shown, one, other]:
            beside.deal[lane] = deal_of(any_face[shown], any_face[one], any_face[other])
        elif faces.face[began, lane]:  # The shoe was stacked.
            beside.deal[lane] = deal_at(run, shoe, work, lane, began, upcard, second)
        else:
            word, up = beside.words[lane], unsigned(any_face[shown])
            if upcards_face_matters:
                up = give_face(word >> bits >> bits, shoe, faces, shown, upcard, lane)
            first = give_face(word >> bits, shoe, faces, one, began, lane)
            beside.deal[lane] = deal_of(
                up, first, give_face(word, shoe, faces, other, second, lane)
            )


@inline
def _stake(side: SideTable, work: Work, number: int, cards: int, counted: bool) -> None:
    beside, stakes = work.beside, side.counting.bet
    if side.has_own_count:
        for lane in range(unsigned(LANES)):
            beside.stake[number, lane] = stakes[own_reading(side, work, number, lane, cards)]
    elif counted:
        for lane in range(unsigned(LANES)):
            beside.stake[number, lane] = stakes[beside.reading[lane]]
    else:
        flat = stakes[0]
        for lane in range(unsigned(LANES)):
            beside.stake[number, lane] = flat


@inline
def _pay_on_deal(side: SideTable, work: Work, number: int) -> None:
    """A round whose pay depends on a dealer's natural is left to the general round."""
    beside = work.beside
    for lane in range(unsigned(LANES)):
        beside.pay[number, lane] = side.pays[side.outcome[0, beside.deal[lane]]]
    if side.needs_natural:
        for lane in range(unsigned(LANES)):
            if side.outcome[0, beside.deal[lane]] != side.outcome[1, beside.deal[lane]]:
                work.quick.ending[lane] = _UNUSUAL_ENDING


@inline
def _pay_on_dealer(side: SideTable, work: Work, number: int, has_hole: bool) -> None:
    """Where the bet is staked, the round takes all the cards of the dealer's finished hand."""
    beside, following = work.beside, side.dealer_next
    for lane in range(unsigned(LANES)):
        began, place = unsigned(work.shoes.dealt[lane]), after_players(work, lane, has_hole)
        second = card_at(work, began, HOLE, lane) if has_hole else card_at(work, place, 0, lane)
        dealer = following[following[0, card_at(work, began, UPCARD, lane)], second]
        for turn in range(DEALER_STEPS):
            dealer = following[dealer, card_at(work, place, turn + 1 - has_hole, lane)]
        beside.pay[number, lane] = side.dealer_pays[dealer]
        drew, ending = unsigned(side.dealer_drew[dealer]), unsigned(work.quick.ending[lane])
        draws = (drew > 0) & (beside.stake[number, lane] * beside.bet[lane] > 0)
        played_out = (place + drew - began) * unsigned(PAYMENTS) + ending % unsigned(PAYMENTS)
        work.quick.ending[lane] = larger(ending, played_out * unsigned(draws))


@inline
def _pay_main_bets(shoe: ShoeTable, game: GameTable, work: Work) -> None:
    """A lane that has no usual round is given no bet, so that it adds nothing to the sums."""
    beside, cut, ready = work.beside, unsigned(shoe.cut), unsigned(shoe.ready)
    for lane in range(unsigned(LANES)):
        began, ending = unsigned(work.shoes.dealt[lane]), unsigned(work.quick.ending[lane])
        usual = (began < cut) & (began + ending // unsigned(PAYMENTS) <= ready)
        beside.bet[lane] = bet = beside.bet[lane] * usual
        beside.whole[lane] = bet * game.pays[ending % unsigned(PAYMENTS)]


@inline
def _luck_on_dealer(tables: Tables, work: Work, side: SideTable, lane: int) -> float:
    has_hole, began = tables.game.has_hole, unsigned(work.shoes.dealt[lane])
    dealers, dealer, luck = after_players(work, lane, has_hole), unsigned(0), 0.0
    for place in range(began + unsigned(UPCARD), end_of_round(work, lane)):
        dealt = place - began
        if place >= dealers or dealt == unsigned(UPCARD) or (has_hole and dealt == unsigned(HOLE)):
            rank = rank_at(tables, work, place, 0, lane)
            luck += luck_at(side, work, lane, place, side.dealers_card[dealer], rank)
            dealer = unsigned(side.dealer_next[dealer, rank])
    return luck


@inline
def _luck_on_deal(tables: Tables, work: Work, side: SideTable, lane: int, pay: float) -> float:
    began = unsigned(work.shoes.dealt[lane])
    first, upcard, second = began, began + unsigned(UPCARD), began + unsigned(SECOND)
    cards, shown = work.shoes.cards, rank_at(tables, work, began, UPCARD, lane)
    fair = side.fair[cards[first, lane], cards[upcard, lane], cards[second, lane]]
    natural = chance_of_natural(tables, work, lane, began + unsigned(HOLE), shown)
    of_ranks = luck_of_ranks(tables.shoe, side, work, lane, first, upcard, second)
    return luck_of_faces(fair, pay, 0.0, natural) + of_ranks


@step
def _measure(tables: Tables, work: Work, number: int) -> None:
    """A side bet's luck, wherever it is staked."""
    side, beside = tables.sides[number], work.beside
    for lane in range(unsigned(LANES)):
        if not beside.bet[lane] * beside.stake[number, lane]:
            continue
        if side.on_dealer:
            beside.luck[number, lane] = _luck_on_dealer(tables, work, side, lane)
        else:
            pay = beside.pay[number, lane]
            beside.luck[number, lane] = _luck_on_deal(tables, work, side, lane, pay)


@step
def settle_side_bets(extras: Extras, tables: Tables, work: Work) -> None:
    """Do this once the hands are played. It may lengthen a round, or make it an unusual one."""
    if extras is None:
        return
    cards, work.beside.spots = unsigned(tables.shoe.cards), 1
    _read_counts(tables.counting, work, cards)
    if tables.run.upcards_face_matters:
        _see_deals(tables.run, tables.shoe, work, True)
    elif tables.run.deal_matters:
        _see_deals(tables.run, tables.shoe, work, False)
    for number in range(tables.run.side_bets):
        side = tables.sides[number]
        _stake(side, work, number, cards, tables.counting.counted)
        if not side.on_dealer:
            _pay_on_deal(side, work, number)
        elif tables.game.has_hole:
            _pay_on_dealer(side, work, number, True)
        else:
            _pay_on_dealer(side, work, number, False)
    _pay_main_bets(tables.shoe, tables.game, work)
    work.beside.measured = tables.run.takes_out_luck
    for number in range(tables.run.side_bets if tables.run.takes_out_luck else unsigned(0)):
        _measure(tables, work, number)
    add_up(tables.extras, tables.run.side_bets, work.beside, LANES)
