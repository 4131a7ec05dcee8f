"""Each of the forty Followers, against the rulebook's index."""

import pytest

from simlab.games.nova_roma.words import GOODS, STOCK
from tests.games.nova_roma.table import NINE_PLOTS, Game
from tests.support import setup_of

DEALERS = {
    "Carpenter": "wood",
    "Grape Grower": "wine",
    "Horse Breeder": "horse",
    "Marble Dealer": "stone",
    "Wheat Dealer": "wheat",
}
COUNTERS = [
    ("Historian", "estate tile", 4, 4),
    ("Minter", "coin", 5, 0),
    ("Minter", "coin", 6, 4),
    ("Minter", "coin", 12, 4),
    ("Noblewoman", "influence", 5, 0),
    ("Noblewoman", "influence", 6, 4),
    ("Princeps", "race step", 7, 3),
    ("Procurator", "building contract", 5, 3),
    ("Ship Captain", "shipping contract", 3, 3),
]
GIVERS = {
    "Baker": ("trade", "wheat"),
    "Stable Master": ("trade", "horse"),
    "Stone Cutter": ("trade", "stone"),
    "Vintner": ("trade", "wine"),
    "Wood Cutter": ("trade", "wood"),
    "Cook": ("recruit", "influence"),
    "Oracle": ("petition", "influence"),
}
BOOSTERS = {
    "Engineer": "build",
    "Mercenary": "race",
    "Priestess": "petition",
    "Senator": "upgrade",
    "Shipwright": "sail",
    "Shopkeeper": "trade",
    "Translator": "recruit",
    "Tutor": "produce",
}
PLACERS = {"Architect": "build", "Harbor Master": "sail", "Legatus": "race", "Recruiter": "upgrade"}
EARNERS = {"Cartographer": "sail", "Gambler": "race", "Jeweler": "produce", "Sculptor": "build", "Singer": "petition"}
OTHERS = {"Musician", "Veterinarian", "Messenger", "Physician", "Tamer"}
PLENTY = dict.fromkeys(STOCK, 4)
ESTATE = ("estate.rows=wheat wine wood", "estate.columns=horse stone wheat")

PAY, POST = "pay to place an Artisan on", "place an Artisan on"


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
    points = employing(name, **dict.fromkeys(GOODS, 1) | {good: 4}).points()
    assert (points["followers"], points["goods"]) == (5, 2)


@pytest.mark.parametrize(("name", "holding", "amount", "points"), COUNTERS)
def test_an_end_game_follower_scores_what_it_counts(name, holding, amount, points):
    game = employing(name)
    (game.me.stock if holding in STOCK else game.me.tally)[holding] = amount
    assert game.points()["followers"] == points


def test_the_musician_counts_the_row_with_itself_and_a_card_in_hand_scores_nothing():
    game = employing("Musician", "Baker", "Cook")
    game.give("Carpenter")
    assert game.points()["followers"] == 3


def test_the_veterinarian_scores_one_and_one_for_each_animal_tile_with_the_lion_as_one():
    game = employing("Veterinarian")
    for cell, tile in zip(NINE_PLOTS, ["Lion", "Animal", "Quarry"], strict=False):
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
    game.make("use the")
    game.again()
    game.begin(action)
    assert game.stock()[kind] == 1 and not game.can("use the")


def test_any_number_of_followers_answer_one_action_and_no_other():
    game = employing("Baker", "Vintner", "Cook")
    game.begin("trade")
    assert game.legal("use the") == ["Baker", "Vintner"]
    game.play("use the Vintner", "use the Baker")
    assert game.holds() == {"wheat": 1, "wine": 1, "coin": 1}


def test_the_oracle_can_fund_her_own_petition():
    game = employing("Oracle")
    game.begin("petition")
    game.make("use the")
    assert game.can("petition for Trade at power 1")


def test_the_messenger_gives_any_good():
    game = employing("Messenger")
    game.begin("upgrade")
    game.make("use the")
    assert len(game.legal("pick")) == 5
    game.play("pick horse")
    assert game.holds() == {"horse": 1, "influence": 1} and game.me.exhausted_followers


@pytest.mark.parametrize(("name", "action"), BOOSTERS.items())
def test_a_booster_adds_one_power_once_a_round_up_to_three(name, action):
    game = employing(name, **PLENTY)
    game.begin(action, power=3)
    assert not game.can("use the")
    game = employing(name, **PLENTY)
    game.begin(action)
    game.make("use the")
    assert game.counted(0)["power"] == 2 and game.me.exhausted_followers


@pytest.mark.parametrize(("name", "action"), PLACERS.items())
def test_a_placer_puts_an_artisan_on_the_estate_for_a_coin(name, action):
    game = employing(name, **PLENTY)
    game.begin(action)
    game.make("use the")
    game.make(f"{PAY} b3")
    assert [game.stock()[kind] for kind in ("coin", "artisan", "wood", "stone")] == [
        3,
        3,
        5,
        5,
    ] and game.me.exhausted_followers


@pytest.mark.parametrize("stock", [{"coin": 1}, {"artisan": 1}])
def test_a_placer_needs_the_coin_and_the_artisan(stock):
    game = employing("Legatus", **stock)
    game.begin("race")
    assert not game.can("use the")


def test_the_recruiter_may_wait_for_the_new_tile():
    game = employing("Recruiter", coin=1, artisan=1)
    game.set(basic_tiles=["Paddock"])
    game.begin("upgrade")
    game.make("use no more", "take Paddock", "lay Paddock on b3", "use the Recruiter", f"{PAY} b3")
    assert game.holds() == {"influence": 1, "wood": 1, "stone": 1, "horse": 1}


def test_the_architect_can_produce_what_the_contract_needs_and_must_then_complete_it():
    game = employing("Architect", sets=(*ESTATE, "buildings.well.cost=1 stone, 1 wood"), coin=1, artisan=1)
    game.set(building_offer=["Well"])
    game.begin("build")
    for move in ["use the Architect", f"{PAY} b3", "complete Well"]:
        assert len(game.moves) == 1
        game.make(move)
    assert game.holds() == {}


def placed_for_a_sail(tile, cost, **stock):
    """The Harbor Master has put an Artisan on the tile, and collected a Wood and a Stone."""
    game = employing(
        "Harbor Master",
        sets=(*ESTATE, f"shipping.cargo_1.cost={cost}", "tracks.blue.tolls=0 1 0 0 0 0"),
        artisan=1,
        **stock,
    )
    game.own_tile(tile, "b3")
    game.set(shipping_offer=["Cargo 1"])
    game.begin("sail")
    game.make("use the")
    game.make(f"{PAY} b3")
    return game


def test_goods_picked_on_the_way_to_a_contract_must_pay_for_it_and_a_spare_pick_is_free():
    game = placed_for_a_sail("Goods Income", "2 wine", coin=1)
    assert game.moves == ["use Goods Income"]
    game.play("use Goods Income")
    assert len(game.legal("pick")) == 5
    game.play("pick horse")
    for move in ["pick wine", "pick wine", "complete Cargo 1"]:
        assert len(game.moves) == 1
        game.make(move)


@pytest.mark.parametrize(("coins", "may_hire"), [(2, False), (3, True)])
def test_a_tile_cannot_take_the_coin_that_a_begun_sail_needs(coins, may_hire):
    game = placed_for_a_sail("Hiring Hall", "1 coin", coin=coins)
    assert game.can("use Hiring Hall") == may_hire and game.may_decline


@pytest.mark.parametrize(("horses", "may_cross"), [(1, False), (2, True)])
def test_a_toll_cannot_take_the_horse_that_a_begun_sail_needs(horses, may_cross):
    game = placed_for_a_sail("Special Hippodrome", "1 horse", coin=1, horse=horses)
    game.play("use Special Hippodrome", "race to Blue 1")
    assert game.can("race to Blue") == may_cross


def test_the_physician_waives_a_contracts_artisan():
    game = employing("Physician", sets=("buildings.well.cost=1 stone, 1 artisan",), stone=1)
    game.set(building_offer=["Well"])
    game.begin("build")
    game.make("use the")
    game.make("complete Well")
    assert game.holds() == {} and game.me.tally["building contract"] == 1 and game.me.exhausted_followers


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
    game.place("sail")
    assert game.can("take Sail") == ruling


def test_the_tamer_opens_animal_tiles_for_a_coin_each():
    game = employing("Tamer", artisan=2)
    game.own_tile("Animal", "a1")
    game.own_tile("Lion", "b2")
    game.begin("produce", power=2)
    game.make(f"{POST} a1")
    game.make(f"{POST} b2")
    assert game.holds() == {"wheat": 1, "horse": 1, "wine": 1, "stone": 1, "coin": 2}


@pytest.mark.parametrize(("ruling", "coins"), [("never", None), ("no-coin", 0), ("coin", 1)])
def test_the_tamer_in_a_petitioned_produce(ruling, coins):
    game = employing("Tamer", sets=(f"rulings.tamer_via_petition={ruling}",), artisan=1, influence=1)
    game.own_tile("Animal", "a1")
    game.begin("petition")
    game.play("petition for Produce at power 1")
    assert game.can(f"{POST} a1") == (coins is not None)
    if coins is not None:
        game.make(f"{POST} a1")
        assert game.stock()["coin"] == coins
