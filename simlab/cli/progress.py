"""Progress on stderr: a live bar on a terminal, an occasional line in a log."""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskID, TextColumn, TimeRemainingColumn

from simlab.runs.workers import Watcher, Workers

FIRST_LINE_SECONDS, LINE_SECONDS = 3, 30


class _Lines(Watcher):
    def __init__(self) -> None:
        self.lock, self.announced = threading.Lock(), ""
        self.total = self.done = 0
        self.started = self.next_line = 0.0

    def say(self, message: str) -> None:
        print(message, file=sys.stderr, flush=True)

    def compiling(self, title: str | None) -> None:
        if title and title != self.announced:
            self.announced = title
            self.say(f"Compiling {title}. This takes up to a minute, the first time only.")

    def expect(self, games: int) -> None:
        self.total, self.done, self.started = games, 0, 0.0

    def played(self, games: int) -> None:
        with self.lock:
            self.done, now = self.done + games, time.monotonic()
            if not self.started:
                self.started, self.next_line = now, now + FIRST_LINE_SECONDS
            if now >= self.next_line and self.done < self.total:
                left = timedelta(seconds=round((now - self.started) * (self.total - self.done) / self.done))
                self.say(f"Played {self.done:,} of {self.total:,} games ({self.done / self.total:.0%}), ETA {left}")
                self.next_line = now + LINE_SECONDS


class _Bar(Watcher):
    def __init__(self, progress: Progress) -> None:
        self.progress = progress
        self.status: TaskID | None = None
        self.task = progress.add_task("Playing", visible=False, count="")
        self.total = self.done = 0

    def say(self, message: str) -> None:
        self.progress.console.print(message, markup=False, highlight=False)

    def compiling(self, title: str | None) -> None:
        if title and self.status is None:
            self.status = self.progress.add_task(f"Compiling {title} (the first time only)", total=None, count="")
        elif not title and self.status is not None:
            self.progress.remove_task(self.status)
            self.status = None

    def expect(self, games: int) -> None:
        self.total, self.done = games, 0
        self.progress.reset(self.task, total=games, visible=games > 0, count="")

    def played(self, games: int) -> None:
        self.done += games
        count = f"{self.done:,} of {self.total:,} games, ETA"
        self.progress.update(self.task, advance=games, count=count)


@contextmanager
def workers_for(jobs: int | None) -> Iterator[Workers]:
    console, chosen = Console(stderr=True), {} if jobs is None else {"jobs": jobs}
    columns = (
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TextColumn("{task.fields[count]}"),
        TimeRemainingColumn(),
    )
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal, redirect_stdout=False
    ) as bar:
        try:
            yield Workers(watcher=_Bar(bar) if console.is_terminal else _Lines(), **chosen)
        except KeyboardInterrupt:
            console.print("Interrupted. What was stored is safe, and the same command goes on from there.")
            raise
