"""Runs that simlab 0.1.0 stored, in the modes whose rules have gained a key since. Never remake them."""

import json
import shutil
from pathlib import Path

import pytest

from tests.support import stored_rows

COMMANDS = {
    "ave-roma": "-p 3 -s greedy",
    "minerva": "-p 2 -s random",
    "rome-and-roll": "--difficulty normal+exchange -s greedy",
}
each_run = pytest.mark.parametrize("game", ["minerva"])
"""Of `random`, which plays as it did."""


@pytest.fixture
def old(simlab, game):
    return Path(shutil.copytree(Path(__file__).with_name("released") / game, "old"))


def edit_manifest(folder, **changes):
    manifest = json.loads((folder / "run.json").read_bytes())
    (folder / "run.json").write_text(json.dumps(manifest | changes))


@pytest.mark.parametrize("game", ["ave-roma", "rome-and-roll"])
def test_one_of_bots_that_are_gone_is_reported_on_and_names_the_release_that_replays_it(simlab, old, game):
    before = stored_rows(old)
    assert simlab("report old").code == simlab("compare old old").code == 0
    for line in ("replay old 0", f"run {game} {COMMANDS[game]} -c old -n 40 -o old"):
        outcome = simlab(line)
        assert outcome.code == 2 and "use simlab 0.1.0" in outcome.err
    assert stored_rows(old) == before


@each_run
def test_it_replays(simlab, old):
    assert "This matches the stored result." in simlab("replay old 0").out


@each_run
def test_its_config_plays_the_same_games_again(simlab, old, game):
    games = len(stored_rows(old)["games"])
    assert simlab(f"run {game} {COMMANDS[game]} -c old -n {games} -o new -j 1 --no-report").code == 0
    assert stored_rows("new") == stored_rows(old)


@each_run
def test_it_goes_on(simlab, old, game):
    before = stored_rows(old)["games"]
    assert simlab(f"run {game} {COMMANDS[game]} -c old -n {len(before) + 2} -o old -j 1 --no-report").code == 0
    assert stored_rows(old)["games"][:-2] == before


@pytest.mark.parametrize(
    ("game", "ruling"),
    [("ave-roma", "played_cards_can_be_spent=false"), ("rome-and-roll", "exchange_takes_die_goods=false")],
)
def test_its_config_keeps_the_reading_that_it_was_played_by(simlab, old, game, ruling):
    assert simlab(f"run {game} -s random -c old -n 4 -o new --no-report").code == 0
    key = ruling.partition("=")[0]
    assert json.loads(Path("new/run.json").read_bytes())["config"]["settings"]["rulings"][key] is True


@pytest.mark.parametrize("game", ["minerva"])
def test_other_rules_are_still_refused(simlab, old, game):
    command = f"run {game} {COMMANDS[game]} -c old -n 20 -o old"
    edit_manifest(old, rules_version=0)
    assert "the rules' version changed" in simlab(command).err
    edit_manifest(old, rules_version=1, simlab_version=simlab("--version").out.split()[1])
    assert "the rules' source code changed" in simlab(command).err
