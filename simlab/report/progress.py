"""Progress on stderr: a live bar on a terminal, an occasional line in a log."""

import sys
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskID, TextColumn, TimeRemainingColumn

from simlab.runs.watcher import Watcher

FIRST_LINE_SECONDS, LINE_SECONDS, STALL_SECONDS = 3, 30, 45.0


class _Tally(Watcher, ABC):
    """The time left goes by work and not by games, since a search bot's game takes hundreds of times as long."""

    def __init__(self) -> None:
        self.lock, self.busy = threading.Lock(), False
        self.expect(0)

    def expect(self, games: int, work: float | None = None) -> None:
        self.total, self.done, self.work, self.worked = games, 0, work or float(games), 0.0
        self.started = self.next_line = 0.0
        self.stirred = True

    def played(self, games: int, cost: float = 1.0) -> None:
        with self.lock:
            self.done, self.worked = self.done + games, self.worked + games * cost
            self.stirred = True
            self.show()

    @contextmanager
    def minding_stalls(self) -> Iterator[None]:
        def mind() -> None:
            while not over.wait(STALL_SECONDS):
                if not self.stirred and not self.busy and self.done < self.total:
                    self.say(
                        f"No game has finished for {STALL_SECONDS:.0f} seconds. A search can take that long, but so "
                        "does a loop with no end in a strategy or in the rules. Ctrl-C stops it."
                    )
                    return
                self.stirred = self.busy

        over = threading.Event()
        threading.Thread(target=mind, daemon=True).start()
        try:
            yield
        finally:
            over.set()

    @abstractmethod
    def show(self) -> None: ...


class _Lines(_Tally):
    announced, next_training_line = "", 0.0

    def say(self, message: str) -> None:
        print(message, file=sys.stderr, flush=True)

    def compiling(self, title: str | None) -> None:
        self.busy = bool(title)
        if title and title != self.announced:
            self.announced = title
            self.say(f"Compiling {title}. This takes up to a minute, the first time only.")

    def training(self, done: float) -> None:
        now, self.stirred = time.monotonic(), True
        if now >= self.next_training_line and done < 1:
            if self.next_training_line:
                self.say(f"Training: {done:.0%}")
            self.next_training_line = now + LINE_SECONDS
        self.next_training_line *= done < 1

    def show(self) -> None:
        now = time.monotonic()
        if not self.started:
            self.started, self.next_line = now, now + FIRST_LINE_SECONDS
        if now >= self.next_line and self.done < self.total:
            left = timedelta(seconds=round((now - self.started) * max(self.work / self.worked - 1, 0)))
            self.say(f"Played {self.done:,} of {self.total:,} games ({self.done / self.total:.0%}), ETA {left}")
            self.next_line = now + LINE_SECONDS


class _Bar(_Tally):
    def __init__(self, progress: Progress) -> None:
        self.progress = progress
        self.status: TaskID | None = None
        self.task = progress.add_task("Playing", visible=False, count="")
        self.lessons = progress.add_task("Training", visible=False, total=1, count="ETA")
        super().__init__()

    def say(self, message: str) -> None:
        self.progress.console.print(message, markup=False, highlight=False)

    def compiling(self, title: str | None) -> None:
        self.busy = bool(title)
        if title and self.status is None:
            self.status = self.progress.add_task(f"Compiling {title} (the first time only)", total=None, count="")
        elif not title and self.status is not None:
            self.progress.remove_task(self.status)
            self.status = None

    def training(self, done: float) -> None:
        self.compiling(None)
        self.progress.update(self.task, visible=False)
        self.progress.update(self.lessons, completed=done, visible=done < 1)
        if done >= 1:
            self.progress.reset(self.lessons, visible=False, count="ETA")

    def expect(self, games: int, work: float | None = None) -> None:
        super().expect(games, work)
        self.progress.reset(self.task, total=self.work, visible=games > 0, count="")

    def show(self) -> None:
        self.progress.update(self.task, completed=self.worked, count=f"{self.done:,} of {self.total:,} games, ETA")


@contextmanager
def shown_progress() -> Iterator[Watcher]:
    console = Console(stderr=True)
    columns = (
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TextColumn("{task.fields[count]}"),
        TimeRemainingColumn(),
    )
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal, redirect_stdout=False
    ) as bar:
        tally = _Bar(bar) if console.is_terminal else _Lines()
        try:
            with tally.minding_stalls():
                yield tally
        except KeyboardInterrupt:
            console.print("Interrupted. What was stored is safe, and the same command goes on from there.")
            raise
