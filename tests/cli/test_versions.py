"""A week of versions: listing them, naming them, cleaning them away, and replaying one after its rules are edited."""

import io
import json
import os
import re
import shutil
import sys
import time
from pathlib import Path
from urllib.parse import unquote

import polars as pl
import pytest

import simlab as api
from simlab.runs.folder import writing_to
from tests.support import ROOT, edited

PIG = "run pig -s hold -n 200 -j 1 --no-report --json"
SHIPPED_GOAL = 100
FIRST_MOVE = "def choose(decision):\n    return decision.moves[0]\n"


def listed(simlab, *more):
    return simlab("runs --json", *more).json["runs"]


def backdate(folder, days):
    """As if an earlier simlab had stored it then."""
    Path(folder, "summary.json").unlink()
    os.utime(Path(folder, "run.json"), (time.time() - days * 86400,) * 2)


def test_the_list_says_what_each_run_was_and_how_it_came_out(simlab):
    first = simlab(PIG, "--label", "first try").json["path"]
    simlab(f"{PIG} --set goal=10 -o short")
    simlab("sweep pig -s hold -n 50 -j 1 --no-report --set head_start=1 --vary goal=20,30 --label sweep")
    one, two, three = listed(simlab)
    assert [one[key] for key in ("path", "game", "label", "games", "changes")] == [first, "pig", "first try", 200, []]
    assert two["changes"] == [{"key": "goal", "was": SHIPPED_GOAL, "now": 10}] and two["strategies"] == ["hold"]
    won = pl.read_parquet("short/players/*.parquet").filter(seat=1)["win"].mean()
    assert two["headline"].startswith(f"Seat 1 wins {won:.1%}")
    assert (three["command"], three["games"], three["label"]) == ("sweep", 100, "sweep") and three["headline"]
    assert [each["key"] for each in three["changes"]] == ["head_start"]
    text = simlab("runs").out
    assert "[first try]" in text and "goal from 100 to 10" in text and first in text
    assert [each["path"] for each in listed(simlab, "First_Try")] == [first] and len(listed(simlab, "pig")) == 3


def test_runs_with_no_summary_are_listed_alike_and_other_programs_files_are_not(simlab):
    made = simlab(f"{PIG} --set goal=10").json["path"]
    (before,) = listed(simlab)
    Path(made, "summary.json").write_text("{")
    shutil.copytree(ROOT / "tests/runs/format-1", "reports/old")
    backdate(made, 1)
    Path("other").mkdir()
    Path("other/run.json").write_text('{"name": "another tool"}')
    found = {each["path"]: each for each in listed(simlab)}
    assert found.pop(made) | {"date": ""} == before | {"date": ""}
    assert [(path, each["game"], each["games"]) for path, each in found.items()] == [
        (str(Path("reports/old")), "rome-and-roll", 12)
    ]


def test_an_extended_run_keeps_its_place_its_tolerance_and_its_exports_current(simlab):
    simlab(f"{PIG} -o a --tolerance 7 --format csv")
    simlab(f"{PIG} -o b --seed 1")
    simlab(f"{PIG} -o a --tolerance 7 -n 400")
    assert [each["path"] for each in listed(simlab)] == ["a", "b"]
    assert simlab("report a --json --no-report --format xlsx").json["tolerance"] == 0.07
    assert pl.read_csv("a/findings.csv", infer_schema=False)["n"][0] == "400"


def test_a_label_or_last_stands_for_a_run(simlab):
    simlab(f"{PIG} --label v1 --set goal=20")
    long = simlab(f"{PIG} --label v2 --set goal=50").json["path"]
    newer = simlab(f"{PIG} --label v1 --set goal=30").json["path"]
    assert simlab("report v2 --json --no-report").json["path"] == long == str(api.open_run("V2").path)
    again = simlab("report v1 --json --no-report")
    assert again.json["path"] == newer and "the newest of 2" in again.err
    compared = simlab("compare last v2 --json --no-report").json
    assert compared["variants"] == {"v2": [{"key": "goal", "was": 30, "now": 50}]}
    assert f"game 3 of {newer}" in simlab("replay last 3").out
    assert simlab("show pig goal -c v2 --changed --json").json["keys"][0]["value"] == 50
    wrong = simlab("report v22")
    assert wrong.code == 2 and "Did you mean 'v2'" in wrong.err


def test_variants_can_be_named(simlab):
    Path("short.toml").write_text("goal = 20")
    line = "compare pig -s hold -n 50 -j 1 --json --no-report --variant"
    found = simlab(line, "v1.5 quick: goal=30;head_start=2", "--variant", "file:short.toml", "--variant", "goal=40")
    changes = {name: {each["key"]: each["now"] for each in values} for name, values in found.json["variants"].items()}
    assert changes == {"v1.5 quick": {"goal": 30, "head_start": 2}, "file": {"goal": 20}, "goal=40": {"goal": 40}}
    assert {each["variant"] for each in found.json["findings"]} == set(changes)
    assert "Two variants" in simlab(line, "a:goal=30", "--variant", "a:goal=40").err


def test_the_index_links_each_run_charts_them_and_overwrites_no_other_page(simlab):
    simlab(f"{PIG} --set goal=20 --label", "<b>#1")
    simlab("run pig -s hold -n 50 -j 1 -o", "my run #2")
    assert simlab("runs --index").code == 0
    page = Path("reports/index.html").read_text()
    links = [Path("reports", unquote(link)) for link in re.findall(r'<a href="(.*?)"', page)]
    assert [link.name for link in links if link.exists()] == ["report.html"] and "&lt;b&gt;#1" in page
    assert "<b>" not in page and re.findall(r'<img alt="[^"]*?(\w+), version by', page) == ["Seats"]
    simlab("runs --clean -y", "my run #2")
    assert Path("reports/index.html").read_text().count("<tr><td>") == 1
    Path("reports/index.html").write_text("mine")
    assert simlab("runs --index").code == 2 and Path("reports/index.html").read_text() == "mine"


@pytest.mark.parametrize(("answer", "goes"), [("", False), ("n\n", False), ("y\n", True)])
def test_cleaning_asks_first_and_spares_what_is_labelled_new_or_not_ours(simlab, monkeypatch, answer, goes):
    old, noted, new = (Path(simlab(f"{PIG} --seed {seed}").json["path"]) for seed in range(3))
    labelled, by_name = (Path(simlab(f"{PIG} {how}").json["path"]) for how in ("--label keep", "-o mine"))
    for folder in (old, noted, labelled, by_name):
        backdate(folder, 8)
    own = [noted / "notes.txt", noted / "games" / "mine.parquet", noted / "link"]
    own[0].write_text("mine"), own[1].write_text("mine"), own[2].symlink_to(new.absolute())
    monkeypatch.setattr(sys, "stdin", io.StringIO(answer))
    asked = simlab("runs --clean --older-than 1w").out.partition("[y/N]")[0]
    assert str(old) in asked and "notes.txt" in asked and str(labelled) not in asked
    assert old.exists() != goes and (noted / "run.json").exists() != goes and all(path.exists() for path in own)
    assert len(listed(simlab)) == (3 if goes else 5) and all(each["games"] == 200 for each in listed(simlab))


def test_cleaning_takes_a_whole_experiment_but_none_that_is_being_written(simlab):
    Path("mine.py").write_text(FIRST_MOVE)
    line = "compare pig -s mine.py -n 20 -j 1 --variant goal=30 --format csv --no-report --label trial --json"
    folder = Path(simlab(line).json["path"])
    with writing_to(folder):
        assert "Another simlab" in simlab("runs --clean -y trial").err
    for slip in ("--clean", "--older-than 3", "--clean --older-than soon", "--clean -y trial nothing", "--clean -y ."):
        assert simlab(f"runs {slip}").code == 2 and (folder / "experiment.json").exists(), slip
    assert simlab("runs --clean -y trial --json").json["removed"] == [str(folder)]
    assert not folder.exists() and Path("mine.py").exists()


def test_a_run_of_ones_own_game_replays_and_compares_after_its_files_are_edited(simlab):
    shutil.copytree(ROOT / "tests/own_games/released/race", "race")
    Path("mine.py").write_text(FIRST_MOVE)
    line = "run race -s mine.py -n 30 -j 1 --no-report --json --label"
    folder = Path(simlab(line, "before").json["path"])
    told = simlab("replay before 2").out
    edited(Path("race/game.py"), "\n\n", "\n\n# An edit.\n")
    setting = Path("race/config/game.toml")
    key, value = re.search(r"^(\w+) = (\d+)", setting.read_text(), re.M).groups()
    edited(setting, f"{key} = {value}", f"{key} = {int(value) + 1}")
    simlab(line, "after")
    assert [each["key"] for each in listed(simlab)[1]["changes"]] == ["rules", key]
    Path("mine.py").write_text("raise SystemError")
    shutil.rmtree("race")
    again = simlab("replay before 2")
    assert again.out == told and "runs the code that the run keeps" in again.err
    assert key in str(simlab("compare before after --json --no-report").json["variants"]["after"])
    for name in json.loads((folder / "sources.json").read_text()).values():
        (folder / "sources" / name).write_text("open('executed', 'w')")
    assert simlab("report before --no-report").code == simlab("runs").code == 0 and not Path("executed").exists()


def test_cleaning_and_repeating_spare_what_somebody_else_made_or_changed(simlab):
    line = (
        "tune pig -s hold -n 40 -j 1 --vary head_start=0..1 --target seats --label fix --format csv --no-report --json"
    )
    folder = Path(simlab(line).json["path"])
    simlab(f"{PIG} --label keep -o {folder / 'inner'}")
    own = {folder / name: "mine" for name in ("tuned.toml", "tuned-2027.toml", "report.md", "findings.csv")}
    for path, text in own.items():
        path.write_text(text)
    (folder / "screen-0123abcd.npz").write_bytes(b"")
    for _ in range(2):
        again = simlab(line).json
        assert [again["config"], *again["files"]] == [str(folder / "tuned-new.toml"), str(folder / "findings-new.csv")]
    assert simlab("runs --clean -y fix").code == 0
    assert set(folder.iterdir()) == {*own, folder / "inner"} and {path: path.read_text() for path in own} == own
    assert api.open_run(folder / "inner").table("games").collect().height == 200


def test_cleaning_by_age_keeps_to_reports_wherever_it_looks(simlab):
    old, by_name = (Path(simlab(f"{PIG} {how}").json["path"]) for how in ("", "-o mine"))
    backdate(old, 8), backdate(by_name, 8)
    simlab("runs --clean -y --older-than 7d --in", Path.cwd())
    assert not old.exists() and (by_name / "run.json").exists()


def test_no_label_hides_the_last_run(simlab):
    assert "newest run" in simlab(f"{PIG} --label Last").err
    simlab(f"{PIG} -o reports/last")
    backdate(Path("reports/last"), 1)
    assert simlab(f"{PIG} --seed 1").json["path"] == str(api.open_run("last").path)
