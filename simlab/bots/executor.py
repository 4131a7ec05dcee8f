"""What training needs of whoever runs it: threads, and someone to tell."""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from contextvars import ContextVar
from typing import Any, Protocol, TypeVar

Made = TypeVar("Made")


class Executor(Protocol):
    @property
    def watcher(self) -> Any: ...

    def compiling(self, title: str) -> AbstractContextManager[None]: ...

    def each(self, tasks: Iterable[Callable[[Any], Made]]) -> list[Made]:
        """The results of tasks run side by side, in order. Each is given a flag that says when to stop."""


at_hand: ContextVar[Executor | None] = ContextVar("executor", default=None)
"""That of the command in hand, which trains a game that turns out to have no networks."""
