"""Compiling kernels with numba, once per install."""

import hashlib
import inspect
import logging
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import event
from numpy.typing import NDArray

_F = TypeVar("_F", bound=Callable[..., Any])
_log = logging.getLogger("upcard")

# Kernels allocate nothing, so they do without numba's reference counts, which are atomic and slow.
_OPTIONS = {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def step(function: _F) -> _F:
    """Compile a function that only kernels call."""
    return cast(_F, numba.njit(function, no_cpython_wrapper=True, **_OPTIONS))


def inline(function: _F) -> _F:
    """Compile a function into each kernel that calls it."""
    return cast(_F, numba.njit(function, no_cpython_wrapper=True, forceinline=True, **_OPTIONS))


def part(function: _F) -> _F:
    """Paste a function into its one caller before compiling.

    numba optimises a function again inside each one above it, so depth costs compilation time.
    """
    return cast(_F, numba.njit(function, inline="always", **_OPTIONS))


def kernel(function: _F) -> _F:
    """Compile a function that Python calls, and keep the result on disk.

    numba notices a change to the function's own file only. So a kernel may use nothing but what
    its folder defines, and its cache is named after the contents of that whole folder.
    """
    users_choice = numba.config.CACHE_DIR
    base = Path(users_choice or Path(__file__).parent / "__pycache__")
    numba.config.CACHE_DIR = str(base / _fingerprint(Path(inspect.getfile(function)).parent))
    try:
        return cast(_F, numba.njit(function, cache=True, **_OPTIONS))
    finally:
        numba.config.CACHE_DIR = users_choice


def record(layout: np.dtype[Any]) -> NDArray[Any]:
    """One zeroed record that starts on a cache line, so that no vector load straddles two."""
    raw = np.zeros(layout.itemsize + 64, np.uint8)
    start = -raw.ctypes.data % 64
    return raw[start : start + layout.itemsize].view(layout)


@cache
def _fingerprint(folder: Path) -> str:
    sources = b"".join(path.read_bytes() for path in [Path(__file__), *sorted(folder.glob("*.py"))])
    return hashlib.sha256(sources).hexdigest()[:16]


@cache
def _announce(part: str) -> None:
    _log.info("Compiling the %s for this machine. This happens once, and takes seconds.", part)


class _Announcer(event.Listener):  # type: ignore[misc]
    def on_start(self, compiling: event.Event) -> None:
        package, _, module = (compiling.data["dispatcher"].py_func.__module__ or "").partition(".")
        if package == "upcard":
            _announce(module.partition(".")[0])

    def on_end(self, compiling: event.Event) -> None:
        pass


event.register("numba:compile", _Announcer())
