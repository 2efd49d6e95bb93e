"""Walking every branch of the round over a small shoe gives the solver's EV."""

from functools import cache

import pytest

from upcard import Rules, solve
from upcard.game.actions import Action, legal_actions
from upcard.game.cards import RANKS, Card, card_of
from upcard.game.hand import Hand
from upcard.game.round import Round
from upcard.game.view import Phase
from upcard.solver.advice import advise
from upcard.solver.column import Column, best_action
from upcard.strategy.player import choose

from support import VARIED_RULES, random_chart

BET = 1000
SHOES = {"A 8 T": (4, 0, 0, 0, 0, 0, 0, 5, 0, 11), "A 5 6 T": (1, 0, 0, 0, 2, 2, 0, 0, 0, 13)}


def position(round_):
    """All that the rest of the round depends on, but for the shoe."""
    view = round_.view()
    hands = [
        (hand.total, hand.soft, hand.stake, hand.surrendered, min(len(hand.cards), 3), hand.is_pair)
        for hand in view.seats[0].hands
    ]
    last = getattr(round_.events[-1], "hand", len(hands)) if round_.events else 0
    acted = getattr(round_.events[-1], "action", None) if round_.events else None
    dealer = view.dealer.total, view.dealer.soft, len(view.dealer.cards) == 2
    deal = tuple(round_.history[: 3 + round_.rules.has_hole_card])
    return view.phase, tuple(sorted(hands[:last])), tuple(hands[last:]), acted, dealer, deal


def walk(rules, shoe, play, dealt=()):
    """The mean result over every order of the cards that can follow those `dealt`."""
    known = {}

    def value(round_, left):
        while round_.actions:
            round_.act(play(round_))
        if round_.phase is Phase.OVER:
            return round_.results[0] / BET
        hands = round_.view().seats[0].hands
        key = position(round_), left, tuple(sorted(card.rank for card in hands[-1].cards))
        key += (playing_cards(round_),)
        if key not in known:
            known[key] = sum(
                count
                * value(Round(rules, [BET], [*round_.history, card_of(rank)]), less(left, rank))
                for rank, count in zip(RANKS, left, strict=True)
                if count
            ) / sum(left)
        return known[key]

    for rank in dealt:
        shoe = less(shoe, rank)
    return value(Round(rules, [BET], map(card_of, dealt)), shoe)


def playing_cards(round_):
    """Best play goes by the cards of the hand in play, not by its total alone."""
    hands = round_.view().seats[0].hands
    last = getattr(round_.events[-1], "hand", None) if round_.events else None
    return () if last is None else tuple(sorted(card.rank for card in hands[last].cards))


def less(shoe, rank):
    return tuple(count - (other == rank) for other, count in zip(RANKS, shoe, strict=True))


def best_play(rules, shoe):
    column = cache(lambda upcard: Column(rules, shoe, upcard))

    def play(round_):
        view = round_.view()
        if view.phase is Phase.INSURANCE:
            return Action.DECLINE
        if view.hand.from_split and Action.SPLIT in view.actions:
            return Action.SPLIT
        evs = column(view.upcard.rank).evs_before_peek(Hand(view.hand.cards))
        if view.phase is Phase.EARLY_SURRENDER:
            return Action.SURRENDER if best_action(evs) is Action.SURRENDER else Action.DECLINE
        return best_action({action: evs[action] for action in view.actions})

    return play


@pytest.mark.parametrize("shoe", SHOES.values(), ids=SHOES)
@pytest.mark.parametrize("words", VARIED_RULES)
def test_best_play(words, shoe):
    rules = Rules.parse(words)
    walked = walk(rules, shoe, best_play(rules, shoe))
    assert solve(rules, shoe).ev == pytest.approx(walked, abs=1e-12)


@pytest.mark.parametrize("shoe", SHOES.values(), ids=SHOES)
@pytest.mark.parametrize("words", VARIED_RULES)
def test_any_chart(words, shoe):
    rules, chart = Rules.parse(words), random_chart(words, split=("A-A", "8-8", "5-5"))
    walked = walk(rules, shoe, lambda round_: choose(round_.view(), rules, chart))
    assert solve(rules, shoe, chart=chart).ev == pytest.approx(walked, abs=1e-12)


@pytest.mark.parametrize("upcard", [1, 10])
@pytest.mark.parametrize("words", ["ES SP2", "LS SP2", "ENHC LS SP2", "OBO LS SP2", "OBO ES SP2"])
def test_each_action_of_a_hand(words, upcard):
    rules, shoe, hand = Rules.parse(words), (3, 0, 1, 0, 0, 0, 0, 3, 0, 6), Hand.of(8, 8)
    advice, best = advise(rules, hand, upcard, shoe), best_play(rules, shoe)
    assert advice.after_peek == (words == "LS SP2")
    assert tuple(advice.evs) == legal_actions(hand, upcard, rules)
    for action, ev in advice.evs.items():

        def play(round_, action=action):
            if round_.phase is Phase.INSURANCE or not round_.view().hand.is_starting:
                return best(round_)
            return action if action in round_.actions else Action.DECLINE

        walked = walk(rules, shoe, play, dealt=(8, upcard, 8))
        if advice.after_peek:
            natural = shoe[Card("10" if upcard == 1 else "A").rank - 1] / (sum(shoe) - 3)
            walked = (walked + natural) / (1 - natural)
        assert ev == pytest.approx(walked, abs=1e-12), action
