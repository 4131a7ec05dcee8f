"""A designer's own game: the scaffold, the tutorial, their mistakes, and the debug switch."""

import re
import subprocess
import sys
from pathlib import Path

import polars as pl
import pytest

import simlab as api
from tests.support import code_blocks, in_a_process

TUTORIAL = "new-game.md"


@pytest.fixture
def race(simlab):
    """The scaffold, and a way to edit it that returns the line of the edit."""
    assert simlab("new race").code == 0
    path = Path("race/game.py")

    def edit(old, new):
        text = path.read_text()
        path.write_text(text.replace(old, new, 1))
        return text[: text.index(old)].count("\n") + 1

    return edit


@pytest.fixture
def night_market(simlab):
    Path("night-market/config").mkdir(parents=True)
    characters, levels = code_blocks(TUTORIAL, "csv")
    files = {
        "game.py": "\n\n".join(code_blocks(TUTORIAL, "python")),
        "config/game.toml": code_blocks(TUTORIAL, "toml")[0],
        "config/characters.csv": characters,
        "config/levels.csv": levels,
    }
    for name, text in files.items():
        Path("night-market", name).write_text(text)
    return files


def test_the_scaffold_passes_its_own_tests(race):
    ran = subprocess.run([sys.executable, "-m", "pytest", "-q", "race"], **in_a_process(), capture_output=True)
    assert ran.returncode == 0 and "2 passed" in ran.stdout, ran.stdout


@pytest.mark.parametrize("name", ["race", "Roma", "..."])
def test_new_overwrites_nothing_and_hides_no_game(simlab, race, name):
    race("WALK, SPRINT", "WALK,  SPRINT")
    assert simlab("new", name).code == 2 and "WALK,  SPRINT" in Path("race/game.py").read_text()


def test_the_tutorial_is_short_and_its_commands_run(simlab, night_market):
    assert sum(len(text.splitlines()) for text in night_market.values()) < 150
    for line in code_blocks(TUTORIAL, "sh")[1].splitlines():
        outcome = simlab(line.removeprefix("simlab "), "--json")
        assert outcome.code == 0, (line, outcome.err)
        if " run " in line:
            assert outcome.found("character")["Jeweller"]["verdict"] == "high"
        if " difficulty " in line:
            rates = [each["estimate"] for each in outcome.found("difficulty", strategy="greedy").values()]
            assert rates[0] > rates[1] > rates[2] > 0
        if " tournament " in line:
            ratings = [
                each["estimate"]
                for each in map(outcome.found("rating").get, ("random", "greedy", "mcts:iterations=200"))
            ]
            assert ratings == sorted(ratings)


@pytest.mark.parametrize(
    "line",
    [
        "show race",
        "init race copy",
        "impact race",
        "sensitivity race",
        "compare race --variant walk=4 -n 100",
        "tune race --vary walk=2..4 --target seats --trials 2 -n 100",
        "train race -n 2000 -o race/strategies/greedy.toml",
    ],
)
def test_every_command_takes_a_folder(simlab, race, line):
    outcome = simlab(line)
    assert outcome.code == 0, outcome.err


def test_a_run_replays_from_elsewhere_and_is_reported_on_without_its_game(simlab, race, monkeypatch):
    simlab("run race -n 20 -o a/out --no-report")
    monkeypatch.chdir("a")
    assert re.search(r"Seat 1 (walks|sprints): steps \[", simlab("replay out 3").out)
    Path("../race/game.py").write_text("open('ran', 'w')\n")
    assert simlab("report out").code == 0 and not Path("ran").exists()


def test_an_edit_takes_effect_and_is_refused_the_old_folder(simlab, race):
    before = simlab("run race -n 200 -s random -o out --json --no-report").found("length")["rounds"]["estimate"]
    race("+= components.walk", "+= components.walk * 9")
    assert "rules' source code changed" in simlab("run race -n 200 -s random -o out").err
    assert simlab("run race -n 200 -s random --json --no-report").found("length")["rounds"]["estimate"] < before / 2


@pytest.mark.parametrize(
    ("old", "new", "code", "cause"),
    [
        ("seat = state.to_move", "seat = = 1", 2, "SyntaxError"),
        ("furthest = 0", "furthest = state.stpes[0]", 2, "stpes"),
        ("furthest = 0", "furthest = len([1, 2]) + missing", 2, "missing"),
        ("components[key] = value", "components.finish = 1 // 0", 2, "ZeroDivisionError"),
        (
            "def legal_moves(state: State, components: Components, moves: Moves)",
            "def legal_moves(state: State)",
            2,
            "annotations",
        ),
        ("state.steps[seat] += components.walk", "state.steps[seat + 4] += 1", 1, "IndexError"),
        ("state.steps[seat] += components.walk", "state.steps[seat - 1] += 1", 1, "IndexError"),
        ('return f"Seat', 'return state.nothing + f"Seat', 1, "AttributeError"),
    ],
)
def test_check_tells_a_mistake_by_the_designers_line(simlab, race, old, new, code, cause):
    line = race(old, new) - old.startswith("def ")
    outcome = simlab("check race")
    assert outcome.code == code and f"game.py, line {line}" in outcome.err and cause in outcome.err, outcome.err


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("def score(", "def scores(", "does not define `score`"),
        ("@kernel\ndef apply", "def apply", "under @kernel"),
        ("GAME = ", "PLAY = ", "must set `GAME"),
        ("players=range(2,", "players=range(1,", "solo_bot"),
        ("kit.offer(moves, SPRINT)", "kit.offer(moves, WALK)", "offered twice"),
        ("        end_round(state, components)", "        state.to_move = 0", "never ends"),
    ],
)
def test_check_names_what_a_game_lacks(simlab, race, old, new, cause):
    race(old, new)
    outcome = simlab("check race")
    assert outcome.code and cause in outcome.err, outcome.err


def test_debug_reaches_a_breakpoint_with_the_state_at_hand(simlab, race, monkeypatch):
    race("    furthest = 0\n", "    furthest = 0\n    breakpoint()\n")
    seen = []
    monkeypatch.setattr(sys, "breakpointhook", lambda: seen.append(sys._getframe(1).f_locals["state"].round_number))
    outcome = simlab("run race -n 1 -s random --debug --json --no-report")
    assert seen == list(range(1, int(outcome.found("length")["rounds"]["estimate"]) + 1))


@pytest.mark.parametrize("game", ["night-market", "pig", "roma", "minerva"])
def test_uncompiled_rules_play_the_same_games(night_market, game):
    options = {"games": 2, "strategies": ["greedy", "random"], "players": 2}
    compiled, plain = (api.run(game, **options, debug=debug, out=f"out{debug}") for debug in (False, True))
    assert compiled.table("players").collect().equals(plain.table("players").collect())


def test_an_installed_package_registers_a_game(simlab, race, monkeypatch):
    Path("site/relay-1.0.dist-info").mkdir(parents=True)
    Path("site/relay-1.0.dist-info/METADATA").write_text("Metadata-Version: 2.1\nName: relay\nVersion: 1.0\n")
    Path("site/relay-1.0.dist-info/entry_points.txt").write_text("[simlab.games]\nrelay-race = relay\n")
    Path("race").rename("site/relay")
    Path("site/relay/game.py").rename("site/relay/__init__.py")
    monkeypatch.syspath_prepend("site")
    assert "relay-race" in simlab("games").out
    assert simlab("run Relay_Race -n 30 -o out --json --no-report").json["game"] == "relay-race"
    assert len(pl.read_parquet("out/games/*.parquet")) == 30 and simlab("replay out 0").code == 0
