"""Temples, leftovers and tie-breaks."""

import pytest

from tests.games.minerva.support import HOME, STAFFED_HOME, Minerva

ONE_OF = {
    **{"production": "Mine", "trade": "Markets", "cultural": "Stage", "military": "Stall"},
    **{"special": "Circus", "temple": "Temple of Ops", "residence": HOME},
}


def with_temple(scoring):
    """Far from the fountain, and with no grain for the other temple to count."""
    return Minerva(2, f"temples.temple_of_mars.scoring={scoring}").hold().lay("Temple of Mars", 10, 10)


@pytest.mark.parametrize("count", [0, 1, 3])
def test_example_a_temple_scores_three_for_each_trade_tile_around_it(count):
    game = Minerva().lay("Temple of Mercury", 1, 0).row(*["Markets"] * count)
    assert game.points()["temples"] == 3 * count


@pytest.mark.parametrize("category", ONE_OF)
@pytest.mark.parametrize(("area", "count"), [("surrounding", 3), ("aligned", 4)])
def test_an_area_temple_counts_one_category_around_it_or_past_gaps_in_its_row_and_column(category, area, count):
    game = with_temple(f"2 vp per {area} {category}")
    for cell in [(9, 9), (11, 11), (11, 10), (10, 4), (10, 15), (2, 10), (12, 12), (12, 11)]:
        game.lay(ONE_OF[category], *cell)
    game.lay("Stage" if category == "residence" else HOME, 10, 9).lay(ONE_OF[category], 9, 10, seat=1)
    assert game.points()["temples"] == 2 * count


def test_a_residence_counts_with_or_without_an_assistant():
    assert with_temple("1 vp per surrounding residence").row(HOME, STAFFED_HOME, x=9, y=9).points()["temples"] == 2


def test_a_variety_temple_counts_each_category_once_and_not_itself():
    around = with_temple("1 vp per surrounding category").row("Mine", "Quarry", HOME, x=9, y=9).lay("Stage", 12, 10)
    assert around.points()["temples"] == 2
    assert with_temple("1 vp per aligned category").row(*ONE_OF.values(), "Farm", x=12, y=10).points()["temples"] == 7


@pytest.mark.parametrize(("name", "expected"), [("Ops", 1), ("Diana", 2 * 6), ("Terminus", 3), ("Vulcan", 2)])
def test_a_resource_temple_scores_what_is_held_and_that_still_counts_as_leftovers(name, expected):
    points = Minerva().hold(grain=1, wood=6, stone=3, ore=2).lay(f"Temple of {name}", 1, 0).points()
    assert (points["temples"], points["leftovers"]) == (expected, 4)


def test_money_and_resources_together_score_one_for_every_three():
    assert Minerva().hold(d=4, wood=1, ore=1).points()["leftovers"] == 2
    assert Minerva().hold(d=4, wood=1, glory=5).points()["leftovers"] == 1


def test_leftover_resources_fetch_a_raised_sale_price():
    assert Minerva(2, "money.sale_price=2").hold(wood=3).points()["leftovers"] == 2


def test_the_score_is_culture_glory_temples_leftovers_and_order():
    game = Minerva().go_to_round(6).hold(d=3).lay("Temple of Ceres", 1, 0).run("Stage", "Watchpost")
    game.end_turn()
    game.end_round()
    assert game.points() == {"culture": 2, "glory": 8, "temples": 1, "leftovers": 1, "order": 0}
    assert game.points(1)["order"] == 3


@pytest.mark.parametrize(
    ("honours", "temples", "winner"), [((1, 2), (3, 0), 1), ((2, 2), (0, 1), 1), ((2, 2), (1, 1), 0)]
)
def test_ties_go_to_more_culture_and_glory_tiles_then_more_temples_then_the_lower_order_tile(honours, temples, winner):
    game = Minerva(2, "order_points=0 0 0").go_to_round(6)
    for seat in range(2):
        game.hold(seat).rules.sheet[seat].honours = honours[seat]
        for x in range(temples[seat]):
            game.lay("Temple of Ops", x + 1, 0, seat)
    game.end_round()
    assert game.scores[0] == game.scores[1] and game.rules.tiebreak(winner) > game.rules.tiebreak(1 - winner)


def test_both_culture_and_glory_tiles_count_for_the_tie_break():
    game = Minerva().run("Stage", "Mosaic", "Watchpost")
    game.end_turn()
    assert game.go_to_round(2).each("honours") == [3, 0]
