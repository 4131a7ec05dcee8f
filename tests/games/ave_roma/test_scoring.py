"""The final scoring, with each of the 14 end bonuses."""

import pytest

from simlab.games.ave_roma.words import RESOURCES
from tests.games.ave_roma.arrange import Ave


def areas(game):
    return [game.points(seat)["areas"] for seat in game.rules.seats]


def levels(game):
    return [sheet.marker[1] for sheet in game.rules.sheet]


def test_example_only_the_marker_above_the_cube_drops():
    game = Ave().markers(1, 7, 3, 1, cube=5).to_scoring()
    assert levels(game) == [5, 3, 1, -1] and areas(game) == [17, 9, 3, 0]


def test_example_a_dropping_marker_pushes_the_others_down_as_far_as_level_zero():
    game = Ave().markers(1, 5, 3, 2, 1, cube=2).to_scoring()
    assert levels(game) == [2, 1, 0, 0] and areas(game) == [6, 3, 1, 1]


def test_few_players_use_the_other_side_of_the_scoring_card():
    assert areas(Ave(3).markers(1, 5, cube=5).to_scoring()) == [15, 0, 0]


def test_example_money_goods_and_the_political_level():
    game = Ave(denarii=13, stone=3, wood=2, ore=3, wheat=1, wine=2)
    game.me.political_level = 4
    points = game.to_scoring().points()
    assert (points["money"], points["goods"], points["politics"], sum(points.values())) == (2, 3, 6, 11)


def test_surplus_counts_with_the_resources_and_scoring_uses_nothing_up():
    game = Ave(wood=2, surplus=4).to_scoring()
    assert game.points()["goods"] == 2 and game.goods == {"wood": 2, "surplus": 4} and game.ending


def test_ties_go_to_money_and_then_to_resources_without_surplus():
    game = Ave(denarii=4)
    for seat, goods in enumerate((dict.fromkeys(RESOURCES, 3), {"wood": 1, "surplus": 7}, {"stone": 1}), 1):
        game.stock(seat, denarii=3, **goods)
    first, second, third, fourth = map(game.to_scoring().rules.tiebreak, range(4))
    assert first > second > third == fourth


@pytest.mark.parametrize(
    ("patron", "points"),
    [
        ("Cicero", 7),
        ("Crassus", 3),
        ("Antonius", 3),
        ("Plinius", 2),
        ("Hortensius", 0),
        ("Augustus", 4),
        ("Agrippa", 4),
        ("Pompeius", 6),
        ("Frontinus", 4),
        ("Octavia", 3),
        ("Vitruvius", 3),
        ("Cato", 2),
        ("Lucullus", 1),
        ("Brutus", 1),
    ],
)
def test_an_end_bonus_counts_what_it_names_even_if_passive(patron, points):
    game = Ave(sets=("limits.patron_slots=0",), wine=3, stone=2, ore=2, surplus=5)
    game.own(patron, "Taberna 1", "Temple 1", "Granary 1", "Hannibal 1", "Hannibal 2", "Sicilia")
    game.markers(1, 4, 2, cube=5).markers(2, 1, cube=1).markers(3, 0).markers(4, 1, 2, cube=2)
    game.me.political_level = 7
    assert game.to_scoring().points()["patrons"] == points


@pytest.mark.parametrize(("players", "sets", "points"), [(3, (), 2), (4, ("rulings.lead_at_level_zero=true",), 6)])
def test_a_lead_pays_by_player_count_and_at_level_zero_only_by_the_other_ruling(players, sets, points):
    game = Ave(players, sets).own("Pompeius").markers(1, 1, cube=1).markers(2, 0)
    assert game.to_scoring().points()["patrons"] == points


def test_a_point_for_each_active_patron():
    assert Ave().patron("Clodia", "Cato").own("Antonius").to_scoring().points()["patrons"] == 2


@pytest.mark.parametrize(("patron", "points"), [("Atticus", 4), ("Livia", 2), ("Marius", 2), ("Maecenas", 2)])
def test_pairs_and_sets_of_symbols(patron, points):
    """Four amphorae, a sword and two lions, and the patron's own symbol."""
    game = Ave(sets=("patrons.marius.symbol=sword",))
    game.own(patron, "Sicilia", "Hispania", "Aquitania", "Germania", "Sardinia", "Corsica", "Gallia")
    assert game.to_scoring().points()["patrons"] == points


def test_an_extra_political_level_comes_before_the_bonuses_that_count_it_and_opens_a_slot():
    game = Ave().patron("Gracchus", "Cicero").own("Clodia").to_scoring()
    assert game.points()["politics"] == 5 and game.points()["patrons"] == 3 + 3


def test_another_patrons_bonus_is_used_twice():
    game = Ave(wine=3, stone=1).own("Seneca", "Antonius", "Plinius").to_scoring()
    assert game.legal("repeat the end bonus of") == ["Antonius", "Plinius"]
    game.play("repeat the end bonus of Antonius")
    game.play_on()
    assert game.points()["patrons"] == 3 + 3 + 1


def test_end_influence_may_pass_the_cube_but_not_land_on_a_marker():
    game = Ave().own("Sulla").markers(1, 3, cube=2).markers(2, 1, 2, cube=2).to_scoring()
    assert not game.can("put 1 influence into area 2")
    game.play("put 1 influence into area 1")
    assert game.points()["areas"] == 9 + 3


def test_two_end_influences_jump_a_marker():
    game = Ave().own("Sulla", "Scipio").markers(2, 1, 2, cube=2).to_scoring()
    game.play("put 2 influence into area 2")
    assert game.me.marker[2] == 3


def test_patrons_score_in_player_order():
    def lead_points(order):
        game = Ave().own("Pompeius").own("Sulla", "Scipio", seat=1).markers(1, 2, 1, cube=2)
        game.set(order=order)
        game.to_scoring().play("put 2 influence into area 1")
        game.play_on()
        return game.points()["patrons"]

    assert (lead_points([0, 1, 2, 3]), lead_points([1, 0, 2, 3])) == (3, 0)
