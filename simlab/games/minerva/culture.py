"""Cultural points and the tiles that they win."""

from simlab.games.minerva import names as n
from simlab.games.minerva.state import MAX_TOKENS, Components, State
from simlab.kit import Moves, kernel, offer, offer_bits


@kernel
def take_top_tile(state: State, components: Components, stack: int) -> None:
    sheet = state.sheet[state.to_move]
    sheet.culture_points += components.culture[stack, state.culture_taken[stack]].points
    sheet.honours += 1
    state.culture_taken[stack] += 1
    state.log.counters[state.to_move, n.CULTURE_TILES_WON] += 1


@kernel
def offer_top_tiles(state: State, components: Components, moves: Moves) -> None:
    for stack in range(n.STACKS):
        if state.culture_taken[stack] < components.culture_tiles[stack]:
            offer(moves, n.HONOUR, stack)


@kernel
def offer_stacks_or_end(state: State, moves: Moves) -> None:
    """A turn cannot end while a cultural point is free to go anywhere."""
    if state.culture[n.STACKS]:
        offer_bits(moves, n.INSPIRE, (1 << n.STACKS) - 1)
    else:
        offer(moves, n.END_TURN)


@kernel
def inspire(state: State, stack: int) -> None:
    state.culture[n.STACKS] -= 1
    state.culture[stack] += state.culture[stack] < MAX_TOKENS


@kernel
def claim_culture(state: State, components: Components) -> None:
    """After all of the turn's effects: one tile at most from each stack, and the points are gone."""
    for stack in range(n.STACKS):
        if state.culture[stack] >= components.culture[stack, state.culture_taken[stack]].marks:
            take_top_tile(state, components, stack)
        state.culture[stack] = 0
