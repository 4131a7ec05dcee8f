"""The dice on the table."""

from simlab.games.rome_and_roll import names as n
from simlab.games.rome_and_roll.state import MAX_POOL, State
from simlab.kit import kernel, lowest_bit


@kernel
def take_die(state: State, face: int) -> None:
    """A rolled die is logged as left over until somebody takes it. The first die that shows `face` goes."""
    alike = 0
    for die in range(MAX_POOL):
        alike |= (state.pool[die] == face) << die
    state.pool_size -= 1
    state.pool[lowest_bit(alike)] = state.pool[state.pool_size]
    state.log.dice[face, n.DRAFTED] += 1
    state.log.dice[face, n.LEFT_OVER] -= 1
