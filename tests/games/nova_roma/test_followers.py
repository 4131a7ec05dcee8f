"""Each of the forty Followers, against the rulebook's index."""

import pytest

from simlab.games.nova_roma import names as n
from tests.games.nova_roma.table import Game
from tests.support import setup_of

DEALERS = {
    "Carpenter": "wood",
    "Grape Grower": "wine",
    "Horse Breeder": "horse",
    "Marble Dealer": "stone",
    "Wheat Dealer": "wheat",
}
COUNTERS = [
    ("Historian", n.TILES, 4, 4),
    ("Minter", n.COIN, 5, 0),
    ("Minter", n.COIN, 6, 4),
    ("Minter", n.COIN, 12, 4),
    ("Noblewoman", n.INFLUENCE, 5, 0),
    ("Noblewoman", n.INFLUENCE, 6, 4),
    ("Princeps", n.RACE_STEPS, 7, 3),
    ("Procurator", n.BUILT, 5, 3),
    ("Ship Captain", n.SHIPPED, 3, 3),
]
GIVERS = {
    "Baker": (n.TRADE, "wheat"),
    "Stable Master": (n.TRADE, "horse"),
    "Stone Cutter": (n.TRADE, "stone"),
    "Vintner": (n.TRADE, "wine"),
    "Wood Cutter": (n.TRADE, "wood"),
    "Cook": (n.RECRUIT, "influence"),
    "Oracle": (n.PETITION, "influence"),
}
BOOSTERS = {
    "Engineer": n.BUILD,
    "Mercenary": n.RACE,
    "Priestess": n.PETITION,
    "Senator": n.UPGRADE,
    "Shipwright": n.SAIL,
    "Shopkeeper": n.TRADE,
    "Translator": n.RECRUIT,
    "Tutor": n.PRODUCE,
}
PLACERS = {"Architect": n.BUILD, "Harbor Master": n.SAIL, "Legatus": n.RACE, "Recruiter": n.UPGRADE}
EARNERS = {"Cartographer": n.SAIL, "Gambler": n.RACE, "Jeweler": n.PRODUCE, "Sculptor": n.BUILD, "Singer": n.PETITION}
OTHERS = {"Musician", "Veterinarian", "Messenger", "Physician", "Tamer"}
PLENTY = dict.fromkeys(n.STOCK, 4)
ESTATE = ("estate.rows=wheat wine wood", "estate.columns=horse stone wheat")


def employing(*names, sets=ESTATE, **stock):
    game = Game(sets=sets)
    game.employ(*names)
    game.hold(**stock)
    return game


def test_these_tests_cover_the_whole_deck():
    tested = {*DEALERS, *(case[0] for case in COUNTERS), *GIVERS, *BOOSTERS, *PLACERS, *EARNERS, *OTHERS}
    assert tested == {row.name for row in setup_of("nova-roma").config.tables["followers"]} and len(tested) == 40


@pytest.mark.parametrize(("name", "good"), DEALERS.items())
def test_a_dealer_scores_one_and_one_for_each_of_its_good_which_still_counts_as_left_over(name, good):
    points = employing(name, **dict.fromkeys(n.GOODS, 1) | {good: 4}).points()
    assert (points["followers"], points["goods"]) == (5, 2)


@pytest.mark.parametrize(("name", "holding", "amount", "points"), COUNTERS)
def test_an_end_game_follower_scores_what_it_counts(name, holding, amount, points):
    game = employing(name)
    game.me.has[holding] = amount
    assert game.points()["followers"] == points


def test_the_musician_counts_the_row_with_itself_and_a_card_in_hand_scores_nothing():
    game = employing("Musician", "Baker", "Cook")
    game.give("Carpenter")
    assert game.points()["followers"] == 3


def test_the_veterinarian_scores_one_and_one_for_each_animal_tile_with_the_lion_as_one():
    game = employing("Veterinarian")
    for cell, tile in enumerate(["Lion", "Animal", "Quarry"]):
        game.own_tile(tile, cell)
    assert game.points()["followers"] == 3


@pytest.mark.parametrize("name", GIVERS)
def test_a_giver_gives_once_a_round_and_may_be_saved(name):
    action, kind = GIVERS[name]
    game = employing(name)
    game.begin(action)
    game.again()
    assert game.stock()[kind] == 0
    game.begin(action)
    game.play(n.USE_FOLLOWER, 0)
    game.again()
    game.begin(action)
    assert game.stock()[kind] == 1 and not game.legal(n.USE_FOLLOWER)


def test_any_number_of_followers_answer_one_action_and_no_other():
    game = employing("Baker", "Vintner", "Cook")
    game.begin(n.TRADE)
    assert game.legal(n.USE_FOLLOWER) == [(0, 0, 0), (1, 0, 0)]
    game.play(n.USE_FOLLOWER, 1)
    game.play(n.USE_FOLLOWER, 0)
    assert game.holds() == {"wheat": 1, "wine": 1, "coin": 1}


def test_the_oracle_can_fund_her_own_petition():
    game = employing("Oracle")
    game.begin(n.PETITION)
    game.play(n.USE_FOLLOWER, 0)
    assert game.can(n.PETITION_FOR, n.TRADE, 1)


def test_the_messenger_gives_any_good():
    game = employing("Messenger")
    game.begin(n.UPGRADE)
    game.play(n.USE_FOLLOWER, 0)
    assert len(game.legal(n.PICK_GOOD)) == 5
    game.play(n.PICK_GOOD, n.HORSE)
    assert game.holds() == {"horse": 1, "influence": 1} and game.me.exhausted


@pytest.mark.parametrize(("name", "action"), BOOSTERS.items())
def test_a_booster_adds_one_power_once_a_round_up_to_three(name, action):
    game = employing(name, **PLENTY)
    game.begin(action, power=3)
    assert not game.legal(n.USE_FOLLOWER)
    game = employing(name, **PLENTY)
    game.begin(action)
    game.play(n.USE_FOLLOWER, 0)
    assert game.state.log.counters[0, n.POWER_USED] == 2 and game.me.exhausted


@pytest.mark.parametrize(("name", "action"), PLACERS.items())
def test_a_placer_puts_an_artisan_on_the_estate_for_a_coin(name, action):
    game = employing(name, **PLENTY)
    game.begin(action)
    game.play(n.USE_FOLLOWER, 0)
    game.play(n.POST, 7)
    assert [game.stock()[kind] for kind in ("coin", "artisan", "wood", "stone")] == [3, 3, 5, 5] and game.me.exhausted


@pytest.mark.parametrize("stock", [{"coin": 1}, {"artisan": 1}])
def test_a_placer_needs_the_coin_and_the_artisan(stock):
    game = employing("Legatus", **stock)
    game.begin(n.RACE)
    assert not game.legal(n.USE_FOLLOWER)


def test_the_recruiter_may_wait_for_the_new_tile():
    game = employing("Recruiter", coin=1, artisan=1)
    game.state.offer[n.BASIC_OFFER, 0] = game.tile("Paddock")
    game.begin(n.UPGRADE)
    for move in [(n.DONE,), (n.TAKE_TILE, n.BASIC_OFFER, 0), (n.LAY_TILE, 7), (n.USE_FOLLOWER, 0), (n.POST, 7)]:
        game.play(*move)
    assert game.holds() == {"influence": 1, "wood": 1, "stone": 1, "horse": 1}


def test_the_architect_can_produce_what_the_contract_needs_and_must_then_complete_it():
    game = employing("Architect", sets=(*ESTATE, "buildings.well.cost=1 stone, 1 wood"), coin=1, artisan=1)
    game.show(n.BUILD, "Well")
    game.begin(n.BUILD)
    for move in [(n.USE_FOLLOWER, 0, 0, 0), (n.POST, 7, 0, 0), (n.COMPLETE, 0, 0, 0)]:
        assert game.legal() == [move]
        game.play(*move)
    assert game.holds() == {}


def placed_for_a_sail(tile, cost, **stock):
    """The Harbor Master has put an Artisan on the tile, and collected a Wood and a Stone."""
    game = employing(
        "Harbor Master",
        sets=(*ESTATE, f"shipping.cargo_1.cost={cost}", "tracks.blue.tolls=0 1 0 0 0 0"),
        artisan=1,
        **stock,
    )
    game.own_tile(tile, 7)
    game.show(n.SAIL, "Cargo 1")
    game.begin(n.SAIL)
    game.play(n.USE_FOLLOWER, 0)
    game.play(n.POST, 7)
    return game


def test_goods_picked_on_the_way_to_a_contract_must_pay_for_it_and_a_spare_pick_is_free():
    game = placed_for_a_sail("Goods Income", "2 wine", coin=1)
    assert game.legal() == [(n.USE_TILE, 0, 0, 0)]
    game.play(n.USE_TILE)
    assert len(game.legal(n.PICK_GOOD)) == 5
    game.play(n.PICK_GOOD, n.HORSE)
    for move in [(n.PICK_GOOD, n.WINE, 0, 0), (n.PICK_GOOD, n.WINE, 0, 0), (n.COMPLETE, 0, 0, 0)]:
        assert game.legal() == [move]
        game.play(*move)


@pytest.mark.parametrize(("coins", "may_hire"), [(2, False), (3, True)])
def test_a_tile_cannot_take_the_coin_that_a_begun_sail_needs(coins, may_hire):
    game = placed_for_a_sail("Hiring Hall", "1 coin", coin=coins)
    assert game.can(n.USE_TILE) == may_hire and game.can(n.DONE)


@pytest.mark.parametrize(("horses", "may_cross"), [(1, False), (2, True)])
def test_a_toll_cannot_take_the_horse_that_a_begun_sail_needs(horses, may_cross):
    game = placed_for_a_sail("Special Hippodrome", "1 horse", coin=1, horse=horses)
    game.play(n.USE_TILE)
    game.play(n.ADVANCE, 0)
    assert game.can(n.ADVANCE, 0) == may_cross


def test_the_physician_waives_a_contracts_artisan():
    game = employing("Physician", sets=("buildings.well.cost=1 stone, 1 artisan",), stone=1)
    game.show(n.BUILD, "Well")
    game.begin(n.BUILD)
    game.play(n.USE_FOLLOWER, 0)
    game.play(n.COMPLETE, 0)
    assert game.holds() == {} and game.me.has[n.BUILT] == 1 and game.me.exhausted


@pytest.mark.parametrize(("name", "action"), EARNERS.items())
def test_a_permanent_follower_pays_a_coin_every_time(name, action):
    game = employing(name)
    for _ in range(2):
        game.hold(**PLENTY)
        game.begin(action, power=3)
        assert game.stock()["coin"] == 5
        game.again()


@pytest.mark.parametrize("ruling", [False, True])
def test_a_sail_without_a_contract_wakes_followers_only_by_the_other_ruling(ruling):
    game = employing("Cartographer", sets=(f"rulings.empty_action_triggers={ruling}",))
    game.place(n.SAIL)
    assert game.can(n.BEGIN, n.SAIL) == ruling


def test_the_tamer_opens_animal_tiles_for_a_coin_each():
    game = employing("Tamer", artisan=2)
    game.own_tile("Animal", 0)
    game.own_tile("Lion", 4)
    game.begin(n.PRODUCE, power=2)
    game.play(n.POST, 0)
    game.play(n.POST, 4)
    assert game.holds() == {"wheat": 1, "horse": 1, "wine": 1, "stone": 1, "coin": 2}


@pytest.mark.parametrize(("ruling", "coins"), [("never", None), ("no-coin", 0), ("coin", 1)])
def test_the_tamer_in_a_petitioned_produce(ruling, coins):
    game = employing("Tamer", sets=(f"rulings.tamer_via_petition={ruling}",), artisan=1, influence=1)
    game.own_tile("Animal", 0)
    game.begin(n.PETITION)
    game.play(n.PETITION_FOR, n.PRODUCE, 1)
    assert game.can(n.POST, 0) == (coins is not None)
    if coins is not None:
        game.play(n.POST, 0)
        assert game.stock()["coin"] == coins
