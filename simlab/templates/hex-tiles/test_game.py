"""Run these with `pytest`."""

from pathlib import Path

import simlab
from simlab import kit

GAME = Path(__file__).parent


def test_the_game_passes_the_conformance_suite() -> None:
    simlab.check(GAME)


def test_a_full_line_of_one_number_scores_that_for_each_tile() -> None:
    game = kit.Trial(GAME)
    game.set(board={"c1": "923", "d1": "964", "e1": "978"})
    assert game.scores == [27]
    game.set(board={"c1": "923", "d1": "964", "e1": "578"})
    assert game.scores == [0]
