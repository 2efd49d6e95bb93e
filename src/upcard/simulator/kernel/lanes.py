"""A 16-bit number for each lane, worked on as one vector.

LLVM turns these into whatever instructions the processor has. Left to find the vectors in plain
loops, it widened some to 64 bits and gave up on others, which made the shuffle the slowest part.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, register_model

from upcard.simulator.kernel.layout import KINDS, LANES, WORD_BITS


def _vector(bits: int) -> Any:
    return ir.VectorType(ir.IntType(bits), LANES)


_WORDS, _LONG = _vector(WORD_BITS), _vector(2 * WORD_BITS)
_INDEX = ir.IntType(32)


class Lanes(types.Type):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(name="Lanes")


register_model(Lanes)(lambda manager, lanes: models.PrimitiveModel(manager, lanes, _WORDS))


def _operation(result: Any, build: Callable[..., Any]) -> Any:
    """A function of two vectors, either of which may be a plain number for all lanes."""

    def typed(_typing: Any, left: Any, right: Any) -> Any:
        def generate(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
            return build(builder, *(_spread(builder, value) for value in values))

        return result(
            *(t if isinstance(t, Lanes) else types.int16 for t in (left, right))
        ), generate

    return intrinsic(typed)


def _spread(builder: Any, value: Any) -> Any:
    if value.type == _WORDS:
        return value
    first = builder.insert_element(_WORDS(None), value, _INDEX(0))
    return builder.shuffle_vector(first, first, _vector(32)(None))


def _high_product(builder: Any, left: Any, right: Any) -> Any:
    product = builder.mul(builder.zext(left, _LONG), builder.zext(right, _LONG))
    return builder.trunc(builder.lshr(product, _LONG([WORD_BITS] * LANES)), _WORDS)


def _which_below(builder: Any, left: Any, right: Any) -> Any:
    return builder.bitcast(builder.icmp_unsigned("<", left, right), ir.IntType(LANES))


add = _operation(Lanes(), ir.IRBuilder.add)
low_product = _operation(Lanes(), ir.IRBuilder.mul)
high_product = _operation(Lanes(), _high_product)
below = _operation(Lanes(), lambda b, left, right: b.sext(b.icmp_signed("<", left, right), _WORDS))
"""This gives -1 in each lane where the left is less, and 0 in the others."""
which_below = _operation(types.uint32, _which_below)
"""This compares the words as unsigned numbers, and gives a bit for each lane."""


def _row_vector(row: Any) -> Any:
    """A row of wider numbers holds several lanes' words in each."""
    return _vector(min(row.dtype.bitwidth, WORD_BITS))


def _row_pointer(context: Any, builder: Any, kind: Any, row: Any) -> Any:
    data = context.make_array(kind)(context, builder, row).data
    return builder.bitcast(data, _row_vector(kind).as_pointer())


def _load(_typing: Any, row: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        pointer = _row_pointer(context, builder, row, values[0])
        return builder.zext(builder.load(pointer, align=1, typ=_row_vector(row)), _WORDS)

    return Lanes()(row), generate


def _store(_typing: Any, row: Any, lanes: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, values: Any) -> None:
        narrowed = builder.trunc(values[1], _row_vector(row))
        builder.store(narrowed, _row_pointer(context, builder, row, values[0]), align=1)

    return types.void(row, lanes), generate


def _look_up(_typing: Any, by_kind: Any, cards: Any, found: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, values: Any) -> None:
        def part_of(kind: Any, row: Any, part: int) -> Any:
            pointer = _row_pointer(context, builder, kind, row)
            vector = ir.VectorType(_row_vector(kind).element, KINDS)
            return builder.gep(builder.bitcast(pointer, vector.as_pointer()), [_INDEX(part)])

        table = builder.load(part_of(by_kind, values[0], 0), align=1)
        # In parts as wide as the table, this is one instruction on most processors.
        for part in range(LANES // KINDS):
            kinds, taken = builder.load(part_of(cards, values[1], part), align=1), table
            for lane in map(_INDEX, range(KINDS)):
                one = builder.extract_element(table, builder.extract_element(kinds, lane))
                taken = builder.insert_element(taken, one, lane)
            words = builder.sext(taken, ir.VectorType(_WORDS.element, KINDS))
            builder.store(words, part_of(found, values[2], part), align=1)

    return types.void(by_kind, cards, found), generate


load, store = intrinsic(_load), intrinsic(_store)
"""These move a vector from and to an array's row, which has 8 or 16 bits for each lane."""
look_up = intrinsic(_look_up)
"""From a row of signed bytes by kind, this stores the one for each lane's card."""
