import pytest

from support import TEXTBOOK_CHART, exact

REMOVAL, DEALER = exact("removal"), exact("dealer")
ENDS = {f"{total}": f"p{total}" for total in range(17, 22)}
ENDS |= {"bust": "p_bust", "natural": "p_blackjack"}


@pytest.mark.parametrize("rules", sorted({row["rules"] for row in REMOVAL}))
def test_effects_of_removal_are_exact(upcard, rules):
    names = {"T": "10"}
    rows = (row for row in REMOVAL if row["rules"] == rules)
    expected = {names.get(row["removed"], row["removed"]): float(row["change"]) for row in rows}
    found = upcard("edge", "--rules", rules, "--removal", "--json").json["removal"]
    assert found == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("decks", "16")
@pytest.mark.parametrize("soft17", ["S17", "H17"])
def test_the_dealers_odds_are_exact(upcard, decks, soft17):
    found = upcard("edge", "--rules", f"{decks}D {soft17}", "--dealer", "--json").json
    rows = [row for row in DEALER if (row["decks"], row["soft17"]) == (decks, soft17)]
    assert len(rows) == 20
    for row in rows:
        key = "dealer" if row["conditioning"] == "unconditional" else "dealer_without_natural"
        expected = {end: float(row[column]) for end, column in ENDS.items()}
        assert found[key][row["upcard"].replace("T", "10")] == pytest.approx(expected, abs=1e-9)


def test_extras_come_only_when_asked_for(upcard):
    assert not {"removal", "dealer"} & set(upcard("edge", "--json").json)
    text = upcard("edge", "--removal", "--dealer").out
    assert all(part in text for part in ("House edge", "+0.1263%", "A, no natural", "42.284"))


def test_removal_follows_the_shoe_and_the_chart(upcard):
    def edge(shoe, *more):
        return upcard("edge", "--shoe", shoe, "--chart", TEXTBOOK_CHART, "--json", *more).json

    found = edge("0 4 4 4 4 4 4 4 4 16", "--removal", "--dealer")
    assert found["removal"]["5"] == edge("0 4 4 4 3 4 4 4 4 16")["ev"] - found["ev"]
    assert "A" not in found["removal"] | found["dealer"]


def test_a_dealer_who_is_sure_of_a_natural(upcard):
    found = upcard("edge", "--shoe", "1 0 0 0 0 0 0 0 0 30", "--dealer", "--json").json
    assert found["dealer"]["A"]["natural"] == pytest.approx(1)
    assert list(found["dealer_without_natural"]) == ["10"]


def test_a_shoe_with_no_card_to_spare(upcard):
    ran = upcard("edge", "--shoe", "0 0 0 0 0 0 0 0 0 15", "--removal")
    assert (ran.status, ran.out) == (2, "")
    assert "with one 10 removed, the shoe is too small" in ran.err
