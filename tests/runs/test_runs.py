"""Stored runs: the same rows however they are played, and nothing lost when play is cut short."""

import errno
import json
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import polars as pl
import pytest

from simlab.runs import execute, parts, plan, stored
from simlab.runs.folder import writing_to
from tests.support import in_a_process, stored_rows

PIG = "run pig -s hold -s random --no-report --json"


def test_the_rows_are_the_same_for_any_jobs_and_any_shard_size(simlab, monkeypatch):
    simlab("run rome-and-roll -n 300 -s greedy -s random -j 1 -o one --no-report")
    monkeypatch.setattr(execute, "FIRST_SHARD_COST", 7)
    monkeypatch.setattr(execute, "MAX_SHARD_GAMES", 31)
    simlab("run rome-and-roll -n 300 -s greedy -s random -j 3 -o three --no-report")
    assert len(list(Path("three/games").iterdir())) >= 10
    assert stored_rows("one") == stored_rows("three") and len(stored_rows("one")) == 5


def test_analysis_in_slices_gives_the_figures_of_one_pass(simlab, monkeypatch):
    whole = simlab(f"{PIG} -n 3000 -o out").json["findings"]
    monkeypatch.setattr(stored, "SLICE_GAMES", 333)
    for one, other in zip(whole, simlab("report out --json --no-report").json["findings"], strict=True):
        assert [one[key] for key in ("estimate", "low", "high", "n")] == pytest.approx(
            [other[key] for key in ("estimate", "low", "high", "n")]
        )


def test_the_detailed_tables_stop_growing(simlab, monkeypatch):
    monkeypatch.setattr(plan, "DETAIL_GAMES", 101)
    simlab(f"{PIG} -n 1000 -o out")
    assert [pl.read_parquet(f"out/{table}/*.parquet")["game_id"].max() for table in ("games", "rounds", "dice")] == [
        999,
        99,
        99,
    ]


def test_a_larger_count_extends_a_run_and_a_smaller_one_loses_nothing(simlab):
    simlab(f"{PIG} -n 900 -o whole")
    for count in (301, 900, 100):
        assert simlab(f"{PIG} -n {count} -o grown").json["games"] == count
    assert stored_rows("grown") == stored_rows("whole")


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ("--seed 1", "seed was 0, now 1"),
        ("--set goal=50", "goal was 100, now 50"),
        ("-s greedy", "strategies were"),
        ("", "strategy file of bot.py changed"),
    ],
)
def test_another_run_is_refused_the_folder_with_the_difference_named(simlab, change, named):
    Path("bot.py").write_text("def choose(decision):\n    return decision.moves[-1]\n")
    simlab("run pig -n 4 -j 1 -s bot.py -o out --no-report")
    before = stored_rows("out")
    if not change:
        Path("bot.py").write_text("def choose(decision):\n    return decision.moves[0]\n")
    outcome = simlab(f"run pig -n 8 -j 1 -s bot.py -o out {change}")
    assert outcome.code == 2 and named in outcome.err and stored_rows("out") == before


def test_changed_rules_are_refused_the_folder(simlab, monkeypatch):
    simlab(f"{PIG} -n 4 -o out")
    monkeypatch.setattr("simlab.engine.game._source_digest", lambda *sources: "edited")
    assert "rules' source code changed" in simlab(f"{PIG} -n 8 -o out").err


def test_a_second_writer_is_refused(simlab):
    with writing_to(Path("out")):
        outcome = simlab(f"{PIG} -n 4 -o out")
    assert outcome.code == 2 and "Another simlab" in outcome.err


@pytest.mark.parametrize(
    "damage", [Path.unlink, lambda path: path.write_bytes(path.read_bytes()[:50] + b"?" + path.read_bytes()[51:])]
)
def test_a_missing_or_damaged_part_is_named_and_played_again(simlab, damage):
    simlab(f"{PIG} -n 1000 -o out")
    before, part = stored_rows("out"), sorted(Path("out/players").iterdir())[0]
    damage(part)
    warnings = " ".join(simlab("report out --json --no-report").json["warnings"])
    assert part.name in warnings and "unfinished" in warnings
    assert part.name in simlab(f"{PIG} -n 1000 -o out").err and stored_rows("out") == before


@pytest.mark.parametrize("lose", [Path.unlink, lambda path: path.write_bytes(path.read_bytes()[:200] + b"\0\xff")])
def test_a_lost_ledger_is_rebuilt_from_the_parts(simlab, monkeypatch, lose):
    monkeypatch.setattr(execute, "MAX_SHARD_GAMES", 200)
    findings, before = simlab(f"{PIG} -n 1000 -j 1 -o out").json["findings"], stored_rows("out")
    ledger, written = parts.read_ledger(Path("out")), {path: path.stat() for path in Path("out").glob("*/*")}
    lose(Path("out/parts.jsonl"))
    assert simlab("report out --json --no-report").json["findings"] == findings
    assert "rebuilt" in simlab(f"{PIG} -n 10 -o out").err
    assert [part.checksums for part in parts.read_ledger(Path("out"))] == [part.checksums for part in ledger]
    assert all(path.stat().st_mtime_ns == old.st_mtime_ns for path, old in written.items())

    lose(Path("out/parts.jsonl"))
    ledger[2].path(Path("out"), "dice").unlink()
    ledger[3].path(Path("out"), "players").write_bytes(b"PAR1")
    shutil.copy(ledger[0].path(Path("out"), "rounds"), ledger[4].path(Path("out"), "rounds"))
    assert [part.games for part in stored.open_run("out").parts] == [part.games for part in ledger[:2] + ledger[5:]]
    assert simlab(f"{PIG} -n 1000 -o out").code == 0 and stored_rows("out") == before


def interrupted(simlab, monkeypatch, line):
    add_part, left = parts.add_part, [3]

    def add_until_ctrl_c(*part):
        add_part(*part)
        left[0] -= 1
        if not left[0]:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(execute, "MAX_SHARD_GAMES", 200)
        patch.setattr(parts, "add_part", add_until_ctrl_c)
        assert simlab(line).code == 130


def test_an_interrupted_extension_leaves_a_finished_run_finished(simlab, monkeypatch):
    first = simlab(f"{PIG} -n 300 -o out").json
    interrupted(simlab, monkeypatch, f"{PIG} -n 60000M -j 1 -o out")
    again = simlab("report out --json --no-report").json
    assert (again["findings"], again["warnings"]) == (first["findings"], first["warnings"])
    assert len(stored_rows("out")["games"]) == 900
    simlab(f"{PIG} -n 1000 -o out")
    assert simlab("report out --json --no-report").json["games"] == 1000


def test_a_smaller_count_finishes_an_unfinished_run_with_the_games_that_it_has(simlab, monkeypatch):
    interrupted(simlab, monkeypatch, f"{PIG} -n 60000M -j 1 -o out")
    assert "unfinished" in str(simlab("report out --json --no-report").json["warnings"])
    simlab(f"{PIG} -n 100 -o out")
    report = simlab("report out --json --no-report").json
    assert report["games"] == 600 and "unfinished" not in str(report["warnings"])


def test_a_full_disk_leaves_whole_parts_and_the_same_command_goes_on(simlab, monkeypatch):
    simlab(f"{PIG} -n 1000 -o whole")
    real, calls = os.fsync, iter(range(99))

    def fsync(file):
        if next(calls) == 9:
            raise OSError(errno.ENOSPC, "No space left on device")
        real(file)

    monkeypatch.setattr(os, "fsync", fsync)
    outcome = simlab(f"{PIG} -n 1000 -j 1 -o out")
    assert outcome.code == 1 and "No space left" in outcome.err
    assert len(stored_rows("out")["games"]) * 2 == len(stored_rows("out")["players"]) < 2000
    simlab(f"{PIG} -n 1000 -o out")
    assert stored_rows("out") == stored_rows("whole")


def started(line, until):
    """A real process, once `until` holds."""
    process = subprocess.Popen(
        [sys.executable, "-m", "simlab", *line.split()],
        **in_a_process(),
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
    )
    while not until():
        assert process.poll() is None, process.stderr.read()
        time.sleep(0.02)
    return process


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize(("how", "code"), [("SIGINT", 130), ("SIGKILL", -9)])
def test_an_interrupted_or_killed_run_goes_on_to_the_same_rows(simlab, how, code):
    process = started(f"{PIG} -n 1e9 -o out", lambda: len(parts.read_ledger(Path("out"))) >= 2)
    process.send_signal(getattr(signal, how))
    assert "Traceback" not in process.communicate()[1] and process.returncode == code
    assert "unfinished" in simlab("report out --json --no-report").json["warnings"][0]
    count = parts.read_ledger(Path("out"))[-1].games.stop + 100
    simlab(f"{PIG} -n {count} -o out")
    simlab(f"{PIG} -n {count} -o whole")
    for table in ("games", "players"):
        assert pl.read_parquet(f"out/{table}/*.parquet").equals(pl.read_parquet(f"whole/{table}/*.parquet"))


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c_ends_a_search_that_would_take_hours(simlab):
    process = started("run rome-and-roll -s mcts:iterations=100000 -j 1 -o out", Path("out/parts.jsonl").exists)
    time.sleep(1)
    process.send_signal(signal.SIGINT)
    assert "Interrupted" in process.communicate()[1] and process.returncode == 130


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_the_workers_of_a_killed_driver_end(simlab):
    Path("bot.py").write_text("import time\ndef choose(decision):\n    open('asked', 'w')\n    time.sleep(150)\n")
    process = started("run pig -n 400 -j 2 -s bot.py -o out", Path("asked").exists)
    process.kill()
    process.communicate(timeout=60)  # every worker holds its stderr open


def test_a_worker_that_dies_is_reported(simlab):
    Path("bot.py").write_text("import os\ndef choose(decision):\n    os._exit(1)\n")
    outcome = simlab("run pig -n 4 -j 2 -s bot.py -o out")
    assert outcome.code == 1 and "worker process died" in outcome.err


def test_paths_with_spaces_accents_and_brackets_work(simlab):
    assert simlab(f"{PIG} -n 10 -o", "mes résultats [1]/a b").json["games"] == 10


def test_an_experiment_plays_only_the_arms_that_it_lacks(simlab):
    line = "tournament pig -s hold -s random -s greedy -n 100 -o out --json --no-report"
    first = simlab(line)
    kept, lost = map(Path, first.json["runs"][:2])
    written = {path: path.stat().st_mtime_ns for path in kept.glob("*/*.parquet")}
    shutil.rmtree(lost)
    assert simlab(line).found("rating") == first.found("rating")
    assert {path: path.stat().st_mtime_ns for path in kept.glob("*/*.parquet")} == written


def test_a_newer_format_is_refused(simlab):
    simlab(f"{PIG} -n 4 -o out")
    manifest = json.loads(Path("out/run.json").read_text())
    Path("out/run.json").write_text(json.dumps(manifest | {"format_version": stored.FORMAT_VERSION + 1}))
    outcome = simlab("report out")
    assert outcome.code == 2 and "Upgrade simlab" in outcome.err


def test_reporting_on_a_run_does_not_load_its_strategy(simlab):
    Path("bot.py").write_text("def choose(decision):\n    return decision.moves[-1]\n")
    simlab("run pig -n 4 -j 1 -s bot.py -o out --no-report")
    Path("bot.py").write_text("open('ran', 'w')\n")
    assert simlab("report out").code == 0 and not Path("ran").exists()
