"""Setting up, turns, the refill, the draft, the order, two players, and the end."""

import numpy as np
import pytest

from simlab.engine.records import CAPPED, NONE, OFFERED, OVER
from simlab.games.ave_roma import names as n
from simlab.games.ave_roma.state import DECK_STEP
from tests.games.ave_roma.arrange import Ave
from tests.support import Position, play_games, setup_of


def deck_sizes(players, *sets):
    state = Ave(players, sets).state
    return [int(deck).bit_count() - cut + 5 for deck, cut in zip(state.deck, state.cut, strict=True)]


@pytest.mark.parametrize(("players", "buildings", "others"), [(2, 16, 15), (3, 20, 20), (4, 26, 25), (5, 30, 30)])
def test_the_decks_follow_the_player_count_and_show_five_cards_each(players, buildings, others):
    state = Ave(players).state
    assert deck_sizes(players) == [buildings, others, others, others]
    assert (state.row[:, :5] != NONE).all() and (state.row[:, 5] == NONE).all() and (state.area_card != NONE).all()


def test_decks_can_be_longer_or_shorter():
    assert deck_sizes(2, "decks.all_cards=true") == [30] * 4
    assert deck_sizes(5, "decks.most=15") == [15] * 4


def test_a_cut_deck_gives_only_its_number_of_cards_and_does_not_show_which():
    assert [int(deck).bit_count() for deck in Ave(5, ("decks.most=15",)).state.deck] == [25] * 4
    states = play_games(setup_of("ave-roma", 5, ("decks.most=15",)), ["random"], 50).states
    offered = states["log"]["cards"][:, : 4 * DECK_STEP, 0, OFFERED].reshape(50, 4, DECK_STEP)
    assert (
        (offered.sum(axis=2) <= 15).all() and (offered.sum(axis=2) == 15).any() and offered[..., :30].any(axis=0).all()
    )


def test_a_player_starts_with_five_workers_some_money_surplus_and_the_resources_priced_two():
    state = Position("ave-roma", 4).state
    assert state.player[0].goods.tolist() == [0, 0, 2, 2, 0, 0, 2, 3]
    assert state.player[1].goods.tolist() == [2, 0, 0, 0, 2, 0, 2, 3]
    assert state.player[3].hand.tolist() == [0, 1, 1, 1, 1, 1]
    assert (state.player["marker"][:4] == NONE).all() and not state.cube.any() and not state.player["space"].any()


def test_turns_go_round_and_skip_whoever_has_passed():
    game, seats = Ave(3), []
    for move in [(n.PLACE, n.QUAESTOR, 1), (n.PASS,), (n.PLACE, n.QUAESTOR, 1), (n.PLACE, n.QUAESTOR, 2), (n.PASS,)]:
        game.play(*move)
        seats.append(game.state.to_move)
    assert seats == [1, 2, 0, 2, 0]


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_a_location_has_one_slot_for_each_player(players):
    game = Ave(players)
    game.put(n.QUAESTOR, *[1] * (players - 1))
    assert game.values_at(n.QUAESTOR)
    game.put(n.QUAESTOR, *[1] * players)
    assert not game.values_at(n.QUAESTOR)


def test_passing_scores_each_unused_worker_and_keeps_it_trainees_too():
    game = Ave().go(n.QUAESTOR, 5).again()
    game.play(n.GO_TRAINING)
    game.play(n.TRAIN, 1, 2)
    game.again().play(n.PASS)
    assert game.points()["passing"] == 4 and game.held() == [1, 2, 3, 4]


def test_a_row_without_a_purchase_loses_its_last_card_and_every_row_slides_and_fills():
    game = Ave()
    before = game.state.row[:, :5].tolist()
    game.state.row[n.WAR, [1, 3]] = NONE
    game.end_actions()
    assert game.state.row[n.BUILDING, 1:5].tolist() == before[n.BUILDING][:4]
    assert game.state.row[n.WAR, 2:5].tolist() == before[n.WAR][::2]
    assert (game.state.row[:, :5] != NONE).all() and not game.state.deck[0] >> before[n.BUILDING][4] & 1


def drafting():
    game = Ave(3)
    for seat, hand in enumerate([(1, 1, 2, 5, 5), (), ()]):
        game.hand(*hand, holder=seat)
    game.put(n.AEDILIS, 3, 3, 2), game.put(n.QUAESTOR, 4, 5, 4), game.put(n.PROPRAETOR, 2, 1, 5), game.put(n.LEGATUS, 1)
    game.end_actions()
    for seat, location in ((2, n.AEDILIS), (1, n.PROPRAETOR)):
        assert game.state.to_move == seat
        game.play(n.DRAFT, location)
    return game


def test_example_the_last_player_takes_a_whole_location_and_later_chooses_two_fours():
    game = drafting()
    game.play(n.DRAFT, n.QUAESTOR)
    assert game.legal(n.RECRUIT) == [(4, 0, 0), (5, 0, 0)]
    game.play(n.RECRUIT, 4), game.play(n.RECRUIT, 4)
    assert game.held(2) == [2, 3, 3, 4, 4]


def test_example_taking_the_lone_worker_instead_leaves_a_third_pick():
    game = drafting()
    for move in [(n.DRAFT, n.LEGATUS), (n.DRAFT, n.QUAESTOR), (n.RECRUIT, 4), (n.RECRUIT, 4), (n.DRAFT, n.QUAESTOR)]:
        game.play(*move)
    assert game.held(2) == [1, 2, 3, 3, 5] and game.state.round_number == 2


def test_example_the_weakest_workers_go_first_and_tied_players_swap():
    game = Ave(3)
    for seat, hand in enumerate([(2, 2, 3, 5, 5), (1, 3, 4, 4, 5), (1, 1, 2, 3, 4)]):
        game.hand(*hand, holder=seat)
    game.end_actions()
    assert game.state.order[:3].tolist() == [2, 1, 0] and game.state.to_move == 2


def test_a_tie_of_everyone_reverses_the_order():
    game = Ave(5)
    game.end_actions()
    assert game.state.order.tolist() == [4, 3, 2, 1, 0]


def test_the_game_ends_after_the_action_phase_in_which_an_area_stays_empty():
    game = Ave(denarii=2).area(1, slid=True)
    game.state.deck[n.AREA] = 0
    game.go(n.AEDILIS, 1)
    assert game.state.stage == n.PLAYING and game.state.to_move == 1
    game.all_pass()
    game.play(n.REFILL)
    assert (game.state.stage, game.state.end) == (n.LAST_ACTIONS, n.AREAS_RAN_OUT)


@pytest.mark.parametrize(("left", "stage"), [(0b11, n.PLAYING), (0b1, n.LAST_ACTIONS)])
def test_the_game_ends_when_a_row_cannot_be_filled(left, stage):
    game = Ave()
    game.state.row[n.WAR, :2], game.state.deck[n.WAR] = NONE, left << 26
    game.end_actions()
    assert game.state.stage == stage


def test_everyone_has_a_last_action_with_any_value_and_no_need_of_a_slot():
    game = Ave(2)
    game.hand()
    game.put(n.QUAESTOR, 1, 1)
    game.state.deck[n.WAR] = 0
    game.end_actions()
    assert game.values_at(n.QUAESTOR) == [1, 2, 3, 4, 5] and not game.values_at(n.ROMA)
    game.go(n.QUAESTOR, 5).go(n.QUAESTOR, 5).play_forced()
    assert game.goods == {"denarii": 10} and game.state.to_move == OVER


def test_the_round_cap_ends_a_game_as_capped():
    states = play_games(setup_of("ave-roma", 4, ("round_cap=1",)), ["random"], 5).states
    assert np.all(states["end"] == CAPPED) and np.all(states["round_number"] == 1)


def test_with_two_players_a_shadow_worker_follows_each_turn_and_does_nothing():
    game = Ave(2).go(n.QUAESTOR, 1)
    assert {move[:2] for move in game.legal()} == {(n.SHADOW, location) for location in range(n.AEDILIS, n.TRAINING)}
    game.play(n.SHADOW, n.QUAESTOR, 5)
    assert game.goods == {"denarii": 2} and game.held(2) == [1, 2, 3, 4]
    assert game.state.to_move == 1 and game.values_at(n.QUAESTOR)


def test_a_location_takes_three_shadows():
    game = Ave(2)
    for value in (1, 2, 3):
        game.play(n.PASS) if game.can(n.PASS) else None
        game.play(n.SHADOW, n.ROMA, value)
    assert n.ROMA not in {move[0] for move in game.legal(n.SHADOW)} and game.legal(n.SHADOW)


@pytest.mark.parametrize(("ruling", "left"), [("true", 0), ("false", 4)])
def test_shadows_go_on_after_passing(ruling, left):
    game = Ave(2, (f"rulings.shadows_after_passing={ruling}",))
    game.all_pass()
    assert len(game.held(2)) == len(game.held(3)) == left


def test_shadows_draft_after_the_players_and_do_not_count_for_the_order():
    game = Ave(2)
    for holder, hand in enumerate([(1, 1, 1, 1), (2, 2, 2, 2), (5, 5, 5, 5), (1, 1, 1, 1)]):
        game.hand(*hand, holder=holder)
        game.put(holder, holder + 1)
    game.end_actions()
    for location in range(4):
        game.play(n.DRAFT, location)
    assert [game.held(holder) for holder in (1, 0, 3, 2)] == [
        [1, 2, 2, 2, 2],
        [1, 1, 1, 1, 2],
        [1, 1, 1, 1, 3],
        [4, 5, 5, 5, 5],
    ]
    assert game.state.order[:2].tolist() == [0, 1]
