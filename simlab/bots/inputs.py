"""A position as a network's inputs, from one seat's side.

An input is a row of the network's first layer and an amount. Positions that a planner compares are nearly alike, so
only what differs from the last one that the seat looked at is listed.
"""

from typing import Annotated, Any

import numpy as np

from simlab.compiler.bits import bits_of
from simlab.compiler.kernel import kernel
from simlab.compiler.lanes import BLOCK, differing_bytes, word_at
from simlab.compiler.pointers import call, copy_bytes
from simlab.engine import rules as game
from simlab.engine.records import (
    ANY_FEATURES,
    ANY_STATE,
    F32,
    F64,
    I8,
    I16,
    I32,
    I64,
    MAX_FEATURES,
    MAX_SEATS,
    MAX_STATE_BYTES,
    NONE,
    SCORES,
    U8,
    AnyComponents,
    AnyState,
    Rules,
    array,
    record,
    spaced_record,
)
from simlab.engine.standings import total

MAX_ROWS = 4096
MAX_CELLS = 4096
MAX_MARKS = 1 << 15
MAX_CHARACTERS = 32
ONE = 64
"""The amount of an input that is simply true, and of one standard deviation of a number."""
LARGEST = 16 * ONE
HUGE = 1e12
FLOAT_GRAIN = 256.0
"""A float in the state is read as a whole number of these parts."""

UNUSED, BIAS, PLAYERS = 0, 1, 2
SEAT = PLAYERS + MAX_SEATS
NEXT_MOVER = SEAT + MAX_SEATS
CHARACTER = NEXT_MOVER + MAX_SEATS
FIRST_FREE_ROW = CHARACTER + MAX_CHARACTERS
FACTS = 5

STANDINGS = ("progress", "round", "points", "lead", "lead over the best")
PROGRESS, ROUND, POINTS, LEAD, LEAD_OVER_BEST = range(len(STANDINGS))
FIRST_FEATURE = len(STANDINGS)
MAX_MEASURES = FIRST_FEATURE + 2 * MAX_FEATURES
"""The standings, then the seat's features, then the mean of its rivals'."""

SIGNED, UNSIGNED, MASK, FLOAT = range(4)
CELL = record(offset=I32, bits=I8, kind=I8, owner=I8, row=I16, usual=I64, scale=F32, low=I64, span=I32, first=I32)
"""One number of the state. `row` takes its size, and the `span` marks from `first` take its value or its bits."""
MARK = record(here=I16, anywhere=I16)
"""The rows for a value in one cell, and in any cell of its array. A rival's row follows the owner's."""
INPUT = record(row=I16, amount=I16)
MAX_INPUTS = 2 * FACTS + MAX_MEASURES + MAX_MARKS + 5 * MAX_CELLS
INPUTS = record(input=array(INPUT, MAX_INPUTS), count=I64)

READER = spaced_record(
    measure_row=array(I16, MAX_MEASURES),
    centre=array(F32, MAX_MEASURES),
    scale=array(F32, MAX_MEASURES),
    character_row=array(I16, 1 << 10),
    blocks=I64,
    watched=array(I64, MAX_STATE_BYTES // BLOCK),
    cell_at=array(I16, MAX_STATE_BYTES),
    cell=array(CELL, MAX_CELLS),
    mark=array(MARK, MAX_MARKS),
    usual=record(byte=array(U8, ANY_STATE.itemsize)),
    measure=array(F64, MAX_MEASURES),
    amount=array(I16, MAX_MEASURES),
    features=ANY_FEATURES,
    scores=SCORES,
    inputs=INPUTS,
)
"""Where a game's inputs come from, and room to list them."""
SIGHT = spaced_record(fact=array(I16, FACTS), amount=array(I16, MAX_MEASURES), state=ANY_STATE)
"""What a seat last looked at."""

Cell = Annotated[Any, CELL]
Inputs = Annotated[Any, INPUTS]
Reader = Annotated[Any, READER]
Sight = Annotated[Any, SIGHT]


@kernel
def _add(inputs: Inputs, row: int, amount: int) -> None:
    """A sum and not a jump, as a processor cannot guess which inputs count."""
    inputs.input[inputs.count].row, inputs.input[inputs.count].amount = row, amount
    inputs.count += (row != UNUSED) & (amount != 0)


@kernel
def measure(reader: Reader, rules: Rules, state: AnyState, components: AnyComponents, seat: int) -> None:
    """Fill `reader.measure`."""
    count, rivals = min(rules.feature_count, MAX_FEATURES), max(state.players - 1, 1)
    game.score(rules, state, components, reader.scores)
    own, others = total(rules, reader.scores, seat), int(reader.scores.bot)
    best = others if state.players == 1 else -(1 << 31)
    for index in range(count):
        reader.measure[FIRST_FEATURE + count + index] = 0.0
    for other in range(state.players):
        call(rules.features, (state, components, other, reader.features))
        if other == seat:
            for index in range(count):
                reader.measure[FIRST_FEATURE + index] = reader.features.value[index]
        else:
            points = total(rules, reader.scores, other)
            others, best = others + points, max(best, points)
            for index in range(count):
                reader.measure[FIRST_FEATURE + count + index] += reader.features.value[index] * (1.0 / rivals)
        for index in range(count):
            reader.features.value[index] = 0.0
    reader.measure[PROGRESS], reader.measure[ROUND] = game.progress(rules, state, components), state.round_number
    reader.measure[POINTS], reader.measure[LEAD], reader.measure[LEAD_OVER_BEST] = (
        own,
        own - others / rivals,
        own - best,
    )


@kernel
def _list_measures(reader: Reader, sight: Sight, features: int) -> None:
    count = min(FIRST_FEATURE + 2 * features, MAX_MEASURES)
    for index in range(count):
        amount = (np.float32(reader.measure[index]) - reader.centre[index]) * reader.scale[index]
        reader.amount[index] = np.int32(min(max(amount, np.float32(-LARGEST)), np.float32(LARGEST)))
    listed = reader.inputs.count
    for index in range(count):
        change = reader.amount[index] - sight.amount[index]
        reader.inputs.input[listed].row, reader.inputs.input[listed].amount = reader.measure_row[index], change
        listed += change != 0
        sight.amount[index] = reader.amount[index]
    reader.inputs.count = listed


@kernel
def _list_fact(inputs: Inputs, sight: Sight, fact: int, row: int) -> None:
    if sight.fact[fact] != row:
        _add(inputs, sight.fact[fact], -ONE)
        _add(inputs, row, ONE)
        sight.fact[fact] = row


@kernel
def _value(cell: Cell, state: AnyState) -> int:
    word, spare = word_at(state, cell.offset), 64 - cell.bits
    if cell.kind == SIGNED:
        return word << spare >> spare
    if cell.kind != FLOAT:
        return word & ~(-2 << cell.bits - 1)
    number: Any = np.int64(word).view(np.float64) if cell.bits == 64 else np.int32(word).view(np.float32)
    return int(number * FLOAT_GRAIN) if abs(number) < HUGE else 0


@kernel
def _size(cell: Cell, value: int) -> int:
    return int(min(max((value - cell.usual) * cell.scale, -LARGEST), LARGEST))


@kernel
def _add_for(inputs: Inputs, row: int, rival: bool, amount: int) -> None:
    _add(inputs, row + (rival & (row != UNUSED)), amount)


@kernel
def _list_cell(reader: Reader, cell: Cell, old: int, new: int, rival: bool) -> None:
    if cell.kind == MASK:
        for bit in bits_of((old ^ new) & ~(-2 << cell.span - 1)):
            _add_for(reader.inputs, reader.mark[cell.first + bit].here, rival, ONE if new >> bit & 1 else -ONE)
        return
    _add_for(reader.inputs, cell.row, rival, _size(cell, new) - _size(cell, old))
    for value, amount in ((old, -ONE), (new, ONE)):
        if 0 <= value - cell.low < cell.span:
            mark = reader.mark[cell.first + value - cell.low]
            _add_for(reader.inputs, mark.here, rival, amount)
            _add_for(reader.inputs, mark.anywhere, rival, amount)


@kernel
def _list_cells(reader: Reader, sight: Sight, state: AnyState, seat: int) -> None:
    last = NONE
    for block in range(reader.blocks):
        for byte in bits_of(differing_bytes(state, sight.state, block) & reader.watched[block]):
            number = reader.cell_at[block * BLOCK + byte]
            cell = reader.cell[number]
            if number != last and cell.owner < state.players:
                rival = cell.owner != NONE and cell.owner != seat
                _list_cell(reader, cell, _value(cell, sight.state), _value(cell, state), rival)
            last = number
    copy_bytes(sight.state, state, reader.blocks * BLOCK)


@kernel
def forget(reader: Reader, sight: Sight) -> None:
    """Go back to the position whose inputs are all zero, so that the next look lists a position whole."""
    for fact in range(FACTS):
        sight.fact[fact] = UNUSED
    for index in range(MAX_MEASURES):
        sight.amount[index] = 0
    copy_bytes(sight.state, reader.usual, reader.blocks * BLOCK)


@kernel
def look(reader: Reader, sight: Sight, rules: Rules, state: AnyState, components: AnyComponents, seat: int) -> None:
    """List in `reader.inputs` what has changed since the last look. `sight` must be for this seat and player count."""
    inputs, character = reader.inputs, state.character[seat]
    inputs.count = 0
    _list_fact(inputs, sight, 0, BIAS)
    _list_fact(inputs, sight, 1, PLAYERS + state.players - 1)
    _list_fact(inputs, sight, 2, SEAT + seat)
    _list_fact(inputs, sight, 3, NEXT_MOVER + state.to_move - seat + state.players * (state.to_move < seat))
    _list_fact(inputs, sight, 4, reader.character_row[character] if 0 <= character < 1 << 10 else UNUSED)
    measure(reader, rules, state, components, seat)
    _list_measures(reader, sight, rules.feature_count)
    _list_cells(reader, sight, state, seat)
