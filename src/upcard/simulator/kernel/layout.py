"""Sizes and numberings that all of the simulator's records share. Ranks count from 0, the ace.

These words are used throughout the kernels:

- A *lane* is one of the shoes that are played side by side, and a *place* is a position in it.
- A *reading* is a count as it is played by, shifted up so that it can index a table.
- A card's *luck* is how much better it was than the mean of the cards that it might have been.
- A *tilt* is one set of the estimates that luck is measured by, for one mix of cards.
- A *probe* plays a round again with one decision changed, which is how indices are found.
"""

RANKS = 10
RANK_ROW = 16
"""A row by rank is padded to this, so that it makes one vector."""
ODDS = 2**15
"""About what the odds of all ranks add up to; one rank's fit in 16 bits. As it is a power of two,
luck adds up exactly, so the quick round and the general one give a seed the same digits."""
KINDS = 16
"""Room for the kinds of card in a shoe: the ten ranks, then the red seven."""
RED_SEVEN = 10
FACES = 52
MAX_CARDS, MAX_SEATS, MAX_HANDS = 416, 7, 4
PLACES = MAX_CARDS + 16
"""The quick round reads some way past a shoe's last card."""
LANES = 32
"""Shoes that are shuffled together, then played in turn, so that their look-ups overlap."""
WORD_BITS = 16

STAND, HIT, DOUBLE, SPLIT, GIVE_UP = range(5)
MOVES = 5
MIXED, SUITED, SPADES = range(3)
STATES, ENDS, DEALER_STATES, PAYMENTS = 2048, 256, 64, 64
"""Room for the model's states and ends, and for the results that one hand can have."""

SIDE_BETS, SIDE_OUTCOMES, SIDE_STATES = 10, 256, 320
"""Room for side bets, for what one can come to, and for the dealer's hands that it tells apart."""

COUNTS = 201
LEVELS = 1024
"""Room for a level for each count, and for each index with a fraction."""
COUNT_BITS = 32
"""A true count is worked out in fixed point, with this many bits after the point."""
TILT_WAYS = 3
"""How many ways of differing from a fresh shoe have estimates of their own."""
TILT_BITS = 23
"""A tilt is worked out in fixed point, with this many of its 32 bits after the point."""
MOST_TILT = 2 ** (31 - TILT_BITS)
STAGES, DRIFTS = 16, 16
"""A shoe is cut into stages by its depth, and by how far its count has drifted there."""
OF_TAGS, OF_RICHNESS = range(2)
MAX_DECISIONS, NO_CHANGE = 128, -1

# The quick round: `walks.py` says what its nodes are.
PLAYER_STEPS, DEALER_STEPS = 3, 4
QUICK_CARDS = 4 + PLAYER_STEPS + 1 + DEALER_STEPS
"""The cards that have luck. A hole card has it twice: at the peek, and when it is turned."""
WAITS, QUICK_ENDS, DEALER_ENDS = PLAYER_STEPS + 1, 32, 12
UNUSUAL = 2 * WAITS * QUICK_ENDS
"""The node of a hand that is left to the general round. Those before it are finished hands."""
NODES, DEALER_NODES = 4096, 128

# A batch's tally is a row of sums: the shoes' luck; three of the whole round, side bets included;
# some for tactics; a group for each side bet; then a group for each count. With a count, there
# follows its luck, by stage and drift. With `detail`, there follow a group for each row and upcard,
# and the number of hands with each outcome.
ROUNDS, RESULT, SQUARE, WINS, PUSHES, LUCK = range(6)
GROUP = 6
SHOE_LUCK, WHOLE_SQUARE, WHOLE_WINS, WHOLE_LOSSES, IDLE_ROUNDS, COVERED_BETS, COVERED = range(7)
"""Idle rounds are those before entering a shoe and those that leaving costs. Under cover, a bet
does not follow from the count, so the played rounds also have a group in real units."""
BY_SIDE_BET = COVERED + GROUP
SIDE_PLAYED, SIDE_STAKES, SIDE_RESULT, SIDE_LUCK, UNMEASURED_SQUARES, STAKE_FOURTHS = range(6)
"""The last two are powers of the stakes: the squares, in rounds whose luck is not measured."""
SIDE_GROUP = 6
BY_COUNT = BY_SIDE_BET + SIDE_BETS * SIDE_GROUP
BY_STAGE = BY_COUNT + COUNTS * GROUP
AFTER_STAGES = BY_STAGE + STAGES * DRIFTS * 2
ROUNDING = 1e-9
"""Five naturals at 6:5 against six lost bets make a push, whatever floats make of them."""


def width_without_detail(has_count: bool) -> int:
    return AFTER_STAGES if has_count else BY_COUNT + GROUP
