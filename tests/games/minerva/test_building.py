"""Paying for tiles and placing them."""

import random

import pytest

from simlab.games.minerva.words import GOODS
from tests.games.minerva.support import HOME, SOUTH, WEST, Minerva

SIDES = ((1, 0), (-1, 0), (0, 1), (0, -1))


def test_a_turn_is_a_facility_a_residence_an_assistant_or_a_pass():
    game = Minerva().lay(HOME, 1, 0)
    game.me.assistants = game.me.assistants_in_reserve = 1
    assert game.kinds() == {"buy", "reside", "assist", "pass"}
    game.me.residences = game.me.assistants = game.me.assistants_in_reserve = 0
    assert game.offer().kinds() == {"pass"}


def test_like_tiles_on_offer_are_one_choice_and_only_one_is_taken():
    game = Minerva().offer("Quarry", "Woodlot", "Quarry")
    assert len(game.legal("buy")) == 2
    game.buy("Quarry")
    assert sorted(game.lots()) == [("Quarry",), ("Woodlot",)]


def test_a_tile_is_paid_in_resources_and_money_replaces_only_those_lacking():
    game = Minerva().offer("Theater").hold(d=10, grain=2, wood=1)  # it costs 1 grain and 2 wood
    game.buy("Theater")
    assert game.held() == {"grain": 1, "d": 7}


@pytest.mark.parametrize(
    ("held", "affordable"),
    [({"d": 3}, True), ({"d": 2}, False), ({"d": 1, "ore": 2}, True), ({"ore": 2}, False), ({"grain": 1}, True)],
)
def test_markets_cost_a_grain_or_three_denarii_which_sales_may_raise(held, affordable):
    assert ("buy" in Minerva().offer("Markets").hold(**held).kinds()) == affordable


def test_the_player_chooses_which_resources_to_sell_for_one_denarius_each():
    game = Minerva().offer("Markets").hold(d=1, wood=2, ore=2)
    game.buy("Markets")
    assert game.moves == ["sell wood", "sell ore"]
    game.do("sell", "ore")
    game.do("sell", "wood")
    assert game.held() == {"wood": 1, "ore": 1} and game.kinds() == {"place"}


def test_a_resource_beyond_six_becomes_a_denarius():
    assert Minerva().hold(grain=5).run("Farm", "Wheat field").held() == {"grain": 6, "d": 2}


def test_example_a_tile_must_share_a_side_and_cannot_cover_another():
    game = Minerva().lay("Quarry", 1, 0).lay("Mine", 5, 5, seat=1)
    game.buy("Woodlot")
    assert game.cells("place") == [(-1, 0), (0, -1), (0, 1), (1, -1), (1, 1), (2, 0)]


def build_free_tiles(count, choose):
    """Each tenth goes through the real moves, which checks its list of cells against the obvious one."""
    game, cells = Minerva(1), {(0, 0)}
    for left in reversed(range(count)):
        free = sorted({(x + dx, y + dy) for x, y in cells for dx, dy in SIDES} - cells)
        cells.add(cell := choose(free))
        if left % 10:
            game.lay("Quarry", *cell)
            continue
        game.offer("Quarry").buy("Quarry")
        assert sorted(game.rules.city[0].sites()) == game.cells("place") == free
        game.do("place", *cell)
        game.end_turn()
    assert set(game.city()) == cells
    return game


@pytest.mark.parametrize(("dx", "dy", "back"), [(1, 0, WEST), (0, -1, SOUTH)])
def test_a_city_may_be_one_line_of_twice_as_many_tiles_as_the_box_holds(dx, dy, back):
    game = build_free_tiles(188, lambda free: max(free, key=lambda cell: cell[0] * dx + cell[1] * dy)).hold()
    game.reside(189 * dx, 189 * dy, back)
    assert game.held() == {"stone": 6, "d": 182} and game.kinds() == {"pick"}


def test_every_free_side_of_a_sprawling_city_is_offered_once():
    build_free_tiles(150, random.Random(1).choice)


def test_the_packed_outlay_matches_a_sum_over_the_resources():
    game, chance = Minerva(2, "money.sale_price=2", "money.missing_resource=7"), random.Random(1)
    for _ in range(40):
        goods = {good: chance.choice((0, 1, 2, 3, 30)) for good in GOODS}
        game.hold(**goods)
        for tile in game.rules.box:
            costs = [(tile.cost[good], held) for good, held in goods.items()]
            expected = sum(2 * min(cost, held) + 7 * max(cost - held, 0) for cost, held in costs)
            assert game.rules.outlay(tile.cost) == expected
