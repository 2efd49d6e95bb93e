"""What the coach says beside the table."""

from PySide6.QtWidgets import QWidget

from upcard.desktop.jobs import Job
from upcard.desktop.keyed import ActionBar
from upcard.desktop.session import Session
from upcard.desktop.widgets import column, label, named, row, styled
from upcard.desktop.wording import ev_text, minus
from upcard.game.actions import Action
from upcard.i18n import tr, trn
from upcard.i18n.formats import money
from upcard.training import words
from upcard.training.review import Review, review_of
from upcard.training.situation import Situation
from upcard.training.verdicts import Hint, Verdict


class CoachCorner(QWidget):
    def __init__(self, session: Session, bar: ActionBar) -> None:
        super().__init__()
        self._jobs, self._bar = session.jobs, bar
        self.verdict = named(label(wrap=True), tr("Your last play"))
        self.advice = label(wrap=True)
        self.setLayout(column(label(tr("Coach"), "heading"), self.verdict, self.advice, gap=6))
        self.forget()

    def forget(self) -> None:
        self._jobs.cancel("verdict")
        self.verdict.hide()
        self.advise(None)

    def advise(self, situation: Situation | None) -> None:
        self._jobs.cancel("hint")
        for button in self._bar.buttons.values():
            button.annotate()
        if situation is None:
            self._say(tr("On your turn, each button shows its exact EV."), "muted")
            return

        def work(_: Job) -> Hint:
            from upcard.training.judging import hint

            return hint(situation)

        self._say(tr("The coach is thinking…"), "muted")
        self._jobs.run("hint", work, lambda hint: self._show_hint(hint, situation))

    def judge(self, situation: Situation, action: Action, bet: int | None) -> None:
        def work(_: Job) -> Verdict:
            from upcard.training.judging import judge

            return judge(situation, action)

        self._jobs.run("verdict", work, lambda verdict: self._show_verdict(verdict, bet))

    def _say(self, text: str, kind: str) -> None:
        styled(self.advice, kind).setText(text)

    def _show_hint(self, hint: Hint, situation: Situation) -> None:
        notes = {action: ev_text(ev, 1) for action, ev in hint.evs.items()}
        notes |= {action: f"≥ {ev_text(ev, 1)}" for action, ev in hint.at_least.items()}
        for action in situation.actions:
            self._bar.buttons[action].annotate(notes.get(action, ""), best=action is hint.best)
        said = words.hint_notes(hint, situation.actions)
        if hint.best:
            said.insert(0, tr("Best for these cards: {play}.", play=words.action_name(hint.best)))
        self._say(" ".join(said), "")

    def _show_verdict(self, verdict: Verdict, bet: int | None) -> None:
        styled(self.verdict, "bad" if verdict.is_mistake else "good")
        self.verdict.setText(verdict_text(verdict, bet))
        self.verdict.show()


def verdict_text(verdict: Verdict, bet: int | None) -> str:
    if verdict.is_mistake:
        return f"✗ {words.mistake_text(verdict, bet)}"
    return "✓ " + tr("{play}: well played.", play=words.action_name(verdict.action))


class ReviewLines(QWidget):
    """A result, as the game's cost, mistakes and luck."""

    _MOST_LINES = 5

    def __init__(self, title: str) -> None:
        super().__init__()
        self._lines = [(label(wrap=True), label()) for _ in range(self._MOST_LINES)]
        self._rounds, self._note = label("", "muted"), label("", "muted", wrap=True)
        rows = (row((name, 1), amount) for name, amount in self._lines)
        heading = row(label(title, "heading"), None, self._rounds)
        self.setLayout(column(heading, *rows, self._note, gap=5))
        self.put(review_of([]))

    def put(self, review: Review) -> None:
        self.review = review
        lines = [*words.review_lines(review), (tr("Result"), review.net)]
        for place, (name, amount) in enumerate(self._lines):
            for part in (name, amount):
                styled(part, "total" * (place == len(lines) - 1)).setVisible(place < len(lines))
        for (name, amount), (text, cents) in zip(self._lines, lines, strict=False):
            name.setText(text)
            amount.setText(minus(money(cents, signed=True, always_cents=True)))
        self._rounds.setText(trn("{n} round", "{n} rounds", review.rounds))
        self._note.setText(words.review_note(review) or "")
        self._note.setVisible(bool(self._note.text()))
