"""A position in words, with the city drawn."""

from collections.abc import Iterator

from simlab.games.nova_roma import labels
from simlab.games.nova_roma import names as n
from simlab.games.nova_roma.state import SIDE, ZONES, State
from simlab.kit import NONE, Setup, bits_of, load_board
from simlab.kit.shapes import ROW


def _table(setup: Setup, state: State) -> Iterator[str]:
    ends = [labels.action(action) for action in state.action_at]
    yield f"Forum rows 1-4: {', '.join(ends[:SIDE])}. Columns a-d: {', '.join(ends[SIDE:])}."
    for kind, title in enumerate(n.OFFERS):
        slots = state.offer[kind, : setup.components.offer_size[kind]]
        yield f"{title}: {', '.join(labels.on_offer(setup, kind, each) for each in slots)}."
    upcoming = "" if state.upcoming == NONE else f", then {labels.name(setup, 'tracks', state.upcoming)}"
    yield f"Favoured Chariot: {labels.name(setup, 'tracks', state.favoured)}{upcoming}."


def _city(setup: Setup, state: State) -> Iterator[str]:
    """A zone's free squares show its letter in lower case; blocks show their seat, or # for the other colour."""
    components = setup.components
    marks = {at: n.ZONES[zone].lower() for zone in range(ZONES) for at in bits_of(load_board(components.zone[zone]))}
    marks |= {int(at): "*" for at in components.site_square[: components.sites]}
    for side in range(components.sides):
        mark = str(side + 1) if side < setup.players else "#"
        marks |= dict.fromkeys(bits_of(load_board(state.house[side].blocks_on_map)), mark)
    width = 1 + max(at % ROW for at in marks)
    yield "   " + " ".join(chr(ord("a") + column) for column in range(width))
    for row in range(1 + max(marks) // ROW):
        yield f"{row + 1:2} " + " ".join(marks.get(row * ROW + column, " ") for column in range(width)).rstrip()


def _house(setup: Setup, state: State, side: int) -> Iterator[str]:
    house, components = state.house[side], setup.components
    markers = [
        f"{labels.name(setup, 'tracks', track)} {house.space[track]}{' (leads)' * int(state.leader[track] == side)}"
        for track in range(components.tracks)
    ]
    ships = [labels.harbor(setup, house.route[ship], house.harbor[ship]) for ship in range(components.ships)]
    at_sea = "" if side == setup.players == 2 else f"; ships at {' and '.join(ships)}"
    yield f"{labels.side(setup, side)}: {', '.join(markers)}{at_sea}."
    if side == setup.players:
        return
    yield "  " + ", ".join(f"{name} {amount}" for name, amount in zip(n.HOLDINGS, house.has, strict=True))
    row, hand = house.row[: house.has[n.FOLLOWERS]], house.hand[: house.hand_size]
    yield f"  Followers: {labels.followers(setup, row)}. In hand: {labels.followers(setup, hand)}."
    if tiles := [labels.estate_cell(setup, house, int(cell)) for cell in (house.tile != NONE).nonzero()[0]]:
        yield f"  Estate: {', '.join(tiles)}."
    strips = ", ".join(labels.name(setup, "strips", strip) for strip in house.strip if strip != NONE) or "no strips"
    claimed = ", ".join(labels.goal(setup, house, place) for place in bits_of(house.claimed)) or "nothing"
    yield f"  Mosaic: {strips}; tokens {house.tokens}; claimed {claimed}."


def position_text(setup: Setup, state: State) -> str:
    houses = (line for side in range(setup.components.sides) for line in _house(setup, state, side))
    return "\n".join([*_table(setup, state), *_city(setup, state), *houses])
