"""What several test modules share."""

import csv
from pathlib import Path

from upcard import Rules
from upcard.game.cards import parse_cards
from upcard.game.round import Round
from upcard.game.view import Phase
from upcard.strategy.plan_file import read_plan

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


def exact(name):
    with (DATA / f"exact/{name}.csv").open(newline="") as file:
        return list(csv.DictReader(file))


def chart_file(path):
    return read_plan(chart=str(path)).chart


def agrees(value, error, expected, expected_error=0):
    """Within four combined standard errors."""
    return abs(value - expected) <= 4 * (error**2 + expected_error**2) ** 0.5


def played(cards, *actions, rules="", bets=(1000,)):
    """The round after these cards, in dealing order, and these actions as each is asked for."""
    round_, deck, answers = Round(Rules.parse(rules), bets), list(parse_cards(cards)), list(actions)
    while deck if round_.phase is Phase.CARD else answers:
        round_.deal(deck.pop(0)) if round_.phase is Phase.CARD else round_.act(answers.pop(0))
    assert not deck, f"{deck} were not dealt"
    assert not answers, f"{answers} were not asked for"
    return round_
