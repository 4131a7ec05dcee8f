"""The solitaire game."""

import pytest

from tests.games.minerva.support import ROUND_TILE, Minerva
from tests.support import play_games, setup_of

STARTING = ["Quarry", "Quarry", "Wheat field", "Wheat field", "Woodlot", "Woodlot"]


def test_the_starting_tiles_are_shuffled_into_pairs_and_temples_stay_single():
    pairings = set()
    for seed in range(20):
        game = Minerva(1, seed=seed)
        pairs = game.lots()[:3]
        assert sorted(name for pair in pairs for name in pair) == STARTING
        assert [len(lot) for lot in game.temples_on_offer()] == [1] * 5
        pairings.add(frozenset(map(frozenset, pairs)))
    assert len(pairings) > 2


def test_building_one_of_a_pair_discards_the_other():
    game = Minerva(1).offer(("Quarry", "Woodlot"), ("Woodlot", "Quarry"), ("Quarry", "Quarry"))
    assert len(game.legal("buy")) == 3
    game.buy("Woodlot", "Quarry")
    assert sorted(map(sorted, game.lots())) == [["Quarry", "Quarry"], ["Quarry", "Woodlot"]]


def test_a_round_tile_joins_the_market_only_as_the_second_of_a_pair():
    seen = set()
    for seed in range(20):
        game = Minerva(1, seed=seed)
        drawn = 42 - len(game.location_stack)
        lots = game.locations_on_offer()
        assert len(lots) == 3 + (drawn + 1) // 2 and {len(lot) for lot in lots} == {2}
        assert sum(ROUND_TILE in lot for lot in lots) == drawn % 2
        seen.add(drawn % 2)
    assert seen == {0, 1}


def test_the_round_tile_gives_three_denarii_or_its_partner_but_not_both():
    game = Minerva(1).hold().offer(("Quarry", ROUND_TILE))
    game.buy(ROUND_TILE, "Quarry")
    assert game.held() == {"d": 3} and game.lots() == [] and game.kinds() == {"end_the_turn"}
    game = Minerva(1).hold().offer(("Quarry", ROUND_TILE))
    game.buy("Quarry", ROUND_TILE)
    assert game.held() == {} and game.lots() == [] and game.kinds() == {"place"}


def test_pairs_left_over_stay_as_they_are():
    game = Minerva(1)
    before = game.lots()
    assert game.go_to_round(2).lots()[: len(before)] == before


def test_a_ruling_pairs_the_temples_too():
    game = Minerva(1, "rulings.solo_temples_paired=true").hold(d=50)
    pair = game.temples_on_offer()[0]
    game.buy(*pair)
    game.do("place", 1, 0)
    game.end_turn()
    left = [name for lot in game.temples_on_offer() for name in lot]
    assert len(left) == 6 and not set(pair) & set(left)
    assert len(Minerva(2, "rulings.solo_temples_paired=true").temples_on_offer()) == 5


def test_there_is_no_fee_no_pay_for_passing_and_no_order_tile():
    game = Minerva(1)
    game.idle()
    game.go_to_round(6).idle()
    game.end_round()
    assert game.held() == {"grain": 1, "d": 3} and game.points()["order"] == 0


@pytest.mark.parametrize(("tokens", "points"), [(0, 0), (1, 3), (3, 3), (4, 6), (9, 6)])
def test_as_much_glory_as_the_round_number_wins_first_and_any_less_wins_second(tokens, points):
    game = Minerva(1).go_to_round(4).hold(glory=tokens)
    game.end_round()
    assert game.points()["glory"] == points


@pytest.mark.parametrize(
    ("title", "points"),
    [("immune", 30), ("centurion", 40), ("tribunus", 50), ("legatus", 60), ("consul", 70), ("emperor-augustus", 80)],
)
def test_each_title_has_its_points(title, points):
    assert Minerva(1, difficulty=title).rules.to_beat() == points


def test_a_title_is_won_by_reaching_its_points():
    matches = play_games(setup_of("minerva", 1, ("levels.immune.points=5",), "immune"), ["random"], 300).matches
    scores = matches["scores"]["points"][:, 0].sum(axis=1)
    assert {4, 5} <= set(scores.tolist()) and (matches["win"][:, 0] == (scores >= 5)).all()


def test_the_title_to_aim_at_is_legatus_unless_another_is_named():
    assert Minerva(1).rules.level == "Legatus"
