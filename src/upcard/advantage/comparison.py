"""Several plans side by side."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from upcard.advantage.bets import Limits, best_spread
from upcard.advantage.study import Outlook, Study
from upcard.advantage.variants import Variant
from upcard.errors import StrategyError
from upcard.results import Result

DEFAULT_ROUNDS = 20_000_000
_STEPS_TO_A_UNIT = 4


@dataclass(frozen=True)
class Compared:
    name: str
    rules: str
    count: str | None
    ramp: str | None
    rounds: int
    outlook: Outlook


@dataclass(frozen=True)
class Comparison(Result):
    plans: tuple[Compared, ...]


def compare(
    variants: Sequence[Variant], study: Callable[[Variant], Study], spread: float | None = None
) -> Comparison:
    """With a `spread`, each plan bets its own best ramp from one unit to that many."""
    if spread is not None and not all(plan.count for _, plan in variants):
        raise StrategyError("a spread needs a count to bet by, such as hi-lo")
    if spread is not None:
        Limits(1, spread)

    def compared(variant: Variant) -> Compared:
        (name, plan), studied = variant, study(variant)
        if spread is not None:
            limits = Limits(plan.unit, spread * plan.unit, plan.unit / _STEPS_TO_A_UNIT)
            plan = best_spread(studied, plan, limits)
        count, ramp = plan.count.name if plan.count else None, str(plan.ramp) if plan.ramp else None
        return Compared(
            name, str(plan.rules), count, ramp, studied.tally.rounds, studied.outlook(plan)
        )

    return Comparison(tuple(map(compared, variants)))
