"""Starting the app, and leaving it."""

import logging
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from types import TracebackType

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QMessageBox

from upcard.desktop import theme
from upcard.desktop.session import Session
from upcard.desktop.window import Window
from upcard.desktop.wording import error_text
from upcard.errors import UpcardError
from upcard.i18n import LANGUAGES, set_language
from upcard.profile.store import Profile
from upcard.strategy.plan import Plan


def run(plan: Plan | None, seed: int | None, *, language_given: bool) -> None:
    """Show the window until it is closed."""
    app = QApplication(["upcard"])
    theme.apply(app)
    for asked in (signal.SIGINT, signal.SIGTERM):
        signal.signal(asked, lambda *_: QTimer.singleShot(0, _leave))
    pulse = QTimer(app, interval=200)  # Python notices a signal only while it runs.
    pulse.timeout.connect(lambda: None)
    pulse.start()
    with refusal_shown(), Profile() as profile:
        session = Session(profile, plan, seed=seed)
        remembered = session.setting("language", "")
        if remembered in LANGUAGES and not language_given:
            set_language(remembered)
        with session.jobs.held():
            window = Window(session)
            report_errors_in(window)
            window.show()
        # While a job runs Python, as a compile does, each repaint has to wait for its turn.
        sys.setswitchinterval(0.0005)
        QTimer.singleShot(0, session.warm_up)
        app.exec()
    if threading.active_count() > 1:
        # All is saved. A compile cannot be stopped, and is not worth waiting for.
        os._exit(0)


def _leave() -> None:
    """A signal has nobody behind it to answer a question."""
    for widget in QApplication.topLevelWidgets():
        if isinstance(widget, Window):
            widget.leave()
    QApplication.closeAllWindows()


@contextmanager
def refusal_shown() -> Iterator[None]:
    """Someone who starts the app from an icon has no terminal in which to read why it stopped."""
    try:
        yield
    except UpcardError as error:
        box = QMessageBox(QMessageBox.Icon.Critical, "Upcard", error_text(error))
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        box.exec()
        raise


def report_errors_in(window: Window) -> None:
    """Qt hands what a slot raises to this hook."""

    def hook(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        if not isinstance(error, UpcardError) or not window.isVisible():
            logging.getLogger("upcard").error("%s", error, exc_info=(kind, error, trace))
        window.show_error(error)

    sys.excepthook = hook
