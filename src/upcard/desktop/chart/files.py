"""Saving and printing a chart."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from upcard.desktop import dialogs
from upcard.desktop.pictures import DRAWING, image_of
from upcard.desktop.session import Session
from upcard.errors import UpcardError
from upcard.files import write_text
from upcard.game.rules import Rules
from upcard.i18n import tr
from upcard.strategy.chart import Chart
from upcard.training.words import code_meaning

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Export = Callable[[QWidget, Session, Chart, Rules], None]
SUFFIXES = ("json", "csv", "md", "html", "pdf", "png", "svg")


def save(parent: QWidget, session: Session, chart: Chart, rules: Rules) -> None:
    dialogs.save_file(parent, session, SUFFIXES, lambda path: _write(path, chart, rules))


def print_card(parent: QWidget, session: Session, chart: Chart, rules: Rules) -> None:
    session.jobs.run(
        "print",
        lambda _: image_of(lambda: _card(chart, rules)),
        lambda image: dialogs.print_image(parent, image),
    )


def _card(chart: Chart, rules: Rules) -> "Figure":
    from upcard.plots.card import strategy_card

    return strategy_card(chart, rules, title=tr("Blackjack strategy"), meaning=code_meaning)


def _write(path: str, chart: Chart, rules: Rules) -> None:
    from upcard.plots import saving
    from upcard.strategy.chart_html import chart_page
    from upcard.strategy.chart_text import chart_csv, chart_json, chart_markdown

    match suffix := Path(path).suffix.lower()[1:]:
        case "json" | "csv":
            write_text(path, (chart_json if suffix == "json" else chart_csv)(chart))
        case "md" | "html":
            page = chart_markdown if suffix == "md" else chart_page
            # In English, as their headings and legends are.
            write_text(path, page(chart, "Blackjack strategy", str(rules)))
        case _ if suffix in saving.FORMATS:
            with DRAWING:
                saving.save(_card(chart, rules), path)
        case _:
            raise UpcardError(
                tr("end the file’s name with one of: {known}", known=", ".join(SUFFIXES))
            )
