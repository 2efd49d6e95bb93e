"""Every hand against what the dealer shows, played at best or by a chart."""

from functools import cached_property, lru_cache
from math import comb, fsum, perm, prod

import numpy as np

from upcard.game.actions import Action
from upcard.game.cards import RANKS, count_ranks
from upcard.game.composition import Counts, full_shoe, without
from upcard.game.hand import Hand
from upcard.game.model import PLAIN_SIGHT, model_of
from upcard.game.rules import Rules
from upcard.game.search import MOVES, Held, Move
from upcard.game.showing import Showing
from upcard.records import Array, field
from upcard.solver import back_end
from upcard.solver.dealer import chance_of_no_natural
from upcard.solver.graph import STARTING_HANDS
from upcard.solver.hands import order_chances
from upcard.solver.kernel.layout import SPLIT, TIE, Problem
from upcard.solver.splits import card_effect
from upcard.solver.tables import NO_LIMITS, PAIRS, Limits, tables_of
from upcard.strategy.chart import Chart

_FIRST, _SECOND = np.array([hand.ranks for hand in STARTING_HANDS]).T - 1
_PAIRED = np.equal(_FIRST, _SECOND).astype(float)
_ORDERS = 2 - _PAIRED
_HELD = np.array([count_ranks(hand.cards) for hand in STARTING_HANDS], float).T
"""By rank. All five are by starting hand."""


def best_action(evs: dict[Action, float]) -> Action:
    """The action with the highest EV; of equals, the one that risks least."""
    top = max(evs.values())
    return next(action for action in MOVES if action in evs and evs[action] >= top - TIE)


class Column:
    """The solved hands against a `showing`, dealt from a `shoe` that still holds it.

    With `only_best_splits`, a split that cannot be the best play may be given an EV of minus
    infinity. That is enough for the game's EV, and spares some of the work.
    """

    def __init__(
        self,
        rules: Rules,
        shoe: Counts,
        showing: Showing,
        chart: Chart | None = None,
        *,
        only_best_splits: bool = False,
        limits: Limits = NO_LIMITS,
    ) -> None:
        self.rules, self.showing, self._chart = rules, showing, chart
        self.shoe = without(shoe, showing.cards)
        self._size, self._original = sum(self.shoe), limits.original
        model = model_of(rules, chart.sight if chart else PLAIN_SIGHT)
        self.tables = tables = tables_of(model, showing)
        self._allowed = tables.allowed(chart, limits)
        self.problem = Problem(
            np.array(self.shoe, float),
            (tables.partner or 1) - 1,
            tables.worths,
            self._allowed,
            tables.splits(self._allowed, limits, only_best=only_best_splits and not chart),
            card_effect(model, self.shoe),
        )
        answer = back_end.sweep(tables.game.graph, tables.dealer, self.problem)
        self.values: Array = answer.values
        """By node and move, with nothing won or lost where a natural stops all play."""
        self._splits = np.bincount(field(self.problem.splits, "pair"), answer.splits, len(RANKS))

    @property
    def ev(self) -> float:
        """The EV of a round in which the dealer shows this."""
        tables, shoe = self.tables, self.problem.shoe
        chances = shoe[_FIRST] * (shoe[_SECOND] - _PAIRED) * (_ORDERS / perm(self._size, 2))
        naturals = np.full(len(chances), float(tables.shows_natural))
        if tables.partner:
            partner = tables.partner - 1
            naturals += (shoe[partner] - _HELD[partner]) / (self._size - 2)
        evs = self.values.take(tables.game.starts, axis=0)
        evs[PAIRS, SPLIT] = self._splits
        evs += naturals[:, None] * tables.starts_at_peek
        by_hand = np.where(self._allowed.take(tables.starts, axis=0), evs, -np.inf).max(axis=1)
        return fsum((chances * by_hand).tolist())

    @cached_property
    def order_chances(self) -> Array:
        """By multiset: the chance of drawing its cards, in one given order."""
        return order_chances(self.problem.shoe)

    def chance(self, hand: Hand) -> float:
        """The chance that the first cards dealt are these, in any order."""
        ways = prod(map(comb, self.shoe, count_ranks(hand.cards)))
        return ways / comb(self._size, len(hand.cards))

    def natural_chance(self, hand: Hand) -> float:
        partner = self.tables.partner
        if partner is None:
            return float(self.tables.shows_natural)
        left = self.shoe[partner - 1] - count_ranks(hand.cards)[partner - 1]
        return left / (self._size - len(hand.cards))

    def ev_of(self, hand: Hand) -> float:
        """The EV of a hand as it is played, before any peek."""
        evs = self.evs_before_peek(hand)
        if self._chart is None or len(evs) == 1:
            return max(evs.values())
        return evs[self._chart.action(hand, self.showing.column, evs)]

    def evs(self, hand: Hand) -> dict[Action, float]:
        """The EV of each legal action, given what the player knows on deciding."""
        return self.evs_after_peek(hand) if self.is_after_peek(hand) else self.evs_before_peek(hand)

    def evs_before_peek(self, hand: Hand) -> dict[Action, float]:
        """The EV of each legal action. With no choice, that of standing."""
        state, values = self._values_of(hand)
        natural, pays = self.natural_chance(hand), self.tables.pays_at_peek(state)
        return {a: float(value + natural * pays[MOVES[a]]) for a, value in values.items()}

    def evs_after_peek(self, hand: Hand) -> dict[Action, float]:
        """The same once any peek has found no natural."""
        if not (self.tables.is_peeked or self.tables.shows_natural):
            return self.evs_before_peek(hand)
        state, values = self._values_of(hand)
        clear = chance_of_no_natural(self.natural_chance(hand), self.showing.upcard)
        evs = {action: value / clear for action, value in values.items()}
        # What is paid at once is known exactly, and dividing would only blur it.
        for action in evs:
            after = self.tables.model.next[state].get(MOVES[action], ())
            if MOVES[action] in (Move.STAND, Move.GIVE_UP):
                worth = self.tables.worths[after[0]]
                evs[action] = evs[action] if worth.scale else float(worth.sure)
        return evs

    def is_after_peek(self, hand: Hand) -> bool:
        """Whether a peek has shown the dealer to have no natural when this hand is decided."""
        early = self.rules.surrenders_before_peek(self.showing.upcard) and hand.is_starting
        return self.tables.is_peeked and not (early and hand.total < 21)

    def _values_of(self, hand: Hand) -> tuple[int, dict[Action, float]]:
        """The hand's state, and the value of each action. A split pair may be split again."""
        game = self.tables.game
        hands = self.rules.max_hands if hand.from_split else 1
        node = game.node_of(Held(hand, self._original, hands))
        state, values = game.states[node], self.values[node].tolist()
        values[Move.SPLIT] = float(self._splits[hand.cards[0].rank - 1])
        actions = self.tables.actions(state)
        if hand.from_split and hand.is_pair and self.rules.most_hands(hand.cards[0].rank) > 2:
            actions += (Action.SPLIT,)
        return state, {action: values[MOVES[action]] for action in actions}


@lru_cache(maxsize=128)
def fresh_column(rules: Rules, showing: Showing, limits: Limits = NO_LIMITS) -> Column:
    """From a full shoe. A chart's cells and a drill's hands come back to the same few."""
    return Column(rules, full_shoe(rules), showing, limits=limits)
