"""A network's row of numbers as one value, which kernels keep in vector registers.

LLVM fits each vector to the processor at hand. Whole numbers add up alike in any order and the order of the rest is
fixed, so every processor gives the same bits. A place is an address, or a record that starts with its numbers.
Nothing here checks a bound.
"""

import operator
from collections.abc import Callable
from typing import Annotated, Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, overload, register_model

LANES = 64
BLOCK = 32
"""Bytes that are compared at a time."""
_I8, _I16, _I32, _I64, _F32 = *map(ir.IntType, (8, 16, 32, 64)), ir.FloatType()
_BYTES, _SHORTS, _FLOATS = ir.VectorType(_I8, BLOCK), ir.VectorType(_I16, LANES), ir.VectorType(_F32, LANES)
_LARGEST_SHORT = 2.0**15 - 1


class _Lanes(types.Type):
    pass


_shorts, _floats = _Lanes("Shorts"), _Lanes("Floats")
_VECTORS = {_shorts: _SHORTS, _floats: _FLOATS}
Shorts = Annotated[Any, _shorts]
"""Has `+` and `-`, which wrap."""
Floats = Annotated[Any, _floats]
"""Has `+ - * /`, with another or with a number on the right."""


@register_model(_Lanes)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _VECTORS[kind])


def _emitting(result: Any, arguments: tuple[Any, ...], emit: Callable[..., Any]) -> tuple[Any, Any]:
    """What an intrinsic returns. Numbers are widened, so that `emit` meets only int64 and float64."""
    wide = [
        types.int64 if isinstance(each, types.Integer) else types.float64 if isinstance(each, types.Float) else each
        for each in arguments
    ]

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        made = emit(builder, *values)
        return context.get_dummy_value() if result == types.void else made

    return result(*wide), lower


def _at(builder: Any, place: Any, kind: Any, index: Any) -> Any:
    return builder.gep((builder.inttoptr if place.type == _I64 else builder.bitcast)(place, kind.as_pointer()), [index])


def _load(builder: Any, place: Any, kind: Any, index: Any) -> Any:
    return builder.load(_at(builder, place, kind, index), align=1)


def _pick(builder: Any, vector: Any, lanes: Any) -> Any:
    return builder.shuffle_vector(vector, vector, ir.VectorType(_I32, len(lanes))(list(lanes)))


def _spread(builder: Any, value: Any) -> Any:
    if isinstance(value.type, ir.VectorType):
        return value
    return _pick(builder, builder.insert_element(_FLOATS(None), builder.fptrunc(value, _F32), _I32(0)), [0] * LANES)


def _total(builder: Any, vector: Any, add: Any) -> Any:
    while (half := vector.type.count // 2) > 0:
        vector = add(_pick(builder, vector, range(half)), _pick(builder, vector, range(half, 2 * half)))
    return builder.extract_element(vector, _I32(0))


def _above(builder: Any, one: Any, other: Any) -> Any:
    return (builder.icmp_signed if one.type == _SHORTS else builder.fcmp_ordered)(">", one, other)


def _call(builder: Any, name: str, vector: Any) -> Any:
    kind = ir.FunctionType(_FLOATS, [_FLOATS])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, f"llvm.{name}.v{LANES}f32"), [vector])


def _give_operator(name: str, instruction: str) -> None:
    @intrinsic
    def work(typing_context: Any, one: Any, other: Any) -> Any:
        step = "f" * (one == _floats) + instruction
        return _emitting(one, (one, other), lambda builder, a, b: getattr(builder, step)(a, _spread(builder, b)))

    def offered(one: Any, other: Any) -> Any:
        def worked(one: Any, other: Any) -> Any:
            return work(one, other)

        worked.__annotations__ = offered.__annotations__
        return worked if isinstance(one, _Lanes) else None

    for each in (name, f"i{name}"):
        overload(getattr(operator, each), inline="always")(offered)


for _name in ("add", "sub", "mul", "truediv"):
    _give_operator(_name, _name.removeprefix("true"))


@intrinsic
def shorts_at(typing_context: Any, place: Any, row: Any) -> Any:
    return _emitting(_shorts, (place, row), lambda builder, at, index: _load(builder, at, _SHORTS, index))


@intrinsic
def floats_at(typing_context: Any, place: Any, row: Any) -> Any:
    return _emitting(_floats, (place, row), lambda builder, at, index: _load(builder, at, _FLOATS, index))


@intrinsic
def store(typing_context: Any, place: Any, row: Any, lanes: Any) -> Any:
    def emit(builder: Any, at: Any, index: Any, vector: Any) -> None:
        builder.store(vector, _at(builder, at, vector.type, index), align=1)

    return _emitting(types.void, (place, row, lanes), emit)


@intrinsic
def filled(typing_context: Any, number: Any) -> Any:
    return _emitting(_floats, (number,), _spread)


@intrinsic
def where_above(typing_context: Any, one: Any, other: Any, then: Any, otherwise: Any) -> Any:
    """Lane by lane, `then if one > other else otherwise`."""

    def emit(builder: Any, a: Any, b: Any, yes: Any, no: Any) -> Any:
        return builder.select(_above(builder, a, b), yes, no)

    return _emitting(then, (one, other, then, otherwise), emit)


@intrinsic
def root(typing_context: Any, lanes: Any) -> Any:
    return _emitting(_floats, (lanes,), lambda builder, vector: _call(builder, "sqrt", vector))


@intrinsic
def rounded(typing_context: Any, lanes: Any) -> Any:
    def emit(builder: Any, vector: Any) -> Any:
        low, high = (_FLOATS([end] * LANES) for end in (-_LARGEST_SHORT, _LARGEST_SHORT))
        vector = builder.select(_above(builder, vector, low), vector, low)
        vector = builder.select(_above(builder, vector, high), high, vector)
        return builder.trunc(builder.fptosi(_call(builder, "rint", vector), ir.VectorType(_I32, LANES)), _SHORTS)

    return _emitting(_shorts, (lanes,), emit)


@intrinsic
def dot(typing_context: Any, one: Any, other: Any) -> Any:
    def of_floats(builder: Any, a: Any, b: Any) -> Any:
        return builder.fpext(_total(builder, builder.fmul(a, b), builder.fadd), ir.DoubleType())

    def of_shorts(builder: Any, a: Any, b: Any) -> Any:
        """Neighbours are added first, which processors do in the same instruction as the product."""
        products = builder.mul(*(builder.sext(each, ir.VectorType(_I32, LANES)) for each in (a, b)))
        pairs = builder.add(*(_pick(builder, products, range(first, LANES, 2)) for first in range(2)))
        return builder.sext(_total(builder, pairs, builder.add), _I64)

    result, emit = (types.int64, of_shorts) if one == _shorts else (types.float64, of_floats)
    return _emitting(result, (one, other), emit)


@intrinsic
def differing_bytes(typing_context: Any, one: Any, other: Any, block: Any) -> Any:
    """A bit for each byte that differs in one BLOCK of two records."""

    def emit(builder: Any, a: Any, b: Any, index: Any) -> Any:
        blocks = (_load(builder, each, _BYTES, index) for each in (a, b))
        return builder.zext(builder.bitcast(builder.icmp_unsigned("!=", *blocks), ir.IntType(BLOCK)), _I64)

    return _emitting(types.int64, (one, other, block), emit)


@intrinsic
def copy_block(typing_context: Any, target: Any, source: Any, block: Any) -> Any:
    def emit(builder: Any, to: Any, at: Any, index: Any) -> None:
        builder.store(_load(builder, at, _BYTES, index), _at(builder, to, _BYTES, index), align=1)

    return _emitting(types.void, (target, source, block), emit)


@intrinsic
def word_at(typing_context: Any, record: Any, offset: Any) -> Any:
    """The eight bytes from an offset on."""

    def emit(builder: Any, at: Any, index: Any) -> Any:
        return _load(builder, _at(builder, at, _I8, index), _I64, _I64(0))

    return _emitting(types.int64, (record, offset), emit)
