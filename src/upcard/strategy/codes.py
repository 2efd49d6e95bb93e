"""What a cell of a chart can say."""

from enum import StrEnum

from upcard.game.actions import Action


class Code(StrEnum):
    HIT = "H"
    STAND = "S"
    SPLIT = "P"
    DOUBLE_OR_HIT = "D"
    DOUBLE_OR_STAND = "D/S"
    SURRENDER_OR_HIT = "SR"
    SURRENDER_OR_STAND = "SR/S"
    SURRENDER_OR_SPLIT = "SP"

    @property
    def actions(self) -> tuple[Action, ...]:
        """The action to take, then the one to take where that is not allowed."""
        return _ACTIONS[self]

    @property
    def meaning(self) -> str:
        return ", else ".join(self.actions)


_ACTIONS = {
    Code.HIT: (Action.HIT,),
    Code.STAND: (Action.STAND,),
    Code.SPLIT: (Action.SPLIT,),
    Code.DOUBLE_OR_HIT: (Action.DOUBLE, Action.HIT),
    Code.DOUBLE_OR_STAND: (Action.DOUBLE, Action.STAND),
    Code.SURRENDER_OR_HIT: (Action.SURRENDER, Action.HIT),
    Code.SURRENDER_OR_STAND: (Action.SURRENDER, Action.STAND),
    Code.SURRENDER_OR_SPLIT: (Action.SURRENDER, Action.SPLIT),
}
