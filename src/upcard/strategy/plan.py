"""A plan: the table, and all that the player does there."""

from dataclasses import dataclass, field

from upcard.errors import StrategyError
from upcard.game.round import MAX_SEATS
from upcard.game.rules import Rules
from upcard.strategy.chart import Chart
from upcard.strategy.counts import Count
from upcard.strategy.indices import Indices
from upcard.strategy.ramp import Ramp

MIN_MONEY, MAX_MONEY = 1e-6, 10**12


@dataclass(frozen=True)
class Plan:
    rules: Rules = field(default_factory=Rules)
    chart: Chart | None = None
    """None for the best chart for the rules."""
    count: Count | None = None
    indices: Indices = field(default_factory=Indices)
    ramp: Ramp | None = None
    """None for a flat bet of one unit."""
    seats: int = 1
    """All occupied seats. The others play the chart, and sit before the player."""
    spots: int = 1
    """The seats that are the player's."""
    errors: float = 0
    """The share of the player's decisions that go to the next best play."""
    unit: float = 1
    """The money that one unit of the ramp stands for."""
    bankroll: float | None = None
    """In money."""
    rounds_per_hour: float = 100

    def __post_init__(self) -> None:
        if not 1 <= self.seats <= MAX_SEATS:
            raise StrategyError(f"a table has 1 to {MAX_SEATS} seats, not {self.seats}")
        if not 1 <= self.spots <= self.seats:
            raise StrategyError(
                f"spots must be from 1 to the number of seats, {self.seats}, not {self.spots}"
            )
        if not 0 <= self.errors <= 1:
            raise StrategyError(f"the rate of errors is from 0 to 1, not {self.errors:g}")
        for name in ("unit", "bankroll", "rounds_per_hour"):
            amount = getattr(self, name)
            if amount is not None and not MIN_MONEY <= amount <= MAX_MONEY:
                raise StrategyError(
                    f"{name.replace('_', ' ')} must be from {MIN_MONEY:f} to {MAX_MONEY:,}, "
                    f"not {amount:g}"
                )
        if self.count is None and (self.ramp or self.indices != Indices()):
            needy = "a ramp needs" if self.ramp else "indices need"
            raise StrategyError(f"{needy} a count to go by, such as hi-lo")

    def bet(self, count: int) -> float:
        """In units."""
        return self.ramp.bet(count) if self.ramp else 1
