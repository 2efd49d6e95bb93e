"""The rules, and a chart if there is one, compiled into the actions that the kernel may take."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from upcard.game.actions import Action, legal_actions
from upcard.game.cards import ACE
from upcard.game.hand import Hand
from upcard.game.rules import Rules
from upcard.solver.hands import hand_graph
from upcard.solver.kernel.layout import KINDS, SPLIT, SPLIT_ACE, UNSPLIT
from upcard.strategy.chart import Chart, first_allowed
from upcard.strategy.codes import Code
from upcard.strategy.rows import total_row

SWEPT = (Action.STAND, Action.HIT, Action.DOUBLE)
"""The actions that the kernel chooses among, in its order."""
_CODES = list(Code)


def allowed_actions(rules: Rules, upcard: int, chart: Chart | None) -> NDArray[np.bool_]:
    """By context, kind of hand and action: those that are legal, or the chart's one."""
    legal, by_code, rows = _compile(rules)
    if chart is None:
        return legal
    codes = [_CODES.index(chart.code(row, upcard) or Code.STAND) for row in rows]
    return by_code[codes, :, range(KINDS)].swapaxes(0, 1)


def _choices(hand: Hand, context: int, rules: Rules) -> tuple[Action, ...]:
    # A hand's first card is what tells a split ace from a split card that drew an ace.
    cards = sorted(hand.cards, key=lambda card: (card.rank == ACE) != (context == SPLIT_ACE))
    if len(cards) < 2:
        return (Action.STAND,)
    placed = Hand(tuple(cards), from_split=context != UNSPLIT)
    return tuple(a for a in legal_actions(placed, ACE, rules) if a in SWEPT) or (Action.STAND,)


@lru_cache(maxsize=64)
def _compile(rules: Rules) -> tuple[NDArray[np.bool_], NDArray[np.bool_], list[str]]:
    kinds = hand_graph().kinds
    legal = np.zeros((3, KINDS, len(SWEPT)), np.bool_)
    by_code = np.zeros((len(Code), *legal.shape), np.bool_)
    for context in (UNSPLIT, SPLIT, SPLIT_ACE):
        for kind, hand in enumerate(kinds):
            choices = _choices(hand, context, rules)
            legal[context, kind] = [action in choices for action in SWEPT]
            for number, code in enumerate(Code):
                by_code[number, context, kind, SWEPT.index(first_allowed(code, choices))] = True
    return legal, by_code, [*map(total_row, kinds), *[""] * (KINDS - len(kinds))]
