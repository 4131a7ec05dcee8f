"""Who plays the shards, and who hears how it is going."""

import multiprocessing
import os
import threading
import warnings
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING, Any

import joblib
import numpy as np

from simlab.bots.crew import Made
from simlab.engine.native.kernel import on_compile
from simlab.errors import BadInput

if TYPE_CHECKING:
    from simlab.runs.cluster import Cluster

MAX_JOBS = 1024


class Watcher:
    """Hears of progress, and by default keeps it to itself."""

    def say(self, message: str) -> None:
        pass

    def compiling(self, title: str | None) -> None:
        """None when it is done."""

    def expect(self, games: int, work: float | None = None) -> None:
        """This many more games are going to be played. `work` is their cost in all, where some are slower."""

    def played(self, games: int, cost: float = 1.0) -> None:
        """Called from worker threads."""


@dataclass(frozen=True)
class Workers:
    jobs: int = field(default_factory=joblib.cpu_count)
    watcher: Watcher = field(default_factory=Watcher)
    cluster: "Cluster | None" = None
    """Plays the shards, if there is one. Training stays on this machine."""

    def __post_init__(self) -> None:
        if not 1 <= self.jobs <= MAX_JOBS:
            raise BadInput(f"--jobs must be from 1 to {MAX_JOBS}, not {self.jobs}. Leave it out to use every core.")

    @contextmanager
    def compiling(self, title: str) -> Iterator[None]:
        on_compile.append(lambda: self.watcher.compiling(title))
        try:
            yield
        finally:
            on_compile.pop()
            self.watcher.compiling(None)

    def each(self, tasks: Iterable[Callable[[Any], Made]]) -> list[Made]:
        """The results of tasks run on threads, in order. Each is given the flag that says when to stop."""
        with ThreadPoolExecutor(self.jobs) as threads, stop_flag() as flag:
            return list(threads.map(lambda task: task(flag), tasks))

    def parallel(self, processes: bool = False, ordered: bool = False) -> joblib.Parallel:
        """Work never runs on the main thread, which must stay free to hear Ctrl-C: one job is one task at a time."""
        tied = {"initializer": _end_with_the_driver, "initargs": (_lifeline()[0],)} if processes else {}
        return joblib.Parallel(
            max(self.jobs, 2),
            backend="loky" if processes else "threading",
            return_as="generator" if ordered else "generator_unordered",
            pre_dispatch=self.jobs,
            batch_size=1,
            **tied,
        )


@cache
def _lifeline() -> tuple[Any, Any]:
    """The two ends of a pipe. Only this process holds the second, so the system closes it when this process dies."""
    return multiprocessing.Pipe(duplex=False)


def _end_with_the_driver(lifeline: Any) -> None:
    def wait() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        os._exit(1)

    threading.Thread(target=wait, daemon=True).start()


@contextmanager
def stop_flag() -> Iterator[Any]:
    """A flag that compiled code watches, and that is raised however the block ends."""
    flag = np.zeros(1, np.uint8)
    try:
        yield flag
    finally:
        flag[0] = 1


def results(running: Any) -> Generator[Any]:
    """Read joblib's generator without its warning that tasks were cancelled, which an interrupt means to do."""
    try:
        for result in running:  # noqa: UP028 (`yield from` would close it before the filter is set)
            yield result
    finally:
        with warnings.catch_warnings(action="ignore"):
            running.close()
