"""Construct: Blueprints, the Overseer, placement, and what follows."""

import itertools
import random

import pytest

from simlab.games.rome_and_roll.city_map import CityMap
from simlab.games.rome_and_roll.table import FORUM
from simlab.kit.pieces import shapes
from tests.games.rome_and_roll.arrange import Fresh, Rome


def builder(sets=(), die="builder", **goods):
    return Rome(die=die, sets=sets).give(**(goods or {"wood": 2}))


def camp_sites(game):
    game.construct("Camp")
    return set(game.sites())


def test_construct_needs_a_builder_or_an_architect_on_this_die():
    game = builder(die="legionary merchant")
    game.sheet().dice = [game.face("blue", 1)]
    assert not game.legal("construct"), "the Builder on the other die is no help"
    assert all(builder(die=worker).legal("construct") for worker in ("builder", "architect", "any-worker"))


def test_a_senator_stands_in_for_a_builder_but_never_for_an_architect():
    game = builder(die="", wood=2, senators=1)
    game.put_foreman(1, "Quarry")
    assert "Quarry" not in game.offered("construct")
    game.construct("Camp", "d2 e2", senator=True)
    assert game.sheet().senators_deployed == 1 and "wood" not in game.has()


@pytest.mark.parametrize("whose", [0, 1])
def test_a_builder_cannot_take_a_blueprint_with_any_foreman_even_its_own(whose):
    game = builder()
    assert "Camp" in game.offered("construct")
    game.put_foreman(whose, "Camp")
    assert "Camp" not in game.offered("construct")


def test_an_architect_pays_one_less_for_a_free_blueprint_and_in_full_for_an_occupied_one():
    free = builder(die="architect", wood=1)
    free.construct("Camp", "d2 e2", waived="wood")
    assert "wood" not in free.has()
    occupied = builder(die="architect", wood=1)
    occupied.put_foreman(1, "Camp")
    assert "Camp" not in occupied.offered("construct")
    occupied.give(wood=2).construct("Camp", "d2 e2")
    assert "wood" not in occupied.has()


def test_costs_come_from_storage_and_the_die_and_the_rest_of_the_die_is_stored():
    game = builder(die="wood brick builder", wood=1)
    game.construct("Camp", "d2 e2")
    game.end_turn()
    assert game.has() == {"brick": 1, "buildings": 1}


def test_a_basket_pays_for_anything_but_jewellery():
    assert "Camp" in builder(die="basket builder", wood=1).offered("construct")
    game = builder(["blueprints.camp.cost=1 jewellery"], die="basket builder")
    assert "Camp" not in game.offered("construct")


def test_jewellery_is_wild_outside_a_trade_only_by_ruling():
    assert "Camp" not in builder(wood=1, jewellery=1).offered("construct")
    game = builder(["rulings.jewellery_always_wild=true"], wood=1, jewellery=1)
    game.construct("Camp", "d2 e2")
    assert game.has() == {"buildings": 1}


def test_a_building_must_share_an_edge_with_the_overseers_building():
    sites = camp_sites(builder())
    assert {"d2 e2", "h3 h4", "c4 d4"} <= sites
    assert "c2 d2" not in sites, "d2 only touches the Forum's corner"


def test_shapes_may_be_rotated_and_mirrored():
    game = builder(["blueprints.camp.shape=##./.##"])
    assert {"d6 e6 e7 f7", "e6 f6 d7 e7", "c3 c4 d4 d5", "d3 c4 d4 c5"} <= camp_sites(game)


@pytest.mark.parametrize(
    ("squares", "legal"),
    [
        pytest.param("d2 d3", True, id="one hill and marsh"),
        pytest.param("d5 d6", False, id="two hills"),
        pytest.param("e1 e2", False, id="across the wall"),
        pytest.param("e2 e3", False, id="on the Forum"),
        pytest.param("b3 c3", False, id="on a bridge"),
        pytest.param("b4 c4", False, id="on the river"),
        pytest.param("c4 c5", False, id="on a building"),
    ],
)
def test_where_a_building_may_not_stand(squares, legal):
    game = builder()
    game.put("Shrine", "d4 c4")
    assert (squares in camp_sites(game)) == legal


def test_a_building_cannot_hang_over_the_edge_of_the_map():
    game = builder()
    game.put("Shrine", "j6 j7", overseer=True)
    assert camp_sites(game) == {"j4 j5", "i5 i6", "i6 i7", "h7 i7"}


def test_buildings_are_adjacent_across_the_wall_and_over_a_bridge():
    game = builder()
    game.put("Shrine", "c2 c3", overseer=True)
    assert {"c1 d1", "a2 a3", "a3 a4"} <= camp_sites(game)
    assert "a1 a2" not in game.sites(), "the river itself joins nothing"


@pytest.mark.parametrize(
    ("restriction", "allowed", "refused"),
    [
        ("tiber", "c3 d3", "d3 d4"),
        ("hill", "d3 d4", "d2 d3"),
        ("marsh", "d2 e2", "d2 d3"),
        ("touch-hill", "d2 d3", "d2 e2"),
    ],
)
def test_a_blueprints_restriction_is_obeyed(restriction, allowed, refused):
    sites = camp_sites(builder([f"blueprints.camp.restriction={restriction}"]))
    assert allowed in sites and refused not in sites


def chain(game):
    """Three buildings in a line from the Forum, the second and third a rival's."""
    return [game.put("Shrine", "h3 h4"), game.put("Shrine", "i3 i4", seat=1), game.put("Shrine", "j3 j4", seat=1)]


def test_the_overseers_first_step_is_free_and_each_further_one_costs_a_fish():
    game = builder(wood=2, fish=2)
    chain(game)
    near = camp_sites(game)
    assert "h5 h6" in near and "i5 i6" not in near
    game.do("walk", 1)
    assert "i5 i6" in game.sites() and "j5 j6" not in game.sites()
    game.do("walk", 1)
    game.draw("j5 j6")
    assert "fish" not in game.has()


def test_without_fish_the_overseer_goes_no_further_and_after_moving_it_must_build():
    game = builder()
    chain(game)
    game.construct("Camp")
    assert game.kinds == {"draw"}


def test_the_overseer_passes_through_another_but_cannot_stop_there():
    game = builder(wood=2, fish=1)
    game.sheet(1).overseer = chain(game)[0]
    assert "h2 i2" not in camp_sites(game), "only the occupied building touches h2"
    game.do("walk", 1)
    assert "i5 i6" in game.sites()


def test_any_number_of_overseers_may_share_the_forum():
    game = builder()
    game.put("Shrine", "h3 h4", overseer=True)
    assert game.sheet(1).overseer == FORUM and "d3 d4" in camp_sites(game)


def test_a_site_beside_only_a_rivals_shrine_needs_the_overseer_on_that_shrine():
    game = builder(wood=2, fish=1)
    game.put("Shrine", "e6 f6", overseer=True)
    game.put("Shrine", "h3 h4", seat=1)
    assert "i3 i4" not in camp_sites(game)
    game.do("walk", 1)
    assert "i3 i4" in game.sites()


def test_building_moves_the_overseer_and_foreman_marks_the_track_and_gives_the_instant_bonus():
    game = builder(["blueprints.camp.instant=2 coins"], die="architect")
    game.put_foreman(0, "Villa")
    game.put_foreman(1, "Camp")
    game.construct("Camp", "d2 e2")
    assert (game.sheet().overseer, game.foreman(0), game.foreman(1)) == (1, ["Camp"], [])
    assert game.has() == {"coins": 2, "buildings": 1}


def test_covering_a_stone_and_a_fish_square_gains_both():
    game = builder(["blueprints.plaza.shape=##", "blueprints.plaza.cost=2 wood", "blueprints.plaza.instant="])
    game.construct("Plaza", "f2 g2")
    assert game.legal("bribe"), "a bonus Fish can bribe"
    game.end_turn()
    assert game.has() == {"stone": 1, "fish": 1, "buildings": 1}


def test_neighbours_produce_for_their_owners_and_rivals_give_one_senator_in_all():
    game = builder()
    game.put("Brickmaker", "h2 i2", seat=1)
    game.put("Brickmaker", "i3 i4", seat=1)
    game.put("Camp", "h5 h6")
    game.put("Brickmaker", "i5 i6")
    game.construct("Camp", "h3 h4")
    assert (game.has(0), game.has(1)) == ({"buildings": 1, "soldiers": 1, "senators": 1}, {"brick": 4})


def test_own_neighbours_and_the_forum_give_no_senator():
    game = builder()
    game.put("Shrine", "h5 h6")
    game.construct("Camp", "h3 h4")
    assert game.has() == {"buildings": 1}


def test_the_market_gives_two_of_wood_brick_and_stone_in_any_mix():
    game = builder()
    game.put("Market", "h5 h6", seat=1)
    game.construct("Camp", "h3 h4")
    assert game.seat == 1 and [move[0] for move in game.legal("store")] == ["wood", "brick", "stone"]
    game.do("store", "wood")
    game.do("store", "stone")
    assert game.has(1) == {"wood": 1, "stone": 1}


def test_an_insula_runs_two_rival_buildings_for_its_owner_and_pays_a_coin_for_each():
    game = builder(["blueprints.insula.produce=2 run adjacent"])
    game.put("Insula", "h5 h6")
    rivals = [game.put("Brickmaker", "i5 i6", seat=1), game.put("Camp", "g7 h7", seat=1)]
    game.construct("Camp", "h3 h4")
    for building in rivals:
        game.use("run", building)
    assert (game.has(0), game.has(1)) == ({"brick": 2, "buildings": 1, "soldiers": 1}, {"coins": 2})


def test_two_insulae_cannot_run_each_other_for_ever():
    game = builder()
    game.put("Insula", "h5 h6")
    other = game.put("Insula", "i5 i6")
    game.construct("Camp", "h3 h4")
    game.use("run", other)
    assert not game.legal("run")


def test_the_magistrate_steals_any_stored_resource_and_it_cannot_bribe():
    game = builder().give(1, jewellery=1, wood=1)
    game.put("Magistrate", "h5 h6")
    game.construct("Camp", "h3 h4")
    assert game.legal("steal") == [(1, "wood"), (1, "jewellery")]
    game.play("steal jewellery from seat 2")
    assert (game.has(0)["jewellery"], game.has(1), game.is_acting) == (1, {"wood": 1}, True)


def test_the_plaza_scores_inside_a_built_block_of_nine_that_may_include_the_forum():
    game = Rome(sets=["blueprints.plaza.scoring=6 vp if filled block"])
    game.put("Plaza", "h2 i2 h3 i3")
    game.put("Shrine", "h4 i4", seat=1)
    assert game.points()["city"] == 0
    game.put("Shrine", "f2 g2", seat=1)
    assert game.points()["city"] == 6


def test_the_plaza_must_lie_wholly_inside_its_block():
    game = Rome(sets=["blueprints.plaza.scoring=6 vp if filled block"])
    game.put("Plaza", "h3 i3 h4 i4")
    game.put("Shrine", "h5 h6", seat=1)
    assert game.points()["city"] == 0


def test_the_garden_counts_empty_neighbours_but_not_the_edge_of_the_map():
    corner, inland = Rome(), Rome()
    corner.put("Garden", "i1 j1")
    inland.put("Garden", "h2 i2")
    assert (corner.points()["city"], inland.points()["city"]) == (0, 4)


def test_the_jeweller_needs_a_rivals_urban_building_beside_it():
    for owner, points in ((0, 0), (1, 4)):
        game = Rome(sets=["blueprints.villa.scoring="])
        game.put("Jeweller", "h3 h4")
        game.put("Villa", "i3 i4", seat=owner)
        assert game.points()["city"] == points


def test_the_magistrate_scores_by_its_owners_advisors_alone():
    game = Rome().win_over("Cassian", 2).win_over("Donatus", 2, seat=1).win_over("Aurelia", 2, seat=1)
    game.put("Magistrate", "h3 h4")
    assert game.points()["city"] == 2


def squares_at(rules, site):
    return frozenset((cell.row, cell.column) for cell in rules.city.covered(site))


def slow_sites(game):
    """Every placement within a free step, worked out square by square from the rulebook."""
    rules, grid = game.rules, CityMap(game.rules.config, game.rules.players)
    terrain = {at: square[0] for at, square in grid.squares.items()}
    built = [grid.where("F"), *(squares_at(rules, each.site) for each in list(rules.drawn)[1:])]
    bridges = list(map(set, grid.bridges))

    def touch(one, other):
        return any(abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1 or {a, b} in bridges for a in one for b in other)

    home, taken = built[rules.own.overseer], {sheet.overseer for sheet in rules.sheet} - {FORUM}
    stands = [home, *(each for number, each in enumerate(built) if number not in taken and touch(each, home))]
    row = next(row for row in rules.config.tables["blueprints"] if row.name == rules.die.blueprint.name)
    for shape, (top, left) in itertools.product(shapes.orientations(shapes.parse_shape(row.shape)), terrain):
        squares = {(top + r, left + c) for r, c in shape}
        ground = [terrain.get(at, "#") for at in squares]
        fits = not set(ground) & set("F~=#") and not any(squares & each for each in built)
        fits = fits and len({mark == "," for mark in ground}) == 1 and len(set(ground) - set(".,")) <= 1
        river = any(
            terrain.get((r + down, c + across), "") in ("~", "=") for r, c in squares for down, across in shapes.STEPS
        )
        hills = [mark not in ".," for mark in ground]
        obeys = {
            "tiber": river,
            "hill": all(hills),
            "touch-hill": any(hills),
            "marsh": not any(hills),
            "inside-wall": "," not in ground,
        }
        if fits and all(obeys[rule] for rule in row.restriction) and any(touch(squares, stand) for stand in stands):
            yield frozenset(squares)


def test_the_sites_on_offer_are_those_of_a_square_by_square_search():
    checked, generator = 0, random.Random(0)
    for seed in range(3):
        game = Fresh(4, seed=seed)
        while not game.ending:
            words = generator.choice(game.moves)
            game.play(words)
            if words.startswith("construct") and "Juno" not in words and "walk" not in words:
                assert {squares_at(game.rules, site) for site in game.offered("draw")} == set(slow_sites(game))
                checked += 1
    assert checked > 30
