"""Roma: walking round the Colosseum."""

from simlab.games.ave_roma import names as n
from simlab.games.ave_roma.patrons import honour, perk
from simlab.games.ave_roma.paying import covers
from simlab.games.ave_roma.state import Components, State
from simlab.kit import kernel

CARRIES = sum(1 << kind * n.UNIT_BITS for kind in range(1, n.ANY + 2)) | 1 << n.WAIVED_SHIFT
"""Where a sum of tolls would spill from one part of a bill into the next."""


@kernel
def _after(components: Components, space: int) -> int:
    return 0 if space + 1 == components.spaces else space + 1


@kernel
def _occupied(state: State) -> int:
    spaces = 0
    for seat in range(state.players):
        if seat != state.to_move:
            spaces |= 1 << state.player[seat].space
    return spaces


@kernel
def _still_due(components: Components, helpers: int) -> int:
    """The parts of a toll that the patrons do not waive."""
    due = -1
    if perk(components, helpers, n.ROMA, n.FREE_RESOURCES):
        due &= ~n.RESOURCE_UNITS
    if perk(components, helpers, n.ROMA, n.FREE_SURPLUS):
        due &= ~n.SURPLUS_UNITS
    if perk(components, helpers, n.ROMA, n.FREE_DENARII):
        due &= n.UNITS
    return due


@kernel
def tolls(state: State, components: Components, steps: int) -> int:
    """The bill for the next `steps` spaces."""
    occupied, space, bill = _occupied(state), state.player[state.to_move].space, 0
    due = _still_due(components, state.helpers)
    for _ in range(steps):
        space = _after(components, space)
        if not occupied >> space & 1:
            bill += components.toll[space] & due
    return bill


@kernel
def affordable_steps(state: State, components: Components, skipped: int, most: int, helpers: int, purse: int) -> int:
    """How far a purse pays for, starting `skipped` spaces ahead of the marker."""
    occupied, due, space, bill = _occupied(state), _still_due(components, helpers), state.player[state.to_move].space, 0
    for step in range(-skipped, most):
        space = _after(components, space)
        if step >= 0 and not occupied >> space & 1:
            toll = components.toll[space] & due
            if (bill ^ toll ^ (bill + toll)) & CARRIES or not covers(purse, bill + toll):
                return step
            bill += toll
    return most


@kernel
def walk(state: State, components: Components, steps: int) -> None:
    player = state.player[state.to_move]
    for _ in range(steps):
        player.space = _after(components, player.space)
        if components.honours >> player.space & 1:
            honour(state, components)


@kernel
def take_free_step(state: State, components: Components) -> None:
    state.steps -= 1
    walk(state, components, 1)
