"""Roma: walking round the Colosseum."""

from simlab.engine.kernels import kernel
from simlab.games.ave_roma import names as n
from simlab.games.ave_roma.patrons import honour, perk
from simlab.games.ave_roma.state import Components, State


@kernel
def tolls(state: State, components: Components, skipped: int, steps: int, helpers: int) -> int:
    """The bill for `steps` spaces, starting `skipped` spaces ahead of the marker."""
    occupied = bill = 0
    for seat in range(state.players):
        if seat != state.to_move:
            occupied |= 1 << state.player[seat].space
    space = state.player[state.to_move].space
    for step in range(skipped + steps):
        space = 0 if space + 1 == components.spaces else space + 1
        if step >= skipped and not occupied >> space & 1:
            bill += components.toll[space]
    if perk(components, helpers, n.ROMA, n.FREE_RESOURCES):
        bill &= ~n.RESOURCE_UNITS
    if perk(components, helpers, n.ROMA, n.FREE_SURPLUS):
        bill &= ~n.SURPLUS_UNITS
    if perk(components, helpers, n.ROMA, n.FREE_DENARII):
        bill &= n.UNITS
    return bill


@kernel
def walk(state: State, components: Components, steps: int) -> None:
    player = state.player[state.to_move]
    for _ in range(steps):
        player.space = 0 if player.space + 1 == components.spaces else player.space + 1
        if components.honours >> player.space & 1:
            honour(state, components)
