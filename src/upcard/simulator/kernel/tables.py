"""A plan, compiled. The kernels only read these records, and know nothing else of the game."""

from typing import Annotated, NamedTuple

from upcard.records import F64, I64, U8, U64, Array, Flag, Record, Rows
from upcard.simulator.kernel.layout import (
    COUNTS,
    DEALER_NODES,
    DEALER_STATES,
    ENDS,
    FACES,
    KINDS,
    LEVELS,
    MAX_CARDS,
    MOST_TILT,
    MOVES,
    NODES,
    PAYMENTS,
    PLACES,
    RANK_ROW,
    RANKS,
    SIDE_OUTCOMES,
    SIDE_STATES,
    STATES,
    TILT_WAYS,
    UNUSUAL,
)


class ShoeTable(Record):
    cards: I64
    cut: I64
    ready: I64
    """How many cards are shuffled beforehand. A long last round has more as it needs them."""
    rank: Annotated[Array, "u1", KINDS]
    up_to: Annotated[Array, "i2", KINDS]
    """How many cards of a fresh shoe are of this kind or an earlier one."""
    uneven: Annotated[Array, "u2", MAX_CARDS]
    """By place: how many words a pick rejects."""
    suits_matter: Flag
    first_face: Annotated[Array, "u1", KINDS]
    """Faces, here with their suits, are numbered kind by kind. This is where each kind begins."""
    piles: Annotated[Array, "u1", MAX_CARDS]
    """The face of every card in the shoe, with a pile for each kind."""
    first_in_pile: Annotated[Array, "u2", KINDS]
    copies: Annotated[Array, "u1", KINDS]
    suit: Annotated[Array, "u1", FACES]
    """Spades are 0."""


class CountTable(Record):
    """Running counts are in half points. A reading is a count plus `reach`, so never negative."""

    counted: Flag
    reach: I64
    initial: I64
    tag: Annotated[Array, "i1", KINDS]
    per_unseen: Annotated[Array, "i8", PLACES]
    """What a running count is multiplied by, in fixed point."""
    round_off: Annotated[Array, "i8", 2]
    """What is then added before rounding down: the second is for a count below 0."""
    insure_from: I64
    """A level, as `levels.py` describes them."""
    bet: Annotated[Array, "f8", COUNTS]
    first_level: Annotated[Array, "u2", COUNTS]
    """By reading: the lowest level that has it."""
    least: Annotated[Array, "i8", LEVELS + 1]
    """By level: where it begins, in fixed point."""
    first_play: Annotated[Array, "u4", LEVELS]
    """By level: where its plays begin in `Tables.plays`."""


class TacticsTable(Record):
    """Its counts are readings of `betting`."""

    in_use: Flag
    has_cover: Flag
    no_raise_after_loss: Flag
    no_cut_after_win: Flag
    has_insurance_tags: Flag
    max_raise: F64
    enter_at: I64
    leave_at: I64
    leave_rounds: F64
    times: I64
    drift: I64
    """The running count for bets is `times` the sum of its tags, plus `drift` for each card."""
    spots: Annotated[Array, "u1", COUNTS]
    """With 0, the player watches one hand that is played by the chart."""
    betting: CountTable
    insuring: CountTable


class RunTable(Record):
    """Who sits at the table, and what is measured."""

    seats: U64
    """With tactics, a round may have fewer."""
    first_spot: U64
    """Seats from this one on are the player's."""
    errors: U64
    """The chance of a mistake, out of 2**53."""
    takes_out_luck: Flag
    quick: Flag
    probing: Flag
    detail: Flag
    by_hand: I64
    """Where the tally's groups by row and upcard begin."""
    even_outcome: I64
    natural_outcome: I64
    """Where the tally counts a push, and a paid natural."""
    row: Annotated[Array, "u1", RANKS, RANKS]
    """A starting hand's row, by its two cards."""
    side_bets: U64
    deal_matters: Flag
    upcards_face_matters: Flag
    faces_matter: Annotated[Array, "u1", KINDS, KINDS, KINDS]
    """By the kinds of the upcard and the player's two cards. All three are for the side bets."""
    side_bet_by_count: Flag
    """Whether the groups by count hold the first side bet's results, and not the main bet's."""
    tactics: TacticsTable


class GameTable(Record):
    """The model. A state below `ends`, or a dealer's below `dealer_ends`, is a finished hand."""

    states: U64
    ends: U64
    dealer_states: U64
    dealer_ends: U64
    dealer_natural: I64
    """This is -1 in a game without naturals."""
    has_hole: Flag
    shows_hole: Flag
    partner: Annotated[Array, "i1", RANKS]
    """By upcard: the rank that makes a natural, or -1."""
    insurable: Annotated[Array, "u1", RANKS]
    insurance_stake: F64
    insurance_swing: F64
    """What a natural adds to the result of insuring."""
    column: Annotated[Array, "u1", RANKS, RANKS]
    """By upcard and hole card."""
    most_hands: Annotated[Array, "u1", RANKS]
    start: Annotated[Array, "u2", RANKS, RANKS]
    after_split: Annotated[Array, "u2", 2, 2, RANKS, RANKS]
    """By whether the seat has all its hands, whether this is a later one, pair and card."""
    live: Annotated[Array, "u1", ENDS]
    natural_matters: Annotated[Array, "u1", ENDS]
    asks_suits: Annotated[Array, "u1", ENDS]
    by_suiting: Annotated[Array, "u2", ENDS, 3]
    dealer_start: Annotated[Array, "u1", RANKS]
    dealer_next: Annotated[Array, "u1", DEALER_STATES, RANKS]
    payments: I64
    pays: Annotated[Array, "f8", PAYMENTS]
    grains: Annotated[Array, "i4", PAYMENTS]
    """The same, in the whole steps by which the tally numbers a seat's outcomes."""
    natural_payment: I64
    payment: Annotated[Array, "u1", ENDS, DEALER_STATES]
    next: Annotated[Array, "u2", STATES, MOVES, RANKS]


class Play(Record):
    """What a player does in one column and state."""

    move: U8
    gives_up_early: Flag
    mistake: U8


class WalkTable(Record):
    """The quick round's own tables, which `walks.py` describes."""

    shown_bits: U64
    """A mask for the hole card's kind: all of it where it is face up, and none where not."""
    watching: U64
    """Where the openings of a watched hand begin."""
    hidden_tag: Annotated[Array, "i2", KINDS]
    insure_at: Annotated[Array, "i8", KINDS]
    per_seen: Annotated[Array, "i8", PLACES]
    dealer_opening: Annotated[Array, "u2", KINDS, KINDS]
    dealer_next: Annotated[Array, "u1", DEALER_STATES, KINDS]
    """As in `GameTable`, but by kind."""
    dealer_walk: Annotated[Array, "u2", DEALER_NODES * KINDS]
    ending: Annotated[Array, "u2", UNUSUAL + 1, DEALER_NODES + 8]
    """The cards that the round took, times `PAYMENTS`, plus its payment.

    The rows are padded, since a power of two would put those in use on the same lines of the cache.
    """
    index: Annotated[Array, "i8", NODES]
    drawn_card: Annotated[Array, "u4", NODES]
    """The row of estimates for the card that a node draws. Row 0 has no luck."""
    walk: Annotated[Array, "u2", NODES * KINDS]
    opening: Annotated[Array, "u2", 2 * KINDS * KINDS, KINDS, KINDS]
    """By whether the hand is only watched, the hole card and the upcard; then by its two cards."""


class Estimate(Record):
    """Roughly what the round's result will be, for each card that may come next."""

    worth: Annotated[Array, "i2", RANK_ROW]
    """By kind."""


class DriftTable(Record):
    """For the luck of the counts that a shoe reaches, which `drift.py` describes."""

    in_use: Flag
    final_count: I64
    """The running count once all cards are dealt."""
    richness_unit: F64
    fresh_ev: F64
    ev_per_tag: F64
    """These three are not for the kernels: they go with the sums, as their `Trend`."""
    lowest: F64
    per_tag: F64
    """The unseen cards' mean tag, less `lowest` and times this, is the number of its drift."""


class Way(Record):
    """One way in which a shoe can be tilted. Together they pick the estimates to use."""

    weight: Annotated[Array, "i2", RANK_ROW]
    """The odds times these are a tilt in fixed point, which is 0 for a fresh shoe."""
    rows_on: Annotated[Array, "u4", 2 * MOST_TILT + 1]
    """By tilt, from the lowest up: how much further on its estimates lie."""


class LuckTable(Record):
    """What luck is measured by. The vectors come first, where each starts on a boundary."""

    fresh: Annotated[Array, "i2", RANK_ROW]
    one_card: Annotated[Array, "i2", KINDS, RANK_ROW]
    """By kind: 1 for its rank."""
    no_natural: Annotated[Array, "i2", KINDS, RANK_ROW]
    """By the upcard's kind: 1 for each rank but its partner."""
    each: Annotated[Array, "i2", PLACES, RANK_ROW]
    """By place: the odds of each card that is left."""
    richness: Annotated[Array, "i2", RANK_ROW]
    """What a rank's share of the shoe does to a round. It comes to 0 over a deck."""
    per_odds: Annotated[Array, "f8", PLACES]
    """By place: 1 over all the odds together."""
    stride: U64
    last: U64
    """A shoe's own luck is measured every so many cards, up to this place."""
    per_richness: F64
    """What a mean richness of 1 wins in one stride."""
    drift: DriftTable
    ways: Annotated[Rows[Way], Way.nested, TILT_WAYS]
    unit: F64
    """What a total of `odds.gaps` is worth.

    The rest say where each kind of card has its rows in `Tables.estimates`, within one tilt's.
    The player's drawn cards come first: by column, whether it is for a double, and state.
    """
    first_card: U64
    upcard: U64
    """By first card."""
    second_card: U64
    """By first card and upcard."""
    hole_card: U64
    """By upcard and state."""
    insured: U64
    """By upcard."""
    split_card: U64
    """By column, then as `GameTable.after_split`."""
    dealers_card: U64
    """By end and the dealer's state."""


class SideTable(Record):
    """A side bet: on the dealer's hand, or else on the deal. It has the tables for one of them."""

    counting: CountTable
    """Its `bet` is the stake, whichever count it goes by."""
    has_own_count: Flag
    on_dealer: Flag
    needs_natural: Flag
    outcome: Annotated[Array, "u1", 2, FACES**3]
    """By a dealer's natural, then by the faces of the upcard and the player's two cards."""
    pays: Annotated[Array, "f8", SIDE_OUTCOMES]
    fair: Annotated[Array, "f8", KINDS, KINDS, KINDS, 2]
    """The exact mean pay over all faces: by first card, upcard and second card, then a natural."""
    first_card: Annotated[Array, "i2", RANK_ROW]
    upcard: Annotated[Array, "i2", RANKS, RANK_ROW]
    second_card: Annotated[Array, "i2", RANKS, RANKS, RANK_ROW]
    dealers_card: Annotated[Array, "i2", SIDE_STATES, RANK_ROW]
    unit: F64
    """As in `LuckTable`, for the four tables of estimates above. Their rows go by rank."""
    dealer_next: Annotated[Array, "u2", SIDE_STATES, KINDS]
    """State 0 has no card, and a finished hand stays as it is."""
    dealer_pays: Annotated[Array, "f8", SIDE_STATES]
    dealer_drew: Annotated[Array, "u1", SIDE_STATES]
    """The cards that it took after the players' turns."""


Extras = bool | None
"""None for a plan without side bets, tactics, suits or a hole card that is face up.

The steps that serve those take this first, and end at once if it is None. numba knows that from
its type, so it does not compile the rest of them, and most users' first run starts sooner.
"""


class Tables(NamedTuple):
    run: RunTable
    shoe: ShoeTable
    counting: CountTable
    game: GameTable
    walks: WalkTable
    luck: LuckTable
    plays: Rows[Play]
    """By column and state: first the chart's, then the player's for each band of counts."""
    estimates: Rows[Estimate]
    sides: Rows[SideTable]
    extras: Extras
