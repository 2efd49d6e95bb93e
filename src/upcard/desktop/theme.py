"""The app's colours, type and style sheet."""

from importlib.resources import files
from string import Template

from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtWidgets import QApplication

ROOM, PANEL, RAISED, LINE = "#0e1315", "#171e21", "#242e32", "#334045"
TEXT, MUTED, FAINT, INK = "#eef1ee", "#a3b0b0", "#66757a", "#14191b"
GOLD, GOOD, BAD = "#e6c170", "#74d6a0", "#ff8b80"

_SANS = ["Inter", "Segoe UI", "Helvetica Neue", "Noto Sans", "Liberation Sans", "DejaVu Sans"]
_SERIF = ["Georgia", "Noto Serif", "Liberation Serif", "DejaVu Serif"]


def font(pixels: float, *, bold: bool = False, serif: bool = False) -> QFont:
    chosen = QFont(_SERIF if serif else _SANS)
    chosen.setPixelSize(max(round(pixels), 1))
    chosen.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    # Hinted text changes width as it is scaled.
    chosen.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    return chosen


def faded(colour: str, opacity: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result


def apply(app: QApplication) -> None:
    role, palette = QPalette.ColorRole, QPalette(QColor(RAISED), QColor(ROOM))
    for part, colour in {
        role.WindowText: TEXT,
        role.Text: TEXT,
        role.ButtonText: TEXT,
        role.Base: ROOM,
        role.AlternateBase: PANEL,
        role.PlaceholderText: FAINT,
        role.Highlight: GOLD,
        role.HighlightedText: INK,
    }.items():
        palette.setColor(part, QColor(colour))
    folder = files("upcard.desktop")
    colours = {name: value for name, value in globals().items() if name.isupper()}
    sheet = Template((folder / "theme.qss").read_text("utf-8"))
    app.setStyle("Fusion")
    app.setPalette(palette)
    app.setFont(font(13))
    app.setStyleSheet(sheet.substitute(colours, folder=str(folder).replace("\\", "/")))
