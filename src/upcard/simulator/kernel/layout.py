"""The records that the simulator's kernels work on. Ranks count from 0 here, the ace first."""

import numpy as np

RANKS = 10
KINDS = 16
"""Room for the kinds of card in a shoe: the ten ranks, then the red seven."""
RED_SEVEN = 10
MAX_CARDS, MAX_SEATS, MAX_HANDS = 416, 7, 4
READ_AHEAD = 32
LANES = 8
"""Shoes played in turn, so that one's look-ups overlap the others'."""

STATES, ENDS = 256, 16
"""A player's hand is a state. The first `ENDS` of them are finished hands."""
DEALER_STATES, DEALER_ENDS, DEALER_NATURAL = 64, 7, 6
COUNTS = 201
STAND, HIT, SURRENDER, DOUBLE, SPLIT = range(5)
"""Odd ones take a card."""
EARLY = 8
"""Added to an action where the hand is surrendered before the peek."""
PAYMENTS = 8
"""Room for the results that an unsplit, uninsured hand can have."""
COUNT_BITS = 32

TABLES = np.dtype(
    [
        ("cards", "i8"),
        ("cut", "i8"),
        ("seats", "i8"),
        ("first_spot", "i8"),  # Seats from this one on are the player's.
        ("has_hole", "u1"),
        ("original_bet_only", "u1"),
        ("counted", "u1"),
        ("luck", "u1"),
        ("detail", "u1"),
        ("quick", "u1"),
        ("errors", "u8"),  # The chance of a mistake, out of 2**53.
        # Cards and the count. Running counts are in half points.
        ("rank", "u1", KINDS),
        ("tag", "i4", KINDS),
        ("initial_count", "i8"),
        ("per_unseen", "i8", MAX_CARDS + READ_AHEAD),  # Multiplies, in fixed point.
        ("round_off", "i8", 2),  # Then this is added: the second for a count below 0.
        ("reach", "i8"),  # Counts are clipped to this, and shifted up by it.
        ("insure_from", "i8"),
        # By upcard.
        ("partner", "i1", RANKS),  # The rank that makes a natural, or -1.
        ("peeks", "u1", RANKS),
        ("insurable", "u1", RANKS),
        # The player's hand.
        ("start", "u1", (KINDS, KINDS)),
        ("after_split", "u1", (2, RANKS, RANKS)),  # By: no more splits, pair, card.
        ("most_hands", "u1", RANKS),
        ("next", "u1", (STATES, SPLIT, KINDS)),
        ("chart", "u1", (RANKS, STATES)),
        ("action", "u1", (COUNTS, RANKS, STATES)),
        ("mistake", "u1", (RANKS, STATES, SPLIT + 1)),
        ("surrendered", "u1"),
        ("live", "u1", ENDS),
        ("natural_matters", "u1", ENDS),
        # The dealer's hand.
        ("dealer_start", "u1", KINDS),
        ("dealer_next", "u1", (DEALER_STATES, KINDS)),
        ("dealer_two", "u1", (DEALER_STATES, KINDS * KINDS)),  # State + 64 * cards taken.
        # Settling.
        ("payment", "u1", (ENDS, DEALER_STATES)),
        ("pays", "f8", PAYMENTS),
        ("natural_payment", "i8"),
        ("bet", "f8", COUNTS),
        ("row", "u1", (RANKS, RANKS)),
        # Estimates of the result once each card is dealt: see luck.py.
        ("q_first", "f8", RANKS),
        ("q_upcard", "f8", (RANKS, RANKS)),
        ("q_second", "f8", (RANKS, RANKS, RANKS)),
        ("q_natural", "f8", (RANKS, RANKS)),
        ("natural_swing", "f8", (RANKS, STATES)),
        ("q_draw", "f8", (RANKS, STATES, 2, RANKS)),  # For a hit, and for a double.
        ("q_split", "f8", (RANKS, 2, RANKS, RANKS)),
        ("q_dealer", "f8", (ENDS, DEALER_STATES, RANKS)),
        ("richness", "f8", KINDS),
        ("lasting", "f8", MAX_CARDS),
        ("one_in", "f8", MAX_CARDS + 2),
    ],
    align=True,
)
"""A plan, compiled. Kernels only read it."""

SHOE = np.dtype(
    [
        ("size", "i8"),
        ("shuffled", "i8"),  # Cards are put in random order only as far as they are needed.
        ("dealt", "i8"),
        ("round_began", "i8"),
        ("running", "i8"),
        ("unseen", "i8"),
        ("not_in_hole", "i8"),  # The rank that a peek has ruled out, or -1.
        ("ran_out", "u1"),
        ("left", "f8", RANKS),  # Unseen cards, the hole card among them.
        ("cards", "u1", MAX_CARDS + READ_AHEAD),
        ("running_at", "i4", MAX_CARDS + READ_AHEAD),
    ],
    align=True,
)

WORK = np.dtype(
    [
        ("random", "u8", 4),
        ("fresh", "f8", RANKS),
        # The round just played.
        ("count", "i8"),
        ("upcard", "i8"),
        ("first", "u1", MAX_SEATS),
        ("row", "u1", MAX_SEATS),
        ("hands", "u1", MAX_SEATS),
        ("insured", "u1", MAX_SEATS),
        ("state", "u1", (MAX_SEATS, MAX_HANDS)),
        ("result", "f8", MAX_SEATS),
        ("outcome", "u1", MAX_SEATS),
        ("deal_luck", "f8", MAX_SEATS),
        ("play_luck", "f8", MAX_SEATS),
        # Quick rounds since the last tally.
        ("paid", "u4", (COUNTS, PAYMENTS)),
    ],
    align=True,
)

# A batch's tally is a row of sums: the shoes' luck, a group for each count, and with `detail` the
# outcomes, then a group for each row and upcard.
ROUNDS, RESULT, SQUARE, WINS, PUSHES, LUCK = range(6)
GROUP = 6
SHOE_LUCK, BY_COUNT = 0, 1
OUTCOMES, EVEN, NATURAL_OUTCOME = 34, 16, 33
"""A bet's result in halves, from `EVEN` for a push. A paid natural has a place of its own."""
