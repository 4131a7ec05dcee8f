"""The compiled building blocks, against plain Python."""

import random
from typing import Annotated, Any

import numpy as np
import pytest
from scipy import stats

from simlab.engine.chance import draw, rekey
from simlab.engine.kernels import as_board, bits_of, count_bits, kernel, load_board, lowest_bit, store_board
from simlab.engine.records import BOARD, CHANCE, I8, I64, Chance, array, blank, record

SLATE = record(a=BOARD, b=BOARD, out=array(BOARD, 6), numbers=array(I64, 6), small=array(I8, 2))
Slate = Annotated[Any, SLATE]


@kernel
def board_sums(slate: Slate, by: int) -> None:
    a, b = load_board(slate.a), load_board(slate.b)
    store_board(slate.out[0], a << by)
    store_board(slate.out[1], a >> by)
    store_board(slate.out[2], a & ~b)
    store_board(slate.out[3], a | b)
    store_board(slate.out[4], a ^ b)
    store_board(slate.out[5], as_board(1) << by)
    slate.numbers[0], slate.numbers[1], slate.numbers[2] = count_bits(a), lowest_bit(a), 0
    slate.numbers[3], slate.numbers[4], slate.numbers[5] = a == b, bool(a & b), not a >> by
    for square in bits_of(a):
        slate.numbers[2] += square


@kernel
def read_small(slate: Slate, index: int) -> int:
    return slate.small[index]


@kernel
def count_down(n: int) -> int:
    return count_down(n - 1) if n else 0


@kernel
def halve(n: int) -> int:
    return read_small(n / 2, 0)


def test_boards_compute_as_python_integers_do():
    generator = random.Random(0)
    for by in range(256):
        a = generator.getrandbits(256) >> generator.randrange(250) | 1 << generator.randrange(256)
        b = generator.choice([a, 0, generator.getrandbits(256)])
        compiled, plain = blank(SLATE), blank(SLATE)
        for slate, function in ((compiled, board_sums), (plain, board_sums.function)):
            store_board(slate.a, a)
            store_board(slate.b, b)
            function(slate, by)
        assert compiled.tobytes() == plain.tobytes()
        assert load_board(compiled.out[1]) == a >> by


@pytest.mark.parametrize("index", [-1, 2])
def test_an_index_out_of_range_raises_even_if_negative(index):
    with pytest.raises(IndexError):
        read_small(blank(SLATE), index)


def test_recursion_and_wrong_arguments_are_refused():
    with pytest.raises(TypeError, match="calls itself"):
        count_down(3)
    with pytest.raises(Exception, match=r"read_small\(\) cannot take float64"):
        halve(3)
    with pytest.raises(TypeError):
        read_small(blank(CHANCE), 0)


def keyed(*key):
    chance = blank(CHANCE)
    rekey(chance, *key)
    return chance


@kernel
def first_draws(chance: Chance, deal: int) -> int:
    rekey(chance, 7, deal, 0)
    return draw(chance, 0, 6) * 36 + draw(chance, 0, 6) * 6 + draw(chance, 1, 6)


def test_draws_are_uniform_and_independent_within_and_across_streams():
    chance = blank(CHANCE)
    counts = np.bincount([first_draws(chance, deal) for deal in range(20_000)], minlength=216)
    assert stats.chisquare(counts).pvalue > 0.001


def test_every_seed_deal_owner_and_source_has_a_stream_of_its_own():
    streams = [keyed(seed, deal, owner).stream for seed in range(4) for deal in range(4) for owner in range(7)]
    assert len(set(np.ravel(streams))) == np.size(streams)


def test_drawing_from_one_source_leaves_the_others_alone():
    busy, idle = keyed(1, 2, 0), keyed(1, 2, 0)
    draw(busy, 0, 6)
    assert draw(busy, 1, 10**9) == draw(idle, 1, 10**9)
