"""Each of the 30 modifiers."""

import pytest

from simlab.games.ave_roma import names as n
from tests.games.ave_roma.arrange import ORE, STONE, WHEAT, WINE, WOOD, Ave

AT_ROWS = {n.AEDIFICATOR: "Taberna 1", n.LEGATUS: "Hannibal 1", n.SENATUS: "Crassus"}


def act(game, location, value=1):
    """The main action, with no more than it takes to get through it."""
    if location in AT_ROWS:
        game.stock(wood=1, wheat=1, wine=1, surplus=2, denarii=8)
        game.buy(AT_ROWS[location], value)
    else:
        game.go(location, value)
    for move in ((n.SEAT,), (n.STOP_TRADING,), (n.HALF, 0)):
        if game.can(*move):
            game.play(*move)
    if location == n.PROPRAETOR:
        game.play(n.PICK, WOOD)
    return game


def test_a_point_at_quaestor():
    assert act(Ave().patron("Crassus"), n.QUAESTOR).points()["modifiers"] == 1


@pytest.mark.parametrize(
    ("name", "location", "good", "amount"),
    [
        ("Atticus", n.QUAESTOR, "denarii", 4),
        ("Maecenas", n.PROPRAETOR, "denarii", 2),
        ("Brutus", n.QUAESTOR, "surplus", 1),
        ("Cato", n.AEDILIS, "surplus", 1),
    ],
)
def test_extra_denarii_or_surplus(name, location, good, amount):
    assert act(Ave().patron(name).area(1), location).goods[good] == amount


def test_modifiers_add_up_and_need_an_active_patron_and_its_location():
    game = act(Ave().patron("Atticus", "Brutus", "Cato").own("Crassus"), n.QUAESTOR)
    assert game.goods == {"surplus": 1, "denarii": 4} and game.me.earned == 0


def test_a_patron_does_not_modify_the_action_that_bought_it():
    game = Ave(denarii=20, wood=1, stone=1, livestock=1, wheat=1, ore=1, wine=1)
    game.me.level = 1
    assert game.buy("Seneca").active == {"Seneca"} and game.state.to_move == 1


@pytest.mark.parametrize(
    ("name", "location"), [("Hortensius", n.QUAESTOR), ("Lucullus", n.MERCATOR), ("Agrippa", n.PROPRAETOR)]
)
def test_an_extra_resource_from_the_area_card(name, location):
    game = act(Ave().patron(name).area(2), location, 2)
    assert game.legal() == [(n.PICK, resource, 0, 0) for resource in (WOOD, STONE, ORE)]
    game.play(n.PICK, ORE)
    assert game.goods["ore"] == 1 and bool(game.state.slid) == (location != n.QUAESTOR)


def test_an_empty_area_gives_no_extra_resource():
    game = act(Ave().patron("Hortensius").empty_area(1), n.QUAESTOR)
    assert game.goods == {"denarii": 2} and game.state.to_move == 1


def test_a_bonus_may_come_first_so_that_its_resource_is_sold_for_the_fee():
    game = Ave().patron("Lucullus").area(1, slid=True)
    assert 1 not in game.values_at(n.MERCATOR)
    game.play(n.BONUS_FIRST)
    assert game.go(n.MERCATOR, 1).legal() == [(n.PICK, STONE, 0, 0), (n.PICK, ORE, 0, 0)]
    game.play(n.PICK, ORE), game.play(n.MAIN), game.play(n.SELL, ORE), game.play(n.STOP_TRADING)
    assert game.goods == {"denarii": 1} and game.me.owned[n.AREA]


@pytest.mark.parametrize(
    ("name", "location"), [("Livia", n.AEDILIS), ("Balbus", n.MERCATOR), ("Plinius", n.PROPRAETOR)]
)
def test_no_fee_for_the_area_card(name, location):
    game = act(Ave().patron(name).area(1, slid=True), location)
    assert "denarii" not in game.goods and game.me.owned[n.AREA] and game.state.cube[0] == 1


@pytest.mark.parametrize(
    ("name", "location", "price"),
    [
        ("Octavia", n.AEDILIS, {"denarii": 4}),
        ("Fulvia", n.MERCATOR, {"wine": 1, "ore": 1}),
        ("Pompeius", n.PROPRAETOR, {"surplus": 2}),
    ],
)
def test_influence_for_a_price_once_and_only_if_wanted(name, location, price):
    game = act(Ave(**price).patron(name).area(3), location, 3)
    assert game.can(n.FINISH)
    game.play(n.BUY_INFLUENCE, game.number(name))
    assert game.me.marker[2] == 1 and not price.keys() & game.goods.keys() and game.state.to_move == 1


def test_influence_is_not_sold_for_the_money_of_the_fee():
    game = act(Ave(denarii=5).patron("Octavia").area(1, slid=True), n.AEDILIS)
    assert game.legal() == [(n.FINISH, 0, 0, 0)]


@pytest.mark.parametrize(
    ("name", "location"), [("Varro", n.AEDIFICATOR), ("Germanicus", n.LEGATUS), ("Seneca", n.SENATUS)]
)
def test_a_training_after_the_action(name, location):
    game = act(Ave().patron(name), location)
    assert game.can(n.FINISH)
    game.play(n.GO_TRAINING), game.play(n.TRAIN, 0, 4)
    assert game.me.trainee[0] == 4 and game.held() == [2, 3, 5] and game.state.to_move == 1


@pytest.mark.parametrize(
    ("name", "location"), [("Augustus", n.AEDIFICATOR), ("Scipio", n.LEGATUS), ("Lepidus", n.SENATUS)]
)
def test_the_brown_cube_of_the_workers_area_may_rise(name, location):
    game = act(Ave().patron(name), location, 4)
    assert game.can(n.FINISH)
    game.play(n.RAISE_CUBE)
    assert game.state.cube.tolist() == [0, 0, 0, 1, 0]


@pytest.mark.parametrize(("name", "location"), [("Cornelia", n.SENATUS), ("Clodia", n.MERCATOR)])
def test_a_free_step_in_the_colosseum(name, location):
    game = Ave().patron(name)
    game.me.space = 1
    goods = act(game, location).goods
    game.play(n.STEP)
    assert (game.me.space, game.me.level, game.goods) == (2, 2, goods)


def test_a_building_costs_one_resource_less_of_the_players_choice():
    game = Ave(wheat=1, wine=1, denarii=2).patron("Vitruvius").buy("Taberna 1")
    assert game.legal(n.PAY) == [(WHEAT, n.BY_DISCOUNT, 0), (WHEAT, WHEAT, 0)]
    game.play(n.PAY, WHEAT, WHEAT)
    assert game.settle().goods == {"wine": 1}
    assert Ave(wine=1, denarii=2).patron("Vitruvius").buy("Taberna 1").settle().goods == {}


def test_a_war_costs_one_surplus_less():
    assert Ave(wine=1, surplus=1, denarii=2).patron("Marius").buy("Hannibal 1").goods == {}


def test_a_patron_costs_two_denarii_less():
    assert Ave(wood=1, denarii=6).patron("Cicero").buy("Crassus").goods == {}


def test_surplus_pays_for_a_buildings_resources():
    game = Ave(wine=1, surplus=2, denarii=2).patron("Frontinus").buy("Taberna 1").settle()
    assert game.legal(n.PAY) == [(WINE, WINE, 0), (WINE, n.SURPLUS, 0)]
    game.play(n.PAY, WINE, n.SURPLUS)
    assert game.goods == {"wine": 1}


def test_resources_pay_for_a_wars_surplus():
    game = Ave(wine=3, denarii=2).patron("Sulla").buy("Hannibal 1").settle()
    assert game.goods == {} and game.me.earned == 1
    game = Ave(wine=2, denarii=2).patron("Sulla")
    game.show("Hannibal 1")
    assert not game.can(n.PLACE, n.LEGATUS, 1, 4)


@pytest.mark.parametrize(
    ("name", "kept"), [("Antonius", {"denarii": 1}), ("Gracchus", {"wheat": 1}), ("Drusus", {"surplus": 1})]
)
def test_one_kind_of_toll_is_free(name, kept):
    assert Ave(surplus=1, wheat=1, denarii=1).patron(name).go(n.ROMA, 3).settle().goods == kept


def test_a_pairs_reward_comes_after_a_payment_with_choices_so_it_finds_room():
    game = Ave(stone=2, ore=3).own("Colosseum 1").patron("Vitruvius").buy("Colosseum 2").settle()
    assert game.goods == {"ore": 3} and game.me.earned == 5 + 1 and game.state.to_move == 1


def test_a_war_sets_reward_neither_pays_for_its_own_card_nor_is_lost_to_a_full_store():
    def third_war(surplus):
        return Ave(wine=3, surplus=surplus, denarii=2).own("Hannibal 2", "Hannibal 3").patron("Sulla").buy("Hannibal 1")

    assert third_war(0).settle().goods == {"surplus": 1}
    game = third_war(7).settle()
    game.play(n.PAY, n.SURPLUS, n.SURPLUS), game.play(n.PAY, n.SURPLUS, n.SURPLUS)
    assert game.goods == {"wine": 2, "surplus": 6}
