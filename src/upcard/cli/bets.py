"""`upcard bets`."""

from functools import cache, partial
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter
from rich.table import Table

from upcard.cli.options import Json, PlanOptions, Real, Whole, tell_filled
from upcard.cli.output import columns, facts, note, show, show_json, with_error
from upcard.cli.simulation_view import plan_facts
from upcard.cli.studying import StudyOptions, outlook_facts
from upcard.cli.worker_options import WorkerOptions, opened
from upcard.errors import UpcardError
from upcard.files import check_writable, write_text
from upcard.strategy.counts import signed
from upcard.strategy.plan_file import plan_to_toml

if TYPE_CHECKING:
    from upcard.advantage.study import Bets, Study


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
    where: WorkerOptions | None = None,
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
    plan = game.load(bankroll=bankroll)
    if game.ramp and max_bet is not None:
        raise UpcardError("give --max-bet to find the best ramp, or --ramp to weigh one, not both")
    if out:
        if not out.lower().endswith(".toml"):
            raise UpcardError(f"cannot write {out}: a plan's name ends in .toml")
        check_writable(out)
    tell_filled(plan)

    from upcard.advantage.bets import Wishes, chosen_bets

    with opened(where) as workers:
        study = cache(partial(simulation.run, pool=workers, default_rounds=rounds))
        wishes = Wishes(min_bet, max_bet, chip, kelly, risk, sit_out)
        outlook = chosen_bets(plan, wishes, lambda _: study(plan))
    studied, plan = study(plan), outlook.plan
    if outlook.score is None:
        note("This ramp has no edge: it takes a wider spread, sitting out, or a better game.")
    if as_json:
        show_json({"rules": str(plan.rules)} | outlook.to_dict())
    else:
        money = f"{plan.bankroll:,.15g}" if plan.bankroll else "not given"
        heading = facts(*plan_facts(plan), ("Unit", f"{plan.unit:,.15g}"), ("Bankroll", money))
        show(heading, "", _ramp_table(studied, outlook), "", facts(*outlook_facts(outlook, plan)))
    if out:
        write_text(out, plan_to_toml(plan))
        note(f"Wrote {out}")


def _ramp_table(study: "Study", bets: "Bets") -> Table:
    table = columns("Count", "Bet", "Rounds %", "Edge %")
    steps = study.by_bet(bets.plan)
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
            f"{bet:,.15g}" if (bet := bets.ramp[counts[0]]) else "sit out",
            with_error(group.frequency, group.frequency_se, scale=100),
            with_error(group.ev, group.ev_se, scale=100 / bets.plan.spots, sign="+"),
        )
    return table
