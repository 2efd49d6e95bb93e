"""A row of 16-bit numbers, one for each rank and then padding, worked on as one vector.

Sums of whole numbers are exact in any order, so every processor gets the same answer.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, register_model

from upcard.simulator.kernel.layout import RANK_ROW

_ROW, _WIDE = ir.VectorType(ir.IntType(16), RANK_ROW), ir.VectorType(ir.IntType(32), RANK_ROW)
_PAIRS = ir.VectorType(ir.IntType(32), RANK_ROW // 2)
Vector = Any
"""In a kernel, a row that has been loaded; or the products of two, added up in pairs."""


class _Vector(types.Type):  # type: ignore[misc]
    def __init__(self, layout: Any) -> None:
        self.layout = layout
        super().__init__(name=f"ByRank{layout.element.width}")


register_model(_Vector)(lambda manager, kind: models.PrimitiveModel(manager, kind, kind.layout))


def _pointer(context: Any, builder: Any, kind: Any, row: Any) -> Any:
    return builder.bitcast(context.make_array(kind)(context, builder, row).data, _ROW.as_pointer())


def _load(_typing: Any, row: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return builder.load(_pointer(context, builder, row, values[0]), align=1, typ=_ROW)

    return _Vector(_ROW)(row), generate


def _store(_typing: Any, row: Any, vector: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, values: Any) -> None:
        builder.store(values[1], _pointer(context, builder, row, values[0]), align=1)

    return types.void(row, vector), generate


def _prefetch(_typing: Any, row: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, values: Any) -> None:
        pointer, word = _pointer(context, builder, row, values[0]), ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [pointer.type, word, word, word])
        to_read, for_long, as_data = word(0), word(3), word(1)
        function = builder.module.declare_intrinsic("llvm.prefetch.p0", (), kind)
        builder.call(function, [pointer, to_read, for_long, as_data])

    return types.void(row), generate


def _repeat(_typing: Any, _number: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        first = builder.insert_element(_ROW(None), values[0], ir.IntType(32)(0))
        return builder.shuffle_vector(first, first, _WIDE(None))

    return _Vector(_ROW)(types.int16), generate


def _total(_typing: Any, products: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        kind = ir.FunctionType(_PAIRS.element, [_PAIRS])
        name = f"llvm.vector.reduce.add.v{_PAIRS.count}i32"
        return builder.call(builder.module.declare_intrinsic(name, (), kind), values)

    return types.int32(products), generate


def _products(builder: Any, left: Any, right: Any) -> Any:
    """In this shape it is one instruction on most processors."""
    each = builder.mul(builder.sext(left, _WIDE), builder.sext(right, _WIDE))
    even, odd = (_PAIRS(list(range(first, RANK_ROW, 2))) for first in range(2))
    return builder.add(*(builder.shuffle_vector(each, each, half) for half in (even, odd)))


def _operation(build: Callable[..., Any], layout: Any = None) -> Any:
    """A function of two vectors, whose result is like them unless it has another `layout`."""

    def typed(_typing: Any, left: Any, right: Any) -> Any:
        def generate(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
            return build(builder, *values)

        return _Vector(layout or left.layout)(left, right), generate

    return intrinsic(typed)


load, store, repeat = intrinsic(_load), intrinsic(_store), intrinsic(_repeat)
prefetch = intrinsic(_prefetch)
"""This sends for a row, so that it is in the cache when it is loaded."""
add, subtract = _operation(ir.IRBuilder.add), _operation(ir.IRBuilder.sub)
times = _operation(ir.IRBuilder.mul)
products = _operation(_products, _PAIRS)
total = intrinsic(_total)
"""The sum of some products. It costs more than all the rest, so they are best added up first."""
