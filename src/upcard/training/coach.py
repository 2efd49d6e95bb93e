"""The coach, who loads the solver on a thread of its own and joins the table when it is ready."""

import logging
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from threading import Condition, Thread

from upcard.game.actions import Action
from upcard.game.composition import full_shoe
from upcard.profile.records import PlayedRound
from upcard.profile.store import Profile
from upcard.strategy.plan import Plan
from upcard.training.situation import Situation
from upcard.training.verdicts import Appraisal, Hint, Verdict

THREAD_NAME = "upcard-coach"
# What the solver has to say about compiling would land in the middle of a round.
logging.getLogger("upcard").addFilter(lambda record: record.threadName != THREAD_NAME)


class Coach:
    """Nothing here waits for the solver but `wait`. Its thread is a daemon that ends when idle."""

    def __init__(self, plan: Plan, profile: Profile | None = None) -> None:
        self.plan = plan
        self.ready = False
        self.error: Exception | None = None
        """What last went wrong on its thread. The round stays in the profile, to value later."""
        self._profile = profile
        self._appraisals: dict[PlayedRound, Appraisal] = {}
        self._jobs: deque[Callable[[], None]] = deque()
        self._changed = Condition()
        self._on_change: Callable[[], None] = lambda: None

    def start(self, on_change: Callable[[], None] | None = None) -> None:
        """`on_change` is called on the coach's thread: once ready, and as each round is valued."""
        self._on_change = on_change or self._on_change
        self._queue(self._load)

    def wait(self, seconds: float | None = None) -> bool:
        """Until it has nothing left to do. True if so, and it is ready."""
        with self._changed:
            return self._changed.wait_for(lambda: not self._jobs, seconds) and self.ready

    def hint(self, situation: Situation) -> Hint | None:
        """None until it is ready. It takes a few milliseconds, as does `judge`."""
        if not self.ready:
            return None
        from upcard.training.judging import hint

        return hint(situation)

    def judge(self, situation: Situation, action: Action) -> Verdict | None:
        if not self.ready:
            return None
        from upcard.training.judging import judge

        return judge(situation, action)

    def submit(self, played: PlayedRound) -> None:
        """Value a finished round when there is time, and store that in the profile."""
        self._queue(lambda: self._appraise(played))

    def appraisal(self, played: PlayedRound) -> Appraisal | None:
        """Of a round that was submitted, once it is done."""
        return self._appraisals.get(played)

    def valued(self, played: PlayedRound) -> PlayedRound:
        appraisal = self.appraisal(played)
        return replace(played, valuation=appraisal.valuation) if appraisal else played

    def _load(self) -> None:
        from upcard.solver.best_chart import chart_of
        from upcard.training.judging import best_ev

        chart_of(self.plan)
        best_ev(self.plan.rules, full_shoe(self.plan.rules))
        self.ready = True

    def _appraise(self, played: PlayedRound) -> None:
        from upcard.training.judging import appraise

        self._appraisals[played] = appraise(played, self._profile)

    def _queue(self, job: Callable[[], None]) -> None:
        with self._changed:
            self._jobs.append(job)
            if len(self._jobs) == 1:
                Thread(target=self._work, name=THREAD_NAME, daemon=True).start()

    def _work(self) -> None:
        while True:
            try:
                self._jobs[0]()
                self._on_change()
            except Exception as error:  # The game goes on without its coach.
                self.error = error
            with self._changed:
                self._jobs.popleft()
                self._changed.notify_all()
                if not self._jobs:
                    return
