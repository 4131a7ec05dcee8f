"""The final scoring, with each of the 14 end bonuses."""

import pytest

from simlab.engine.records import OVER
from simlab.games.ave_roma import names as n
from tests.games.ave_roma.arrange import Ave


def areas(game):
    return [game.points(seat)["areas"] for seat in range(game.setup.players)]


def test_example_only_the_marker_above_the_cube_drops():
    game = Ave().markers(1, 7, 3, 1, cube=5).to_scoring()
    assert game.state.player["marker"][:3, 0].tolist() == [5, 3, 1] and areas(game) == [17, 9, 3, 0]


def test_example_a_dropping_marker_pushes_the_others_down_as_far_as_level_zero():
    game = Ave().markers(1, 5, 3, 2, 1, cube=2).to_scoring()
    assert game.state.player["marker"][:4, 0].tolist() == [2, 1, 0, 0] and areas(game) == [6, 3, 1, 1]


def test_few_players_use_the_other_side_of_the_scoring_card():
    assert areas(Ave(3).markers(1, 5, cube=5).to_scoring()) == [15, 0, 0]


def test_example_money_goods_and_the_political_level():
    game = Ave(denarii=13, stone=3, wood=2, ore=3, wheat=1, wine=2)
    game.me.level = 4
    points = game.to_scoring().points()
    assert (points["money"], points["goods"], points["politics"], sum(points.values())) == (2, 3, 6, 11)


def test_surplus_counts_with_the_resources_and_scoring_uses_nothing_up():
    game = Ave(wood=2, surplus=4).to_scoring()
    assert game.points()["goods"] == 2 and game.goods == {"wood": 2, "surplus": 4} and game.state.to_move == OVER


def test_ties_go_to_money_and_then_to_resources_without_surplus():
    game = Ave(denarii=4)
    for seat, goods in enumerate(([3, 3, 3, 3, 3, 3, 0, 3], [1, 0, 0, 0, 0, 0, 7, 3], [0, 1, 0, 0, 0, 0, 0, 3]), 1):
        game.state.player[seat].goods[:] = goods
    first, second, third, fourth = game.to_scoring().scores().tiebreak[:4]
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
    game = Ave(wine=3, stone=2, ore=2, surplus=5)
    game.own(patron, "Taberna 1", "Temple 1", "Granary 1", "Hannibal 1", "Hannibal 2", "Sicilia")
    game.markers(1, 4, 2, cube=5).markers(2, 1, cube=1).markers(3, 0).markers(4, 1, 2, cube=2)
    game.me.level, game.components.patron_slots = 7, 0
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
    assert len(game.legal(n.REPEAT)) == 2
    game.play(n.REPEAT, game.number("Antonius"))
    game.play_forced()
    assert game.points()["patrons"] == 3 + 3 + 1


def test_end_influence_may_pass_the_cube_but_not_land_on_a_marker():
    game = Ave().own("Sulla").markers(1, 3, cube=2).markers(2, 1, 2, cube=2).to_scoring()
    assert not game.can(n.GAIN_INFLUENCE, 1, 1)
    game.play(n.GAIN_INFLUENCE, 0, 1)
    assert game.points()["areas"] == 9 + 3


def test_two_end_influences_jump_a_marker():
    game = Ave().own("Sulla", "Scipio").markers(2, 1, 2, cube=2).to_scoring()
    game.play(n.GAIN_INFLUENCE, 1, 2)
    assert game.me.marker[1] == 3


def test_patrons_score_in_player_order():
    def lead_points(order):
        game = Ave().own("Pompeius").own("Sulla", "Scipio", seat=1).markers(1, 2, 1, cube=2)
        game.state.order[:4] = order
        game.to_scoring().play(n.GAIN_INFLUENCE, 0, 2)
        game.play_forced()
        return game.points()["patrons"]

    assert (lead_points([0, 1, 2, 3]), lead_points([1, 0, 2, 3])) == (3, 0)
