"""What an agent sees of a round, and what it may answer, as small whole numbers."""

from enum import IntEnum
from functools import cache
from typing import NamedTuple

from upcard.game.actions import Action, legal_actions
from upcard.game.hand import Hand
from upcard.game.rules import Rules
from upcard.game.view import Phase


class Move(IntEnum):
    STAND = 0
    """Always legal: it also declines an offer, and collects a round that had nothing to decide."""
    HIT = 1
    DOUBLE = 2
    SPLIT = 3
    SURRENDER = 4
    INSURE = 5


class Stage(IntEnum):
    PLAY = 0
    INSURANCE = 1
    EARLY_SURRENDER = 2
    OVER = 3


class Observation(NamedTuple):
    """The flags are 0 or 1, never booleans, so that an observation can index an array."""

    total: int
    upcard: int
    soft: int
    can_double: int
    can_split: int
    can_surrender: int
    after_split: int
    stage: int


SIZES = Observation(32, 11, 2, 2, 2, 2, 2, len(Stage))
"""Each field is from 0 up to, but short of, this."""
_STAGES = {Phase[stage.name]: stage.value for stage in Stage}


def observe(
    hand: Hand, upcard: int, rules: Rules, phase: Phase, actions: tuple[Action, ...]
) -> Observation:
    """The observation of a hand that is asked to choose among `actions`."""
    stage = _STAGES[phase]
    if stage and actions:
        # What an offer is worth depends on how the hand could be played: 8-8 is not 10-6.
        actions = legal_actions(hand, upcard, rules)
    return _observation(hand.total, upcard, hand.soft, actions, hand.from_split, stage)


@cache
def _observation(
    total: int, upcard: int, soft: bool, actions: tuple[Action, ...], from_split: bool, stage: int
) -> Observation:
    can = (int(action in actions) for action in (Action.DOUBLE, Action.SPLIT, Action.SURRENDER))
    return Observation._make((total, upcard, int(soft), *can, int(from_split), stage))


@cache
def meanings(actions: tuple[Action, ...]) -> dict[int, Action]:
    """The legal moves, and which of the round's `actions` each is.

    Even money has no move: insuring a natural pays the same.
    """
    legal = {move.value: Action[move.name] for move in Move if Action[move.name] in actions}
    return legal | {Move.STAND.value: Action.DECLINE if Action.DECLINE in actions else Action.STAND}
