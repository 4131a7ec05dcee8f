"""Fitting one network to noted positions, by Adam, in float32."""

import math
from typing import Annotated, Any

import numpy as np

from simlab.bots.inputs import MAX_ROWS, ONE
from simlab.bots.network import FLOATS, HEAD, MARGIN, UNITS, WIN, chance_of
from simlab.bots.selfplay import EXAMPLE
from simlab.compiler.kernel import kernel
from simlab.compiler.lanes import add_rows, add_to_rows, rectified_dot
from simlab.compiler.types import array_type
from simlab.engine.records import F32, F64, I64, MAX_SEATS, array, record, spaced_record

MINIBATCH = 256
MOMENTUM, MEMORY, WHOLE, NOTHING = map(np.float32, (0.9, 0.998, 1, 0))
TINY = np.float32(1e-8)
"""Keeps Adam's sums away from zero, near which floats are slow."""
LARGEST_ERROR = 2.0

WEIGHTS = spaced_record(rows=record(row=array(F32, MAX_ROWS, UNITS)), head=array(HEAD, MAX_SEATS, 2))
LEARNER = spaced_record(
    rows=I64,
    rate=F64,
    lead_weight=F64,
    warmth=F64,  # how far Adam's memory has filled, from 0 to 1
    pace=array(F32, MAX_ROWS),  # each row's share of the rate
    decay=array(F32, MAX_ROWS),
    weights=WEIGHTS,
    slope=WEIGHTS,
    drift=WEIGHTS,
    square=WEIGHTS,
    sums=FLOATS,
    back=FLOATS,
)
Learner = Annotated[Any, LEARNER]
Example = Annotated[Any, EXAMPLE]
Examples = Annotated[Any, array_type(EXAMPLE)]
Real = Annotated[Any, F32]


@kernel
def _study(learner: Learner, example: Example) -> None:
    """Add one position's slopes."""
    sums, back = learner.sums, learner.back
    for unit in range(UNITS):
        sums.unit[unit] = back.unit[unit] = 0
    add_rows(sums, learner.weights.rows, example.inputs, example.count)
    for which in (WIN, MARGIN):
        head, slope = learner.weights.head[example.players - 1, which], learner.slope.head[example.players - 1, which]
        output = rectified_dot(sums, head.weights) / ONE + head.offset
        miss = chance_of(output) - example.win if which == WIN else output - example.gain
        miss = min(max(miss, -LARGEST_ERROR), LARGEST_ERROR) * (1.0 if which == WIN else learner.lead_weight)
        slope.offset += miss
        for unit in range(UNITS):
            active = np.float32(miss / ONE) * np.float32(sums.unit[unit] > 0)
            slope.weights.unit[unit] += active * sums.unit[unit]
            back.unit[unit] += active * head.weights.unit[unit]
    add_to_rows(back, learner.slope.rows, example.inputs, example.count)


@kernel
def _adam(
    weight: Real, slope: Real, drift: Real, square: Real, rate: Real, decay: Real
) -> tuple[Real, Real, Real, Real]:
    """The first four, after a step."""
    drift = MOMENTUM * drift + (WHOLE - MOMENTUM) * slope
    square = MEMORY * square + (WHOLE - MEMORY) * slope * slope + TINY
    weight -= rate * (drift / math.sqrt(square) + decay * weight)
    return weight if abs(weight) > TINY else NOTHING, NOTHING, drift if abs(drift) > TINY else NOTHING, square


@kernel
def _step_head(learner: Learner, count: int, which: int, rate: Real) -> None:
    at = count, which
    w, s, d, q = learner.weights.head[at], learner.slope.head[at], learner.drift.head[at], learner.square.head[at]
    w.offset, s.offset, d.offset, q.offset = _adam(w.offset, s.offset, d.offset, q.offset, rate, NOTHING)
    weight, slope, drift, square = w.weights.unit, s.weights.unit, d.weights.unit, q.weights.unit
    for unit in range(UNITS):
        after = _adam(weight[unit], slope[unit], drift[unit], square[unit], rate, NOTHING)
        weight[unit], slope[unit], drift[unit], square[unit] = after


@kernel
def _step(learner: Learner) -> None:
    learner.warmth += (1.0 - MEMORY) * (1.0 - learner.warmth)
    rate = np.float32(learner.rate * math.sqrt(learner.warmth))
    weight, slope = learner.weights.rows.row, learner.slope.rows.row
    drift, square = learner.drift.rows.row, learner.square.rows.row
    for row in range(min(learner.rows, MAX_ROWS)):
        pace, decay = rate * learner.pace[row], learner.decay[row]
        for unit in range(UNITS):
            at = row, unit
            weight[at], slope[at], drift[at], square[at] = _adam(
                weight[at], slope[at], drift[at], square[at], pace, decay
            )
    for count in range(MAX_SEATS):
        for which in (WIN, MARGIN):
            _step_head(learner, count, which, rate)


@kernel
def learn(learner: Learner, examples: Examples) -> None:
    """One pass over the examples, whose notes the caller keeps alive."""
    for index in range(len(examples)):
        _study(learner, examples[index])
        if (len(examples) - 1 - index) % MINIBATCH == 0:
            _step(learner)
