"""The dice on the table."""

from simlab.engine.kernels import kernel
from simlab.games.rome_and_roll import names as n
from simlab.games.rome_and_roll.state import State


@kernel
def take_die(state: State, face: int) -> None:
    """A rolled die is logged as left over until somebody takes it."""
    for die in range(state.pool_size):
        if state.pool[die] == face:
            state.pool_size -= 1
            state.pool[die] = state.pool[state.pool_size]
            break
    state.log.dice[face, n.DRAFTED] += 1
    state.log.dice[face, n.LEFT_OVER] -= 1
