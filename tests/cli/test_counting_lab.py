"""`counts`, `indices`, `bets`, `risk` and `compare`, as a user runs them."""

import csv
import json
import shlex
from math import exp
from pathlib import Path

import pytest


@pytest.fixture
def run(upcard, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda command: upcard(*shlex.split(command))


def test_the_whole_routine(run):
    made = run(
        "indices --rules '2D LS' --count zen --rounds 1M --best 9 --json --out i.json --out c.svg"
    )
    assert json.loads(Path("i.json").read_text()) == made.json
    assert [
        {"row", "upcard", "index", "at_or_above", "below", "gain"} < set(p)
        for p in made.json["plays"]
    ] == [True] * 9
    assert "<svg" in Path("c.svg").read_text()

    game = "--rules '2D LS' --count zen --indices i.json"
    limits = "--bankroll 20000 --min-bet 25 --max-bet 300 --rounds 1M --seed 1"
    best = run(f"bets {game} {limits} --out plan.toml --json").json
    assert (best["ramp"]["-3"], best["ramp"]["12"]) == (25, 300)
    assert best["ruin"] == pytest.approx(exp(-2 * best["ev"] * 20_000 / best["sd"] ** 2))

    result = run("simulate --plan plan.toml --rounds 1M --seed 1 --json").json
    assert (25 * result["ev"], result["score"]) == pytest.approx((best["ev"], best["score"]))
    risk = run("risk --plan plan.toml --study-rounds 1M --seed 1 --json").json
    assert (risk["ruin"], risk["ruin_se"]) == (best["ruin"], best["ruin_se"])
    assert "Risk of ruin" in run("bets --plan plan.toml --rounds 1M --seed 1").out
    assert len(run("indices --plan plan.toml --indices i.json --best 2 --json").json["plays"]) == 2
    assert run("edge --plan plan.toml --json").json == run("edge --rules '2D LS' --json").json


def test_counts(run):
    (own,) = run("counts --count '-1 1 1 1 1 1 0 0 0 -1' --json").json["counts"]
    assert own["insurance_correlation"] == pytest.approx(0.76, abs=0.001)
    assert "running from -20" in run("counts").out


def test_risk(run):
    trip = run("risk --ev 1% --sd 2.5 --bankroll 200 --rounds 10k --risk 5% --goal 100 --json").json
    assert (trip["ruin"], trip["n0"]) == pytest.approx((0.2968, 62_500), abs=5e-5)
    assert {"lifetime_ruin", "bankroll_needed", "goal"} < set(trip)
    assert run("risk --ev -0.005 --sd 1.15 --bankroll 100 --json").json["ruin"] == 1
    assert "4.076%" in run("risk --ev 0.01 --sd 2.5 --bankroll 1,000").out


def test_compare_combines_things_of_different_kinds(run):
    command = "compare 2D 1D 50% CUT36 hi-lo --rules 'H17 CUT260' --spread 6 --rounds 300k"
    plans = run(f"{command} --json --out grid.csv").json["plans"]
    assert [plan["name"] for plan in plans][:2] == ["2D, 50%, hi-lo", "2D, CUT36, hi-lo"]
    assert plans[3]["rules"] == "1D H17 DA2 DAS SP4 CUT36"
    assert plans[3]["ev"] - plans[2]["ev"] > 4 * plans[3]["ev_se"]
    with Path("grid.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [float(row["ev"]) for row in csv.DictReader(file)] == [plan["ev"] for plan in plans]
    assert "SCORE" in run(command).out


def test_compare_plan_files_and_keep_their_names_as_text(run):
    Path("=a.toml").write_text('rules = "H17"')
    Path("b.toml").write_text('rules = "S17"\nunit = 10\nbankroll = 500')
    assert "Risk of ruin" in run("compare =a.toml b.toml --rounds 10k --out out.csv").out
    assert Path("out.csv").read_text().splitlines()[1].startswith("'=a.toml,6D H17")


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("indices", "--count"),
        ("indices --count ko --out i.doc", "must end in"),
        ("indices --count ko --out gone/i.json", "cannot write"),
        ("bets --count ko --bankroll 1000", "maximum bet"),
        ("bets --bankroll 1000 --max-bet 10", "needs a count"),
        ("bets --count ko --max-bet 10", "bankroll"),
        ("bets --count ko --bankroll 1000 --min-bet 50 --max-bet 10", "maximum bet, 10"),
        ("bets --count ko --bankroll 1000 --max-bet 10 --kelly 1 --risk 5%", "not both"),
        ("bets --count ko --bankroll 1000 --max-bet 10 --risk 5", "between 0 and 1"),
        ("risk --ev 0.01 --bankroll 100", "--sd"),
        ("risk --ev 0.01 --sd 0 --bankroll 100", "SD must be above 0"),
        ("risk --ev 0.01 --sd 1 --bankroll -5", "bankroll must be above 0"),
        ("risk --ev 0.01 --sd 1 --bankroll 5 --rounds 0", "rounds must be above 0"),
        ("risk --ev 0.01 --sd 1", "give a bankroll"),
        ("compare hi-lo", "2 to 500"),
        ("compare hi-lo zne", "did you mean zen"),
        ("compare hi-lo zen --indices i18", "zen: i18 is for hi-lo"),
    ],
)
def test_bad_input_is_refused_before_any_work(run, home, command, message):
    ran = run(command)
    assert (ran.status, ran.out) == (2, "")
    assert message in ran.err
    assert not home.exists()
