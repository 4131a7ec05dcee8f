"""The bots must play well enough for their games to say something about Roma."""

import numpy as np
import pytest

from simlab.engine.records import CAPPED, USED
from simlab.games.roma import GAME
from tests.support import play_games, setup_of, win_rate

STYLES = sorted(path.stem for path in GAME.strategy_folder.glob("*.toml"))


@pytest.fixture(scope="module")
def states():
    return play_games(setup_of("roma"), ["skilled"], 5000).states


def test_greedy_wins_nine_games_in_ten_against_random():
    assert win_rate(setup_of("roma"), "greedy", "random", 1000) >= 0.9


def test_both_endings_are_common_and_hardly_a_game_is_capped(states):
    shares = np.bincount(states["end"], minlength=3) / len(states)
    assert shares[CAPPED] < 0.001 and min(shares[1:]) > 0.1


def test_skilled_finds_a_use_for_every_card(states):
    used = states["log"]["cards"][..., USED].sum(axis=(0, 2))
    assert [card.name for card in GAME.cards(GAME.config()) if not used[card.number]] == []


@pytest.mark.parametrize("style", STYLES)
def test_a_style_is_a_fair_opponent(style):
    assert win_rate(setup_of("roma"), style, "greedy", 1000) > 0.35


@pytest.mark.parametrize(
    ("style", "powers"),
    [
        ("raider", ["legionarius", "centurio", "velites", "onager", "gladiator"]),
        ("builder", ["basilica", "templum"]),
        ("politician", ["tribunus_plebis", "mercator", "legat"]),
    ],
)
def test_a_style_uses_its_own_cards_more_than_greedy_does(style, powers):
    setup = setup_of("roma")
    batch = play_games(setup, [style, "greedy"], 1000)
    cards = [card.number for card in GAME.cards(setup.config) if card.name in powers]
    used, styled = batch.states["log"]["cards"][..., USED][:, cards].sum(axis=1), batch.matches["strategy"][:, :2] == 0
    assert used[styled].sum() > 1.15 * used[~styled].sum()
