"""The best play for one hand or one row, with the exact EV of each action."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, ClassVar

from upcard.errors import CardError
from upcard.game.actions import Action
from upcard.game.cards import card_of
from upcard.game.composition import check_dealt, checked_shoe
from upcard.game.hand import Hand
from upcard.game.rules import Rules
from upcard.i18n import tr
from upcard.results import Result
from upcard.solver.column import Column, best_action
from upcard.strategy.question import Question
from upcard.strategy.rows import example_hand


@dataclass(frozen=True)
class Advice(Result):
    evs: dict[Action, float]
    """For each legal action, the mean result as a fraction of the initial bet."""
    after_peek: bool
    """Whether the EVs take it as given that the dealer has no natural."""

    _KEYS: ClassVar = {"evs": ["action", "ev"]}

    @property
    def action(self) -> Action:
        return best_action(self.evs)

    def to_dict(self) -> dict[str, Any]:
        return {"action": self.action.value} | super().to_dict()


def answer(question: Question, rules: Rules, shoe: Iterable[int] | None = None) -> Advice:
    if question.whole_row:
        return advise_row(rules, question.row, question.upcard, shoe)
    return advise(rules, question.hand, question.upcard, shoe)


def advise(rules: Rules, hand: Hand, upcard: int, shoe: Iterable[int] | None = None) -> Advice:
    """For an unsplit hand. `shoe` is the ten counts before it and the upcard were dealt."""
    counts = checked_shoe(rules, shoe)
    check_dealt(counts, hand, upcard)
    column = Column(rules, counts, upcard)
    return Advice(column.evs(hand), column.is_after_peek(hand))


def advise_row(rules: Rules, row: str, upcard: int, shoe: Iterable[int] | None = None) -> Advice:
    """The mean over the row's two-card hands, each weighted by how often it comes to be played."""
    counts = checked_shoe(rules, shoe)
    column = Column(rules, counts, upcard)
    evs = column.row_evs(row)
    if not evs:
        raise CardError(
            tr(
                "this shoe cannot deal row {row} against a {upcard}",
                row=row,
                upcard=card_of(upcard).face,
            )
        )
    return Advice(evs, column.is_after_peek(example_hand(row)))
