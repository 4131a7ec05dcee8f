"""Pending choices: a stack of things still to do. One sets off another through it, so that no kernel recurses.

A state keeps the stack in `task`, an array of records with a `kind` and a `count`, and its height in `tasks`.
"""

from collections.abc import Callable
from typing import Annotated, Any

from simlab.compiler.kernel import kernel


def stack_of(layout: Any) -> tuple[Callable[..., Any], Callable[..., None], Callable[..., None]]:
    """The kernels `top`, `pop` and `count_down` for a game's state."""

    @kernel
    def top(state: Annotated[Any, layout]) -> Annotated[Any, layout["task"].base]:
        return state.task[state.tasks - 1]

    @kernel
    def pop(state: Annotated[Any, layout]) -> None:
        state.tasks -= 1

    @kernel
    def count_down(state: Annotated[Any, layout], used: int = 1) -> None:
        """Spend some of the top task's count. With the last of it, the task is popped."""
        task = top(state)
        task.count -= used
        state.tasks -= task.count == 0

    return top, pop, count_down


def pusher_of(layout: Any) -> Callable[..., None]:
    """The kernel `push` for a stack of `TASK`. A full stack sets `state.overflowed`, for the game to end as capped."""
    (most,) = layout["task"].shape

    @kernel
    def push(state: Annotated[Any, layout], kind: int, seat: int, subject: int = 0, count: int = 0) -> None:
        if state.tasks == most:
            state.overflowed = True
            return
        task = state.task[state.tasks]
        task.kind, task.seat, task.subject, task.count = kind, seat, subject, count
        state.tasks += 1

    return push
