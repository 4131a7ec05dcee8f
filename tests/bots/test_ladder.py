"""The five rungs in the shipped games."""

from itertools import pairwise
from pathlib import Path

import pytest

from simlab.bots import ladder
from simlab.bots.duel import gains
from simlab.bots.loading import LADDER, load_strategy
from simlab.bots.panel import panel_of
from simlab.bots.training.course import lessons_of
from simlab.checks import conformance
from simlab.engine.table import GameTable
from simlab.games import find_game, shipped_names
from simlab.runs.workers import Workers
from tests.support import play_games, setup_of, win_rate

BIG_GAMES = sorted(set(shipped_names()) - {"pig"})
each_game = pytest.mark.parametrize("name", shipped_names())


@each_game
def test_the_shipped_networks_fit_the_rules(name):
    """If this fails, run benchmarks/networks.py on the game."""
    panel = panel_of(ladder.at_hand_for(setup_of(name)))
    assert all(panel.fits(lesson.setup) for lesson in lessons_of(setup_of(name)))
    assert len({rows.tobytes() for rows in panel.weights}) == 4 and not panel.about.beaten_by
    assert win_rate(setup_of(name, 2), "greedy", "random", 1000) > 0.85


def test_the_shipped_networks_are_small():
    assert sum(ladder.own_path(find_game(name)).stat().st_size for name in shipped_names()) < 10_000_000


@each_game
def test_every_count_is_played_repeatably_and_without_peeking(name):
    for players in find_game(name).players:
        conformance.check_determinism(setup_of(name, players), 4, "casual")
    fewest = setup_of(name, find_game(name).players[0])
    conformance.check_determinism(fewest, 2, "master")
    for rung in ("skilled", "expert"):
        conformance.check_no_peeking(fewest, 1, rung)


@pytest.mark.parametrize("name", ["nova-roma", "roma"])
def test_what_a_planner_remembers_changes_no_game(name):
    setup = setup_of(name, 2)
    table = GameTable(setup, [load_strategy("skilled", setup)])
    forgetful = table.deal(range(6))
    while not forgetful.over:
        table.bots[0].planner.networks.stamp += 1
        table.advance(forgetful, 1)
    assert forgetful.states.tobytes() == play_games(setup, ["skilled"], 6).states.tobytes()


@pytest.mark.parametrize("name", BIG_GAMES)
def test_skilled_beats_greedy(name):
    assert win_rate(setup_of(name, 2), "skilled", "greedy", 8000 if name == "roma" else 300) > 0.53


def test_skilled_is_all_but_level_with_perfect_play_in_pig():
    assert 0.485 < win_rate(setup_of("pig"), "skilled", "optimal", 40_000) < 0.505


@pytest.mark.parametrize("name", BIG_GAMES)
@pytest.mark.parametrize(("weaker", "stronger"), list(pairwise(LADDER[:3])))
def test_each_low_rung_beats_the_one_below(name, weaker, stronger):
    assert win_rate(setup_of(name, 2), stronger, weaker, 300) > 0.55


@pytest.mark.slow
@pytest.mark.parametrize("name", BIG_GAMES)
@pytest.mark.parametrize(("weaker", "stronger", "games"), [("skilled", "expert", 400), ("expert", "master", 160)])
def test_each_high_rung_outscores_the_one_below(name, weaker, stronger, games):
    """Points are less noisy than wins. Roma is mostly luck, so it needs more games."""
    setup, games = setup_of(name, 2), games * (10 if name == "roma" else 1)
    found = gains(setup, load_strategy(stronger, setup), load_strategy(weaker, setup), games, 0, Workers())
    assert found.points.mean() > 0 and found.wins.mean() > 0


def test_a_style_biases_a_rung(tmp_path):
    setup, style = setup_of("rome-and-roll", 2), Path(tmp_path, "a,b", "glory.toml")
    style.parent.mkdir()
    style.write_text("[bias]\nglory = 3\nsoldiers = 6\nlegions = [3, 0]\ndie_legions = 0.5\n")
    source = [each.lower() for each in setup.game.score_sources].index("glory")
    matches = play_games(setup, ["skilled", f"skilled:weights={style},mistakes=0"], 600).matches
    glory, sitters = matches["scores"]["points"][:, :2, source], matches["strategy"][:, :2]
    assert glory[sitters == 1].mean() > 1.15 * glory[sitters == 0].mean()
