"""The bots must play well enough for their games to say something about Ave Roma."""

import pytest

from simlab.engine.records import CAPPED
from simlab.games.ave_roma import GAME
from simlab.games.ave_roma.words import ACTIONS
from tests.support import play_games, setup_of, win_rate

PASSER = """
from simlab.engine.batch import Decision, Move


def choose(decision: Decision) -> Move:
    return next((move for move in decision.moves if move.text.endswith("passes")), decision.moves[0])
"""


def test_greedy_wins_nineteen_games_in_twenty_against_random():
    assert win_rate(setup_of("ave-roma", 2), "greedy", "random", 400) >= 0.95


def test_greedy_outscores_a_player_who_always_passes(tmp_path):
    (tmp_path / "passer.py").write_text(PASSER)
    batch = play_games(setup_of("ave-roma", 2), ["greedy", str(tmp_path / "passer.py")], 20)
    totals, passer = batch.matches["scores"]["points"][:, :2].sum(axis=2), batch.matches["strategy"][:, :2] == 1
    actions = batch.states["log"]["counters"][:, :2, : len(ACTIONS)].sum(axis=2)
    assert (actions[passer] == 1).all(), "it takes only the last action, which has no pass"
    assert totals[~passer].mean() > totals[passer].mean() + 10


@pytest.mark.parametrize("sets", [(), ("advanced=true",)])
def test_greedy_uses_every_location_and_source_of_points_and_no_game_is_capped(sets):
    batch = play_games(setup_of("ave-roma", 4, sets), ["greedy"], 200)
    counters = batch.states["log"]["counters"][:, :4].mean(axis=(0, 1))
    assert counters[: len(ACTIONS)].min() > 0.1 and (counters[GAME.counters.index("cards_spent")] > 1) == bool(sets)
    assert batch.matches["scores"]["points"][..., : len(GAME.score_sources)].any(axis=(0, 1)).all()
    assert (batch.states["end"] != CAPPED).all()


@pytest.mark.parametrize(
    ("style", "location"), [("builder", "aedificator"), ("general", "legatus"), ("politician", "roma")]
)
def test_a_style_favours_its_location_and_is_a_fair_opponent(style, location):
    batch = play_games(setup_of("ave-roma", 2), [style, "greedy"], 400)
    visits = batch.states["log"]["counters"][:, :2, GAME.counters.index(location)]
    styled = batch.matches["strategy"][:, :2] == 0
    assert visits[styled].sum() > 1.1 * visits[~styled].sum()
    assert batch.matches["win"][:, :2][styled].mean() > 0.3
