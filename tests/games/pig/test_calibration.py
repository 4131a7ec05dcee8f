"""Pig is solved (Neller and Presser, 2004), so it checks the whole chain from dice to intervals."""

import numpy as np
import pytest

from simlab import kit
from simlab.engine.deals import Deals
from simlab.games.pig import GAME
from tests.support import play_games, setup_of

GAMES = 400_000


def first_seat_wins(specs, games, sets=()):
    setup, fixed = setup_of("pig", 2, sets), Deals(2, 2, fixed_seats=True)
    return np.mean(
        [play_games(setup, specs, games // 10, seed, deals=fixed).matches["win"][:, 0].mean() for seed in range(10)]
    )


@pytest.mark.parametrize(
    ("specs", "published"),
    [(["optimal", "optimal"], 0.5306), (["optimal", "hold:at=20"], 0.5874), (["hold:at=20", "optimal"], 0.4776)],
)
def test_the_first_seat_wins_as_often_as_published(specs, published):
    assert first_seat_wins(specs, GAMES) == pytest.approx(published, abs=3.3 * 0.5 / GAMES**0.5)


def test_the_unbeatable_play_gains_less_on_hold_at_twenty_than_the_best_reply_does():
    """Evaluating both policies exactly gives 57.15% and 49.17%."""
    first, second = (
        first_seat_wins(specs, GAMES) for specs in (["optimal:adapt=false", "hold"], ["hold", "optimal:adapt=false"])
    )
    assert (first, second) == pytest.approx((0.5715, 0.4917), abs=0.0026)


def test_a_one_loses_the_stake_and_holding_banks_it():
    game = kit.Trial(GAME)
    game.rig(5, 1, 6)
    game.play("roll", "roll", "roll", "hold and banks 6")
    assert (game.score, game.seat, game.round) == ([0, 6], 0, 2)


def test_a_winning_total_is_always_banked():
    game = kit.Trial(GAME, changes={"goal": 10})
    game.set(score=6, at_stake=4)
    assert game.moves == ["hold and banks 4"]


def test_seat_two_can_have_a_head_start():
    assert kit.Trial(GAME, changes={"head_start": 7}).score == [0, 7]
