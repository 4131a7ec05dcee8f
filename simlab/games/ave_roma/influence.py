"""The areas' tracks: the players' markers and the brown cubes."""

from simlab.games.ave_roma import names as n
from simlab.games.ave_roma.state import AREAS, Components, State
from simlab.kit import NONE, Moves, bits_of, kernel, offer


@kernel
def worth(components: Components, level: int) -> int:
    return 0 if level == NONE else components.area_points[level]


@kernel
def capped(state: State, area: int, level: int) -> int:
    """The level that a marker would score. Once the markers have been lowered, the cubes cap nothing."""
    return level if state.stage == n.SCORING else min(level, state.cube[area])


@kernel
def _occupied(state: State, area: int, level: int) -> bool:
    for seat in range(state.players):
        if state.player[seat].marker[area] == level:
            return True
    return False


@kernel
def landing(state: State, components: Components, area: int, influence: int) -> int:
    """Where that much influence takes the marker of the seat to move."""
    start = state.player[state.to_move].marker[area]
    if influence == 0:
        return start
    level = min(start + influence + (components.entry_skips_zero if start == NONE else 0), components.top_influence)
    while level > max(start, 0) and _occupied(state, area, level):
        level -= 1
    return level


@kernel
def set_marker(state: State, components: Components, seat: int, area: int, level: int) -> None:
    player = state.player[seat]
    before, player.marker[area] = player.marker[area], level
    change = worth(components, capped(state, area, level)) - worth(components, capped(state, area, before))
    player.area_points += change


@kernel
def advance(state: State, components: Components, area: int, influence: int) -> None:
    set_marker(state, components, state.to_move, area, landing(state, components, area, influence))


@kernel
def raise_cube(state: State, components: Components, area: int) -> None:
    level = state.cube[area]
    if level < components.top_cube:
        state.cube[area] += 1
        change = components.area_points[level + 1] - components.area_points[level]
        for seat in range(state.players):
            if state.player[seat].marker[area] > level:
                state.player[seat].area_points += change


@kernel
def use_free_cube(state: State, components: Components) -> None:
    state.cubes -= 1
    raise_cube(state, components, state.area)


@kernel
def offer_areas(state: State, components: Components, moves: Moves) -> None:
    """Influence for any area. Several may go together, to jump a marker."""
    for area in range(AREAS):
        reached = state.player[state.to_move].marker[area]
        for influence in range(1, state.free_influence + 1):
            level = landing(state, components, area, influence)
            if level > reached:
                offer(moves, n.GAIN_INFLUENCE, area, influence)
                reached = level
    if moves.count == 0:
        offer(moves, n.GAIN_INFLUENCE)


@kernel
def use_free_influence(state: State, components: Components, area: int, influence: int) -> None:
    advance(state, components, area, influence)
    state.free_influence = state.free_influence - influence if influence else 0
    if state.free_influence == 0:
        state.pending &= ~n.CHOOSING_AREA


@kernel
def lower_markers(state: State, components: Components) -> None:
    """From the top down, each marker goes no higher than the cube, and below the marker before it."""
    for area in range(AREAS):
        ceiling, waiting = state.cube[area], (1 << state.players) - 1
        for level in range(components.top_influence, 0, -1):
            for seat in bits_of(waiting):
                if state.player[seat].marker[area] == level:
                    waiting &= ~(1 << seat)
                    set_marker(state, components, seat, area, min(level, ceiling))
                    ceiling = max(min(level, ceiling) - 1, 0)
