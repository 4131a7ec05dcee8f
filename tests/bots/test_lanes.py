"""The vector loops against NumPy."""

from typing import Annotated, Any

import numpy as np
import pytest

from simlab.compiler import lanes
from simlab.engine.kernels import kernel
from simlab.engine.records import F32, I16, I32, U8, address_of, array, blank, record

RECORD = record(
    sums=record(unit=array(I32, 32)),
    floats=record(unit=array(F32, 32)),
    weights=record(unit=array(F32, 32)),
    rows=record(row=array(I16, 50, 32)),
    float_rows=record(row=array(F32, 50, 32)),
    one=record(byte=array(U8, 128)),
    other=record(byte=array(U8, 128)),
)
Record = Annotated[Any, RECORD]


@kernel
def _forward(it: Record, inputs: int, count: int) -> tuple[float, float]:
    lanes.add_rows(it.sums, it.rows, inputs, count)
    lanes.add_rows(it.floats, it.float_rows, inputs, count)
    lanes.add_to_rows(it.weights, it.float_rows, inputs, count)
    return lanes.rectified_dot(it.sums, it.weights), lanes.rectified_dot(it.floats, it.weights)


@kernel
def _bytes(it: Record, size: int) -> tuple[int, int, int]:
    return (
        lanes.differing_bytes(it.one, it.other, 1),
        lanes.word_at(it.one, 3),
        lanes.hash_bytes(it.one, it.other, size),
    )


def test_rows_are_summed_and_spread_as_by_matrices():
    random, it = np.random.default_rng(1), blank(RECORD)
    rows, weights = random.integers(-30_000, 30_000, (50, 32)), random.normal(size=32)
    it.rows["row"], it.float_rows["row"], it.weights["unit"] = rows, rows / 1000, weights
    inputs = np.column_stack([random.integers(50, size=20), random.integers(-2000, 2000, 20)]).astype(I16)
    amounts = np.bincount(inputs[:, 0], inputs[:, 1], 50)
    whole, fraction = _forward(it, address_of(inputs), len(inputs))
    assert (it.sums["unit"] == amounts @ rows).all()
    assert whole == pytest.approx(np.maximum(amounts @ rows, 0) @ weights, rel=1e-4)
    assert fraction == pytest.approx(whole / 1000, rel=1e-4)
    assert it.float_rows["row"] == pytest.approx(rows / 1000 + np.outer(amounts, weights), abs=0.01)


def test_bytes_are_compared_read_and_hashed_up_to_a_size():
    it = blank(RECORD)
    it.other["byte"] = it.one["byte"] = np.random.default_rng(2).integers(1, 256, 128)
    it.one["byte"][[31, 33, 63, 64]] = 0
    differing, word, hashed = _bytes(it, 70)
    assert differing == 1 << 1 | 1 << 31
    assert word == int.from_bytes(it.one["byte"][3:11].tobytes(), "little", signed=True)
    for at in range(100):
        it.one["byte"][at] ^= 1
        assert (_bytes(it, 70)[2] != hashed) == (at < 70)
        it.one["byte"][at] ^= 1
