"""Settlements and roads, for players and Seneca alike."""

from simlab.games.rome_and_roll import names as n
from simlab.games.rome_and_roll.advisors import trigger
from simlab.games.rome_and_roll.gains import gain
from simlab.games.rome_and_roll.state import Components, State
from simlab.games.rome_and_roll.tasks import pop
from simlab.kit import bits_of, kernel, lowest_bit


@kernel
def _open_roads_at(state: State, components: Components, settlement: int) -> None:
    """A road can be renovated once one end is linked to Rome and both are conquered."""
    for road in bits_of(components.settlement[settlement].roads & ~state.renovated):
        ends = components.road[road].ends
        if ends & state.connected and not ends & ~state.conquered:
            state.open_roads |= 1 << road


@kernel
def mark_conquered(state: State, components: Components, settlement: int) -> None:
    state.conquered |= 1 << settlement
    state.frontier = (state.frontier | components.settlement[settlement].neighbours) & ~state.conquered
    _open_roads_at(state, components, settlement)


@kernel
def take_settlement(state: State, components: Components, seat: int, settlement: int) -> None:
    state.sheet[seat].settlements |= 1 << settlement
    mark_conquered(state, components, settlement)


@kernel
def renovate(state: State, components: Components, seat: int, road: int) -> bool:
    """Whether the road links a settlement to Rome for the first time. Its income waits in `turn.touched`."""
    linked = components.road[road].ends & ~state.connected
    state.sheet[seat].roads |= 1 << road
    state.renovated |= 1 << road
    state.open_roads &= ~(1 << road)
    if linked:
        state.connected |= linked
        state.turn.touched |= linked
        _open_roads_at(state, components, lowest_bit(linked))
    return linked != 0


@kernel
def connect_next(state: State, components: Components) -> None:
    """One at a time, as a bribe with the first one's Fish may unlock an ability in time for the second."""
    if not state.turn.touched:
        pop(state)
        return
    settlement = lowest_bit(state.turn.touched)
    state.turn.touched &= ~(1 << settlement)
    region = components.settlement[settlement].region
    for seat in range(state.players):
        if state.sheet[seat].settlements >> settlement & 1:
            trigger(state, components, seat, n.ON_CONNECT, region)
            gain(state, components, seat, components.region[region].resource, 1)
