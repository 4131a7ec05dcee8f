"""Games written as kernels, with the released kit: every command, a designer's mistakes, and the debug switch."""

import re
import shutil
import sys
from functools import partial
from pathlib import Path

import polars as pl
import pytest

import simlab as api
from tests.support import edited

RELEASED = Path(__file__).with_name("released")


@pytest.fixture
def race(simlab):
    """The game, and a way to edit it that returns the line of the edit."""
    shutil.copytree(RELEASED / "race", "race")
    return partial(edited, Path("race/game.py"))


@pytest.fixture
def night_market(simlab):
    shutil.copytree(RELEASED / "night-market", "night-market")


def test_a_game_on_the_released_kit_is_played_and_reported_on(simlab, night_market):
    assert simlab("check night-market").code == simlab("dice night-market -n 200").code == 0
    assert simlab("run night-market --json --no-report").found("character")["Jeweller"]["verdict"] == "high"
    levels = simlab("difficulty night-market -s greedy -n 500 --json").found("difficulty")
    rates = [each["estimate"] for each in levels.values()]
    assert rates[0] > rates[1] > rates[2] > 0


@pytest.mark.parametrize(
    ("slip", "remedy"),
    [
        ("furthest = [1, 2].pop()", "array in the state"),
        ("furthest = WORTH[0]", "can be a tuple"),
        ("furthest = len(str(1))", "Number the words"),
        ("furthest = {1: 2}[1]", "index it by a number"),
        ("furthest = state.stpes[0]", "no field `stpes`"),
        ("furthest = end_round(state, components)", "Use a loop"),
        ("furthest = helper()", "Put @kernel on `helper`"),
        ("furthest = random.randint(1, 6)", "kit.draw"),
        ("furthest = max(each for each in state.steps)", "`for` loop"),
        ("furthest = max(None, 1)", "kit.NONE"),
    ],
)
def test_a_common_slip_in_a_kernel_is_told_with_its_remedy(simlab, race, slip, remedy):
    race("GAME = ", "import random\nWORTH, helper = [1], lambda: 1\nGAME = ")
    line = race("furthest = 0", slip)
    outcome = simlab("run race -s random -n 2")
    assert outcome.code == 2 and f"line {line}:" in outcome.err and remedy in outcome.err, outcome.err


@pytest.mark.parametrize(
    "line",
    [
        "show race",
        "init race copy",
        "impact race",
        "sensitivity race",
        "compare race --variant walk=4 -n 100",
        "tune race --vary walk=2..4 --target seats --trials 2 -n 100",
        "train race -n 2000 -o race/strategies/ladder.npz",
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
