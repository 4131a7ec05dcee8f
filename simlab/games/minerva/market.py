"""The tiles on offer. A lot is one tile, or in the solo game a pair of which only one gets built."""

from simlab.games.minerva import names as n
from simlab.games.minerva.state import LOCATION_STACK, TEMPLE_STACK, Components, State
from simlab.kit import NONE, OFFERED, Chance, draw, kernel


@kernel
def _draw_tile(state: State, components: Components, stack: int, source: int, chance: Chance) -> int:
    """EMPTY if the stack is."""
    if state.stack_size[stack] == 0:
        return n.EMPTY
    tile = components.first_temple if stack == TEMPLE_STACK else n.FIRST_TILE
    skip = draw(chance, source, state.stack_size[stack])
    while skip >= state.stacked[tile]:
        skip -= state.stacked[tile]
        tile += 1
    state.stacked[tile] -= 1
    state.stack_size[stack] -= 1
    return tile


@kernel
def _stack(state: State, components: Components, starting: bool) -> None:
    """The starting tiles, or once those are all drawn, the rest."""
    for tile in range(components.tiles):
        state.stacked[tile] = components.starting[tile] if starting else components.stacked[tile]
        state.stack_size[TEMPLE_STACK if tile >= components.first_temple else LOCATION_STACK] += state.stacked[tile]


@kernel
def _add_lot(state: State, tile: int, partner: int) -> None:
    state.lot[state.lots, 0], state.lot[state.lots, 1] = tile, partner
    state.lots += 1
    for seat in range(state.players):
        state.log.cards[tile, seat, OFFERED] += 1
        if partner >= n.FIRST_TILE:
            state.log.cards[partner, seat, OFFERED] += 1


@kernel
def _draw_locations(
    state: State, components: Components, count: int, odd_one: int, source: int, chance: Chance
) -> None:
    """In the solo game they pair up, and a last tile on its own pairs with `odd_one`."""
    while count:
        tile, partner = _draw_tile(state, components, LOCATION_STACK, source, chance), n.EMPTY
        count -= 1
        if state.players == 1 and count:
            partner = _draw_tile(state, components, LOCATION_STACK, source, chance)
            count -= 1
        elif state.players == 1:
            partner = odd_one
        _add_lot(state, tile, partner)


@kernel
def draw_for_round(state: State, components: Components, chance: Chance) -> None:
    """What lay under the last round tile, then this round's pile down to its own, which is anywhere in it."""
    pile = components.pile[state.round_number - 1]
    above = draw(chance, n.ROUND_TILES, pile + 1)
    _draw_locations(state, components, state.pile_left + above, n.ROUND_TILE, n.LOCATIONS, chance)
    state.pile_left = pile - above


@kernel
def draw_temples(state: State, components: Components, chance: Chance) -> None:
    """One more lot of temples, while the stack lasts."""
    tile, partner = _draw_tile(state, components, TEMPLE_STACK, n.TEMPLES, chance), n.EMPTY
    if components.solo_temples_paired:
        partner = _draw_tile(state, components, TEMPLE_STACK, n.TEMPLES, chance)
    if tile != n.EMPTY:
        _add_lot(state, tile, partner)


@kernel
def open_market(state: State, components: Components, chance: Chance) -> None:
    _stack(state, components, True)
    _draw_locations(state, components, state.stack_size[LOCATION_STACK], n.EMPTY, n.STARTING_PAIRS, chance)
    _stack(state, components, False)
    draw_for_round(state, components, chance)
    for _ in range(0, components.temples_on_offer, 2 if components.solo_temples_paired else 1):
        draw_temples(state, components, chance)


@kernel
def find_lot(state: State, tile: int, partner: int) -> int:
    """The first lot that holds these two, either way round."""
    for lot in range(state.lots):
        one, other = state.lot[lot, 0], state.lot[lot, 1]
        if (one == tile and other == partner) or (one == partner and other == tile):
            return lot
    return NONE


@kernel
def take_lot(state: State, tile: int, partner: int) -> None:
    lot = find_lot(state, tile, partner)
    state.lots -= 1
    state.lot[lot, 0], state.lot[lot, 1] = state.lot[state.lots, 0], state.lot[state.lots, 1]
