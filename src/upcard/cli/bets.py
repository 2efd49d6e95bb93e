"""`upcard bets`."""

from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter
from rich.table import Table

from upcard.cli.options import Json, PlanOptions, Real, Whole, tell_filled
from upcard.cli.output import columns, facts, note, show, show_json, with_error
from upcard.cli.simulation_view import plan_facts
from upcard.cli.studying import StudyOptions, outlook_facts
from upcard.errors import UpcardError
from upcard.files import check_writable, write_text
from upcard.strategy.counts import signed
from upcard.strategy.plan import Plan
from upcard.strategy.plan_file import plan_to_toml

if TYPE_CHECKING:
    from upcard.advantage.study import Study


def bets(
    *,
    game: PlanOptions | None = None,
    bankroll: Real = None,
    min_bet: Real = None,
    max_bet: Real = None,
    chip: Real = None,
    kelly: Real = None,
    risk: Real = None,
    sit_out: bool = False,
    out: Annotated[str | None, Parameter(metavar="FILE")] = None,
    rounds: Whole = None,
    simulation: StudyOptions | None = None,
    as_json: Json = False,
) -> None:
    """The best ramp for a bankroll and a table's limits. All amounts are money.

    Without --max-bet, it weighs the ramp of --ramp or of the plan as it is.

    Parameters
    ----------
    bankroll
        All that you can afford to lose.
    min_bet
        The least bet on a spot. The plan's unit by default.
    max_bet
        The most: the table's limit, or your own.
    chip
        Bets are multiples of this. The minimum bet by default.
    kelly
        Bet for this fraction of the bankroll. 1 by default; 0.5 is half Kelly.
    risk
        Instead, win as much as this lifetime risk of ruin allows, such as 5%.
    sit_out
        Bet nothing at the counts that are not worth the minimum.
    out
        Save the plan, with its ramp, as a TOML file.
    rounds
        How many to simulate: 100M by default.
    """
    game, simulation = game or PlanOptions(), simulation or StudyOptions()
    plan = game.load(bankroll=bankroll, unit=min_bet or game.unit)
    if out:
        if not out.lower().endswith(".toml"):
            raise UpcardError(f"cannot write {out}: a plan's name ends in .toml")
        check_writable(out)
    tell_filled(plan)

    from upcard.advantage.bets import Limits, best_bets, check_goal

    if max_bet is None:
        if not plan.ramp or sit_out or (chip, kelly, risk) != (None, None, None):
            raise UpcardError("give --max-bet to find the best ramp, or only a --ramp to weigh it")
        study = simulation.run(plan, rounds)
    else:
        if game.ramp:
            raise UpcardError(
                "give --max-bet to find the best ramp, or --ramp to weigh one, not both"
            )
        limits = Limits(plan.unit if min_bet is None else min_bet, max_bet, chip, sit_out)
        check_goal(plan, kelly, risk)
        study = simulation.run(plan, rounds)
        plan = best_bets(study, plan, limits, kelly=kelly, risk=risk)
    outlook = study.outlook(plan)
    if outlook.score is None:
        note("This ramp has no edge: it takes a wider spread, sitting out, or a better game.")
    if as_json:
        ramp = {str(count): _money(plan, count) for count in study.usual_counts}
        about = {"rules": str(plan.rules), "rounds": study.tally.rounds, "seed": study.seed}
        show_json(about | {"ramp": ramp} | outlook.to_dict())
    else:
        money = f"{plan.bankroll:,.15g}" if plan.bankroll else "not given"
        heading = facts(*plan_facts(plan), ("Unit", f"{plan.unit:,.15g}"), ("Bankroll", money))
        show(heading, "", _ramp_table(study, plan), "", facts(*outlook_facts(outlook, plan)))
    if out:
        write_text(out, plan_to_toml(plan))
        note(f"Wrote {out}")


def _money(plan: Plan, count: int) -> float:
    money = round(plan.unit * plan.bet(count), 6)
    return int(money) if money % 1 == 0 else money


def _ramp_table(study: "Study", plan: Plan) -> Table:
    table = columns("Count", "Bet", "Rounds %", "Edge %")
    steps = study.by_bet(plan)
    for place, (counts, group) in enumerate(steps):
        first, last = signed(counts[0]), signed(counts[-1])
        if len(steps) == 1:
            name = "any"
        elif place in (0, len(steps) - 1):
            name = f"{first} and up" if place else f"{last} and below"
        else:
            name = first if first == last else f"{first} to {last}"
        table.add_row(
            name,
            f"{bet:,.15g}" if (bet := _money(plan, counts[0])) else "sit out",
            with_error(group.frequency, group.frequency_se, scale=100),
            with_error(group.ev, group.ev_se, scale=100 / plan.spots, sign="+"),
        )
    return table
