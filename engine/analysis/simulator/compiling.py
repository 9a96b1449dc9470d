"""The simulator's inlining options, and a 128-bit product that numba lacks."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from engine.analysis.compiled.kernels import kernel

# For functions that only other kernels call, and never Python. One that is `inlined` is compiled into each caller, and
# so is all that it calls, but for what is kept `apart`: rare work, which would crowd the busy loop's registers.
inlined = kernel(forceinline=True, no_cpython_wrapper=True, no_cfunc_wrapper=True)
apart = kernel(forceinline=False, no_cpython_wrapper=True, no_cfunc_wrapper=True)


def _long_product(_: Any, left: Any, right: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        wide, word = ir.IntType(128), ir.IntType(64)
        product = builder.mul(builder.zext(args[0], wide), builder.zext(args[1], wide))
        halves = builder.trunc(builder.lshr(product, wide(64)), word), builder.trunc(product, word)
        return context.make_tuple(builder, signature.return_type, halves)

    return types.UniTuple(types.uint64, 2)(types.uint64, types.uint64), emit


long_product = intrinsic(_long_product)  # the high and low words of a product, which the processor gives in one step
