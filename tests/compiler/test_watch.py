"""A designer's kernels, as these are, raise with their line where compiled code would go wrong in silence."""

import linecache
from typing import Annotated, Any

import numpy as np
import pytest

from simlab.compiler.watch import MAX_TURNS, EndlessLoop
from simlab.engine.kernels import draw, draw_bit, kernel
from simlab.engine.records import CHANCE, I8, I16, I32, U8, Chance, array, blank, record

SLATE = record(coins=I16, small=array(I8, 2), grid=array(I32, 2, 2), unsigned=U8)
Slate = Annotated[Any, SLATE]


@kernel
def store(slate: Slate, way: int, value: int) -> None:
    if way == 0:
        slate.coins += value
    elif way == 1:
        slate.small[way] = value
    elif way == 2:
        slate.small[:] = value
    elif way == 3:
        slate.grid[1, 0] = value
    elif way == 4:
        slate["unsigned"] = value
    elif way == 5:
        slate.coins = value / 1
    else:
        slate.coins = np.int16(value)


@kernel
def count_to(goal: int, times: int) -> int:
    turns = 0
    for _ in range(times):
        at = 0
        while at != goal:
            at += 2
            turns += 1
    return turns


@kernel
def spin(slate: Slate) -> None:
    while True:
        if slate.coins:
            break


@kernel
def pick(chance: Chance, cards: int, mask: int) -> int:
    first = draw(chance, 0, cards)
    return first + draw_bit(chance, 0, mask)


@kernel
def read(slate: Slate, index: int) -> int:
    return slate.small[index]


@kernel
def read_twice(slate: Slate, index: int) -> int:
    first = read(slate, index)
    return first + read(slate, index + 1)


def lines_of(error, function, *arguments):
    with pytest.raises(error) as raised:
        function(*arguments)
    return [linecache.getline(*place).strip() for place in raised.value.kernel_lines]


@pytest.mark.parametrize(
    ("way", "kind", "line"),
    [
        (0, I16, "slate.coins += value"),
        (1, I8, "slate.small[way] = value"),
        (2, I8, "slate.small[:] = value"),
        (3, I32, "slate.grid[1, 0] = value"),
        (4, U8, 'slate["unsigned"] = value'),
        (5, I16, "slate.coins = value / 1"),
    ],
)
def test_a_field_takes_its_whole_range_and_nothing_past_it(way, kind, line):
    for edge, step in ((np.iinfo(kind).min, -1), (np.iinfo(kind).max, 1)):
        compiled, plain = blank(SLATE), blank(SLATE)
        store(compiled, way, edge)
        store.function(plain, way, edge)
        assert compiled.tobytes() == plain.tobytes()
        assert lines_of(OverflowError, store, blank(SLATE), way, edge + step) == [line]


def test_a_number_that_is_narrowed_on_purpose_wraps():
    slate = blank(SLATE)
    store(slate, 6, 1 << 15)
    assert slate.coins == -(1 << 15)


def test_an_endless_loop_is_stopped_and_long_ones_are_not():
    assert lines_of(EndlessLoop, count_to, 7, 1) == ["while at != goal:"]
    assert lines_of(EndlessLoop, spin, blank(SLATE)) in (["while True:"], ["if slate.coins:"])
    assert count_to(MAX_TURNS, 4) == 2 * MAX_TURNS


def test_a_draw_from_nothing_raises():
    for cards in (0, -1, 2**32 + 1):
        assert lines_of(ValueError, pick, blank(CHANCE), cards, 1) == ["first = draw(chance, 0, cards)"]
    assert lines_of(ValueError, pick, blank(CHANCE), 1, 0) == ["return first + draw_bit(chance, 0, mask)"]


def test_an_error_knows_each_line_that_it_passed_through():
    assert lines_of(IndexError, read_twice, blank(SLATE), 1) == [
        "return first + read(slate, index + 1)",
        "return slate.small[index]",
    ]
