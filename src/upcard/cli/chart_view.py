"""A chart in the terminal."""

from rich.console import Group
from rich.table import Table
from rich.text import Text

from upcard.game.actions import Action
from upcard.game.cards import UPCARDS, rank_name
from upcard.strategy.chart import Chart
from upcard.strategy.codes import Code
from upcard.strategy.rows import HARD_ROWS, PAIR_ROWS, SOFT_ROWS

ACTION_STYLES = {
    Action.HIT: "black on grey85",
    Action.STAND: "black on gold1",
    Action.DOUBLE: "black on pale_green3",
    Action.SPLIT: "black on sky_blue1",
    Action.SURRENDER: "black on light_pink1",
}


def _cell(code: Code) -> Text:
    return Text(f"{code:^5}", ACTION_STYLES[code.actions[0]])


def chart_view(chart: Chart) -> Group:
    """A complete chart, section by section, with a legend of the codes that it uses."""
    table = Table.grid()
    for title, rows in (("Hard", HARD_ROWS), ("Soft", SOFT_ROWS), ("Pairs", PAIR_ROWS)):
        table.add_row()
        table.add_row(f"{title:7}", *(f"{rank_name(up):^5}" for up in UPCARDS), style="bold")
        for row in (row for row in rows if row in chart.rows):
            table.add_row(row, *(_cell(chart.cells[row, upcard]) for upcard in UPCARDS))
    used = [code for code in Code if code in chart.cells.values()]
    return Group(table, "", *(Text.assemble(_cell(code), f"  {code.meaning}") for code in used))
