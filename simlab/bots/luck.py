"""Imagined luck, spread evenly, so that a few samples give a move's mean."""

import numpy as np
from numpy.typing import NDArray

from simlab.compiler.kernel import kernel
from simlab.engine.chance import GOLDEN, TABLE, U, rekey, scramble
from simlab.engine.records import MAX_CHANCE_SOURCES, Chance

FACES = 6
MAX_SAMPLES = FACES * FACES
SETS = 32


def _draws(starts: NDArray[np.uint64], nth: int) -> NDArray[np.int64]:
    """`draw(chance, source, MAX_SAMPLES)` for many streams at once."""
    z = starts + U(int(GOLDEN) * nth % 2**64)
    z = (z ^ (z >> U(30))) * U(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> U(27))) * U(0x94D049BB133111EB)
    return (((z ^ (z >> U(31))) >> U(32)) * U(MAX_SAMPLES) >> U(32)).astype(np.int64)


def _starts() -> NDArray[np.uint64]:
    """For each throw of two dice, streams whose first two draws are that throw. Each draw also covers 36 slices."""
    streams = np.arange(1, 1 << 17, dtype=U) * U(0xD1342543DE82EF95)
    first, second = _draws(streams, 1), _draws(streams, 2)
    throws = [(one * FACES + two, two * FACES + one) for one in range(FACES) for two in range(FACES)]
    return np.array([streams[(first == one) & (second == two)][:SETS] for one, two in throws])


STARTS = _starts()


@kernel
def imagine(luck: Chance, key: int, sample: int, samples: int) -> None:
    """Start the streams of one sample. Six samples throw each face of a die once, and 36 each throw of two dice."""
    mixed = scramble(key) >> 8 & (1 << 48) - 1
    if samples < FACES:
        rekey(luck, mixed, sample, TABLE)
        return
    one, two = (sample + (mixed >> 8)) % FACES, (sample + sample // FACES + mixed) % FACES
    for source in range(MAX_CHANCE_SOURCES):
        luck.stream[source] = STARTS[one * FACES + two, (mixed // FACES + source) % SETS]
        one, two = two, (one + two + (mixed >> 16 + 4 * source)) % FACES
    luck.draws = 0
