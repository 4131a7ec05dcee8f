"""What the bots are told of Minerva's numbers. A cell enters by the runs of facilities that start beside it."""

from simlab.games.minerva import names as n
from simlab.games.minerva.city import tile_at
from simlab.games.minerva.config import declare
from simlab.games.minerva.scoring import temple_at
from simlab.games.minerva.state import ROW, STEP, Components, State
from simlab.kit import kernel, unpack
from simlab.kit.inputs import FEW, Argument, Aspect, Component, Input, Inputs, Notes, Sort, note, up_to

TILE = Component("tiles", lambda setup: [None] * n.FIRST_TILE + [*declare.tile_rows(setup.config).values()])
LONGEST, ENDS = 7, n.STAFFED + 1
TASK, PLAIN, THING, RUN, IN_LINE, POINTS = range(6)
IN_CITY, ON_SALE, IN_HAND, IN_AN_OPEN_LINE = range(4)
_GOOD, _STACK = Argument(0, Sort(n.RESOURCES)), Argument(0, Sort(n.STACKS))

INPUTS = Inputs(
    [
        Input("sheet.denarii"),
        Input("sheet.goods sheet.glory sheet.residences sheet.assistants sheet.reserve sheet.order sheet.built", FEW),
        Input("passes culture culture_taken pile_left lots", FEW),
    ],
    by_seat=["sheet"],
    arguments={
        n.BUY: [Argument(0, TILE), Argument(1, TILE)],
        **dict.fromkeys((n.SELL, n.PICK), (_GOOD, Argument(0, FEW, "sheet.goods"))),
        **dict.fromkeys(
            (n.INSPIRE, n.HONOUR), (_STACK, Argument(0, FEW, "culture"), Argument(0, FEW, "culture_taken"))
        ),
        n.USE: [Argument(0, Sort(4)), Argument(1, FEW)],
        n.HIRE: [Argument(0, Sort(2))],
    },
    kinds={"buy": n.BUY, "reside": n.RESIDE, "assist": n.ASSIST, "pass": n.PASS, "sell": n.SELL, "hire": n.HIRE},
    aspects=[
        Aspect(Sort(n.RUNNING)),
        Aspect(Sort(n.FIRST_TILE + 1), 3),
        Aspect(TILE, 4),
        Aspect(up_to(LONGEST), 4 * ENDS),
        Aspect(TILE, 4),
        Aspect(up_to(16)),
    ],
    rivals_sway=False,
    effort=11,
)


@kernel
def _run(state: State, seat: int, spot: int, way: int) -> tuple[int, int]:
    """How many facilities lie in a row beyond a spot, and what they end at."""
    length, tile = 0, tile_at(state, seat, spot + STEP[way])
    while tile >= n.FIRST_TILE:
        length += 1
        tile = tile_at(state, seat, spot + (length + 1) * STEP[way])
    return length, tile


@kernel
def _note_line(state: State, seat: int, spot: int, way: int, length: int, aspect: int, how: int, notes: Notes) -> None:
    for step in range(1, length + 1):
        note(notes, aspect, tile_at(state, seat, spot + step * STEP[way]), how)


@kernel
def note_position(state: State, components: Components, seat: int, notes: Notes) -> None:
    task, piece = state.task[state.tasks - 1], state.sheet[seat].newest
    note(notes, TASK, task.kind)
    if task.kind >= n.PLACING:
        note(notes, THING, task.tile, IN_HAND)
        note(notes, PLAIN, task.tile)
    if task.kind == n.CHOOSING:
        for lot in range(state.lots):
            note(notes, THING, state.lot[lot, 0], ON_SALE)
    longest, start, along = 0, 0, 0
    while piece and (notes.judging or task.kind == n.CHOOSING):
        spot, tile, piece = state.piece[piece].spot, state.piece[piece].tile, state.piece[piece].older
        note(notes, THING, tile, IN_CITY)
        for way in range(n.AXES if notes.judging and tile >= n.FIRST_TILE else 0):
            before = tile_at(state, seat, spot - STEP[way])
            if before < n.FIRST_TILE:
                length, after = _run(state, seat, spot, way)
                note(notes, RUN, length + 1, min(before, n.STAFFED))
                note(notes, RUN, length + 1, min(after, n.STAFFED))
                if length >= longest and min(before, after) < n.STAFFED:
                    longest, start, along = length + 1, spot - STEP[way], way
    _note_line(state, seat, start, along, longest, THING, IN_AN_OPEN_LINE, notes)


@kernel
def note_move(state: State, components: Components, move: int, notes: Notes) -> None:
    kind, first, second, _ = unpack(move)
    seat, task, spot = state.to_move, state.task[state.tasks - 1], first + second * ROW
    if kind == n.AIM and first != n.NOWHERE:
        _note_line(state, seat, task.spot, first, _run(state, seat, task.spot, first)[0], IN_LINE, 0, notes)
    elif kind == n.BATHE or kind == n.LIFT:
        note(notes, IN_LINE, tile_at(state, seat, spot), 3 * (kind == n.LIFT))
    elif kind == n.BUY:
        note(notes, PLAIN, first, 1)
    elif kind == n.PLACE or kind == n.STAFF or kind == n.SHIFT or kind == n.DEMOLISH:
        runs_it, longest, along = kind != n.SHIFT and (kind != n.PLACE or task.tile < n.FIRST_TILE), 0, 0
        for way in range(n.DIRECTIONS):
            length, end = _run(state, seat, spot, way)
            if length or end:
                note(notes, RUN, length, (1 + runs_it + (kind == n.DEMOLISH)) * ENDS + min(end, n.STAFFED))
            if length > longest:
                longest, along = length, way
        _note_line(state, seat, spot, along, longest, IN_LINE, 1 + runs_it, notes)
        if not runs_it and components.tile[task.tile].when == n.AT_THE_END:
            note(notes, POINTS, temple_at(state, components, seat, task.tile, spot))
