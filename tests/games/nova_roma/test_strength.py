"""The shipped strategies play the whole game, and well."""

import pytest

from simlab.checks.conformance import table_for
from simlab.engine.records import TAKEN
from simlab.engine.replay import steps
from simlab.games.nova_roma import GAME
from simlab.games.nova_roma.words import ACTIONS
from tests.support import play_games, setup_of, win_rate


def test_greedy_beats_random():
    assert win_rate(setup_of("nova-roma", 2), "greedy", "random", 200) >= 0.95


@pytest.mark.parametrize("players", [2, 4])
def test_greedy_uses_every_action_and_every_way_of_scoring(players):
    batch = play_games(setup_of("nova-roma", players), ["greedy"], 300)
    log, points = batch.states["log"], batch.matches["scores"]["points"][:, :players, : len(GAME.score_sources)]
    assert log["counters"][:, :players, : len(ACTIONS)].mean(axis=(0, 1)).min() > 1
    assert points.mean(axis=(0, 1)).min() > 0.3


@pytest.mark.xfail(strict=True, reason="The bots pass over a few of the stand-in followers every time.")
def test_greedy_takes_every_follower():
    log = play_games(setup_of("nova-roma", 4), ["greedy"], 300).states["log"]
    assert log["cards"][:, :40, :, TAKEN].any(axis=(0, 2)).all()


@pytest.mark.parametrize(
    ("style", "sources"),
    [
        ("builder", ["contracts", "zones"]),
        ("admiral", ["sailing"]),
        ("charioteer", ["chariots", "finishes"]),
        ("patron", ["followers"]),
    ],
)
def test_a_style_scores_more_in_its_own_way(style, sources):
    matches = play_games(setup_of("nova-roma", 2), [style, "greedy"], 100).matches
    points = matches["scores"]["points"][:, :2, [GAME.score_sources.index(source) for source in sources]].sum(axis=2)
    styled = matches["strategy"][:, :2] == 0
    assert points[styled].mean() > 1.2 * points[~styled].mean()


def test_nearly_every_building_of_four_players_finds_room():
    setup, fitted = setup_of("nova-roma", 4), []
    table, parts = table_for(setup, "greedy"), GAME.rulebook.wording.move_parts
    for step in (step for game in range(10) for step in steps(table, table.deal([game]))):
        kind, arguments = parts(setup, step.before, step.move)
        if kind == "complete" and arguments[0] == "build":
            fitted.append(parts(setup, step.after, table.legal_moves(step.after)[0])[0] == "pick_zone")
    assert len(fitted) > 100 and sum(fitted) > 0.9 * len(fitted)


def test_solo_is_neither_hopeless_nor_trivial():
    assert 0.1 < play_games(setup_of("nova-roma", 1), ["greedy"], 300).matches["win"][:, 0].mean() < 0.9
