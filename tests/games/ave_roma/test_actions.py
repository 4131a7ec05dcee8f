"""The locations of the basic game."""

import pytest

from simlab.engine.records import NONE
from simlab.games.ave_roma import names as n
from tests.games.ave_roma.arrange import LIVESTOCK, ORE, STONE, WHEAT, WINE, WOOD, Ave


@pytest.mark.parametrize(("value", "denarii"), [(5, 10), (4, 8)])
def test_example_quaestor_pays_twice_the_worker(value, denarii):
    assert Ave().go(n.QUAESTOR, value).goods == {"denarii": denarii}


def test_example_aedilis_gives_the_whole_card_and_a_spare_stone_becomes_surplus():
    game = Ave(stone=2).area(3).go(n.AEDILIS, 3)
    game.play(n.OVERFLOW, STONE, n.SURPLUS)
    assert game.goods == {"wood": 1, "stone": 3, "ore": 1, "surplus": 1}


def test_with_full_surplus_a_spare_resource_can_only_become_money():
    game = Ave(stone=3, surplus=6).area(3).go(n.AEDILIS, 3)
    game.play(n.OVERFLOW, STONE, n.SURPLUS)
    assert game.legal() == [(n.OVERFLOW, STONE, n.DENARII, 0)]
    assert game.settle().goods["denarii"] == 3


def test_other_surplus_beyond_seven_is_lost_and_surplus_cannot_be_sold():
    game = Ave(surplus=7).patron("Brutus").go(n.QUAESTOR, 1)
    assert game.goods == {"surplus": 7, "denarii": 2}
    assert game.again().go(n.MERCATOR, 2).legal(n.SELL) == []


def test_example_mercator_sells_two_ore_and_buys_wheat_and_two_wine():
    game = Ave(ore=2).area(4, "wheat, wine", "wood, wood").go(n.MERCATOR, 4)
    game.play(n.SELL, ORE), game.play(n.SELL, ORE)
    assert game.goods == {"denarii": 6} and {move[0] for move in game.legal(n.BUY)} == {WOOD, WHEAT, WINE}
    for resource in (WHEAT, WINE, WINE):
        game.play(n.BUY, resource)
    assert game.goods == {"wheat": 1, "wine": 2, "denarii": 2}
    game.play(n.BUY, WOOD)
    assert game.legal(n.BUY) == []


def test_buying_beyond_the_limit_gives_surplus_unless_ruled_out():
    game = Ave(wood=3, denarii=1).area(1).go(n.MERCATOR, 1)
    game.play(n.BUY, WOOD)
    assert game.goods == {"wood": 3, "surplus": 1}
    game = Ave(sets=("rulings.buy_beyond_limit=false",), wood=3, denarii=1).area(1).go(n.MERCATOR, 1)
    assert not game.can(n.BUY, WOOD)


def test_example_propraetor_gives_the_lower_half_as_surplus_and_money():
    game = Ave(wheat=3, livestock=3).area(2, bottom="wheat, livestock").go(n.PROPRAETOR, 2)
    game.play(n.HALF, 1), game.play(n.OVERFLOW, LIVESTOCK, n.DENARII), game.play(n.OVERFLOW, WHEAT, n.SURPLUS)
    assert game.goods == {"livestock": 3, "wheat": 3, "surplus": 1, "denarii": 2}
    assert game.legal() == [(n.PICK, resource, 0, 0) for resource in (STONE, LIVESTOCK, WHEAT)]
    game.play(n.PICK, STONE)
    assert game.goods["stone"] == 1 and game.state.to_move == 1


def influence(game, *cards):
    game.area(2).go(n.PROPRAETOR, 2).play(n.HALF, 0)
    for card in cards:
        game.play(n.PLEDGE, *game.find(card))
    game.play(n.ADVANCE)
    return game.me.marker[1]


def test_example_two_influence_cards_reach_the_third_space_and_one_is_kept():
    game = Ave().own("Granary 1", "Aqueduct 1", "Temple 1").markers(2, None, 4)
    assert influence(game, "Granary 1", "Temple 1") == 3
    assert game.names(n.BUILDING, game.me.unplayed[n.BUILDING]) == {"Aqueduct 1"} and game.goods == {"stone": 2}


def test_the_other_ruling_counts_level_zero_as_a_step():
    assert influence(Ave(sets=("rulings.entry_skips_zero=false",)).own("Temple 1"), "Temple 1") == 1


@pytest.mark.parametrize(
    ("levels", "reached"), [((None, 2), 1), ((None, 2, 1), 0), ((1, 2), 3), ((1, 3), 2), ((7,), 8)]
)
def test_a_marker_jumps_others_drops_to_a_free_level_and_stops_at_the_top(levels, reached):
    assert influence(Ave().own("Temple 1").markers(2, *levels), "Temple 1") == reached


def test_an_area_card_slides_and_then_is_bought_raising_the_cube():
    game = Ave(denarii=2).area(1)
    card = game.state.area_card[0]
    game.hand(1, 1)
    assert game.go(n.AEDILIS, 1).goods["denarii"] == 2 and game.state.slid == 1
    game.again().go(n.MERCATOR, 1).play(n.STOP_TRADING)
    assert "denarii" not in game.goods and game.me.owned[n.AREA] == 1 << int(card) and game.state.cube[0] == 1
    assert game.settle().state.area_card[0] not in (card, NONE) and game.state.slid == 0


def test_an_area_whose_fee_cannot_be_raised_is_closed():
    game = Ave(denarii=1).area(1, slid=True)
    assert not any(1 in game.values_at(location) for location in (n.AEDILIS, n.MERCATOR, n.PROPRAETOR))


def test_the_fee_may_be_raised_during_the_action_and_then_must_be():
    game = Ave(stone=2).area(1, slid=True).go(n.AEDILIS, 1)
    assert game.legal() == [(n.OVERFLOW, STONE, n.DENARII, 0)]
    game = Ave(ore=1).area(1, slid=True).go(n.MERCATOR, 1)
    assert game.legal() == [(n.SELL, ORE, 0, 0)]
    game = Ave(stone=1).area(1, slid=True).go(n.PROPRAETOR, 1)
    assert game.settle().goods == {"stone": 3, "denarii": 1}


def test_an_empty_area_costs_the_fee_and_gives_only_influence():
    game = Ave(denarii=2).own("Temple 1").empty_area(1)
    assert 1 not in game.values_at(n.AEDILIS) and 1 in game.values_at(n.MERCATOR)
    game.go(n.PROPRAETOR, 1).play(n.PLEDGE, *game.find("Temple 1"))
    assert game.settle().goods == {} and game.me.marker[0] == 2 and not game.state.cube[0] and not game.me.owned[n.AREA]
    assert 1 not in Ave(sets=("rulings.sell_at_empty_area=false",), denarii=2).empty_area(1).values_at(n.MERCATOR)


@pytest.mark.parametrize(
    ("first", "second", "choices"),
    [
        ("black", "black", [0, 1]),
        ("green", "green", [2, 3]),
        ("red", "red", [4, 5]),
        ("any", "any", [*range(6)]),
        ("any", "red", []),
    ],
)
def test_two_like_fragments_give_a_resource_of_their_colour(first, second, choices):
    game = Ave(denarii=4).area(1, slid=True, fragment=first).area(2, "wine, wine", slid=True, fragment=second)
    game.go(n.AEDILIS, 1).settle().again().go(n.AEDILIS, 2)
    assert [move[1] for move in game.legal(n.CHOOSE)] == choices


@pytest.mark.parametrize("slot", range(5))
def test_each_slot_of_a_row_takes_workers_up_to_its_number(slot):
    game = Ave(wheat=1, wine=1, denarii=2)
    game.show("Taberna 1", slot)
    assert [worker for row, worker, at in game.legal(n.PLACE) if (row, at) == (0, slot)] == [*range(1, slot + 2)]


def test_example_a_building_is_paid_for_scores_at_once_and_leaves_a_gap():
    game = Ave(wheat=1, wine=1, denarii=2)
    game.show("Taberna 1", 0)
    game.go(n.AEDIFICATOR, 1, 0)
    assert game.goods == {} and game.points()["buildings"] == 3 and game.state.row[0, 0] == NONE


def test_a_card_that_cannot_be_paid_for_is_not_offered():
    game = Ave(wheat=3, wine=0, ore=3, surplus=7, denarii=20)
    game.show("Taberna 1")
    assert not game.can(n.PLACE, n.AEDIFICATOR, 1, 4)


def test_a_price_may_leave_a_choice_of_resource():
    game = Ave(livestock=1, wheat=2, ore=1, wine=1).buy("Market 1")
    assert [move[1] for move in game.legal(n.PAY)] == [ORE, WINE]
    game = Ave(livestock=2, wine=1, wood=1, ore=1).buy("Circus 1")
    assert [move[1] for move in game.legal(n.PAY)] == [WOOD, ORE]


def test_example_the_second_colosseum_gives_an_ore_and_a_point():
    game = Ave(stone=2, ore=1, wood=1).own("Colosseum 1").buy("Colosseum 2")
    assert game.goods == {"ore": 1} and game.me.earned == 5 + 1


def test_example_a_war_scores_and_keeps_its_influence_for_later():
    game = Ave(wine=1, surplus=2, denarii=2)
    game.show("Hannibal 1", 3)
    game.go(n.LEGATUS, 2, 3)
    assert (game.goods, game.points()["wars"], game.me.influence_held, game.me.marker.max()) == ({}, 1, 1, NONE)


def war_of_a_set(owned):
    return (
        Ave(wine=1, surplus=2, denarii=2)
        .own("Pyrrhus 1", *(f"Hannibal {k + 2}" for k in range(owned)))
        .buy("Hannibal 1")
    )


@pytest.mark.parametrize(
    ("owned", "goods", "points"), [(0, {}, 1), (1, {"denarii": 3}, 1), (2, {"surplus": 1}, 1), (3, {}, 3)]
)
def test_example_each_further_war_of_a_set_gives_its_reward(owned, goods, points):
    game = war_of_a_set(owned)
    assert (game.goods, game.me.earned) == (goods, points)


def test_the_fifth_war_of_a_set_gives_influence_in_any_area():
    game = war_of_a_set(4)
    assert game.legal(n.GAIN_INFLUENCE) == [(area, 1, 0) for area in range(5)]
    game.play(n.GAIN_INFLUENCE, 3, 1)
    assert game.me.marker[3] == 1


def test_example_roma_is_paid_for_except_on_an_occupied_space_and_an_honour_activates_a_patron():
    game = Ave(surplus=1, wheat=1).own("Cato", "Livia")
    game.state.player[1].space = 3
    assert game.values_at(n.ROMA) == [1, 2, 3]
    game.go(n.ROMA, 3).settle()
    assert (game.goods, game.me.space, game.me.level, len(game.legal())) == ({}, 3, 1, 2)
    game.play(n.ACTIVATE, game.number("Livia"))
    assert game.active == {"Livia"}


def test_an_occupied_honour_counts_and_at_the_top_level_gives_two_points():
    game = Ave()
    game.me.space, game.me.level, game.state.player[1].space = 7, 10, 8
    game.go(n.ROMA, 2)
    assert (game.me.space, game.me.level, game.points()["politics"]) == (0, 10, 32)


def test_only_five_levels_open_a_slot():
    game = Ave(surplus=1, wheat=1).patron("Cato", "Livia", "Atticus", "Crassus", "Sulla").own("Seneca")
    assert game.go(n.ROMA, 2).settle().me.level == 6 and len(game.active) == 5 and game.state.to_move == 1


@pytest.mark.parametrize(("level", "active"), [(0, set()), (1, {"Cicero"})])
def test_a_new_patron_is_active_if_a_slot_is_free(level, active):
    game = Ave(denarii=12, stone=1)
    game.me.level = level
    assert game.buy("Cicero").active == active and game.goods == {} and game.state.to_move == 1


def test_example_a_new_patron_displaces_an_old_one_and_later_patrons_cost_less():
    game = Ave(denarii=12, stone=1).patron("Cato")
    game.show("Cicero", 1)
    game.go(n.SENATUS, 1, 1)
    assert game.can(n.SEAT)
    game.play(n.SEAT, 1, game.number("Cato"))
    assert game.active == {"Cicero"} and game.goods == {}
    game.again().stock(denarii=6, wood=1)
    assert game.buy("Crassus", 2).goods == {}


def test_example_a_trained_one_costs_a_denarius_and_later_acts_as_one_two_or_three():
    game = Ave(denarii=1)
    game.hand(1)
    game.play(n.GO_TRAINING)
    assert game.legal(n.TRAIN) == [(0, 1, 0), (1, 1, 0)]
    game.play(n.TRAIN, 1, 1)
    assert game.goods == {} and game.state.to_move == 1
    assert [worker % n.TRAINED for worker in game.again().values_at(n.QUAESTOR)] == [1, 2, 3]
    assert not game.can(n.GO_TRAINING)
    game.go(n.QUAESTOR, 3 + 2 * n.TRAINED)
    assert game.goods == {"denarii": 6} and game.state.placed[n.QUAESTOR, 1] == 1 and not game.me.trainee.any()


def test_a_training_slot_holds_one_worker():
    game = Ave()
    game.play(n.GO_TRAINING), game.play(n.TRAIN, 0, 5)
    assert not game.again().can(n.GO_TRAINING)


@pytest.mark.parametrize("needs_a_trade", [False, True])
def test_mercator_may_be_visited_without_trading_unless_ruled_otherwise(needs_a_trade):
    sets = (f"rulings.mercator_needs_a_trade={needs_a_trade}",)
    assert Ave(sets=sets).values_at(n.MERCATOR) == ([] if needs_a_trade else [1, 2, 3, 4, 5])
    assert Ave(sets=sets, denarii=1).area(1, "wood, wood").area(2, "ore, ore", "ore, ore").values_at(n.MERCATOR)[0] == 1
    game = Ave(sets=sets, wine=2).go(n.MERCATOR, 1)
    assert game.can(n.STOP_TRADING) != needs_a_trade
    game.play(n.SELL, WINE)
    assert game.can(n.STOP_TRADING)
