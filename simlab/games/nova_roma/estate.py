"""The Estate's Production Area: its tiles, and the Artisans posted on its cells."""

from simlab.games.nova_roma import names as n
from simlab.games.nova_roma.followers import activate, ready
from simlab.games.nova_roma.state import Components, House, State
from simlab.games.nova_roma.stock import collect, gain
from simlab.games.nova_roma.tasks import pop, push, top
from simlab.kit import NONE, USED, bits_of, count_bits, kernel


@kernel
def _count_tile(components: Components, house: House, cell: int, change: int) -> None:
    tile = components.tile[house.tile[cell]]
    house.has[n.TILES] += change
    house.has[n.ANIMAL_TILES] += change * (tile.animals > 0)
    house.animals += change * tile.animals
    if tile.animals:
        house.animal_cells ^= 1 << cell


@kernel
def lay_tile(components: Components, house: House, tile: int, cell: int) -> None:
    """A tile already on the cell leaves the game."""
    if house.tile[cell] != NONE:
        _count_tile(components, house, cell, -1)
    house.tile[cell] = tile
    house.spent_cells &= ~(1 << cell)
    _count_tile(components, house, cell, 1)
    house.points[n.ANIMALS] = components.animal_points[house.animals]


@kernel
def open_cells(state: State, components: Components, house: House) -> int:
    """Where an Artisan may go. Animals need a Follower who tames them."""
    cells = components.estate_cells & ~house.posted
    barred = state.turn.petitioned and components.tamer_via_petition == n.NEVER
    return cells & ~house.animal_cells if barred or not ready(state, house, n.ON_ANIMAL) else cells


@kernel
def cell_yield(components: Components, house: House, cell: int) -> tuple[int, int]:
    """How many of its row's Good and of its column's the next Artisan on a cell collects."""
    in_row = count_bits(house.posted & components.cell_line[cell, 0])
    in_column = count_bits(house.posted & components.cell_line[cell, 1])
    if components.neighbours_add_both:
        return 1 + in_row + in_column, 1 + in_row + in_column
    return 1 + in_row, 1 + in_column


@kernel
def tile_works(components: Components, house: House, cell: int) -> bool:
    if house.tile[cell] == NONE or house.spent_cells >> cell & 1:
        return False
    tile = components.tile[house.tile[cell]]
    for kind in range(n.STOCK_KINDS):
        if house.has[kind] < tile.cost[kind]:
            return False
    return tile.effect.clauses > 0


@kernel
def _run_tile(state: State, components: Components, seat: int, cell: int) -> None:
    house = state.house[seat]
    tile = components.tile[house.tile[cell]]
    for kind in range(n.STOCK_KINDS):
        house.has[kind] -= tile.cost[kind]
    if tile.once:
        house.spent_cells |= 1 << cell
    collect(state, components, seat, tile.effect)
    state.log.cards[tile.card, seat, USED] += 1


@kernel
def post(state: State, components: Components, seat: int, cell: int) -> None:
    house = state.house[seat]
    from_row, from_column = cell_yield(components, house, cell)
    gain(components, house, components.cell_good[cell, 0], from_row)
    gain(components, house, components.cell_good[cell, 1], from_column)
    house.has[n.ARTISAN] -= 1
    house.posted |= 1 << cell
    if house.animal_cells >> cell & 1 and (not state.turn.petitioned or components.tamer_via_petition == n.WITH_REWARD):
        for slot in bits_of(ready(state, house, n.ON_ANIMAL)):
            activate(state, components, seat, slot, n.ON_ANIMAL)
    if tile_works(components, house, cell):
        if components.tile[house.tile[cell]].optional:
            push(state, n.USING_TILE, seat, cell)
        else:
            _run_tile(state, components, seat, cell)


@kernel
def use_tile(state: State, components: Components, seat: int) -> None:
    cell = top(state).subject
    pop(state)
    _run_tile(state, components, seat, cell)
