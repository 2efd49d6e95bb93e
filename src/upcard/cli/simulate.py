"""`upcard simulate`."""

from upcard.cli.main import INTERRUPTED
from upcard.cli.options import Json, PlanOptions, Real, Seed, Whole, WorkerCount, tell_filled
from upcard.cli.output import note, percent, show, show_json
from upcard.cli.progress import watched
from upcard.cli.simulation_view import simulation_view
from upcard.simulator.workers import Workers

_ENOUGH_BATCHES = 30


def simulate(
    *,
    game: PlanOptions | None = None,
    rounds: Whole = None,
    precision: Real = None,
    plain: bool = False,
    detail: bool = False,
    seed: Seed = None,
    workers: WorkerCount = None,
    as_json: Json = False,
) -> int:
    """What a strategy earns, with standard errors. Ctrl-C stops with the rounds so far.

    Parameters
    ----------
    rounds
        At least this many, such as 1e9 or 10M. Ten million by default.
    precision
        Run until the EV's standard error is this small, such as 1e-5 or 0.001%.
    plain
        Average the results as they fell, without taking the luck out.
    detail
        Also give the figures by upcard and by starting hand.
    """
    plan, pool = (game or PlanOptions()).load(), Workers(workers)
    filled = tell_filled(plan)

    from upcard.simulator import runner
    from upcard.solver.best_chart import chart_of
    from upcard.solver.solution import solve

    runner.checked_rounds(rounds, precision)
    exact = solve(plan.rules, chart=chart_of(plan)).ev
    with watched(pool.stop) as report:
        result = runner.simulate(
            plan,
            rounds=rounds,
            precision=precision,
            seed=seed,
            plain=plain,
            detail=detail,
            workers=pool,
            progress=lambda so_far: report(
                so_far.done,
                f"{so_far.rounds:,} rounds, EV {percent(so_far.ev, so_far.ev_se, sign='+')}",
            ),
        )
    if result.batches < _ENOUGH_BATCHES:
        note(f"With only {result.batches} shoes, the error bars are themselves rough.")
    if as_json:
        show_json({"rules": str(plan.rules), **result.to_dict(), "exact": exact, "filled": filled})
    else:
        show(simulation_view(result, plan, exact, plain=plain))
    return INTERRUPTED if result.partial else 0
