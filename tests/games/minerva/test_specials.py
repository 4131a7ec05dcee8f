"""The tiles that act once, when they are built."""

import random

import pytest

from tests.games.minerva.support import EAST, HOME, NORTH, STAFFED_HOME, Minerva

SIDES = ((1, 0), (-1, 0), (0, 1), (0, -1))


def test_example_the_trading_post_turns_six_denarii_into_a_wood_and_two_stone():
    game = Minerva().hold(d=6)
    game.build("Trading post", 1, 0)
    assert game.legal("use") == [(0, 1), (0, 2), (0, 3)]
    game.do("use", 0, 3)
    for good in ("wood", "stone", "stone"):
        game.do("pick", good)
    assert game.held() == {"wood": 1, "stone": 2} and game.kinds() == {"end_the_turn"}


def test_resources_are_sold_before_the_trading_post_delivers():
    game = Minerva().hold(grain=3)
    game.build("Trading post", 1, 0)
    game.do("use", 0, 1)
    game.do("sell", "grain")
    game.do("sell", "grain")
    game.do("pick", "ore")
    assert game.held() == {"grain": 1, "ore": 1}


def test_a_special_tile_whose_effect_cannot_be_used_is_still_built():
    game = Minerva().hold()
    game.build("Trading post", 1, 0)
    assert game.city()[1, 0] == "Trading post" and game.kinds() == {"end_the_turn"}


@pytest.mark.parametrize("name", ["Trading post", "Triumphal arch", "Bathhouse", "Aqueduct", "Circus"])
def test_a_when_built_effect_may_be_declined_and_is_then_gone(name):
    game = Minerva(1).hold(d=4).lay(HOME, 0, 1)
    game.build(name, 1, 0)
    assert len(game.moves) > 1
    game.decline()
    game.end_turn()
    game.reside(1, 1, NORTH)
    assert game.held() == {"d": 4} and game.kinds() == {"end_the_turn"} and game.me.honours == 0


def test_the_trading_post_can_be_made_to_work_in_lines():
    assert "use" in Minerva(2, "tiles.trading_post.when=activated").run("Trading post").kinds()


def test_the_arch_takes_the_top_of_any_stack_that_has_one_whatever_its_marks():
    game = Minerva()
    game.rules.culture_taken = [5, 2, 0]
    game.build("Triumphal arch", 1, 0)
    assert game.legal("honour") == [("art",), ("academic",)]
    game.do("honour", "art")
    assert game.points()["culture"] == 6 and game.kinds() == {"end_the_turn"}


@pytest.mark.parametrize(("second", "gain"), [("ore", {"ore": 2}), ("wood", {"ore": 1, "wood": 1})])
def test_the_dining_hall_gives_two_resources_alike_or_not(second, gain):
    game = Minerva().hold()
    game.build("Dining Hall", 1, 0)
    game.do("pick", "ore")
    game.do("pick", second)
    assert game.held() == gain and game.kinds() == {"end_the_turn"}


def test_the_bathhouse_activates_three_different_neighbours_in_any_order():
    game = Minerva().hold().row("Stall", "Temple of Mars", "Farm", y=-1).row("Dining Hall", HOME, "Markets", "Mine")
    game.build("Bathhouse", 1, 0)
    assert game.cells("bathe") == [(0, -1), (0, 0), (2, -1), (2, 1)]
    game.do("bathe", 2, -1)
    assert (2, -1) not in game.cells("bathe")
    game.do("bathe", 0, -1)
    game.do("use", 0, 1)
    game.do("bathe", 2, 1)
    assert game.held() == {"grain": 1, "glory": 1, "d": 1} and game.kinds() == {"end_the_turn"}


def test_the_bathhouse_checks_culture_only_after_its_three_tiles():
    game = Minerva(4).row("Stage", "Stage", "Mosaic")
    game.build("Bathhouse", 1, 0)
    game.do("bathe", 0, 1)
    game.do("bathe", 1, 1)
    assert game.me.honours == 0
    game.do("bathe", 2, 1)
    assert game.culture_taken == [1, 1, 0]


def test_the_aqueduct_moves_any_neighbour_but_a_residence_without_setting_it_off():
    game = Minerva().hold().row(HOME, "Dining Hall", "Temple of Mars", "Mine")
    game.build("Aqueduct", 1, 0)
    assert game.cells("lift") == [(0, 0), (1, 1), (2, 1)]
    game.do("lift", 1, 1)
    assert game.cells("shift") == [(2, 0)]  # the only other cell that links the temple to the rest
    game.do("shift", 2, 0)
    assert game.city()[2, 0] == "Dining Hall" and (1, 1) not in game.city() and game.kinds() == {"end_the_turn"}


def parts(cells, loose):
    """How many connected parts hold a cell that is not `loose`."""
    left, count = set(cells), 0
    while left:
        front = [left.pop()]
        for x, y in front:
            reached = left & {(x + dx, y + dy) for dx, dy in SIDES}
            left -= reached
            front += reached
        count += not loose.issuperset(front)
    return count


def beside(cells):
    return {(x + dx, y + dy) for x, y in cells for dx, dy in SIDES} - set(cells)


@pytest.mark.parametrize("may_strand", [True, False])
def test_the_aqueduct_may_leave_a_residence_cut_off_as_it_is_no_facility(may_strand):
    game = Minerva(2, f"rulings.aqueduct_may_strand_residences={may_strand}").hold()
    game.lay("Mine", 1, 0), game.lay(HOME, 2, 0)
    game.build("Aqueduct", 0, 1)
    game.do("lift", 1, 0)
    assert game.cells("shift") == ([(-1, 0), (-1, 1), (0, -1), (0, 2), (1, 1)] if may_strand else [])


@pytest.mark.parametrize("may_strand", [True, False])
@pytest.mark.parametrize("seed", range(30))
def test_the_aqueduct_allows_just_the_moves_that_add_no_split(seed, may_strand):
    rng, game = random.Random(seed), Minerva(2, f"rulings.aqueduct_may_strand_residences={may_strand}")
    if seed % 2:
        game.lay("Mine", 2, 1)  # apart, as after a Circus
    for _ in range(12):
        game.lay(rng.choice(["Quarry", "Quarry", HOME]), *rng.choice(sorted(beside(game.city()))))
    game.build(
        "Aqueduct",
        *rng.choice(sorted(beside([cell for cell, name in game.city().items() if name != HOME]) - set(game.city()))),
    )
    lifted, before = rng.choice(game.cells("lift")), set(game.city())
    game.do("lift", *lifted)
    rest = before - {lifted}
    loose = {cell for cell, name in game.city().items() if name == HOME and may_strand}
    assert game.cells("shift") == sorted(
        cell for cell in beside(rest) - before if parts(rest | {cell}, loose) <= parts(before, loose)
    )


def test_the_circus_removes_a_residence_without_an_assistant_from_the_game():
    game = Minerva(1).hold().row(STAFFED_HOME, "Quarry", HOME, "Mine", HOME)
    game.build("Circus", 1, 0)
    assert game.cells("demolish") == [(2, 1)]
    game.do("demolish", 2, 1)
    game.end_turn()
    assert (2, 1) not in game.city() and game.me.residences == 9
    game.reside(2, 1, EAST)
    assert game.held() == {"ore": 1}


@pytest.mark.parametrize(("may_split", "targets"), [("true", [(0, 1), (2, 0)]), ("false", [(0, 1)])])
def test_a_ruling_says_whether_the_circus_may_split_the_city(may_split, targets):
    game = Minerva(2, f"rulings.circus_may_split={may_split}").lay(HOME, 0, 1).row(HOME, "Mine", x=2, y=0)
    game.build("Circus", 1, 0)
    assert game.cells("demolish") == targets
