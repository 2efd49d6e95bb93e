"""The tables of the quick round: `node = walk[node + card]`, a fixed number of times.

A node is an undecided hand with its column and its move, or a finished hand with the number of
steps that it has waited. From the two finished nodes, `ending` gives the payment and cards used.
Node numbers are stored times the width of a row. Whatever does not fit is `UNUSUAL`, and is left
to the general round.
"""

from collections import defaultdict
from itertools import product
from typing import Any

import numpy as np

from upcard.records import Array, check_room
from upcard.simulator.kernel import layout
from upcard.simulator.kernel.layout import DEALER_ENDS, KINDS, QUICK_ENDS, UNUSUAL, WAITS
from upcard.simulator.kernel.tables import CountTable, GameTable, ShoeTable, TacticsTable, WalkTable
from upcard.simulator.levels import NEVER
from upcard.simulator.plays import Plays

_DEALER_DRAWING = (layout.DEALER_STEPS + 1) * DEALER_ENDS
"""The dealer's nodes from this one on are unfinished hands."""


def walk_table(
    game: GameTable, counting: CountTable, plays: Plays, shoe: ShoeTable, tactics: TacticsTable
) -> WalkTable:
    table, cards, ranks = WalkTable.new(), shoe.cards, shoe.rank.astype(int)
    table.watching = KINDS * KINDS if tactics.in_use else 0
    _fill_player(table, game, counting, plays, ranks)
    _fill_dealer(table, game, ranks)
    _fill_endings(table, game)
    table.shown_bits = KINDS - 1 if game.shows_hole else 0
    if game.has_hole and not game.shows_hole:
        table.hidden_tag = counting.tag
    unseen = np.maximum(cards - int(game.shows_hole) - np.arange(len(table.per_seen)), 0)
    table.per_seen = counting.per_unseen[unseen]
    # Tags of its own are read only by the general round.
    insure_at = counting.least[0 if tactics.has_insurance_tags else counting.insure_from]
    table.insure_at = np.where(game.insurable[ranks], insure_at, NEVER)
    return table


def _finished(threatened: Any, waited: Any, end: Any) -> Any:
    """The node of a finished hand, or of arrays of them. A natural may be `threatened`."""
    return (threatened * WAITS + waited) * QUICK_ENDS + end


def _fill_player(
    table: WalkTable, game: GameTable, counting: CountTable, plays: Plays, ranks: Array
) -> None:
    walk = table.walk.reshape(-1, KINDS)
    table.index[:], walk[UNUSUAL] = NEVER, UNUSUAL
    for threatened, waited, end in product(range(2), range(WAITS - 1), range(QUICK_ENDS)):
        walk[_finished(threatened, waited, end)] = _finished(threatened, waited + 1, end)
    # A surrender before the peek is as unusual as a split.
    by_band = np.where(plays.gives_up_early, layout.SPLIT, plays.moves)
    openings, free = table.opening.reshape(2, KINDS, KINDS, KINDS, KINDS), UNUSUAL + 1
    ways = [by_band[plays.bands], by_band[:1]] if table.watching else [by_band[plays.bands]]
    columns, early = game.column[ranks][:, ranks].T, _early_states(game)
    for (way, moves), column in product(enumerate(ways), np.unique(columns).tolist()):
        upcard = ranks[np.nonzero(columns == column)[1][0]]
        threatened = int(game.partner[upcard] >= 0)
        own = moves[:, column]
        nodes, moving = _column_nodes(table, game, counting, own, early, threatened, free)
        node, state, move = np.array(moving, int).reshape(-1, 3).T
        walk[node] = _after_moves(game, nodes, state, move)[:, ranks]
        draws = (move == layout.HIT) | (move == layout.DOUBLE)
        block = 2 * column + (move == layout.DOUBLE)
        table.drawn_card[node[draws]] = (block * int(game.states) + state)[draws]
        free += len(moving)
        openings[way, columns == column] = nodes[game.start[ranks][:, ranks]] * KINDS
    walk *= KINDS


def _column_nodes(
    table: WalkTable,
    game: GameTable,
    counting: CountTable,
    moves: Array,
    early: list[int],
    threatened: int,
    free: int,
) -> tuple[Array, list[tuple[int, int, int]]]:
    """Each state's node, from `moves` by level and state; and each new node's state and move."""
    nodes = np.full(game.states, UNUSUAL)
    moving: list[tuple[int, int, int]] = []
    ends, asks_suits = game.next[:, layout.STAND, 0].tolist(), game.asks_suits
    index, least = table.index, counting.least
    turns: defaultdict[int, list[int]] = defaultdict(list)
    for level, state in np.argwhere(np.diff(moves, axis=0)).tolist():
        turns[state].append(level + 1)
    for state in early:
        changes, node = turns[state], free + len(moving)
        sides = [int(moves[level, state]) for level in (0, *changes)]
        if sides == [layout.STAND]:
            end = ends[state]
            if end < QUICK_ENDS and not asks_suits[end]:
                nodes[state] = _finished(threatened, 0, end)
        elif len(sides) <= 2 and node + len(sides) < layout.NODES:
            # At or above the index, the kernel goes on to the next node.
            nodes[state] = node
            index[node] = least[changes[0]] if changes else NEVER
            moving += [(node + side, state, move) for side, move in enumerate(sides)]
    return nodes, moving


def _early_states(game: GameTable) -> list[int]:
    """The ends, and the states that a starting hand can reach within the quick round's steps."""
    states = np.unique(game.start)
    for _ in range(layout.PLAYER_STEPS):
        states = np.union1d(states, game.next[states])
    return [int(state) for state in np.union1d(states, np.arange(int(game.ends)))]


def _after_moves(game: GameTable, nodes: Array, states: Array, moves: Array) -> Array:
    """For each state with its move, and by card: the node that follows."""
    after = game.next[states, moves]
    usual = (nodes[after] != UNUSUAL) & (moves != layout.SPLIT)[:, None]
    if game.has_hole and game.dealer_natural >= 0:
        # The quick round plays on past a peeked natural, so that must not change what it takes.
        taken = game.payment[game.next[:, layout.STAND, 0], game.dealer_natural]
        usual &= taken[after] == taken[states, None]
    waits = (moves == layout.STAND) | (moves == layout.GIVE_UP)
    return np.where(usual, nodes[after] + QUICK_ENDS * waits[:, None], UNUSUAL)


def _fill_dealer(table: WalkTable, game: GameTable, ranks: Array) -> None:
    check_room("ends of the dealer's", game.dealer_ends, DEALER_ENDS)
    check_room("nodes of the dealer's", _DEALER_DRAWING + layout.DEALER_STATES, layout.DEALER_NODES)
    states = np.arange(layout.DEALER_STATES)
    nodes = np.where(states < game.dealer_ends, states, states + _DEALER_DRAWING)
    walk, after = table.dealer_walk.reshape(-1, KINDS), game.dealer_next[:, ranks]
    table.dealer_next, walk[nodes] = after, nodes[after]
    walk[: _DEALER_DRAWING - DEALER_ENDS] = np.arange(DEALER_ENDS, _DEALER_DRAWING)[:, None]
    walk *= KINDS
    table.dealer_opening = nodes[after[game.dealer_start[ranks]]] * KINDS


def _fill_endings(table: WalkTable, game: GameTable) -> None:
    threatened, waited, end, dealer_waited, dealer = np.ogrid[
        :2, :WAITS, :QUICK_ENDS, : layout.DEALER_STEPS + 1, :DEALER_ENDS
    ]
    has_hole, live = int(game.has_hole), game.live[end]
    second_card = has_hole | live | threatened & game.natural_matters[end]
    peeked_natural = has_hole & (dealer == game.dealer_natural)
    drawn = layout.PLAYER_STEPS - waited + live * (layout.DEALER_STEPS - dealer_waited)
    cards = 3 + second_card + drawn * (1 - peeked_natural)
    table.ending[:] = np.iinfo(np.uint16).max
    table.ending[_finished(threatened, waited, end), dealer_waited * DEALER_ENDS + dealer] = (
        cards * layout.PAYMENTS + game.payment[end, dealer]
    )
