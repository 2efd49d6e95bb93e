"""The records that the simulator's kernels work on. Ranks count from 0 here, the ace first."""

from typing import Any

import numpy as np

RANKS = 10
KINDS = 16
"""Room for the kinds of card in a shoe: the ten ranks, then the red seven."""
RED_SEVEN = 10
MAX_CARDS, MAX_SEATS, MAX_HANDS = 416, 7, 4
PLACES = MAX_CARDS + 16
"""The quick round reads some way past a shoe's last card."""
LANES = 32
"""Shoes that are shuffled together, then played in turn, so that their look-ups overlap."""
WORD_BITS = 16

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
TILTS = 5
"""Sets of estimates, for shoes from poor to rich."""
MAX_DECISIONS, NO_CHANGE = 128, -1
INSURANCE_STATE = STATES
"""In a probe, a choice before the peek is 0 or 1, and its state is shifted up by `STATES`."""

PLAYER_STEPS, DEALER_STEPS, WAITS = 3, 4, 8
FINISHED = 2 * WAITS * ENDS
NODES, DEALER_NODES = 4096, 128

TABLES = np.dtype(
    [
        ("cards", "i8"),
        ("cut", "i8"),
        ("ready", "i8"),  # Cards shuffled beforehand. A long last round has more as it needs them.
        ("seats", "i8"),
        ("first_spot", "i8"),  # Seats from this one on are the player's.
        ("has_hole", "u1"),
        ("original_bet_only", "u1"),
        ("counted", "u1"),
        ("luck", "u1"),
        ("detail", "u1"),
        ("quick", "u1"),
        ("probing", "u1"),
        ("errors", "u8"),  # The chance of a mistake, out of 2**53.
        # Cards and the count. Running counts are in half points.
        ("rank", "u1", KINDS),
        ("up_to", "i2", KINDS),  # Cards of this kind or an earlier one, in a fresh shoe.
        ("uneven", "u2", MAX_CARDS),  # By place: how many words a pick rejects.
        ("tag", "i2", KINDS),
        ("tag_steps", "i2", (RED_SEVEN + 1, LANES)),  # From the kind before, for every lane.
        ("initial_count", "i8"),
        ("per_unseen", "i8", PLACES),  # Multiplies, in fixed point.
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
        # Settling.
        ("payment", "u1", (ENDS, DEALER_STATES)),
        ("pays", "f8", PAYMENTS),
        ("natural_payment", "i8"),
        ("bet", "f8", COUNTS),
        ("row", "u1", (RANKS, RANKS)),
        # The quick round: see walks.py.
        ("opening", "u2", (KINDS, KINDS, KINDS)),
        ("walk", "u2", NODES * KINDS),
        ("index", "i8", NODES),
        ("insure_at", "i8", KINDS),
        ("per_seen", "i8", PLACES),
        ("dealer_opening", "u2", (KINDS, KINDS)),
        ("dealer_walk", "u2", DEALER_NODES * KINDS),
        ("ending", "u2", (FINISHED + 1, DEALER_NODES)),
        # Estimates of the result once each card is dealt: see luck.py.
        ("q_first", "f4", (TILTS, RANKS)),
        ("q_upcard", "f4", (TILTS, RANKS, RANKS)),
        ("q_second", "f4", (TILTS, RANKS, RANKS, RANKS)),
        ("q_natural", "f4", (RANKS, RANKS)),
        ("natural_swing", "f4", (TILTS, RANKS, STATES)),
        ("q_draw", "f4", (TILTS, RANKS, STATES, 2, RANKS)),  # For a hit, and for a double.
        ("q_split", "f4", (TILTS, RANKS, 2, RANKS, RANKS)),
        ("q_dealer", "f4", (TILTS, ENDS, DEALER_STATES, RANKS)),
        ("tilt", "f8", RANKS),  # Its mean over the unseen cards picks the estimates to use.
        ("fresh", "f8", RANKS),
        ("richness", "i8", KINDS),
        ("lasting", "f8", MAX_CARDS),
        ("one_in", "f8", MAX_CARDS + 2),
    ],
    align=True,
)
"""A plan, compiled. Kernels only read it."""

_WORK = np.dtype(
    [
        # The shoes, by place and lane.
        ("cards", "u1", (PLACES, LANES)),
        ("running", "i2", (PLACES, LANES)),  # The count of all the cards before a place.
        ("up_to", "i2", (RED_SEVEN, LANES)),  # As in the tables, of the cards not yet placed.
        ("picks", "i2", LANES),
        ("words", "u2", (PLACES, LANES)),
        ("left", "f8", (LANES, RANKS)),  # Unseen cards, the hole card among them.
        ("dealt", "u4", LANES),
        ("waiting", "u4", LANES),
        ("hand", "u4", LANES),
        ("ending", "u4", LANES),
        ("random", "u8", 4),
        # The shoe of the round being played.
        ("lane", "u8"),
        ("tilt", "u8"),
        ("size", "u8"),
        ("shuffled", "u8"),
        ("place", "u8"),
        ("round_began", "u8"),
        ("holes", "u8"),
        ("hole_tag", "i8"),
        ("unseen", "i8"),
        ("not_in_hole", "i8"),  # The rank that a peek has ruled out, or -1.
        ("ran_out", "u1"),
        ("measuring", "u1"),  # Luck, that is. It stops where the shoe runs out.
        ("logged", "i8"),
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
        # The decisions of a round that is being probed, and the one to change.
        ("decisions", "i8"),
        ("change_at", "i8"),
        ("change_to", "i8"),
        ("decided_on", "u2", MAX_DECISIONS),
        ("decided_at", "u1", MAX_DECISIONS),
        ("decided", "u1", MAX_DECISIONS),
        ("left_before", "f8", RANKS),
        ("left_after", "f8", RANKS),
        ("shoe_before", "u1", MAX_CARDS),
        # Quick rounds since the last tally.
        ("paid", "u4", (COUNTS, PAYMENTS)),
    ],
    align=True,
)
# The generator writes `words` four at a time, under a second name.
_FIELDS: Any = {name: field[:2] for name, field in (_WORK.fields or {}).items()}
_FIELDS["long_words"] = np.dtype(("u8", PLACES * LANES // 4)), _FIELDS["words"][1]
WORK = np.dtype(_FIELDS, align=True)

# A batch's tally is a row of sums: the shoes' luck, a group for each count, and with `detail` the
# outcomes, then a group for each row and upcard.
ROUNDS, RESULT, SQUARE, WINS, PUSHES, LUCK = range(6)
GROUP = 6
SHOE_LUCK, BY_COUNT = 0, 1
OUTCOMES, EVEN, NATURAL_OUTCOME = 34, 16, 33
"""A bet's result in halves, from `EVEN` for a push. A paid natural has a place of its own."""
