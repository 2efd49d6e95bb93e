"""`upcard edge`."""

from rich.text import Text

from upcard.cli.options import ChartOptions, Json, ShoeText, shoe_counts, tell_filled
from upcard.cli.output import exact_percent, facts, show, show_json
from upcard.game.composition import checked_shoe


def edge(*, game: ChartOptions | None = None, shoe: ShoeText = None, as_json: Json = False) -> None:
    """The exact EV of a round, with the best play for every hand or with a chart."""
    plan = (game or ChartOptions()).load()
    counts = checked_shoe(plan.rules, shoe_counts(shoe))
    filled = tell_filled(plan)

    from upcard.solver.solution import solve

    ev = solve(plan.rules, counts, chart=plan.chart).ev
    if as_json:
        show_json({"rules": str(plan.rules), "shoe": counts, "ev": ev, "filled": filled})
        return
    side, colour = ("Player's edge", "green") if ev > 0 else ("House edge", "red")
    show(
        facts(
            ("Rules", str(plan.rules)),
            ("Shoe", " ".join(map(str, counts)) if shoe else "freshly shuffled"),
            ("Play", "the chart" if plan.chart else "the best for each hand's cards"),
            ("EV", f"{exact_percent(ev)} of the bet, exact"),
            (side, Text(f"{abs(ev):.4%}", f"bold {colour}")),
        )
    )
