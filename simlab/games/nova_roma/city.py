"""The three building zones: where shapes fit, reward tokens and majorities."""

from simlab.games.nova_roma import names as n
from simlab.games.nova_roma.state import Components, House, State
from simlab.games.nova_roma.stock import collect
from simlab.games.nova_roma.tasks import pop, top
from simlab.kit import Board, Moves, as_board, bits_of, count_bits, kernel, load_board, offer, store_board
from simlab.kit.records import Task

LOWEST_PLACE = 2


@kernel
def _anchors(state: State, components: Components, number: int, orientation: int, zone: int) -> Board:
    """Every position of one orientation of a shape, tested at once."""
    shape, free = components.outline[number], load_board(components.zone[zone]) & ~load_board(state.covered)
    anchors = free >> shape.offset[orientation, 0]
    for square in range(1, shape.squares):
        anchors &= free >> shape.offset[orientation, square]
    return anchors


@kernel
def offer_zones(state: State, components: Components, house: House, task: Task, moves: Moves) -> None:
    shape, power = components.outline[task.subject], task.count
    for zone in range(power if shape.squares <= house.blocks_left else 0):
        for orientation in range(shape.orientations):
            if _anchors(state, components, task.subject, orientation, zone):
                offer(moves, n.PICK_ZONE, zone)
                break


@kernel
def offer_sites(state: State, components: Components, task: Task, moves: Moves) -> None:
    number, zone = task.subject, task.count
    for orientation in range(components.outline[number].orientations):
        for anchor in bits_of(_anchors(state, components, number, orientation, zone)):
            offer(moves, n.PLACE_BUILDING, orientation, anchor)


@kernel
def _majority_points(state: State, components: Components, side: int, zone: int) -> int:
    own, ahead, counts_ahead = state.house[side].blocks[zone], 0, 0
    for other in range(components.sides):
        theirs = state.house[other].blocks[zone]
        if theirs > own or (theirs == own and state.players == 1 and other > side):  # the bot wins ties
            ahead += 1
            counts_ahead |= 1 << theirs
    place = ahead if components.zone_tie_skips else count_bits(counts_ahead)
    return components.zone_points[zone, min(place, LOWEST_PLACE)] if own else 0


@kernel
def add_blocks(state: State, components: Components, side: int, zone: int, blocks: int) -> None:
    for each in range(components.sides):
        state.house[each].points[n.MAJORITIES] -= _majority_points(state, components, each, zone)
    state.house[side].blocks[zone] += blocks
    for each in range(components.sides):
        state.house[each].points[n.MAJORITIES] += _majority_points(state, components, each, zone)


@kernel
def pick_zone(state: State, components: Components, seat: int, zone: int) -> None:
    """The blocks count for the zone from now, and the next move says where in it they stand."""
    task = top(state)
    size = components.outline[task.subject].squares
    task.kind, task.count = n.SITING, zone
    state.house[seat].blocks_left -= size
    add_blocks(state, components, seat, zone, size)
    state.log.counters[seat, n.BLOCKS_PLACED] += size


@kernel
def _pay_token(state: State, components: Components, builder: int, site: int) -> None:
    """The builder chooses first, then the others clockwise."""
    for step in range(state.players - 1, -1, -1):
        seat = (builder + step) % state.players
        if state.house[seat].beside >> site & 1:
            state.house[seat].beside &= ~(1 << site)
            collect(state, components, seat, components.token_reward[state.token[site]])
            state.log.counters[seat, n.TOKENS_COLLECTED] += 1


@kernel
def place_building(state: State, components: Components, seat: int, orientation: int, anchor: int) -> None:
    house, shape, squares = state.house[seat], components.outline[top(state).subject], as_board(0)
    pop(state)
    for index in range(shape.squares):
        square = anchor + shape.offset[orientation, index]
        squares |= as_board(1) << square
        house.beside |= components.sites_near[square]
        for site in bits_of(components.sites_near[square]):
            state.uncovered[site] -= 1
            if state.uncovered[site] == 0:
                _pay_token(state, components, seat, site)
    store_board(state.covered, load_board(state.covered) | squares)
    store_board(house.blocks_on_map, load_board(house.blocks_on_map) | squares)
