"""Construct: Blueprints, the Overseer, placement, and what follows."""

import itertools

import pytest

from simlab.checks.conformance import table_for
from simlab.engine.kernels import unpack
from simlab.engine.replay import steps
from simlab.games.rome_and_roll import names as n
from simlab.games.rome_and_roll.config import build_city, declare
from simlab.games.rome_and_roll.labels import Labels
from simlab.kit import shapes
from tests.games.rome_and_roll.arrange import Rome
from tests.support import setup_of


def builder(sets=(), die="builder", **goods):
    return Rome(die=die, sets=sets).give(**(goods or {"wood": 2}))


def camp_sites(game, fish=0):
    game.construct("Camp", fish=fish)
    return set(game.sites())


def test_construct_needs_a_builder_or_an_architect_on_this_die():
    game = builder(die="legionary merchant")
    game.sheet().dice[0], game.sheet().dice_held = 0, 1
    assert not game.legal(n.CONSTRUCT), "the Builder on the other die is no help"
    assert all(builder(die=worker).legal(n.CONSTRUCT) for worker in ("builder", "architect", "any-worker"))


def test_a_senator_stands_in_for_a_builder_but_never_for_an_architect():
    game = builder(die="", wood=2, senators=1)
    game.put_foreman(1, "Quarry")
    assert "Quarry" not in game.offered(n.CONSTRUCT)
    game.construct("Camp", "d2 e2", aids=n.SENATOR)
    assert game.sheet().deployed == 1 and "wood" not in game.has()


@pytest.mark.parametrize("whose", [0, 1])
def test_a_builder_cannot_take_a_blueprint_with_any_foreman_even_its_own(whose):
    game = builder()
    assert "Camp" in game.offered(n.CONSTRUCT)
    game.put_foreman(whose, "Camp")
    assert "Camp" not in game.offered(n.CONSTRUCT)


def test_an_architect_pays_one_less_for_a_free_blueprint_and_in_full_for_an_occupied_one():
    free = builder(die="architect", wood=1)
    free.construct("Camp", "d2 e2", waived=n.WOOD)
    assert "wood" not in free.has()
    occupied = builder(die="architect", wood=1)
    occupied.put_foreman(1, "Camp")
    assert "Camp" not in occupied.offered(n.CONSTRUCT)
    occupied.give(wood=2).construct("Camp", "d2 e2")
    assert "wood" not in occupied.has()


def test_costs_come_from_storage_and_the_die_and_the_rest_of_the_die_is_stored():
    game = builder(die="wood brick builder", wood=1)
    game.construct("Camp", "d2 e2")
    game.end_turn()
    assert game.has() == {"brick": 1, "buildings": 1}


def test_a_basket_pays_for_anything_but_jewellery():
    assert "Camp" in builder(die="basket builder", wood=1).offered(n.CONSTRUCT)
    game = builder(["blueprints.camp.cost=1 jewellery"], die="basket builder")
    assert "Camp" not in game.offered(n.CONSTRUCT)


def test_jewellery_is_wild_outside_a_trade_only_by_ruling():
    assert "Camp" not in builder(wood=1, jewellery=1).offered(n.CONSTRUCT)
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
    game.play(n.WALK, 1)
    assert "i5 i6" in game.sites() and "j5 j6" not in game.sites()
    game.play(n.WALK, 1)
    game.play(n.PLACE, *game.sites()["j5 j6"])
    assert "fish" not in game.has()


def test_without_fish_the_overseer_goes_no_further_and_after_moving_it_must_build():
    game = builder()
    chain(game)
    game.construct("Camp")
    assert {move[0] for move in game.legal()} == {n.PLACE}


def test_the_overseer_passes_through_another_but_cannot_stop_there():
    game = builder(wood=2, fish=1)
    game.sheet(1).overseer = chain(game)[0]
    assert "h2 i2" not in camp_sites(game), "only the occupied building touches h2"
    game.play(n.WALK, 1)
    assert "i5 i6" in game.sites()


def test_any_number_of_overseers_may_share_the_forum():
    game = builder()
    game.put("Shrine", "h3 h4", overseer=True)
    assert game.sheet(1).overseer == n.FORUM and "d3 d4" in camp_sites(game)


def test_a_site_beside_only_a_rivals_shrine_needs_the_overseer_on_that_shrine():
    game = builder(wood=2, fish=1)
    game.put("Shrine", "e6 f6", overseer=True)
    game.put("Shrine", "h3 h4", seat=1)
    assert "i3 i4" not in camp_sites(game)
    game.play(n.WALK, 1)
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
    assert game.legal(n.BRIBE), "a bonus Fish can bribe"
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
    assert game.state.to_move == 1 and [move[0] for move in game.legal(n.STORE)] == [n.WOOD, n.BRICK, n.STONE]
    game.play(n.STORE, n.WOOD)
    game.play(n.STORE, n.STONE)
    assert game.has(1) == {"wood": 1, "stone": 1}


def test_an_insula_runs_two_rival_buildings_for_its_owner_and_pays_a_coin_for_each():
    game = builder(["blueprints.insula.produce=2 run adjacent"])
    game.put("Insula", "h5 h6")
    rivals = [game.put("Brickmaker", "i5 i6", seat=1), game.put("Camp", "g7 h7", seat=1)]
    game.construct("Camp", "h3 h4")
    for building in rivals:
        game.play(n.RUN, building)
    assert (game.has(0), game.has(1)) == ({"brick": 2, "buildings": 1, "soldiers": 1}, {"coins": 2})


def test_two_insulae_cannot_run_each_other_for_ever():
    game = builder()
    game.put("Insula", "h5 h6")
    other = game.put("Insula", "i5 i6")
    game.construct("Camp", "h3 h4")
    game.play(n.RUN, other)
    assert not game.legal(n.RUN)


def test_the_magistrate_steals_any_stored_resource_and_it_cannot_bribe():
    game = builder().give(1, jewellery=1, wood=1)
    game.put("Magistrate", "h5 h6")
    game.construct("Camp", "h3 h4")
    assert game.legal(n.STEAL) == [(n.WOOD, 1, 0), (n.JEWELLERY, 1, 0)]
    game.play(n.STEAL, n.JEWELLERY, 1)
    assert (game.has(0)["jewellery"], game.has(1), game.task) == (1, {"wood": 1}, n.ACTING)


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


def slow_sites(setup, state):
    """Every placement within a free step, worked out square by square from the rulebook."""
    say, grid = Labels(setup, state), build_city.city_of(setup.config, setup.players)
    terrain = {at: square[0] for at, square in grid.squares.items()}
    built = [
        {divmod(at, shapes.ROW) for at in say.squares(each["outline"], each["anchor"])}
        for each in state.building[: state.buildings]
    ]
    bridges = [{divmod(end, shapes.ROW) for end in bridge} for bridge in grid.bridges]

    def touch(one, other):
        return any(abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1 or {a, b} in bridges for a in one for b in other)

    seat = state.to_move
    home, taken = built[state.sheet[seat].overseer], set(state.sheet["overseer"][: setup.players]) - {n.FORUM}
    stands = [home, *(each for number, each in enumerate(built) if number not in taken and touch(each, home))]
    row = declare.blueprints(setup.config)[state.blueprint[state.task[state.tasks - 1].subject]]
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
            yield frozenset(r * shapes.ROW + c for r, c in squares)


def test_the_bitboards_find_the_same_sites_as_a_square_by_square_search():
    setup, checked = setup_of("rome-and-roll", 4), 0
    table = table_for(setup)
    for step in itertools.chain.from_iterable(steps(table, table.deal([game_id])) for game_id in range(3)):
        state = step.before
        if state.task[state.tasks - 1].kind == n.PLACING and not state.turn.walked and not state.turn.aids & n.JUNO:
            moves = [unpack(move) for move in table.legal_moves(state)]
            fast = {frozenset(Labels(setup, state).squares(a, b)) for kind, a, b, _ in moves if kind == n.PLACE}
            assert fast == set(slow_sites(setup, state))
            checked += 1
    assert checked > 30
