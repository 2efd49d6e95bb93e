"""Compiled kernels, kept on disk."""

import hashlib
import inspect
import logging
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
import numpy as np
from numba.core import caching, compiler, serialize
from platformdirs import user_cache_path

_log = logging.getLogger("upcard")


class Cache(caching.NullCache):  # type: ignore[misc]
    """A file for each compiled kernel, named after all that the machine code depends on.

    numba's own cache notices a change to the function's own file only, and runs a damaged one.
    Here a file starts with a checksum, so one that is damaged or half written counts as missing.
    """

    def __init__(self, function: Callable[..., Any]) -> None:
        self._name = f"{function.__module__}.{function.__qualname__}"
        # This is read on import, because an upgrade may replace the files before the first call.
        self._sources = _fingerprint(Path(inspect.getfile(function)).parent)

    def load_overload(self, signature: Any, context: Any) -> Any:
        # Unlike numba's own, this does not load all that compiling needs, which takes a while.
        for path in self._paths(signature, context.codegen()):
            with suppress(OSError):
                checksum, _, data = path.read_bytes().partition(b"\n")
                if checksum == _digest(data).encode():
                    return compiler.CompileResult._rebuild(context, *pickle.loads(data))
        return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        if compiled.library.has_dynamic_globals:
            # This happens to a kernel that reads a global array, and to any under `NUMBA_OPT=0`.
            say_once(f"{self._name} holds an address in this process, so it cannot be kept.")
            return
        data = serialize.dumps(compiled._reduce())
        for path in self._paths(signature, compiled.codegen):
            with suppress(OSError):
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(_digest(data).encode() + b"\n" + data)
                return
        say_once("The compiled code cannot be kept: set NUMBA_CACHE_DIR to a writable folder.")

    def has_any(self, codegen: Any) -> bool:
        pattern = f"{self._stem(codegen)}-*.kernel"
        return any(any(folder.glob(pattern)) for folder in _cache_folders())

    def _paths(self, signature: Any, codegen: Any) -> list[Path]:
        name = f"{self._stem(codegen)}-{_digest(repr(signature).encode())}.kernel"
        return [folder / name for folder in _cache_folders()]

    def _stem(self, codegen: Any) -> str:
        versions = sys.version, numba.__version__, np.__version__
        target = codegen.magic_tuple(), bool(numba.config.BOUNDSCHECK)
        return f"{self._name}-{_digest(repr((self._sources, versions, target)).encode())}"


def _cache_folders() -> list[Path]:
    """A kernel is looked for in each of these, and is kept in the first that takes it."""
    if numba.config.CACHE_DIR:
        return [Path(numba.config.CACHE_DIR)]
    folders = [Path(__file__).parent / "__pycache__"]
    with suppress(RuntimeError):  # A container's user may have no home.
        folders.append(user_cache_path("upcard", appauthor=False))
    return [folder for folder in folders if folder.is_absolute()]


@cache
def _fingerprint(folder: Path) -> str:
    files = [*sorted(Path(__file__).parent.glob("*.py")), *sorted(folder.glob("*.py"))]
    return _digest(b"".join(path.read_bytes() for path in files))


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


@cache
def say_once(note: str) -> None:
    _log.info(note)
