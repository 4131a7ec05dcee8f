"""Run these with `pytest`."""

from pathlib import Path

import simlab
from simlab import kit

GAME = Path(__file__).parent


def test_the_game_passes_the_conformance_suite() -> None:
    simlab.check(GAME)


def test_a_called_bet_goes_to_the_higher_card() -> None:
    game = kit.Trial(GAME)
    game.set(0, hand=["Queen"])
    game.set(1, hand=["King"])
    game.play("check", "bet", "call")
    assert game.ending == "showdown" and game.scores == [-2, 2]


def test_a_fold_loses_the_ante() -> None:
    game = kit.Trial(GAME)
    game.play("bet")
    assert game.moves == ["call", "fold"]
    game.play("fold")
    assert game.scores == [1, -1]
