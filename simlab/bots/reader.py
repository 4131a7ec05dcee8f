"""A position and a move as rows of a network, from one seat's side.

Positions that follow each other are nearly alike, so only what differs from the last one that was read is listed.
"""

from typing import Annotated, Any

import numpy as np

from simlab.compiler.bits import bits_of
from simlab.compiler.kernel import kernel
from simlab.compiler.lanes import BLOCK, copy_block, differing_bytes, word_at
from simlab.compiler.pointers import call, copy_bytes, place_of, viewer
from simlab.engine import rules as game
from simlab.engine.chance import scramble
from simlab.engine.inputs import NOTES, Notes
from simlab.engine.records import (
    ANY_FEATURES,
    ANY_STATE,
    FIELD,
    FIELD_BITS,
    FLAG,
    I8,
    I16,
    I32,
    I64,
    MAX_FEATURES,
    MAX_SCORE_SOURCES,
    MAX_SEATS,
    MAX_STATE_BYTES,
    NONE,
    RULES,
    SCORES,
    U8,
    AnyComponents,
    AnyState,
    array,
    record,
    spaced_record,
)
from simlab.engine.standings import sides_of, total

POLICY, VALUE = range(2)
KINDS = 64
"""Kinds of move that are told apart."""
MAX_CELLS, MAX_PARTS, MAX_LEVELS = 1 << 14, 12, 1 << 17
HASHED = 1 << 13
"""Rows for the moves of a game that does not say what its numbers mean."""
FLOAT_GRAIN = 16.0
"""A fraction is read as a whole number of these parts."""
HUGE = 1e12
TABLE_ROW, HEAD_ROW, SEAT_ROW = 0, 1, 2
KIND_ROW = SEAT_ROW + MAX_SEATS
POINTS, LEAD, LEAD_OVER_BEST, FIRST_SOURCE = range(4)
FIRST_FEATURE = FIRST_SOURCE + MAX_SCORE_SOURCES

SCALE = record(row=I32, at=I32, low=I32, high=I32, seat_step=I32)
"""From a value to its row. The values from `low` to `high` have their levels in `reader.level`, around `at`."""
NUMBER = record(offset=I32, spare=I8, is_float=FLAG, mask=I64)
"""Where one is in the state, and how many of a word's bits lie beyond it."""
CELL = record(number=NUMBER, scale=SCALE, bits=I64, bit_row=I32, rival_step=I32, owner=I32)
"""A number of the state. Each of its `bits` has a row too. A rival's rows lie `rival_step` further on."""
PART = record(number=NUMBER, scale=SCALE, shift=I32, mask=I64, bias=I64, last=I32, step=I32, seat_step=I32)
"""A number of a move or, with a `step`, the number of the state that it indexes."""
WATCH = record(blocks=I64, block=array(record(number=I32, mask=np.dtype("u4")), MAX_STATE_BYTES // BLOCK))
"""The bytes that one network reads for one seat."""
BYTES = record(byte=array(U8, ANY_STATE.itemsize))
READER = spaced_record(
    **dict.fromkeys(("note_position", "note_move", "features", "feature_count", "hashed_row"), I64),
    **dict.fromkeys(("cells", "read_bytes", "sealed"), I64),
    aspect=NOTES["aspect"],
    measure=array(SCALE, FIRST_FEATURE + MAX_FEATURES),
    kind=array(record(parts=I64, part=array(PART, MAX_PARTS)), KINDS),
    watch=array(WATCH, 2, MAX_SEATS),
    blank=BYTES,
    cell_at=array(I16, MAX_STATE_BYTES),
    cell=array(CELL, MAX_CELLS),
    level=array(I16, MAX_LEVELS),
)
"""Where one game's inputs are. `blank` is the position that has none."""
DESK = spaced_record(
    reader=I64,
    lead=np.dtype("f8"),
    rules=RULES,
    come=NOTES,
    gone=NOTES,
    scores=SCORES,
    features=ANY_FEATURES,
    open=ANY_STATE,
)
"""Room to read in."""

Scale = Annotated[Any, SCALE]
Number = Annotated[Any, NUMBER]
Reader = Annotated[Any, READER]
Desk = Annotated[Any, DESK]
reader_at, _state_at = viewer(READER), viewer(ANY_STATE)


@kernel
def _add(notes: Notes, row: int) -> None:
    notes.row[notes.count] = row
    notes.count += 1


@kernel
def _row(reader: Reader, scale: Scale, value: int, seat: int) -> int:
    return scale.row + reader.level[scale.at + scale.seat_step * seat + min(max(value, scale.low), scale.high)]


@kernel
def _whole(number: float) -> int:
    return int(number * FLOAT_GRAIN) if abs(number) < HUGE else 0


@kernel
def _value(number: Number, state: AnyState, further: int) -> int:
    word = word_at(state, number.offset + further)
    if number.is_float:
        return _whole(np.int32(word).view(np.float32) if number.spare else np.int64(word).view(np.float64))  # type: ignore[arg-type]
    return word << number.spare >> number.spare & number.mask


@kernel
def is_sealed(desk: Desk, state: AnyState) -> bool:
    """Whether the seats are answering at once. The copy of the state that is kept meanwhile counts its players."""
    sealed = reader_at(desk.reader).sealed
    return sealed != 0 and _state_at(place_of(state) + sealed).players != 0


@kernel
def _unanswered(desk: Desk, state: AnyState, seat: int) -> None:
    """Fill `desk.open` with the position before the first answer, but for the seat's own things."""
    reader = reader_at(desk.reader)
    copy_bytes(desk.open, place_of(state) + reader.sealed, reader.read_bytes)
    desk.open.to_move = state.to_move
    for index in range(reader.cells):
        if reader.cell[index].owner == seat:
            number = reader.cell[index].number
            copy_bytes(place_of(desk.open) + number.offset, place_of(state) + number.offset, 8 - number.spare // 8)


@kernel
def visible(desk: Desk, state: AnyState, seat: int) -> int:
    """The address of the state that a seat's inputs are read from."""
    if not is_sealed(desk, state):
        return place_of(state)
    _unanswered(desk, state, seat)
    return place_of(desk.open)


@kernel
def list_changes(desk: Desk, network: int, seen: AnyState, state: AnyState, seat: int) -> None:
    """Fill `desk.come` and `desk.gone`, and bring `seen` up to date."""
    reader, come, gone, last = reader_at(desk.reader), 0, 0, NONE
    watch = reader.watch[network, seat]
    for index in range(watch.blocks):
        block = watch.block[index].number
        for byte in bits_of(differing_bytes(state, seen, block) & watch.block[index].mask):
            number = reader.cell_at[block * BLOCK + byte]
            if number == last:
                continue
            cell, last = reader.cell[number], number
            old, new = _value(cell.number, seen, 0), _value(cell.number, state, 0)
            further = cell.rival_step * (cell.owner != seat)
            if cell.scale.row:
                desk.gone.row[gone] = further + _row(reader, cell.scale, old, seat)
                desk.come.row[come] = further + _row(reader, cell.scale, new, seat)
                come, gone = come + 1, gone + 1
            for bit in bits_of((old ^ new) & cell.bits):
                desk.come.row[come] = desk.gone.row[gone] = further + cell.bit_row + bit
                come, gone = come + (new >> bit & 1), gone + (old >> bit & 1)
        copy_block(seen, state, block)
    desk.come.count, desk.gone.count = come, gone


@kernel
def lead_of(desk: Desk, state: AnyState, components: AnyComponents, seat: int) -> tuple[int, float, int]:
    """A side's points for each seat, and its lead over the mean and the best of the others. Fills `desk.scores`."""
    game.score(desk.rules, state, components, desk.scores)
    sides = sides_of(desk.rules, state.players)
    own, others, best = 0, 0, -(1 << 40)
    for other in range(state.players):
        points = total(desk.rules, desk.scores, other)
        if other == seat or (sides < state.players and (other - seat) % sides == 0):
            own += points
        else:
            others, best = others + points, max(best, points)
    own = own if sides == state.players else own * sides // state.players
    if sides == 1:
        return own, float(own - desk.scores.bot), own - desk.scores.bot
    return own, own - others / (state.players - state.players / sides), own - best


@kernel
def _list_measures(desk: Desk, state: AnyState, components: AnyComponents, seat: int) -> None:
    reader = reader_at(desk.reader)
    points, desk.lead, over_best = lead_of(desk, state, components, seat)
    for measure, value in ((POINTS, points), (LEAD, int(desk.lead)), (LEAD_OVER_BEST, over_best)):
        _add(desk.come, _row(reader, reader.measure[measure], value, seat))
    for source in range(desk.rules.score_sources):
        _add(desk.come, _row(reader, reader.measure[FIRST_SOURCE + source], desk.scores.points[seat, source], seat))
    if reader.features:
        call(reader.features, (state, components, seat, desk.features))
        for index in range(reader.feature_count):
            value, desk.features.value[index] = _whole(desk.features.value[index]), 0.0
            _add(desk.come, _row(reader, reader.measure[FIRST_FEATURE + index], value, seat))


@kernel
def list_rest(desk: Desk, network: int, state: AnyState, components: AnyComponents, seat: int) -> None:
    """Add to `desk.come` the inputs that are no numbers of the state. For the value, this sets `desk.lead`."""
    reader = reader_at(desk.reader)
    _add(desk.come, TABLE_ROW)
    _add(desk.come, SEAT_ROW + seat)
    if network == VALUE:
        _list_measures(desk, state, components, seat)
    if reader.note_position:
        desk.come.judging = network == VALUE
        call(reader.note_position, (state, components, seat, desk.come))


@kernel
def kind_of(move: int) -> int:
    return move & KINDS - 1


@kernel
def list_move(desk: Desk, state: AnyState, components: AnyComponents, move: int) -> None:
    """Add a move's rows to `desk.come`."""
    reader, seat = reader_at(desk.reader), state.to_move
    kind = reader.kind[kind_of(move)]
    _add(desk.come, KIND_ROW + kind_of(move))
    for index in range(kind.parts):
        part = kind.part[index]
        value = ((move >> part.shift) + part.bias & part.mask) - part.bias
        if part.step:
            value = _value(part.number, state, min(max(value, 0), part.last) * part.step + seat * part.seat_step)
        _add(desk.come, _row(reader, part.scale, value, seat))
    if reader.note_move:
        call(reader.note_move, (state, components, move, desk.come))
    if reader.hashed_row:
        for kept in (FIELD << FIELD_BITS, FIELD << 2 * FIELD_BITS, FIELD << 3 * FIELD_BITS, -1):
            _add(desk.come, reader.hashed_row + (scramble(move & (kept | FIELD) ^ kept << 1) & HASHED - 1))
