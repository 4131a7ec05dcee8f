"""Trade, Upgrade, Petition, Recruit and Produce."""

import pytest

from simlab.engine.records import NONE
from simlab.games.nova_roma import names as n
from tests.games.nova_roma.table import Game

ESTATE = ("estate.rows=wheat wine wood", "estate.columns=horse stone wheat")
SEVEN = ("Baker", "Cook", "Minter", "Singer", "Tamer", "Tutor", "Vintner")


def test_trade_pays_power_then_a_coin_for_two_cards_then_sells_goods_for_a_coin_each():
    game = Game()
    game.hold(stone=5)
    game.give("Baker", "Cook", "Tamer")
    game.begin(n.TRADE, power=2)
    assert game.stock()["coin"] == 2
    game.play(n.SELL_CARD, game.card("Baker"))
    assert not game.can(n.DONE)
    game.play(n.SELL_CARD, game.card("Tamer"))
    assert game.stock()["coin"] == 3 and game.me.hand[: game.me.hand_size].tolist() == [game.card("Cook")]
    assert not game.legal(n.SELL_CARD) and not game.can(n.BUY, n.STONE)
    for good in (n.WINE, n.WINE, n.HORSE):
        game.play(n.BUY, good)
    assert game.holds() == {"stone": 5, "wine": 2, "horse": 1} and game.task.kind == n.ACTING


def test_upgrade_gives_influence_for_power_and_wine_and_coins_past_eight():
    game = Game()
    game.hold(influence=4, wine=3)
    game.begin(n.UPGRADE, power=3)
    game.play(n.DRINK)
    assert game.holds() == {"influence": 8, "wine": 2}
    game.play(n.DRINK)
    assert game.holds() == {"influence": 8, "wine": 1, "coin": 1}


@pytest.mark.parametrize(("slot", "left"), [(0, {"coin", "wine"}), (1, {"wine"}), (3, {"coin"})])
def test_one_tile_costs_the_price_of_its_slot_whatever_the_power(slot, left):
    game = Game(sets=["estate.basic_prices=free coin coin wine"])
    game.hold(coin=1, wine=1)
    game.begin(n.UPGRADE)
    game.play(n.DONE)
    tile = game.state.offer[n.BASIC_OFFER, slot]
    game.play(n.TAKE_TILE, n.BASIC_OFFER, slot)
    game.play(n.LAY_TILE, 4)
    assert set(game.holds()) == {"influence", *left} and game.me.tile[4] == tile and game.task.kind == n.ACTING


def test_a_tile_that_cannot_be_paid_for_is_not_offered():
    game = Game(sets=["estate.basic_prices=free coin coin wine"])
    game.hold()
    game.begin(n.UPGRADE)
    assert game.legal(n.TAKE_TILE) == [(n.BASIC_OFFER, 0, 0)]


def test_a_new_tile_may_replace_an_old_one():
    game = Game()
    game.own_tile("Animal", 0)
    game.own_tile("Quarry", 0)
    assert (game.me.has[n.TILES], game.points()["animals"], game.me.tile[0]) == (1, 0, game.tile("Quarry"))


def test_the_first_player_token_costs_two_influence_once_a_round_and_not_on_its_holders_first_turn():
    game = Game()
    game.hold(influence=8)
    game.begin(n.PETITION)
    assert not game.can(n.CLAIM_LEAD)
    game.again()
    game.begin(n.PETITION, power=2)
    game.play(n.CLAIM_LEAD)
    assert game.stock()["influence"] == 6 and game.legal(n.PETITION_FOR)
    game.again()
    game.as_seat(1).hold(1, influence=8)
    game.begin(n.PETITION)
    assert not game.can(n.CLAIM_LEAD)


def test_the_rulebooks_petition_pays_two_of_three_for_a_trade_at_power_two():
    game = Game()
    game.hold(**dict.fromkeys(n.STOCK, 5))
    game.begin(n.PETITION, power=3)
    others = [action for action in range(8) if action != n.PETITION]
    assert sorted(game.legal(n.PETITION_FOR)) == [(action, paid, 0) for action in others for paid in (1, 2, 3)]
    game.play(n.PETITION_FOR, n.TRADE, 2)
    assert (game.stock()["influence"], game.stock()["coin"]) == (3, 7)


def test_a_petition_is_limited_by_influence_and_wakes_no_follower_of_the_other_action():
    game = Game()
    game.employ("Gambler", "Mercenary")
    game.hold(influence=1)
    game.begin(n.PETITION, power=3)
    assert {paid for _, paid, _ in game.legal(n.PETITION_FOR)} == {1}
    game.play(n.PETITION_FOR, n.RACE, 1)
    game.play(n.ADVANCE, 0)
    assert game.holds() == {} and game.task.kind == n.ACTING and game.me.exhausted == 0


@pytest.mark.parametrize(("power", "price"), [(1, 2), (2, 1), (3, 0)])
def test_recruit_draws_by_power_from_offer_and_deck_and_plays_one_card(power, price):
    game = Game()
    game.hold(coin=2)
    card = game.state.offer[n.FOLLOWER_OFFER, 2]
    game.begin(n.RECRUIT, power)
    game.play(n.TAKE_CARD, 2)
    assert game.state.offer[n.FOLLOWER_OFFER, 2] == NONE
    for _ in range(power - 1):
        game.play(n.DRAW_CARD)
    game.play(n.PLAY_CARD, card, 0)
    assert (game.me.hand_size, game.stock()["coin"], game.task.kind) == (power - 1, 2 - price, n.ACTING)


def test_recruit_ends_with_a_discard_to_six():
    game = Game()
    game.give(*SEVEN)
    game.begin(n.RECRUIT)
    game.play(n.DRAW_CARD)
    game.play(n.DONE)
    for name in SEVEN[:2]:
        assert not game.can(n.DONE)
        game.play(n.DISCARD, game.card(name))
    assert game.me.hand_size == 6 and game.task.kind == n.ACTING


def test_an_empty_deck_is_rebuilt_from_the_discards():
    game = Game()
    deck = (game.state.card_at[:40] == n.IN_DECK).nonzero()[0]
    game.state.card_at[deck], game.state.card_at[deck[:2]] = n.SEEN, n.DISCARDED
    game.state.cards_in_deck, game.state.cards_discarded = 0, 2
    game.begin(n.RECRUIT, power=3)
    game.play(n.DRAW_CARD)
    game.play(n.DRAW_CARD)
    assert sorted(game.me.hand[:2]) == deck[:2].tolist() and not game.can(n.DRAW_CARD)


@pytest.mark.parametrize(("row", "influence", "left"), [(2, 0, 0), (3, 0, None), (3, 2, 1)])
def test_the_fourth_follower_costs_an_influence_even_when_free(row, influence, left):
    game = Game()
    game.employ(*SEVEN[2 : 2 + row])
    game.give("Historian")
    game.hold(influence=influence)
    game.aside(n.PLAYING, 0, 1)
    assert bool(game.legal(n.PLAY_CARD)) == (left is not None)
    if left is not None:
        game.play(n.PLAY_CARD, game.card("Historian"), row)
        assert game.stock()["influence"] == left


def test_an_eighth_follower_replaces_one_of_the_seven():
    game = Game()
    game.employ(*SEVEN)
    game.give("Historian")
    game.aside(n.PLAYING, 0, 1)
    assert [slot for _, slot, _ in game.legal(n.PLAY_CARD)] == list(range(7))
    game.play(n.PLAY_CARD, game.card("Historian"), 0)
    assert game.me.has[n.FOLLOWERS] == 7 and game.state.card_at[game.card("Baker")] == n.DISCARDED
    assert game.me.listeners[n.TRADE] == 1 << 6


@pytest.mark.parametrize(("name", "usable"), [("Baker", True), ("Cook", False)])
def test_a_new_follower_works_from_the_next_action_on(name, usable):
    game = Game()
    game.employ("Translator")
    game.give(name)
    game.begin(n.RECRUIT, other=n.TRADE)
    game.play(n.DONE)
    game.play(n.DRAW_CARD)
    game.play(n.PLAY_CARD, game.card(name), 1)
    game.play(n.BEGIN, n.TRADE)
    assert game.can(n.USE_FOLLOWER, 1) == usable


@pytest.mark.parametrize(
    ("work", "artisans"), [([(n.POST, 0), (n.POST, 4)], 0), ([(n.HIRE,), (n.HIRE,)], 4), ([(n.HIRE,), (n.POST, 4)], 2)]
)
def test_the_rulebooks_three_ways_to_produce_at_power_two(work, artisans):
    game = Game()
    game.hold(wheat=2, artisan=2)
    game.begin(n.PRODUCE, power=2)
    for move in work:
        game.play(*move)
    assert game.stock()["artisan"] == artisans and game.task.kind == n.ACTING


def test_hiring_costs_a_wheat_and_placing_needs_an_available_artisan_and_a_free_cell():
    game = Game(sets=ESTATE)
    game.hold(wheat=1)
    game.me.posted = 1
    game.begin(n.PRODUCE, power=3)
    assert not game.legal(n.POST)
    game.play(n.HIRE)
    assert game.holds() == {"artisan": 1} and not game.can(n.HIRE)
    assert [cell for cell, _, _ in game.legal(n.POST)] == list(range(1, 9))


@pytest.mark.parametrize(("ruling", "goods"), [("line", {"wine": 3, "stone": 2}), ("both", {"wine": 4, "stone": 4})])
def test_a_placement_yields_its_lines_goods_with_extras_for_artisans_in_them(ruling, goods):
    game = Game(sets=[*ESTATE, f"rulings.produce_bonus={ruling}"])
    game.hold(artisan=1)
    game.me.posted = 1 << 3 | 1 << 5 | 1 << 1 | 1 << 8
    game.begin(n.PRODUCE)
    game.play(n.POST, 4)
    assert game.holds() == goods


def working(tile, **stock):
    """An Artisan goes on the tile. The line Goods, one Wine and one Stone, are taken back."""
    game = Game(sets=ESTATE)
    game.own_tile(tile, 4)
    game.employ("Gambler", "Sculptor", "Cartographer", "Cook")
    game.hold(artisan=1, **stock)
    game.begin(n.PRODUCE)
    game.play(n.POST, 4)
    game.me.has[[n.WINE, n.STONE]] -= 1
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
    assert not working(tile).can(n.USE_TILE)
    game = working(tile, **{paid: 2})
    assert game.can(n.DONE)
    game.play(n.USE_TILE)
    if tile == "Storehouse":
        game.play(n.PICK_GOOD, n.WOOD)
    assert game.holds() == {paid: 1} | got and game.task.kind == n.ACTING


@pytest.mark.parametrize("tile", ["Animal", "Lion"])
def test_no_artisan_goes_on_an_animal(tile):
    game = Game()
    game.own_tile(tile, 2)
    game.begin(n.PRODUCE)
    assert game.can(n.POST, 1) and not game.can(n.POST, 2)


def test_a_single_use_tile_stays_spent_but_its_cell_still_yields():
    game = working("Coin Income")
    game.play(n.USE_TILE)
    assert game.holds() == {"coin": 4}
    game.finish_round()
    game.run_until(n.PLACING)
    game.as_seat(0).hold(artisan=1)
    game.begin(n.PRODUCE)
    game.play(n.POST, 4)
    assert game.holds() == {"wine": 1, "stone": 1} and not game.can(n.USE_TILE)


def test_the_goods_tile_gives_any_three():
    game = working("Goods Income")
    game.play(n.USE_TILE)
    for good in (n.WOOD, n.WOOD, n.HORSE):
        game.play(n.PICK_GOOD, good)
    assert game.holds() == {"wood": 2, "horse": 1} and game.task.kind == n.ACTING


def test_the_recruit_tile_plays_a_card_for_its_influence_alone_and_wakes_no_follower():
    game = working("Special Recruit", influence=1)
    game.give("Minter")
    game.play(n.USE_TILE)
    game.play(n.PLAY_CARD, game.card("Minter"), 4)
    assert game.holds() == {} and game.task.kind == n.ACTING


def test_the_sail_tile_gives_two_sails_and_harbor_rewards_without_a_contract():
    game = working("Special Sail")
    game.play(n.USE_TILE)
    game.play(n.MOVE_SHIP, 0, 0)
    game.play(n.MOVE_SHIP, 0, 0)
    assert game.holds() == {"wood": 1, "coin": 1} and game.me.has[n.SHIPPED] == 0 and game.task.kind == n.ACTING


def test_the_build_tile_puts_one_block_in_any_zone_without_a_contract():
    game = working("Special Build")
    game.play(n.USE_TILE)
    assert len(game.legal(n.PICK_ZONE)) == 3
    game.play(n.PICK_ZONE, 2)
    game.play(*game.legal()[0])
    assert game.me.blocks.tolist() == [0, 0, 1] and game.me.has[n.BUILT] == 0 and game.holds() == {}


def test_the_hippodrome_tile_gives_two_steps_with_tolls_and_no_charioteer():
    game = working("Special Hippodrome", horse=1)
    game.me.has[n.ARTISAN] = 1
    game.play(n.USE_TILE)
    game.play(n.ADVANCE, 0)
    game.play(n.ADVANCE, 0)
    game.play(n.TAKE_TOKEN)
    assert game.holds() == {"artisan": 1} and game.task.kind == n.ACTING
