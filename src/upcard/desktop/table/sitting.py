"""A seat at the table: bet, play, see the result, and again."""

from dataclasses import replace

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from upcard.desktop.jobs import Job
from upcard.desktop.keyed import ActionBar, KeyButton
from upcard.desktop.session import BET_STEP, Session
from upcard.desktop.table.betting import BetControls
from upcard.desktop.table.coaching import CoachCorner, ReviewLines
from upcard.desktop.table.scene import Scene, final_scene
from upcard.desktop.table.stage import Stage, around_stage
from upcard.desktop.widgets import (
    Button,
    Figure,
    Switch,
    begins_at,
    column,
    frame,
    label,
    named,
    panel,
    row,
    scrolling,
    shortcut,
)
from upcard.desktop.wording import minus
from upcard.game.actions import Action
from upcard.i18n import tr
from upcard.i18n.formats import money, short
from upcard.profile.records import STARTING_BANKROLL
from upcard.training.replay import Frame
from upcard.training.review import Review, review_of
from upcard.training.situation import count_of
from upcard.training.table import POINT, USUAL_OTHERS, Table


class Sitting(QWidget):
    history_wanted = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.stage = Stage(self._present_scene())
        self.stage.settled.connect(self._refresh)
        self.setLayout(around_stage(self.stage, self._controls(), self._side()))
        begins_at(self, self.stage)
        session.plan_changed.connect(self._follow_plan)
        self.bet.limit(self.table.stack)
        self.bet.set(self._last_bet)
        self.bet.changed.connect(self._bet_changed)
        self._refresh()

    @property
    def table(self) -> Table:
        return self._session.table

    @property
    def _last_bet(self) -> int:
        return self._session.setting("bet", BET_STEP)

    def _controls(self) -> QWidget:
        self.stack = named(label("", "big"), tr("Stack"))
        self._purse = frame(column(None, label(tr("Stack"), "muted"), self.stack, None, gap=0))
        self._purse.setMinimumWidth(96)
        self.bet, self.bar = BetControls(BET_STEP), ActionBar()
        self.bar.chosen.connect(self._act)
        self.deal = KeyButton(tr("Deal"), "", self._deal)
        self.repeat = KeyButton(tr("Same bet"), "B", self._repeat_bet)
        self.again = KeyButton(tr("Same bet"), "B", self._repeat_bet)
        self.new_round = KeyButton(tr("New round"), "", self._clear)
        self.restart = KeyButton(tr("Fresh start"), "", self._restart)
        broke = tr(
            "You are out of chips. Start again with {stack}?", stack=money(STARTING_BANKROLL)
        )
        self._pages = QStackedWidget()
        for page in (
            row((self.bet, 4), 10, (self.repeat, 1), (self.deal, 1), gap=6),
            row((self.bar, 5), 4, (self.again, 1), (self.new_round, 1), gap=6),
            row((label(broke, "title", wrap=True), 4), (self.restart, 1)),
        ):
            self._pages.addWidget(frame(page))
        layout = row(self._purse, (self._pages, 1))
        layout.setContentsMargins(16, 3, 12, 11)
        return frame(layout, "panel")

    def _side(self) -> QWidget:
        self.switches = {
            name: self._switch(name, text, key, on=name in ("coach", "animations"))
            for name, text, key in (
                ("coach", tr("Coach"), "F2"),
                ("count", tr("Show the count"), "F3"),
                ("others", tr("Other players"), "F4"),
                ("animations", tr("Animations"), "F5"),
            )
        }
        self.coach = CoachCorner(self._session, self.bar)
        self.running, self.true = Figure(tr("Running count")), Figure(tr("True count"))
        self.review = ReviewLines(tr("This sitting"))
        self.history = Button(tr("History and replay"), self.history_wanted.emit)
        self._coach_panel = panel(self.coach, None)
        self._count_panel = frame(row(self.running, self.true))
        switches, review = panel(*self.switches.values(), gap=2), panel(self.review, self.history)
        parts = switches, (self._coach_panel, 1000), None, self._count_panel, review
        return scrolling(frame(column(*parts, gap=10)), 272)

    def _switch(self, name: str, text: str, key: str, *, on: bool) -> Switch:
        def flipped(on: bool) -> None:
            self._session.remember(name, on)
            if not self.stage.busy:
                self._refresh()

        switch = Switch(text, self._session.setting(name, on))
        switch.setToolTip(tr("Key: {key}", key=key))
        switch.toggled.connect(flipped)
        shortcut(self, key, switch.toggle)
        return switch

    def showEvent(self, event: QShowEvent) -> None:
        if not self.stage.busy:
            self._refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter) or event.isAutoRepeat():
            super().keyPressEvent(event)
            return
        (self.deal, self.new_round, self.restart)[self._pages.currentIndex()].click()

    def _on(self, switch: str) -> bool:
        return self.switches[switch].isChecked()

    def _present_scene(self) -> Scene:
        table = self.table
        if table.view.seats and not table.in_round:
            return final_scene(table.rounds[-1])
        return Scene(table.rules, table.cards_left, table.for_money, table.view)

    def _follow_plan(self) -> None:
        if self._session.move_to_plans_table():
            self.coach.forget()
            self.stage.put(self._present_scene())
            self._refresh()

    def _bet_changed(self) -> None:
        self.deal.setEnabled(self._betting and self.bet.amount > 0)
        if self._betting:
            self.stage.put(replace(self.stage.scene, bet=self.bet.amount))

    @property
    def _betting(self) -> bool:
        return self.table.for_money and not (self.table.view.seats or self.stage.busy)

    def _swept(self) -> Scene:
        self._session.move_to_plans_table()
        self.coach.forget()
        return Scene(self.table.rules, self.table.cards_left, self.table.for_money)

    def _clear(self) -> None:
        start = self._swept()
        if self.table.for_money:
            self._play(start, self.table.clear())
        else:
            self._deal()

    def _repeat_bet(self) -> None:
        self.bet.set(self._last_bet)
        self._deal()

    def _deal(self) -> None:
        start, table = self._swept(), self.table
        bet = self.bet.amount if table.for_money else POINT
        table.others = (table.plan.seats - 1 or USUAL_OTHERS) * self._on("others")
        stack = table.bankroll - bet
        frames = table.deal(bet)
        if table.for_money:
            self._session.remember("bet", bet)
        self.stack.setText(money(stack))
        self._play(replace(start, bet=bet), frames)

    def _act(self, action: Action) -> None:
        table, situation = self.table, self.table.situation
        frames = table.act(action)
        if situation and self._on("coach"):
            self.coach.judge(situation, action, situation.bet if table.for_money else None)
        self._play(self.stage.scene, frames)

    def _restart(self) -> None:
        self.table.fresh_start()
        self.bet.limit(self.table.stack)
        self.bet.set(BET_STEP)
        self._clear()

    def _play(self, start: Scene, frames: list[Frame]) -> None:
        self.stage.setFocus()
        self._pages.setCurrentIndex(1 if self.table.view.seats else self._pages.currentIndex())
        self.bar.allow(())
        self.coach.advise(None)
        for button in (self.deal, self.repeat, self.again, self.new_round, self.restart):
            button.setEnabled(False)
        self.stage.play(start, frames, animated=self._on("animations"))

    def _refresh(self) -> None:
        """Bring every control into line with the table, once the cards lie still."""
        table, between = self.table, not self.table.in_round
        self._purse.setVisible(table.for_money)
        self.stack.setText(money(table.stack))
        self._pages.setCurrentIndex(2 if table.is_broke else 0 if self._betting else 1)
        self.bar.allow(table.actions, table.view.actions)
        self.new_round.setEnabled(between and not table.is_broke)
        self.restart.setEnabled(table.is_broke)
        for button in (self.repeat, self.again):
            button.setEnabled(between and table.for_money and self._last_bet <= table.stack)
            button.annotate(money(self._last_bet))
        self.again.setVisible(table.for_money)
        if between:
            self.bet.limit(table.stack)
            self._value_rounds()
        if self._betting and self.focusWidget() in (self.stage, None):
            self.bet.field.setFocus()
            self.bet.field.selectAll()
        self._coach_panel.setVisible(self._on("coach"))
        self.coach.advise(table.situation if self._on("coach") else None)
        self._show_count()

    def _show_count(self) -> None:
        counter, count = self.table.counter, count_of(self.table.plan)
        self._count_panel.setVisible(self._on("count"))
        self.running.put(minus(short(counter.running, signed=True)), count.name)
        decks = tr("{decks} decks", decks=short(float(count.divisor(counter.unseen))))
        self.true.put(minus(short(counter.reading, signed=True)), f"÷ {decks}")
        self.true.setVisible(not count.running)

    def _value_rounds(self) -> None:
        tables = [(t.coach, list(t.rounds)) for t in (*self._session.earlier_tables, self.table)]

        def so_far() -> Review:
            return review_of(
                c.valued(r) for c, rounds in tables if c for r in rounds if r.for_money
            )

        def work(_: Job) -> Review:
            for coach, _rounds in tables:
                if coach:
                    coach.wait()
                    error, coach.error = coach.error, None
                    if error:
                        raise error
            return so_far()

        if any(rounds for _, rounds in tables):
            self._session.jobs.run("review", work, self.review.put)
