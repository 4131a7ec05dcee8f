"""The locations of the basic game."""

import pytest

from simlab.games.ave_roma.words import RESOURCES
from tests.games.ave_roma.arrange import Ave, names


@pytest.mark.parametrize(("value", "denarii"), [(5, 10), (4, 8)])
def test_example_quaestor_pays_twice_the_worker(value, denarii):
    assert Ave().go("Quaestor", value).goods == {"denarii": denarii}


def test_example_aedilis_gives_the_whole_card_and_a_spare_stone_becomes_surplus():
    game = Ave(stone=2).area(3).go("Aedilis", 3).play("turn a spare stone into surplus")
    assert game.goods == {"wood": 1, "stone": 3, "ore": 1, "surplus": 1}


def test_with_full_surplus_a_spare_resource_can_only_become_money():
    game = Ave(stone=3, surplus=6).area(3).go("Aedilis", 3).play("turn a spare stone into surplus")
    assert game.moves == ["turn a spare stone into denarii"]
    assert game.settle().goods["denarii"] == 3


def test_other_surplus_beyond_seven_is_lost_and_surplus_cannot_be_sold():
    game = Ave(surplus=7).patron("Brutus").go("Quaestor", 1)
    assert game.goods == {"surplus": 7, "denarii": 2}
    assert game.again().go("Mercator", 2).legal("sell") == []


def test_example_mercator_sells_two_ore_and_buys_wheat_and_two_wine():
    game = Ave(ore=2).area(4, "wheat, wine", "wood, wood").go("Mercator", 4).play("sell ore", "sell ore")
    assert game.goods == {"denarii": 6} and game.legal("buy") == ["wood", "wheat", "wine"]
    assert game.play("buy wheat", "buy wine", "buy wine").goods == {"wheat": 1, "wine": 2, "denarii": 2}
    assert game.play("buy wood").legal("buy") == []


def test_buying_beyond_the_limit_gives_surplus_unless_ruled_out():
    assert Ave(wood=3, denarii=1).area(1).go("Mercator", 1).play("buy wood").goods == {"wood": 3, "surplus": 1}
    game = Ave(sets=("rulings.buy_beyond_limit=false",), wood=3, denarii=1).area(1).go("Mercator", 1)
    assert not game.can("buy wood")


def test_example_propraetor_gives_the_lower_half_as_surplus_and_money():
    game = Ave(wheat=3, livestock=3).area(2, bottom="wheat, livestock").go("Propraetor", 2)
    game.play("take the lower half", "turn a spare livestock into denarii", "turn a spare wheat into surplus")
    assert game.goods == {"livestock": 3, "wheat": 3, "surplus": 1, "denarii": 2}
    assert game.picks == ["stone", "livestock", "wheat"] and len(game.moves) == 3
    assert game.take("stone").goods["stone"] == 1 and game.seat == 1


def influence(game, *cards):
    game.area(2).go("Propraetor", 2).play("take the upper half").pledge(*cards)
    return game.play(f"use {game.rules.action.pledged} influence").me.marker[2]


def test_example_two_influence_cards_reach_the_third_space_and_one_is_kept():
    game = Ave().own("Granary 1", "Aqueduct 1", "Temple 1").markers(2, None, 4)
    assert influence(game, "Granary 1", "Temple 1") == 3
    assert names(game.me.buildings.unplayed) == {"Aqueduct 1"} and game.goods == {"stone": 2}


def test_the_other_ruling_counts_level_zero_as_a_step():
    assert influence(Ave(sets=("rulings.entry_skips_zero=false",)).own("Temple 1"), "Temple 1") == 1


@pytest.mark.parametrize(
    ("levels", "reached"), [((None, 2), 1), ((None, 2, 1), 0), ((1, 2), 3), ((1, 3), 2), ((7,), 8)]
)
def test_a_marker_jumps_others_drops_to_a_free_level_and_stops_at_the_top(levels, reached):
    assert influence(Ave().own("Temple 1").markers(2, *levels), "Temple 1") == reached


def test_an_area_card_slides_and_then_is_bought_raising_the_cube():
    game = Ave(denarii=2).area(1)
    area = game.rules.area[1]
    card = area.card
    game.hand(1, 1)
    assert game.go("Aedilis", 1).goods["denarii"] == 2 and area.slid_up
    game.again().go("Mercator", 1).play("stop trading")
    assert "denarii" not in game.goods and list(game.me.areas.owned) == [card] and area.cube == 1
    game.settle()
    assert area.card and area.card != card and not area.slid_up


def test_an_area_whose_fee_cannot_be_raised_is_closed():
    game = Ave(denarii=1).area(1, slid=True)
    assert [game.values_at(location) for location in ("Aedilis", "Mercator", "Propraetor")] == [[2, 3, 4, 5]] * 3


def test_the_fee_may_be_raised_during_the_action_and_then_must_be():
    assert Ave(stone=2).area(1, slid=True).go("Aedilis", 1).moves == ["turn a spare stone into denarii"]
    assert Ave(ore=1).area(1, slid=True).go("Mercator", 1).moves == ["sell ore"]
    assert Ave(stone=1).area(1, slid=True).go("Propraetor", 1).settle().goods == {"stone": 3, "denarii": 1}


def test_an_empty_area_costs_the_fee_and_gives_only_influence():
    game = Ave(denarii=2).own("Temple 1").empty_area(1)
    assert 1 not in game.values_at("Aedilis") and 1 in game.values_at("Mercator")
    game.go("Propraetor", 1).pledge("Temple 1")
    assert game.settle().goods == {} and game.me.marker[1] == 2 and not game.cubes[0] and not game.me.areas.owned
    assert 1 not in Ave(sets=("rulings.sell_at_empty_area=false",), denarii=2).empty_area(1).values_at("Mercator")


@pytest.mark.parametrize(
    ("first", "second", "choices"),
    [
        ("black", "black", ["wood", "stone"]),
        ("green", "green", ["livestock", "wheat"]),
        ("red", "red", ["ore", "wine"]),
        ("any", "any", [*RESOURCES]),
        ("any", "red", []),
    ],
)
def test_two_like_fragments_give_a_resource_of_their_colour(first, second, choices):
    game = Ave(denarii=4).area(1, slid=True, fragment=first).area(2, "wine, wine", slid=True, fragment=second)
    assert game.go("Aedilis", 1).settle().again().go("Aedilis", 2).legal("choose") == choices


@pytest.mark.parametrize("slot", range(1, 6))
def test_each_slot_of_a_row_takes_workers_up_to_its_number(slot):
    game = Ave(wheat=1, wine=1, denarii=2).show("Taberna 1", slot)
    assert [value for value in range(1, 6) if game.can(game.purchase("Taberna 1", value))] == [*range(1, slot + 1)]


def test_example_a_building_is_paid_for_scores_at_once_and_leaves_a_gap():
    game = Ave(wheat=1, wine=1, denarii=2).show("Taberna 1", 1).play("send a 1 to Aedificator for Taberna 1")
    assert game.goods == {} and game.points()["buildings"] == 3 and game.row("building")[0] is None


def test_a_card_that_cannot_be_paid_for_is_not_offered():
    game = Ave(wheat=3, wine=0, ore=3, surplus=7, denarii=20).show("Taberna 1")
    assert not game.can(game.purchase("Taberna 1"))


def test_a_price_may_leave_a_choice_of_resource():
    game = Ave(livestock=1, wheat=2, ore=1, wine=1).buy("Market 1")
    assert game.moves == ["pay ore for 1 red resource", "pay wine for 1 red resource"]
    game = Ave(livestock=2, wine=1, wood=1, ore=1).buy("Circus 1")
    assert game.moves == ["pay wood for 1 any resource", "pay ore for 1 any resource"]


def test_example_the_second_colosseum_gives_an_ore_and_a_point():
    game = Ave(stone=2, ore=1, wood=1).own("Colosseum 1").buy("Colosseum 2")
    assert game.goods == {"ore": 1} and game.me.vp == 5 + 1


def test_example_a_war_scores_and_keeps_its_influence_for_later():
    game = Ave(wine=1, surplus=2, denarii=2).show("Hannibal 1", 4).play("send a 2 to Legatus for Hannibal 1")
    assert (game.goods, game.points()["wars"], max(game.me.marker)) == ({}, 1, -1)
    assert names(game.me.wars.unplayed) == {"Hannibal 1"}


def war_of_a_set(owned):
    game = Ave(wine=1, surplus=2, denarii=2)
    return game.own("Pyrrhus 1", *(f"Hannibal {k + 2}" for k in range(owned))).buy("Hannibal 1")


@pytest.mark.parametrize(
    ("owned", "goods", "points"), [(0, {}, 1), (1, {"denarii": 3}, 1), (2, {"surplus": 1}, 1), (3, {}, 3)]
)
def test_example_each_further_war_of_a_set_gives_its_reward(owned, goods, points):
    game = war_of_a_set(owned)
    assert (game.goods, game.me.vp) == (goods, points)


def test_the_fifth_war_of_a_set_gives_influence_in_any_area():
    game = war_of_a_set(4)
    assert game.moves == [f"put 1 influence into area {area}" for area in range(1, 6)]
    assert game.play("put 1 influence into area 4").me.marker[4] == 1


def test_example_roma_is_paid_for_except_on_an_occupied_space_and_an_honour_activates_a_patron():
    game = Ave(surplus=1, wheat=1).own("Cato", "Livia")
    game.rules.sheet[1].colosseum_space = 3
    assert game.values_at("Roma") == [1, 2, 3]
    game.go("Roma", 3).settle()
    assert (game.goods, game.me.colosseum_space, game.me.political_level, len(game.moves)) == ({}, 3, 1, 2)
    assert game.play("make Livia active").active == {"Livia"}


def test_an_occupied_honour_counts_and_at_the_top_level_gives_two_points():
    game = Ave()
    game.me.colosseum_space, game.me.political_level, game.rules.sheet[1].colosseum_space = 7, 10, 8
    game.go("Roma", 2)
    assert (game.me.colosseum_space, game.me.political_level, game.points()["politics"]) == (0, 10, 32)


def test_only_five_levels_open_a_slot():
    game = Ave(surplus=1, wheat=1).patron("Cato", "Livia", "Atticus", "Crassus", "Sulla").own("Seneca")
    assert game.go("Roma", 2).settle().me.political_level == 6 and len(game.active) == 5 and game.seat == 1


@pytest.mark.parametrize(("level", "active"), [(0, set()), (1, {"Cicero"})])
def test_a_new_patron_is_active_if_a_slot_is_free(level, active):
    game = Ave(denarii=12, stone=1)
    game.me.political_level = level
    assert game.buy("Cicero").active == active and game.goods == {} and game.seat == 1


def test_example_a_new_patron_displaces_an_old_one_and_later_patrons_cost_less():
    game = Ave(denarii=12, stone=1).patron("Cato").buy("Cicero")
    assert game.can("keep the new patron passive")
    assert game.play("displace Cato").active == {"Cicero"} and game.goods == {}
    game.again().stock(denarii=6, wood=1)
    assert game.buy("Crassus", 2).goods == {}


def test_example_a_trained_one_costs_a_denarius_and_later_acts_as_one_two_or_three():
    game = Ave(denarii=1)
    game.hand(1)
    assert game.play("turn to training").moves == ["train a 1 in slot 1", "train a 1 in slot 2"]
    assert game.play("train a 1 in slot 2").goods == {} and game.seat == 1
    assert game.again().values_at("Quaestor") == [1, 2, 3] and not game.can("turn to training")
    game.play("send the 1 from training slot 2 as a 3 to Quaestor")
    assert game.goods == {"denarii": 6} and list(game.rules.placed["quaestor"]) == [1] and not game.me.training_slots


def test_a_training_slot_holds_one_worker():
    assert not Ave().play("turn to training", "train a 5 in slot 1").again().can("turn to training")


@pytest.mark.parametrize("needs_a_trade", [False, True])
def test_mercator_may_be_visited_without_trading_unless_ruled_otherwise(needs_a_trade):
    sets = (f"rulings.mercator_needs_a_trade={needs_a_trade}",)
    assert Ave(sets=sets).values_at("Mercator") == ([] if needs_a_trade else [1, 2, 3, 4, 5])
    values = Ave(sets=sets, denarii=1).area(1, "wood, wood").area(2, "ore, ore", "ore, ore").values_at("Mercator")
    assert 1 in values and (2 in values) != needs_a_trade
    game = Ave(sets=sets, wine=2).go("Mercator", 1)
    assert game.can("stop trading") != needs_a_trade
    assert game.play("sell wine").can("stop trading")
