"""Run these with `pytest`."""

from pathlib import Path

import simlab
from simlab import kit

GAME = Path(__file__).parent


def test_the_game_passes_the_conformance_suite() -> None:
    simlab.check(GAME)


def test_kept_dice_stay_and_the_rest_are_rolled() -> None:
    game = kit.Trial(GAME)
    game.rig(2, 2, 5, 6, 1, 5, 5, 5)
    game.play("throw", "keep 2 2", "throw")
    assert game.dice == [2, 2, 5, 5, 5]
    game.play("fill Full house")
    assert game.scores == [25] and game.round == 2


def test_the_third_roll_must_be_scored() -> None:
    game = kit.Trial(GAME)
    game.play("throw", "keep none", "throw", "keep none", "throw")
    assert len(game.moves) == 13 and all(move.startswith("fill") for move in game.moves)
