"""Shards on a Dask cluster, through joblib. Only the driver writes to the run's folder."""

import logging
import uuid
from collections.abc import Generator, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

import joblib
import numpy as np

from simlab.errors import BadInput, Failure
from simlab.runs.parcel import Parcel, parcel_of, versions
from simlab.runs.plan import Plan
from simlab.runs.shard import Shard, play_shard
from simlab.runs.workers import results

LOCAL = "local"
WAIT_SECONDS = 15
_DEAF = "import signal\nsignal.signal(signal.SIGINT, signal.SIG_IGN)\n"
"""Ctrl-C reaches a local cluster's workers too, and it is for the driver to stop them."""
_stop_flags: dict[str, Any] = {}
"""On a worker, one for each driver's run."""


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

    def play(self, plan: Plan, ranges: Iterable[range]) -> Generator[Shard]:
        """Dask gives a dead worker's shard to another, and gives up on one that kills several."""
        client, parcel, run = self.client, parcel_of(plan), uuid.uuid4().hex
        from distributed import KilledWorker
        from distributed.client import FutureCancelledError

        try:
            with joblib.parallel_config(_backend(client)):
                parallel = joblib.Parallel(-1, return_as="generator_unordered", pre_dispatch=self.jobs, batch_size=1)
                yield from results(parallel(joblib.delayed(_play)(parcel, games, run, versions()) for games in ranges))
        except (KilledWorker, FutureCancelledError, OSError) as error:
            raise Failure(
                f"The cluster lost its workers or its scheduler ({type(error).__name__}). "
                "What was stored is safe; the same command goes on from there."
            ) from error
        finally:
            with suppress(Exception):
                client.run(_stop, run, on_error="ignore", callback_timeout=1)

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


def _backend(client: Any) -> Any:
    from joblib._dask import DaskDistributedBackend

    class Remote(DaskDistributedBackend):
        def effective_n_jobs(self, n_jobs: int) -> int:
            """With one thread in the cluster, joblib would quietly play on the driver instead."""
            return max(int(super().effective_n_jobs(n_jobs)), 2)

    return Remote(client=client, wait_for_workers_timeout=WAIT_SECONDS)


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


def _play(parcel: Parcel, games: range, run: str, driver: dict[str, str]) -> Shard | None:
    _require_same(driver, versions(), "A worker that joined late")
    return play_shard(parcel.unpacked(), games, _flag(run))
