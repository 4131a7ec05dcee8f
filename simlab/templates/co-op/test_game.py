"""Run these with `pytest`."""

from pathlib import Path

import simlab
from simlab import kit

GAME = Path(__file__).parent


def test_the_game_passes_the_conformance_suite() -> None:
    simlab.check(GAME)


def test_a_clue_tells_which_cards_fit_and_which_do_not() -> None:
    game = kit.Trial(GAME)
    game.set(1, hand=["Red 1", "Blue 1", "Red 4", "Green 2", "White 5"])
    game.play("name red")
    first, second = (slot.may_be for slot in list(game.rules.hand[1].slots)[:2])
    assert {card.colour for card in first} == {"red"} and len(second) == 20 and game.clues == 7


def test_the_third_mistake_ends_the_game_and_keeps_the_score() -> None:
    game = kit.Trial(GAME)
    game.set(0, hand=["Red 1", "Red 4", "Red 4", "Red 5", "Red 3"])
    game.set(1, hand=["Blue 5", "Blue 4", "Blue 4", "Blue 3", "Blue 3"])
    game.play("play 1", "play 1", "play 2", "play 2")
    assert game.ending == "mistakes" and game.scores == [1, 1]
