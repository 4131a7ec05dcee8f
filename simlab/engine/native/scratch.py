"""A record on the stack, for the rare kernel that needs one and is not handed it."""

from typing import Any

import numba
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic, overload

from simlab.engine.records import SCORES, blank


def blank_scores() -> Any:
    """Zeroed scores that last until the calling kernel returns."""
    return blank(SCORES)


@intrinsic
def _on_the_stack(typing_context: Any) -> Any:
    record = numba.from_dtype(SCORES)

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        words = cgutils.alloca_once(builder, ir.ArrayType(ir.IntType(64), -(-SCORES.itemsize // 8)), zfill=True)
        return builder.bitcast(words, context.get_value_type(record))

    return record(), emit


# Inlined, so that the record is on the caller's stack.
overload(blank_scores, inline="always")(lambda: lambda: _on_the_stack())
