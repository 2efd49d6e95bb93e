"""The four suits, each about 100 units high and centred on the origin."""

from functools import cache

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath

from upcard.desktop.art.paint import placed

RED, BLACK = "#c8202f", "#191d26"
_Curve = tuple[float, float, float, float, float, float]


def draw_suit(
    painter: QPainter,
    suit: str,
    x: float,
    y: float,
    size: float,
    angle: float = 0,
    colour: str | QColor | None = None,
) -> None:
    with placed(painter, x, y, size / 100, angle):
        painter.fillPath(outline(suit), QColor(colour or suit_colour(suit)))


def suit_colour(suit: str) -> str:
    return RED if suit in "♥♦" else BLACK


@cache
def outline(suit: str) -> QPainterPath:
    if suit == "♥":
        return _mirrored(
            -25, (5, -41, 14, -47, 25, -47), (39, -47, 47, -36, 47, -22), (47, 4, 14, 24, 0, 50)
        )
    if suit == "♦":
        return _mirrored(-52, (11, -33, 25, -15, 41, 0), (25, 15, 11, 33, 0, 52))
    stem = _mirrored(0, (2, 0, 3, 0, 3, 10), (3, 30, 8, 43, 18, 50), (12, 50, 6, 50, 0, 50))
    if suit == "♠":
        return stem.united(
            _mirrored(
                -52, (12, -28, 44, -13, 44, 11), (44, 25, 35, 33, 24, 33), (13, 33, 5, 27, 0, 15)
            )
        )
    leaves = QPainterPath()
    leaves.setFillRule(Qt.FillRule.WindingFill)
    for x, y, radius in ((0, -27, 23), (-25, 11, 23), (25, 11, 23), (0, 1, 12)):
        leaves.addEllipse(QPointF(x, y), radius, radius)
    return stem.united(leaves)


def _mirrored(top: float, *curves: _Curve) -> QPainterPath:
    """A shape from the curves of its right side, which run from the axis back to it."""
    path = QPainterPath(QPointF(0, top))
    for curve in curves:
        path.cubicTo(*curve)
    starts = [(0, top), *(curve[4:] for curve in curves[:-1])]
    for (x1, y1, x2, y2, _, _), (x, y) in zip(curves[::-1], starts[::-1], strict=True):
        path.cubicTo(-x2, y2, -x1, y1, -x, y)
    return path
