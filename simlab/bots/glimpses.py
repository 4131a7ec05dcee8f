"""Moments from some games, as the raw bytes of their states, for the survey to go by."""

from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from simlab.bots.inputs import FLOAT_GRAIN, HUGE, READER, Reader, measure
from simlab.bots.layout import Number, measure_names
from simlab.compiler.kernel import kernel
from simlab.compiler.types import array_type
from simlab.engine.loop import Loop
from simlab.engine.records import F64, I64, OVER, U8, address_of, blank
from simlab.engine.table import GameTable
from simlab.engine.views import components_at, state_at

MOMENTS = 6000
LONGEST = 5000
"""Moves of a game that are watched."""
Ints = NDArray[np.int64]


class Glimpses(NamedTuple):
    """One row a move. Those at which a planner would stop are `rests`, and have a row of `measures` too."""

    before: NDArray[np.uint8]
    after: NDArray[np.uint8]
    mover: Ints
    players: Ints
    rests: NDArray[np.bool_]
    measures: NDArray[np.float64]


def values_of(number: Number, states: NDArray[np.uint8]) -> Ints:
    """As the network's inputs read it."""
    values = states[:, number.offset : number.offset + number.kind.itemsize].copy().view(number.kind)[:, 0]
    if number.kind.kind == "f":
        values = np.where(np.abs(values) < HUGE, values, 0) * FLOAT_GRAIN
    return values.astype(np.int64)


def glimpse(table: GameTable, steps: int, whole_turns: bool) -> Glimpses:
    """`steps` is about how many moves a game has."""
    games = min(max(4 * MOMENTS // steps, 64), 2000)
    batch, random, share = table.deal(range(games)), np.random.default_rng(0), MOMENTS / (games * steps)
    states, kept = batch.states, list[tuple[Any, ...]]()
    raw = states.view(U8).reshape(games, -1)
    while not batch.over and not table.stop_flag[0] and len(kept) < LONGEST:
        before, mover, round_number = raw.copy(), states["to_move"].astype(np.int64), states["round_number"].copy()
        table.advance(batch, 1)
        rests = (states["to_move"] != mover) | (states["round_number"] != round_number) | (not whole_turns)
        chosen = (mover != OVER) & (random.random(games) < share * (1 + whole_turns * rests))
        kept.append((before[chosen], raw[chosen], mover[chosen], (rests & (states["to_move"] != OVER))[chosen]))
    before, after, mover, rests = map(np.concatenate, zip(*kept, strict=True))
    measures, at_rest = np.zeros((rests.sum(), len(measure_names(table.setup)))), after[rests]
    _measure_all(table.loop, blank(READER), address_of(at_rest) if rests.any() else 0, mover[rests], measures)
    return Glimpses(before, after, mover, np.full(len(mover), table.setup.players), rests, measures)


Seats = Annotated[Any, array_type(I64)]
Rows = Annotated[Any, array_type(F64, 2)]


@kernel
def _measure_all(loop: Loop, reader: Reader, states: int, seats: Seats, measures: Rows) -> None:
    for row in range(len(seats)):
        state = state_at(states + row * loop.rules.state_bytes)
        measure(reader, loop.rules, state, components_at(loop.components), seats[row])
        for index in range(measures.shape[1]):
            measures[row, index] = reader.measure[index]
