"""Which die Seneca takes."""

from simlab.games.rome_and_roll import names as n
from simlab.games.rome_and_roll.pool import take_die
from simlab.games.rome_and_roll.state import MAX_FACES, Components, State
from simlab.games.rome_and_roll.tasks import pop, top
from simlab.kit import Chance, draw, draw_bit, kernel

SIDES = 6
NO_DIE = 3 * MAX_FACES


@kernel
def wanted_faces(state: State, components: Components, card: int, roll: int) -> int:
    """The faces in the pool that he likes best: by colour, then by number from the roll upward and round."""
    back, best, faces = components.seneca[card], NO_DIE, 0
    first, second = (back.lower, back.upper) if roll % 2 else (back.upper, back.lower)
    for die in range(state.pool_size):
        face = state.pool[die]
        colour = face // MAX_FACES
        rank = MAX_FACES * (0 if colour == first else 1 if colour == second else 2)
        rank += (components.face[face].number - roll) % MAX_FACES
        if rank < best:
            best, faces = rank, 0
        if rank == best:
            faces |= 1 << face
    return faces


@kernel
def draft(state: State, components: Components, chance: Chance) -> None:
    roll = 1 + draw(chance, n.SENECAS_DIE, SIDES)
    face = draw_bit(
        chance, n.SENECAS_PICKS, wanted_faces(state, components, state.seneca_hand[top(state).subject], roll)
    )
    take_die(state, face)
    state.log.dice[face, n.USED_FOR + n.DENIED] += 1
    state.seneca_roll = roll
    pop(state)
