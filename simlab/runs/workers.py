"""Who plays the shards."""

import multiprocessing
import os
import threading
import warnings
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import joblib
import numpy as np

from simlab.bots.executor import Job, Made, at_hand
from simlab.compiler.kernel import on_compile
from simlab.engine.setup import Setup
from simlab.engine.strategy import Strategy
from simlab.errors import BadInput
from simlab.runs.cluster import Cluster, cluster_at
from simlab.runs.watcher import Watcher

MAX_JOBS = 1024


@dataclass(frozen=True)
class Workers:
    jobs: int = field(default_factory=joblib.cpu_count)
    watcher: Watcher = field(default_factory=Watcher)
    cluster: Cluster | None = None
    """Plays the shards and trains the challengers, if there is one."""
    trains: bool = True
    """Whether bots are trained on for a config that is new to them."""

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

    def spread(self, jobs: Sequence[Job[Made]], setup: Setup, seated: Sequence[Strategy]) -> Iterator[tuple[int, Made]]:
        if self.cluster:
            return self.cluster.spread(jobs, setup, seated, self.watcher)
        return enumerate(job(setup, seated, self) for job in jobs)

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


@contextmanager
def workers_for(
    watching: AbstractContextManager[Watcher] | None,
    jobs: int | None,
    scheduler: str | None = None,
    debug: bool = False,
    trains: bool = True,
) -> Iterator[Workers]:
    """A debugger needs the terminal to itself, and one game at a time."""
    if debug and scheduler:
        raise BadInput("--debug plays in this process. Leave out --scheduler.")
    chosen: dict[str, Any] = {"jobs": 1} if debug else {} if jobs is None else {"jobs": jobs}
    with (
        cluster_at(scheduler, jobs) as cluster,
        watching if watching and not debug else nullcontext(Watcher()) as watcher,
    ):
        token = at_hand.set(workers := Workers(watcher=watcher, cluster=cluster, trains=trains, **chosen))
        try:
            yield workers
        finally:
            at_hand.reset(token)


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
