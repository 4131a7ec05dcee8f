"""The advanced game."""

import itertools
import random
from collections import Counter

import pytest

from simlab.games.ave_roma.words import GAINS
from tests.games.ave_roma.arrange import ADVANCED, SOLD_AT, Ave, names

AMPHORAE = ("Sicilia", "Hispania", "Aquitania")
CASH_IN, BONUS_FIRST = "take the extra action", "choose to take a bonus before the main action"


def advanced(*sets, **goods):
    return Ave(sets=(*ADVANCED, *sets), **goods).own(*AMPHORAE)


def cash_in(game, cards):
    return game.spend(*AMPHORAE[:cards]).play(CASH_IN)


def test_the_basic_game_has_no_extra_action():
    assert Ave().own(*AMPHORAE).go("Quaestor", 1).seat == 1


def test_each_deck_shows_its_top_card_which_refills_the_row_first():
    game = Ave(sets=ADVANCED)
    tops = {kind: game.row(kind)[-1] for kind in SOLD_AT}
    game.end_actions()
    for kind, top in tops.items():
        assert top and game.row(kind)[0] == top and game.row(kind)[-1] not in (top, None)


def test_an_area_card_costs_three():
    assert 1 not in Ave(sets=ADVANCED, denarii=2).area(1, slid=True).values_at("Aedilis")
    assert "denarii" not in Ave(sets=ADVANCED, denarii=3).area(1, slid=True).go("Aedilis", 1).settle().goods


def test_only_cards_of_one_symbol_are_spent_each_once_and_never_an_active_patron():
    game = advanced().own("Sardinia").patron("Lucullus").go("Quaestor", 1)
    assert game.legal("spend") == ["Sicilia", "Sardinia"]
    assert game.spend("Sicilia").legal("spend") == ["Hispania"]
    assert game.play(CASH_IN).seat == 1 and "Sicilia" in names(game.me.areas.owned)
    assert game.again().go("Quaestor", 2).legal("spend") == ["Hispania", "Sardinia"]


def test_a_card_gives_two_denarii_at_quaestor():
    assert cash_in(advanced().go("Quaestor", 1), 3).goods == {"denarii": 8}


def test_a_card_gives_a_resource_at_aedilis_from_the_area_card_that_is_taken_afterwards():
    game = cash_in(advanced(denarii=3).area(1, slid=True).go("Aedilis", 1), 2)
    assert game.picks == ["wood", "stone", "ore"] and game.cubes[0] == 0
    assert game.take("ore", "ore").goods == {"wood": 1, "stone": 2, "ore": 3} and game.cubes[0] == 1


def test_cards_at_aedilis_can_raise_the_fee():
    game = advanced(stone=1).area(1, slid=True).go("Aedilis", 1)
    assert not game.can("end the action")
    assert cash_in(game, 1).settle().goods == {"wood": 1, "stone": 3, "ore": 1}


def test_a_card_gives_a_surplus_at_mercator():
    assert cash_in(advanced().go("Mercator", 1).play("stop trading"), 2).goods == {"surplus": 2}


def test_three_cards_give_an_influence_even_at_an_empty_area():
    game = advanced(denarii=3).empty_area(1).go("Propraetor", 1).settle()
    assert not game.spend(*AMPHORAE[:2]).can(CASH_IN)
    assert game.settle().me.marker[1] == 1


def test_a_spent_card_still_gives_its_influence():
    game = Ave(sets=ADVANCED).own("Temple 1").go("Quaestor", 1).spend("Temple 1").settle()
    assert game.again().go("Propraetor", 2).play("take the upper half").can("play the influence of Temple 1")


@pytest.mark.parametrize("ruling", [False, True])
def test_a_card_played_for_influence_cannot_be_spent_in_a_later_action(ruling):
    game = Ave(sets=(*ADVANCED, f"rulings.played_cards_can_be_spent={ruling}")).own("Temple 1", "Sicilia")
    game.go("Propraetor", 2).play("take the upper half").pledge("Temple 1").settle().again().go("Quaestor", 1)
    assert game.can("spend Temple 1") == ruling and game.can("spend Sicilia")


def test_a_card_played_for_influence_joins_a_set_in_the_same_action():
    game = Ave(sets=ADVANCED).own("Temple 1", "Sardinia", "Lusitania", "Belgica").go("Propraetor", 2)
    game.play("take the upper half").pledge("Temple 1").play("use 2 influence")
    game.spend("Temple 1", "Sardinia", "Lusitania").play(CASH_IN)
    assert game.me.marker[2] == 2 + 1 and names(game.me.areas.unspent) == {"Belgica"}


def test_cards_of_equal_influence_are_told_apart_by_the_symbol_that_playing_them_loses():
    game = Ave(sets=ADVANCED).own("Temple 1", "Temple 2").go("Propraetor", 2).play("take the upper half")
    assert game.legal("play the influence of") == ["Temple 1", "Temple 2"]


def test_of_cards_with_one_symbol_those_with_influence_to_play_are_spent_first():
    game = Ave(sets=ADVANCED).own("Colosseum 2", "Temple 1", "Granary 2").go("Quaestor", 1)
    assert game.legal("spend") == ["Temple 1", "Granary 2"]


def test_a_card_gives_a_free_step_at_roma():
    game = cash_in(advanced(surplus=1).go("Roma", 1), 3)
    assert (game.me.colosseum_space, game.me.political_level, game.goods) == (4, 1, {})


def test_by_the_other_ruling_those_steps_cost_their_tolls():
    game = advanced("rulings.card_steps_are_free=false", surplus=1, wheat=1).go("Roma", 1)
    assert game.spend("Sicilia").moves == [CASH_IN]
    assert game.settle().goods == {} and game.me.colosseum_space == 2


def test_steps_taken_first_skip_tolls_that_could_not_be_paid():
    game = advanced(denarii=1)
    assert game.values_at("Roma") == []
    game.play(BONUS_FIRST).go("Roma", 1).settle()
    assert (game.me.colosseum_space, game.me.political_level, game.goods, game.seat) == (3, 1, {}, 1)


@pytest.mark.parametrize(
    ("main", "top", "goods", "cards"),
    [
        ("Taberna 1", "Aqueduct 1", {"wheat": 1, "wine": 1, "denarii": 2}, 2),
        ("Hannibal 1", "Pyrrhus 2", {"wine": 1, "surplus": 3, "denarii": 4}, 1),
        ("Cicero", "Crassus", {"stone": 1, "wood": 1, "denarii": 14}, 3),
    ],
)
def test_cards_cut_the_price_of_the_top_card_and_the_next_is_turned_up(main, top, goods, cards):
    game = advanced("wars.hannibal_1.symbol=lion", "patrons.cicero.symbol=lion", **goods)
    kind = game.kind_of(top)
    assert not game.show_on_top(top).buy(main, 5).spend(*AMPHORAE[: cards - 1]).can(CASH_IN)
    game.spend(AMPHORAE[cards - 1]).play(CASH_IN)
    assert game.settle().goods == {} and names(getattr(game.me, f"{kind}s").owned) == {main, top}
    assert game.row(kind)[-1] not in (top, None)


@pytest.mark.parametrize("needed", [True, False])
def test_a_card_just_bought_can_be_spent_and_by_the_other_ruling_none_need_be(needed):
    game = Ave(sets=(*ADVANCED, f"rulings.top_card_needs_a_card={needed}"), wheat=2, wine=2, denarii=4)
    assert game.show_on_top("Taberna 2").buy("Taberna 1").can(CASH_IN) != needed
    assert game.spend("Taberna 1").play(CASH_IN, "pay wheat for 1 wheat").settle().me.vp == 3 + 3 + 1


def test_a_spent_patron_may_become_active_and_when_displaced_is_unspent():
    game = Ave(sets=ADVANCED, surplus=1, wheat=1, stone=1, denarii=8).own("Cato").go("Quaestor", 1)
    assert game.spend("Cato").settle().again().go("Roma", 2).settle().active == {"Cato"}
    assert names(game.again().buy("Cicero", 3).play("displace Cato").me.patrons.unspent) == {"Cato"}


def test_a_long_walk_with_waived_tolls_costs_nothing():
    tolls = tuple(f"colosseum.{space}.toll=3 any resources" for space in range(9))
    game = advanced("rulings.card_steps_are_free=false", "extras.card_steps=2", *tolls).patron("Gracchus")
    assert cash_in(game.go("Roma", 1), 3).goods == {} and game.me.colosseum_space == 7


def test_the_top_card_may_come_first_so_that_its_set_bonus_pays_for_the_main_purchase():
    game = advanced(surplus=2, denarii=1).own("Hannibal 2").show_on_top("Hannibal 3").show("Pyrrhus 2")
    assert not game.can(game.purchase("Pyrrhus 2"))
    game.play(BONUS_FIRST, game.purchase("Pyrrhus 2")).settle()
    assert names(game.me.wars.owned) == {"Hannibal 2", "Hannibal 3", "Pyrrhus 2"}
    assert game.goods == {"denarii": 1} and game.seat == 1


def test_paying_for_a_top_card_that_comes_first_leaves_enough_for_the_main_purchase():
    game = Ave(sets=(*ADVANCED, "buildings.forge_1.cost=1 wheat, 1 wine, 1 ore"), wheat=1, wine=1, ore=1, denarii=4)
    game.own("Taberna 1").show_on_top("Taberna 2").show("Forge 1").play(BONUS_FIRST, game.purchase("Forge 1"))
    assert game.spend("Taberna 1").play(CASH_IN).moves == ["use a discount for 1 wheat"]
    assert game.settle().goods == {"denarii": 2} and game.me.vp == 3 + 1 + 4


def test_two_bills_can_be_paid_in_turn_exactly_when_some_way_of_paying_both_exists():
    """Against trying every choice. The first has a discount of one, and brings a wine."""
    payers = {"wheat": ["wheat"], "ore": ["ore"], "wine": ["wine"], "red resource": ["ore", "wine"]}
    chance, game, found = random.Random(1), Ave(sets=ADVANCED), set()
    rules, nobody, wine = game.rules, game.me.active_patrons, game.goods_of("wine", GAINS)
    for _ in range(300):
        top, main = chance.choices([*payers], k=3), chance.choices([*payers], k=3)
        stock = Counter({good: chance.randrange(4) for good in ("wheat", "ore", "wine")})
        game.stock(**stock)
        first, later = (rules.bill_for(game.costing(",".join(cost)), "aedificator", nobody) for cost in (top, main))
        ways = [way for kept in itertools.combinations(top, 2) for way in itertools.product(*map(payers.get, kept))]
        left = [stock - Counter(way) + Counter(["wine"]) for way in ways if Counter(way) <= stock]
        possible = any(Counter(way) <= rest for rest in left for way in itertools.product(*map(payers.get, main)))
        assert rules.can_pay_in_turn(rules.purse, first.less(1, 0, 0), wine, later) == possible, (top, main, stock)
        found.add(possible)
    assert found == {True, False}
