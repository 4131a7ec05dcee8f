"""Patrons: their slots, the political levels that open them, and what the active ones do."""

from simlab.games.ave_roma import names as n
from simlab.games.ave_roma.gains import earn
from simlab.games.ave_roma.state import Components, Player, State
from simlab.kit import Moves, bits_of, count_bits, kernel, offer


@kernel
def perk(components: Components, helpers: int, location: int, kind: int) -> int:
    """How much of something a set of patrons gives at a location."""
    total = 0
    for patron in bits_of(helpers):
        total += components.perk[patron, location, kind]
    return total


@kernel
def helpers_at(state: State, components: Components, location: int) -> int:
    return state.player[state.to_move].active & components.patrons_at[location]


@kernel
def free_slots(player: Player, components: Components) -> int:
    return min(player.level, components.patron_slots) - count_bits(player.active)


@kernel
def passive(player: Player) -> int:
    return player.owned[n.PATRON] & ~player.active


@kernel
def _ask_to_fill(state: State, components: Components) -> None:
    player = state.player[state.to_move]
    state.pending &= ~n.ACTIVATING
    if passive(player) and free_slots(player, components) > 0:
        state.pending |= n.ACTIVATING


@kernel
def activate(state: State, components: Components, patron: int) -> None:
    player = state.player[state.to_move]
    player.active |= 1 << patron
    player.unspent[n.PATRON] &= ~(1 << patron)
    _ask_to_fill(state, components)


@kernel
def welcome(state: State, components: Components, patron: int) -> None:
    """A patron just bought takes a free slot, or else may take another's."""
    player = state.player[state.to_move]
    if free_slots(player, components) > 0:
        activate(state, components, patron)
    elif player.active:
        state.newcomer = patron
        state.pending |= n.SEATING


@kernel
def offer_seats(state: State, moves: Moves) -> None:
    offer(moves, n.SEAT)
    for patron in bits_of(state.player[state.to_move].active):
        offer(moves, n.SEAT, 1, patron)


@kernel
def seat_newcomer(state: State, components: Components, displaces: int, patron: int) -> None:
    player = state.player[state.to_move]
    state.pending &= ~n.SEATING
    if displaces:
        player.active &= ~(1 << patron)
        player.unspent[n.PATRON] |= 1 << patron
        activate(state, components, state.newcomer)


@kernel
def honour(state: State, components: Components) -> None:
    player = state.player[state.to_move]
    if player.level == components.top_level:
        earn(player, n.FROM_POLITICS, components.top_level_points)
        return
    player.level += 1
    state.log.counters[state.to_move, n.LEVELS_CLIMBED] += 1
    _ask_to_fill(state, components)
