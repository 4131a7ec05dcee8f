"""The map of Rome: where shapes fit, what touches what, and how far an Overseer gets."""

from simlab.games.rome_and_roll import names as n
from simlab.games.rome_and_roll.state import BUILDING_BYTES, MAX_BUILDINGS, Components, Outline, Span, State
from simlab.kit import NONE, Board, as_board, bits_of, kernel, load_board, store_board
from simlab.kit.shapes import ROW


@kernel
def squares_at(components: Components, outline: int, anchor: int) -> Board:
    return load_board(components.outline[outline].squares) << anchor


@kernel
def squares_of(state: State, components: Components, buildings: int) -> Board:
    squares = as_board(0)
    for number in bits_of(buildings):
        squares |= squares_at(components, state.building[number].outline, state.building[number].anchor)
    return squares


@kernel
def beside(components: Components, squares: Board) -> Board:
    """The land that shares an edge with any of `squares`, or lies across a bridge from one."""
    around = squares << 1 | squares >> 1 | squares << ROW | squares >> ROW
    if squares & load_board(components.bridge_ends):
        for bridge in range(components.bridges):
            ends = as_board(1) << components.bridge[bridge, 0] | as_board(1) << components.bridge[bridge, 1]
            if squares & ends:
                around |= ends
    return around & load_board(components.land) & ~squares


@kernel
def covering(outline: Outline, squares: Board) -> Board:
    """Every anchor from which the outline would cover one of `squares`."""
    anchors = as_board(0)
    for cell in range(outline.cells):
        anchors |= squares >> outline.offset[cell]
    return anchors


@kernel
def sites(outline: Outline, built: Board, touching: Board) -> Board:
    """Every anchor at which the outline stands on free land and covers one of `touching`."""
    touches = overlaps = as_board(0)
    for cell in range(outline.cells):
        touches |= touching >> outline.offset[cell]
        overlaps |= built >> outline.offset[cell]
    return load_board(outline.allowed) & touches & ~overlaps


@kernel
def has_site(components: Components, outlines: Span, built: Board, touching: Board) -> bool:
    for outline in range(outlines.first, outlines.stop):
        if sites(components.outline[outline], built, touching):
            return True
    return False


@kernel
def real_buildings(state: State) -> int:
    """The Forum and the players' buildings: no Rubble and no Parks."""
    return ((1 << state.buildings) - 1) & ~state.rubble & ~state.parks


@kernel
def draw_building(state: State, components: Components, outline: int, anchor: int, blueprint: int, owner: int) -> int:
    """Put a building, or Rubble, on the map and return its number."""
    number, squares, built = state.buildings, squares_at(components, outline, anchor), load_board(state.built)
    building = state.building[number]
    building.outline, building.anchor, building.blueprint, building.owner = outline, anchor, blueprint, owner
    building.neighbours = 0
    for square in bits_of(beside(components, squares) & built):
        building.neighbours |= 1 << state.site[square]
        state.building[state.site[square]].neighbours |= 1 << number
    for square in bits_of(squares):
        state.site[square] = number
    store_board(state.built, built | squares)
    if blueprint != NONE:
        state.sheet[owner].buildings |= 1 << number
        state.of_kind[components.blueprint[blueprint].kind] |= 1 << number
    state.buildings += 1
    state.unused_bytes = (MAX_BUILDINGS - state.buildings) * BUILDING_BYTES
    state.overflowed |= state.buildings == MAX_BUILDINGS
    return number


@kernel
def within_steps(state: State, components: Components, steps: int) -> int:
    """The buildings that the active player's Overseer can get to, or through."""
    blocked = state.rubble if components.rubble_blocks else 0
    reached = newest = 1 << state.sheet[state.turn.seat].overseer
    for _ in range(steps):
        further = 0
        for number in bits_of(newest):
            further |= state.building[number].neighbours
        newest = further & ~reached & ~blocked
        reached |= newest
    return reached


@kernel
def building_land(state: State, components: Components, reached: int) -> Board:
    """The squares beside those of the `reached` buildings where the Overseer may stop."""
    for seat in range(state.players):
        if seat != state.turn.seat and state.sheet[seat].overseer != n.FORUM:
            reached &= ~(1 << state.sheet[seat].overseer)
    if not components.overseer_stops_on_rubble:
        reached &= real_buildings(state)
    return beside(components, squares_of(state, components, reached))


@kernel
def land_for_fish(state: State, components: Components, fish: int) -> Board:
    """The same for a walk that costs `fish`. The first step is free."""
    return building_land(state, components, within_steps(state, components, fish + 1))
