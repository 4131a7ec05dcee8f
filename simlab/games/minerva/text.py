"""Minerva in words."""

from collections import Counter
from functools import partial

from simlab.games.minerva import names as n
from simlab.games.minerva.drawing import draw_city, tile_name, tiles_of
from simlab.games.minerva.ledger import LEDGER, on_sheet
from simlab.games.minerva.moves import MOVES
from simlab.games.minerva.state import State
from simlab.kit import OVER, Setup, unpack
from simlab.kit.moves import move_words

__all__ = ["LEDGER", "move_text", "outcome_text", "position_text"]


move_text = partial(move_words, MOVES)


def _lots(setup: Setup, state: State) -> Counter[str]:
    return Counter(" or ".join(tile_name(setup, tile) for tile in lot if tile) for lot in state.lot[: state.lots])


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
        lines += draw_city({cell: tile_name(setup, tile) for cell, tile in tiles_of(state, seat).items()})
    return "\n".join(lines)
