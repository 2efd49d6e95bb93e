"""Running numbered chunks of work side by side, and taking their results in order."""

import os
import pickle
import secrets
import zlib
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import CancelledError, Executor, Future, ThreadPoolExecutor, wait
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from itertools import count, islice, takewhile
from threading import Event
from typing import TypeVar

from upcard.errors import ClusterError, UpcardError
from upcard.i18n import tr
from upcard.simulator.identity import identity
from upcard.simulator.scheduler import TICK, Watch

MAX_WORKERS = 1024
MAX_SEED = 2**64 - 1
_CHUNKS_PER_BUNDLE = 16
"""A chunk takes hundredths of a second, which is too little to be worth a trip over a network."""
_T = TypeVar("_T")


@dataclass(frozen=True)
class Workers:
    """Where chunks run, and how to stop them. Kernels release the GIL, so threads will do."""

    count: int | None = None
    """All of this machine's cores, if None."""
    stop: Event = field(default_factory=Event)
    executor: Executor | None = None
    """In place of this machine's threads. `count` then says how many tasks it can run at once."""

    def __post_init__(self) -> None:
        if self.count is not None and not 1 <= self.count <= MAX_WORKERS:
            raise UpcardError(
                tr("workers must be from 1 to {most}, not {n}", most=MAX_WORKERS, n=self.count)
            )

    def results(
        self, work: Callable[[int], _T], chunks: int | None = None
    ) -> Generator[_T, None, None]:
        """`work(0)`, `work(1)` and so on, until `stop` is set or the caller closes this.

        Each is taken once and in order, so it does not matter where or how often one was run.
        """
        numbers, workers = islice(count(), chunks), self.count or _cores()
        if self.executor:
            bundles = (
                partial(_run_bundle, identity(), work, bundle)
                for bundle in _bundles(numbers, workers)
            )
            with closing(self._in_order(self.executor, bundles, workers)) as packed:
                for results in packed:
                    yield from pickle.loads(zlib.decompress(results))
            return
        workers = min(workers, _cores())
        tasks, threads = (partial(work, n) for n in numbers), ThreadPoolExecutor(workers)
        # A lone worker needs a thread only for its first chunk, so that a compile can be stopped.
        threaded = tasks if workers > 1 else islice(tasks, 1)
        try:
            yield from self._in_order(threads, threaded, workers)
        finally:
            threads.shutdown(wait=False)
        for task in takewhile(lambda _: not self.stop.is_set(), tasks):
            yield task()

    def _in_order(
        self, executor: Executor, tasks: Iterator[Callable[[], _T]], workers: int
    ) -> Generator[_T, None, None]:
        pending: deque[Future[_T]] = deque()
        watch = Watch.of(executor)
        try:
            while not self.stop.is_set():
                pending.extend(map(executor.submit, islice(tasks, 2 * workers - len(pending))))
                if not pending:
                    return
                if wait([pending[0]], timeout=TICK).done or pending[0].cancelled():
                    yield pending.popleft().result()
                elif watch:
                    watch.tick()
        except CancelledError as error:
            raise ClusterError(
                "the workers gave the run up: is the scheduler still there?"
            ) from error
        except Exception:
            if watch:
                watch.check_link()  # Dask has many errors for one lost scheduler.
            raise
        finally:
            for future in pending:
                future.cancel()


def _bundles(numbers: Iterator[int], workers: int) -> Iterator[list[int]]:
    """Small at first, so that a short run is still shared out and ends soon."""
    for sent in count():
        if not (bundle := list(islice(numbers, min(1 + sent // workers, _CHUNKS_PER_BUNDLE)))):
            return
        yield bundle


def _run_bundle(sender: str, work: Callable[[int], object], numbers: list[int]) -> bytes:
    check_same_upcard("a worker", identity(), sender)
    # Tallies are mostly zeros.
    return zlib.compress(pickle.dumps([work(number) for number in numbers]), 1)


def check_same_upcard(worker: str, theirs: str, ours: str) -> None:
    if theirs != ours:
        raise ClusterError(
            f"{worker} has another version of Upcard: {theirs}, where this is {ours}. "
            "Install the same one everywhere"
        )


def _cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


def checked_seed(seed: int | None) -> int:
    """The seed, or a new one from the system, which is reported so that a run can be repeated."""
    if seed is None:
        return secrets.randbits(32)
    if not 0 <= seed <= MAX_SEED:
        raise UpcardError(
            tr("a seed is a whole number from 0 to {most}, not {n}", most=MAX_SEED, n=seed)
        )
    return seed
