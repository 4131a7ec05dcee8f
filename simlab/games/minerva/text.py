"""Minerva in words."""

from collections import Counter

from simlab.games.minerva import names as n
from simlab.games.minerva.config.declare import tile_rows
from simlab.games.minerva.drawing import cell_of, draw_city, tiles_of
from simlab.games.minerva.ledger import LEDGER, on_sheet
from simlab.games.minerva.state import ROW, STEP, State
from simlab.kit import OVER, Setup, unpack

__all__ = ["LEDGER", "move_text", "outcome_text", "position_text"]

_FIXED = {n.RESIDENCE: "[home]", n.STAFFED: "[home+]", n.ROUND_TILE: "the round tile's denarii"}
_PLAIN = {
    n.RESIDE: "takes a residence",
    n.ASSIST: "takes an assistant from the reserve",
    n.PASS: "passes",
    n.END_TURN: "ends the turn",
}
_DECLINED = {n.HIRING: "hires no assistant", n.SHIFTING: "leaves it where it was"}
_ON_A_TILE = {n.BATHE: "activates", n.LIFT: "lifts"}


def _name(setup: Setup, tile: int) -> str:
    return _FIXED.get(int(tile)) or tile_rows(setup.config)[int(tile)].name


def _amounts(amounts: list[int]) -> str:
    kinds = (*n.GOODS, "d")
    return ", ".join(f"{amount} {kind}" for amount, kind in zip(amounts, kinds, strict=False) if amount)


def _at(spot: int) -> str:
    return "({}, {})".format(*cell_of(spot))


def _line(setup: Setup, state: State, spot: int, direction: int) -> str:
    city, names = tiles_of(state, state.to_move), []
    while (tile := city.get(cell_of(spot := spot + STEP[direction]), n.EMPTY)) >= n.FIRST_TILE:
        names.append(_name(setup, tile))
    return ", ".join(names)


def _use(setup: Setup, tile: int, way: int, times: int) -> str:
    stored = setup.components.tile[tile].way[way]
    if stored["exchange"]:
        return f"pays {_amounts((stored['price'].astype(int) * times).tolist())} to {_name(setup, tile)}"
    return f"takes choice {way + 1} of {_name(setup, tile)}"


def _deed(setup: Setup, state: State, kind: int, a: int, b: int) -> str:
    task, spot = state.task[state.tasks - 1], a + b * ROW
    if kind == n.BUY:
        deed = f"{'takes' if a == n.ROUND_TILE else 'buys'} {_name(setup, a)}"
        return f"{deed} and discards {_name(setup, b)}" if b else deed
    if kind in (n.PLACE, n.SHIFT):
        return f"places {'it' if task.tile == n.RESIDENCE else _name(setup, task.tile)} at {_at(spot)}"
    if kind in _ON_A_TILE:
        return f"{_ON_A_TILE[kind]} {_name(setup, tiles_of(state, state.to_move)[cell_of(spot)])} at {_at(spot)}"
    if kind in (n.STAFF, n.DEMOLISH):
        return f"{'puts it on' if kind == n.STAFF else 'demolishes'} the residence at {_at(spot)}"
    if kind == n.AIM:
        if a == n.NOWHERE:
            return "activates nothing"
        return f"activates the line to the {n.DIRECTION_NAMES[a]} ({_line(setup, state, int(task.spot), a)})"
    if kind in (n.SELL, n.PICK):
        return f"{'sells' if kind == n.SELL else 'chooses'} {n.GOODS[a]}"
    if kind == n.USE:
        return _use(setup, task.tile, a, b)
    if kind == n.INSPIRE:
        return f"puts a cultural point into {n.STACK_NAMES[a]}"
    if kind == n.HONOUR:
        return f"takes the top {n.STACK_NAMES[a]} tile"
    if kind == n.HIRE:
        return f"hires an assistant with {'glory' if a == n.WITH_GLORY else 'denarii'}"
    if kind == n.DECLINE and task.kind == n.USING:
        return f"makes no {'more ' if task.detail else ''}use of {_name(setup, task.tile)}"
    return _DECLINED.get(task.kind, "forgoes the rest of the effect") if kind == n.DECLINE else _PLAIN[kind]


def move_text(setup: Setup, state: State, move: int) -> str:
    kind, a, b, _ = unpack(move)
    if kind == n.END_ROUND:
        return f"Round {state.round_number} ends"
    return f"Seat {state.to_move + 1} {_deed(setup, state, kind, a, b)}"


def _lots(setup: Setup, state: State) -> Counter[str]:
    return Counter(" or ".join(_name(setup, tile) for tile in lot if tile) for lot in state.lot[: state.lots])


def _listed(lots: Counter[str]) -> str:
    return "; ".join(f"{lot} x{count}" if count > 1 else lot for lot, count in sorted(lots.items()))


def outcome_text(setup: Setup, before: State, move: int, after: State) -> str:
    kind, parts = unpack(move)[0], []
    if kind == n.PASS and setup.players > 1:
        parts.append(f"order tile {after.passes}")
    if drawn := _lots(setup, after) - _lots(setup, before):
        parts.append(f"drawn: {_listed(drawn)}")
    return "; ".join(parts)


def _culture_stacks(setup: Setup, state: State) -> str:
    tops = []
    for stack, name in enumerate(n.STACK_NAMES):
        marks, points = setup.components.culture[stack, state.culture_taken[stack]].tolist()
        left = state.culture_taken[stack] < setup.components.culture_tiles[stack]
        tops.append(f"{marks} {name} for {points} VP" if left else f"no {name} left")
    return ", ".join(tops)


def position_text(setup: Setup, state: State) -> str:
    lines = []
    if state.to_move != OVER:
        lines += [f"On offer: {_listed(_lots(setup, state)) or 'nothing'}", f"Culture: {_culture_stacks(setup, state)}"]
    for seat in range(setup.players):
        sheet = state.sheet[seat]
        held = ", ".join(f"{amount} {key}" for key, amount in on_sheet(sheet).items() if amount) or "nothing"
        lines.append(
            f"Seat {seat + 1} has {held}; in reserve, residences {sheet.residences}, assistants {sheet.reserve}"
        )
        lines += draw_city({cell: _name(setup, tile) for cell, tile in tiles_of(state, seat).items()})
    return "\n".join(lines)
