"""The solver's fast back end: the kernel, and its working space."""

import numpy as np

from upcard.jit import is_compiled
from upcard.solver.kernel import sweep as kernel
from upcard.solver.kernel.layout import (
    MOVES,
    Answer,
    Dealer,
    Graph,
    Lanes,
    Problem,
    Scratch,
    Shoe,
    Splitting,
    Waiting,
)


def sweep(graph: Graph, dealer: Dealer, problem: Problem) -> Answer:
    nodes, splits = len(graph.nodes), len(problem.splits)
    answer = Answer(np.zeros((nodes, MOVES)), np.zeros(splits))
    most_reached = (splits + 1) * nodes
    scratch = Scratch(
        lanes=Lanes.rows(1),
        shoe=np.zeros(1, Shoe.dtype),
        waiting=np.zeros(len(dealer.last_costs), Waiting.dtype),
        splitting=np.zeros(splits, Splitting.dtype),
        reached=np.empty(most_reached, np.uint32),
        sums=np.empty(most_reached),
        is_asked_for=np.zeros(len(graph.sums), bool),
        can_be_dealt=np.ones(nodes, bool),
        best=np.zeros(nodes),
        move=np.zeros(nodes, np.uint8),
        worth=np.zeros(nodes),
        reached_by=np.zeros(nodes, np.uint8),
    )
    kernel.sweep(graph, dealer, problem, answer, scratch)
    return answer


def is_ready() -> bool:
    return is_compiled(kernel.sweep)
