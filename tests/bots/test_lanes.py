"""The vector loops against NumPy."""

from typing import Annotated, Any

import numpy as np
import pytest

from simlab.compiler.lanes import (
    LANES,
    copy_block,
    differing_bytes,
    dot,
    filled,
    floats_at,
    root,
    rounded,
    shorts_at,
    store,
    where_above,
    word_at,
)
from simlab.engine.kernels import kernel
from simlab.engine.records import F32, I16, U8, array, blank, record

RECORD = record(
    shorts=record(row=array(I16, 4, LANES)),
    floats=record(row=array(F32, 3, LANES)),
    one=record(byte=array(U8, 128)),
    other=record(byte=array(U8, 128)),
)
Record = Annotated[Any, RECORD]


@kernel
def _work(it: Record) -> tuple[int, float]:
    a, b, x, y = shorts_at(it.shorts, 0), shorts_at(it.shorts, 1), floats_at(it.floats, 0), floats_at(it.floats, 1)
    store(it.shorts, 2, where_above(a, b, a + b, a - b))
    store(it.shorts, 3, rounded(x * 20_000.0))
    store(it.floats, 2, where_above(x, y, (x - y) / root(y * y + 1.0), filled(7.0)))
    return dot(a, b), dot(x, y)


@kernel
def _bytes(it: Record) -> tuple[int, int]:
    differing = differing_bytes(it.one, it.other, 1)
    copy_block(it.other, it.one, 1)
    return differing, word_at(it.one, 3)


def test_rows_are_worked_on_as_numpy_would():
    random, it = np.random.default_rng(1), blank(RECORD)
    a, b = it.shorts["row"][:2] = random.integers(-3000, 3000, (2, LANES))
    x, y = it.floats["row"][:2] = random.normal(size=(2, LANES)).astype(F32)
    assert _work(it) == (a @ b, pytest.approx(x @ y, rel=1e-4))
    assert (it.shorts["row"][2] == np.where(a > b, a + b, a - b)).all()
    assert (it.shorts["row"][3] == np.rint(x * F32.type(20_000)).clip(-32767, 32767)).all()
    assert (it.floats["row"][2] == np.where(x > y, (x - y) / np.sqrt(y * y + 1), 7)).all()


def test_bytes_are_compared_copied_and_read():
    it = blank(RECORD)
    it.other["byte"] = it.one["byte"] = np.random.default_rng(2).integers(1, 256, 128)
    it.one["byte"][[31, 33, 63, 64]] = 0
    assert _bytes(it) == (1 << 1 | 1 << 31, int.from_bytes(it.one["byte"][3:11].tobytes(), "little", signed=True))
    assert np.flatnonzero(it.one["byte"] != it.other["byte"]).tolist() == [31, 64]
