"""What every drill is made of: a question, and the feedback on its answer."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from random import Random

from upcard.game.actions import Action
from upcard.game.cards import DECK, Card, rank_name
from upcard.game.hand import Hand
from upcard.i18n import tr
from upcard.i18n.formats import short
from upcard.profile.records import Answer, Score
from upcard.profile.store import Profile
from upcard.strategy.codes import Code
from upcard.strategy.plan import Plan
from upcard.training.replay import Frame
from upcard.training.words import action_name

Reply = Action | float
"""One of a question's `actions` if it has any, or else a number."""


def hand_question(hand: Hand, upcard: int) -> str:
    """How the profile names a hand: `10 2 4 v 10`."""
    ranks = [card.rank for card in hand.cards]
    ordered = sorted(ranks[:2], reverse=True) + ranks[2:]
    return f"{' '.join(map(rank_name, ordered))} v {rank_name(upcard)}"


def read_hand_question(question: str) -> tuple[Hand, int]:
    cards, _, upcard = question.partition(" v ")
    return Hand.parse(cards), Card.parse(upcard).rank


def reply_text(reply: Reply, *, signed: bool = False) -> str:
    return action_name(reply) if isinstance(reply, Action) else short(reply, signed=signed)


@dataclass(frozen=True, kw_only=True)
class Question:
    """A front end shows whichever of the optional parts are there, then the prompt."""

    prompt: str
    right: Reply
    item: str
    """What the profile tallies it under."""
    asked: str
    """The question, as the profile keeps it."""
    facts: tuple[tuple[str, str], ...] = ()
    """Labels and values, such as the running count."""
    hand: Hand | None = None
    upcard: Card | None = None
    actions: tuple[Action, ...] = ()
    flashes: tuple[tuple[Card, ...], ...] = ()
    """Cards to show one group at a time, each gone before the next."""
    discards: int | None = None
    """How many cards lie in the discard tray: to draw, not to print."""
    frames: tuple[Frame, ...] = ()
    """In the table test, what has happened at the table since the last question."""
    tolerance: float = 0
    signed: bool = False
    """Whether the answer is a count, and written with its sign."""
    explanation: str = ""

    def accepts(self, reply: Reply | None) -> bool:
        if isinstance(self.right, Action) or isinstance(reply, Action | None):
            return reply is self.right
        return abs(reply - self.right) <= self.tolerance + 1e-9


@dataclass(frozen=True, kw_only=True)
class Feedback:
    correct: bool
    headline: str
    details: tuple[str, ...] = ()
    """Sentences to show after a wrong answer."""
    cost: float | None = None
    """As a share of the bet."""
    row: str | None = None
    codes: tuple[Code, ...] = ()
    """The chart's `row`, in the order of `UPCARDS`."""


def feedback_on(question: Question, reply: Reply | None, *, late: bool = False) -> Feedback:
    right = reply_text(question.right, signed=question.signed)
    if question.accepts(reply) and not late:
        return Feedback(correct=True, headline=tr("Right."))
    if late or reply is None:
        headline = tr("Too slow. The answer: {right}.", right=right)
    else:
        headline = tr("No. The answer: {right}.", right=right)
    details = (question.explanation,) if question.explanation else ()
    return Feedback(correct=False, headline=headline, details=details)


def answer_to(
    drill: str, question: Question, reply: Reply | None, feedback: Feedback, seconds: float | None
) -> Answer:
    def plain(reply: Reply | None) -> str:
        return "" if reply is None else reply.value if isinstance(reply, Action) else f"{reply:g}"

    given, right = plain(reply), plain(question.right)
    return Answer(
        drill,
        question.item,
        question.asked,
        given,
        right,
        feedback.correct,
        feedback.cost,
        seconds=seconds,
    )


class Drill(ABC):
    """Call `next` for a question, then `answer`. Each answer is in the profile at once."""

    name: str
    """As the profile knows it."""

    def __init__(self, plan: Plan, profile: Profile, random: Random) -> None:
        self.plan, self._profile, self._random = plan, profile, random
        self.score = Score()
        self.time_limit: float | None = None
        """In seconds. A later answer is wrong."""
        self.length: int | None = None
        """How many questions to ask, or rounds to test; None for no end."""

    @property
    def done(self) -> int:
        """How much of its `length` is behind."""
        return self.score.asked

    @property
    def scores(self) -> dict[str, Score]:
        """By the name of each part, in a drill that has parts."""
        return {}

    def next(self) -> Question | None:
        """None when there is nothing left to ask."""
        return self._ask() if self.length is None or self.done < self.length else None

    def answer(
        self, question: Question, reply: Reply | None, seconds: float | None = None
    ) -> Feedback:
        """`reply` is None if the time ran out."""
        late = self.time_limit is not None and (seconds or 0) > self.time_limit
        feedback = self._explain(question, reply, feedback_on(question, reply, late=late))
        self._save(question, answer_to(self.name, question, reply, feedback, seconds))
        self.score = self.score.plus(Score(1, feedback.correct))
        return feedback

    @abstractmethod
    def _ask(self) -> Question | None: ...

    def _dressed(self, hand: Hand, upcard: int) -> tuple[Hand, Card]:
        """The same ranks, with faces and suits as a shoe might deal them."""
        shoe = list(DECK) * self.plan.rules.decks
        cards = []
        for rank in (upcard, *(card.rank for card in hand.cards)):
            cards.append(self._random.choice([card for card in shoe if card.rank == rank]))
            shoe.remove(cards[-1])
        return Hand((*self._random.sample(cards[1:3], 2), *cards[3:])), cards[0]

    def _explain(self, question: Question, reply: Reply | None, feedback: Feedback) -> Feedback:
        return feedback

    def _save(self, question: Question, answer: Answer) -> None:
        self._profile.save_answer(answer)
