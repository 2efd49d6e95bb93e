"""The solver against an independent analyzer's figures, and published ones."""

from functools import cache

import pytest

from upcard import Rules, solve
from upcard.game.actions import Action
from upcard.game.cards import RANKS, Card
from upcard.game.composition import full_shoe, parse_counts
from upcard.game.hand import Hand
from upcard.game.showing import Showing
from upcard.solver.column import Column, best_action
from upcard.solver.dealer import dealer_odds

from support import DATA, chart_file, exact


def near(figure):
    return pytest.approx(float(figure), abs=1e-9)


@pytest.mark.parametrize("row", exact("games") + exact("shoes"), ids=lambda row: row["rules"])
def test_the_ev_of_a_round(row):
    shoe = parse_counts(row["shoe"]) if "shoe" in row else None
    assert solve(Rules.parse(row["rules"]), shoe).ev == near(row["ev"])


@pytest.mark.parametrize("row", exact("charts"), ids=lambda row: row["chart"])
def test_the_ev_of_a_chart(row):
    chart = chart_file(DATA / "charts" / row["chart"])
    assert solve(Rules.parse(row["rules"]), chart=chart).ev == near(row["ev"])


def test_the_ev_of_each_action():
    @cache
    def column(words, upcard):
        rules = Rules.parse(words)
        return Column(rules, full_shoe(rules), Showing(Card.parse(upcard).rank))

    for row in exact("hands"):
        evs = column(row["rules"], row["upcard"]).evs(Hand.parse(row["cards"]))
        actions = ("stand", "hit", "double", "split")
        assert evs == {action: near(row[action]) for action in actions if row[action]}, row
        assert best_action(evs) == row["best"], row


def test_the_dealers_odds():
    for row in exact("dealer"):
        rules = Rules.parse(f"{row['decks']}D {row['soft17']}")
        no_natural = row["conditioning"] == "no_blackjack"
        odds = dealer_odds(rules, Card.parse(row["upcard"]).rank, no_natural=no_natural)
        expected = {str(total): row[f"p{total}"] for total in range(17, 22)}
        expected |= {"bust": row["p_bust"], "natural": row["p_blackjack"] or 0}
        assert odds == {end: near(chance) for end, chance in expected.items()}, row


@pytest.mark.parametrize(
    ("rules", "percent"),
    [("6D H17 ENHC", 0.72705), ("6D H17 NDAS ENHC", 0.86975), ("8D H17 LS HSA", 0.373)],
)
def test_published_edges(rules, percent):
    """From the Wizard of Odds, bjstrat.net and hhoppe/blackjack."""
    assert -100 * solve(Rules.parse(rules)).ev == pytest.approx(percent, abs=0.002)


@pytest.mark.parametrize("words", ["", "1D H17 LS RSA", "ES HSA"])
def test_original_bets_only_is_worth_a_peek(words):
    rules = Rules.parse(words)
    assert solve(rules.changed("OBO")).ev == near(solve(rules).ev)


def test_doubling_late_changes_nothing_for_split_aces_that_cannot_double():
    shoe, aces = (15, 6, 12, 4, 8, 3, 3, 3, 13, 39), Hand.of(1, 1)
    for upcard in RANKS:
        late, usual = (
            Column(Rules.parse(words), shoe, Showing(upcard)).evs(aces)[Action.SPLIT]
            for words in ("DAN HSA", "HSA")
        )
        assert late == near(usual), upcard
