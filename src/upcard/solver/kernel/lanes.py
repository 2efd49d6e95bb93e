"""A float for each lane, worked on as one vector with the usual signs.

In plain loops over the lanes, LLVM spent as long on checking that two rows do not overlap as on the
sums. No product is fused with a sum, so every processor gets the same answer.
"""

import operator
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from upcard.solver.kernel.layout import LANES

_FLOATS = ir.VectorType(ir.DoubleType(), LANES)


class _Vector(types.Type):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(name="FloatLanes")


register_model(_Vector)(lambda manager, kind: models.PrimitiveModel(manager, kind, _FLOATS))


def _spread(builder: Any, value: Any) -> Any:
    if value.type == _FLOATS:
        return value
    first = builder.insert_element(_FLOATS(None), value, ir.IntType(32)(0))
    return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), LANES)(None))


def _define(sign: Any, build: Any) -> None:
    """The right side may be a plain float, for all lanes."""

    def result(left: Any, _right: Any) -> Any:
        return left if isinstance(left, _Vector) else None

    def generate(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return build(builder, *(_spread(builder, value) for value in values))

    type_callable(sign)(lambda _context: result)
    for right in (_Vector, types.float64):
        lower_builtin(sign, _Vector, right)(generate)


_define(operator.add, ir.IRBuilder.fadd)
_define(operator.sub, ir.IRBuilder.fsub)
_define(operator.mul, ir.IRBuilder.fmul)
_define(operator.truediv, ir.IRBuilder.fdiv)
_define(max, lambda b, left, right: b.select(b.fcmp_ordered(">", left, right), left, right))


def _pointer(context: Any, builder: Any, kind: Any, row: Any, vector: Any = _FLOATS) -> Any:
    data = context.make_array(kind)(context, builder, row).data
    return builder.bitcast(data, vector.as_pointer())


def _load(_typing: Any, row: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        stored = ir.VectorType(context.get_value_type(row.dtype), LANES)
        pointer = _pointer(context, builder, row, values[0], stored)
        loaded = builder.load(pointer, align=1, typ=stored)
        return loaded if stored == _FLOATS else builder.sitofp(loaded, _FLOATS)

    return _Vector()(row), generate


def _store(_typing: Any, row: Any, value: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, values: Any) -> None:
        pointer = _pointer(context, builder, row, values[0])
        builder.store(values[1], pointer, align=1)

    return types.void(row, value), generate


def _in_every_lane(_typing: Any, _number: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return _spread(builder, values[0])

    return _Vector()(types.float64), generate


load, store = intrinsic(_load), intrinsic(_store)
"""These move a vector from and to an array's row. A row of signed whole numbers can be loaded."""
spread = intrinsic(_in_every_lane)
