"""The stack of things still to do. One thing sets off another through it, so that no kernel recurses."""

from simlab.games.nova_roma.state import MAX_TASKS, State, Task
from simlab.kit import kernel


@kernel
def push(state: State, kind: int, seat: int, subject: int = 0, count: int = 0) -> None:
    if state.tasks == MAX_TASKS:
        state.overflowed = True
        return
    task = state.task[state.tasks]
    task.kind, task.seat, task.subject, task.count = kind, seat, subject, count
    state.tasks += 1


@kernel
def top(state: State) -> Task:
    return state.task[state.tasks - 1]


@kernel
def pop(state: State) -> None:
    state.tasks -= 1


@kernel
def count_down(state: State, used: int = 1) -> None:
    """Some of the top task's count has been spent."""
    task = top(state)
    task.count -= used
    if task.count == 0:
        pop(state)
