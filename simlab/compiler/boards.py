"""How a record stores a `Board`. Loads no Numba."""

from typing import Any

import numpy as np

BOARD = np.dtype([("words", np.uint64, 4)], align=True)


def store_squares(stored: Any, squares: int) -> None:
    """Fill a BOARD from Python."""
    stored["words"] = np.frombuffer(squares.to_bytes(BOARD.itemsize, "little"), np.uint64)
