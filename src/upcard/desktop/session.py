"""What the views share: the profile, the plan, the seat at the table and the job runner."""

from collections.abc import Iterable
from typing import TypeVar

from PySide6.QtCore import QObject, Signal

from upcard.desktop.jobs import Jobs
from upcard.game.cards import Card
from upcard.game.rules import Rules
from upcard.profile.store import Profile
from upcard.strategy.plan import Plan
from upcard.training.coach import Coach
from upcard.training.table import Table

FIRST_RULES = "6D S17 CUT260"
BET_STEP = 10_00
_T = TypeVar("_T")


class Session(QObject):
    plan_changed = Signal()
    told = Signal(str)
    """Good news for the user. Bad news is an exception, which the window shows."""

    def __init__(
        self,
        profile: Profile,
        plan: Plan | None = None,
        *,
        seed: int | None = None,
        stacked: Iterable[Card] = (),
    ) -> None:
        super().__init__()
        self.profile, self.seed, self.jobs = profile, seed, Jobs(self)
        self.plan = plan or profile.plan() or Plan(Rules.parse(FIRST_RULES))
        self.table = self._new_table(stacked)
        self.earlier_tables: list[Table] = []

    def setting(self, name: str, default: _T) -> _T:
        value = self.profile.setting(f"desktop.{name}", default)
        return value if isinstance(value, type(default)) else default

    def remember(self, name: str, value: object) -> None:
        self.profile.save_setting(f"desktop.{name}", value)

    def adopt(self, plan: Plan) -> None:
        """Make this the plan of the table and the drills, here and in the terminal."""
        self.profile.save_plan(plan)
        self.plan = plan
        self.plan_changed.emit()

    def move_to_plans_table(self) -> bool:
        """True if the plan has changed since the user sat down, and no round is under way."""
        if self.table.plan == self.plan or self.table.in_round:
            return False
        self.earlier_tables.append(self.table)
        self.table = self._new_table()
        return True

    def close(self) -> None:
        self.jobs.close()
        self.table.leave()

    def _new_table(self, stacked: Iterable[Card] = ()) -> Table:
        coach = Coach(self.plan, self.profile)
        return Table(
            self.plan, self.profile, seed=self.seed, stacked=stacked, min_bet=BET_STEP, coach=coach
        )
