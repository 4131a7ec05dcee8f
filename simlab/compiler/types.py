"""How a kernel's annotations become Numba types."""

from functools import cache
from typing import Annotated, Any, get_args, get_origin

import numba
import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import models, register_model

BOARD_BITS = 256
BOARD_WORDS = ir.VectorType(ir.IntType(64), 4)
"""A Board in LLVM: one vector register, where the processor has them."""


class BoardType(types.Type):
    def __init__(self) -> None:
        super().__init__(name="Board")


@register_model(BoardType)
class _BoardModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, BOARD_WORDS)


board_type = BoardType()

Board = Annotated[int, board_type]
"""A set of up to 256 squares, with `& | ^ ~ << >>`, `==` and truth. One register-sized value, compiled."""
Bits = Annotated[Any, types.uint64]

_PLAIN = {int: types.int64, float: types.float64, bool: types.boolean, None: types.void, type(None): types.void}


def array_type(item: np.dtype, dimensions: int = 1) -> Any:
    """For annotating an array argument, a record's field included: `Annotated[Any, array_type(I16)]`."""
    return types.Array(numba.from_dtype(item), dimensions, "A")


@cache
def _record_type(record: np.dtype, aligned: bool) -> Any:
    """Hundreds of kernels take one state. NumPy's equality leaves `aligned` out, and Numba's does not."""
    return numba.from_dtype(record)


def numba_type(hint: Any) -> Any:
    if isinstance(hint, np.dtype):
        return _record_type(hint, hint.isalignedstruct)
    if get_origin(hint) is Annotated:
        marker = hint.__metadata__[0]
        return numba_type(marker) if isinstance(marker, np.dtype) else marker
    if get_origin(hint) is tuple:
        return types.BaseTuple.from_types([numba_type(each) for each in get_args(hint)])
    if hint not in _PLAIN:
        raise TypeError(f"A kernel takes and returns int, float, bool, tuples and annotated records, not {hint}.")
    return _PLAIN[hint]
