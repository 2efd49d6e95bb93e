"""The one way that slow work leaves the UI thread."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from importlib import import_module
from threading import Event, Lock, Thread
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from upcard.errors import StoppedError, UpcardError

_T = TypeVar("_T")
_first_import = Lock()


@dataclass(frozen=True)
class Job:
    """What the work sees of its job. Both members are safe to use from any thread."""

    stop: Event
    report: Callable[[Any], None]


@dataclass(eq=False)
class _Order:
    work: Callable[[Job], Any]
    done: Callable[[Any], None]
    progress: Callable[[Any], None] | None
    failed: Callable[[Exception], None] | None
    stop: Event = field(default_factory=Event)


class Jobs(QObject):
    """Runs work on named channels, one job at a time on each.

    A new job on a channel supersedes the one before, which is told to stop and is never heard
    from again. Only `work` runs off the UI thread, and it must touch no widget.
    """

    failed = Signal(Exception)
    _posted = Signal(object)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._wanted: dict[str, _Order] = {}
        self._running: dict[str, _Order] = {}
        self._closed = self._held = False
        self._posted.connect(self._call, Qt.ConnectionType.QueuedConnection)

    def run(
        self,
        channel: str,
        work: Callable[[Job], _T],
        done: Callable[[_T], None],
        *,
        progress: Callable[[Any], None] | None = None,
        failed: Callable[[Exception], None] | None = None,
    ) -> None:
        if self._closed:
            return
        self.stop(channel)
        self._wanted[channel] = _Order(work, done, progress, failed)
        self._start(channel)

    @contextmanager
    def held(self) -> Iterator[None]:
        """Jobs that are asked for within this start after it, and so do not slow it down."""
        self._held = True
        try:
            yield
        finally:
            self._held = False
        for channel in self._wanted:
            self._start(channel)

    def stop(self, channel: str) -> None:
        """Ask the job to finish early. What it has so far is still delivered."""
        if order := self._wanted.get(channel):
            order.stop.set()

    def cancel(self, channel: str) -> None:
        self.stop(channel)
        self._wanted.pop(channel, None)

    def cancel_all(self, *, but: str = "") -> None:
        for channel in self._wanted.keys() - {but}:
            self.cancel(channel)

    def close(self) -> None:
        self._closed = True
        self.cancel_all()

    def awaits(self, channel: str) -> bool:
        return channel in self._wanted

    @property
    def idle(self) -> bool:
        return not (self._running or self._wanted)

    def _start(self, channel: str) -> None:
        if channel in self._wanted and channel not in self._running and not self._held:
            order = self._running[channel] = self._wanted[channel]
            # A compile cannot be interrupted, and must not keep the program from ending.
            Thread(target=self._work, args=(channel, order), daemon=True).start()

    def _work(self, channel: str, order: _Order) -> None:
        try:
            with _first_import:  # Two threads that enter numba's circular imports can deadlock.
                import_module("numba")
            job = Job(order.stop, partial(self._post, self._report, channel, order))
            self._post(self._finish, channel, order, order.done, order.work(job))
        except Exception as error:
            if not isinstance(error, UpcardError):
                logging.getLogger("upcard").exception("The %s job failed", channel)
            self._post(self._finish, channel, order, order.failed or self._tell, error)

    def _post(self, call: Callable[..., None], *arguments: Any) -> None:
        with suppress(RuntimeError):  # The window has gone.
            self._posted.emit(partial(call, *arguments))

    def _call(self, call: Callable[[], None]) -> None:
        call()

    def _report(self, channel: str, order: _Order, news: Any) -> None:
        if self._wanted.get(channel) is order and order.progress:
            order.progress(news)

    def _finish(self, channel: str, order: _Order, tell: Callable[[Any], None], what: Any) -> None:
        del self._running[channel]
        current = self._wanted.get(channel) is order
        if current:
            del self._wanted[channel]
        self._start(channel)
        if current:
            tell(what)

    def _tell(self, error: Exception) -> None:
        if not isinstance(error, StoppedError):
            self.failed.emit(error)
