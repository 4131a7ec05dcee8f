"""The stack of things still to do. One thing sets off another through it, so that no kernel recurses."""

from simlab.games.rome_and_roll.state import MAX_TASKS, State, Task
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
def count_down(state: State) -> None:
    """One of the top task's choices has been made. After its last, it is popped."""
    task = top(state)
    task.count -= 1
    state.tasks -= task.count == 0


@kernel
def clockwise(state: State, start: int, steps: int) -> int:
    seat = start + steps
    return seat if seat < state.sides else seat - state.sides
