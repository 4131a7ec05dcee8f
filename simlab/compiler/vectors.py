"""A weighted sum in vector registers. Its order is fixed, so every processor gives the same bits."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

LANES = 4
"""Wider vectors slow some processors' clocks."""
_VECTOR = ir.VectorType(ir.DoubleType(), LANES)


@intrinsic
def sum_and_clear(typing_context: Any, values: Any, weights: Any, blocks: Any) -> Any:
    """The sum of values times weights over `blocks` runs of LANES doubles, which leaves those values zero.

    Both are records that start with their doubles. Nothing checks that they hold so many.
    """

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        zeros = _VECTOR([0.0] * LANES)
        total = cgutils.alloca_once_value(builder, zeros)
        with cgutils.for_range(builder, arguments[2]) as loop:
            value, weight = (
                builder.gep(builder.bitcast(each, _VECTOR.as_pointer()), [loop.index]) for each in arguments[:2]
            )
            product = builder.fmul(builder.load(value, align=8), builder.load(weight, align=8))
            builder.store(builder.fadd(builder.load(total), product), total)
            builder.store(zeros, value, align=8)
        lanes = [builder.extract_element(builder.load(total), cgutils.int32_t(lane)) for lane in range(LANES)]
        while len(lanes) > 1:
            half = len(lanes) // 2
            lanes = [builder.fadd(low, high) for low, high in zip(lanes[:half], lanes[half:], strict=True)]
        return lanes[0]

    return types.float64(values, weights, types.int64), emit
