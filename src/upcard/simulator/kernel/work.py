"""What the kernels write as they play."""

from typing import Annotated

from upcard.records import F64, I64, U8, U16, U64, Array, Flag, Record, Rows
from upcard.simulator.kernel.layout import (
    BY_SIDE_BET,
    COUNTS,
    KINDS,
    LANES,
    MAX_CARDS,
    MAX_DECISIONS,
    MAX_HANDS,
    MAX_SEATS,
    PAYMENTS,
    PLACES,
    PLAYER_STEPS,
    QUICK_CARDS,
    RANK_ROW,
    RED_SEVEN,
    SIDE_BETS,
    SIDE_GROUP,
)


class Shoes(Record):
    """One shoe in each lane."""

    cards: Annotated[Array, "u1", PLACES, LANES]
    """By place and lane: the kind of card."""
    running: Annotated[Array, "i2", PLACES, LANES]
    """The count of all the cards before a place."""
    odds: Annotated[Array, "i2", LANES, PLACES, RANK_ROW]
    """As `odds.py` describes them."""
    left: Annotated[Array, "i2", LANES, RANK_ROW]
    """By rank, the cards that are left at the last place that has its odds."""
    words: Annotated[Array, "u8", PLACES, LANES // 4]
    """A random 16-bit word for each place and lane, which the generator writes four at a time."""
    up_to: Annotated[Array, "i2", RED_SEVEN, LANES]
    """As in `ShoeTable`, of the cards that have no place yet."""
    picks: Annotated[Array, "i2", LANES]
    dealt: Annotated[Array, "u4", LANES]
    richness: Annotated[Array, "f8", LANES]
    """At the last place where `shoe_luck.py` has measured it."""
    random: Annotated[Array, "u8", 4]
    used: U64
    """How many lanes are played. A short run begins with batches that do not fill them all."""


class Faces(Record):
    """The face and suit of each card, as far as anyone has looked."""

    face: Annotated[Array, "u1", PLACES, LANES]
    """The face's number plus 1, or 0 if it has none yet."""
    piles: Annotated[Array, "u1", LANES, MAX_CARDS]
    """As in `ShoeTable`. The faces that no card has yet come first in each kind's pile."""
    unplaced: Annotated[Array, "u1", LANES, KINDS]
    piles_are_whole: Flag
    random: Annotated[Array, "u8", 4]


class Dealing(Record):
    """Where the round being played has got to in its shoe."""

    lane: U64
    cards: U64
    shuffled: U64
    place: U64
    round_began: U64
    holes: U64
    hole_tag: I64
    ran_out: Flag
    measuring: Flag
    """Luck is measured only until the shoe runs out."""
    first_row: U64
    """Where this round's estimates begin."""


class Seat(Record):
    first: U8
    """The first card's rank."""
    row: U8
    hands: U8
    insured: Flag
    first_place: U16
    second_place: U16
    """Where its two cards lie in the shoe."""
    states: Annotated[Array, "u2", MAX_HANDS]
    waiting_places: Annotated[Array, "u2", MAX_HANDS]
    """Where the split cards lie that are still to be played, the next one last."""
    outcome: I64
    result: F64
    deal_luck: F64
    play_luck: F64


class Played(Record):
    """The round just played."""

    reading: I64
    bet: F64
    seats_dealt: U64
    first_player: U64
    """Seats before this one play the chart, and make no mistakes."""
    upcard: U64
    upcard_place: U64
    column: U64
    seats: Annotated[Rows[Seat], Seat.nested, MAX_SEATS]


class Probe(Record):
    """The decisions of a round that is being probed, and the one to change on a replay."""

    decisions: I64
    change_at: I64
    change_to: I64
    question: Annotated[Array, "u2", MAX_DECISIONS]
    """A state; or for an offer before the peek, that plus the number of states."""
    level: Annotated[Array, "u2", MAX_DECISIONS]
    choice: Annotated[Array, "u1", MAX_DECISIONS]
    cards_before: Annotated[Array, "u1", MAX_CARDS, LANES]
    rounds: I64
    rounds_at: Annotated[Array, "i8", COUNTS]
    """By reading. These two are of all the rounds so far, probed or not."""


class Quick(Record):
    """The quick round, by lane."""

    hand: Annotated[Array, "u4", LANES]
    ending: Annotated[Array, "u4", LANES]
    drew_at: Annotated[Array, "u2", PLAYER_STEPS, LANES]
    """The node from which the hand took each step, as `WalkTable.walk` stores it."""
    estimates: Annotated[Array, "u4", LANES, QUICK_CARDS]
    """The row of estimates for each card, as `quick_luck.py` lists them."""
    ends_at_peek: Annotated[Array, "u1", LANES]
    luck: Annotated[Array, "f8", LANES]
    waiting: Annotated[Array, "u4", LANES]
    """A list of the lanes that wait for the general round."""
    paid: Annotated[Array, "u4", COUNTS, PAYMENTS]
    """The quick rounds since the last tally, by reading and payment."""


class Beside(Record):
    """Side bets. The quick round has a slot for each lane, and the general one uses slot 0."""

    words: Annotated[Array, "u8", LANES]
    """Each has the random bits for three faces."""
    reading: Annotated[Array, "u4", LANES]
    deal: Annotated[Array, "u4", LANES]
    bet: Annotated[Array, "f8", LANES]
    """The main bet."""
    whole: Annotated[Array, "f8", LANES]
    """The round's result, in units."""
    stake: Annotated[Array, "f8", SIDE_BETS, LANES]
    pay: Annotated[Array, "f8", SIDE_BETS, LANES]
    luck: Annotated[Array, "f8", SIDE_BETS, LANES]
    """The two are for a stake of one unit on each spot, like `swing`."""
    whole_sums: Annotated[Array, "f8", BY_SIDE_BET, LANES]
    sums: Annotated[Array, "f8", SIDE_BETS, SIDE_GROUP, LANES]
    """As in the tally, but by slot, so that all slots are added to at once."""
    swing: Annotated[Array, "f8", SIDE_BETS]
    """What a dealer's natural would add."""
    dealer: Annotated[Array, "u2", SIDE_BETS]
    """The dealer's state, as each bet numbers them."""
    spots: F64
    dealers_cards: I64
    measured: Flag
    plays_out: Flag
    awaits_natural: Flag
    running: Annotated[Array, "i2", SIDE_BETS, PLACES, LANES]
    """As in `Shoes`, for each bet that has a count of its own."""


class Turns(Record):
    """By lane, what a plan's tactics have settled for the round at hand."""

    running: Annotated[Array, "i2", PLACES, LANES]
    """The sum of the tags for bets, of all the cards before a place."""
    reading: Annotated[Array, "u1", LANES]
    spots: Annotated[Array, "u1", LANES]
    entered: Annotated[Array, "u1", LANES]
    left: Annotated[Array, "u1", LANES]
    bet: Annotated[Array, "f8", LANES]
    result: Annotated[Array, "f8", LANES]
    """Until the next round is planned, these two are the last one's."""
    lanes: U64
    lane: Annotated[Array, "u1", LANES]
    """A list of that many lanes that still play. Only tactics take any out."""


class Work(Record):
    """The part that has vectors comes first, where each row starts on a vector's boundary."""

    shoes: Shoes
    quick: Quick
    dealing: Dealing
    played: Played
    probe: Probe
    faces: Faces
    beside: Beside
    turns: Turns
