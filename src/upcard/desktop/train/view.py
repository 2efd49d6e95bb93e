"""The Train view: the drills, and progress."""

from PySide6.QtWidgets import QStackedWidget, QWidget

from upcard.desktop.jobs import Job
from upcard.desktop.session import Session
from upcard.desktop.train.progress import ProgressPage
from upcard.desktop.train.quiz import Quiz
from upcard.desktop.widgets import (
    Choice,
    Tabs,
    begins_at,
    enter,
    form,
    label,
    panel,
    row,
    scrolling,
    shortcut,
)
from upcard.i18n import mark, tr
from upcard.i18n.formats import short
from upcard.training.drills import DRILLS, make_drill
from upcard.training.questions import Drill
from upcard.training.situation import count_of

_NAMES = list(DRILLS)
_STRATEGY = mark(
    "Choose the play. Frequent and costly hands come first, and missed ones come back."
)
_RUNNING = mark("Cards go by at the speed that you set. Keep the count, then type it.")
_HOW = {
    "mistakes": mark(
        "Hands that you got wrong, in a drill or at the table, until you get them right."
    ),
    "running": _RUNNING,
    "running-pairs": _RUNNING,
    "decks": mark("Judge from the discard tray how many decks are still to come."),
    "true-count": mark("Turn a running count into a true count."),
    "indices": mark("Choose the play at counts on either side of your indices."),
    "bets": mark("Work out the count, and type the bet that your ramp calls for."),
    "table": mark("Bet, play and keep the count at a table with other players. No money moves."),
}


class TrainView(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        titles = [tr(about.title) for about in DRILLS.values()]
        self.menu = Tabs([*titles, tr("Your progress")], "item")
        first_counting = next(at for at, about in enumerate(DRILLS.values()) if about.counting)
        for place, title in (
            (len(titles), ""),
            (first_counting, tr("Counting")),
            (0, tr("Strategy")),
        ):
            self.menu.head(place, label(title, "heading"))
        self.menu.picked.connect(self._pick)
        self.menu.entered.connect(self._enter)
        limits = {n: tr("{n} s", n=n) for n in (20, 10, 5, 3, 2)}
        paces = {n: tr("{n} s", n=short(n)) for n in (2.0, 1.5, 1.0, 0.75, 0.5, 0.3)}
        self.limit = Choice(tr("Time to answer"), {0: tr("No limit")} | limits)
        self.pace = Choice(tr("Time per card"), paces)
        for name, choice, usual in (("time limit", self.limit, 0), ("pace", self.pace, 1.0)):
            choice.select(session.setting(name, usual))
            choice.activated.connect(lambda _, n=name, c=choice: self._set(n, c.value))
        self.quiz, self.progress = Quiz(session), ProgressPage(session)
        self.quiz.start_wanted.connect(self._start)
        self._pages = QStackedWidget()
        self._pages.addWidget(self.quiz)
        self._pages.addWidget(self.progress)
        menu = scrolling(panel(self.menu, None, form(self.limit, self.pace)), 262)
        self.setLayout(row(menu, (self._pages, 1), gap=10, edge=10))
        shortcut(self, "Esc", self._enter)
        session.plan_changed.connect(self._offer)
        self._pick()

    def _set(self, name: str, value: float) -> None:
        self._session.remember(name, value)
        self.quiz.adjust(self.limit.value or None, self.pace.value)

    def _pick(self) -> None:
        self._offer()
        page = self.quiz if self.menu.current < len(_NAMES) else self.progress
        self._pages.setCurrentWidget(page)
        begins_at(self, page)

    def _enter(self) -> None:
        self._pick()
        enter(self)

    def _offer(self) -> None:
        self._session.jobs.cancel("drill")
        name, plan = _NAMES[self.menu.current % len(_NAMES)], self._session.plan
        about = DRILLS[name]
        source = tr("your chart") if plan.chart else tr("basic strategy")
        if about.counting:
            source = count_of(plan).name
        self.quiz.offer(tr(about.title), f"{plan.rules}  ·  {source}")
        self.quiz.explain(tr("How it works"), tr(_HOW.get(name, _STRATEGY)))

    def _start(self) -> None:
        name, session = _NAMES[self.menu.current], self._session
        plan, length = session.plan, DRILLS[name].length

        def work(_: Job) -> Drill:
            return make_drill(name, plan, session.profile, seed=session.seed, length=length)

        def done(drill: Drill) -> None:
            self.quiz.begin(drill, self.limit.value or None, self.pace.value)

        self.quiz.prepare()
        session.jobs.run("drill", work, done, failed=self.quiz.refuse)
