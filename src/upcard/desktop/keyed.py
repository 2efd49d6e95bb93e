"""Large buttons that show their key, for the table and the drills."""

from collections.abc import Callable, Collection

from PySide6.QtCore import QRectF, QSize, Signal
from PySide6.QtGui import QColor, QFontMetricsF, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from upcard.desktop import theme
from upcard.desktop.art.paint import around, ink, painting, pill, write
from upcard.desktop.widgets import Button, row, shortcut
from upcard.game.actions import Action
from upcard.i18n import tr
from upcard.strategy.chart_layout import ACTION_COLOURS
from upcard.training.words import action_keys, action_name

PLAYS = (Action.HIT, Action.STAND, Action.DOUBLE, Action.SPLIT, Action.SURRENDER)
_OFFER_KEYS = {Action.INSURE: "I", Action.EVEN_MONEY: "E", Action.DECLINE: "N"}


class KeyButton(Button):
    """With no `key`, it is the one that its view presses on Enter."""

    def __init__(
        self, text: str, key: str, clicked: Callable[[], object], accent: str = ""
    ) -> None:
        super().__init__(text, clicked)
        self.key, self._accent, self.note, self.best = key.upper(), accent, "", False
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setMaximumWidth(190)
        self.annotate()
        if key:
            shortcut(self, key, self.click)

    def annotate(self, note: str = "", *, best: bool = False) -> None:
        self.note, self.best = note, best
        key = tr("Key: {key}", key=self.key or tr("Enter"))
        self.setAccessibleDescription(", ".join(filter(None, [note, tr("best") * best, key])))
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(118, 74)

    def minimumSizeHint(self) -> QSize:
        return QSize(76, 74)

    def paintEvent(self, event: QPaintEvent) -> None:
        lit, primary = self.isEnabled(), not self.key
        box = QRectF(self.rect()).adjusted(1, 9, -1, -1)
        fill = QColor(theme.GOLD if primary else "#2d393e") if lit else QColor("#1b2326")
        fill = (
            fill.darker(125) if self.isDown() else fill.lighter(112 if self.underMouse() else 100)
        )
        colour = (theme.INK if primary else theme.TEXT) if lit else theme.FAINT
        with painting(self) as painter:
            outline = theme.TEXT if self.hasFocus() else theme.GOLD if self.best else None
            ink(painter, fill, outline, 2)
            painter.drawRoundedRect(box, 9, 9)
            middle = box.center().x()
            name = around(middle, box.top() + 22, box.width() - 12, 20)
            write(painter, name, self.text(), theme.font(15, bold=True), colour)
            key, small = self.key or tr("Enter"), theme.font(11, bold=True)
            cap = max(QFontMetricsF(small).horizontalAdvance(key) + 10, 19)
            note = QFontMetricsF(theme.font(12)).horizontalAdvance(self.note)
            note = min(note + 7, box.width() - cap - 10) if note else 0
            keycap = around(middle - note / 2, box.top() + 46, cap, 18)
            tinted = lit and self._accent
            ink(
                painter,
                self._accent if tinted else None,
                None if tinted else theme.faded(colour, 0.5),
            )
            painter.drawRoundedRect(keycap, 4, 4)
            write(painter, keycap, key, small, theme.INK if tinted else colour)
            beside = QRectF(keycap.right() + 6, keycap.top(), note - 6, 18)
            write(painter, beside, self.note, theme.font(12), colour)
            if self.best:
                pill(painter, middle, 9, tr("best").upper(), theme.GOLD, theme.INK, 9.5)


class ActionBar(QWidget):
    """The five plays, which give way to an offer's answers while there is one."""

    chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        keys = action_keys() | _OFFER_KEYS
        self.buttons = {action: self._button(action, keys[action]) for action in Action}
        self.setLayout(row(None, *((button, 9) for button in self.buttons.values()), None, gap=6))
        self.allow(())

    def _button(self, action: Action, key: str) -> KeyButton:
        accent = ACTION_COLOURS.get(action, theme.MUTED)
        return KeyButton(action_name(action), key, lambda: self.chosen.emit(action), accent)

    def allow(self, actions: Collection[Action], offered: Collection[Action] = ()) -> None:
        """`offered` may add some that cannot be paid for."""
        shown = {*actions, *offered} if Action.DECLINE in actions else PLAYS
        # Hide first: all eight at once would widen the window.
        for action, button in sorted(self.buttons.items(), key=lambda item: item[0] in shown):
            button.setVisible(action in shown)
            button.setEnabled(action in actions)
            button.annotate()
