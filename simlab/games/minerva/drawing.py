"""Tiles and cities as text. A city is a grid of short labels."""

from collections.abc import Iterator, Mapping

from simlab.games.minerva import names as n
from simlab.games.minerva.config.declare import tile_rows
from simlab.games.minerva.state import ORIGIN, ROW, State
from simlab.kit import Setup

_FIXED = {n.RESIDENCE: "[home]", n.STAFFED: "[home+]", n.ROUND_TILE: "the round tile's denarii"}
CELL = 12
CELLS_ACROSS = 10
"""A wider city is drawn in several strips."""


def tile_name(setup: Setup, tile: int) -> str:
    return _FIXED.get(int(tile)) or tile_rows(setup.config)[int(tile)].name


def cell_of(spot: int) -> tuple[int, int]:
    """Cells east and south of where the fountain began."""
    return int(spot) % ROW - ORIGIN, int(spot) // ROW - ORIGIN


def pieces_of(state: State, seat: int) -> Iterator[int]:
    piece = int(state.sheet[seat].newest)
    while piece:
        yield piece
        piece = int(state.piece[piece].older)


def tiles_of(state: State, seat: int) -> dict[tuple[int, int], int]:
    return {cell_of(state.piece[piece].spot): int(state.piece[piece].tile) for piece in pieces_of(state, seat)}


def _label(name: str) -> str:
    """A name like 'Temple of Mars' is told apart by its end."""
    return (name if len(name) < CELL else name.rpartition(" of ")[2])[: CELL - 1]


def draw_city(names: Mapping[tuple[int, int], str]) -> list[str]:
    xs, ys = ([cell[axis] for cell in names] for axis in range(2))
    lines = []
    for left in range(min(xs), max(xs) + 1, CELLS_ACROSS):
        columns = range(left, min(left + CELLS_ACROSS, max(xs) + 1))
        lines.append(" " * 6 + "".join(f"{x:<{CELL}}" for x in columns))
        for y in range(min(ys), max(ys) + 1):
            lines.append(f"{y:>4}  " + "".join(f"{_label(names.get((x, y), '.')):<{CELL}}" for x in columns))
    return [line.rstrip() for line in lines]
