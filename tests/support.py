"""What several test modules share."""

import csv
from contextlib import suppress
from functools import cache
from pathlib import Path
from random import Random

import numpy as np
from hypothesis import strategies as st

from upcard import Chart, Rules, RulesError
from upcard.game.cards import UPCARDS, parse_cards
from upcard.game.notation import WORDS
from upcard.game.round import Round
from upcard.game.showing import columns
from upcard.game.view import Phase
from upcard.strategy.codes import Code
from upcard.strategy.plan_file import read_plan
from upcard.strategy.rows import PAIR_ROWS, ROWS
from upcard.strategy.variant_rows import VARIANT_ROWS

DATA = Path(__file__).parent / "data"
PARTIAL_CHART = DATA / "charts/partial_6d_h17_das_ls.json"
TEXTBOOK_CHART = DATA / "charts/4-8d_s17_das_nosurrender.json"

VARIED_RULES = [
    "",
    "H17 NDAS LS 6:5",
    "D9 SP3 RSA ES",
    "D10 SP2 HSA ES10 H17",
    "DAN RSA HSA 2:1 NI",
    "DAN NDAS SP2 LS",
    "ND SP1 NBJ",
    "NBJ ES H17 RSA",
    "ENHC",
    "ENHC LS H17 HSA RSA SP3",
    "ENHC ES10 D9 SP2",
    "ENHC NBJ LS",
    "OBO",
    "OBO LS DAN HSA SP2",
    "OBO ES SP1 1:1",
]
"""Every word of the notation but for decks and shuffles, in the pairs that interact."""
VARIANT_RULES = [
    "spanish-21",
    "spanish-21 REDOUBLE OBO SP3",
    "free-bet",
    "double-exposure",
    "EXPOSED NBJ LS CHARLIE5 FREESPLIT SP2",
    "CHARLIE5 ENHC DAN PUSH22 TIESLOSE BJWINS SP2",
    "CHARLIE6 BONUS21 ES RESCUE SP2",
    "CHARLIE7 21WINS ENHC FREEDOUBLE FREESPLIT RESCUE REDOUBLE DSA SP2",
]
"""Every word of the variants, alone in its preset and among others that it interacts with."""
EVERY_RULE = VARIED_RULES + VARIANT_RULES


_OPEN_ENDED = {
    "natural_pays": ["3:2", "6:5", "7:3", "1:1", "NBJ"],
    "insurance": ["", "NI"],
    "shuffle": ["CSM", "CUT1", "CUT52", "62.5%", "100%"],
}
_UNSAID = {"hit_split_aces": ["", "HSA"], "natural_wins": ["", "BJWINS"]}


def _rules_of(words):
    """A variant's word is left out where it contradicts one before it."""
    kept = ""
    for word in words:
        with suppress(RulesError):
            Rules.parse(f"{kept} {word}")
            kept += f" {word}"
    return Rules.parse(kept)


any_rules = st.tuples(
    *(st.sampled_from(list(words)) for words in (WORDS | _OPEN_ENDED | _UNSAID).values())
).map(_rules_of)


@cache
def random_chart(seed, split=PAIR_ROWS):
    """A senseless chart, which reaches the corners that a good one avoids.

    A seed from `VARIANT_RULES` gives one for that game, with some of the variants' rows.
    """
    random, unsplit = Random(seed), ["H", "H", "S", "S", "D", "D/S", "SR", "SR/S"]
    codes = {row: ["P", "P", "P", "SP", "D"] if row in split else unsplit for row in ROWS}
    shown = UPCARDS
    if seed in VARIANT_RULES:
        codes |= {row: unsplit for row in VARIANT_ROWS if random.random() < 0.6}
        shown = columns(Rules.parse(seed))
    return Chart({(row, up): Code(random.choice(codes[row])) for row in codes for up in shown})


def is_even(observed, weights):
    """Whether rows of counts fit these proportions, by chi-square, within four of its SDs."""
    observed, weights = np.atleast_2d(observed), np.array(weights)
    expected = observed.sum(axis=1, keepdims=True) * weights / weights.sum()
    freedom = observed.size - len(observed)
    return agrees(((observed - expected) ** 2 / expected).sum(), (2 * freedom) ** 0.5, freedom)


def exact(name):
    with (DATA / f"exact/{name}.csv").open(newline="") as file:
        return list(csv.DictReader(file))


def chart_file(path):
    return read_plan(chart=str(path)).chart


def agrees(value, error, expected, expected_error=0):
    """Within four combined standard errors."""
    return abs(value - expected) <= 4 * (error**2 + expected_error**2) ** 0.5


def check_scatter(figures, errors):
    """Figures from different seeds scatter by as much as their stated errors say."""
    stated = np.mean(np.square(errors)) ** 0.5
    assert agrees(np.std(figures, ddof=1) / stated, (2 * len(figures)) ** -0.5, 1)


def played(cards, *actions, rules="", bets=(1000,), side_bets=()):
    """The round after these cards, in dealing order, and these actions as each is asked for."""
    round_ = Round(Rules.parse(rules), bets, side_bets=side_bets)
    deck, answers = list(parse_cards(cards)), list(actions)
    while deck if round_.phase is Phase.CARD else answers:
        round_.deal(deck.pop(0)) if round_.phase is Phase.CARD else round_.act(answers.pop(0))
    assert not deck, f"{deck} were not dealt"
    assert not answers, f"{answers} were not asked for"
    return round_
