"""A game that simlab 0.2.0 saved goes on where it stood. The file is never made anew."""

from pathlib import Path

from simlab.play.saves import resume
from tests.games.rome_and_roll.arrange import GAME


def test_a_game_saved_in_the_middle_of_a_construct_resumes():
    sitting, _ = resume(Path(__file__).with_name("saved-by-0.2.0.json"))
    setup, wording = sitting.plan.setup, GAME.rulebook.wording
    rules = wording.view(setup, sitting.state)
    moves = [wording.move_words(setup, sitting.state, move) for move in sitting.legal_moves]
    # As 0.2.0 showed it.
    assert (rules.round, len(moves), moves[0]) == (5, 11, "draw the Shrine on j1 k1")
    assert [list(sheet.track) for sheet in rules.sheet] == [[4, 2, 0, 2, 8, 0], [12, 2, 2, 0, 0, 1], [3, 5, 1, 2, 1, 1]]
    assert [rules.named(sheet.overseer) for sheet in rules.sheet] == [
        "seat 1's Training Ground at k2",
        "seat 2's Camp at i8",
        "seat 3's Sawmill at g2",
    ]
