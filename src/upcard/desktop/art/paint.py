"""Small helpers for QPainter."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QFont,
    QFontMetricsF,
    QGradient,
    QLinearGradient,
    QPaintDevice,
    QPainter,
    QPainterPath,
    QPen,
)

from upcard.desktop import theme

Paint = str | QColor | QGradient
CENTRE = Qt.AlignmentFlag.AlignCenter
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


@contextmanager
def painting(device: QPaintDevice) -> Iterator[QPainter]:
    painter = QPainter(device)
    hint = QPainter.RenderHint
    painter.setRenderHints(hint.Antialiasing | hint.TextAntialiasing | hint.SmoothPixmapTransform)
    try:
        yield painter
    finally:
        painter.end()


@contextmanager
def placed(
    painter: QPainter, x: float = 0, y: float = 0, scale: float = 1, angle: float = 0
) -> Iterator[None]:
    """Draw about another origin; the painter is as it was afterwards."""
    painter.save()
    painter.translate(x, y)
    painter.rotate(angle)
    painter.scale(scale, scale)
    try:
        yield
    finally:
        painter.restore()


def ink(
    painter: QPainter, fill: Paint | None, line: str | QColor | None = None, width: float = 1
) -> None:
    """Set what the next shapes are filled and outlined with."""
    painter.setBrush(QBrush(QColor(fill) if isinstance(fill, str) else fill) if fill else QBrush())
    painter.setPen(QPen(QColor(line), width) if line else QPen(Qt.PenStyle.NoPen))


def blend(x1: float, y1: float, x2: float, y2: float, *colours: str | QColor) -> QLinearGradient:
    gradient = QLinearGradient(x1, y1, x2, y2)
    for place, colour in enumerate(colours):
        gradient.setColorAt(place / (len(colours) - 1), QColor(colour))
    return gradient


def around(x: float, y: float, width: float, height: float) -> QRectF:
    return QRectF(x - width / 2, y - height / 2, width, height)


def polygon(*points: tuple[float, float]) -> QPainterPath:
    path = QPainterPath(QPointF(*points[0]))
    for point in points[1:]:
        path.lineTo(*point)
    path.closeSubpath()
    return path


def write(
    painter: QPainter,
    box: QRectF,
    text: str,
    font: QFont,
    colour: str | QColor,
    align: Qt.AlignmentFlag = CENTRE,
) -> None:
    """One line of text, made smaller if the box is too narrow for it."""
    needed = QFontMetricsF(font).horizontalAdvance(text)
    if needed > box.width() > 0:
        font = QFont(font)
        font.setPixelSize(max(int(font.pixelSize() * box.width() / needed), 1))
    painter.setFont(font)
    painter.setPen(QColor(colour))
    painter.drawText(box, align | Qt.TextFlag.TextDontClip, text)


def pill(
    painter: QPainter,
    x: float,
    y: float,
    text: str,
    fill: str | QColor,
    colour: str,
    size: float = 15,
    widest: float = 900,
) -> None:
    """A label on a rounded plate, centred on a point."""
    font = theme.font(size, bold=True)
    width = min(QFontMetricsF(font).horizontalAdvance(text) + 1.3 * size, widest)
    box = around(x, y, max(width, 2.2 * size), 1.7 * size)
    ink(painter, fill)
    painter.drawRoundedRect(box, box.height() / 2, box.height() / 2)
    write(painter, box.adjusted(size / 2, 0, -size / 2, 0), text, font, colour)
