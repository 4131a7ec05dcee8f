"""The powers that act on the eight surrounding tiles: those of the Bathhouse, the Aqueduct and the Circus."""

from simlab.games.minerva import city
from simlab.games.minerva import names as n
from simlab.games.minerva.activation import activate
from simlab.games.minerva.state import AROUND, NEIGHBOURS, Components, State
from simlab.games.minerva.tasks import count_down, pop, push, top
from simlab.kit import Moves, kernel


@kernel
def offer_neighbours(state: State, components: Components, moves: Moves) -> None:
    """The task's detail is a mask of the neighbours that are ruled out."""
    task = top(state)
    for index in range(NEIGHBOURS):
        spot = task.spot + AROUND[index]
        number = city.tile_at(state, state.to_move, spot)
        tile = components.tile[number]
        if task.detail >> index & 1:
            continue
        if task.kind == n.BATHING and tile.when == n.ACTIVATED and tile.category != n.SPECIAL:
            city.offer_spot(moves, n.BATHE, spot)
        elif task.kind == n.LIFTING and number >= n.FIRST_TILE:
            city.offer_spot(moves, n.LIFT, spot)
        elif task.kind == n.DEMOLISHING and number == n.RESIDENCE:
            city.offer_spot(moves, n.DEMOLISH, spot)


@kernel
def bathe(state: State, components: Components, spot: int) -> None:
    task = top(state)
    for index in range(NEIGHBOURS):
        if task.spot + AROUND[index] == spot:
            task.detail |= 1 << index
    count_down(state)
    activate(state, components, city.tile_at(state, state.to_move, spot), spot)


@kernel
def lift(state: State, components: Components, spot: int) -> None:
    """Its new cell must join as many districts as its old one does, or the city would fall apart."""
    piece = city.piece_at(state, state.to_move, spot)
    city.map_districts(state, state.to_move, piece)
    if components.aqueduct_may_strand_residences:
        city.unmap_bare_residences(state, state.to_move)
    count_down(state)
    push(state, n.SHIFTING, state.piece[piece].tile, spot, max(city.districts_beside(state, state.to_move, spot), 1))


@kernel
def shift(state: State, components: Components, spot: int) -> None:
    city.relocate(state, state.to_move, city.piece_at(state, state.to_move, top(state).spot), spot)
    pop(state)


@kernel
def rule_out_splits(state: State) -> None:
    task = top(state)
    task.detail = 0
    for index in range(NEIGHBOURS):
        piece = city.piece_at(state, state.to_move, task.spot + AROUND[index])
        if state.piece[piece].tile == n.RESIDENCE:
            city.map_districts(state, state.to_move, piece)
            if city.districts_beside(state, state.to_move, state.piece[piece].spot) > 1:
                task.detail |= 1 << index


@kernel
def demolish(state: State, components: Components, spot: int) -> None:
    city.remove_residence(state, state.to_move, city.piece_at(state, state.to_move, spot))
    count_down(state)
