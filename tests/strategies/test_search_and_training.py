import numpy as np
import pytest

from simlab.analysis.findings import Estimate, judged
from simlab.analysis.ratings import cycles
from simlab.checks import conformance
from simlab.games import find_game, game_names
from tests.support import setup_of, win_rate


@pytest.mark.parametrize(
    ("name", "players"),
    [(name, count) for name in game_names() for count in {find_game(name).players[0], find_game(name).players[-1]}],
)
def test_search_plays_every_game_repeatably_and_without_peeking(name, players):
    conformance.check_no_peeking(setup_of(name, players), 1, "mcts:iterations=4")
    conformance.check_determinism(setup_of(name, players), 2, "mcts:iterations=4")


def test_a_short_search_beats_random():
    assert win_rate(setup_of("rome-and-roll", 2), "mcts:iterations=40", "random", 12) > 0.9


def test_a_tournament_rates_strategies_in_their_known_order(simlab):
    outcome = simlab("tournament pig -s random -s optimal -s hold -n 20000 --json")
    ratings, duel = outcome.found("rating"), outcome.found("strategy_matchup", rival="optimal")["hold"]
    assert list(ratings) == ["optimal", "hold", "random"] and ratings["optimal"]["estimate"] > ratings["hold"]["high"]
    assert duel["low"] < (0.4776 + 1 - 0.5874) / 2 < duel["high"]
    gap = ratings["optimal"]["estimate"] - ratings["hold"]["estimate"]
    assert gap == pytest.approx(400 * np.log10(0.555 / 0.445), abs=15)
    assert outcome.json["cycles"] == [] and all(
        each["estimate"] > 0 for each in outcome.found("decision_seconds").values()
    )


def test_a_cycle_is_named_only_when_each_step_is_sure():
    def beats(one, other, low):
        return judged("strategy_matchup", one, Estimate(0.6, low, 0.7, 100), 0.5, 0.02, rival=other)

    ring = [beats("rock", "scissors", 0.55), beats("scissors", "paper", 0.55)]
    assert cycles([*ring, beats("paper", "rock", 0.55)]) == [["paper", "rock", "scissors"]]
    assert cycles([*ring, beats("paper", "rock", 0.45)]) == []


def test_random_playouts_alone_find_a_sound_game_of_pig():
    """`random` wins about one game in eight against it."""
    assert win_rate(setup_of("pig"), "mcts:iterations=100,guided=0", "hold:at=20", 200) > 0.3
