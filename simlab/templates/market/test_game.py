"""Run these with `pytest`."""

from pathlib import Path

import simlab
from simlab import kit

GAME = Path(__file__).parent


def test_the_game_passes_the_conformance_suite() -> None:
    simlab.check(GAME)


def test_a_card_that_is_taken_is_kept() -> None:
    game = kit.Trial(GAME, players=2)
    card = game.market[0]
    game.play(f"take {card}")
    assert game.kept == [[card], []]
