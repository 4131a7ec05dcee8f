"""The stack of things that the player to move still has to do."""

from simlab.games.minerva.state import STATE, State
from simlab.kit import kernel
from simlab.kit.tasks import stack_of

top, pop, count_down = stack_of(STATE)


@kernel
def push(state: State, kind: int, tile: int = 0, spot: int = 0, count: int = 0, detail: int = 0) -> None:
    task = state.task[state.tasks]
    task.kind, task.tile, task.spot, task.count, task.detail = kind, tile, spot, count, detail
    state.tasks += 1
