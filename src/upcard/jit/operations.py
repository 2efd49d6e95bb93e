"""What every kernel may do with a number, beyond Python's own signs.

For `int`, `min` and `max`, numba compiles a function for each kind of argument, which takes longer
than many steps do. So kernels use `signed`, `smaller` and `larger`.
"""

from collections.abc import Callable
from typing import Any, Protocol, TypeVar, cast

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic

_N = TypeVar("_N", int, float)

unsigned = cast(Callable[[float], int], np.uint64)
"""In a kernel, an unsigned index spares the test for a negative one."""
signed = cast(Callable[[float], int], np.int64)


class _Choice(Protocol):
    def __call__(self, one: _N, other: _N, /) -> _N: ...


def _choice(order: str) -> _Choice:
    def typed(typing: Any, one: Any, other: Any) -> Any:
        kind = typing.unify_pairs(types.unliteral(one), types.unliteral(other))

        def generate(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
            if isinstance(kind, types.Float):
                compare = builder.fcmp_ordered
            else:
                compare = builder.icmp_signed if kind.signed else builder.icmp_unsigned
            return builder.select(compare(order, *values), *values)

        return kind(kind, kind), generate

    return cast(_Choice, intrinsic(typed))


smaller, larger = _choice("<"), _choice(">")


@intrinsic  # type: ignore[untyped-decorator]
def seldom(_typing: Any) -> Any:
    """Call this in a step that is seldom taken, to keep its code out of its callers' way."""

    def generate(_context: Any, builder: Any, _signature: Any, _arguments: Any) -> None:
        builder.function.attributes.add("cold")

    return types.void(), generate


@intrinsic  # type: ignore[untyped-decorator]
def as_written(_typing: Any, number: Any) -> Any:
    """The same whole number, but LLVM cannot rearrange how it is worked out."""

    def generate(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        kind = ir.FunctionType(values[0].type, [values[0].type])
        return builder.asm(kind, "", "=r,0", values, side_effect=False)

    return number(number), generate
