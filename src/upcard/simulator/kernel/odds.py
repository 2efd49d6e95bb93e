"""The odds of each rank at every place of a shoe, and a card's luck against them.

A card's luck is how far its estimate lies above that of each other card that it might have been,
on average. Cards of its own rank add nothing to that sum, so the odds after it has left will do.
Odds are the cards left, times a whole number that brings them to about `ODDS` in all. That number
goes by the place alone, so the luck averages exactly 0.
"""

from upcard.jit import inline, signed, step, unsigned
from upcard.records import Array
from upcard.simulator.kernel import by_rank
from upcard.simulator.kernel.by_rank import Vector
from upcard.simulator.kernel.layout import MOST_TILT, TILT_BITS, TILT_WAYS
from upcard.simulator.kernel.tables import LuckTable
from upcard.simulator.kernel.work import Shoes

_MIDDLE = int((MOST_TILT + 0.5) * 2**TILT_BITS)
"""With this added, a tilt is rounded to the nearest, and is never negative."""


@step
def note_odds(table: LuckTable, shoes: Shoes, lane: int, first: int, end: int) -> None:
    """Take the cards from `first` up to `end` out of those left, and note the odds after each."""
    left = by_rank.load(shoes.left[lane])
    for place in range(first, end):
        after = place + unsigned(1)
        left = by_rank.subtract(left, by_rank.load(table.one_card[shoes.cards[place, lane]]))
        by_rank.store(shoes.odds[lane, after], by_rank.times(left, by_rank.load(table.each[after])))
    by_rank.store(shoes.left[lane], left)


@inline
def open_odds(table: LuckTable, shoes: Shoes, lane: int, ready: int) -> None:
    fresh = by_rank.load(table.fresh)
    by_rank.store(shoes.left[lane], fresh)
    by_rank.store(shoes.odds[lane, 0], by_rank.times(fresh, by_rank.load(table.each[0])))
    note_odds(table, shoes, lane, unsigned(0), ready)


@inline
def odds_at(shoes: Shoes, lane: int, place: int) -> Vector:
    """Of the cards from this place on."""
    return by_rank.load(shoes.odds[lane, place])


@inline
def without_partner(table: LuckTable, odds: Vector, upcard: int) -> Vector:
    """For a hole card that a peek has shown to make no natural."""
    return by_rank.times(odds, by_rank.load(table.no_natural[upcard]))


@inline
def gaps(odds: Vector, worth: Array, card: int) -> Vector:
    """Their total is the card's luck, in units of its `worth` over `ODDS`."""
    return by_rank.products(
        odds, by_rank.subtract(by_rank.repeat(worth[card]), by_rank.load(worth))
    )


@inline
def weighed(odds: Vector, weights: Array) -> int:
    return signed(by_rank.total(by_rank.products(odds, by_rank.load(weights))))


@inline
def first_estimate(table: LuckTable, odds: Vector) -> int:
    """Where the estimates begin that are most like this shoe. A way that is not used adds 0."""
    row = unsigned(0)
    for number in range(TILT_WAYS):
        way = table.ways[number]
        row += way.rows_on[unsigned(weighed(odds, way.weight) + _MIDDLE) >> unsigned(TILT_BITS)]
    return row
