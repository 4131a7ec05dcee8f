"""The solo bot."""

import numpy as np
import pytest

from simlab.games.nova_roma import names as n
from tests.games.nova_roma.table import Game
from tests.support import play_games, setup_of

BOT = 1


def bot_points(game, source):
    return game.state.house[BOT].points[source]


def test_the_levels_differ_by_the_bots_head_start_alone():
    played = [play_games(setup_of("nova-roma", 1, (), level), ["greedy"], 20) for level in ("easy", "normal", "hard")]
    assert [setup_of("nova-roma", 1, (), level).components.head_start for level in ("easy", "normal", "hard")] == [
        20,
        30,
        40,
    ]
    assert played[0].states.tobytes() == played[2].states.tobytes()
    assert (np.diff([batch.matches["scores"]["bot"] for batch in played], axis=0) == 10).all()


def test_the_bot_starts_on_the_three_point_harbors_and_the_third_spaces_and_one_more_on_the_favoured_track():
    game = Game(1)
    bot = game.state.house[BOT]
    assert bot.route[:2].tolist() == [0, 1] and bot_points(game, n.SAILING) == 6
    assert bot.space[:3].tolist() == [3 + (track == game.state.favoured) for track in range(3)]
    assert bot.blocks.all() and game.stock()["coin"] == 3


def test_there_is_no_first_player_token():
    game = Game(1)
    game.hold(influence=8)
    game.begin(n.PETITION, power=2)
    assert not game.can(n.CLAIM_LEAD)
    game.finish_game()
    assert game.points()["first_player"] == 0


def test_four_emperor_tiles_a_round_are_reshuffled_after_every_two():
    game, left = Game(1, bare=False), []
    for _ in range(4):
        game.finish_round()
        left.append(int(game.state.emperor_stack).bit_count())
    assert left == [4, 0, 4, 0]


@pytest.mark.parametrize(("taken", "points"), [(0, 0), (0b01, 1), (0b11, 2)])
def test_legionnaires_take_both_cells_of_a_tile_before_each_turn_and_a_blocked_one_scores(taken, points):
    game = Game(1, ["emperor.tile 1.cells=a1 b1"])
    game.run_until(n.FORCED, n.MUSTER)
    game.state.occupied, game.state.emperor_stack, before = taken, 1, game.scores().bot
    game.play(n.MUSTER)
    assert game.state.occupied == 0b11 and game.scores().bot == before + points and game.task.kind == n.PLACING


@pytest.mark.parametrize(("steps", "chariots"), [(4, [0, 3]), (5, [3, 0])])
def test_the_bot_takes_the_chariot_unless_passed_and_steps_on_the_next_favoured_track(steps, chariots):
    game = Game(1)
    game.race(game.state.favoured, steps)
    before = game.state.house[BOT].space.copy()
    game.finish_round()
    assert [game.points()["chariots"], bot_points(game, n.CHARIOTS)] == chariots
    assert (game.state.house[BOT].space - before).tolist() == [track == game.state.favoured for track in range(6)]


@pytest.mark.parametrize(("ruling", "leader"), [("stack", 0), ("bot", BOT)])
def test_the_bot_that_catches_up_lands_on_top(ruling, leader):
    game = Game(1, [f"rulings.solo_race_tie={ruling}"])
    track = game.state.upcoming
    game.race(track, game.state.house[BOT].space[track] + 1)
    game.finish_round()
    assert game.state.leader[track] == leader


def test_cleanup_cycles_both_contract_offers_and_moves_the_bots_ships():
    game = Game(1)
    game.to_cleanup()
    offers, harbors = game.state.offer.copy(), game.state.house[BOT].harbor[:2].copy()
    game.play(n.CLEAN_UP)
    assert (game.state.offer[:4, :3] == offers[:4, 1:4]).all() and game.state.occupied == 0
    assert bot_points(game, n.CONTRACTS) == game.setup.config.tables["buildings"][offers[n.BUILD, 0]].points
    assert (game.state.house[BOT].harbor[:2] == harbors + 1).all() and not game.state.house[BOT].has.any()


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
        game.to_cleanup()
        discarded.append(game.setup.config.tables["buildings"][game.state.offer[n.BUILD, 0]].points)
        game.play(n.CLEAN_UP)
    scoring = game.setup.config.settings.scoring
    zones, chariots, leads, goals = scoring.zone_a[0] + scoring.zone_b[0] + scoring.zone_c[0], 15, 15, 30
    earned = game.state.blocked + sailing + sum(discarded[:contracts]) + zones + chariots + leads + goals
    assert game.scores().bot == 30 + earned


def test_the_rulebooks_two_empty_bottom_goals_give_the_bot_ten():
    game = Game(1)
    game.me.claimed = 0o777
    full = game.scores().bot
    game.me.claimed = 0o177
    assert game.scores().bot == full + 10


def test_a_track_where_the_player_leads_costs_the_bot_five():
    game = Game(1)
    before = game.scores().bot
    game.race(0, 5)
    assert game.scores().bot == before - 5


@pytest.mark.parametrize(("full", "points"), [(True, [2, 2, 1]), (False, [0, 0, 0])])
def test_the_printed_solo_list_leaves_out_animals_and_leftovers(full, points):
    game = Game(1, [f"rulings.solo_full_scoring={full}"])
    game.own_tile("Animal", 0)
    assert [game.points()[source] for source in ("animals", "goods", "influence")] == points


@pytest.mark.parametrize(("lead", "win"), [(0, 0), (1, 1)])
def test_the_player_needs_strictly_more(lead, win):
    game = Game(1, ["rounds=1", "rulings.solo_bot_contracts=0", "rulings.solo_ship_moves=0", "scoring.chariot=0"])
    game.to_cleanup()
    game.me.points[n.CONTRACTS] += game.scores().bot - sum(game.points().values()) + lead
    game.play_at_random()
    assert game.batch.matches[0].win[0] == win
