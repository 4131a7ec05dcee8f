import json
import subprocess
import sys
from pathlib import Path

import polars as pl
import pytest

from simlab import __version__
from simlab.amounts import count_of
from simlab.games import game_names

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("text", ["1000000", "1e6", "1M", "1m", "1,000,000", "1000k", "1_000_000", "0.001e9"])
def test_a_million_can_be_written_in_many_ways(text):
    assert count_of(text) == 1_000_000


def test_version_games_and_show(simlab):
    assert simlab("--version").out == f"simlab {__version__}\n"
    assert [game["name"] for game in simlab("games --json").json["games"]] == game_names()
    keys = {each["key"]: each for each in simlab("show Rome_and_Roll --json --set solo.road_points=3").json["keys"]}
    assert (keys["solo.road_points"]["source"], keys["solo.road_points"]["range"]) == ("edited", "0 to 200")
    assert (keys["blueprints.villa.cost"]["source"], keys["levels.hard.seals"]["source"]) == ("stand-in", "confirmed")
    assert "adjacent empty" in simlab("show rome-and-roll --effects").out


def test_listing_games_and_showing_a_config_load_no_compiler():
    script = (
        "import sys; from simlab.games import *; [find_game(name).config() for name "
        "in game_names()]; assert 'numba' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=True)


@pytest.mark.parametrize("name", game_names())
def test_every_game_runs_to_parquet_and_a_report_and_replays(simlab, name):
    outcome = simlab(f"run {name} -n 60 -o out --json")
    games, players = (pl.read_parquet(f"out/{table}/*.parquet") for table in ("games", "players"))
    assert games["game_id"].to_list() == list(range(60))
    assert {"deal_id", "rounds", "decisions", "end"} <= set(games.columns)
    assert {"seat", "character", "strategy", "rank"} <= set(players.columns)
    assert players.select(pl.sum_horizontal(pl.col("^score_.*$")) == pl.col("score")).to_series().all()
    assert players.group_by("game_id").agg(pl.col("win").sum())["win"].to_list() == pytest.approx([1] * 60)
    by_seat = players.group_by("seat").agg(pl.col("win").mean())
    assert {int(seat): each["estimate"] for seat, each in outcome.found("seat").items()} == pytest.approx(
        dict(by_seat.rows())
    )
    assert all(
        {"topic", "subject", "estimate", "low", "high", "n", "verdict"} <= set(each)
        for each in outcome.json["findings"]
    )
    assert json.loads(Path("out/run.json").read_text(encoding="utf-8"))["config"]["settings"]
    assert Path("out/report.html").read_text(encoding="utf-8").count("<img alt=") >= 3
    assert simlab("report out --json --no-report").json["findings"] == outcome.json["findings"]
    assert f"Seat 1 scores {players.filter(game_id=7, seat=1)['score'].item()} " in simlab("replay out 7").out


@pytest.mark.parametrize("name", game_names())
@pytest.mark.parametrize("command", ["dice {} -n 24", "difficulty {} -n 24 -s random -s greedy"])
def test_dice_and_difficulty_answer_for_every_game(simlab, name, command):
    outcome = simlab(command.format(name))
    assert outcome.code == 0 and ("Report: " in outcome.out or " has no " in outcome.out)


def test_a_default_folder_is_named_by_game_label_and_settings(simlab):
    folders = [
        simlab(f"run pig -n 10 --json --no-report {more}").json["path"]
        for more in ("", "-j 1", "--set goal=50", "--label A/b")
    ]
    assert folders[0] == folders[1] != folders[2] and Path(folders[3]).name.startswith("pig-a-b-")


def test_a_runs_folder_stands_for_its_config(simlab):
    simlab("run pig -n 10 --set goal=30 -o short --no-report")
    assert simlab("show pig -c short --json").json["keys"][0]["value"] == 30
    assert "another game" in simlab("show rome-and-roll -c short").err


def test_one_strategy_can_face_three_of_another(simlab):
    findings = simlab("run rome-and-roll -n 48 -s greedy -s random -s random -s random --json --no-report").json[
        "findings"
    ]
    assert [(each["subject"], each["n"]) for each in findings if each["topic"] == "strategy"] == [
        ("greedy", 48),
        ("random", 144),
    ]


@pytest.mark.parametrize(
    "line", ["run rome-and-roll -p 2", "run rome-and-roll -p 1", "dice rome-and-roll", "compare pig --variant goal=9"]
)
def test_a_single_game_still_gives_a_report(simlab, line):
    assert simlab(f"{line} -n 1 --json").json["findings"]


def test_capped_games_are_counted_and_shown(simlab):
    outcome = simlab("run pig -n 200 --set round_cap=2 --no-report")
    assert "hit the length cap" in outcome.out and "200 games" in outcome.out


def test_replaying_a_game_that_is_not_there(simlab):
    simlab("run pig -n 10 -o out --no-report")
    assert simlab("replay out 10").code == 2


def test_bench_times_each_strategy_and_each_count_of_cores(simlab):
    findings = simlab("bench pig -s random -s hold --seconds 0.02 -j 2 --json").json["findings"]
    speeds = {each["strategy"]: each for each in findings if each["topic"] == "speed"}
    usual = simlab("run pig -s hold -n 2000 --json --no-report").found("length")["decisions"]["estimate"]
    assert speeds["hold"]["decisions"] / speeds["hold"]["estimate"] == pytest.approx(usual, rel=0.3)
    assert [each["cores"] for each in findings if each["topic"] == "stored_speed"] == [1, 2]
    assert {each["topic"] for each in findings} >= {"first_game", "speed"} and set(speeds) == {"random", "hold"}
