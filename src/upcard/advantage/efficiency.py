"""Playing efficiency, by Peter Griffin's method: docs/method.md sets it out."""

from dataclasses import replace
from functools import lru_cache
from math import fsum, sqrt
from statistics import NormalDist, correlation, pstdev
from typing import NamedTuple

from upcard.game.actions import Action
from upcard.game.cards import ACE, RANKS, TEN, card_of
from upcard.game.composition import Counts, full_shoe, without
from upcard.game.hand import Hand
from upcard.game.options import Shuffle
from upcard.game.payout import insurance_ev
from upcard.game.rules import Rules
from upcard.game.showing import Showing, showings
from upcard.solver.column import Column, best_action
from upcard.solver.graph import STARTING_HANDS
from upcard.solver.row_values import row_evs
from upcard.strategy.counts import Count
from upcard.strategy.rows import HARD_ROWS, SOFT_ROWS, example_hand, hard_row, total_row

_CARDS_LEFT = 20
_ROWS = tuple(map(hard_row, range(10, 17)))
_ACTIONS = (Action.HIT, Action.STAND, Action.DOUBLE)
_AS_DRAWN = HARD_ROWS[:8] + SOFT_ROWS + HARD_ROWS[8:]
"""A hit takes a hand to a later one of these rows."""


class _Decision(NamedTuple):
    weight: float
    """How often it comes up in a round, times its stake."""
    margin: float
    """What the usual play gains over the next best, from a full deck."""
    effects: list[float]
    """What the removal of each of the deck's cards does to that margin."""
    effects_sd: float

    def gain(self, knowledge: float) -> float:
        """From changing the play by a signal that has this correlation with the effects."""
        rest = len(self.effects) - 1
        strays = sqrt(rest * (len(self.effects) - _CARDS_LEFT) / _CARDS_LEFT)
        spread = abs(knowledge) * self.effects_sd * strays
        if not spread:
            return 0
        far, normal = abs(self.margin) / spread, NormalDist()
        return self.weight * spread * (normal.pdf(far) - far * normal.cdf(-far))


def playing_efficiency(count: Count, rules: Rules) -> float:
    """The share of the gain from perfect changes of play that the count gets, in one deck."""
    tags = [count.tag(card) for card in rules.deck]
    if len(set(tags)) == 1:
        return 0.0
    decisions = _decisions(replace(rules, decks=1, shuffle=Shuffle()))
    counted = fsum(one.gain(correlation(tags, one.effects)) for one in decisions)
    return counted / fsum(one.gain(1) for one in decisions)


@lru_cache(maxsize=4)
def _decisions(rules: Rules) -> list[_Decision]:
    """Hard 10 to 16 against all that the dealer shows, and insurance."""
    full = full_shoe(rules)
    shoes = [full, *(without(full, [card_of(rank)]) for rank in RANKS)]

    def decision(weight: float, margins: list[float]) -> _Decision:
        effects = [margins[card.rank] - margins[0] for card in rules.deck]
        return _Decision(weight, margins[0], effects, pstdev(effects))

    found = []
    for showing in showings(rules):
        columns = [Column(rules, shoe, showing) for shoe in shoes]
        reached = _reached(columns[0])
        for row in (row for row in _ROWS if reached[row]):
            evs = [row_evs(column, row) for column in columns]
            if len(open_ := [action for action in _ACTIONS if action in evs[0]]) > 1:
                *_, second, best = sorted(open_, key=evs[0].__getitem__)
                margins = [one[best] - one[second] for one in evs]
                found.append(decision(showing.chance(full) * reached[row], margins))
    if rules.offers_insurance(ACE):
        found.append(decision(Showing(ACE).chance(full), list(map(_insuring, shoes))))
    return [one for one in found if len(set(one.effects)) > 1]


def _insuring(shoe: Counts) -> float:
    return insurance_ev(shoe[TEN - 1] / (sum(shoe) - 1))


def _reached(column: Column) -> dict[str, float]:
    """How often a hand is played as each total, whether it is dealt so or drawn to."""
    reached = dict.fromkeys(_AS_DRAWN, 0.0)
    if column.tables.shows_natural:
        return reached
    for hand in (hand for hand in STARTING_HANDS if hand.total < 21 and column.chance(hand)):
        if best_action(column.evs(hand)) is not Action.SPLIT:
            played = 1 - column.natural_chance(hand) * column.tables.is_peeked
            reached[total_row(hand)] += column.chance(hand) * played
    for row in _AS_DRAWN:
        hand = example_hand(row)
        if hand.total < 21 and (evs := row_evs(column, row)) and best_action(evs) is Action.HIT:
            for rank, cards in zip(RANKS, column.shoe, strict=True):
                if (drawn := Hand((*hand.cards, card_of(rank)))).total <= 21:
                    reached[total_row(drawn)] += reached[row] * cards / sum(column.shoe)
    return reached
