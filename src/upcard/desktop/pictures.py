"""matplotlib's figures in the window. They are drawn in jobs, and shown as images."""

from collections.abc import Callable
from functools import partial
from threading import Lock
from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from upcard.desktop import dialogs, theme
from upcard.desktop.art.paint import CENTRE, ink, painting
from upcard.desktop.session import Session
from upcard.desktop.widgets import Button, named
from upcard.i18n import tr
from upcard.plots.saving import FORMATS, rendered, save

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Draw = Callable[[], "Figure"]
DRAWING = Lock()
"""matplotlib serves one thread at a time."""


def image_of(draw: Draw) -> QImage:
    with DRAWING:
        return QImage.fromData(rendered(draw(), "png"))


def write_picture(draw: Draw, path: str) -> None:
    with DRAWING:
        save(draw(), path)


class Picture(QWidget):
    """It fits its place; a `tall` one fits the width, for a scroll area to show."""

    def __init__(self, session: Session, channel: str, waiting: str) -> None:
        super().__init__()
        named(self, tr("Picture"))
        self._session, self._channel, self._words, self._tall = session, channel, waiting, False
        self.image, self._fitted = QImage(), QImage()
        self._draw: Draw | None = None
        self.save = Button(tr("Save picture…"), self._ask_where)
        self.save.setEnabled(False)

    def draw(self, draw: Draw, *, tall: bool = False) -> None:
        def done(image: QImage) -> None:
            self._draw, self._tall = draw, tall
            self._put(image, "")

        self.clear(tr("Drawing…"))
        self._session.jobs.run(self._channel, lambda _: image_of(draw), done, failed=self._fail)

    def clear(self, words: str = "") -> None:
        self._session.jobs.cancel(self._channel)
        self._draw, self._tall = None, False
        self._put(QImage(), words)

    def _fail(self, error: Exception) -> None:
        self.clear()
        self._session.jobs.failed.emit(error)

    def _put(self, image: QImage, words: str) -> None:
        self.image, self._fitted, self._words = image, QImage(), words
        self.save.setEnabled(not image.isNull())
        self._fit()
        self.update()

    def _ask_where(self) -> None:
        if self._draw:
            dialogs.save_file(self, self._session, FORMATS, partial(write_picture, self._draw))

    def _fit(self) -> None:
        tall = self._tall and self.image.height() * self.width() // self.image.width()
        self.setMinimumHeight(tall or 200)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self) as painter:
            ink(painter, theme.PANEL if self.image.isNull() else "#ffffff")
            painter.drawRoundedRect(QRectF(self.rect()), 10, 10)
            if self.image.isNull():
                painter.setPen(theme.MUTED)
                room = self.rect().adjusted(60, 0, -60, 0)
                painter.drawText(room, CENTRE | Qt.TextFlag.TextWordWrap, self._words)
                return
            ratio, keep = self.devicePixelRatioF(), Qt.AspectRatioMode.KeepAspectRatio
            size = self.image.size().scaled((self.size() - QSize(12, 12)) * ratio, keep)
            if self._fitted.size() != size:
                smoothly = Qt.TransformationMode.SmoothTransformation
                self._fitted = self.image.scaled(size, mode=smoothly)
                self._fitted.setDevicePixelRatio(ratio)
            spare = (self.size() - size / ratio) / 2
            painter.drawImage(QPointF(spare.width(), spare.height()), self._fitted)
