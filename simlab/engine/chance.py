"""Random streams (SplitMix64), each a function of (seed, deal, owner, source) alone."""

import numpy as np

from simlab.compiler.bits import bits_of, count_bits
from simlab.compiler.kernel import kernel
from simlab.compiler.types import Bits
from simlab.engine.records import MAX_CHANCE_SOURCES, Chance

U = np.uint64
GOLDEN = U(0x9E3779B97F4A7C15)
MAX_OUTCOMES = 1 << 32
TABLE = 0
"""The owner of the game's own streams. Seat k's strategy is owner k + 1."""


@kernel
def mix(z: Bits) -> Bits:
    z = (z ^ (z >> U(30))) * U(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> U(27))) * U(0x94D049BB133111EB)
    return z ^ (z >> U(31))


@kernel
def scramble(key: int) -> int:
    """A hash of a whole number."""
    return np.int64(mix(U(key) + GOLDEN))  # type: ignore[return-value]


@kernel
def scaled(bits: Bits, n: int) -> int:
    return int(((bits >> U(32)) * U(n)) >> U(32))


@kernel
def rekey(chance: Chance, seed: int, deal: int, owner: int) -> None:
    """Start all of one owner's streams for one deal."""
    key = mix(mix(U(seed) + GOLDEN) + U(deal))
    for source in range(MAX_CHANCE_SOURCES):
        chance.stream[source] = mix(key + U(owner * MAX_CHANCE_SOURCES + source))
    chance.draws = 0


@kernel
def draw(chance: Chance, source: int, n: int) -> int:
    """A whole number in range(n)."""
    if not 0 < n <= MAX_OUTCOMES:
        raise ValueError("there is nothing to draw from, or there are more than 2**32 things")
    chance.draws += 1
    chance.stream[source] += GOLDEN
    return scaled(mix(chance.stream[source]), n)


@kernel
def draw_bit(chance: Chance, source: int, mask: int) -> int:
    """The position of one of the set bits of a mask that is not empty."""
    skip = draw(chance, source, count_bits(mask))
    for bit in bits_of(mask):
        if skip == 0:
            return bit
        skip -= 1
    raise ValueError("There is nothing to draw from.")
