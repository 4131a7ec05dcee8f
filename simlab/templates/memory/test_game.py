"""Run these with `pytest`."""

from pathlib import Path

import simlab
from simlab import kit

GAME = Path(__file__).parent


def test_the_game_passes_the_conformance_suite() -> None:
    simlab.check(GAME)


def test_a_pair_is_taken_and_two_others_are_turned_back() -> None:
    game = kit.Trial(GAME)
    game.set(table=["Fox", "Bell", "Fox", "Bell"])
    game.play("turn 1", "turn 2", "turn 3", "turn 1")
    assert game.table[:4] == [None, "Bell", None, "Bell"] and game.moves == ["turn 2", "turn 4"] and game.round == 3
