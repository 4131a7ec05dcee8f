"""What the kernels of a game or a strategy are written with."""

from simlab.compiler.bits import as_board, bits_of, count_bits, load_board, lowest_bit, store_board
from simlab.compiler.kernel import kernel
from simlab.compiler.types import Board, array_type
from simlab.engine.chance import draw, draw_bit
from simlab.engine.moves import offer, offer_if, pack, unpack

__all__ = [
    "Board",
    "array_type",
    "as_board",
    "bits_of",
    "count_bits",
    "draw",
    "draw_bit",
    "kernel",
    "load_board",
    "lowest_bit",
    "offer",
    "offer_if",
    "pack",
    "store_board",
    "unpack",
]
