"""Shards and challengers on a Dask cluster. Only the driver writes to the run's folder."""

import logging
import uuid
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import CancelledError
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, nullcontext, suppress
from functools import partial
from itertools import islice
from typing import Any

import joblib
import numpy as np

from simlab.bots.executor import Job, Made
from simlab.engine.setup import Setup
from simlab.engine.strategy import Strategy
from simlab.errors import BadInput, Failure
from simlab.notices import notify
from simlab.runs.plan import Plan, make_plan, with_strategies
from simlab.runs.shard import Shard, play_shard
from simlab.runs.watcher import Watcher
from simlab.runs.worker_bundle import WorkerBundle, bundle_of, versions

LOCAL = "local"
WAIT_SECONDS = 15
RESTART_SECONDS, ALONE_SECONDS = 5, 45
"""With no workers, how long to keep quiet, since Dask may be restarting one, and how long to wait after that."""
_SAFE = "What was stored is safe; the same command goes on from there."
_DEAF = "import signal\nsignal.signal(signal.SIGINT, signal.SIG_IGN)\n"
"""Ctrl-C reaches a local cluster's workers too, and it is for the driver to stop them."""
_stop_flags: dict[str, Any] = {}
"""On a worker, one for each driver's run."""
Task = Callable[[Plan, Any], Any]
"""It is given the flag that says when to stop."""
Naming = Callable[[Iterable[Any]], str]


class Cluster:
    def __init__(self, address: str, jobs: int | None) -> None:
        """Connects when it is first needed, so that bad input is refused before that."""
        self.address, self.asked_jobs, self.closing = address, jobs, ExitStack()
        self._client: Any = None

    @property
    def jobs(self) -> int:
        return self.asked_jobs or max(sum(self.client.nthreads().values()), 1)

    @property
    def client(self) -> Any:
        if self._client is None:
            self._client = self._connect()
        return self._client

    def play(self, plan: Plan, ranges: Iterable[range], watcher: Watcher) -> Generator[Shard]:
        tasks = ((games, partial(_shard, games)) for games in ranges)
        with closing(self._results(plan, tasks, _ids, watcher)) as results:
            yield from (shard for _, shard in results)

    def spread(
        self, jobs: Sequence[Job[Made]], setup: Setup, seated: Sequence[Strategy], watcher: Watcher
    ) -> Iterator[tuple[int, Made]]:
        plan = make_plan(setup, ["random"])
        plan = with_strategies(plan, *seated) if seated else plan
        tasks = enumerate(partial(_job, job, len(seated)) for job in jobs)
        with closing(self._results(plan, tasks, lambda _: "the games of a challenger", watcher)) as results:
            for done, result in enumerate(results, 1):
                watcher.training(done / len(jobs))
                yield result

    def _results(
        self, plan: Plan, tasks: Iterable[tuple[Any, Task]], named: Naming, watcher: Watcher
    ) -> Generator[tuple[Any, Any]]:
        """By key. Dask gives a dead worker's task to another, and gives up on one that kills several."""
        client, bundle, run = self.client, bundle_of(plan), uuid.uuid4().hex
        from distributed import KilledWorker
        from distributed.client import ClosedClientError

        waiting, out, jobs = iter(tasks), dict[Any, Any](), self.jobs
        try:
            while True:
                for key, task in islice(waiting, jobs - len(out)):
                    out[client.submit(_on_a_worker, task, bundle, run, versions(), pure=False)] = key
                if not out:
                    return
                finished = self._next_finished(out, named, watcher)
                try:
                    result = finished.result()
                except KilledWorker as error:
                    raise Failure(
                        f"Each worker that took {named([out[finished]])} died. Play without --scheduler to see why: "
                        f"a strategy may crash, or take too much memory. {_SAFE}"
                    ) from error
                yield out.pop(finished), result
        except (CancelledError, ClosedClientError, OSError) as error:
            raise Failure(f"The cluster's scheduler is gone, with {named(out.values())} unplayed. {_SAFE}") from error
        finally:
            with suppress(Exception):
                client.run(_stop, run, on_error="ignore", callback_timeout=1)

    def _next_finished(self, out: Mapping[Any, Any], named: Naming, watcher: Watcher) -> Any:
        """Dask itself would wait for ever for a worker to join."""
        from distributed import wait

        alone = 0
        while True:
            with suppress(TimeoutError):
                return wait(list(out), timeout=1, return_when="FIRST_COMPLETED").done.pop()
            alone = 0 if self.client.nthreads() else alone + 1
            if alone == RESTART_SECONDS:
                watcher.say(f"The cluster has no workers. Waiting {ALONE_SECONDS} seconds for one to join.")
            if alone >= RESTART_SECONDS + ALONE_SECONDS:
                raise Failure(
                    f"The cluster has no workers left to play {named(out.values())}. They were stopped, or those games "
                    f"kill each worker that takes them. Start a worker, or play without --scheduler. {_SAFE}"
                )

    def _connect(self) -> Any:
        try:
            from distributed import Client, LocalCluster
        except ImportError:
            raise BadInput('--scheduler needs Dask. In the clone of simlab, run: pip install ".[cluster]"') from None
        logging.getLogger("distributed").setLevel(logging.CRITICAL)
        where: Any = self.address
        if where == LOCAL:
            loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "silence_logs": logging.CRITICAL}
            workers = self.asked_jobs or joblib.cpu_count()
            where = self.closing.enter_context(
                LocalCluster(n_workers=workers, threads_per_worker=1, preload=[_DEAF], **loopback)
            )
        try:
            client = self.closing.enter_context(Client(where, timeout=WAIT_SECONDS))
            if not client.nthreads():
                notify(f"The cluster has no workers yet. Waiting {WAIT_SECONDS} seconds for one to join.")
            client.wait_for_workers(1, timeout=WAIT_SECONDS)
        except (OSError, ValueError) as error:
            raise BadInput(
                f"No Dask scheduler with a worker is at {self.address} ({error}). Start one, or give `local`."
            ) from None
        for worker, found in client.run(versions, on_error="return").items():
            _require_same(versions(), found, f"The worker {worker}")
        return client


@contextmanager
def cluster_at(address: str | None, jobs: int | None) -> Iterator[Cluster | None]:
    cluster = None if address is None else Cluster(address, jobs)
    with cluster.closing if cluster else ExitStack():
        yield cluster


def _ids(shards: Iterable[range]) -> str:
    spans = [f"{games[0]} to {games[-1]}" for games in sorted(shards, key=lambda games: games.start)]
    return f"games {', '.join(spans[:8])}{' and more' * (len(spans) > 8)}" if spans else "some games"


def _require_same(driver: dict[str, str], worker: Any, who: str) -> None:
    if not isinstance(worker, dict):
        raise BadInput(f"{who} cannot load simlab {driver['simlab']} ({worker}). Install it there.")
    if other := [f"{name} {worker.get(name)}, not {own}" for name, own in driver.items() if worker.get(name) != own]:
        raise BadInput(f"{who} has {'; '.join(other)}. Install the same versions as on this machine.")


def _flag(run: str) -> Any:
    return _stop_flags.setdefault(run, np.zeros(1, np.uint8))


def _stop(run: str) -> None:
    """Dask cannot cancel a task that has started."""
    _flag(run)[0] = 1


def _on_a_worker(task: Task, bundle: WorkerBundle, run: str, driver: dict[str, str]) -> Any:
    _require_same(driver, versions(), "A worker that joined late")
    return task(bundle.unpacked(), _flag(run))


def _shard(games: range, plan: Plan, flag: Any) -> Shard | None:
    return play_shard(plan, games, flag)


def _job(job: Job[Made], seated: int, plan: Plan, flag: Any) -> Made:
    return job(plan.setup, plan.strategies[:seated], _OneThread(flag))


class _OneThread:
    """The executor of a job on a worker."""

    def __init__(self, flag: Any) -> None:
        self.flag, self.watcher = flag, Watcher()

    def compiling(self, title: str) -> AbstractContextManager[None]:
        return nullcontext()

    def each(self, tasks: Iterable[Callable[[Any], Made]]) -> list[Made]:
        results = [task(self.flag) for task in tasks]
        if self.flag[0]:  # they were cut short, and must reach no checkpoint
            raise CancelledError
        return results

    def spread(self, jobs: Sequence[Job[Made]], setup: Setup, seated: Sequence[Strategy]) -> Iterator[tuple[int, Made]]:
        return enumerate(job(setup, seated, self) for job in jobs)
