"""Raise Legions, Conquer, Expand, Tax and Trade."""

import pytest

from tests.games.rome_and_roll.arrange import Rome

FIRST_ROAD, SECOND_ROAD, THIRD_ROAD = "Rome - Gallia 1", "Gallia 1 - Gallia 2", "Gallia 2 - Gallia 3"


def with_camps(sets=()):
    game = Rome(die="legionary", sets=sets)
    sites = [("d2 e2", 0), ("h3 h4", 1), ("e6 f6", 1), ("d3 d4", 0)]
    return game, [game.put("Camp", squares, seat) for squares, seat in sites]


def gallia(die="builder", sets=()):
    """The rulebook's position: a rival holds the first settlement, and the player the two behind it."""
    return Rome(die=die, sets=sets).settle(1, "Gallia 1").settle(0, "Gallia 2", "Gallia 3")


def test_gaining_a_coin_marks_the_next_box():
    game, camps = with_camps()
    game.give(1, coins=3).do("raise_legions")
    game.use("muster", camps[1])
    assert game.has(1) == {"coins": 4}


def test_raise_legions_needs_a_legionary():
    game = Rome(die="builder")
    game.put("Camp", "d2 e2")
    assert not game.legal("raise_legions")
    assert game.give(senators=1).legal("raise_legions") == [(True, "none")]


def test_raise_legions_uses_three_different_buildings_and_pays_rivals_a_coin_for_each():
    game, camps = with_camps()
    game.do("raise_legions")
    for camp in camps[:3]:
        game.use("muster", camp)
        assert ("Camp", camp) not in game.legal("muster")
    assert (game.is_acting, game.has(0), game.has(1)) == (True, {"soldiers": 3}, {"coins": 2})


def test_by_ruling_two_copies_of_a_blueprint_are_not_different_buildings():
    game, camps = with_camps(["rulings.legions_differ_by_card=true"])
    game.do("raise_legions")
    game.use("muster", camps[0])
    assert not game.legal("muster")


def test_legatus_raises_three_and_garrisons_two():
    game, camps = with_camps()
    game.give(soldiers=1).do("raise_legions")
    for camp in camps[:3]:
        game.use("muster", camp)
    game.start_turn()
    game.conquer("Gallia 1", "Gallia 4")
    assert (game.has()["soldiers"], game.sheet().soldiers_garrisoned) == (4, 2)


def test_a_full_track_discards_the_excess_and_spent_soldiers_still_fill_it():
    game, camps = with_camps()
    game.give(soldiers=15).sheet().soldiers_garrisoned = 15
    game.do("raise_legions")
    game.use("muster", camps[0])
    game.use("muster", camps[3])
    assert (game.has()["soldiers"], game.sheet().soldiers_garrisoned) == (16, 15)


def test_army_strength_is_free_soldiers_plus_auxiliaries():
    game = Rome(die="auxiliary").give(soldiers=5).settle(1, "Gallia 1", "Gallia 2", "Hispania 1", "Hispania 3")
    game.sheet().soldiers_garrisoned = 2
    game.conquer()
    assert "Gallia 3" in game.offered("seize"), "strength 4"
    assert "Hispania 4" not in game.offered("seize"), "strength 5"


def test_six_soldiers_and_an_auxiliary_take_a_three_and_the_four_behind_it():
    game = Rome(die="auxiliary").give(soldiers=6).settle(1, "Gallia 1")
    game.conquer("Gallia 2", "Gallia 3")
    assert (game.has()["glory"], game.has()["soldiers"] - game.sheet().soldiers_garrisoned) == (5, 4)
    short = Rome(die="").give(soldiers=6).settle(1, "Gallia 1")
    short.conquer("Gallia 2")
    assert "Gallia 3" not in short.offered("seize")


def test_a_target_is_unconquered_and_beside_rome_or_anybodys_settlement():
    game = Rome(die="").give(soldiers=9).settle(1, "Gallia 1")
    game.conquer()
    assert game.offered("seize") == {"Gallia 2", "Gallia 4", "Hispania 1", "Hispania 2", "Asia Minor 1", "Aegyptus 1"}


def test_one_conquer_stays_in_one_region():
    game = Rome(die="").give(soldiers=9)
    game.conquer("Hispania 1")
    assert game.offered("seize") == {"Hispania 2", "Hispania 3"}


def test_each_settlement_needs_a_real_soldier():
    assert not Rome(die="auxiliary auxiliary").legal("conquer")
    game = Rome(die="auxiliary auxiliary auxiliary").give(soldiers=1)
    game.conquer("Gallia 1")
    assert not game.legal("seize")


def test_auxiliaries_are_not_kept():
    game = Rome(die="auxiliary").give(soldiers=1)
    game.end_turn()
    game.hold_die(face=("blue", 1))
    game.do("play_die")
    game.conquer()
    assert game.offered("seize") == {"Gallia 1"}


def test_two_roads_cost_two_stone_and_give_five_legacy_and_each_conqueror_a_wood():
    game = gallia().give(stone=2)
    game.expand(FIRST_ROAD, SECOND_ROAD)
    game.end_turn()
    assert (game.has(0), game.has(1)) == ({"wood": 1, "legacy": 5}, {"wood": 1})
    assert (game.roads(0), game.roads(1)) == ([FIRST_ROAD, SECOND_ROAD], [])


def test_the_bonus_for_several_roads_is_flat():
    game = gallia(sets=["roads.small.gallia_2.gallia_3.legacy=3"]).give(stone=3)
    game.expand(FIRST_ROAD, SECOND_ROAD, THIRD_ROAD)
    assert game.has()["legacy"] == 1 + 2 + 3 + 2


def test_roads_must_lead_back_to_rome_and_end_at_conquered_settlements():
    game = gallia().give(stone=2)
    game.expand()
    assert game.offered("build_road") == {FIRST_ROAD}
    game.do("build_road", FIRST_ROAD)
    assert game.offered("build_road") == {SECOND_ROAD}


def test_one_expand_stays_in_one_region_and_pays_before_anything_yields():
    game = Rome(die="builder", sets=["regions.hispania.resource=stone"]).give(stone=1)
    game.settle(0, "Hispania 1", "Hispania 2", "Gallia 1").expand("Rome - Hispania 1")
    assert not game.legal("build_road")
    assert game.give(stone=1).offered("build_road") == {"Rome - Hispania 2"}


@pytest.mark.parametrize("worker", ["builder", "architect", "legionary"])
def test_expand_needs_the_worker_that_the_ruling_names(worker):
    for die in ("builder", "architect", "legionary", "any-worker"):
        game = gallia(die, [f"rulings.expand_worker={worker}"]).give(stone=1)
        assert bool(game.legal("expand")) == (die in (worker, "any-worker"))


@pytest.mark.parametrize(("ruling", "legacy"), [("true", 2), ("false", 0)])
def test_a_second_route_to_a_settlement_yields_no_resource(ruling, legacy):
    game = gallia(sets=[f"rulings.loop_roads_give_legacy={ruling}"]).settle(0, "Gallia 4").give(stone=1)
    game.pave(1, FIRST_ROAD, SECOND_ROAD, THIRD_ROAD, "Gallia 1 - Gallia 4").expand("Gallia 4 - Gallia 3")
    game.end_turn()
    assert game.has() == ({"legacy": legacy} if legacy else {})


@pytest.mark.parametrize(("roads", "wood"), [(2, 1), (3, 2)])
def test_tax_yields_only_for_own_connected_settlements(roads, wood):
    game = gallia(die="").pave(0, *(FIRST_ROAD, SECOND_ROAD, THIRD_ROAD)[:roads])
    game.do("tax", "Gallia")
    assert (game.has(0), game.has(1)) == ({"wood": wood}, {})


@pytest.mark.parametrize(
    ("die", "region", "gains"), [("", "Gallia", {"wood": 1}), ("merchant", None, {"wood": 1, "fish": 1})]
)
def test_tax_covers_one_region_or_with_a_merchant_all(die, region, gains):
    game = Rome(die=die).settle(0, "Gallia 1", "Aegyptus 1").pave(0, FIRST_ROAD, "Rome - Aegyptus 1")
    assert ("tax every region" in game.moves) == bool(die)
    game.do("tax", region)
    game.end_turn()
    assert game.has() == gains


@pytest.mark.parametrize(("worker", "coins"), [("builder", 3), ("merchant", 4)])
def test_two_wood_and_a_wild_jewellery_sell_and_the_brick_is_stored(worker, coins):
    game = Rome(die=f"wood brick {worker}").give(wood=1, brick=1, jewellery=1)
    game.do("trade", "wood", 1)
    game.end_turn()
    assert game.has() == {"brick": 2, "coins": coins}


def test_three_jewellery_with_a_merchant_sell_for_six():
    game = Rome(die="merchant").give(jewellery=3)
    game.do("trade", "jewellery", 3)
    assert game.has() == {"coins": 6}


def test_a_trade_needs_three_alike():
    assert not Rome(die="wood").give(wood=1, brick=2, stone=2).legal("trade")


def test_after_a_trade_everybody_may_run_one_own_building_clockwise_from_the_proconsul():
    game = Rome(3, die="").give(wood=3)
    game.rules.start_player = 1
    mine = [game.put("Brickmaker", squares, seat) for seat, squares in enumerate(["d2 e2", "h3 h4", "e6 f6"])]
    game.put("Camp", "d3 d4", seat=1)
    game.do("trade", "wood", 0)
    for seat, choices in ((1, 2), (2, 1)):
        assert (game.seat, len(game.legal("run"))) == (seat, choices)
        game.use("run", mine[seat])
    game.do("decline")
    assert [game.has(seat) for seat in range(3)] == [{"coins": 3}, {"brick": 2}, {"brick": 2}]
