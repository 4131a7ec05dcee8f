"""Setting up, turns, the refill, the draft, the order, two players, and the end."""

import numpy as np
import pytest

from simlab import kit
from simlab.engine.records import CAPPED, OFFERED
from simlab.games.ave_roma import GAME
from simlab.games.ave_roma.schema import MAX_CARDS
from tests.games.ave_roma.arrange import DECKS, SOLD_AT, Ave
from tests.support import play_games, setup_of


def deck_sizes(players, *sets):
    game = Ave(players, sets)
    return [game.deck(kind).left + 5 for kind in DECKS]


@pytest.mark.parametrize(("players", "buildings", "others"), [(2, 16, 15), (3, 20, 20), (4, 26, 25), (5, 30, 30)])
def test_the_decks_follow_the_player_count_and_show_five_cards_each(players, buildings, others):
    game = Ave(players)
    assert deck_sizes(players) == [buildings, others, others, others]
    assert all(list(map(bool, game.row(kind))) == [True] * 5 + [False] for kind in SOLD_AT)
    assert all(area.card for area in game.rules.area)


def test_decks_can_be_longer_or_shorter():
    assert deck_sizes(2, "decks.all_cards=true") == [30] * 4
    assert deck_sizes(5, "decks.most=15") == [15] * 4


def test_a_cut_deck_gives_only_its_number_of_cards_and_does_not_show_which():
    assert [len(Ave(5, ("decks.most=15",)).deck(kind).unseen) for kind in DECKS] == [25] * 4
    states = play_games(setup_of("ave-roma", 5, ("decks.most=15",)), ["random"], 50).states
    offered = states["log"]["cards"][:, : 4 * MAX_CARDS, 0, OFFERED].reshape(50, 4, MAX_CARDS)
    assert (offered.sum(axis=2) <= 15).all() and (offered.sum(axis=2) == 15).any()
    assert offered[..., :30].any(axis=0).all()


def test_a_player_starts_with_five_workers_some_money_surplus_and_the_resources_priced_two():
    rules = kit.Trial(GAME, 4).rules
    assert str(rules.sheet[0].stock) == "2 livestock, 2 wheat, 2 surplus, 3 denarii"
    assert str(rules.sheet[1].stock) == "2 wood, 2 ore, 2 surplus, 3 denarii"
    for sheet in rules.sheet:
        assert list(sheet.workers) == [1, 2, 3, 4, 5] and list(sheet.marker) == [-1] * 5 and not sheet.colosseum_space
    assert not any(area.cube for area in rules.area)


def test_turns_go_round_and_skip_whoever_has_passed():
    game, moves = Ave(3), ["send a 1 to Quaestor", "pass", "send a 1 to Quaestor", "send a 2 to Quaestor", "pass"]
    assert [game.play(move).seat for move in moves] == [1, 2, 0, 2, 0]


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_a_location_has_one_slot_for_each_player(players):
    game = Ave(players)
    game.put("quaestor", *[1] * (players - 1))
    assert game.values_at("Quaestor")
    game.put("quaestor", *[1] * players)
    assert not game.values_at("Quaestor")


def test_passing_scores_each_unused_worker_and_keeps_it_trainees_too():
    game = Ave().go("Quaestor", 5).again().play("turn to training", "train a 2 in slot 2").again().play("pass")
    assert game.points()["passing"] == 4 and game.held() == [1, 2, 3, 4]


def test_a_row_without_a_purchase_loses_its_last_card_and_every_row_slides_and_fills():
    game = Ave()
    buildings, wars = game.row("building")[:5], game.row("war")[:5]
    game.deck("war").row = {2: kit.NONE, 4: kit.NONE}
    game.end_actions()
    assert game.row("building")[1:5] == buildings[:4] and game.row("war")[2:5] == wars[::2]
    assert all(all(game.row(kind)[:5]) for kind in SOLD_AT) and buildings[4] not in game.deck("building").unseen


def drafting():
    game = Ave(3)
    for seat, hand in enumerate([(1, 1, 2, 5, 5), (), ()]):
        game.hand(*hand, seat=seat)
    game.put("aedilis", 3, 3, 2), game.put("quaestor", 4, 5, 4), game.put("propraetor", 2, 1, 5), game.put("legatus", 1)
    game.end_actions()
    for seat, location in ((2, "Aedilis"), (1, "Propraetor")):
        assert game.seat == seat
        game.play(f"pick up from {location}")
    return game


def test_example_the_last_player_takes_a_whole_location_and_later_chooses_two_fours():
    game = drafting().play("pick up from Quaestor")
    assert game.moves == ["pick a 4", "pick a 5"]
    assert game.play("pick a 4", "pick a 4").held(2) == [2, 3, 3, 4, 4]


def test_example_taking_the_lone_worker_instead_leaves_a_third_pick():
    game = drafting().play("pick up from Legatus", "pick up from Quaestor", "pick a 4", "pick a 4")
    assert game.play("pick up from Quaestor").held(2) == [1, 2, 3, 3, 5] and game.can("pass")


def test_example_the_weakest_workers_go_first_and_tied_players_swap():
    game = Ave(3)
    for seat, hand in enumerate([(2, 2, 3, 5, 5), (1, 3, 4, 4, 5), (1, 1, 2, 3, 4)]):
        game.hand(*hand, seat=seat)
    assert game.end_actions().order == [2, 1, 0] and game.seat == 2


def test_a_tie_of_everyone_reverses_the_order():
    game = Ave(5)
    game.all_pass()
    assert game.play("The action phase ends").order == [4, 3, 2, 1, 0] and game.round == 2


def test_the_game_ends_after_the_action_phase_in_which_an_area_stays_empty():
    game = Ave(denarii=2).area(1, slid=True).cut("area", 0).go("Aedilis", 1)
    assert game.stage == "playing" and game.seat == 1
    game.all_pass()
    assert (game.play("The action phase ends").stage, game.ran_out) == ("last actions", "area deck")


@pytest.mark.parametrize(("left", "stage"), [(2, "playing"), (1, "last actions")])
def test_the_game_ends_when_a_row_cannot_be_filled(left, stage):
    game = Ave().cut("war", left)
    game.deck("war").row = {1: kit.NONE, 2: kit.NONE}
    assert game.end_actions().stage == stage


def test_everyone_has_a_last_action_with_any_value_and_no_need_of_a_slot():
    game = Ave(2).cut("war", 0)
    game.hand()
    game.put("quaestor", 1, 1)
    game.end_actions()
    assert game.values_at("Quaestor") == [1, 2, 3, 4, 5] and not game.values_at("Roma") and not game.can("pass")
    game.go("Quaestor", 5).go("Quaestor", 5).play_on()
    assert game.goods == {"denarii": 10} and game.ending == "war deck"


def test_the_round_cap_ends_a_game_as_capped():
    states = play_games(setup_of("ave-roma", 4, ("round_cap=1",)), ["random"], 5).states
    assert np.all(states["end"] == CAPPED) and np.all(states["round_number"] == 1)


def shadowed(game):
    return {move.split()[-1] for move in game.legal("put a shadow")}


def test_with_two_players_a_shadow_worker_follows_each_turn_and_does_nothing():
    game = Ave(2).go("Quaestor", 1)
    assert shadowed(game) == {"Aedilis", "Mercator", "Propraetor", "Quaestor", "Roma"} and len(game.moves) == 25
    game.play("put a shadow 5 on Quaestor")
    assert game.goods == {"denarii": 2} and game.shadows[0] == [1, 2, 3, 4]
    assert game.seat == 1 and game.values_at("Quaestor")


def test_a_location_takes_three_shadows():
    game = Ave(2).play("pass", "put a shadow 1 on Roma", "pass", "put a shadow 2 on Roma", "put a shadow 3 on Roma")
    assert shadowed(game) == {"Aedilis", "Mercator", "Propraetor", "Quaestor"}


@pytest.mark.parametrize(("ruling", "left"), [("true", 0), ("false", 4)])
def test_shadows_go_on_after_passing(ruling, left):
    game = Ave(2, (f"rulings.shadows_after_passing={ruling}",))
    game.all_pass()
    assert list(map(len, game.shadows)) == [left, left]


def test_shadows_draft_after_the_players_and_do_not_count_for_the_order():
    game, locations = Ave(2), ("aedificator", "legatus", "senatus", "aedilis")
    game.hand(1, 1, 1, 1), game.hand(2, 2, 2, 2, seat=1), game.set(shadows=[(5, 5, 5, 5), (1, 1, 1, 1)])
    for value, location in enumerate(locations, 1):
        game.put(location, value)
    game.end_actions().play(*(f"pick up from {at}" + " for the shadow" * (k > 1) for k, at in enumerate(locations)))
    assert (game.held(1), game.held(0)) == ([1, 2, 2, 2, 2], [1, 1, 1, 1, 2])
    assert game.shadows == [[4, 5, 5, 5, 5], [1, 1, 1, 1, 3]] and game.order == [0, 1]
