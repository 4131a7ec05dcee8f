"""A run of each released format stays readable. Never remake these folders: add one for a new format."""

import json
import shutil
from pathlib import Path

import polars as pl
import pytest

import simlab as api
from simlab.runs.format import FORMAT_VERSION
from simlab.runs.parts import TABLES

each_format = pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))


@pytest.fixture
def old(simlab, version):
    return Path(shutil.copytree(Path(__file__).with_name(f"format-{version}"), "old"))


@each_format
def test_an_old_run_opens_whole_and_is_reported_on(simlab, old):
    run = api.open_run(old)
    assert not run.warnings or all("not learnt" in warning for warning in run.warnings)
    for table in TABLES:
        assert run.table(table).collect().equals(pl.read_parquet(old / table / "*.parquet"))
    wins = pl.read_parquet(old / "players" / "*.parquet")["win"]
    found = simlab("report old --json").found("difficulty")["hard"]
    assert (found["estimate"], found["n"]) == (wins.mean(), len(wins)) and 0 < wins.mean() < 1
    assert simlab("compare old old").code == 0


@pytest.mark.parametrize("version", [1])
def test_an_old_runs_report_offers_no_refused_replay_and_blames_no_edit_on_the_designer(simlab, old):
    stored = json.loads((old / "run.json").read_bytes())
    stored["facts"]["edited"], stored["strategies"][0]["spec"] = True, "greedy"
    (old / "run.json").write_text(json.dumps(stored))
    assert "differs from the game's own config." in simlab("report old").out
    assert simlab("replay old 0").code and "simlab replay" not in (old / "report.html").read_text(encoding="utf-8")


@each_format
def test_an_old_runs_config_still_plays(simlab, old):
    assert simlab("run rome-and-roll -c old -n 4 -o new --no-report").code == 0
    was, now = (json.loads(Path(folder, "run.json").read_bytes())["config"] for folder in ("old", "new"))
    assert now["settings"]["solo"]["road_points"] == 3 and now["stand_ins"] == was["stand_ins"]
    for table, rows in was["tables"].items():
        assert all(row.items() <= kept.items() for row, kept in zip(rows, now["tables"][table], strict=True))
