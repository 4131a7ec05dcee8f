"""Run these with `pytest`."""

from pathlib import Path

import simlab
from simlab import kit

GAME = Path(__file__).parent


def test_the_game_passes_the_conformance_suite() -> None:
    simlab.check(GAME)


def test_only_tiles_that_can_add_up_to_the_roll_are_offered() -> None:
    game = kit.Trial(GAME)
    game.set(owed=6, is_shut=[False, False, True, *[False] * 7])
    assert game.moves == ["shut 5", "shut 6"]
    game.play("shut 5", "shut 1")
    assert game.scores == [8] and game.moves == ["roll the dice"]


def test_the_last_tile_ends_the_game() -> None:
    game = kit.Trial(GAME)
    game.set(owed=9, is_shut=[*[True] * 9, False])
    game.play("shut 9")
    assert game.ending == "shut" and game.scores == [45]
