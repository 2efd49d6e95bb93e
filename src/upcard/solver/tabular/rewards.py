"""What each hand gains by standing, giving up or busting, times the chance of its cards."""

import numpy as np

from upcard.records import field
from upcard.solver import back_end
from upcard.solver.column import Column
from upcard.solver.hands import order_chances
from upcard.solver.kernel.layout import Split
from upcard.solver.plain import Hands
from upcard.solver.splits import split_terms
from upcard.solver.tabular.graph import Floats
from upcard.solver.tabular.observation import Move


def node_rewards(column: Column, shoe: Floats) -> Floats:
    """By move and the solver's node. A hit or a double has only what it loses by busting.

    As in the solver, what a natural takes at the peek is left out.
    """
    graph, dealer = column.tables.game.graph, column.tables.dealer
    problem = column.problem._replace(shoe=shoe, splits=Split.rows(0))
    values = back_end.sweep(graph, dealer, problem).values
    rewards = np.zeros((len(Move), len(values)))
    rewards[: values.shape[1]] = values.T
    legal = field(graph.states, "legal")[field(graph.nodes, "state")]
    busting = Hands(graph, dealer, problem, shoe, standing=np.arange(0))
    for move in (Move.HIT, Move.DOUBLE):
        nodes = np.flatnonzero(legal[:, move])
        rewards[move, nodes] = busting.value(nodes, move, np.zeros(len(values)))
    return np.asarray(rewards * order_chances(shoe)[field(graph.nodes, "cards")])


class SplitRewards:
    """The same for the hands that a pair is split into, times the chance of the pair."""

    def __init__(self, column: Column, pair: int) -> None:
        needed = split_terms(column.rules.most_hands(pair)).any(axis=(0, 2)).sum()
        self._by_cards_gone = []
        shoe, chance = column.problem.shoe.copy(), 1.0
        for _ in range(min(needed, int(shoe[pair - 1]) - 1)):
            chance *= shoe[pair - 1] / shoe.sum()
            shoe[pair - 1] -= 1
            self._by_cards_gone.append(chance * node_rewards(column, shoe))

    def summed(self, terms: Floats, *, paired: bool) -> Floats:
        """Over the hands of these `terms` whose second card is, or is not, of the pair's rank."""
        terms = terms[: len(self._by_cards_gone)]
        return np.tensordot(terms[:, 0] + paired * terms[:, 1], self._by_cards_gone, axes=1)
