"""What replays call the game's pieces."""

from typing import Any

from simlab.games.nova_roma import names as n
from simlab.games.nova_roma.config import declare
from simlab.games.nova_roma.state import GOALS_ON_STRIP, SIDE, House, State
from simlab.kit import NONE, Setup
from simlab.kit.shapes import square_name


def side(setup: Setup, number: int) -> str:
    if number < setup.players:
        return f"Seat {number + 1}"
    return "The bot" if setup.players == 1 else "The neutral colour"


def action(number: int) -> str:
    return n.ACTIONS[number].title()


def forum_cell(state: State, cell: int) -> str:
    row, column = state.action_at[cell // SIDE], state.action_at[SIDE + cell % SIDE]
    return f"{square_name(cell, SIDE)} ({action(row)}/{action(column)})"


def name(setup: Setup, table: str, number: int) -> str:
    return str(setup.config.tables[table][number].name)


def follower(setup: Setup, card: int) -> str:
    return f"the {name(setup, 'followers', card)}"


def followers(setup: Setup, cards: Any) -> str:
    return ", ".join(name(setup, "followers", card) for card in cards) or "none"


def tile(setup: Setup, number: int) -> str:
    return str(declare.copies(setup.config, "tiles")[number].name)


def estate_cell(setup: Setup, house: House, cell: int) -> str:
    goods = "/".join(n.GOODS[good] for good in setup.components.cell_good[cell])
    covered = "" if house.tile[cell] == NONE else f", {tile(setup, house.tile[cell])}"
    return f"{square_name(cell, int(setup.components.estate_columns))} ({goods}{covered})"


def goal(setup: Setup, house: House, place: int) -> str:
    row, column = divmod(place, GOALS_ON_STRIP)
    strip, position = setup.config.tables["strips"][house.strip[row]], ("left", "middle", "right")[column]
    return f"{n.COLOURS[row]} {position} goal ({getattr(strip, position)})"


def harbor(setup: Setup, route: int, number: int) -> str:
    rows = declare.routes(setup.config)[route]
    if number in (0, len(rows)):
        return "the Victory Ports" if number else "the start port"
    return f"{rows[0].route} {rows[number - 1].number}"


def on_offer(setup: Setup, kind: int, number: int) -> str:
    if number == NONE:
        return "nothing"
    if kind >= n.BASIC_OFFER:
        return tile(setup, number)
    row = setup.config.tables[("shipping", "buildings", "followers")[kind]][number]
    if kind == n.BUILDING_OFFER:
        return f"{row.name} ({row.cost}; {row.shape}; {row.points} VP)"
    return f"{row.name} ({row.cost})" if kind == n.SHIPPING_OFFER else str(row.name)
