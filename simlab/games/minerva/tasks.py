"""The stack of things that the player to move still has to do. One sets off another through it, without recursion."""

from simlab.games.minerva.state import State, Task
from simlab.kit import kernel


@kernel
def push(state: State, kind: int, tile: int = 0, spot: int = 0, count: int = 0, detail: int = 0) -> None:
    task = state.task[state.tasks]
    task.kind, task.tile, task.spot, task.count, task.detail = kind, tile, spot, count, detail
    state.tasks += 1


@kernel
def top(state: State) -> Task:
    return state.task[state.tasks - 1]


@kernel
def pop(state: State) -> None:
    state.tasks -= 1


@kernel
def count_down(state: State) -> None:
    """One of the top task's choices has been made."""
    task = top(state)
    task.count -= 1
    if task.count == 0:
        pop(state)
