"""What each action is worth for a whole row of a chart: the mean over its hands."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import factorial

import numpy as np

from upcard.game.actions import Action
from upcard.game.alike import MOST_CARDS
from upcard.game.hand import Hand
from upcard.game.search import MOVES
from upcard.records import Array, field
from upcard.solver.column import Column
from upcard.solver.graph import GameGraph
from upcard.solver.means import weighed_means
from upcard.strategy.rows import PAIR_ROWS, shortest_hands
from upcard.strategy.variant_rows import VARIANT_ROWS, VariantRow

Weighed = tuple[float, dict[Action, float]]


def row_evs(column: Column, row: str) -> dict[Action, float]:
    """The mean of `Column.evs` over the row's shortest hands. Empty if the shoe can deal none."""
    return weighed_means(weighed_evs(column, row))


def shown_evs(solved: Iterable[tuple[float, Column]], row: str) -> dict[Action, float]:
    """The same over several showings of the dealer's, each with its chance."""
    return weighed_means(
        (chance * weight, evs)
        for chance, column in solved
        for weight, evs in weighed_evs(column, row)
    )


def weighed_evs(column: Column, row: str) -> Iterator[Weighed]:
    """The EVs of the row's hands, each with its chance of coming to be decided."""
    variant = VARIANT_ROWS.get(row)
    if variant and not variant.ranks:
        yield _of_nodes(column, variant)
        return
    for hand in [Hand.of(*variant.ranks)] if variant else shortest_hands(row):
        chance = column.chance(hand)
        if chance and column.is_after_peek(hand):
            chance *= 1 - column.natural_chance(hand)
        if chance:
            evs = column.evs(hand)
            if row not in PAIR_ROWS:
                evs.pop(Action.SPLIT, None)
            yield chance, evs


def _of_nodes(column: Column, row: VariantRow) -> Weighed:
    """Its shortest hands weigh by the chance of their cards, however they were played to here."""
    tables, graph = column.tables, column.tables.game.graph
    by_row = nodes_by_row(tables.game)
    names = (row.with_cards(cards).name for cards in range(row.cards, MOST_CARDS + 1))
    if (nodes := next((by_row[name] for name in names if name in by_row), None)) is None:
        return 0.0, {}
    states = field(graph.nodes, "state")[nodes]
    widest = max(set(states.tolist()), key=lambda state: (len(tables.actions(state)), -state))
    nodes = nodes[(tables.legal[states] == tables.legal[widest]).all(axis=1)]
    cards = field(graph.nodes, "cards")[nodes]
    counts, sizes = field(graph.cards, "counts")[cards], field(graph.cards, "number")[cards]
    factorials = np.array([float(factorial(n)) for n in range(sizes.max() + 1)])
    chances = column.order_chances[cards] * factorials[sizes]
    chances /= factorials[counts].prod(axis=1)
    clear = np.ones(len(nodes))
    if tables.is_peeked:
        left = column.problem.shoe - counts
        clear -= left[:, column.problem.partner] / left.sum(axis=1)
    weight = float((chances * clear).sum())
    sums = (chances[:, None] * column.values[nodes]).sum(axis=0).tolist()
    actions = [action for action in tables.actions(widest) if action is not Action.SPLIT]
    return weight, {action: sums[MOVES[action]] / weight for action in actions if weight}


@lru_cache(maxsize=8)
def nodes_by_row(game: GameGraph) -> dict[str, Array]:
    """For each row by total, number of cards and stake: the nodes in it that have a choice."""
    found: defaultdict[str, list[int]] = defaultdict(list)
    sizes = field(game.graph.cards, "number")[field(game.graph.nodes, "cards")]
    kinds = np.column_stack([field(game.graph.nodes, "state"), np.minimum(sizes, MOST_CARDS)])
    examples, numbers = np.unique(kinds, return_inverse=True, axis=0)
    for number, (state, cards) in enumerate(examples.tolist()):
        if held := game.model.held.get(state):
            name = VariantRow.of(held.hand).with_cards(cards).name
            found[name] += np.flatnonzero(numbers == number).tolist()
    return {row: np.array(nodes) for row, nodes in found.items()}
