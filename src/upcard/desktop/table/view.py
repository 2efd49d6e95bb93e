"""The Table view: the seat, and the history behind it."""

from PySide6.QtWidgets import QStackedWidget, QWidget

from upcard.desktop.session import Session
from upcard.desktop.table.history import History
from upcard.desktop.table.sitting import Sitting
from upcard.desktop.widgets import begins_at, enter, shortcut


class TableView(QStackedWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.sitting, self.history = Sitting(session), History(session)
        self.addWidget(self.sitting)
        self.addWidget(self.history)
        self.sitting.history_wanted.connect(lambda: self._open(self.history))
        self.history.closed.connect(lambda: self._open(self.sitting))
        shortcut(self.sitting, "F6", self.sitting.history.click)
        self._open(self.sitting)

    def _open(self, page: QWidget) -> None:
        self.setCurrentWidget(page)
        begins_at(self, page)
        enter(page)
