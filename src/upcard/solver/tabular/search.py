"""The best policy of a graph, proved best by branch and bound.

Hands that look alike must be played alike, so this is no Markov process, and improving one cell at
a time can stop short. A player who tells the hands apart gives an upper bound. Fixing the move of
the cell where that player gains most, each way in turn, closes the gap.
"""

import numpy as np

from upcard.solver.tabular.graph import Flags, Floats, Graph, Ints

_ROUNDING = 1e-15
_UNREACHED = 1e-9
"""The say of a node that best play avoids, so that its cell has a sensible move all the same."""


def best_policy(graph: Graph) -> Ints:
    """A move for each cell. No other choice of moves has a higher EV."""
    nodes = np.arange(len(graph.cells))
    possible = graph.paths(graph.legal[:, graph.cells])
    best, best_ev = np.zeros(len(graph.observations), np.intp), -np.inf
    open_branches = [graph.legal]
    while open_branches:
        allowed = open_branches.pop()
        values, worth = graph.values(allowed)
        bound = (graph.starts * worth).sum()
        if bound <= best_ev + _ROUNDING:
            continue
        reached = graph.paths((values == worth) & allowed[:, graph.cells]) + _UNREACHED * possible
        scores = np.where(allowed, [_by_cell(graph, reached * row) for row in values], -np.inf)
        policy = scores.argmax(axis=0)
        moves = policy[graph.cells]
        shortfalls = _by_cell(graph, graph.paths_of(moves) * (worth - values[moves, nodes]))
        if (ev := bound - shortfalls.sum()) > best_ev:
            best, best_ev = policy, ev
        if bound > best_ev + _ROUNDING:
            cell = int(shortfalls.argmax())
            open_branches += _branches(allowed, cell, policy[cell])
    return best


def _by_cell(graph: Graph, by_node: Floats) -> Floats:
    return np.bincount(graph.cells, by_node, len(graph.observations)).astype(float)


def _branches(allowed: Flags, cell: int, move: int) -> list[Flags]:
    """Without this move for the cell, and with it alone."""
    barred, fixed = allowed.copy(), allowed.copy()
    barred[move, cell] = False
    fixed[:, cell] &= ~barred[:, cell]
    return [barred, fixed]
