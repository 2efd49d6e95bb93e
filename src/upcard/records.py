"""Records that Python fills and kernels read, each declared once, as an annotated class.

    class Seat(Record):
        hands: U8
        states: Annotated[Array, "u2", 4]

The class gives NumPy the layout, and the type checker the fields. A record itself is a NumPy
scalar, so a kernel reaches each field at an offset that is known when it is compiled.
"""

from collections.abc import Iterator
from typing import Annotated, Any, ClassVar, Protocol, Self, TypeVar, cast, get_args, get_type_hints

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
"""As a field, this is annotated with the type of its items and its shape."""
Flag = Annotated[bool, "?"]
U8 = Annotated[int, "u1"]
U16 = Annotated[int, "u2"]
U64 = Annotated[int, "u8"]
I32 = Annotated[int, "i4"]
I64 = Annotated[int, "i8"]
F64 = Annotated[float, "f8"]
_CACHE_LINE = 64
_R = TypeVar("_R", covariant=True)
_Record = TypeVar("_Record", bound="Record")


class Rows(Protocol[_R]):
    """A NumPy array of records, as a kernel sees it."""

    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[_R]: ...
    def __getitem__(self, place: int) -> _R: ...


class Record:
    dtype: ClassVar[np.dtype[Any]]
    nested: ClassVar[np.dtype[Any]]
    """The same as a field of another record. Unlike `dtype`, it keeps its alignment."""

    def __init_subclass__(cls) -> None:
        hints = get_type_hints(cls, include_extras=True)
        del hints["dtype"], hints["nested"]
        if hidden := [name for name in hints if hasattr(np.record, name)]:
            raise TypeError(f"NumPy's own attributes would hide these fields: {hidden}")
        cls.nested = np.dtype([(name, _layout(hint)) for name, hint in hints.items()], align=True)
        cls.dtype = np.dtype((np.record, cls.nested))

    @classmethod
    def new(cls) -> Self:
        """A record of zeros."""
        return cls.rows(1)[0]

    @classmethod
    def rows(cls, count: int, **fields: Any) -> Rows[Self]:
        """An array of records, with these values for whole fields, and zeros for the rest."""
        # It starts on a cache line, so that no vector load straddles two.
        raw = np.zeros(count * cls.dtype.itemsize + _CACHE_LINE, np.uint8)
        start = -raw.ctypes.data % _CACHE_LINE
        rows = raw[start : start + count * cls.dtype.itemsize].view(cls.dtype)
        for name, values in fields.items():
            rows[name] = values
        return cast(Rows[Self], rows)


def changed(record: _Record, **fields: Any) -> _Record:
    """A copy, with other values for some fields."""
    rows = np.array([record])
    for name, value in fields.items():
        rows[name] = value
    return cast(_Record, rows[0])


def boxed(record: _Record) -> Rows[_Record]:
    """As an array of one, which is how to hand a large record to a kernel.

    Given the record itself, NumPy would write out the layout of all its fields for every call.
    """
    return cast(Rows[_Record], cast(np.record, record).reshape(1))


def field(rows: Rows[Record], name: str) -> Array:
    """One field of every record, as an array that can be written to."""
    return cast(Array, rows)[name]


def check_room(what: str, needed: int, room: int) -> None:
    """Kernels trust their indices, so what fills a record checks first that it fits."""
    if needed > room:
        raise OverflowError(f"this game needs {needed} {what}, and the tables have room for {room}")


def _layout(hint: Any) -> np.dtype[Any]:
    if isinstance(hint, type) and issubclass(hint, Record):
        return hint.nested
    _, item, *shape = get_args(hint)
    return np.dtype((item, tuple(shape)))
