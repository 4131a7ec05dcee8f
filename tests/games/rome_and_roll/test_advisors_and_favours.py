"""Bribes, Advisors, Senators and the Gods' Favours."""

import pytest

from simlab.games.rome_and_roll.table import FORUM
from simlab.games.rome_and_roll.vocabulary import GOODS
from tests.games.rome_and_roll.arrange import Rome

PATRICIA, PRAEFECTUS = ("Patricia", "Legatus"), ("Praefectus", "Legatus")
SHRINE_COST = "blueprints.shrine.cost=1 wood"


def loyalty(game, seat=0):
    return [game.sheet(seat).loyalty[each] for each in game.rules.advisors_of[game.rules.character[seat]]]


def with_advisor(name, level, die, sets=(), **more):
    game = Rome(sets=[f"dice.red.6.icons={die}", *sets], **more).win_over(name, level)
    game.start_turn()
    return game


@pytest.mark.parametrize("good", GOODS)
def test_only_fish_jewellery_and_baskets_bribe(good):
    game = Rome(die=good)
    game.do("end_the_turn")
    assert bool(game.legal("bribe")) == (good in ("fish", "jewellery", "basket"))


def test_stored_goods_never_bribe():
    game = Rome(die="").give(fish=2, jewellery=2)
    assert not game.legal("lift")
    game.do("end_the_turn")
    assert game.is_done


def test_a_basket_is_stored_as_anything_but_jewellery():
    game = Rome(die="basket")
    game.do("end_the_turn")
    assert [move[0] for move in game.legal("store")] == ["wood", "brick", "stone", "fish"]


def test_two_fish_can_be_split_between_advisors():
    game = with_advisor("Theocles", 1, "fish fish")
    game.do("end_the_turn")
    game.bribe("Theocles")
    game.bribe("Vivianus")
    assert loyalty(game) == [2, 0, 1] and game.has() == {}


def test_bribing_theocles_before_building_a_camp_gives_the_soldier_this_turn():
    game = with_advisor("Theocles", 1, "fish builder").give(wood=2)
    game.do("lift", "fish")
    game.bribe("Theocles")
    game.construct("Camp", "d2 e2")
    assert game.has() == {"buildings": 1, "soldiers": 1}


def test_a_fish_that_bribed_is_spent():
    game = Rome(die="fish").give(fish=2)
    assert "trade 3 fish" in game.moves
    game.do("lift", "fish")
    game.bribe("Cassian")
    assert not game.legal("trade")


def test_goods_gained_on_a_rivals_turn_can_bribe():
    game = Rome(die="builder").give(wood=2)
    game.put("Jeweller", "h5 h6", seat=1)
    game.construct("Camp", "h3 h4")
    game.bribe("Donatus", "jewellery")
    assert loyalty(game, 1) == [1, 0, 0]


@pytest.mark.parametrize(("level", "coins", "points"), [(1, 0, 0), (2, 1, 0), (3, 1, 0), (4, 11, 0), (5, 11, 4)])
def test_loyalty_two_gives_the_basic_ability_four_adds_the_advanced_and_five_the_points(level, coins, points):
    sets = [
        "advisors.vivianus.basic=on turn: 1 coin",
        "advisors.vivianus.advanced=on turn: 10 coins",
        "advisors.vivianus.points=4",
    ]
    game = with_advisor("Vivianus", level, "", sets)
    assert (game.points()["coins"], game.points()["advisors"]) == (coins, points)


def test_a_full_advisor_takes_no_more_bribes():
    game = with_advisor("Cassian", 5, "fish")
    game.do("end_the_turn")
    assert game.offered("bribe") == {"Theocles", "Vivianus"}


def test_an_ability_unlocked_mid_turn_works_on_the_die_in_play():
    game = with_advisor(
        "Euphemius", 1, "fish builder", ["advisors.euphemius.basic=on die builder: 1 brick"], characters=PATRICIA
    )
    game.do("lift", "fish")
    game.bribe("Euphemius")
    assert game.has() == {"brick": 1}


def test_cassian_unlocked_by_the_first_connection_fires_only_for_the_second():
    game = with_advisor("Cassian", 3, "builder", ["advisors.cassian.advanced=on connect: 1 coin"]).give(stone=2)
    game.settle(0, "Aegyptus 1", "Aegyptus 2").expand("Rome - Aegyptus 1", "Aegyptus 1 - Aegyptus 2")
    game.do("decline")
    game.bribe("Cassian")
    game.end_turn()
    assert (game.has()["coins"], game.has()["fish"]) == (1, 1)


def test_cassian_answers_a_road_that_a_rival_builds():
    game = Rome(sets=["dice.red.6.icons=builder"]).win_over("Cassian", 4).settle(0, "Gallia 1").give(1, stone=1)
    game.start_turn(1)
    game.expand("Rome - Gallia 1")
    game.end_turn()
    assert game.has(0) == {"wood": 1, "coins": 1}


def test_a_regions_resource_comes_once_an_action_and_only_for_ones_own():
    game = with_advisor("Cassian", 2, "builder").win_over("Donatus", 2, seat=1).give(soldiers=4, stone=2)
    game.start_turn()
    game.conquer("Gallia 1", "Gallia 4")
    game.end_turn()
    assert game.has()["wood"] == 1
    game.start_turn()
    game.expand("Rome - Gallia 1")
    game.end_turn()
    assert game.has(1) == {}


@pytest.mark.parametrize(("die", "senator", "brick"), [("builder", False, 1), ("any-worker", None, 0), ("", True, 0)])
def test_an_advisor_wants_its_icon_printed_not_a_wild_worker_or_a_senators(die, senator, brick):
    game = with_advisor("Euphemius", 2, die, ["advisors.euphemius.basic=on die builder: 1 brick"], characters=PATRICIA)
    if senator is not None:
        game.give(wood=2, senators=1).construct("Camp", "d2 e2", senator=senator)
    assert game.has().get("brick", 0) == brick


def test_an_advisor_can_add_workers_and_auxiliaries():
    game = with_advisor("Vivianus", 2, "", ["advisors.vivianus.basic=on turn: builder, 1 auxiliary"]).give(
        wood=2, soldiers=1
    )
    assert "Camp" in game.offered("construct")
    game.conquer()
    assert "Hispania 1" in game.offered("seize")


@pytest.mark.parametrize(("change", "faces"), [("flip", {1}), ("nudge", {5}), ("turn", {1, 2, 3, 4, 5})])
def test_a_face_is_changed_before_the_turn_and_only_the_new_one_counts(change, faces):
    sets = [
        f"advisors.bertramus.basic=on die red: {change} die",
        "dice.red.6.icons=wood",
        "dice.red.1.icons=brick",
        "dice.red.5.icons=brick",
    ]
    game = Rome(sets=sets, characters=PRAEFECTUS).win_over("Bertramus", 2)
    game.hold_die()
    assert {int(face.split()[1]) for _, face, by in game.legal("play_die") if by == "an Advisor"} == faces
    game.do("play_die", "red 6 (wood)", f"red {min(faces)} (brick)", "an Advisor")
    game.end_turn()
    assert game.has() == {"brick": 1}


def test_a_religious_building_claims_any_available_favour():
    game = Rome(die="wood builder", sets=[SHRINE_COST]).favour("mars", seat=1).favour("juno")
    game.construct("Shrine", "d2 e2")
    assert {move[0] for move in game.legal("claim")} == {"bacchus", "jupiter", "mercury", "minerva"}
    game.do("claim", "mercury")
    assert game.favours() == {"juno", "mercury"} and "mercury" not in game.free_favours


def test_one_favour_a_turn_and_it_then_returns_to_the_supply():
    game = Rome(die="").favour("bacchus", "jupiter").give(wood=3, soldiers=1)
    game.play("trade 3 wood with Bacchus")
    game.do("decline")
    assert not game.legal("conquer")
    assert game.favours() == {"jupiter"} and "bacchus" in game.free_favours


def test_bacchus_sells_six_jewellery_with_a_merchant_for_fourteen():
    game = Rome(die="merchant").favour("bacchus").give(jewellery=6)
    game.play("trade 3 jewellery with Bacchus", "trade 3 jewellery")
    assert game.has() == {"coins": 14}


def test_juno_builds_her_shape_across_hills_and_wall_away_from_the_overseer_and_counts_twice():
    game = Rome(die="builder", sets=[SHRINE_COST, "gods.juno_shape=#./##"]).favour("juno").give(wood=2)
    game.put("Shrine", "h7 i7", seat=1, overseer=True)
    assert {favour for name, *_, favour in game.legal("construct") if name == "Shrine"} == {"none"}
    game.construct("Camp", favour="juno")
    assert {"i5 i6 j6", "h5 h6 i6"} <= set(game.sites())
    assert "i1 j1 j2" not in game.sites(), "it must still touch a building"
    game.draw("i5 i6 j6")
    assert (game.has()["buildings"], game.sheet().overseer) == (2, 2)


def test_jupiter_gives_a_different_second_action_with_the_same_workers_but_not_the_spent_goods():
    game = Rome(die="wood stone builder").favour("jupiter").give(wood=1, brick=2).settle(1, "Gallia 1")
    game.construct("Camp", "d2 e2")
    assert game.kinds == {"end_the_turn", "expand"}
    game.expand("Rome - Gallia 1")
    game.end_turn()
    assert game.has() == {"brick": 2, "buildings": 1, "legacy": 1} and not game.sheet().favours


def test_a_senator_earned_by_the_first_action_is_too_late_for_jupiters():
    game = Rome(die="builder").favour("jupiter").give(wood=2)
    game.put("Shrine", "h5 h6", seat=1)
    game.construct("Camp", "h3 h4")
    assert game.has()["senators"] == 1 and not game.legal("raise_legions")


@pytest.mark.parametrize("allowed", [1, 2])
def test_senators_in_a_turn_are_limited_by_ruling(allowed):
    game = Rome(die="", sets=[f"rulings.senators_per_turn={allowed}"]).favour("jupiter").give(wood=2, senators=2)
    game.construct("Camp", "d2 e2", senator=True)
    assert bool(game.legal("raise_legions")) == (allowed == 2)


def test_mars_adds_two_strength_or_two_soldiers():
    game = Rome(die="").favour("mars").give(soldiers=1).settle(1, "Gallia 1")
    game.conquer()
    game.play("take Gallia 2 (strength 3) with Mars")
    assert game.has() == {"glory": 2, "soldiers": 1} and not game.sheet().favours
    game = Rome(die="legionary").favour("mars")
    game.play("raise legions with Mars")
    assert game.has() == {"soldiers": 2}


def test_mercury_taxes_unconnected_settlements_in_every_region_and_pays_for_two_regions():
    game = Rome(die="").favour("mercury").settle(0, "Gallia 1", "Aegyptus 1")
    game.play("tax every region with Mercury")
    game.end_turn()
    assert game.has() == {"wood": 1, "fish": 1, "coins": 2}


@pytest.mark.parametrize(("road_builder", "coins"), [(0, 8), (1, 6)])
def test_mercury_is_a_merchant_in_a_trade_and_counts_roads_as_well_as_settlements(road_builder, coins):
    game = Rome(die="").favour("mercury").give(jewellery=3).settle(0, "Gallia 1").settle(1, "Hispania 1")
    game.pave(road_builder, "Rome - Hispania 1").play("trade 3 jewellery with Mercury")
    assert game.has() == {"coins": coins}


def test_minerva_turns_the_die_to_any_other_face():
    game = Rome(sets=["dice.red.6.icons=wood", "dice.red.2.icons=stone"]).favour("minerva")
    game.hold_die()
    assert sum(how == "Minerva" for _, _, how in game.legal("play_die")) == 5
    game.play("play red 6 (wood), turned by Minerva to red 2 (stone)")
    game.end_turn()
    assert game.has() == {"stone": 1} and not game.sheet().favours


@pytest.mark.parametrize(("level", "may"), [(3, False), (4, True)])
def test_saturn_can_be_claimed_only_once_an_advisor_allows_it(level, may):
    game = with_advisor("Martialis", level, "wood builder", [SHRINE_COST], characters=PATRICIA)
    game.rules.free_favours |= "saturn"
    game.construct("Shrine", "d2 e2")
    assert ("claim Saturn" in game.moves) == may


def test_saturn_builds_two_different_available_blueprints_for_three_fish_and_moves_nothing():
    game = Rome(die="", sets=["blueprints.jeweller.instant=1 coin"]).favour("saturn").give(fish=2)
    game.put("Brickmaker", "h7 i7", seat=1, overseer=True)
    game.put_foreman(1, "Villa")
    assert not game.legal("invoke_saturn")
    assert "Villa" not in game.give(fish=3).offered("invoke_saturn")
    for name, squares in (("Camp", "i5 i6"), ("Jeweller", "j5 j6")):
        game.play(f"have Saturn build a {name}")
        assert "a6 a7" not in game.sites(), "it must touch some building"
        game.draw(squares)
        assert "have Saturn build a Camp" not in game.moves
    assert (game.has(0), game.has(1)) == ({"coins": 1, "buildings": 2}, {})
    assert (game.sheet().overseer, game.foreman(0), len(game.die.actions)) == (FORUM, [], 0)
