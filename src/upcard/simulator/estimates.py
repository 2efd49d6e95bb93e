"""Roughly what a round is worth at every point in it: the chart's values with an endless shoe.

They are summed in a fixed order, so that a seed gives one answer on every processor.
"""

from functools import lru_cache, reduce
from typing import NamedTuple

import numpy as np

from upcard.game.actions import actions_after_peek
from upcard.game.cards import RANKS, count_ranks
from upcard.game.model import Model
from upcard.game.search import MOVES, Move
from upcard.records import Array
from upcard.simulator.game_table import column_showings, game_table
from upcard.simulator.plays import plays_of
from upcard.strategy.chart import Chart
from upcard.strategy.indices import Indices

_LONGEST_HAND = 8
"""Longer ones are too rare to matter to an estimate."""


class Values(NamedTuple):
    dealer: Array
    """By the player's end and the dealer's state."""
    player: Array
    """By column and state, given no natural if the dealer has peeked."""
    with_hole: Array
    """By upcard, state and hole card: once any peek is over, or the card is shown."""
    dealt: Array
    """By first card, upcard and second card."""


def mean(values: Array, chances: Array) -> Array:
    """Over the last axis, which is by rank, and may be padded."""
    return np.asarray(reduce(np.add, (values[..., : len(RANKS)] * chances).T)).T


class Endless:
    def __init__(self, model: Model, chart: Chart) -> None:
        plays = plays_of(model, chart, Indices(), ())
        self._known: dict[bytes, Values] = {}
        self.model, self.game = model, game_table(model)
        self.deck = np.array(count_ranks(model.rules.deck)) / len(model.rules.deck)
        """The chance of each rank."""
        self._early = plays.gives_up_early[0]
        self.moves = plays.moves[0]
        """The chart's, by column and state."""
        self.next = self.game.next[: len(model)]
        self.dealer_next = self.game.dealer_next[: len(model.dealer.hands)]
        self._halves = np.zeros((2, len(model), len(RANKS)), int)
        for state, (hand, original, _) in model.held.items():
            pair = hand.cards[0].rank
            by_place = self.game.after_split[int(model.rules.most_hands(pair) <= 2), :, pair - 1]
            self._halves[:, state] = by_place[[int(not original), 1]]

    def values(self, chances: Array) -> Values:
        """Callers share the result, and must not write to it."""
        if (key := chances.tobytes()) not in self._known:
            self._known[key] = self._values(chances)
        return self._known[key]

    def _values(self, chances: Array) -> Values:
        game, ends, dealer_ends = self.game, len(self.model.ends), self.model.dealer.ends
        dealer = np.zeros((ends, len(self.dealer_next)))
        dealer[:, :dealer_ends] = [end.pays for end in self.model.ends]
        for _ in range(_LONGEST_HAND):
            dealer[:, dealer_ends:] = mean(dealer[:, self.dealer_next[dealer_ends:]], chances)

        stops = game.has_hole & (game.partner[:, None] == np.arange(len(RANKS)))
        player = np.zeros(self.moves.shape)
        player[:, :ends] = self._ends_by_column(dealer, stops, chances)
        columns, states = np.ogrid[: len(player), : len(self.model)]
        splits = np.nonzero(self.moves == Move.SPLIT)
        following = self.next[states, self.moves]
        for _ in range(_LONGEST_HAND):
            halves = mean(player[splits[0][:, None], self._halves[:, splits[1]]], chances)
            player = mean(player[columns[..., None], following], chances)
            player[splits] = halves[0] + halves[1]

        natural = dealer[self.next[:, Move.STAND, 0], game.dealer_natural]
        with_hole = np.where(stops[..., None], natural, player[game.column]).swapaxes(1, 2)
        dealt = mean(with_hole, chances)
        early = self._early[game.column[:, 0]]
        dealt = np.where(early, dealt[:, self.next[:, Move.GIVE_UP, 0]], dealt)
        return Values(dealer, player, with_hole, dealt[:, game.start].swapaxes(0, 1))

    def _ends_by_column(self, dealer: Array, stops: Array, chances: Array) -> Array:
        model = self.model
        if model.rules.exposed:
            return dealer[:, list(map(model.dealer.state_of, column_showings(model.rules)))].T
        hole = chances * ~stops / (1 - mean(stops, chances)[:, None])
        return mean(dealer[:, self.dealer_next[self.game.dealer_start]], hole).T

    def round_value(self, chances: Array) -> float:
        return float(mean(mean(mean(self.values(chances).dealt, chances), chances), chances))

    def move_values(self) -> Array:
        """By column, state and move, once any peek is over. An illegal one has minus infinity."""
        player, rules = self.values(self.deck).player, self.model.rules
        values = mean(player[:, self.next], self.deck)
        values[..., Move.SPLIT] = mean(player[:, self._halves], self.deck).sum(axis=1)
        legal = np.zeros(values.shape, bool)
        for column, showing in enumerate(column_showings(rules)):
            for state, (hand, _, hands) in self.model.held.items():
                actions = actions_after_peek(hand, showing.upcard, rules, hands)
                legal[column, state, [MOVES[action] for action in actions]] = True
        return np.where(legal, values, -np.inf)


endless_of = lru_cache(maxsize=4)(Endless)
"""Plans that differ only in their count, bets or tactics share one."""
