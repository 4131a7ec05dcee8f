"""Each of the 30 modifiers."""

import pytest

from tests.games.ave_roma.arrange import Ave

AT_ROWS = {"Aedificator": "Taberna 1", "Legatus": "Hannibal 1", "Senatus": "Crassus"}
END = "end the action"


def act(game, location, value=1):
    """The main action, with no more than it takes to get through it."""
    if location in AT_ROWS:
        game.stock(wood=1, wheat=1, wine=1, surplus=2, denarii=8)
        game.buy(AT_ROWS[location], value)
    else:
        game.go(location, value)
    game.play(*filter(game.can, ("keep the new patron passive", "stop trading", "take the upper half")))
    return game.take("wood") if location == "Propraetor" else game


def test_a_point_at_quaestor():
    assert act(Ave().patron("Crassus"), "Quaestor").points()["modifiers"] == 1


@pytest.mark.parametrize(
    ("name", "location", "good", "amount"),
    [
        ("Atticus", "Quaestor", "denarii", 4),
        ("Maecenas", "Propraetor", "denarii", 2),
        ("Brutus", "Quaestor", "surplus", 1),
        ("Cato", "Aedilis", "surplus", 1),
    ],
)
def test_extra_denarii_or_surplus(name, location, good, amount):
    assert act(Ave().patron(name).area(1), location).goods[good] == amount


def test_modifiers_add_up_and_need_an_active_patron_and_its_location():
    game = act(Ave().patron("Atticus", "Brutus", "Cato").own("Crassus"), "Quaestor")
    assert game.goods == {"surplus": 1, "denarii": 4} and game.me.vp == 0


def test_a_patron_does_not_modify_the_action_that_bought_it():
    game = Ave(denarii=20, wood=1, stone=1, livestock=1, wheat=1, ore=1, wine=1)
    game.me.political_level = 1
    assert game.buy("Seneca").active == {"Seneca"} and game.seat == 1


@pytest.mark.parametrize(
    ("name", "location"), [("Hortensius", "Quaestor"), ("Lucullus", "Mercator"), ("Agrippa", "Propraetor")]
)
def test_an_extra_resource_from_the_area_card(name, location):
    game = act(Ave().patron(name).area(2), location, 2)
    assert game.picks == ["wood", "stone", "ore"] and len(game.moves) == 3
    assert game.take("ore").goods["ore"] == 1 and game.rules.area[2].slid_up == (location != "Quaestor")


def test_an_empty_area_gives_no_extra_resource():
    game = act(Ave().patron("Hortensius").empty_area(1), "Quaestor")
    assert game.goods == {"denarii": 2} and game.seat == 1


def test_a_bonus_may_come_first_so_that_its_resource_is_sold_for_the_fee():
    game = Ave().patron("Lucullus").area(1, slid=True)
    assert 1 not in game.values_at("Mercator")
    game.play("choose to take a bonus before the main action").go("Mercator", 1)
    assert game.picks == ["stone", "ore"] and len(game.moves) == 2
    game.take("ore").play("take the main action", "sell ore", "stop trading")
    assert game.goods == {"denarii": 1} and game.me.areas.owned


@pytest.mark.parametrize(
    ("name", "location"), [("Livia", "Aedilis"), ("Balbus", "Mercator"), ("Plinius", "Propraetor")]
)
def test_no_fee_for_the_area_card(name, location):
    game = act(Ave().patron(name).area(1, slid=True), location)
    assert "denarii" not in game.goods and game.me.areas.owned and game.cubes[0] == 1


@pytest.mark.parametrize(
    ("name", "location", "price"),
    [
        ("Octavia", "Aedilis", {"denarii": 4}),
        ("Fulvia", "Mercator", {"wine": 1, "ore": 1}),
        ("Pompeius", "Propraetor", {"surplus": 2}),
    ],
)
def test_influence_for_a_price_once_and_only_if_wanted(name, location, price):
    game = act(Ave(**price).patron(name).area(3), location, 3)
    assert game.can(END)
    game.play(f"buy influence from {name}")
    assert game.me.marker[3] == 1 and not price.keys() & game.goods.keys() and game.seat == 1


def test_influence_is_not_sold_for_the_money_of_the_fee():
    assert act(Ave(denarii=5).patron("Octavia").area(1, slid=True), "Aedilis").moves == [END]


@pytest.mark.parametrize(
    ("name", "location"), [("Varro", "Aedificator"), ("Germanicus", "Legatus"), ("Seneca", "Senatus")]
)
def test_a_training_after_the_action(name, location):
    game = act(Ave().patron(name), location)
    assert game.can(END)
    game.play("turn to training", "train a 4 in slot 1")
    assert game.me.trainee[1] == 4 and game.held() == [2, 3, 5] and game.seat == 1


@pytest.mark.parametrize(
    ("name", "location"), [("Augustus", "Aedificator"), ("Scipio", "Legatus"), ("Lepidus", "Senatus")]
)
def test_the_brown_cube_of_the_workers_area_may_rise(name, location):
    game = act(Ave().patron(name), location, 4)
    assert game.can(END)
    assert game.play("raise the brown cube").cubes == [0, 0, 0, 1, 0]


@pytest.mark.parametrize(("name", "location"), [("Cornelia", "Senatus"), ("Clodia", "Mercator")])
def test_a_free_step_in_the_colosseum(name, location):
    game = Ave().patron(name)
    game.me.colosseum_space = 1
    goods = act(game, location).goods
    game.play("take a free step in the Colosseum")
    assert (game.me.colosseum_space, game.me.political_level, game.goods) == (2, 2, goods)


def test_a_building_costs_one_resource_less_of_the_players_choice():
    game = Ave(wheat=1, wine=1, denarii=2).patron("Vitruvius").buy("Taberna 1")
    assert game.moves == ["use a discount for 1 wheat", "pay wheat for 1 wheat"]
    assert game.play("pay wheat for 1 wheat").settle().goods == {"wine": 1}
    assert Ave(wine=1, denarii=2).patron("Vitruvius").buy("Taberna 1").settle().goods == {}


def test_a_war_costs_one_surplus_less():
    assert Ave(wine=1, surplus=1, denarii=2).patron("Marius").buy("Hannibal 1").goods == {}


def test_a_patron_costs_two_denarii_less():
    assert Ave(wood=1, denarii=6).patron("Cicero").buy("Crassus").goods == {}


def test_surplus_pays_for_a_buildings_resources():
    game = Ave(wine=1, surplus=2, denarii=2).patron("Frontinus").buy("Taberna 1").settle()
    assert game.moves == ["pay wine for 1 wine", "pay surplus for 1 wine"]
    assert game.play("pay surplus for 1 wine").goods == {"wine": 1}


def test_resources_pay_for_a_wars_surplus():
    game = Ave(wine=3, denarii=2).patron("Sulla").buy("Hannibal 1").settle()
    assert game.goods == {} and game.me.vp == 1
    game = Ave(wine=2, denarii=2).patron("Sulla").show("Hannibal 1")
    assert not game.can(game.purchase("Hannibal 1"))


@pytest.mark.parametrize(
    ("name", "kept"), [("Antonius", {"denarii": 1}), ("Gracchus", {"wheat": 1}), ("Drusus", {"surplus": 1})]
)
def test_one_kind_of_toll_is_free(name, kept):
    assert Ave(surplus=1, wheat=1, denarii=1).patron(name).go("Roma", 3).settle().goods == kept


def test_a_pairs_reward_comes_after_a_payment_with_choices_so_it_finds_room():
    game = Ave(stone=2, ore=3).own("Colosseum 1").patron("Vitruvius").buy("Colosseum 2").settle()
    assert game.goods == {"ore": 3} and game.me.vp == 5 + 1 and game.seat == 1


def test_a_war_sets_reward_neither_pays_for_its_own_card_nor_is_lost_to_a_full_store():
    def third_war(surplus):
        return Ave(wine=3, surplus=surplus, denarii=2).own("Hannibal 2", "Hannibal 3").patron("Sulla").buy("Hannibal 1")

    assert third_war(0).settle().goods == {"surplus": 1}
    game = third_war(7).settle().play("pay surplus for 1 surplus", "pay surplus for 1 surplus")
    assert game.goods == {"wine": 2, "surplus": 6}
