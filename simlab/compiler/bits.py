"""Bit tricks on masks (`int`) and on `Board`s. Each is plain Python here and a few instructions when compiled."""

import operator
from collections.abc import Callable, Iterator
from typing import Any

import numba
from llvmlite import ir
from numba import types
from numba.core import cgutils, imputils
from numba.extending import lower_builtin, models, register_model, type_callable

from simlab.compiler.boards import BOARD, store_squares
from simlab.compiler.types import BOARD_BITS, BOARD_WORDS, Board, BoardType, board_type

_WORD = ir.IntType(64)
_WIDE = ir.IntType(BOARD_BITS)
_LANES = BOARD_WORDS.count
_LANE_NUMBERS = ir.VectorType(ir.IntType(32), _LANES)
_EMPTY = BOARD_WORDS([0] * _LANES)
_BELOW_A_WORD = BOARD_WORDS(list(range(_LANES)))
_STORED = numba.from_dtype(BOARD)


def count_bits(mask: int) -> int:
    return int(mask).bit_count()


def lowest_bit(mask: int) -> int:
    """The position of the lowest set bit. The mask must not be empty."""
    return (int(mask) & -int(mask)).bit_length() - 1


def bits_of(mask: int) -> Iterator[int]:
    """The positions of the set bits, rising."""
    return (bit for bit in range(int(mask).bit_length()) if int(mask) >> bit & 1)


def as_board(mask: int) -> Board:
    """A board of the squares in a 64-bit mask: `as_board(0)` is empty, `as_board(1) << square` is one square."""
    return int(mask)


def load_board(stored: Any) -> Board:
    return int.from_bytes(stored.words.tobytes(), "little")


def store_board(stored: Any, board: Board) -> None:
    store_squares(stored, board & (1 << BOARD_BITS) - 1)


def _native(function: Any, result: Any, *arguments: Any) -> Callable[[Callable[..., Any]], None]:
    """Give `function` machine code for one signature. Any integer is widened to fit an int64 argument."""

    def fits(actual: Any, formal: Any) -> bool:
        return actual == formal or (formal == types.int64 and isinstance(actual, types.Integer))

    def typer(*given: Any) -> Any:
        return result(*arguments) if len(given) == len(arguments) and all(map(fits, given, arguments)) else None

    def register(emit: Callable[..., Any]) -> None:
        fixed_arity = {1: lambda a: typer(a), 2: lambda a, b: typer(a, b)}[len(arguments)]
        type_callable(function)(lambda context: fixed_arity)
        lower_builtin(function, *arguments)(lambda context, builder, signature, values: emit(builder, *values))

    return register


def _whole(builder: Any, value: Any) -> Any:
    """A mask or a board as one integer."""
    return builder.bitcast(value, _WIDE) if value.type == BOARD_WORDS else value


def _narrow(builder: Any, value: Any) -> Any:
    return value if value.type == _WORD else builder.trunc(value, _WORD)


def _count(builder: Any, value: Any) -> Any:
    return _narrow(builder, builder.ctpop(_whole(builder, value)))


def _lowest(builder: Any, value: Any) -> Any:
    return _narrow(builder, builder.cttz(_whole(builder, value), cgutils.false_bit))


def _compare(builder: Any, test: str, one: Any, other: Any = _EMPTY) -> Any:
    return builder.icmp_unsigned(test, _whole(builder, builder.xor(one, other)), _WIDE(0))


def _shift(builder: Any, board: Any, distance: Any, up: bool) -> Any:
    """Whole words first, then the bits between neighbouring words. LLVM's own wide shift goes through memory."""

    def moved(words: Any, by: int) -> Any:
        sources = [lane - by if up else lane + by for lane in range(_LANES)]
        return builder.shuffle_vector(
            words, _EMPTY, _LANE_NUMBERS([at if 0 <= at < _LANES else _LANES for at in sources])
        )

    bits = builder.shuffle_vector(
        builder.insert_element(_EMPTY, distance, _WORD(0)), _EMPTY, _LANE_NUMBERS([0] * _LANES)
    )
    for words in (1, 2):
        # Lanes are compared with unlike numbers so that LLVM keeps a mask. One flag for all would become a jump.
        wanted = builder.icmp_unsigned(">", builder.and_(bits, BOARD_WORDS([64 * words] * _LANES)), _BELOW_A_WORD)
        board = builder.select(wanted, moved(board, words), board)
    funnel = cgutils.get_or_insert_function(
        builder.module, ir.FunctionType(BOARD_WORDS, [BOARD_WORDS] * 3), f"llvm.fsh{'l' if up else 'r'}.v4i64"
    )
    return builder.call(funnel, [board, moved(board, 1), bits] if up else [moved(board, 1), board, bits])


def _store(builder: Any, stored: Any, board: Any) -> Any:
    builder.store(board, builder.bitcast(stored, BOARD_WORDS.as_pointer()), align=8)
    return cgutils.voidptr_t(None)


for _mask in (types.int64, board_type):
    _native(count_bits, types.int64, _mask)(_count)
    _native(lowest_bit, types.int64, _mask)(_lowest)

for _operators, _emit in (
    ((operator.and_, operator.iand), ir.IRBuilder.and_),
    ((operator.or_, operator.ior), ir.IRBuilder.or_),
    ((operator.xor, operator.ixor), ir.IRBuilder.xor),
):
    for _operator in _operators:
        _native(_operator, board_type, board_type, board_type)(_emit)

_native(operator.invert, board_type, board_type)(lambda b, board: b.xor(board, BOARD_WORDS([-1] * _LANES)))
_native(operator.lshift, board_type, board_type, types.int64)(lambda b, board, n: _shift(b, board, n, up=True))
_native(operator.rshift, board_type, board_type, types.int64)(lambda b, board, n: _shift(b, board, n, up=False))
_native(operator.eq, types.boolean, board_type, board_type)(lambda b, one, other: _compare(b, "==", one, other))
_native(operator.ne, types.boolean, board_type, board_type)(lambda b, one, other: _compare(b, "!=", one, other))
_native(operator.not_, types.boolean, board_type)(lambda b, board: _compare(b, "==", board))
_native(bool, types.boolean, board_type)(lambda b, board: _compare(b, "!=", board))
_native(as_board, board_type, types.int64)(lambda b, mask: b.insert_element(_EMPTY, mask, _WORD(0)))
_native(load_board, board_type, _STORED)(lambda b, stored: b.load(b.bitcast(stored, BOARD_WORDS.as_pointer()), align=8))
_native(store_board, types.void, _STORED, board_type)(_store)


class _BitsType(types.SimpleIteratorType):
    def __init__(self, mask: Any) -> None:
        self.mask = mask
        super().__init__(f"bits_of({mask})", types.int64)


@register_model(_BitsType)
class _BitsModel(models.PrimitiveModel):
    """A pointer to the bits not yet visited."""

    def __init__(self, manager: Any, numba_type: Any) -> None:
        width = _WIDE if isinstance(numba_type.mask, BoardType) else _WORD
        super().__init__(manager, numba_type, width.as_pointer())


for _mask in (types.int64, board_type):
    _native(bits_of, _BitsType(_mask), _mask)(lambda b, mask: cgutils.alloca_once_value(b, _whole(b, mask)))


@lower_builtin("getiter", _BitsType)
def _iterate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return values[0]


@lower_builtin("iternext", _BitsType)
@imputils.iternext_impl(imputils.RefType.UNTRACKED)
def _next_bit(context: Any, builder: Any, signature: Any, values: Any, result: Any) -> None:
    left = builder.load(values[0])
    result.set_valid(builder.icmp_unsigned("!=", left, left.type(0)))
    result.yield_(_lowest(builder, left))
    builder.store(builder.and_(left, builder.sub(left, left.type(1))), values[0])
