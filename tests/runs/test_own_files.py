"""Whatever a designer's code loads is part of the run, and `~` is the home folder wherever a path comes in."""

import shutil
from pathlib import Path, PureWindowsPath

import pytest

import simlab as api
from simlab.games import find_game
from simlab.runs.arguments import plan_of
from simlab.runs.stored import open_run
from simlab.runs.worker_bundle import bundle_of
from simlab.runs.workers import Workers
from tests.support import ROOT, edited, stored_rows

RUN = "run race -n 20 -j 1 --no-report --json"
HERE = "from pathlib import Path\nHERE = Path(__file__).parent\n"
WALKS = {
    "read": ("walk.txt", "", "WALK_BY = int((HERE / ('walk' + '.txt')).read_text())", "WALK_BY"),
    "imported": ("parts/walk.py", "BY = ", "from parts.walk import BY", "BY"),
    "in build": ("walk-4.txt", "", "", "int((HERE / f'walk-{players}.txt').read_text())"),
    "by polars": ("data/walk.csv", "by\n", "import polars", "polars.read_csv(HERE / 'data' / 'walk.csv').item()"),
    "by its bare name": ("../walk.txt", "", "BY = int(open('walk.txt').read())", "BY"),
}
PICKS = {
    "at the top": "PICK = int((HERE / ('pick' + '.txt')).read_text())\ndef choose(d):\n    return d.moves[PICK]",
    "in play": "def choose(d):\n    return d.moves[int((HERE / 'pick.txt').read_text())]",
}


@pytest.fixture(autouse=True)
def race(simlab):
    shutil.copytree(ROOT / "tests/own_games/released/race", "race")


def write(path, text):
    Path(path).parent.mkdir(exist_ok=True)
    Path(path).write_text(text)


@pytest.mark.parametrize("how", WALKS)
def test_a_file_that_a_game_loads_makes_a_new_run_and_goes_with_it(simlab, how):
    name, lead, head, value = WALKS[how]
    edited(Path("race/game.py"), "SEATS, SIDES", f"{HERE}{head}\nSEATS, SIDES")
    edited(Path("race/game.py"), "    return components", f"    components.walk = {value}\n    return components")
    write(f"race/{name}", f"{lead}1")
    first = simlab(f"{RUN} -s random").json["path"]
    bundle = bundle_of(plan_of("race", 1, None, 0, "random", (), False, None, (), (), "", False, Workers()))
    write(f"race/{name}", f"{lead}9")
    second = simlab(f"{RUN} -s random").json["path"]
    assert stored_rows(first) != stored_rows(second) and simlab(f"{RUN} -s random").json["path"] == second
    assert "rules' source code changed" in simlab(f"{RUN} -s random -n 40 -o {first}").err
    assert bundle.unpacked().setup.components.walk == 1
    assert ("matches the stored result" in simlab(f"replay {first} 0").out) == (how != "by its bare name")


@pytest.mark.parametrize("when", PICKS)
def test_a_strategys_data_file_makes_a_new_run_and_is_kept(simlab, when):
    write("bots/mine.py", HERE + PICKS[when])
    write("bots/pick.txt", "0")
    first = simlab(f"{RUN} -s bots/mine.py").json["path"]
    write("bots/pick.txt", "1")
    assert stored_rows(first) != stored_rows(simlab(f"{RUN} -s bots/mine.py").json["path"])
    assert "matches the stored result" in simlab(f"replay {first} 0").out


def test_a_file_that_only_play_reveals_stops_the_run_and_a_strategys_own_log_does_not(simlab):
    write("pick.txt", "0")
    write("late.py", HERE + PICKS["in play"].replace("'pick.txt'", "('pick' + '.txt')"))
    assert "pick.txt during play" in simlab(f"{RUN} -s late.py").err
    write("logs.py", "def choose(d):\n    open('moves.log', 'a').write('x')\n    return d.moves[0]")
    first = simlab(f"{RUN} -s logs.py").json["path"]
    assert simlab(f"{RUN} -s ./race/../logs.py -o {first}").code == 0


def test_strategies_with_one_stem_are_each_kept(simlab):
    texts = {"mine.py": "def choose(d):\n    return d.moves[0]", "mine.toml": "[weights]\npoints = 2\n"}
    for name, text in texts.items():
        write(name, text)
    folder = Path(simlab(f"{RUN} -s mine.py -s mine.toml").json["path"])
    assert {path.name: path.read_text() for path in folder.rglob("mine.*")} == texts


def test_the_rules_digest_is_the_same_on_every_system(monkeypatch):
    write("race/Tiles.py", "TILES = 3\n")
    digest = find_game("race").rules_digest
    Path("race/._game.py").write_bytes(b"\0\5\26\7Mac OS X")
    monkeypatch.setattr(type(Path()), "__lt__", lambda one, other: PureWindowsPath(one) < PureWindowsPath(other))
    assert find_game("race").rules_digest == digest


def test_a_tilde_is_the_home_folder(simlab, monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(home := tmp_path / "home"))
    write(home / "short.toml", "finish = 5")
    write(home / "mine.py", "def choose(d):\n    return d.moves[0]")
    shutil.move("race", home)
    run = api.run("~/race", games=8, strategies="~/mine.py", config="~/short.toml", out="~/r1", jobs=1)
    assert run.path == api.open_run("~/r1").path == home / "r1"
    assert simlab("run ~/race -s random -n 4 -j 1 --no-report -c ~/r1 --out=~/r2").code == 0
    assert not Path("~").exists() and "home folder" in simlab("run pig -s random -o ~nobody-here/r").err
    shutil.copytree(home / "r1", "~/r2")
    assert open_run(Path("~/r2")).table("games").collect().height == 8
