"""A whole game, as table policies play it."""

from collections import defaultdict
from collections.abc import Callable
from functools import cached_property
from math import fsum

import numpy as np

from upcard.game.composition import Counts
from upcard.game.rules import Rules
from upcard.game.showing import Showing, showings
from upcard.solver.tabular.graph import Graph, Ints
from upcard.solver.tabular.observation import Move, Seen
from upcard.solver.tabular.positions import round_graph
from upcard.solver.tabular.search import best_policy


class TabularGame:
    """Rounds that are each dealt from this `shoe`."""

    def __init__(self, rules: Rules, shoe: Counts) -> None:
        by_column: defaultdict[int, list[Showing]] = defaultdict(list)
        for showing in showings(rules):
            if showing.chance(shoe):
                by_column[showing.column].append(showing)
        # No observation is in two columns, so each is a game of its own.
        self._graphs = [round_graph(rules, shoe, alike) for alike in by_column.values()]

    @cached_property
    def choices(self) -> dict[Seen, tuple[Move, ...]]:
        """Each observation that calls for a decision, with its legal moves."""
        choices = {}
        for graph in self._graphs:
            possible = graph.paths(graph.legal[:, graph.cells]) > 0
            for cell in np.unique(graph.cells[possible]):
                if observation := graph.observations[cell]:
                    choices[observation] = tuple(move for move in Move if graph.legal[move, cell])
        return dict(sorted(choices.items()))

    @cached_property
    def best(self) -> dict[Seen, Move]:
        """The policy with the highest EV."""
        moves = {
            observation: Move(move)
            for graph in self._graphs
            for observation, move in zip(graph.observations, best_policy(graph), strict=True)
        }
        return {observation: moves[observation] for observation in self.choices}

    def ev(self, policy: Callable[[Seen], int]) -> float:
        """The mean result of a round. An illegal move is played as `STAND`."""
        return fsum(graph.ev(self._moves(graph, policy)) for graph in self._graphs)

    def _moves(self, graph: Graph, policy: Callable[[Seen], int]) -> Ints:
        asked = [policy(o) if o and o in self.choices else Move.STAND for o in graph.observations]
        return np.where(graph.legal[asked, range(len(asked))], asked, Move.STAND)
