"""Trade, Upgrade, Petition, Recruit and Produce."""

import pytest

from simlab.games.nova_roma.words import ACTIONS, STOCK
from tests.games.nova_roma.table import NINE_PLOTS, PLACING, Game

ESTATE = ("estate.rows=wheat wine wood", "estate.columns=horse stone wheat")
SEVEN = ("Baker", "Cook", "Minter", "Singer", "Tamer", "Tutor", "Vintner")
LEAD, POST, HIRE, DRAW = "claim the First Player token", "place an Artisan on", "hire an Artisan", "draw from the deck"


def test_trade_pays_power_then_a_coin_for_two_cards_then_sells_goods_for_a_coin_each():
    game = Game()
    game.hold(stone=5)
    game.give("Baker", "Cook", "Tamer")
    game.begin("trade", power=2)
    assert game.stock()["coin"] == 2
    game.play("sell the Baker")
    assert not game.may_decline
    game.play("sell the Tamer")
    assert game.stock()["coin"] == 3 and game.cards_of() == ["Cook"]
    assert not game.can("sell") and not game.can("buy stone")
    game.play("buy wine", "buy wine", "buy horse")
    assert game.holds() == {"stone": 5, "wine": 2, "horse": 1} and game.is_between_actions


def test_upgrade_gives_influence_for_power_and_wine_and_coins_past_eight():
    game = Game()
    game.hold(influence=4, wine=3)
    game.begin("upgrade", power=3)
    game.make("spend Wine")
    assert game.holds() == {"influence": 8, "wine": 2}
    game.make("spend Wine")
    assert game.holds() == {"influence": 8, "wine": 1, "coin": 1}


@pytest.mark.parametrize(("slot", "left"), [(0, {"coin", "wine"}), (1, {"wine"}), (3, {"coin"})])
def test_one_tile_costs_the_price_of_its_slot_whatever_the_power(slot, left):
    game = Game(sets=["estate.basic_prices=free coin coin wine"])
    game.hold(coin=1, wine=1)
    game.begin("upgrade")
    game.decline()
    tile = game.basic_tiles[slot]
    game.make(f"take {tile} from slot {slot + 1}", f"lay {tile} on b2")
    assert set(game.holds()) == {"influence", *left} and game.me.estate.tile["b2"] == tile and game.is_between_actions


def test_a_tile_that_cannot_be_paid_for_is_not_offered():
    game = Game(sets=["estate.basic_prices=free coin coin wine"])
    game.hold()
    game.begin("upgrade")
    assert game.moves == [f"take {game.basic_tiles[0]} from slot 1, free", "take no tile"]


def test_a_new_tile_may_replace_an_old_one():
    game = Game()
    game.own_tile("Animal", "a1")
    game.own_tile("Quarry", "a1")
    assert (game.me.tally["estate tile"], game.points()["animals"], game.me.estate.tile["a1"]) == (1, 0, "Quarry")


def test_the_first_player_token_costs_two_influence_once_a_round_and_not_on_its_holders_first_turn():
    game = Game()
    game.hold(influence=8)
    game.begin("petition")
    assert not game.can(LEAD)
    game.again()
    game.begin("petition", power=2)
    game.play(LEAD)
    assert game.stock()["influence"] == 6 and game.can("petition for Trade")
    game.again()
    game.as_seat(1).hold(1, influence=8)
    game.begin("petition")
    assert not game.can(LEAD)


def test_the_rulebooks_petition_pays_two_of_three_for_a_trade_at_power_two():
    game = Game()
    game.hold(**dict.fromkeys(STOCK, 5))
    game.begin("petition", power=3)
    others = [f"{action.title()} at power {paid}" for paid in (1, 2, 3) for action in ACTIONS if action != "petition"]
    assert game.legal("petition for") == [*others, "no action"]
    game.play("petition for Trade at power 2")
    assert (game.stock()["influence"], game.stock()["coin"]) == (3, 7)


def test_a_petition_is_limited_by_influence_and_wakes_no_follower_of_the_other_action():
    game = Game()
    game.employ("Gambler", "Mercenary")
    game.hold(influence=1)
    game.begin("petition", power=3)
    assert {move[-1] for move in game.moves if "power" in move} == {"1"}
    game.play("petition for Race at power 1", "race to Blue 1")
    assert game.holds() == {} and game.is_between_actions and not game.me.exhausted_followers


@pytest.mark.parametrize(("power", "price"), [(1, 2), (2, 1), (3, 0)])
def test_recruit_draws_by_power_from_offer_and_deck_and_plays_one_card(power, price):
    game = Game()
    game.hold(coin=2)
    card = game.follower_offer[2]
    game.begin("recruit", power)
    game.play(f"take the {card} from the offer")
    assert game.follower_offer[2] is None
    game.play(*[DRAW] * (power - 1), f"play the {card}")
    assert (len(game.cards_of()), game.stock()["coin"]) == (power - 1, 2 - price) and game.is_between_actions


def test_recruit_ends_with_a_discard_to_six():
    game = Game()
    game.give(*SEVEN)
    game.begin("recruit")
    game.play(DRAW, "play no Follower")
    for name in SEVEN[:2]:
        assert not game.may_decline
        game.play(f"discard the {name}")
    assert len(game.cards_of()) == 6 and game.is_between_actions


def test_an_empty_deck_is_rebuilt_from_the_discards():
    game = Game()
    two = game.deck[:2]
    game.set(deck=[], discards=two)
    game.begin("recruit", power=3)
    game.play(DRAW, DRAW)
    assert sorted(game.cards_of()) == sorted(two) and not game.can(DRAW)


@pytest.mark.parametrize(("row", "influence", "left"), [(2, 0, 0), (3, 0, None), (3, 2, 1)])
def test_the_fourth_follower_costs_an_influence_even_when_free(row, influence, left):
    game = Game()
    game.employ(*SEVEN[2 : 2 + row])
    game.give("Historian")
    game.hold(influence=influence)
    game.reward("free follower")
    assert game.can("play the") == (left is not None)
    if left is not None:
        game.play("play the Historian")
        assert game.stock()["influence"] == left


def test_an_eighth_follower_replaces_one_of_the_seven():
    game = Game()
    game.employ(*SEVEN)
    game.give("Historian")
    game.reward("free follower")
    assert game.legal("play the Historian in place of the") == list(SEVEN) and len(game.moves) == 8
    game.play("play the Historian in place of the Baker")
    assert game.me.tally["follower"] == 7 and game.discards == ["Baker"]
    game.begin("trade")
    assert game.legal("use the") == ["Vintner"]


@pytest.mark.parametrize(("name", "usable"), [("Baker", True), ("Cook", False)])
def test_a_new_follower_works_from_the_next_action_on(name, usable):
    game = Game()
    game.employ("Translator")
    game.give(name)
    game.begin("recruit", other="trade")
    game.play("use no more Followers", DRAW, f"play the {name}", "take Trade at power 1")
    assert game.can(f"use the {name}") == usable


@pytest.mark.parametrize(
    ("work", "artisans"), [([f"{POST} a1", f"{POST} b2"], 0), ([HIRE, HIRE], 4), ([HIRE, f"{POST} b2"], 2)]
)
def test_the_rulebooks_three_ways_to_produce_at_power_two(work, artisans):
    game = Game()
    game.hold(wheat=2, artisan=2)
    game.begin("produce", power=2)
    game.make(*work)
    assert game.stock()["artisan"] == artisans and game.is_between_actions


def test_hiring_costs_a_wheat_and_placing_needs_an_available_artisan_and_a_free_cell():
    game = Game(sets=ESTATE)
    game.hold(wheat=1)
    game.me.estate.posted = ["a1"]
    game.begin("produce", power=3)
    assert not game.can(POST)
    game.play(HIRE)
    assert game.holds() == {"artisan": 1} and not game.can(HIRE)
    assert [words[:2] for words in game.legal(POST)] == NINE_PLOTS[1:]


@pytest.mark.parametrize(("ruling", "goods"), [("line", {"wine": 3, "stone": 2}), ("both", {"wine": 4, "stone": 4})])
def test_a_placement_yields_its_lines_goods_with_extras_for_artisans_in_them(ruling, goods):
    game = Game(sets=[*ESTATE, f"rulings.produce_bonus={ruling}"])
    game.hold(artisan=1)
    game.me.estate.posted = ["a2", "c2", "b1", "c3"]
    game.begin("produce")
    game.make(f"{POST} b2")
    assert game.holds() == goods


def working(tile, **stock):
    """An Artisan goes on the tile. The line Goods, one Wine and one Stone, are taken back."""
    game = Game(sets=ESTATE)
    game.own_tile(tile, "b2")
    game.employ("Gambler", "Sculptor", "Cartographer", "Cook")
    game.hold(artisan=1, **stock)
    game.begin("produce")
    game.make(f"{POST} b2")
    game.me.stock["wine"] -= 1
    game.me.stock["stone"] -= 1
    return game


def test_goods_past_five_are_lost():
    assert working("Quarry", stone=4).stock()["stone"] == 5 - 1


def test_a_production_tile_adds_its_good():
    assert working("Paddock").holds() == {"horse": 1}


@pytest.mark.parametrize(
    ("tile", "paid", "got"),
    [
        ("Hiring Hall", "coin", {"artisan": 1}),
        ("Counting House", "influence", {"coin": 2}),
        ("Storehouse", "influence", {"wood": 1}),
    ],
)
def test_a_conversion_is_optional_needs_its_price_and_works_once_a_placement(tile, paid, got):
    assert not working(tile).can(f"use {tile}")
    game = working(tile, **{paid: 2})
    assert game.may_decline
    game.play(f"use {tile}", *["pick wood"] * (tile == "Storehouse"))
    assert game.holds() == {paid: 1} | got and game.is_between_actions


@pytest.mark.parametrize("tile", ["Animal", "Lion"])
def test_no_artisan_goes_on_an_animal(tile):
    game = Game()
    game.own_tile(tile, "c1")
    game.begin("produce")
    assert game.can(f"{POST} b1") and not game.can(f"{POST} c1")


def test_a_single_use_tile_stays_spent_but_its_cell_still_yields():
    game = working("Coin Income")
    game.play("use Coin Income")
    assert game.holds() == {"coin": 4}
    game.finish_round()
    game.run_until(PLACING)
    game.as_seat(0).hold(artisan=1)
    game.begin("produce")
    game.make(f"{POST} b2")
    assert game.holds() == {"wine": 1, "stone": 1} and not game.can("use Coin Income")


def test_the_goods_tile_gives_any_three():
    game = working("Goods Income")
    game.play("use Goods Income", "pick wood", "pick wood", "pick horse")
    assert game.holds() == {"wood": 2, "horse": 1} and game.is_between_actions


def test_the_recruit_tile_plays_a_card_for_its_influence_alone_and_wakes_no_follower():
    game = working("Special Recruit", influence=1)
    game.give("Minter")
    game.play("use Special Recruit", "play the Minter")
    assert game.holds() == {} and game.is_between_actions


def test_the_sail_tile_gives_two_sails_and_harbor_rewards_without_a_contract():
    game = working("Special Sail")
    game.play("use Special Sail", "sail ship 1 to west 1", "sail ship 1 to west 2")
    assert game.holds() == {"wood": 1, "coin": 1} and game.is_between_actions
    assert game.me.tally["shipping contract"] == 0


def test_the_build_tile_puts_one_block_in_any_zone_without_a_contract():
    game = working("Special Build")
    game.play("use Special Build")
    assert game.legal("build in zone") == ["A", "B", "C"]
    game.make("build in zone C", "cover")
    assert game.mine.blocks == [0, 0, 1] and game.me.tally["building contract"] == 0 and game.holds() == {}


def test_the_hippodrome_tile_gives_two_steps_with_tolls_and_no_charioteer():
    game = working("Special Hippodrome", horse=1)
    game.me.stock["artisan"] = 1
    game.make("use Special Hippodrome", "race to Blue 1", "race to Blue 2", "take an Achievement token")
    assert game.holds() == {"artisan": 1} and game.is_between_actions
