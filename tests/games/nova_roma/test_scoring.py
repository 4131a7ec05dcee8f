"""The Mosaic board and final scoring."""

import pytest

from simlab.games.nova_roma import names as n
from tests.games.nova_roma.table import Game

PLACES = ("left", "middle", "right")
PRIZES = [
    f"mosaic.{part}.{column}={value}"
    for part, points, reward in [
        ("green-goal", 2, "1 wood"),
        ("green-row", 10, "1 wine"),
        ("left-column", 20, "1 horse"),
        ("rising-diagonal", 40, "1 stone"),
    ]
    for column, value in (("points", points), ("reward", reward))
]


def with_goals(*goals, sets=()):
    """The goals fill every strip in reading order, and the rest cannot be met."""
    goals = [*goals, *["99 coins"] * 9]
    cells = [(colour, place) for colour in n.COLOURS for place in PLACES]
    changes = [
        f"strips.{colour} {k}.{place}={goal}"
        for (colour, place), goal in zip(cells, goals, strict=False)
        for k in range(1, 6)
    ]
    return Game(sets=[*changes, *sets])


@pytest.mark.parametrize(
    ("goal", "short", "enough"),
    [
        ("2 building contracts", {n.BUILT: 1, n.SHIPPED: 2}, {n.BUILT: 2}),
        ("4 shipping contracts", {n.SHIPPED: 3}, {n.SHIPPED: 5}),
        ("5 estate tiles", {n.TILES: 4}, {n.TILES: 5}),
        ("10 race steps", {n.RACE_STEPS: 9}, {n.RACE_STEPS: 10}),
        ("2 building contracts + shipping contracts", {n.BUILT: 2}, {n.BUILT: 1, n.SHIPPED: 1}),
        ("5 followers + estate tiles", {n.TILES: 6}, {n.TILES: 4, n.FOLLOWERS: 1}),
        ("5 followers + estate tiles", {n.TILES: 2, n.FOLLOWERS: 2}, {n.TILES: 2, n.FOLLOWERS: 3}),
    ],
)
def test_a_goal_checks_holdings_and_spends_nothing(goal, short, enough):
    game = with_goals(goal)
    for holdings, met in ((short, False), (enough, True)):
        game.me.has[n.STOCK_KINDS :] = 0
        game.me.has[list(holdings)] = list(holdings.values())
        assert game.can(n.CLAIM, 0) == met
    game.play(n.CLAIM, 0)
    assert game.me.has[list(enough)].tolist() == list(enough.values())


def test_track_goals_count_markers_on_the_third_space():
    game = with_goals("1 track at 3", "2 tracks at 3")
    game.race(0, 2)
    game.race(1, 2)
    assert not game.legal(n.CLAIM)
    game.race(0, 4)
    assert game.legal(n.CLAIM) == [(0, 0, 0)]
    game.race(1, 1)
    assert game.can(n.CLAIM, 1)


@pytest.mark.parametrize(("goal", "needed", "left"), [("4 influence pay 2", 4, 2), ("6 influence pay 3", 6, 3)])
def test_an_influence_goal_needs_it_all_and_takes_half(goal, needed, left):
    game = with_goals(goal)
    game.hold(influence=needed - 1)
    assert not game.can(n.CLAIM, 0)
    game.hold(influence=needed)
    game.play(n.CLAIM, 0)
    assert game.stock()["influence"] == left


def test_the_rulebooks_four_followers_and_then_six():
    game = with_goals("4 followers", "6 followers")
    game.employ("Baker", "Cook", "Minter", "Tamer")
    assert game.legal(n.CLAIM) == [(0, 0, 0)]
    game.play(n.CLAIM, 0)
    game.state.turn.claimed = False
    game.employ("Tutor", "Singer")
    assert game.legal(n.CLAIM) == [(1, 0, 0)]


def test_one_achievement_a_turn_before_placing_or_after_both_actions_and_only_with_a_token():
    game = with_goals("1 coin", "1 coin")
    assert len(game.legal(n.CLAIM)) == 2
    game.place(n.RACE)
    game.play(n.FORFEIT, n.RACE)
    assert not game.legal(n.CLAIM)
    game.play(n.FORFEIT, n.UPGRADE)
    game.play(n.CLAIM, 1)
    assert game.legal() == [(n.END_TURN, 0, 0, 0)] and game.me.tokens == 3
    game.run_until(n.PLACING)
    assert game.legal(n.CLAIM)
    game.mover.tokens = 0
    assert not game.legal(n.CLAIM)


def test_a_claim_pays_its_top_row_reward_and_every_line_that_it_completes():
    game = with_goals(*["1 influence"] * 9, sets=PRIZES)
    game.me.tokens = 7
    for place in (1, 2, 3, 4, 6):
        game.play(n.CLAIM, place)
        game.state.turn.claimed = False
    assert game.points()["mosaic"] == 2 + 2 + 3 + 3 + 5 + 40
    game.hold(influence=1)
    game.play(n.CLAIM, 0)
    assert game.holds() == {"influence": 1, "wood": 1, "wine": 1, "horse": 1}
    assert game.points()["mosaic"] == 55 + 2 + 10 + 20


@pytest.mark.parametrize(
    ("tiles", "points"),
    [(["Animal"], 2), (["Animal"] * 2, 5), (["Animal"] * 3, 9), (["Animal"] * 5, 14), (["Lion", "Animal"], 9)],
)
def test_animal_sets_with_the_rulebooks_five_and_the_lion_as_two(tiles, points):
    game = Game()
    for cell, tile in enumerate(tiles):
        game.own_tile(tile, cell)
    assert game.points()["animals"] == points


@pytest.mark.parametrize(("capped", "points"), [(False, 4), (True, 3)])
def test_leftovers_score_four_to_one_and_two_to_one_with_placed_artisans(capped, points):
    game = Game(sets=[f"rulings.endgame_artisan_cap={capped}"])
    game.hold(wheat=3, horse=2, coin=6, influence=4, artisan=3)
    game.me.posted = 0b11
    assert (game.points()["goods"], game.points()["influence"]) == (2, points)


@pytest.mark.parametrize(
    ("players", "needs_claim", "points"),
    [(2, False, [0, 2]), (3, False, [0, 0, 2]), (4, False, [0, 2, 0, 0]), (2, True, [0, 0])],
)
def test_whoever_holds_the_first_player_token_at_the_end_scores_two(players, needs_claim, points):
    game = Game(players, [f"rulings.fp_vp_needs_claim={needs_claim}"])
    game.finish_game()
    assert [game.points(seat)["first_player"] for seat in range(players)] == points


def test_a_token_claimed_in_the_last_round_scores_by_either_ruling():
    game = Game(3, ["rulings.fp_vp_needs_claim=true", "rounds=1"])
    game.hold(influence=2)
    game.begin(n.PETITION, power=2)
    game.play(n.CLAIM_LEAD)
    game.finish_game()
    assert game.points()["first_player"] == 2


@pytest.mark.parametrize(("influence", "wins"), [(3, [0, 1]), (2, [0.5, 0.5])])
def test_a_tie_goes_to_influence_and_is_then_shared(influence, wins):
    game = Game(2, ["rounds=1", "scoring.first_player=0"])
    game.to_cleanup()
    game.hold(0, influence=2)
    game.hold(1, influence=influence)
    game.play_at_random()
    assert game.batch.matches[0].win[:2].tolist() == wins
