"""Run these with `pytest`."""

from pathlib import Path

import simlab
from simlab import kit

GAME = Path(__file__).parent


def test_the_game_passes_the_conformance_suite() -> None:
    simlab.check(GAME)


def test_picks_are_shown_together_and_then_the_hands_move_on() -> None:
    game = kit.Trial(GAME, players=3)
    for seat, other in enumerate(["Fig", "Melon", "Lamp"]):
        game.set(seat, hand=["Apple", other])
    game.play("pick Apple", "pick Apple")
    assert game.stall == [[], [], []]
    game.play("pick Apple")
    assert game.stall == [["Apple"]] * 3 and game.hand == [["Lamp"], ["Fig"], ["Melon"]]


def test_sets_helpers_and_a_shared_bonus() -> None:
    game = kit.Trial(GAME, players=2)
    game.set(0, stall=["Fig", "Fig", "Fig", "Grocer", "Beacon"])
    game.set(1, stall=["Lamp", "Lamp"])
    assert game.scores == [6 + 3 + 4, 2 + 4]
