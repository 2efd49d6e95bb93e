"""Given the same cards, the kernels and the plain round pay the same, round by round."""

from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import product
from random import Random

import numpy as np
import pytest
from stacking import Stack

from upcard import Card, Chart, Rules
from upcard.game.bonuses import Feat, Suiting, bonus_of
from upcard.game.cards import DECK, UPCARDS
from upcard.game.round import Round
from upcard.game.showing import columns
from upcard.game.view import Phase
from upcard.records import changed
from upcard.simulator.chunks import new_work
from upcard.simulator.deck import Kinds, kinds_of
from upcard.simulator.kernel.batches import play_batches
from upcard.simulator.kernel.layout import BY_COUNT, GROUP, RESULT, ROUNDS, width_without_detail
from upcard.simulator.paths import shoe_results
from upcard.simulator.tables import compile_plan
from upcard.simulator.tally import counts_of
from upcard.solver.best_chart import chart_of
from upcard.strategy.codes import Code
from upcard.strategy.counts import Count, DeckEstimate, Rounding
from upcard.strategy.indices import IndexPlay, Indices, illustrious_18
from upcard.strategy.plan import Plan
from upcard.strategy.player import CardCounter, choose
from upcard.strategy.ramp import Ramp
from upcard.strategy.rows import PAIR_ROWS, ROWS
from upcard.strategy.variant_rows import VARIANT_ROWS

from support import EVERY_RULE, VARIANT_RULES, random_chart

BET = 1000
QUICK, GENERAL = "quick", "general"


def plain_rounds(plan, cards, ended=lambda round_: None):
    """For each round of a shoe: the cards dealt before it, the count, and the player's result."""
    rules, chart, dealt, rounds = plan.rules, chart_of(plan), 0, []
    counter = CardCounter(plan.count or Count.parse("hi-lo"), rules)
    while dealt < rules.cut:
        round_, began = Round(rules, [BET] * plan.seats), dealt
        count = counter.reading if plan.count else 0
        while round_.phase is not Phase.OVER:
            if round_.phase is Phase.CARD:
                if dealt == rules.shoe_size:
                    counter.restart(began + round_.view().hole_card_hidden)
                counter.watch(round_.deal(cards[dealt]))
                dealt += 1
            elif (view := round_.view()).turn[0] < plan.seats - plan.spots:
                counter.watch(round_.act(choose(view, rules, chart)))
            else:
                indices = plan.indices if plan.count else None
                counter.watch(round_.act(choose(view, rules, chart, indices, counter.to_play_by)))
        rounds.append((began, count, sum(round_.results[-plan.spots :]) / BET))
        ended(round_)
    return rounds, dealt


def for_stacking(plan, *, plain):
    """With a shoe's table of its own, whose cut card may be moved."""
    tables = compile_plan(plan, plain=plain, detail=False)
    return tables._replace(
        shoe=changed(tables.shoe, ready=tables.shoe.cards),
        run=changed(tables.run, quick=plain and tables.run.quick),
    )


def kernel_shoe(tables, work, cut, log=None):
    """Play the stacked shoe from its top up to the cut. Gives the sums by count."""
    tables.shoe.cut = cut
    counts = 2 * tables.counting.reach + 1
    tallies = np.zeros((1, width_without_detail(counts > 1)))
    play_batches(tables, work, tallies, np.zeros((0, 0)) if log is None else log, 1, True)
    return tallies[0, BY_COUNT:][: GROUP * counts].reshape(-1, GROUP)[:, [ROUNDS, RESULT]]


def shuffled(rules, random):
    return random.sample(rules.deck * rules.decks, rules.shoe_size)


def check(plan, shoes, *ways, stack=shuffled, ended=lambda round_: None):
    by_way = {way: for_stacking(plan, plain=way == QUICK) for way in ways}
    random, counts = Random(str(plan.rules)), counts_of(plan)
    for _ in range(shoes):
        cards = stack(plan.rules, random)
        work, expected = Stack(kinds_of(plan), cards).work(), np.zeros((len(counts), 2))
        # Moving the cut card back a round at a time lays bare each round's own result.
        for began, count, result in plain_rounds(plan, cards, ended)[0]:
            expected[counts.index(count)] += 1, result
            for way, tables in by_way.items():
                sums = kernel_shoe(tables, work, began + 1)
                assert abs(sums - expected).max() <= 1e-9, (way, began, count, cards[began:][:20])


@cache
def random_indices(seed, shown=UPCARDS):
    """A seed from `VARIANT_RULES` gives some for the variants' rows, in the chart or not."""
    random, plays = Random(f"indices {seed}"), []
    sides = dict.fromkeys(ROWS, (("S", "H"), ("D", "H"), ("SR", "H")))
    sides |= {row: (*sides[row], ("P", "S")) for row in PAIR_ROWS}
    for row, kind in VARIANT_ROWS.items() if seed in VARIANT_RULES else ():
        if random.random() < 0.15:
            sides[row] = (("D/S", "S"), ("SR/S", "S")) if kind.doubled else sides["16"]
    for row in sides:
        for upcard in shown:
            for codes in random.sample(sides[row], random.choice([0, 1, 1, 2])):
                above, below = map(Code, random.sample(codes, 2))
                plays.append(IndexPlay(row, upcard, random.randint(-3, 3), above, below))
    return Indices(tuple(plays), insurance=0)


@pytest.mark.parametrize("words", EVERY_RULE)
def test_every_rule(words):
    check(Plan(Rules.parse(words).changed("8D 85%"), random_chart(words)), 10, QUICK, GENERAL)


@pytest.mark.parametrize("seats", [(1, 1), (4, 2)], ids=["alone", "with others"])
@pytest.mark.parametrize("words", EVERY_RULE)
def test_every_rule_with_a_count_and_indices(words, seats):
    rules, count, indices = (
        Rules.parse(words).changed("4D 60%"),
        Count.parse("zen"),
        random_indices(words, columns(Rules.parse(words))),
    )
    plan = Plan(rules, random_chart(words), count, indices, seats=seats[0], spots=seats[1])
    check(plan, 10, QUICK)


def test_indices_tell_hands_apart_that_the_chart_and_the_game_do_not():
    plays = [
        IndexPlay(row, upcard, 0, Code.HIT, Code.STAND)
        for row, kind in VARIANT_ROWS.items()
        if kind.ranks or (kind.cards == 4 and not kind.doubled)
        for upcard in UPCARDS
    ]
    plan = Plan(Rules.parse("4D 60%"), None, Count.parse("hi-lo"), Indices(tuple(plays)))
    check(plan, 10, QUICK)


@pytest.mark.parametrize(
    ("name", "rounding", "estimate"),
    [
        ("halves", "floor", "exact"),
        ("halves", "nearest", "half"),
        ("hi-lo", "truncate", "quarter"),
        ("hi-lo", "nearest", "whole"),
        ("red-7", "floor", "exact"),
        ("ko", "floor", "exact"),
    ],
)
@pytest.mark.parametrize("deck", ["", "SPANISH"])
def test_every_way_of_counting(name, rounding, estimate, deck):
    count = Count.parse(name)
    count = replace(count, rounding=Rounding(rounding), deck_estimate=DeckEstimate(estimate))
    plan = Plan(Rules.parse(f"2D 65% LS {deck}"), None, count, random_indices(name))
    check(plan, 20, QUICK)


@pytest.mark.parametrize(
    ("name", "rounding", "estimate"),
    [
        ("hi-lo", "floor", "exact"),
        ("halves", "nearest", "half"),
        ("zen", "truncate", "quarter"),
        ("ko", "floor", "exact"),
    ],
)
def test_indices_with_fractions(name, rounding, estimate):
    count = Count.parse(name)
    count = replace(count, rounding=Rounding(rounding), deck_estimate=DeckEstimate(estimate))
    random, some = Random(name), (-2.5, -1, -0.8, -0.5, -0.01, 0, 0.01, 0.5, 0.8, 1, 1.33, 2.4, 3)
    plays = tuple(replace(play, index=random.choice(some)) for play in random_indices(name).plays)
    indices = Indices(plays, insurance=random.choice([0.01, 0.8]))
    check(Plan(Rules.parse("2D 65% LS"), None, count, indices), 20, QUICK, GENERAL)


@pytest.mark.parametrize("name", ["kiss-3", "r-1 1 1 1 1 1 0 0 0 -1", "-1 1 1 1 1 1 0 0 0 b-2"])
@pytest.mark.parametrize(("words", "way"), [("2D LS", QUICK), ("spanish-21 2D", GENERAL)])
def test_any_rank_may_go_by_colour(name, words, way):
    count = Count.parse(name).starting_at(0)
    check(Plan(Rules.parse(words), None, count, random_indices(name)), 10, way)


def rich_in_bonuses(rules, random):
    """Mostly sixes, sevens and eights, in long runs of one suit."""
    cards = []
    while len(cards) < rules.shoe_size:
        suit = random.choice("♠♠♥♦♣")
        cards += [Card(face, suit) for face in random.choices("66777788K", k=random.randint(1, 12))]
    return cards[: rules.shoe_size]


@pytest.mark.parametrize(
    ("words", "seats", "way"),
    [
        ("spanish-21 SP2", 1, QUICK),
        ("spanish-21 SP3", 3, GENERAL),
        ("BONUS21 ENHC FREESPLIT SP2", 1, GENERAL),
    ],
)
def test_every_suit_bonus_with_and_without_a_split(words, seats, way):
    rules, paid = Rules.parse(words).changed("8D 85%"), set()
    codes = dict.fromkeys(("13", "14", "15"), Code.HIT)
    cells = {(row, up): codes.get(row, Code.STAND) for row in ROWS for up in UPCARDS}
    for pair, up in product(("6-6", "7-7", "8-8"), UPCARDS):
        cells[pair, up] = Code.SPLIT if up % 2 else Code.HIT

    def note_bonuses(round_):
        for hand in round_.view().seats[-1].hands:
            if bonus := bonus_of(hand, rules):
                paid.add((bonus.feat, bonus.suiting, hand.from_split))

    plan = Plan(rules, Chart(cells), seats=seats)
    check(plan, 25, way, stack=rich_in_bonuses, ended=note_bonuses)
    feats = Feat.SIX_SEVEN_EIGHT, Feat.THREE_SEVENS
    assert paid >= set(product(feats, Suiting, (False, True)))


@pytest.mark.parametrize("words", ["1D 100%", "1D 90% ENHC"])
def test_seven_seats_finish_a_deck_from_its_discards(words):
    rules, count, random = Rules.parse(words), Count.parse("hi-lo"), Random(1)
    plan = Plan(rules, None, count, illustrious_18(rules, count), Ramp.parse("0:1,1:3"), 7, 3)
    tables, ran_out = for_stacking(plan, plain=False), 0
    for _ in range(100):
        cards, log = random.sample(DECK, len(DECK)), np.zeros((1, 10))
        work = Stack(Kinds(), cards).work()
        kernel_shoe(tables, work, rules.cut, log)
        again = work.shoes.cards[: work.dealing.place * work.dealing.ran_out, 0].tolist()
        rounds, dealt = plain_rounds(plan, cards + [Kinds().cards[kind] for kind in again])
        assert shoe_results(log).results.tolist() == [plan.bet(c) * won for _, c, won in rounds]
        assert len(again) == max(dealt - len(DECK), 0)
        assert Counter(again) <= Counter(map(Kinds().of, cards[: rounds[-1][0]]))
        ran_out += bool(again)
    assert ran_out > 50


def test_a_tally_that_is_too_narrow_is_refused():
    tables = for_stacking(Plan(Rules(), count=Count.parse("hi-lo")), plain=False)
    tallies = np.zeros((1, width_without_detail(has_count=False)))
    with pytest.raises(OverflowError, match="sums"):
        play_batches(tables, new_work(1, 0), tallies, np.zeros((0, 0)), 1, False)
