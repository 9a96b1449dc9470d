"""Arithmetic on sixteen floats at once, for use inside kernels.

Numba vectorises loops, but cannot keep a vector in registers from one loop to the next. These few operations can.
LLVM maps them to whatever vector instructions the processor has. A plain number stands for itself in every lane.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model
from numpy.typing import NDArray

from engine.analysis.compiled.kernels import kernel

LANES = 16  # a power of two, because LLVM pads a vector to one
_LINE = 8  # floats in one line of the processor's cache

_VECTOR = ir.VectorType(ir.DoubleType(), LANES)
_ROWS = types.Array(types.float64, 2, "C")


class _LanesType(types.Type):  # type: ignore[misc]
    pass


_LANES = _LanesType("Lanes")
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _vector(context: Any, builder: Any, kind: Any, value: Any) -> Any:
    if kind == _LANES:
        return value
    first = builder.insert_element(_VECTOR(None), context.cast(builder, value, kind, types.float64), ir.IntType(32)(0))
    return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), LANES)(None))


def _row(context: Any, builder: Any, rows: Any, row: Any) -> Any:
    array = context.make_array(_ROWS)(context, builder, rows)
    if context.enable_boundscheck:
        last = [row, context.get_constant(types.intp, LANES - 1)]
        cgutils.get_item_pointer(context, builder, _ROWS, array, last, boundscheck=True)
    return builder.gep(builder.bitcast(array.data, _VECTOR.as_pointer()), [row])


def _load(_: Any, rows: Any, row: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, args: Any) -> Any:
        return builder.load(_row(context, builder, *args), align=8)

    return _LANES(_ROWS, types.intp), emit


def _store(_: Any, rows: Any, row: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, args: Any) -> None:
        builder.store(_vector(context, builder, value, args[2]), _row(context, builder, *args[:2]), align=8)

    return types.none(_ROWS, types.intp, value), emit


def _spread(_: Any, value: Any) -> Any:
    return _LANES(value), lambda context, builder, _, args: _vector(context, builder, value, args[0])


def _operation(instruction: Callable[[Any, Any, Any], Any]) -> Any:
    def typed(_: Any, left: Any, right: Any) -> Any:
        def emit(context: Any, builder: Any, _: Any, args: Any) -> Any:
            return instruction(
                builder, _vector(context, builder, left, args[0]), _vector(context, builder, right, args[1])
            )

        return _LANES(left, right), emit

    return intrinsic(typed)


load = intrinsic(_load)  # load(rows, row), where `rows` is a float array of shape (any, LANES)
store = intrinsic(_store)  # store(rows, row, value)
spread = intrinsic(_spread)  # spread(number)
plus = _operation(lambda builder, a, b: builder.fadd(a, b, flags=["contract"]))
minus = _operation(lambda builder, a, b: builder.fsub(a, b))
times = _operation(lambda builder, a, b: builder.fmul(a, b, flags=["contract"]))
over = _operation(lambda builder, a, b: builder.fdiv(a, b))
larger = _operation(lambda builder, a, b: builder.select(builder.fcmp_ordered(">", a, b), a, b))


@kernel
def aligned(rows: int) -> NDArray[np.float64]:
    """Return uninitialised rows of lanes that start on a cache line, where a load or a store is twice as fast."""
    room = np.empty(rows * LANES + _LINE)
    skip = -np.int64(room.ctypes.data // room.itemsize) % _LINE
    return room[skip : skip + rows * LANES].reshape((rows, LANES))
