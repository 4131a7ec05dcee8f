"""Whole games in words, to be read against the rulebook. A change to the rules shows here as a changed line.

A competent game is kept as its moves, so no bot's change alters it. Delete a .moves file to have it played anew.
"""

import pytest

from simlab.checks.conformance import table_for
from simlab.engine.kernels import pack, unpack
from simlab.engine.replay import narrate, steps, story
from simlab.games import find_game, game_names
from tests.support import ROOT, setup_of

FOLDER = ROOT / "tests" / "playthroughs"
COMPETENT = "expert"
MODES = [
    (name, players)
    for name in game_names()
    for players in find_game(name).players
    if players in (1, find_game(name).default_players)
]
each_mode = pytest.mark.parametrize(("name", "players"), MODES)


@pytest.fixture
def updating(request):
    return request.config.getoption("--update-playthroughs")


@pytest.fixture
def choices(name, players, updating):
    path = FOLDER / f"{name}-{players}p-competent.moves"
    if updating and not path.exists():
        table = table_for(setup_of(name, players), COMPETENT)
        chosen = [step.move for step in steps(table, table.deal([0])) if step.chosen]
        path.write_text("".join(" ".join(map(str, unpack(move))) + "\n" for move in chosen))
    return [pack(*map(int, line.split())) for line in path.read_text().splitlines()]


def check(lines, path, updating):
    played = "\n".join(lines).strip() + "\n"
    if updating:
        path.write_text(played, encoding="utf-8")
    assert played == path.read_text(encoding="utf-8"), "If the change is meant, run pytest --update-playthroughs"


@each_mode
def test_the_random_playthrough_is_unchanged(name, players, updating):
    table = table_for(setup_of(name, players), "random")
    check(narrate(table, table.deal([0], followed=True)), FOLDER / f"{name}-{players}p.txt", updating)


@each_mode
def test_the_competent_playthrough_is_unchanged(name, players, choices, updating):
    table = table_for(setup_of(name, players), "random")
    batch = table.deal([0], followed=True)
    check(story(table, batch, choices), FOLDER / f"{name}-{players}p-competent.txt", updating)
    assert batch.matches[0].decisions == len(choices)
