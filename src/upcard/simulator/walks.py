"""The tables of the quick round: `node = walk[node + card]`, a fixed number of times.

A node is an undecided hand with its upcard and its move, or a finished hand with the number of
steps that it has waited. From the two finished nodes, `ending` gives the payment and cards used.
Node numbers are stored times the width of a row.
"""

from itertools import product
from typing import Any

import numpy as np

from upcard.simulator.kernel import layout
from upcard.simulator.kernel.layout import ENDS, FINISHED, KINDS, WAITS

_UNUSUAL = FINISHED
"""The node of a hand that is left to the general round."""
_NEVER = 2**62
_DEALER_DRAWING = WAITS * layout.DEALER_ENDS


def fill_walks(table: Any, states: int) -> None:
    _fill_player(table, states)
    _fill_dealer(table)
    _fill_endings(table)
    unseen = np.maximum(table["cards"] - np.arange(len(table["per_seen"])), 0)
    table["per_seen"] = table["per_unseen"][unseen]
    insure_at = _threshold(table, table["insure_from"])
    table["insure_at"] = np.where(table["insurable"][table["rank"]], insure_at, _NEVER)


def _threshold(table: Any, shifted_count: int) -> int:
    """The least fixed-point count that rounds to this one."""
    if not 0 < shifted_count <= 2 * table["reach"]:
        return _NEVER if shifted_count else -_NEVER
    count = int(shifted_count - table["reach"])
    return (count << layout.COUNT_BITS) - int(table["round_off"][int(count <= 0)])


def _finished(threatened: Any, waited: Any, end: Any) -> Any:
    return (threatened * WAITS + waited) * ENDS + end


def _fill_player(table: Any, states: int) -> None:
    walk = table["walk"].reshape(-1, KINDS)
    table["index"] = _NEVER
    walk[_UNUSUAL] = _UNUSUAL
    for threatened, waited, end in product(range(2), range(WAITS - 1), range(ENDS)):
        walk[_finished(threatened, waited, end)] = _finished(threatened, waited + 1, end)
    free = _UNUSUAL + 1
    for upcard in range(layout.RANKS):
        threatened = int(table["partner"][upcard] >= 0)
        nodes = np.full(states, _UNUSUAL)
        moving = []
        for state in range(states):
            by_count = table["action"][: 2 * table["reach"] + 1, upcard, state]
            changes = np.flatnonzero(np.diff(by_count)) + 1
            moves = by_count[[0, *changes]].tolist()
            if moves == [layout.STAND]:
                nodes[state] = _finished(threatened, 0, int(table["next"][state, layout.STAND, 0]))
            elif len(moves) <= 2:  # At or above the index, the kernel goes on to the next node.
                nodes[state] = free
                table["index"][free] = _threshold(table, changes[0]) if len(changes) else _NEVER
                moving += [(free + side, state, move) for side, move in enumerate(moves)]
                free += len(moves)
        for node, state, move in moving:
            if move >= layout.SPLIT:
                walk[node] = _UNUSUAL
            else:
                waits = move in (layout.STAND, layout.SURRENDER)
                walk[node] = nodes[table["next"][state, move]] + ENDS * waits
        table["opening"][table["rank"] == upcard] = nodes[table["start"]] * KINDS
    walk *= KINDS


def _fill_dealer(table: Any) -> None:
    ends, states = layout.DEALER_ENDS, np.arange(layout.DEALER_STATES)
    nodes = np.where(states < ends, states, states + _DEALER_DRAWING)
    walk = table["dealer_walk"].reshape(-1, KINDS)
    walk[nodes] = nodes[table["dealer_next"]]
    walk[: _DEALER_DRAWING - ends] = np.arange(ends, _DEALER_DRAWING)[:, None]
    walk *= KINDS
    table["dealer_opening"] = nodes[table["dealer_next"][table["dealer_start"]]] * KINDS


def _fill_endings(table: Any) -> None:
    threatened, waited, end, dealer_waited, dealer = np.ogrid[
        :2, : layout.PLAYER_STEPS + 1, :ENDS, : layout.DEALER_STEPS + 1, : layout.DEALER_ENDS
    ]
    has_hole, live = int(table["has_hole"]), table["live"][end]
    second_card = has_hole | live | threatened & table["natural_matters"][end]
    peeked_natural = has_hole & (dealer == layout.DEALER_NATURAL)
    drawn = layout.PLAYER_STEPS - waited + live * (layout.DEALER_STEPS - dealer_waited)
    cards = 3 + second_card + drawn * (1 - peeked_natural)
    table["ending"] = np.iinfo(np.uint16).max
    table["ending"][
        _finished(threatened, waited, end), dealer_waited * layout.DEALER_ENDS + dealer
    ] = cards * layout.PAYMENTS + table["payment"][end, dealer]
