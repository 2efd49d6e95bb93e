import pytest


def test_the_default_is_six_seats_for_100_000_matches(upcard):
    result = upcard("tournament", "--seed", 1, "--json").json
    assert [seat["name"] for seat in result["seats"]] == ["keep", "21", "20", "19", "18", "17"]
    assert set(result["seats"][0]) == {"name", "win", "win_se"}
    assert (result["matches"], result["draw"], result["winner"]) == (100_000, "cards", "19")


def test_seats_may_be_typed_with_commas_and_in_any_case(upcard):
    options = ("--matches", "1k", "--seed", 1, "--json", "--draw")
    typed = upcard("tournament", "KEEP,17,", "19", *options, "Ranks").json
    assert typed == upcard("tournament", "keep", 17, 19, *options, "ranks").json


def test_the_text_names_a_winner_or_says_that_it_cannot(upcard):
    assert "The winner is seat 2 (17)" in upcard("tournament", 21, 17, "--seed", 1).out
    assert "Too close to call" in upcard("tournament", 17, 17, "--seed", 1, "--matches", 100).out


def test_plot(upcard, tmp_path):
    assert upcard("tournament", "--plot", tmp_path / "seats.svg", "--seed", 1).status == 0
    assert "Hit to 19" in (tmp_path / "seats.svg").read_text()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["21"] * 12, "--decks 2"),
        (["hold"], "'hold' is not a seat"),
        (["--matches", "0"], "matches must be from 1"),
        (["--decks", "0"], "decks must be from 1"),
        (["--matches", "1e12", "--plot", "seats.gif"], ".png, .svg or .pdf"),
    ],
)
def test_bad_input(upcard, arguments, cause):
    ran = upcard("tournament", *arguments)
    assert (ran.status, ran.out) == (2, "")
    assert cause in ran.err
