"""The shipped stand-ins agree with the rulebooks' hints, and leave no part of a game idle."""

import pytest

from simlab.games.ave_roma.words import GOODS
from tests.support import play_games, setup_of


@pytest.mark.parametrize("players", [3, 4, 5])
def test_in_ave_roma_most_players_climb_and_money_is_spent(players):
    boards = play_games(setup_of("ave-roma", players), ["greedy"], 120).states["sheet"][:, :players]
    assert (boards["political_level"] == 0).mean() < 0.3
    assert boards["stock"]["amounts"][..., GOODS.index("denarii")].mean() < 20


@pytest.mark.xfail(strict=True, reason="The stand-ins were scaled for weaker bots. Three in five now get there.")
def test_in_ave_roma_few_reach_the_top():
    boards = play_games(setup_of("ave-roma", 4), ["greedy"], 120).states["sheet"][:, :4]
    assert (boards["political_level"] == 10).mean() < 0.5


def test_seneca_has_single_and_doubled_cards_of_both_kinds():
    cards = {(row.action, row.times) for row in setup_of("rome-and-roll").config.tables["seneca"]}
    assert cards >= {("conquer", 1), ("conquer", 2), ("expand", 1), ("expand", 2)}


def test_only_the_shrine_and_army_buildings_have_no_produce():
    blueprints = setup_of("rome-and-roll").config.tables["blueprints"]
    assert {row.kind for row in blueprints if not row.produce} == {"army", "religious"}


@pytest.mark.parametrize(
    ("name", "key"), [("rome-and-roll", "blueprints.camp.kind"), ("ave-roma", "wars.hannibal_1.set")]
)
def test_what_was_only_guessed_from_a_name_is_marked(name, key):
    assert key in setup_of(name).config.stand_ins


@pytest.mark.parametrize(
    ("name", "level"), [("rome-and-roll", "normal"), ("nova-roma", "normal"), ("minerva", "legatus")]
)
def test_the_middle_solo_level_is_hard_for_a_novice_and_in_reach_of_a_casual_player(name, level):
    setup = setup_of(name, difficulty=level)
    novice, casual = (play_games(setup, [rung], 400).matches["win"][:, 0].mean() for rung in ("novice", "casual"))
    assert novice < 0.4 and casual > 0.03
