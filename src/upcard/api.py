"""The functions of the public interface. Each loads what it needs on first use, numba included."""

from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Executor
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from upcard.advantage.risk import Chances, Risk, questions
from upcard.errors import UpcardError
from upcard.files import write_text
from upcard.game.actions import Action
from upcard.game.cards import Card
from upcard.game.composition import checked_shoe
from upcard.game.rules import Rules
from upcard.game.view import View
from upcard.simulator.results import Simulation
from upcard.simulator.workers import Workers
from upcard.strategy import chart_file
from upcard.strategy.chart import Chart
from upcard.strategy.plan import Plan
from upcard.strategy.plan_file import changed_plan, plan_to_toml
from upcard.strategy.question import Question
from upcard.strategy.settings import whole

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from upcard.advantage.comparison import Comparison
    from upcard.advantage.indices import GeneratedIndices
    from upcard.advantage.study import Bets
    from upcard.simulator.tournament.results import Tournament
    from upcard.simulator.tournament.seats import SeatLike
    from upcard.solver.advice import Advice
    from upcard.solver.audit import Audit
    from upcard.solver.solution import Solution

Game = Plan | Rules | str
"""A plan; or rules, or their notation, for the plan that plays their best chart with a flat bet."""


def _rules(rules: Rules | str) -> Rules:
    return rules if isinstance(rules, Rules) else Rules.load(rules)


def _plan(game: Game, settings: Mapping[str, Any]) -> Plan:
    return changed_plan(game if isinstance(game, Plan) else Plan(_rules(game)), **settings)


def _whole(number: float | None, name: str) -> int | None:
    """So that `1e9` will do."""
    return None if number is None else whole(number, name)


def read_chart(
    source: chart_file.Source | list[chart_file.Source],
    rules: Rules | str = "",
    *,
    ace: str | None = None,
) -> Chart:
    """A chart from a file, several files, a URL or a dict, in any layout that Upcard reads."""
    return chart_file.read_chart(source, _rules(rules), ace=ace)


def write_plan(plan: Plan, path: str | Path) -> None:
    """Save a plan as a TOML file that stands alone."""
    write_text(path, plan_to_toml(plan))


def solve(
    rules: Rules | str = "", shoe: Iterable[int] | None = None, *, chart: Chart | None = None
) -> "Solution":
    """The exact EV of a round from `shoe`, ten counts from ace to ten, or from a full shoe.

    Play is the best for each hand's cards, or the `chart`'s.
    """
    from upcard.solver import solution

    return solution.solve(_rules(rules), shoe, chart=chart)


def hint(
    hand: str, upcard: str | int, rules: Rules | str = "", shoe: Iterable[int] | None = None
) -> "Advice":
    """The best action and each action's exact EV, for cards (`"A 7"`) or a row (`"16"`)."""
    from upcard.solver.advice import answer

    table = _rules(rules)
    counts = checked_shoe(table, shoe)
    return answer(Question.parse(hand, Card.parse(str(upcard)).rank, table, counts), table, counts)


def best_chart(rules: Rules | str = "") -> Chart:
    """The total-dependent chart with the highest exact EV."""
    from upcard.solver import best_chart as solver

    return solver.best_chart(_rules(rules))


def audit(chart: Chart, rules: Rules | str = "") -> "Audit":
    """The chart's exact EV, and its wrong cells, dearest first."""
    from upcard.solver import audit as solver

    return solver.audit(chart, _rules(rules))


def simulate(
    game: Game = "",
    *,
    rounds: float | None = None,
    precision: float | None = None,
    seed: int | None = None,
    plain: bool = False,
    detail: bool = False,
    strategy: Callable[[View], Action | str] | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    **settings: Any,
) -> Simulation:
    """Play whole shoes up to `rounds`, or until the EV's standard error is `precision`.

    `settings` are a plan's, such as `count="hi-lo"`. A `strategy` plays in place of the chart,
    in plain Python: some thousand times more slowly, and with the luck left in.
    """
    from upcard.simulator import runner

    return runner.simulate(
        _plan(game, settings),
        rounds=_whole(rounds, "rounds"),
        precision=precision,
        seed=seed,
        plain=plain,
        detail=detail,
        strategy=strategy,
        workers=Workers(workers, executor=executor),
    )


def tournament(
    seats: "str | Iterable[SeatLike] | None" = None,
    *,
    matches: float = 100_000,
    draw: str = "cards",
    decks: int = 1,
    seed: int | None = None,
    workers: int | None = None,
) -> "Tournament":
    """Seats draw in order from a fresh deck, and all with the best total up to 21 win.

    A seat is `"keep"`, a total to hit until, or a function that says whether to hit a `Hand`.
    """
    from upcard.simulator.tournament import runner
    from upcard.simulator.tournament.seats import DEFAULT_SEATS

    return runner.tournament(
        DEFAULT_SEATS if seats is None else seats,
        matches=whole(matches, "matches"),
        draw=draw,
        decks=decks,
        seed=seed,
        workers=Workers(workers),
    )


def indices(
    game: Game = "",
    *,
    rounds: float | None = None,
    seed: int | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    **settings: Any,
) -> "GeneratedIndices":
    """Index plays for the plan's count, best first. The result's `plan` has them in it."""
    from upcard.advantage.indices import generate_indices

    pool = Workers(workers, executor=executor)
    plan = _plan(game, settings)
    return generate_indices(plan, rounds=_whole(rounds, "rounds"), seed=seed, workers=pool)


def bets(
    game: Game = "",
    *,
    max_bet: float | None = None,
    min_bet: float | None = None,
    chip: float | None = None,
    kelly: float | None = None,
    risk: float | None = None,
    sit_out: bool = False,
    rounds: float | None = None,
    seed: int | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    **settings: Any,
) -> "Bets":
    """The best ramp for the plan's bankroll; or, with no `max_bet`, what its own ramp earns.

    The simulation behind it is cached on disk, so another bankroll or ramp takes no time.
    """
    from upcard.advantage.bets import Wishes, chosen_bets
    from upcard.advantage.study import study

    pool = Workers(workers, executor=executor)
    studied = partial(study, rounds=_whole(rounds, "rounds"), seed=seed, workers=pool)
    wishes = Wishes(min_bet, max_bet, chip, kelly, risk, sit_out)
    return chosen_bets(_plan(game, settings), wishes, studied)


def risk(
    ev: float,
    sd: float,
    bankroll: float | None = None,
    *,
    rounds: float | None = None,
    risk: float | None = None,
    goal: float | None = None,
) -> Chances:
    """From a round's EV and SD: ruin, the bankroll for a `risk`, and the chance of a `goal`."""
    return Risk(ev, sd).chances(questions(bankroll, rounds, risk, goal))


def compare(
    games: Mapping[str, Game] | Iterable[Game],
    *,
    spread: float | None = None,
    rounds: float | None = None,
    seed: int | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    **settings: Any,
) -> "Comparison":
    """Plans or rules side by side, named by a dict's keys. `settings` hold for all of them."""
    from upcard.advantage import comparison
    from upcard.advantage.study import study
    from upcard.advantage.variants import Variant

    named = games.items() if isinstance(games, Mapping) else enumerate(games, 1)
    variants = [Variant(str(name), _plan(game, settings)) for name, game in named]
    each = comparison.DEFAULT_ROUNDS if rounds is None else whole(rounds, "rounds")
    studied = partial(study, rounds=each, seed=seed, workers=Workers(workers, executor=executor))
    return comparison.compare(variants, lambda variant: studied(variant.plan), spread)


def plot(
    result: "Simulation | Tournament | GeneratedIndices | Chart",
    pictures: str = "all",
    *,
    rules: Rules | str | None = None,
    ev: bool = False,
    half_pushes: bool = False,
    colour_blind: bool = False,
) -> "Figure":
    """A simulation's `pictures`, a tournament's bars, or a card: of indices, or of a chart."""
    from upcard.advantage.indices import GeneratedIndices
    from upcard.plots import card, index_card, saving, simulation, style
    from upcard.plots.tournament import tournament_picture
    from upcard.simulator.fan import fan
    from upcard.simulator.tournament.results import Tournament

    match result:
        case Simulation(plan=plan):
            names = simulation.chosen(pictures, plan)
            paths = fan(plan, seed=result.seed) if simulation.FAN in names else None
            look = style.Look(ev=ev, half_pushes=half_pushes, colour_blind=colour_blind)
            figure = simulation.picture(result, plan, names, look=look, fan=paths)
        case Tournament():
            figure = tournament_picture(result)
        case GeneratedIndices():
            figure = index_card.index_card(result.plan)
        case Chart() if rules is not None:
            figure = card.strategy_card(result, _rules(rules))
        case _:
            raise UpcardError(
                "plot takes a simulation, a tournament, indices, or a chart and its rules"
            )
    # Jupyter shows a figure by itself only once pyplot has been used.
    vars(figure)["_repr_png_"] = partial(saving.rendered, figure, "png")
    return figure
