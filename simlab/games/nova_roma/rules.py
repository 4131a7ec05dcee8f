"""The engine's way in. The task on top of the stack says which moves are legal; a move says which rule runs."""

from simlab.games.nova_roma import names as n
from simlab.games.nova_roma import opening, rounds, turn
from simlab.games.nova_roma.cards import redeal
from simlab.games.nova_roma.choices import is_idle, legal_moves
from simlab.games.nova_roma.moves import MOVES
from simlab.games.nova_roma.scoring import score
from simlab.games.nova_roma.state import Components, State
from simlab.games.nova_roma.tasks import pop, top
from simlab.kit import CAPPED, OVER, Chance, kernel
from simlab.kit.moves import applier

__all__ = ["apply", "legal_moves", "redeal", "score", "setup"]


_make = applier(MOVES, State, Components)


@kernel
def _carry_on(state: State, components: Components) -> None:
    """Run the tasks that need no move, and name the seat that has the next one."""
    while state.to_move != OVER:
        task = top(state)
        if task.kind == n.ACTING:  # between actions
            state.turn.resting, state.turn.waived, state.turn.petitioned = 0, False, False
        if state.overflowed:
            state.to_move, state.end = OVER, CAPPED
        elif task.kind == n.STARTING_ACTION:
            turn.start_action(state, components, task.seat, task.subject)
        elif task.kind == n.PASSING_TURN:
            rounds.pass_turn(state, components)
        elif is_idle(state, components, task):
            pop(state)
        else:
            state.to_move = task.seat
            return


@kernel
def setup(state: State, components: Components, chance: Chance) -> None:
    opening.set_up(state, components, chance)


@kernel
def apply(state: State, components: Components, move: int, chance: Chance) -> None:
    _make(state, components, move, chance)
    _carry_on(state, components)
