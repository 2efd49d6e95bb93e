"""Running numbered chunks of work side by side, and taking their results in order."""

import os
import secrets
from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import Executor, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from itertools import count, islice
from threading import Event
from typing import TypeVar

from upcard.errors import UpcardError

MAX_WORKERS = 1024
MAX_SEED = 2**64 - 1
_T = TypeVar("_T")


@dataclass(frozen=True)
class Workers:
    """Where chunks run, and how to stop them. Kernels release the GIL, so threads will do."""

    count: int | None = None
    """All of this machine's cores, if None."""
    stop: Event = field(default_factory=Event)
    executor: Executor | None = None

    def __post_init__(self) -> None:
        if self.count is not None and not 1 <= self.count <= MAX_WORKERS:
            raise UpcardError(f"workers must be from 1 to {MAX_WORKERS}, not {self.count}")

    def results(
        self, work: Callable[[int], _T], chunks: int | None = None
    ) -> Generator[_T, None, None]:
        """`work(0)`, `work(1)` and so on, until `stop` is set or the caller closes this."""
        workers = self.count or _cores()
        executor = self.executor or ThreadPoolExecutor(min(workers, _cores()))
        numbers = islice(count(), chunks)
        pending: deque[Future[_T]] = deque()
        try:
            while not self.stop.is_set():
                ahead = 2 * (workers if self.executor else min(workers, _cores())) - len(pending)
                pending.extend(executor.submit(work, number) for number in islice(numbers, ahead))
                if not pending:
                    return
                if wait([pending[0]], timeout=0.05).done:
                    yield pending.popleft().result()
        finally:
            for future in pending:
                future.cancel()
            if not self.executor:
                executor.shutdown(wait=False)


def _cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


def checked_seed(seed: int | None) -> int:
    """The seed, or a new one from the system, which is reported so that a run can be repeated."""
    if seed is None:
        return secrets.randbits(32)
    if not 0 <= seed <= MAX_SEED:
        raise UpcardError(f"a seed is a whole number from 0 to {MAX_SEED}, not {seed}")
    return seed
