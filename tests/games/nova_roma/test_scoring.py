"""The Mosaic board and final scoring."""

import pytest

from simlab.games.nova_roma.words import COLOURS
from tests.games.nova_roma.table import END, NINE_PLOTS, PLACING, Game
from tests.support import play_games, setup_of

PLACES = ("left", "middle", "right")
CLAIM, FIRST, SECOND = "claim the", "claim the green left", "claim the green middle"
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
    cells = [(colour, place) for colour in COLOURS for place in PLACES]
    changes = [
        f"strips.{colour} {k}.{place}={goal}"
        for (colour, place), goal in zip(cells, goals, strict=False)
        for k in range(1, 6)
    ]
    return Game(sets=[*changes, *sets])


@pytest.mark.parametrize(
    ("goal", "short", "enough"),
    [
        ("2 building contracts", {"building contract": 1, "shipping contract": 2}, {"building contract": 2}),
        ("4 shipping contracts", {"shipping contract": 3}, {"shipping contract": 5}),
        ("5 estate tiles", {"estate tile": 4}, {"estate tile": 5}),
        ("10 race steps", {"race step": 9}, {"race step": 10}),
        (
            "2 building contracts + shipping contracts",
            {"building contract": 2},
            {"building contract": 1, "shipping contract": 1},
        ),
        ("5 followers + estate tiles", {"estate tile": 6}, {"estate tile": 4, "follower": 1}),
        ("5 followers + estate tiles", {"estate tile": 2, "follower": 2}, {"estate tile": 2, "follower": 3}),
    ],
)
def test_a_goal_checks_holdings_and_spends_nothing(goal, short, enough):
    game = with_goals(goal)
    for holdings, met in ((short, False), (enough, True)):
        game.me.tally.fill(0)
        game.me.tally = holdings
        assert game.can(FIRST) == met
    game.make(FIRST)
    assert {kind: game.me.tally[kind] for kind in enough} == enough


def test_track_goals_count_markers_on_the_third_space():
    game = with_goals("1 track at 3", "2 tracks at 3")
    game.race("Blue", 2)
    game.race("Green", 2)
    assert not game.legal(CLAIM)
    game.race("Blue", 4)
    assert game.can(FIRST) and len(game.legal(CLAIM)) == 1
    game.race("Green", 1)
    assert game.can(SECOND)


@pytest.mark.parametrize(("goal", "needed", "left"), [("4 influence pay 2", 4, 2), ("6 influence pay 3", 6, 3)])
def test_an_influence_goal_needs_it_all_and_takes_half(goal, needed, left):
    game = with_goals(goal)
    game.hold(influence=needed - 1)
    assert not game.can(FIRST)
    game.hold(influence=needed)
    game.make(FIRST)
    assert game.stock()["influence"] == left


def test_the_rulebooks_four_followers_and_then_six():
    game = with_goals("4 followers", "6 followers")
    game.employ("Baker", "Cook", "Minter", "Tamer")
    assert game.can(FIRST) and len(game.legal(CLAIM)) == 1
    game.make(FIRST)
    game.set(has_claimed=False)
    game.employ("Tutor", "Singer")
    assert game.can(SECOND) and len(game.legal(CLAIM)) == 1


def test_one_achievement_a_turn_before_placing_or_after_both_actions_and_only_with_a_token():
    game = with_goals("1 coin", "1 coin")
    assert len(game.legal(CLAIM)) == 2
    game.place("race")
    game.play("forfeit Race")
    assert not game.legal(CLAIM)
    game.play("forfeit Upgrade")
    game.make(SECOND)
    assert game.moves == [END] and game.me.achievement_tokens == 3
    game.run_until(PLACING)
    assert game.legal(CLAIM)
    game.rules.own.achievement_tokens = 0
    assert not game.legal(CLAIM)


def test_a_claim_pays_its_top_row_reward_and_every_line_that_it_completes():
    game = with_goals(*["1 influence"] * 9, sets=PRIZES)
    game.me.achievement_tokens = 7
    for place in ("green middle", "green right", "yellow left", "yellow middle", "orange left"):
        game.make(f"{CLAIM} {place}")
        game.set(has_claimed=False)
    assert game.points()["mosaic"] == 2 + 2 + 3 + 3 + 5 + 40
    game.hold(influence=1)
    game.make(FIRST)
    assert game.holds() == {"influence": 1, "wood": 1, "wine": 1, "horse": 1}
    assert game.points()["mosaic"] == 55 + 2 + 10 + 20


@pytest.mark.parametrize(
    ("tiles", "points"),
    [(["Animal"], 2), (["Animal"] * 2, 5), (["Animal"] * 3, 9), (["Animal"] * 5, 14), (["Lion", "Animal"], 9)],
)
def test_animal_sets_with_the_rulebooks_five_and_the_lion_as_two(tiles, points):
    game = Game()
    for cell, tile in zip(NINE_PLOTS, tiles, strict=False):
        game.own_tile(tile, cell)
    assert game.points()["animals"] == points


@pytest.mark.parametrize(("capped", "points"), [(False, 4), (True, 3)])
def test_leftovers_score_four_to_one_and_two_to_one_with_placed_artisans(capped, points):
    game = Game(sets=[f"rulings.endgame_artisan_cap={capped}"])
    game.hold(wheat=3, horse=2, coin=6, influence=4, artisan=3)
    game.me.estate.posted = ["a1", "b1"]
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
    game.begin("petition", power=2)
    game.play("claim the First Player token")
    game.finish_game()
    assert game.points()["first_player"] == 2


def test_a_tie_goes_to_influence_and_is_then_shared():
    setup, outcomes = setup_of("nova-roma", 2, ("rounds=1", "scoring.first_player=0")), set()
    batch = play_games(setup, ["random"], 300)
    for state, match in zip(batch.states, batch.matches, strict=True):
        if match.scores.points[0].sum() == match.scores.points[1].sum():
            first, second = (house.stock["influence"] for house in setup.game.rulebook.wording.view(setup, state).house)
            assert match.win[:2].tolist() == ([0.5, 0.5] if first == second else [first > second, first < second])
            outcomes.add(match.win[0])
    assert outcomes == {0, 0.5, 1}
