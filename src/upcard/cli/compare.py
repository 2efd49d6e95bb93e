"""`upcard compare`."""

from functools import partial
from typing import Annotated, Any

from cyclopts import Parameter
from rich.table import Table
from rich.text import Text

from upcard.advantage.variants import variants
from upcard.cli.options import Json, PlanOptions, Real, Whole, tell_filled
from upcard.cli.output import columns, note, show, show_json, with_error
from upcard.cli.studying import StudyOptions, risk_percent
from upcard.errors import UpcardError
from upcard.files import check_writable, write_csv

DEFAULT_ROUNDS = 20_000_000
_COLUMNS_ACROSS = 3
_FIGURES = {
    "ev": "Win per round",
    "per_hour": "Win per hour",
    "sd": "SD per round",
    "average_bet": "Average bet",
    "score": "SCORE",
    "n0": "N0",
    "ruin": "Risk of ruin",
}


def compare(
    *things: str,
    game: PlanOptions | None = None,
    spread: Real = None,
    bankroll: Real = None,
    out: Annotated[str | None, Parameter(metavar="FILE")] = None,
    rounds: Whole = None,
    simulation: StudyOptions | None = None,
    as_json: Json = False,
) -> None:
    """Plans, counts or rule sets side by side. The other options hold for all of them.

    Parameters
    ----------
    things
        Plan files, counts, rules ("2D H17", as changes to --rules) and cuts (70%, CUT260).
        Things of different kinds are combined in every way.
    spread
        Give each count its own best ramp, from 1 to this many units.
    bankroll
        Also give the risk of ruin.
    out
        Write the figures to a CSV file.
    rounds
        How many to simulate for each: 20M by default.
    """
    listed = variants(things, partial((game or PlanOptions()).load, bankroll=bankroll))
    if spread is not None and not all(plan.count for _, plan in listed):
        raise UpcardError("--spread needs a count to bet by, such as --count hi-lo")
    if out:
        check_writable(out)

    from upcard.advantage.bets import Limits, best_spread

    limits = [
        None if spread is None else Limits(plan.unit, spread * plan.unit, plan.unit / 4)
        for _, plan in listed
    ]
    rows: list[dict[str, Any]] = []
    for (name, plan), limit in zip(listed, limits, strict=True):
        tell_filled(plan)
        study = (simulation or StudyOptions()).run(
            plan, DEFAULT_ROUNDS if rounds is None else rounds, f"of {name}"
        )
        played = best_spread(study, plan, limit) if limit else plan
        about = {
            "name": name,
            "rules": str(plan.rules),
            "count": plan.count and plan.count.name,
            "ramp": played.ramp and str(played.ramp),
            "rounds": study.tally.rounds,
        }
        rows.append(about | study.outlook(played).to_dict())
    if as_json:
        show_json({"plans": rows})
    else:
        table = _across(rows) if len(rows) <= _COLUMNS_ACROSS else _down(rows)
        show(
            table, Text("\nIn money, or in units without a --unit. ± is one standard error.", "dim")
        )
    if out:
        header = list(dict.fromkeys(key for row in rows for key in row))
        write_csv(out, header, ([row.get(key) for key in header] for row in rows))
        note(f"Wrote {out}")


def _figure(row: dict[str, Any], key: str) -> str:
    if key not in row:
        return "-"
    if key == "ruin":
        return risk_percent(row[key], row["ruin_se"])
    return with_error(row[key], row[f"{key}_se"], sign="+" * (key in ("ev", "per_hour")))


def _across(rows: list[dict[str, Any]]) -> Table:
    table = columns("", *(row["name"] for row in rows))
    for key, label in _FIGURES.items():
        if any(key in row for row in rows):
            table.add_row(label, *(_figure(row, key) for row in rows))
    return table


def _down(rows: list[dict[str, Any]]) -> Table:
    keys = [key for key in ("ev", "sd", "score") if any(key in row for row in rows)]
    table = columns("", *(_FIGURES[key] for key in keys))
    for row in rows:
        table.add_row(row["name"], *(_figure(row, key) for key in keys))
    return table
