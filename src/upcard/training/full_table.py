"""The full-table test: rounds dealt to several seats, scored on bets, play and the count."""

from dataclasses import replace
from random import Random

from upcard.game.actions import Action
from upcard.game.view import Phase
from upcard.i18n import mark, tr
from upcard.i18n.formats import short
from upcard.profile.records import Score
from upcard.profile.store import Profile
from upcard.solver.best_chart import chart_of
from upcard.strategy.plan import Plan
from upcard.training.counting_drills import CountingDrill, bet_question, conversion, decks_fact
from upcard.training.judging import book_play
from upcard.training.questions import Feedback, Question, Reply, hand_question
from upcard.training.replay import Frame
from upcard.training.table import USUAL_OTHERS, Table
from upcard.training.verdicts import same_play

_PARTS = {"play": mark("Plays"), "count": mark("Counts"), "bets": mark("Bets")}


class TableTest(CountingDrill):
    """Each round asks for the bet, then each play, then the running count. No money moves."""

    name = "table-test"

    def __init__(self, plan: Plan, profile: Profile, random: Random) -> None:
        super().__init__(plan, profile, random)
        chart_of(self.plan)  # Solved now, and not while a question is being timed.
        others = plan.seats - 1 or USUAL_OTHERS
        self.table = Table(self.plan, seed=random.getrandbits(64), others=others, for_money=False)
        self._parts = dict.fromkeys(_PARTS, Score())
        self._frames: list[Frame] = []

    @property
    def done(self) -> int:
        return self._parts["count"].asked

    @property
    def scores(self) -> dict[str, Score]:
        return {tr(_PARTS[part]): score for part, score in self._parts.items()}

    def answer(
        self, question: Question, reply: Reply | None, seconds: float | None = None
    ) -> Feedback:
        if isinstance(reply, Action) and isinstance(question.right, Action):
            reply = question.right if same_play(reply, question.right) else reply
        feedback = super().answer(question, reply, seconds)
        self._parts[question.item] = self._parts[question.item].plus(Score(1, feedback.correct))
        if question.item == "bets":
            self._frames = self.table.deal()
        elif question.item == "count":
            self._frames = self.table.clear()
        else:
            played = reply if reply in question.actions else question.right
            assert isinstance(played, Action)
            self._frames = self.table.act(played)
        return feedback

    def _ask(self) -> Question:
        counter, situation = self.table.counter, self.table.situation
        if situation:
            view = situation.view
            asked = hand_question(view.hand, view.upcard.rank)
            question = Question(
                prompt=tr("Insurance?") if view.phase is Phase.INSURANCE else tr("Your play?"),
                right=book_play(situation),
                item="play",
                asked=f"{asked} at {situation.count}",
                facts=decks_fact(self._count, counter.unseen),
                actions=situation.actions,
                explanation=conversion(self._count, counter.running, counter.unseen),
            )
        elif self.table.view.seats:
            question = Question(
                prompt=tr("The running count?"),
                right=counter.running,
                item="count",
                asked=f"{counter.unseen} cards left",
                signed=True,
            )
        else:
            question = bet_question(self.plan, counter.running, counter.unseen)
            facts = question.facts
            if counter.running and counter.unseen == self.plan.rules.shoe_size:
                facts = ((tr("New shoe. Start from"), short(counter.running, signed=True)), *facts)
            question = replace(question, item="bets", facts=facts)
        return replace(question, frames=tuple(self._frames))
