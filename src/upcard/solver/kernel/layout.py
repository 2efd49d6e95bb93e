"""The records that the solver's kernels work on. Ranks are counted from 0 here, the ace first."""

import numpy as np

RANKS = 10
HANDS = 3083
"""Every multiset of cards that is not bust, from no cards up."""
KINDS = 128
"""Room for the kinds of hand that the rules and a chart can tell apart."""
BUST = -1
LANES = 64
"""How many hands have their dealer odds computed side by side."""
DEALER_CARDS, DEALER_TOTALS, DEALER_DRAWS, DEALER_ENDS = 13, 24, 512, 6
NATURAL = 5
"""The dealer's ends are 17 to 21, counted from 0, then this. What is left over is a bust."""
EXTRA_PAIR_CARDS = 5
"""Valuing four split hands takes shoes that lack 0 to 4 more cards of the pair's rank."""

STAND, HIT, DOUBLE = range(3)
UNSPLIT, SPLIT, SPLIT_ACE = range(3)
TIE = 1e-13
"""Values this close are equal but for rounding, and the earlier action is kept."""

HAND = np.dtype(
    [
        ("counts", "i1", RANKS),
        ("size", "i1"),
        ("total", "i1"),
        ("kind", "u1"),
        ("next", "i2", RANKS),
    ],
    align=True,
)
"""Hands are listed from the most points down, so the hands that one leads to come before it."""

DEALER = np.dtype(
    [
        ("draws", "i8"),
        ("totals", "i8"),
        ("most_cards", "i8"),
        ("last_card", "i1", (DEALER_TOTALS, DEALER_ENDS)),  # The rank that ends a total so, or -1.
        ("depth", "u1", DEALER_DRAWS),
        ("goes_on", "u1", DEALER_DRAWS),
        ("rank", "u1", DEALER_DRAWS),
        ("total", "u1", DEALER_DRAWS),
        ("copies_before", "f8", DEALER_DRAWS),
        ("orders", "f8", DEALER_DRAWS),
        ("last_cards_held", "f8", (DEALER_DRAWS, DEALER_ENDS)),
    ],
    align=True,
)
"""The dealer's unfinished hands for one upcard, as a tree of sorted draws listed depth first.

`orders` counts the legal orders of the cards down to a draw. Total 0 is the upcard alone.
"""

COLUMN = np.dtype(
    [
        # The question.
        ("shoe", "f8", RANKS),  # With the upcard out.
        ("partner", "i8"),  # The rank that would give the dealer a natural, or -1.
        ("natural_takes", "f8"),  # Of each stake: 1 under ENHC, else 0.
        ("allowed", "u1", (3, KINDS, 3)),  # By context, kind of hand and action.
        ("one_card", "i8", RANKS),
        ("split_terms", "f8", (RANKS, EXTRA_PAIR_CARDS, 2)),  # All 0: not to be valued.
        ("only_best_splits", "u1"),  # Others are left as minus infinity.
        # The answer.
        ("values", "f8", (HANDS, 3)),
        ("best", "f8", HANDS),
        ("splits", "f8", RANKS),
    ],
    align=True,
)
"""All hands against one upcard.

Values are unconditional, and leave out the one bet that a natural takes under PEEK and OBO.
That loss is the same whatever is played, so the caller puts it back, or conditions on the peek.
"""

SCRATCH = np.dtype(
    [
        ("left", "f8", (RANKS, LANES)),
        ("cards_left", "f8", LANES),
        ("per_card", "f8", (DEALER_CARDS, LANES)),
        ("below", "f8", (DEALER_CARDS, LANES)),  # Zero between uses.
        ("finish", "f8", (DEALER_TOTALS, LANES)),
        ("weighed", "f8", LANES),
        ("cost", "f8", DEALER_ENDS),
        ("held", "f8", DEALER_DRAWS),
        ("lane_hand", "u2", LANES),
        ("lane_gone", "u1", LANES),
        ("shoe", "f8", RANKS),
        ("stand", "f8", (EXTRA_PAIR_CARDS + 1, HANDS)),  # By further pair cards gone, and hand.
        ("worth", "f8", HANDS),
        ("standing", "u2", HANDS),
        ("playing", "u2", HANDS),
        ("action", "u1", HANDS),
        ("marks", "u1", HANDS),
    ],
    align=True,
)
