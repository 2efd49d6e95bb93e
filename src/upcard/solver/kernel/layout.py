"""What a back end is asked about one column, and what it answers.

Ranks count from 0 here, the ace first. This module needs no numba.
"""

from typing import Annotated, NamedTuple

from upcard.records import F64, I32, I64, U8, U16, U64, Array, Flag, Record, Rows

RANKS = 10
STAND, HIT, DOUBLE, SPLIT, GIVE_UP = range(5)
MOVES = 5
EXTRA_PAIR_CARDS = 5
"""Valuing four split hands takes shoes that lack 0 to 4 more cards of the pair's rank."""
ONE_HAND, PAIRED = range(2)
"""A split's two kinds of term: for a whole split hand, and for where it pairs up again."""
LANES = 32
"""How many hands have their dealer odds computed side by side. Each is in a lane of a vector."""
MOST_CARDS = 21
"""In a hand that is not bust."""
DEALER_CARDS, DEALER_TOTALS = 16, 32
"""Room for the cards that the dealer draws, and for the totals that the dealer hits."""
TIE = 1e-13
"""Values this close are equal but for rounding, and the earlier move is kept."""


class Cards(Record):
    """A multiset of cards that is not bust."""

    counts: Annotated[Array, "i1", RANKS]
    number: U8


class Node(Record):
    """Some cards in some state of the model. The nodes that it leads to come before it."""

    cards: U16
    state: U16
    dealer_sum: I32
    next: Annotated[Array, "i4", 2, RANKS]
    """For a hit and for a double, by card: a node, or for a bust `~end`, which is below 0."""


class DealerSum(Record):
    """The sum of each dealer's end's chance times its cost, once these cards are out of the shoe.

    Ends whose pays are multiples of each other share one row of costs.
    """

    cards: U16
    costs: U16


class State(Record):
    stood: U16
    given_up: U16
    """The two are ends."""
    legal: Annotated[Array, "u1", MOVES]


class Graph(NamedTuple):
    """Every hand of a game."""

    cards: Rows[Cards]
    nodes: Rows[Node]
    sums: Rows[DealerSum]
    states: Rows[State]


class Draw(Record):
    """Cards that the dealer has drawn, in rising order: those of the `parent`, and one more."""

    parent: U16
    cards: U8
    rank: U8
    total: U8
    goes_on: Flag
    """Whether it is the parent of another draw."""
    copies_before: F64
    orders: F64
    """In how many orders the dealer can draw them, and still have to hit."""


class Dealer(NamedTuple):
    """The dealer's unfinished hands, as a tree listed depth first. Draw 0 has no cards."""

    draws: Rows[Draw]
    most_cards: int
    """Of any draw."""
    last_costs: Array
    """By row of costs, total and rank: the cost of the end that this card makes, if any."""
    held_costs: Array
    """By row of costs and draw: that, summed over the cards that the dealer has drawn already."""


class Worth(Record):
    """An end is worth `sure + swing * (the chance of a natural) + scale * (its dealer's sum)`."""

    sure: F64
    swing: F64
    scale: F64


class Split(Record):
    """Some or all of the hands that a pair is split into."""

    pair: U8
    after: Annotated[Array, "i4", RANKS]
    """The node that each second card makes."""
    terms: Annotated[Array, "f8", EXTRA_PAIR_CARDS, 2]
    """As `splits.split_terms` gives them."""
    rival: I32
    """A node that the split has to beat, or else may be left at minus infinity; or -1 for none."""


class Problem(NamedTuple):
    shoe: Array
    """The count of each rank, with what the dealer shows taken out."""
    partner: int
    """The rank that would give the dealer a natural. With none, every swing is 0."""
    worths: Rows[Worth]
    """By end."""
    allowed: Array
    """By state and move: those that the player chooses among."""
    splits: Rows[Split]
    card_effect: float
    """The most that any one card's leaving the shoe can change a split hand's value."""


class Answer(NamedTuple):
    values: Array
    """By node and legal move, but for a split. No value is conditioned on a peek."""
    splits: Array


class Lanes(Record):
    """Dealer's sums that are being worked out side by side."""

    left: Annotated[Array, "f8", RANKS, LANES]
    per_card: Annotated[Array, "f8", DEALER_CARDS, LANES]
    """One over the cards left, once the dealer has drawn so many."""
    below: Annotated[Array, "f8", DEALER_CARDS, LANES]
    """By number of cards: a draw's sum so far, while a deeper one is summed; or else zero."""
    finish: Annotated[Array, "f8", DEALER_TOTALS, LANES]
    """By total: the costs of the cards left that would finish it, added up."""


class Waiting(Record):
    """Hands with one row of costs, whose dealer's sums have been asked for."""

    hands: U64
    change: Annotated[Array, "i1", RANKS, LANES]
    """What each does to the shoe's counts."""
    place: Annotated[Array, "u4", LANES]
    """Where its sum is to go."""


class Shoe(Record):
    counts: Annotated[Array, "f8", RANKS]
    cards: F64
    per_card: Annotated[Array, "f8", MOST_CARDS + 2]
    """One over the cards left, once so many are dealt."""


class Splitting(Record):
    """A split, part of the way through its sweeps."""

    total: F64
    sweeps: I64
    """How many it needs. One that is ruled out needs none."""
    first: I64
    end: I64
    """Where its nodes are in `Scratch.reached`."""


class Scratch(NamedTuple):
    """The kernel's working space."""

    lanes: Rows[Lanes]
    shoe: Rows[Shoe]
    """There is one of each."""
    waiting: Rows[Waiting]
    """By row of costs."""
    splitting: Rows[Splitting]
    reached: Array
    """The nodes of one split after another."""
    sums: Array
    """By their numbers at first, and for the splits by the place in `reached`."""
    is_asked_for: Array
    can_be_dealt: Array
    """By node, as are the rest."""
    best: Array
    move: Array
    worth: Array
    reached_by: Array
    """The last split that has reached it, counting from 1."""
