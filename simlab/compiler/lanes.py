"""The inner loops of a network, in vector registers.

LLVM fits each vector to the processor at hand. Whole numbers add up alike in any order and the order of the rest is
fixed, so every processor gives the same bits. Each argument is a record that starts with its numbers, or an address,
and nothing here checks a bound.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

BLOCK = 32
"""Bytes that are compared or hashed at a time."""
_I8, _I16, _I32, _I64, _F32 = *map(ir.IntType, (8, 16, 32, 64)), ir.FloatType()


def _at(builder: Any, place: Any, kind: Any, index: Any = None) -> Any:
    pointer = (builder.inttoptr if place.type == _I64 else builder.bitcast)(place, kind.as_pointer())
    return pointer if index is None else builder.gep(pointer, [index])


def _load(builder: Any, place: Any, kind: Any, index: Any = None) -> Any:
    return builder.load(_at(builder, place, kind, index), align=1)


def _lanes(record: Any) -> Any:
    """The vector that a record of int32 or float32 is."""
    field = record.dtype[0]
    return ir.VectorType(_F32 if field.base.kind == "f" else _I32, field.shape[0])


def _pick(builder: Any, vector: Any, lanes: Any) -> Any:
    return builder.shuffle_vector(vector, vector, ir.VectorType(_I32, len(lanes))(list(lanes)))


def _input(builder: Any, inputs: Any, index: Any, lanes: Any) -> tuple[Any, Any]:
    """A row's number, and its amount in every lane. They are stored as two int16."""
    pair = _at(builder, inputs, _I32, index)
    row, amount = (_load(builder, pair, _I16, _I32(half)) for half in range(2))
    amount = (builder.sitofp if lanes.element == _F32 else builder.sext)(amount, lanes.element)
    amounts = _pick(builder, builder.insert_element(lanes(None), amount, _I32(0)), [0] * lanes.count)
    return builder.zext(row, _I64), amounts


def _total(builder: Any, vector: Any, add: Any) -> Any:
    while (half := vector.type.count // 2) > 0:
        vector = add(_pick(builder, vector, range(half)), _pick(builder, vector, range(half, 2 * half)))
    return builder.extract_element(vector, _I32(0))


@intrinsic
def add_rows(typing_context: Any, sums: Any, rows: Any, inputs: Any, count: Any) -> Any:
    """Add to `sums` each input's row times its amount. Rows of int16 go to sums of int32, and float32 to float32."""
    lanes = _lanes(sums)

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        total = cgutils.alloca_once_value(builder, _load(builder, values[0], lanes))
        with cgutils.for_range(builder, values[3]) as loop:
            row, amounts = _input(builder, values[2], loop.index, lanes)
            if lanes.element == _F32:
                added = builder.fadd(builder.load(total), builder.fmul(_load(builder, values[1], lanes, row), amounts))
            else:
                weights = builder.sext(_load(builder, values[1], ir.VectorType(_I16, lanes.count), row), lanes)
                added = builder.add(builder.load(total), builder.mul(weights, amounts))
            builder.store(added, total)
        builder.store(builder.load(total), _at(builder, values[0], lanes), align=1)
        return context.get_dummy_value()

    return types.void(sums, rows, inputs, types.int64), emit


@intrinsic
def add_to_rows(typing_context: Any, slopes: Any, rows: Any, inputs: Any, count: Any) -> Any:
    """The reverse of `add_rows`, in float32: add to each input's row `slopes` times its amount."""
    lanes = _lanes(slopes)

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        slope = _load(builder, values[0], lanes)
        with cgutils.for_range(builder, values[3]) as loop:
            row, amounts = _input(builder, values[2], loop.index, lanes)
            place = _at(builder, values[1], lanes, row)
            builder.store(builder.fadd(builder.load(place, align=1), builder.fmul(slope, amounts)), place, align=1)
        return context.get_dummy_value()

    return types.void(slopes, rows, inputs, types.int64), emit


@intrinsic
def rectified_dot(typing_context: Any, sums: Any, weights: Any) -> Any:
    """The sum of float32 weights times those of `sums` that are above zero."""
    lanes = _lanes(sums)
    floats = ir.VectorType(_F32, lanes.count)

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        units = _load(builder, values[0], lanes)
        units = units if lanes == floats else builder.sitofp(units, floats)
        units = builder.select(builder.fcmp_ordered(">", units, floats(None)), units, floats(None))
        total = _total(builder, builder.fmul(units, _load(builder, values[1], floats)), builder.fadd)
        return builder.fpext(total, ir.DoubleType())

    return types.float64(sums, weights), emit


@intrinsic
def differing_bytes(typing_context: Any, one: Any, other: Any, block: Any) -> Any:
    """A bit for each byte that differs in one BLOCK of two records."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        blocks = (_load(builder, each, ir.VectorType(_I8, BLOCK), values[2]) for each in values[:2])
        return builder.zext(builder.bitcast(builder.icmp_unsigned("!=", *blocks), ir.IntType(BLOCK)), _I64)

    return types.int64(one, other, types.int64), emit


@intrinsic
def word_at(typing_context: Any, record: Any, offset: Any) -> Any:
    """The eight bytes from an offset on."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return _load(builder, _at(builder, values[0], _I8, values[1]), _I64)

    return types.int64(record, types.int64), emit


@intrinsic
def hash_bytes(typing_context: Any, record: Any, salt: Any, size: Any) -> Any:
    """The NH hash of a record's first bytes. It reads to the end of their last BLOCK, there and in `salt`."""
    octets, halves, words = (ir.VectorType(kind, 8 * BLOCK // kind.width) for kind in (_I8, _I32, _I64))

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        def product(block: Any, index: Any) -> Any:
            salted = builder.add(builder.bitcast(block, halves), _load(builder, values[1], halves, index))
            salted = builder.bitcast(salted, words)
            return builder.mul(builder.and_(salted, words(0xFFFF_FFFF)), builder.lshr(salted, words(32)))

        whole, rest = builder.udiv(values[2], _I64(BLOCK)), builder.trunc(builder.urem(values[2], _I64(BLOCK)), _I8)
        ends = _pick(builder, builder.insert_element(octets(None), rest, _I32(0)), [0] * BLOCK)
        within = builder.icmp_unsigned("<", octets(list(range(BLOCK))), ends)
        tail = builder.select(within, _load(builder, values[0], octets, whole), octets(None))
        total = cgutils.alloca_once_value(builder, product(tail, whole))
        with cgutils.for_range(builder, whole) as loop:
            block = _load(builder, values[0], octets, loop.index)
            builder.store(builder.add(builder.load(total), product(block, loop.index)), total)
        return _total(builder, builder.load(total), builder.add)

    return types.int64(record, salt, types.int64), emit
