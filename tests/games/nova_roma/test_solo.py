"""The solo bot."""

import numpy as np
import pytest

from simlab.games.nova_roma.schema import SPOTS
from simlab.games.nova_roma.words import PLACES
from tests.games.nova_roma.table import CLEANUP, PLACING, Game
from tests.support import play_games, setup_of

BOT, LEVELS, TRACKS, MUSTER = 1, ("easy", "normal", "hard"), ("Blue", "Green", "Red"), "muster Legionnaires"


def test_the_levels_differ_by_the_bots_head_start_alone():
    played = [play_games(setup_of("nova-roma", 1, (), level), ["greedy"], 20) for level in LEVELS]
    assert [Game(1, difficulty=level).rules.head_start() for level in LEVELS] == [20, 30, 40]
    assert played[0].states.tobytes() == played[2].states.tobytes()
    assert (np.diff([batch.matches["scores"]["bot"] for batch in played], axis=0) == 10).all()


def test_the_bot_starts_on_the_three_point_harbors_and_the_third_spaces_and_one_more_on_the_favoured_track():
    game = Game(1)
    bot = game.rules.side[BOT]
    assert [harbor.route for harbor in bot.ships] == ["west", "east"] and game.rules.ships() == 6
    assert bot.space == [3 + (track == game.favoured_chariot) for track in TRACKS]
    assert all(bot.blocks) and game.stock()["coin"] == 3


def test_there_is_no_first_player_token():
    game = Game(1)
    game.hold(influence=8)
    game.begin("petition", power=2)
    assert not game.can("claim the First Player token")
    game.finish_game()
    assert game.points()["first_player"] == 0


def test_four_emperor_tiles_a_round_are_reshuffled_after_every_two():
    game, left = Game(1, bare=False), []
    for _ in range(4):
        game.finish_round()
        left.append(len(game.emperor_stack))
    assert left == [4, 0, 4, 0]


@pytest.mark.parametrize("taken", [0, 1, 2])
def test_legionnaires_take_both_cells_of_a_tile_before_each_turn_and_a_blocked_one_scores(taken):
    game = Game(1, ["emperor.tile 1.cells=a1 b1"])
    game.run_until(MUSTER)
    game.set(forum={"free": SPOTS[taken:]}, emperor_stack=["Tile 1"])
    before = game.bots_score
    game.play(MUSTER)
    assert list(game.forum.free) == list(SPOTS[2:]) and game.bots_score == before + taken and game.can(PLACING)


@pytest.mark.parametrize(("steps", "chariots"), [(4, [0, 3]), (5, [3, 0])])
def test_the_bot_takes_the_chariot_unless_passed_and_steps_on_the_next_favoured_track(steps, chariots):
    game = Game(1)
    game.race(game.favoured_chariot, steps)
    before = dict(zip(TRACKS, game.rules.side[BOT].space, strict=True))
    game.finish_round()
    assert [game.points()["chariots"], game.rules.chariots_won()] == chariots
    assert game.rules.side[BOT].space == [before[track] + (track == game.favoured_chariot) for track in TRACKS]


@pytest.mark.parametrize(("ruling", "leader"), [("stack", 0), ("bot", BOT)])
def test_the_bot_that_catches_up_lands_on_top(ruling, leader):
    game = Game(1, [f"rulings.solo_race_tie={ruling}"])
    track = game.upcoming_chariot
    game.race(track, game.rules.side[BOT].space[track] + 1)
    game.finish_round()
    assert track in game.rules.side[leader].leads and track not in game.rules.side[1 - leader].leads


def test_cleanup_cycles_both_contract_offers_and_moves_the_bots_ships():
    game = Game(1)
    game.run_until(CLEANUP)
    offers = {
        name: getattr(game, name) for name in ("shipping_offer", "building_offer", "follower_offer", "basic_tiles")
    }
    harbors = [harbor.number for harbor in game.rules.side[BOT].ships]
    game.play(CLEANUP)
    assert all(getattr(game, name)[:3] == was[1:] for name, was in offers.items()) and len(game.forum.free) == 16
    assert game.rules.discarded_contracts() == game.rules.buildings[offers["building_offer"][0]].points
    assert [harbor.number - 1 for harbor in game.rules.side[BOT].ships] == harbors
    assert not game.rules.house.at(BOT).stock


@pytest.mark.parametrize(
    ("rulings", "contracts", "sailing"),
    [
        ([], 5, 8 + 8),
        (["rulings.solo_bot_contracts=4", "rulings.solo_ship_moves=5"], 4, 14 + 12),
        (["rulings.solo_ship_moves=5", "rulings.solo_bot_ports=false"], 5, 8 + 8),
    ],
)
def test_the_bots_final_score_against_an_idle_player(rulings, contracts, sailing):
    game, discarded = Game(1, rulings), []
    for _ in range(5):
        game.run_until(CLEANUP)
        discarded.append(game.rules.building_offer[0].points)
        game.play(CLEANUP)
    scoring = game.rules.settings.scoring
    zones, chariots, leads, goals = scoring.zone_a[0] + scoring.zone_b[0] + scoring.zone_c[0], 15, 15, 30
    earned = game.blocked_legionnaires + sailing + sum(discarded[:contracts]) + zones + chariots + leads + goals
    assert game.bots_score == 30 + earned


def test_the_rulebooks_two_empty_bottom_goals_give_the_bot_ten():
    game = Game(1)
    game.me.claimed = PLACES
    full = game.bots_score
    game.me.claimed = PLACES[:-2]
    assert game.bots_score == full + 10


def test_a_track_where_the_player_leads_costs_the_bot_five():
    game = Game(1)
    before = game.bots_score
    game.race("Blue", 5)
    assert game.bots_score == before - 5


@pytest.mark.parametrize(("full", "points"), [(True, [2, 2, 1]), (False, [0, 0, 0])])
def test_the_printed_solo_list_leaves_out_animals_and_leftovers(full, points):
    game = Game(1, [f"rulings.solo_full_scoring={full}"])
    game.own_tile("Animal", "a1")
    assert [game.points()[source] for source in ("animals", "goods", "influence")] == points


def test_the_player_needs_strictly_more():
    close = ("rounds=1", "levels.easy.head_start=0", "solo.lead_points=0", "mosaic.orange-goal.points=0")
    rich = ("maps.city=A B C", "start.coins=20 0 0 0", "scoring.goods_per_point=1")
    matches = play_games(setup_of("nova-roma", 1, (*close, *rich), "easy"), ["random"], 300).matches
    leads = matches["scores"]["points"][:, 0].sum(axis=1) - matches["scores"]["bot"]
    assert {-1, 0, 1} <= set(leads) and (matches["win"][:, 0] == (leads > 0)).all()
