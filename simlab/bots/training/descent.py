"""Gradient descent on samples, by Adam. Its arithmetic is the same on every processor."""

from typing import Annotated, Any

from simlab.bots.network import Ints, Terms, sum_of_terms
from simlab.bots.reader import VALUE
from simlab.bots.training.selfplay import SAMPLE, WIDEST
from simlab.compiler.kernel import kernel
from simlab.compiler.lanes import LANES, Floats, dot, filled, floats_at, root, store, where_above
from simlab.compiler.types import array_type
from simlab.engine.chance import scramble
from simlab.engine.records import F32, F64, FLAG, I64, NONE, U8, array, record, spaced_record

MOMENTUM, VARIANCE, EPSILON = 0.2, 0.005, 0.01
MOST_STAKE = 16.0
HEEDED = 0.1
"""The share of a linear lesson that is spread evenly, so that a move once given up can come back."""
TINY = 1e-12
"""Keeps the moments clear of subnormal numbers, on which some processors crawl."""
SQUARINGS = 10
NOISE_ROWS = 1021
UNMET, MET, PENDING = range(3)

LEARNER = spaced_record(
    **dict.fromkeys(("network", "weights", "slopes", "means", "variances", "row_sums", "row_slopes"), I64),
    batch=I64,
    rate=F64,
    linear=FLAG,
    floor=record(unit=array(F32, LANES)),
    noise=record(unit=array(F32, NOISE_ROWS, LANES)),  # what a weight starts from, when it is first met
    moves=record(unit=array(F32, WIDEST, LANES)),
    share=array(F64, 2, WIDEST),
)
"""The addresses are of tables: four with a row for each term's weights, and two for the rows of one batch."""
Learner = Annotated[Any, LEARNER]
Sample = Annotated[Any, SAMPLE]
Samples = Annotated[Any, array_type(SAMPLE)]
Marks = Annotated[Any, array_type(U8)]


@kernel
def _exp(power: float) -> float:
    """Of a number up to zero, by arithmetic alone: `exp` differs in its last bit from one system to another."""
    grown = 1.0 - max(power, -50.0) / (1 << SQUARINGS)
    for _ in range(SQUARINGS):
        grown *= grown
    return 1.0 / grown


@kernel
def _soften(learner: Learner, side: int, count: int) -> None:
    most, whole = -1e300, 0.0
    for place in range(count):
        most = max(most, learner.share[side, place])
    for place in range(count):
        learner.share[side, place] = _exp(learner.share[side, place] - most)
        whole += learner.share[side, place]
    for place in range(count):
        learner.share[side, place] /= whole


@kernel
def _weigh_linearly(learner: Learner, count: int) -> None:
    """Turn the targets into shares that are linear in them. Else luck would teach what pays most often, not most."""
    usual = 0.0
    for place in range(count):
        learner.share[1, place] -= learner.share[0, place]
    _soften(learner, 0, count)
    for place in range(count):
        learner.share[0, place] += HEEDED * (1 / count - learner.share[0, place])
        usual += learner.share[0, place] * learner.share[1, place]
    for place in range(count):
        learner.share[1, place] = learner.share[0, place] * (1 + learner.share[1, place] - usual)


@kernel
def _sum(learner: Learner, rows: Ints, slot_of: Ints, start: int, end: int) -> Floats:
    sums = filled(0.0)
    for index in range(start, end):
        sums += floats_at(learner.row_sums, slot_of[rows[index]])
    return sums


@kernel
def _blame(learner: Learner, rows: Ints, slot_of: Ints, start: int, end: int, slope: Floats) -> None:
    for index in range(start, end):
        store(learner.row_slopes, slot_of[rows[index]], floats_at(learner.row_slopes, slot_of[rows[index]]) + slope)


@kernel
def _learn(learner: Learner, sample: Sample, rows: Ints, slot_of: Ints) -> None:
    """The value's loss is its squared error. The policy's is the cross-entropy among the moves that were tried, and
    counts for more where its mistake costs more."""
    sums, floor, slope = (
        _sum(learner, rows, slot_of, sample.start, sample.end[0]),
        floats_at(learner.floor, 0),
        filled(0.0),
    )
    hidden, regret = where_above(sums, floor, sums, floor), 0.0
    for place in range(sample.moves):
        move = _sum(learner, rows, slot_of, sample.end[place], sample.end[place + 1])
        store(learner.moves, place, move)
        learner.share[0, place], learner.share[1, place] = dot(hidden, move), sample.target[place]
    if learner.linear:
        _weigh_linearly(learner, sample.moves)
    elif learner.network != VALUE:
        _soften(learner, 0, sample.moves)
        _soften(learner, 1, sample.moves)
        for place in range(sample.moves):
            regret += (learner.share[1, place] - learner.share[0, place]) * sample.target[place]
    for place in range(sample.moves):
        error = (learner.share[0, place] - learner.share[1, place]) * (1 + min(abs(regret), MOST_STAKE))
        slope += floats_at(learner.moves, place) * error
        _blame(learner, rows, slot_of, sample.end[place], sample.end[place + 1], hidden * error)
    _blame(learner, rows, slot_of, sample.start, sample.end[0], where_above(sums, floor, slope, filled(0.0)))


@kernel
def _step(learner: Learner, weight: int) -> None:
    slope = floats_at(learner.slopes, weight) + TINY
    mean, variance = floats_at(learner.means, weight), floats_at(learner.variances, weight)
    mean += (slope - mean) * MOMENTUM
    variance += (slope * slope - variance) * VARIANCE
    store(
        learner.weights, weight, floats_at(learner.weights, weight) - mean * learner.rate / (root(variance) + EPSILON)
    )
    store(learner.means, weight, mean)
    store(learner.variances, weight, variance)
    store(learner.slopes, weight, filled(0.0))


@kernel
def descend(
    learner: Learner,
    samples: Samples,
    rows: Ints,
    starts: Ints,
    terms: Terms,
    marks: Marks,
    slot_of: Ints,
    row_in: Ints,
    pending: Ints,
) -> None:
    """One step for each batch of the samples. Each row that a batch has is summed from its terms once, into a slot."""
    for first in range(0, len(samples), learner.batch):
        slots = waiting = 0
        for place in range(first, min(first + learner.batch, len(samples))):
            sample = samples[place]
            for index in range(sample.start, sample.end[sample.moves]):
                row = rows[index]
                if slot_of[row] == NONE:
                    for term in range(starts[row], starts[row + 1]):
                        weight = terms[term].weight
                        if marks[weight] == UNMET:
                            store(
                                learner.weights, weight, floats_at(learner.noise, (scramble(weight) >> 8) % NOISE_ROWS)
                            )
                        pending[waiting] = weight
                        waiting, marks[weight] = waiting + (marks[weight] != PENDING), PENDING
                    store(learner.row_sums, slots, sum_of_terms(starts, terms, learner.weights, row))
                    store(learner.row_slopes, slots, filled(0.0))
                    slot_of[row], row_in[slots], slots = slots, row, slots + 1
            _learn(learner, sample, rows, slot_of)
        for slot in range(slots):
            row, slope = row_in[slot], floats_at(learner.row_slopes, slot)
            slot_of[row] = NONE
            for term in range(starts[row], starts[row + 1]):
                weight = terms[term].weight
                store(learner.slopes, weight, floats_at(learner.slopes, weight) + slope * terms[term].amount)
        for index in range(waiting):
            marks[pending[index]] = MET
            _step(learner, pending[index])
