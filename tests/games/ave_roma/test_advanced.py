"""The advanced game."""

import itertools
import random
from collections import Counter

import pytest

from simlab.engine.records import NONE
from simlab.games.ave_roma import names as n
from simlab.games.ave_roma.config.vocabulary import parse_cost
from tests.games.ave_roma.arrange import ADVANCED, ORE, STONE, WHEAT, WINE, WOOD, Ave

AMPHORAE = ("Sicilia", "Hispania", "Aquitania")
TOP = 5


def advanced(*sets, **goods):
    return Ave(sets=(*ADVANCED, *sets), **goods).own(*AMPHORAE)


def cash_in(game, cards):
    game.spend(*AMPHORAE[:cards])
    game.play(n.CASH_IN)
    return game


def test_the_basic_game_has_no_extra_action():
    assert Ave().own(*AMPHORAE).go(n.QUAESTOR, 1).state.to_move == 1


def test_each_deck_shows_its_top_card_which_refills_the_row_first():
    game = Ave(sets=ADVANCED)
    tops = game.state.row[:, TOP].tolist()
    game.end_actions()
    assert NONE not in tops and game.state.row[:, 0].tolist() == tops
    assert all(new not in (old, NONE) for new, old in zip(game.state.row[:, TOP], tops, strict=True))


def test_an_area_card_costs_three():
    assert 1 not in Ave(sets=ADVANCED, denarii=2).area(1, slid=True).values_at(n.AEDILIS)
    assert "denarii" not in Ave(sets=ADVANCED, denarii=3).area(1, slid=True).go(n.AEDILIS, 1).settle().goods


def test_only_cards_of_one_symbol_are_spent_each_once_and_never_an_active_patron():
    game = advanced().own("Sardinia").patron("Lucullus").go(n.QUAESTOR, 1)
    assert game.legal(n.SPEND) == [(*game.find(name), 0) for name in ("Sicilia", "Sardinia")]
    game.spend("Sicilia")
    assert game.legal(n.SPEND) == [(*game.find("Hispania"), 0)]
    game.play(n.CASH_IN)
    assert game.state.to_move == 1 and "Sicilia" in game.names(n.AREA, game.me.owned[n.AREA])
    assert not game.again().go(n.QUAESTOR, 2).can(n.SPEND, *game.find("Sicilia"))


def test_a_card_gives_two_denarii_at_quaestor():
    assert cash_in(advanced().go(n.QUAESTOR, 1), 3).goods == {"denarii": 8}


def test_a_card_gives_a_resource_at_aedilis_from_the_area_card_that_is_taken_afterwards():
    game = cash_in(advanced(denarii=3).area(1, slid=True).go(n.AEDILIS, 1), 2)
    assert [move[0] for move in game.legal(n.PICK)] == [WOOD, STONE, ORE] and game.state.cube[0] == 0
    game.play(n.PICK, ORE), game.play(n.PICK, ORE)
    assert game.goods == {"wood": 1, "stone": 2, "ore": 3} and game.state.cube[0] == 1


def test_cards_at_aedilis_can_raise_the_fee():
    game = advanced(stone=1).area(1, slid=True).go(n.AEDILIS, 1)
    assert not game.can(n.FINISH)
    assert cash_in(game, 1).settle().goods == {"wood": 1, "stone": 3, "ore": 1}


def test_a_card_gives_a_surplus_at_mercator():
    game = advanced().go(n.MERCATOR, 1)
    game.play(n.STOP_TRADING)
    assert cash_in(game, 2).goods == {"surplus": 2}


def test_three_cards_give_an_influence_even_at_an_empty_area():
    game = advanced(denarii=3).empty_area(1).go(n.PROPRAETOR, 1).settle()
    game.spend(*AMPHORAE[:2])
    assert not game.can(n.CASH_IN)
    assert game.settle().me.marker[0] == 1


def test_a_spent_card_still_gives_its_influence():
    game = Ave(sets=ADVANCED).own("Temple 1").go(n.QUAESTOR, 1)
    game.spend("Temple 1")
    game.settle().again().go(n.PROPRAETOR, 2).play(n.HALF, 0)
    assert game.can(n.PLEDGE, *game.find("Temple 1"))


@pytest.mark.parametrize("ruling", [False, True])
def test_a_card_played_for_influence_cannot_be_spent_in_a_later_action(ruling):
    game = Ave(sets=(*ADVANCED, f"rulings.played_cards_can_be_spent={ruling}")).own("Temple 1", "Sicilia")
    game.go(n.PROPRAETOR, 2).play(n.HALF, 0), game.play(n.PLEDGE, *game.find("Temple 1"))
    game.settle().again().go(n.QUAESTOR, 1)
    assert game.can(n.SPEND, *game.find("Temple 1")) == ruling and game.can(n.SPEND, *game.find("Sicilia"))


def test_a_card_played_for_influence_joins_a_set_in_the_same_action():
    game = Ave(sets=ADVANCED).own("Temple 1", "Sardinia", "Lusitania", "Belgica").go(n.PROPRAETOR, 2)
    game.play(n.HALF, 0), game.play(n.PLEDGE, *game.find("Temple 1")), game.play(n.ADVANCE)
    game.spend("Temple 1", "Sardinia", "Lusitania")
    game.play(n.CASH_IN)
    assert game.me.marker[1] == 2 + 1 and game.names(n.AREA, game.me.unspent[n.AREA]) == {"Belgica"}


def test_cards_of_equal_influence_are_told_apart_by_the_symbol_that_playing_them_loses():
    game = Ave(sets=ADVANCED).own("Temple 1", "Temple 2").go(n.PROPRAETOR, 2)
    game.play(n.HALF, 0)
    assert game.can(n.PLEDGE, *game.find("Temple 1")) and game.can(n.PLEDGE, *game.find("Temple 2"))


def test_of_cards_with_one_symbol_those_with_influence_to_play_are_spent_first():
    game = Ave(sets=ADVANCED).own("Colosseum 2", "Temple 1", "Granary 2").go(n.QUAESTOR, 1)
    assert game.legal(n.SPEND) == [(*game.find(name), 0) for name in ("Temple 1", "Granary 2")]


def test_a_card_gives_a_free_step_at_roma():
    game = cash_in(advanced(surplus=1).go(n.ROMA, 1), 3)
    assert (game.me.space, game.me.level, game.goods) == (4, 1, {})


def test_by_the_other_ruling_those_steps_cost_their_tolls():
    game = advanced("rulings.card_steps_are_free=false", surplus=1, wheat=1).go(n.ROMA, 1)
    game.spend("Sicilia")
    assert game.legal() == [(n.CASH_IN, 0, 0, 0)]
    assert game.settle().goods == {} and game.me.space == 2


def test_steps_taken_first_skip_tolls_that_could_not_be_paid():
    game = advanced(denarii=1)
    assert game.values_at(n.ROMA) == []
    game.play(n.BONUS_FIRST)
    game.go(n.ROMA, 1).settle()
    assert (game.me.space, game.me.level, game.goods, game.state.to_move) == (3, 1, {}, 1)


@pytest.mark.parametrize(
    ("main", "top", "goods", "cards"),
    [
        ("Taberna 1", "Aqueduct 1", {"wheat": 1, "wine": 1, "denarii": 2}, 2),
        ("Hannibal 1", "Pyrrhus 2", {"wine": 1, "surplus": 3, "denarii": 4}, 1),
        ("Cicero", "Crassus", {"stone": 1, "wood": 1, "denarii": 14}, 3),
    ],
)
def test_cards_cut_the_price_of_the_top_card_and_the_next_is_turned_up(main, top, goods, cards):
    game = advanced(**goods)
    deck, card = game.find(top)
    game.components.with_symbol[:, deck] = 0
    game.show(top, TOP)
    game.buy(main, 5).spend(*AMPHORAE[: cards - 1])
    assert not game.can(n.CASH_IN)
    game.spend(AMPHORAE[cards - 1])
    game.play(n.CASH_IN)
    assert game.settle().goods == {} and game.names(deck, game.me.owned[deck]) == {main, top}
    assert game.state.row[deck, TOP] not in (card, NONE)


@pytest.mark.parametrize("needed", [True, False])
def test_a_card_just_bought_can_be_spent_and_by_the_other_ruling_none_need_be(needed):
    game = Ave(sets=(*ADVANCED, f"rulings.top_card_needs_a_card={needed}"), wheat=2, wine=2, denarii=4)
    game.show("Taberna 2", TOP)
    assert game.buy("Taberna 1").can(n.CASH_IN) != needed
    game.spend("Taberna 1")
    game.play(n.CASH_IN), game.play(n.PAY, WHEAT, WHEAT)
    assert game.settle().me.earned == 3 + 3 + 1


def test_a_spent_patron_may_become_active_and_when_displaced_is_unspent():
    game = Ave(sets=ADVANCED, surplus=1, wheat=1, stone=1, denarii=8).own("Cato").go(n.QUAESTOR, 1)
    game.spend("Cato")
    game.settle().again().go(n.ROMA, 2).settle()
    assert game.active == {"Cato"}
    game.again().buy("Cicero", 3).play(n.SEAT, 1, game.number("Cato"))
    assert game.names(n.PATRON, game.me.unspent[n.PATRON]) == {"Cato"}


def test_a_long_walk_with_waived_tolls_costs_nothing():
    tolls = tuple(f"colosseum.{space}.toll=3 any resources" for space in range(9))
    game = advanced("rulings.card_steps_are_free=false", "extras.card_steps=2", *tolls).patron("Gracchus")
    assert cash_in(game.go(n.ROMA, 1), 3).goods == {} and game.me.space == 7


def test_the_top_card_may_come_first_so_that_its_set_bonus_pays_for_the_main_purchase():
    game = advanced(surplus=2, denarii=1).own("Hannibal 2")
    game.show("Hannibal 3", TOP), game.show("Pyrrhus 2")
    assert not game.can(n.PLACE, n.LEGATUS, 1, 4)
    game.play(n.BONUS_FIRST)
    game.go(n.LEGATUS, 1, 4).settle()
    assert game.names(n.WAR, game.me.owned[n.WAR]) == {"Hannibal 2", "Hannibal 3", "Pyrrhus 2"}
    assert game.goods == {"denarii": 1} and game.state.to_move == 1


def test_paying_for_a_top_card_that_comes_first_leaves_enough_for_the_main_purchase():
    game = Ave(sets=ADVANCED, wheat=1, wine=1, ore=1, denarii=4).own("Taberna 1")
    game.show("Taberna 2", TOP), game.show("Forge 1")
    game.components.card[game.find("Forge 1")]["cost"] = parse_cost("1 wheat, 1 wine, 1 ore")
    game.play(n.BONUS_FIRST)
    game.go(n.AEDIFICATOR, 1, 4).spend("Taberna 1")
    game.play(n.CASH_IN)
    assert game.legal(n.PAY) == [(WHEAT, n.BY_DISCOUNT, 0)]
    assert game.settle().goods == {"denarii": 2} and game.me.earned == 3 + 1 + 4


def test_the_top_card_can_come_first_exactly_when_some_way_of_paying_both_exists():
    """Against trying every choice. One card is spent, and the top card's pair gives a wine."""
    chance, payers = random.Random(1), {"wheat": [WHEAT], "ore": [ORE], "wine": [WINE], "red resource": [ORE, WINE]}
    game, found = Ave(sets=ADVANCED).own("Taberna 1"), set()
    game.show("Taberna 2", TOP), game.show("Forge 1")
    game.state.bonus_first = True
    for _ in range(300):
        top, main = chance.choices([*payers], k=3), chance.choices([*payers], k=3)
        stock = Counter({good: chance.randrange(4) for good in (WHEAT, ORE, WINE)})
        for name, cost in (("Taberna 2", top), ("Forge 1", main)):
            game.components.card[game.find(name)]["cost"] = parse_cost(",".join(cost))
        game.me.goods[:6] = [stock[good] for good in range(6)]
        ways = [way for kept in itertools.combinations(top, 2) for way in itertools.product(*map(payers.get, kept))]
        left = [stock - Counter(way) + Counter([WINE]) for way in ways if Counter(way) <= stock]
        possible = any(Counter(way) <= rest for rest in left for way in itertools.product(*map(payers.get, main)))
        assert game.can(n.PLACE, n.AEDIFICATOR, 1, 4) == possible, (top, main, stock)
        found.add(possible)
    assert found == {True, False}
