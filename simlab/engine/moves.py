"""A move is one integer: a kind, and up to three small numbers whose meaning the kind decides."""

from simlab.compiler.kernel import kernel
from simlab.engine.records import FIELD, FIELD_BITS, Moves


@kernel
def pack(kind: int, a: int = 0, b: int = 0, c: int = 0) -> int:
    if (kind | a | b | c) & ~FIELD:
        raise ValueError("Each part of a move must be from 0 to 32767.")
    return kind | a << FIELD_BITS | b << 2 * FIELD_BITS | c << 3 * FIELD_BITS


@kernel
def unpack(move: int) -> tuple[int, int, int, int]:
    return move & FIELD, move >> FIELD_BITS & FIELD, move >> 2 * FIELD_BITS & FIELD, move >> 3 * FIELD_BITS


@kernel
def offer(moves: Moves, kind: int, a: int = 0, b: int = 0, c: int = 0) -> None:
    """Add a move to the legal ones."""
    moves.move[moves.count] = pack(kind, a, b, c)
    moves.count += 1


@kernel
def offer_if(moves: Moves, legal: bool, kind: int, a: int = 0, b: int = 0, c: int = 0) -> None:
    """`offer` a move if it is `legal`. Having no jump, it beats an `if` whose answer a processor cannot guess."""
    moves.move[moves.count] = pack(kind, a, b, c)
    moves.count += legal
