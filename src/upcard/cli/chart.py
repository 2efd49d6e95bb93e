"""`upcard chart`."""

from typing import Annotated

from cyclopts import Parameter

from upcard.cli.chart_view import chart_view
from upcard.cli.options import GameOptions, Json, Signed, tell_filled
from upcard.cli.output import exact_percent, facts, show, show_json


def chart(
    *,
    game: GameOptions | None = None,
    source: Annotated[Signed, Parameter(name="--from", metavar="FILE")] = None,
    as_json: Json = False,
) -> None:
    """The best total-dependent chart for the rules.

    Parameters
    ----------
    source
        Read this chart instead, and complete it from the best one.
    """
    plan = (game or GameOptions()).load(chart=source)
    tell_filled(plan)

    from upcard.solver.best_chart import chart_of
    from upcard.solver.solution import solve

    complete = chart_of(plan)
    if as_json:
        show_json(complete.to_dict())
        return
    ev = exact_percent(solve(plan.rules, chart=complete).ev)
    heading = facts(("Rules", str(plan.rules)), ("EV", f"{ev} from a fresh shoe, exact"))
    show(heading, chart_view(complete))
