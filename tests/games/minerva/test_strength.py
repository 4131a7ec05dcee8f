"""How well the bots play."""

import pytest

from simlab.engine.records import TAKEN
from simlab.games.minerva import GAME
from simlab.games.minerva import names as n
from tests.support import play_games, setup_of, win_rate


def mean_counters(players, spec):
    counters = play_games(setup_of("minerva", players), [spec], 300).states["log"]["counters"][:, :players]
    return dict(zip(n.COUNTERS, counters.mean(axis=(0, 1)), strict=True))


def test_greedy_beats_random():
    assert win_rate(setup_of("minerva", 2), "greedy", "random", 500) >= 0.95


@pytest.mark.parametrize("players", [1, 2, 4])
def test_greedy_builds_lines_before_it_runs_them_and_runs_as_many_as_the_rulebook_expects(players):
    greedy, random = mean_counters(players, "greedy"), mean_counters(players, "random")
    assert 9 <= greedy["lines"] <= 14
    assert greedy["line_tiles"] / greedy["lines"] > max(3, 2 * random["line_tiles"] / random["lines"])


@pytest.mark.parametrize("players", [1, 2, 4])
def test_greedy_scores_from_culture_glory_and_temples(players):
    points = play_games(setup_of("minerva", players), ["greedy"], 300).matches["scores"]["points"][:, :players]
    shares = points.sum(axis=(0, 1)) / points.sum()
    assert min(shares[[n.FROM_CULTURE, n.FROM_GLORY, n.FROM_TEMPLES]]) > 0.1 and shares[n.FROM_LEFTOVERS] > 0


def test_greedy_takes_every_tile_and_action_now_and_then():
    setup = setup_of("minerva", 4)
    taken = play_games(setup, ["greedy"], 500).states["log"]["cards"][..., TAKEN].sum(axis=(0, 2))
    assert [card.name for card in GAME.cards(setup.config) if not taken[card.number]] == []


@pytest.mark.parametrize(
    ("style", "source"), [("patron", n.FROM_CULTURE), ("general", n.FROM_GLORY), ("pontifex", n.FROM_TEMPLES)]
)
def test_a_style_scores_more_than_greedy_from_its_own_source_and_still_wins_some_games(style, source):
    matches = play_games(setup_of("minerva", 2), [style, "greedy"], 400).matches
    points, styled = matches["scores"]["points"][:, :2, source], matches["strategy"][:, :2] == 0
    assert points[styled].mean() > 1.2 * points[~styled].mean()
    assert matches["win"][:, :2][styled].mean() > 0.2
