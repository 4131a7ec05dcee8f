"""Raw addresses, by which kernels compiled once reach the records and the kernels of any game.

Compiled code passes every record as a bare pointer, so a kernel written for one game's state can be called
with ANY_STATE. Nothing here is checked: `simlab.engine.rules.address` checks signatures before they get here.
"""

import zlib
from typing import Any

import numba
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic


def _caller(result: Any, name: str) -> Any:
    def call(typing_context: Any, address: Any, arguments: Any) -> Any:
        """Call the kernel at `address` with a tuple of records and int64s. Its exceptions pass up."""

        def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            convention, given = context.call_conv, tuple(signature.args[1])
            target = builder.inttoptr(values[0], convention.get_function_type(result, given).as_pointer())
            status, value = convention.call_function(
                builder, target, result, given, cgutils.unpack_tuple(builder, values[1])
            )
            with cgutils.if_unlikely(builder, status.is_error):
                convention.return_status_propagate(builder, status)
            return value

        widened = [types.int64 if isinstance(each, types.Integer) else each for each in arguments]
        return result(types.int64, types.BaseTuple.from_types(widened)), emit

    call.__name__ = name
    return intrinsic(call)


def viewer(dtype: Any) -> Any:
    """A function for kernels, from an address to the record of `dtype` that is there."""
    record = numba.from_dtype(dtype)

    def view(typing_context: Any, address: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            return builder.inttoptr(values[0], context.get_value_type(record))

        return record(types.int64), emit

    view.__name__ = f"view_{zlib.crc32(str(record).encode())}"  # a fingerprint knows it by its name alone
    return intrinsic(view)


call = _caller(types.void, "call")
call_for_int = _caller(types.int64, "call_for_int")


@intrinsic
def copy_bytes(typing_context: Any, target: Any, source: Any, size: Any) -> Any:
    """Copy the first `size` bytes of one record over another. An address will do for either."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        ends = [builder.inttoptr(at, cgutils.voidptr_t) if at.type == ir.IntType(64) else at for at in values[:2]]
        cgutils.raw_memcpy(builder, *ends, values[2], 1)
        return context.get_dummy_value()

    return types.void(target, source, types.int64), emit


@intrinsic
def place_of(typing_context: Any, record: Any) -> Any:
    """A record's address."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.ptrtoint(values[0], ir.IntType(64))

    return types.int64(record), emit


@intrinsic
def flag_at(typing_context: Any, address: Any) -> Any:
    """Read a byte that another thread may set. The load is atomic, so no loop can hoist it."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        byte = builder.load_atomic(builder.inttoptr(values[0], cgutils.voidptr_t), "monotonic", 1)
        return builder.icmp_unsigned("!=", byte, ir.IntType(8)(0))

    return types.boolean(types.int64), emit
