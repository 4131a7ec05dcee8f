"""A real Dask scheduler on loopback, with two worker processes."""

import os
import socket
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from simlab.bots import ladder
from simlab.bots.loading import load_strategy
from simlab.bots.training import league, trainer
from simlab.runs import cluster, execute, parts
from simlab.runs.workers import workers_for
from tests.support import ROOT, setup_of, stored_rows

distributed = pytest.importorskip("distributed")

WORKERS_QUOTA = trainer.QUOTA
BOT = """
import os
from helper import PICK

def choose_batch(choices):
    # A worker must play from the copy that it was sent.
    assert "PYTEST_CURRENT_TEST" not in os.environ or "simlab-" not in __file__
    assert "PYTEST_CURRENT_TEST" in os.environ or "simlab-" in __file__
    return choices.moves[:, PICK]
"""


@pytest.fixture(scope="module")
def workers(tmp_path_factory):
    """The scheduler's address, and the workers' processes."""
    env = {key: value for key, value in os.environ.items() if key != "PYTEST_CURRENT_TEST"} | {"PYTHONPATH": str(ROOT)}
    with distributed.LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address="127.0.0.1:0") as local:
        line = [sys.executable, "-m", "dask", "worker", local.scheduler_address, "--host", "127.0.0.1"]
        line += ["--nthreads", "1", "--no-nanny", "--dashboard-address", "127.0.0.1:0"]
        started = [subprocess.Popen(line, env=env, cwd=tmp_path_factory.mktemp("worker")) for _ in range(2)]
        try:
            local.wait_for_workers(2, timeout=120)
            yield local.scheduler_address, started
        finally:
            for process in started:
                process.kill()
                process.wait()


@pytest.mark.parametrize("rival", ["random", None])
def test_challengers_trained_on_a_cluster_are_those_trained_here(workers, rival, monkeypatch):
    """With no rival, they meet a bot in training, which is in no file."""
    monkeypatch.setattr(trainer, "QUOTA", WORKERS_QUOTA)
    setup = setup_of("pig")
    table = ladder.panel_in(load_strategy("skilled", setup).bot)
    rival = load_strategy(rival, setup) if rival else league.bot_of(table, setup)

    def found(scheduler):
        with workers_for(None, None, scheduler) as on, closing(league.League(setup, rival, table, 0, on, 12)) as search:
            field = search.search()
            return [each.panel.digest for each in field], search.best(field)[1]

    there = found(workers[0])
    assert table.digest not in there[0] and there == found(None)


def test_a_cluster_is_sent_the_users_files_and_plays_the_same_rows_though_a_worker_is_killed(
    simlab, workers, monkeypatch
):
    address, processes = workers
    simlab("new race")
    Path("bots").mkdir()
    Path("bots/bot.py").write_text(BOT)
    Path("bots/helper.py").write_text("PICK = 1\n")
    Path("base.toml").write_text("[weights]\npoints = 2\n")
    Path("bots/style.toml").write_text('base = "../base.toml"\n[bias]\nwalk = -1\n')
    Path("short.toml").write_text("finish = 12\n")
    line = (
        "run race -p 3 -c short.toml -s bots/bot.py -s bots/style.toml -s greedy:weights=base.toml -n 6000 --no-report"
    )
    assert simlab(f"{line} -j 1 -o here").code == 0
    monkeypatch.setattr(execute, "MAX_SHARD_GAMES", 200)
    add_part, stored = parts.add_part, []

    def add_and_kill(*part):
        add_part(*part)
        stored.append(part)
        if len(stored) == 5:
            processes[0].kill()

    monkeypatch.setattr(parts, "add_part", add_and_kill)
    outcome = simlab(f"{line} --scheduler {address} -o there")
    assert outcome.code == 0, outcome.err
    assert processes[0].poll() is not None and len(stored) >= 30 and stored_rows("there") == stored_rows("here")


def test_another_version_is_refused(simlab, workers, monkeypatch):
    real = cluster._require_same
    monkeypatch.setattr(cluster, "_require_same", lambda own, *worker: real(own | {"simlab": "9.9"}, *worker))
    outcome = simlab(f"run pig -n 10 --scheduler {workers[0]} -o out")
    assert outcome.code == 2 and "not 9.9" in outcome.err and not parts.read_ledger(Path("out"))


def test_other_rules_on_a_worker_are_refused(simlab, workers, monkeypatch):
    monkeypatch.setattr("simlab.engine.game._source_digest", lambda *sources: "edited")
    outcome = simlab(f"run pig -n 10 --scheduler {workers[0]}")
    assert outcome.code == 2 and "rules' source code" in outcome.err


def test_a_local_cluster_plays_an_experiment(simlab):
    line = "compare pig --variant goal=50 -n 500 -j 2 --json --no-report"
    assert simlab(f"{line} --scheduler local -o a").json["findings"] == simlab(f"{line} -o b").json["findings"]


def test_an_address_with_no_scheduler_is_bad_input(simlab, monkeypatch):
    monkeypatch.setattr(cluster, "WAIT_SECONDS", 1)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        outcome = simlab(f"run pig --scheduler 127.0.0.1:{unused.getsockname()[1]}")
    assert outcome.code == 2 and "No Dask scheduler" in outcome.err


def test_a_shard_that_kills_its_workers_is_given_up_with_its_games(simlab, workers, monkeypatch):
    """Last in the file, since it leaves the cluster with no workers."""
    monkeypatch.setattr(cluster, "RESTART_SECONDS", 1)
    monkeypatch.setattr(cluster, "ALONE_SECONDS", 1)
    Path("bot.py").write_text("import os\ndef choose(decision):\n    os._exit(1)\n")
    outcome = simlab(f"run pig -n 4 -j 1 -s bot.py --scheduler {workers[0]}")
    assert outcome.code == 1 and "Waiting 1 seconds" in outcome.err and "left to play games 0 to" in outcome.err
    monkeypatch.setattr(cluster, "WAIT_SECONDS", 1)
    outcome = simlab(f"run pig -n 4 -s random --scheduler {workers[0]}")
    assert outcome.code == 2 and "no workers yet" in outcome.err
