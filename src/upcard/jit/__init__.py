"""Compiling kernels with numba, once per install."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.core import event

from upcard.jit.cache import Cache, say_once
from upcard.jit.compiler import KernelCompiler, Step, StepCompiler
from upcard.jit.operations import as_written, larger, seldom, signed, smaller, unsigned

__all__ = [
    "as_written",
    "inline",
    "is_compiled",
    "kernel",
    "larger",
    "seldom",
    "signed",
    "smaller",
    "step",
    "unsigned",
]

_F = TypeVar("_F", bound=Callable[..., Any])

# Kernels allocate nothing, so they do without numba's reference counts, which are atomic and slow.
_OPTIONS = {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def _for_kernels(function: _F, *, forceinline: bool) -> _F:
    options = _OPTIONS | {"nopython": True, "no_cpython_wrapper": True, "forceinline": forceinline}
    return cast(_F, Step(function, targetoptions=options, pipeline_class=StepCompiler))


def step(function: _F) -> _F:
    """Compile a function that only kernels call. It stays a call, with registers of its own."""
    return _for_kernels(function, forceinline=False)


def inline(function: _F) -> _F:
    """Compile a function into each kernel or step that calls it."""
    return _for_kernels(function, forceinline=True)


def kernel(function: _F) -> _F:
    """Compile a function that Python calls, and keep the result on disk.

    A kernel may use nothing but what its folder and this one define, since its file in the cache
    is named after their contents.
    """
    compiled = numba.njit(function, pipeline_class=KernelCompiler, **_OPTIONS)
    compiled._cache = Cache(function)
    return cast(_F, compiled)


def is_compiled(a_kernel: Any) -> bool:
    """Whether it has been compiled for this machine, in this process or an earlier one."""
    return bool(a_kernel.overloads or a_kernel._cache.has_any(a_kernel.targetctx.codegen()))


class _Announcer(event.Listener):  # type: ignore[misc]
    def on_start(self, compiling: event.Event) -> None:
        package, _, module = (compiling.data["dispatcher"].py_func.__module__ or "").partition(".")
        if package == "upcard":
            what = module.partition(".")[0]
            say_once(
                f"Compiling the {what} for this machine. It takes seconds, once for each part."
            )

    def on_end(self, compiling: event.Event) -> None:
        pass


event.register("numba:compile", _Announcer())
