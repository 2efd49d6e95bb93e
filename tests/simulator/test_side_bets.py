"""Simulated side bets: against the plain round, against their exact odds, and their error bars."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest
from stacking import Stack

from upcard import Phase, Round, read_plan, simulate, solve
from upcard.game.events import SideBetSettled
from upcard.game.usual_side_bets import USUAL
from upcard.records import changed
from upcard.simulator.deck import kinds_of
from upcard.simulator.effort import Effort
from upcard.simulator.kernel import layout
from upcard.simulator.kernel.batches import play_batches
from upcard.simulator.paths import bankroll_paths
from upcard.simulator.tables import compile_plan
from upcard.simulator.tally import tally_width
from upcard.solver.best_chart import chart_of
from upcard.strategy.player import CardCounter, choose

from support import agrees, random_chart

BET, NINE = 1000, list(USUAL)
NATURALS = {
    "name": "naturals",
    "cards": "each-and-upcard",
    "pays": [{"hand": "same-colour dealer-natural", "pays": 9}, {"hand": "pair", "pays": 0}],
}
"""Unlike the queens of hearts, this often waits for the dealer's second card."""
JACKPOT = {"cards": "player-and-upcard", "pays": [{"hand": "7-7-7 hearts", "pays": 200_000}]}
GAMES = ["H17", "ENHC LS", "OBO ES", "NBJ", "spanish-21", "free-bet", "double-exposure", "CHARLIE5"]


def by_the_round(plan, cards):
    """The rounds, the sum of their squares, their wins, and each side bet's total."""
    rules, chart, cards, wholes = plan.rules, chart_of(plan), iter(cards), []
    counters = [CardCounter(side.count or plan.count, rules) for side in plan.side_bets]
    counter, totals, dealt = CardCounter(plan.count, rules), np.zeros(len(counters)), 0
    while dealt < rules.cut:
        bet = plan.bet(counter.reading)
        readings = zip(plan.side_bets, counters, strict=True)
        stakes = {side.bet: int(BET * side.stake(own.reading)) for side, own in readings if bet}
        by_seat = [{}] * plan.other_seats + [stakes] * plan.spots_at(counter.reading)
        round_ = Round(rules, [BET] * len(by_seat), side_bets=by_seat)
        while round_.phase is not Phase.OVER:
            if round_.phase is Phase.CARD:
                round_.deal(next(cards))
                dealt += 1
            else:
                round_.act(choose(round_.view(), rules, chart))
        for watcher in (counter, *counters):
            watcher.watch(round_.events)
        settled = [event for event in round_.events if isinstance(event, SideBetSettled)]
        won = [sum(e.net for e in settled if e.bet == side.bet) for side in plan.side_bets]
        wholes.append((bet * (sum(round_.results[plan.other_seats :]) - sum(won)) + sum(won)) / BET)
        totals += np.divide(won, BET)
    return [len(wholes), sum(np.square(wholes)), sum(np.greater(wholes, 0)), *totals]


def by_the_kernel(tables, plan, cards):
    tables = tables._replace(shoe=changed(tables.shoe, ready=len(cards)))
    work, tallies = Stack(kinds_of(plan), cards).work(), np.zeros((1, tally_width(plan, False)))
    play_batches(tables, work, tallies, np.zeros((0, 0)), 1, True)
    (sums,) = tallies
    totals = sums[layout.BY_SIDE_BET + layout.SIDE_RESULT :: layout.SIDE_GROUP]
    rounds = sums[layout.BY_COUNT + layout.ROUNDS : layout.BY_STAGE : layout.GROUP].sum()
    whole = sums[[layout.WHOLE_SQUARE, layout.WHOLE_WINS]]
    return [rounds, *whole, *totals[: len(plan.side_bets)]]


@pytest.mark.parametrize("seats", [(1, 1), (3, 2)], ids=["alone", "with others"])
@pytest.mark.parametrize("words", GAMES)
def test_card_for_card(words, seats):
    plan = read_plan(
        rules=words,
        change="4D 75%",
        count="hi-lo",
        ramp="-3:0,-2:1,1:3",
        seats=seats[0],
        spots=seats[1],
        side_bets=[*NINE, NATURALS],
        side_ramp=["none"] * 4 + ["-1:2,0:0,2:0.5"] * 6,
        side_tags=["none", "zen"] * 5,
    )
    plan, random = replace(plan, chart=random_chart(words)), Random(words)
    both = [compile_plan(plan, plain=plain, detail=False) for plain in (True, False)]
    for _ in range(8):
        cards = random.sample(plan.rules.deck * 4, plan.rules.shoe_size)
        expected = by_the_round(plan, cards)
        for tables in both:
            assert by_the_kernel(tables, plan, cards) == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("plain", [True, False], ids=["plain", "luck out"])
@pytest.mark.parametrize(
    ("words", "settings"),
    [
        ("6D H17", {}),
        ("1D ENHC", {"seats": 3, "spots": 2}),
        ("2D spanish-21", {"count": "red-7"}),
        ("double-exposure", {}),
    ],
)
def test_a_fresh_shoe_gives_the_exact_ev(words, settings, plain):
    rules = " ".join([*reversed(words.split()), "CSM"])
    plan = read_plan(rules=rules, side_bets=[*NINE, NATURALS], **settings)
    result = simulate(plan, rounds=200_000, seed=1, plain=plain)
    for side in result.side_bets.values():
        assert side.played == 1
        assert agrees(side.ev, side.ev_se, plan.spots * side.exact)
    whole = result.exact + sum(side.exact for side in result.side_bets.values())
    assert agrees(result.ev, result.ev_se, plan.spots * whole)


@pytest.mark.parametrize("settings", [{"rules": "2D 80%"}, {"rules": "1D 100% ENHC", "seats": 7}])
def test_taking_the_luck_out_keeps_the_ev_deep_in_a_shoe(settings):
    plan = read_plan(**settings, count="red-7", side_bets=[*NINE, NATURALS], side_ramp="0:0,1:2")
    plain, adjusted = (simulate(plan, rounds=300_000, seed=2, plain=p) for p in (True, False))
    for name, side in plain.side_bets.items():
        assert side.played == adjusted.side_bets[name].played < 0.6
        assert agrees(side.ev, side.ev_se, adjusted.side_bets[name].ev)
    assert adjusted.ev_se < plain.ev_se


def test_faces_are_dealt_without_replacement():
    """One deck has no two cards alike, even when its discards are shuffled back."""
    twins = {"cards": "each-and-upcard", "pays": [{"hand": "same-rank suited", "pays": 99}]}
    for seats in (1, 7):
        run = simulate("1D 100%", side_bets=twins, seats=seats, rounds=1e5, seed=1, plain=True)
        assert run.side_bets["side-bet"].ev == -1


def test_a_side_bet_on_the_deal_changes_no_card_and_adds_its_own_spread():
    alone = simulate("CSM", rounds=500_000, seed=3, plain=True)
    both = simulate("CSM", rounds=500_000, seed=3, plain=True, side_bets="perfect-pairs")
    assert both.ev - both.side_bets["perfect-pairs"].ev == pytest.approx(alone.ev, abs=1e-12)
    side = solve(side_bets="perfect-pairs").side_bets["perfect-pairs"]
    # A pair is a slightly better hand than others, which adds a little more.
    assert both.sd == pytest.approx((alone.sd**2 + side.sd**2) ** 0.5, rel=0.03)


@pytest.mark.parametrize("plain", [True, False], ids=["plain", "luck out"])
def test_error_bars_allow_for_a_pay_that_has_not_come(plain):
    """This one comes once in 250,000 rounds."""
    exact = solve(side_bets=JACKPOT).side_bets["side-bet"]
    for seed in range(5):
        result = simulate("CSM", side_bets=JACKPOT, rounds=20_000, seed=seed, plain=plain)
        side = result.side_bets["side-bet"]
        assert agrees(side.ev, side.ev_se, exact.ev)
        assert agrees(result.ev, result.ev_se, result.exact + exact.ev)
        assert agrees(result.sd, result.sd_se, exact.sd)


def test_a_strategy_of_your_own_has_them_too():
    plan = read_plan(rules="CSM", spots=2, side_bets=["under-13", "buster"], side_ramp="2")
    result = simulate(plan, strategy=lambda view: "stand", rounds=3000, seed=1, detail=True)
    for side in result.side_bets.values():
        assert agrees(side.ev, side.ev_se, 4 * side.exact)
    main = sum(result * share.probability for result, share in result.detail.outcomes.items())
    assert result.ev == pytest.approx(2 * main + sum(s.ev for s in result.side_bets.values()))


def test_a_bankroll_follows_the_whole_round():
    plan = read_plan(side_bets="over-13:0", side_ramp="100")
    (path,) = bankroll_paths(plan, Effort(1000, 1), 1)
    assert -60 < path[-1] / 1000 < -45


def test_they_are_staked_on_each_spot_that_a_ramp_plays():
    plan = read_plan(rules="CSM", count="hi-lo", ramp="0:2x3", side_bets=["under-13", "buster"])
    result = simulate(plan, rounds=50_000, seed=1)
    for side in result.side_bets.values():
        assert agrees(side.ev, side.ev_se, plan.most_spots * side.exact)
    wagered = plan.most_spots * (plan.bet(0) + 2)
    assert result.betting.ev_per_bet == pytest.approx(result.ev / wagered)
