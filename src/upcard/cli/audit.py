"""`upcard audit`."""

from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter
from rich.text import Text

from upcard.cli.chart_view import code_text
from upcard.cli.options import AceColumn, GameOptions, Json, tell_filled
from upcard.cli.output import columns, exact_percent, facts, show, show_json
from upcard.errors import UpcardError, quoted
from upcard.game.cards import rank_name
from upcard.game.rules import Rules
from upcard.strategy.chart import cell_name

if TYPE_CHECKING:
    from upcard.solver.audit import Audit


def audit(
    *files: Annotated[str, Parameter(allow_leading_hyphen=True)],
    game: GameOptions | None = None,
    ace: AceColumn = None,
    as_json: Json = False,
) -> None:
    """A chart's exact EV, and each wrong cell with the right play and its cost, dearest first.

    Parameters
    ----------
    files
        The chart: a file or several, a URL, or - for standard input.
    """
    for word in (word for word in files if word.startswith("--")):
        raise UpcardError(f"unknown option {quoted(word)}")
    plan = (game or GameOptions()).load(chart=files or None, ace=ace)
    if plan.chart is None:
        raise UpcardError("name the chart to audit, as in: upcard audit my-chart.csv")
    tell_filled(plan)

    from upcard.solver import audit as solver

    result = solver.audit(plan.chart, plan.rules)
    if as_json:
        show_json(_json(result, plan.rules))
    else:
        _show(result, plan.rules)


def _json(result: "Audit", rules: Rules) -> object:
    return {
        "rules": str(rules),
        "ev": result.ev,
        "best_ev": result.best_ev,
        "cost": result.cost,
        "cells": [vars(cell) | {"upcard": rank_name(cell.upcard)} for cell in result.cells],
        "filled": result.filled,
    }


def _cost(cost: float) -> str:
    return "<0.00001%" if 0 < cost < 5e-8 else f"{cost:z.5%}"


def _show(result: "Audit", rules: Rules) -> None:
    count = len(result.cells)
    cost = f"{_cost(result.cost)} of the bet, in {count} wrong cell{'s' * (count > 1)}"
    show(
        facts(
            ("Rules", str(rules)),
            ("This chart", f"{exact_percent(result.ev)} from a fresh shoe, exact"),
            ("Best chart", exact_percent(result.best_ev)),
            ("Cost", cost if count else "none: no cell is wrong"),
        )
    )
    if not count:
        return
    table = columns("Hand", "Chart", "Best", "Cost")
    table.add_column("Right play")
    for cell in result.cells:
        name, codes = cell_name((cell.row, cell.upcard)), map(code_text, (cell.code, cell.best))
        table.add_row(name, *codes, _cost(cell.cost), cell.best.meaning + " *" * cell.needs_others)
    remark = "A cell's cost is the EV gained by fixing it alone, so costs need not add up."
    if any(cell.needs_others for cell in result.cells):
        remark += "\n* This fix pays only once other cells in its column are fixed."
    show("", table, Text(remark, "dim"))
