"""Minerva as a player needs to see it, for `simlab play`. Nothing is hidden."""

from collections.abc import Iterator
from typing import Any

from simlab.games.minerva import names as n
from simlab.games.minerva.config.declare import tile_rows
from simlab.games.minerva.drawing import tiles_of
from simlab.games.minerva.state import State
from simlab.games.minerva.text import position_text
from simlab.kit import OVER, Setup


def describe_position(state: State, setup: Setup, seat: int) -> Iterator[str]:
    yield from position_text(setup, state).splitlines()
    if state.to_move == OVER:
        return
    yield "Cells are (column, row), d is denarii, and [home+] is a residence with an assistant."
    offered = set(state.lot[: state.lots].ravel().tolist())
    for title, tiles in (("In your city", set(tiles_of(state, seat).values())), ("On offer", offered)):
        rows = [tile_rows(setup.config)[tile] for tile in tiles if tile >= n.FIRST_TILE]
        yield from [f"{title}:"] * bool(rows)
        yield from sorted(f"  {_tile(row, tiles is offered)}" for row in rows)


def _tile(row: Any, priced: bool) -> str:
    price = f", costs {row.cost or 'nothing'}" * priced
    if hasattr(row, "scoring"):
        return f"{row.name} (temple{price}): {row.scoring}"
    return f"{row.name} ({row.category}{price}): {row.effect}" + f" ({row.when})" * (row.when != "activated")
