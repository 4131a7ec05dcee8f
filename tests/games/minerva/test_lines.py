"""Residences, assistants, and the tiles that work in lines."""

import pytest

from simlab.games.minerva import names as n
from tests.games.minerva.support import HOME, STAFFED_HOME, Minerva


@pytest.mark.parametrize(
    ("direction", "gain"),
    [(n.EAST, {"grain": 1}), (n.SOUTH, {"wood": 1}), (n.WEST, {"stone": 1}), (n.NORTH, {"ore": 1})],
)
def test_a_new_residence_activates_one_direction_of_four(direction, gain):
    game = Minerva().hold().lay("Wheat field", 2, 2).lay("Woodlot", 1, 3).lay("Quarry", 0, 2).lay("Mine", 1, 1)
    game.reside(1, 2, direction)
    assert game.held() == gain and game.sheet.residences == 8 and game.city()[1, 2] == HOME


def test_a_residence_may_face_a_side_with_nothing_to_activate():
    game = Minerva().hold()
    game.reside(1, 0, n.NOWHERE)
    assert game.held() == {} and game.kinds() == {n.END_TURN}


@pytest.mark.parametrize("stop", [HOME, STAFFED_HOME, None])
def test_a_line_stops_at_a_residence_or_a_gap(stop):
    assert Minerva().hold().run("Quarry", "Woodlot", stop, "Mine").held() == {"stone": 1, "wood": 1}


def test_a_line_passes_over_special_tiles_and_temples():
    game = Minerva().hold().run("Dining Hall", "Temple of Mars", "Triumphal arch", "Quarry")
    assert game.held() == {"stone": 1} and game.kinds() == {n.END_TURN}


def test_tiles_act_nearest_first_so_only_earlier_ones_feed_later_ones():
    assert Minerva().hold().run("Farm", "Markets").held() == {"grain": 2, "d": 2}
    assert Minerva().hold().run("Markets", "Farm").held() == {"grain": 2}


def test_the_resource_limit_applies_after_each_tile():
    assert Minerva().hold(grain=6).run("Farm", "Markets").held() == {"grain": 6, "d": 2 + 6}


def test_example_markets_pay_for_three_grain_and_take_none():
    assert Minerva().hold(grain=3).run("Markets").held() == {"grain": 3, "d": 3}


@pytest.mark.parametrize(
    ("name", "money"), [("Charcoal burner", 2), ("Stone dealer", 4), ("Blacksmith", 5), ("Foundry", 3)]
)
def test_the_other_trade_tiles_pay_by_their_resource_or_a_flat_sum(name, money):
    goods = {"grain": 1, "wood": 2, "stone": 4, "ore": 5}
    assert Minerva().hold(**goods).run(name).held() == goods | {"d": money}


@pytest.mark.parametrize(
    ("name", "gain"),
    [
        *(("Ore pit", {"ore": 1}), ("Sawmill", {"wood": 2}), ("Deep quarry", {"stone": 2}), ("Smeltery", {"ore": 2})),
        *(("Estate", {"grain": 1, "wood": 1}), ("Barracks", {"glory": 2}), ("Watchpost", {"glory": 1})),
    ],
)
def test_a_plain_tile_gives_what_it_shows(name, gain):
    assert Minerva().hold().run(name).held() == gain


def test_the_fountain_gives_any_one_resource_before_the_line_goes_on():
    game = Minerva().hold().lay("Blacksmith", 1, 0)
    game.reside(-1, 0, n.EAST)
    assert len(game.legal(n.PICK)) == 4
    game.play(n.PICK, n.ORE)
    assert game.held() == {"ore": 1, "d": 1}


@pytest.mark.parametrize(("way", "gain"), [(0, "stone"), (1, "ore")])
def test_a_slash_gives_one_side_or_the_other(way, gain):
    game = Minerva().hold().run("Hill camp")
    game.play(n.USE, way, 1)
    assert game.held() == {gain: 1} and game.kinds() == {n.END_TURN}


@pytest.mark.parametrize(("name", "good"), [("Stall", "grain"), ("Weaponry", "wood"), ("Armory", "ore")])
def test_a_military_tile_turns_its_resource_into_glory_as_often_as_wished(name, good):
    game = Minerva().hold(stone=6, **{good: 3}).run(name)
    assert game.legal() == [(n.USE, 0, 1, 0), (n.USE, 0, 2, 0), (n.USE, 0, 3, 0), (n.DECLINE, 0, 0, 0)]
    game.play(n.USE, 0, 2)
    assert game.held() == {good: 1, "stone": 6, "glory": 2} and game.kinds() == {n.END_TURN}


def test_an_exchange_may_be_declined_and_the_line_goes_on():
    game = Minerva().hold(grain=2).run("Stall", "Quarry")
    game.play(n.DECLINE)
    assert game.held() == {"grain": 2, "stone": 1}


def test_the_colosseum_takes_pairs_which_need_not_match_each_other():
    game = Minerva().hold(grain=5, wood=1, ore=3).run("Colosseum")
    assert game.legal(n.USE) == [(n.GRAIN, 1, 0), (n.GRAIN, 2, 0), (n.ORE, 1, 0)]
    game.play(n.USE, n.GRAIN, 2)
    game.play(n.USE, n.ORE, 1)
    assert game.held() == {"grain": 1, "wood": 1, "ore": 1, "glory": 6}


def test_a_tile_may_count_its_surroundings():
    game = Minerva(2, "tiles.foundry.effect=2 denarii per surrounding production").hold()
    assert game.lay("Mine", 1, 2).lay("Mine", 2, 1).run("Foundry").held() == {"d": 4}


def test_example_theater_statue_and_library_win_one_theater_and_one_art_tile():
    game = Minerva(4)
    game.state.culture_taken = [2, 0, 4]  # the tops show 2, 1 and 3 marks, and the next art tile 1
    game.run("Theater", "Statue", "Library")
    assert game.points()["culture"] == 4 + 2
    assert game.state.culture_taken.tolist() == [3, 1, 4] and not game.state.culture.any()


def test_cultural_points_add_up_along_a_line_and_all_three_stacks_can_pay():
    game = Minerva()
    game.state.culture_taken[n.THEATER] = 2  # 3 marks, 6 points
    assert game.run("Stage", "Mosaic", "School", "Theater").points()["culture"] == 6 + 2 + 2


def test_cultural_points_do_not_last_into_another_turn():
    game = Minerva(1)
    game.state.culture_taken[n.THEATER] = 1  # 2 marks
    game.run("Stage").end_turn()
    game.reside(1, 1, n.WEST)
    assert game.points()["culture"] == 0


def test_the_garden_adds_a_point_where_the_player_wants_it():
    game = Minerva()
    game.state.culture_taken[n.ART] = 1  # 2 marks, 4 points
    game.run("Garden", "Mosaic")
    assert len(game.legal(n.INSPIRE)) == len(game.legal()) == 3
    game.play(n.INSPIRE, n.ART)
    assert game.points()["culture"] == 4


def test_an_empty_culture_stack_gives_nothing():
    game = Minerva()
    game.state.culture_taken[n.THEATER] = 5
    assert game.run(*["Theater"] * 4).sheet.honours == 0


def test_an_assistant_goes_on_a_residence_without_one_and_may_run_its_line_again():
    game = Minerva(1).hold().lay(STAFFED_HOME, 1, 0).run("Quarry")
    game.end_turn()
    game.sheet.assistants, game.sheet.reserve = 3, 2
    game.play(n.ASSIST)
    assert game.cells(n.STAFF) == [(-1, 1)]
    game.at(n.STAFF, -1, 1)
    game.play(n.AIM, n.EAST)
    game.end_turn()
    assert game.held() == {"stone": 2} and game.sheet.reserve == 1 and n.ASSIST not in game.kinds()
    assert game.go_to_round(2).city()[-1, 1] == STAFFED_HOME and game.sheet.reserve == 1


def test_example_nine_residences_and_five_assistants_run_fourteen_lines_at_most():
    game, lines = Minerva(1).hold(d=200), 0
    for _ in range(6):
        while runs := game.kinds() & {n.RESIDE, n.ASSIST}:
            game.play(min(runs))
            game.play(*game.legal()[0])
            game.play(n.AIM, n.NOWHERE)
            game.end_turn()
            lines += 1
        game.pass_turn()
        if game.can(n.HIRE, n.WITH_DENARII):
            game.play(n.HIRE, n.WITH_DENARII)
        game.play(n.END_ROUND)
    assert lines == 14 and game.held() == {"d": 200 - 45}
