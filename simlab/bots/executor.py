"""What training needs of whoever runs it: threads, perhaps other machines, and someone to tell."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from contextvars import ContextVar
from typing import Any, Protocol, TypeVar

from simlab.engine.setup import Setup
from simlab.engine.strategy import Strategy

Made = TypeVar("Made")
Job = Callable[[Setup, Sequence[Strategy], "Executor"], Made]
"""Long work that can be pickled. It is given the game, the strategies and the threads of the machine that does it."""


class Executor(Protocol):
    @property
    def watcher(self) -> Any: ...

    def compiling(self, title: str) -> AbstractContextManager[None]: ...

    def each(self, tasks: Iterable[Callable[[Any], Made]]) -> list[Made]:
        """The results of tasks run side by side, in order. Each is given a flag that says when to stop."""

    def spread(self, jobs: Sequence[Job[Made]], setup: Setup, seated: Sequence[Strategy]) -> Iterator[tuple[int, Made]]:
        """Each job's place in the list and its result, as they come."""


at_hand: ContextVar[Executor | None] = ContextVar("executor", default=None)
"""That of the command in hand, which trains a game that turns out to have no networks."""
