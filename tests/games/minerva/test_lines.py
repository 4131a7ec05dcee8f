"""Residences, assistants, and the tiles that work in lines."""

import pytest

from tests.games.minerva.support import EAST, HOME, NORTH, SOUTH, STAFFED_HOME, WEST, Minerva


@pytest.mark.parametrize(
    ("direction", "gain"),
    [(EAST, {"grain": 1}), (SOUTH, {"wood": 1}), (WEST, {"stone": 1}), (NORTH, {"ore": 1})],
)
def test_a_new_residence_activates_one_direction_of_four(direction, gain):
    game = Minerva().hold().lay("Wheat field", 2, 2).lay("Woodlot", 1, 3).lay("Quarry", 0, 2).lay("Mine", 1, 1)
    game.reside(1, 2, direction)
    assert game.held() == gain and game.me.residences == 8 and game.city()[1, 2] == HOME


def test_a_residence_may_face_a_side_with_nothing_to_activate():
    game = Minerva().hold()
    game.reside(1, 0, None)
    assert game.held() == {} and game.kinds() == {"end_the_turn"}


@pytest.mark.parametrize("stop", [HOME, STAFFED_HOME, None])
def test_a_line_stops_at_a_residence_or_a_gap(stop):
    assert Minerva().hold().run("Quarry", "Woodlot", stop, "Mine").held() == {"stone": 1, "wood": 1}


def test_a_line_passes_over_special_tiles_and_temples():
    game = Minerva().hold().run("Dining Hall", "Temple of Mars", "Triumphal arch", "Quarry")
    assert game.held() == {"stone": 1} and game.kinds() == {"end_the_turn"}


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
    game.reside(-1, 0, EAST)
    assert len(game.legal("pick")) == 4
    game.do("pick", "ore")
    assert game.held() == {"ore": 1, "d": 1}


@pytest.mark.parametrize(("way", "gain"), [(0, "stone"), (1, "ore")])
def test_a_slash_gives_one_side_or_the_other(way, gain):
    game = Minerva().hold().run("Hill camp")
    game.do("use", way, 1)
    assert game.held() == {gain: 1} and game.kinds() == {"end_the_turn"}


@pytest.mark.parametrize(("name", "good"), [("Stall", "grain"), ("Weaponry", "wood"), ("Armory", "ore")])
def test_a_military_tile_turns_its_resource_into_glory_as_often_as_wished(name, good):
    game = Minerva().hold(stone=6, **{good: 3}).run(name)
    assert game.legal("use") == [(0, 1), (0, 2), (0, 3)] and game.kinds() == {"use", "leave_unused"}
    game.do("use", 0, 2)
    assert game.held() == {good: 1, "stone": 6, "glory": 2} and game.kinds() == {"end_the_turn"}


def test_an_exchange_may_be_declined_and_the_line_goes_on():
    game = Minerva().hold(grain=2).run("Stall", "Quarry")
    game.decline()
    assert game.held() == {"grain": 2, "stone": 1}


def test_the_colosseum_takes_pairs_which_need_not_match_each_other():
    game = Minerva().hold(grain=5, wood=1, ore=3).run("Colosseum")
    assert game.moves[:-1] == [f"pay {price} to Colosseum" for price in ("2 grain", "4 grain", "2 ore")]
    game.play("pay 4 grain to Colosseum", "pay 2 ore to Colosseum")
    assert game.held() == {"grain": 1, "wood": 1, "ore": 1, "glory": 6}


def test_a_tile_may_count_its_surroundings():
    game = Minerva(2, "tiles.foundry.effect=2 denarii per surrounding production").hold()
    assert game.lay("Mine", 1, 2).lay("Mine", 2, 1).run("Foundry").held() == {"d": 4}


def test_example_theater_statue_and_library_win_one_theater_and_one_art_tile():
    game = Minerva(4)
    game.rules.culture_taken = [2, 0, 4]  # the tops show 2, 1 and 3 marks, and the next art tile 1
    game.run("Theater", "Statue", "Library")
    assert game.points()["culture"] == 4 + 2
    assert game.culture_taken == [3, 1, 4] and not any(game.marks)


def test_cultural_points_add_up_along_a_line_and_all_three_stacks_can_pay():
    game = Minerva()
    game.rules.culture_taken["theater"] = 2  # 3 marks, 6 points
    assert game.run("Stage", "Mosaic", "School", "Theater").points()["culture"] == 6 + 2 + 2


def test_cultural_points_do_not_last_into_another_turn():
    game = Minerva(1)
    game.rules.culture_taken["theater"] = 1  # 2 marks
    game.run("Stage").end_turn()
    game.reside(1, 1, WEST)
    assert game.points()["culture"] == 0


def test_the_garden_adds_a_point_where_the_player_wants_it():
    game = Minerva()
    game.rules.culture_taken["art"] = 1  # 2 marks, 4 points
    game.run("Garden", "Mosaic")
    assert len(game.legal("inspire")) == len(game.moves) == 3
    game.do("inspire", "art")
    assert game.points()["culture"] == 4


def test_an_empty_culture_stack_gives_nothing():
    game = Minerva()
    game.rules.culture_taken["theater"] = 5
    assert game.run(*["Theater"] * 4).me.honours == 0


def test_an_assistant_goes_on_a_residence_without_one_and_may_run_its_line_again():
    game = Minerva(1).hold().lay(STAFFED_HOME, 1, 0).run("Quarry")
    game.end_turn()
    game.me.assistants, game.me.assistants_in_reserve = 3, 2
    game.do("assist")
    assert game.cells("staff") == [(-1, 1)]
    game.do("staff", -1, 1)
    game.do("run_line", -1, 1, EAST)
    game.end_turn()
    assert game.held() == {"stone": 2} and game.me.assistants_in_reserve == 1 and "assist" not in game.kinds()
    assert game.go_to_round(2).city()[-1, 1] == STAFFED_HOME and game.me.assistants_in_reserve == 1


def test_example_nine_residences_and_five_assistants_run_fourteen_lines_at_most():
    game, lines = Minerva(1).hold(d=200), 0
    for _ in range(6):
        while runs := game.kinds() & {"reside", "assist"}:
            game.do(max(runs))
            game.play(game.moves[0])
            game.play("activate nothing")
            game.end_turn()
            lines += 1
        game.pass_turn()
        if ("denarii",) in game.legal("hire"):
            game.do("hire", "denarii")
        game.do("end_the_round")
    assert lines == 14 and game.held() == {"d": 200 - 45}


def test_what_a_tile_gives_outright_comes_before_its_choices():
    game = Minerva(2, "tiles.foundry.effect=1 resource, 1 culture tile, 2 denarii").hold().run("Foundry")
    assert game.held() == {"d": 2}
    game.play("take the top art tile", "choose ore", "end the turn")
    assert game.held() == {"d": 2, "ore": 1} and game.points()["culture"] == 2
