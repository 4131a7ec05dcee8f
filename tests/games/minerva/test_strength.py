"""How well the bots play."""

import pytest

from simlab.engine.records import TAKEN
from simlab.games.minerva import GAME
from tests.support import play_games, setup_of, win_rate


def mean_counters(players, spec):
    counters = play_games(setup_of("minerva", players), [spec], 300).states["log"]["counters"][:, :players]
    return dict(zip(GAME.counters, counters.mean(axis=(0, 1)), strict=True))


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
    shares = dict(zip(GAME.score_sources, points.sum(axis=(0, 1)) / points.sum(), strict=False))
    assert min(shares["culture"], shares["glory"], shares["temples"]) > 0.1 and shares["leftovers"] > 0


def test_greedy_takes_every_tile_and_action_now_and_then():
    setup = setup_of("minerva", 4)
    taken = play_games(setup, ["greedy"], 500).states["log"]["cards"][..., TAKEN].sum(axis=(0, 2))
    assert [card.name for card in GAME.cards(setup.config) if not taken[card.number]] == []


@pytest.mark.parametrize(("style", "source"), [("patron", "culture"), ("general", "glory"), ("pontifex", "temples")])
def test_a_style_scores_more_than_greedy_from_its_own_source_and_still_wins_some_games(style, source):
    matches = play_games(setup_of("minerva", 2), [style, "greedy"], 400).matches
    points, styled = (
        matches["scores"]["points"][:, :2, GAME.score_sources.index(source)],
        matches["strategy"][:, :2] == 0,
    )
    assert points[styled].mean() > 1.2 * points[~styled].mean()
    assert matches["win"][:, :2][styled].mean() > 0.2


def test_the_title_aimed_at_does_not_change_the_play():
    low, high = (play_games(setup_of("minerva", 1, (), title), ["greedy"], 20) for title in ("immune", "consul"))
    assert low.states.tobytes() == high.states.tobytes()
