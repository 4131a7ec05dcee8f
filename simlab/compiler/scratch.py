"""A record on the stack, for the rare kernel that needs one and is not handed it."""

import zlib
from collections.abc import Callable
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic, overload


def blank_maker(dtype: np.dtype) -> Callable[[], Any]:
    """A function that gives a zeroed record, which lasts until the calling kernel returns."""
    record = numba.from_dtype(dtype)

    def blank() -> Any:
        return np.zeros(1, (np.record, dtype))[0]

    @intrinsic
    def on_the_stack(typing_context: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            words = cgutils.alloca_once(builder, ir.ArrayType(ir.IntType(64), -(-dtype.itemsize // 8)), zfill=True)
            return builder.bitcast(words, context.get_value_type(record))

        return record(), emit

    blank.__name__ = f"blank_{zlib.crc32(str(record).encode())}"  # a fingerprint knows it by its name alone
    # Inlined, so that the record is on the caller's stack.
    overload(blank, inline="always")(lambda: lambda: on_the_stack())
    return blank
