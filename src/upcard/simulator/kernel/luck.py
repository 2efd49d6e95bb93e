"""The luck of the general round's cards, each measured as it is seen."""

from upcard.jit import inline, unsigned
from upcard.records import Array
from upcard.simulator.kernel import by_rank
from upcard.simulator.kernel.by_rank import Vector
from upcard.simulator.kernel.layout import RANKS
from upcard.simulator.kernel.odds import first_estimate, gaps, odds_at, without_partner
from upcard.simulator.kernel.tables import Tables
from upcard.simulator.kernel.work import Work


@inline
def odds_now(work: Work) -> Vector:
    return odds_at(work.shoes, work.dealing.lane, work.dealing.place)


@inline
def begin_measuring(tables: Tables, work: Work, measuring: bool) -> None:
    work.dealing.measuring = measuring
    if measuring:
        work.dealing.first_row = first_estimate(tables.luck, odds_now(work))


@inline
def _luck_among(tables: Tables, work: Work, odds: Vector, row: int, rank: int) -> float:
    worth: Array = tables.estimates[work.dealing.first_row + row].worth
    return float(by_rank.total(gaps(odds, worth, rank)) * tables.luck.unit)


@inline
def luck_of(tables: Tables, work: Work, row: int, rank: int) -> float:
    """For the card that was drawn last, by this `row` of the estimates."""
    return _luck_among(tables, work, odds_now(work), row, rank)


@inline
def drawn_card_row(tables: Tables, column: int, state: int, doubles: bool) -> int:
    return (column * unsigned(2) + unsigned(doubles)) * tables.game.states + state


@inline
def split_card_row(tables: Tables, column: int, full: int, later: int, pair: int) -> int:
    kind_of_hand = (column * unsigned(2) + full) * unsigned(2) + later
    return tables.luck.split_card + kind_of_hand * unsigned(RANKS) + pair


@inline
def seats_luck(tables: Tables, work: Work, seat: int, row: int, rank: int) -> float:
    """Only the player's seats have any."""
    is_measured = work.dealing.measuring and seat >= tables.run.first_spot
    return luck_of(tables, work, row, rank) if is_measured else 0.0


@inline
def second_card_luck(tables: Tables, work: Work, second: int) -> None:
    """What the dealer's second card does to insurance, and to the hands if it is known first."""
    if not work.dealing.measuring:
        return
    upcard, rows = work.played.upcard, tables.luck
    for place in range(tables.run.first_spot, work.played.seats_dealt):
        seat = work.played.seats[place]
        if tables.game.has_hole:
            row = rows.hole_card + upcard * tables.game.states + seat.states[0]
            seat.play_luck += luck_of(tables, work, row, second)
        if seat.insured:
            seat.play_luck += luck_of(tables, work, rows.insured + upcard, second)


@inline
def dealers_luck(tables: Tables, work: Work, dealer: int, rank: int, is_hole: bool) -> None:
    """Give each of the player's hands its luck, for a card of a dealer in this state."""
    if work.dealing.measuring:
        odds = odds_now(work)
        odds = without_partner(tables.luck, odds, work.played.upcard) if is_hole else odds
        for place in range(tables.run.first_spot, work.played.seats_dealt):
            seat = work.played.seats[place]
            for hand in range(seat.hands):
                row = tables.luck.dealers_card + seat.states[hand] * tables.game.dealer_states
                seat.play_luck += _luck_among(tables, work, odds, row + dealer, rank)
