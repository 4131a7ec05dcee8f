"""Passing, hiring, glory and the change of round."""

import pytest

from tests.games.minerva.support import STAFFED_HOME, Minerva


def pass_in_order(game, *seats):
    for seat in seats:
        while game.seat != seat:
            game.idle()
        game.pass_turn()


def test_passing_takes_the_lowest_free_order_tile():
    game = Minerva(4)
    pass_in_order(game, 2, 0, 3, 1)
    assert game.each("order_tile") == [2, 4, 1, 3]


def test_a_passed_player_is_skipped_and_paid_for_each_later_turn_but_not_for_the_pass():
    game = Minerva(3)
    game.pass_turn()
    assert game.each("denarii") == [3, 4, 5]
    game.idle()
    game.idle()
    assert game.seat == 1 and game.each("denarii") == [4, 3, 4]


def test_actions_are_free_until_somebody_passes_and_then_cost_one_however_many_have():
    game = Minerva(3)
    game.idle()
    game.pass_turn()
    game.pass_turn()
    assert game.me.denarii == 3
    game.idle()
    assert game.me.denarii == 2


def test_a_resource_may_be_sold_for_the_fee_and_a_player_with_nothing_must_pass():
    game = Minerva().hold(1, ore=1)
    game.pass_turn()
    game.do("reside")
    assert game.moves == ["sell ore"]
    game = Minerva().hold(1)
    game.pass_turn()
    assert game.kinds() == {"pass"}


def test_the_fee_comes_on_top_of_the_cost():
    game = Minerva().offer("Markets", "Quarry").hold(1, grain=1)
    game.pass_turn()
    assert game.legal("buy") == [("Quarry", None)]


def test_the_main_phase_ends_with_the_last_pass_and_no_more_pay():
    game = Minerva(3)
    game.pass_all()
    assert game.each("denarii") == [3, 4, 5] and "hire_no_assistant" in game.kinds()


def test_the_first_to_pass_starts_the_next_round_and_play_goes_clockwise():
    game, turns = Minerva(4), []
    pass_in_order(game, 2, 1, 0, 3)
    game.end_round()
    for _ in range(4):
        turns.append(game.seat)
        game.idle()
    assert turns == [2, 3, 0, 1]


def test_hiring_goes_from_the_highest_order_tile_down_with_one_assistant_each():
    game, hirers = Minerva(3).hold(0, d=30).hold(1, d=30).hold(2, d=30), []
    pass_in_order(game, 1, 0, 2)
    while "hire" in game.kinds():
        hirers.append(game.seat)
        game.do("hire", "denarii")
    assert hirers == [2, 0, 1] and game.each("assistants_in_reserve") == [1, 1, 1]


@pytest.mark.parametrize(("owned", "money", "glory"), [(0, 5, 1), (1, 5, 1), (2, 10, 2), (3, 10, 2), (4, 15, 3)])
def test_an_assistant_costs_all_money_or_all_glory_by_how_many_are_owned(owned, money, glory):
    for currency, left in (("denarii", {"glory": glory}), ("glory", {"d": money})):
        game = Minerva(1).hold(d=money - 1, glory=glory - 1)
        game.me.assistants = owned
        game.pass_turn()
        assert game.kinds() == {"hire_no_assistant"}
        game.hold(d=money, glory=glory).do("hire", currency)
        assert game.held() == left


def test_example_one_assistant_in_reserve_and_three_placed_make_the_next_cost_fifteen():
    game = Minerva(1).hold(d=14, ore=2).row(*[STAFFED_HOME] * 3)
    game.me.assistants, game.me.assistants_in_reserve = 4, 1
    game.pass_turn()
    game.do("hire", "denarii")
    game.do("sell", "ore")
    assert game.held() == {"ore": 1} and game.kinds() == {"end_the_round"}


def test_nobody_has_a_sixth_assistant():
    game = Minerva(1).hold(d=99, glory=9)
    game.me.assistants = 5
    game.pass_turn()
    assert game.kinds() == {"end_the_round"}


def glory_won(round_number, *tokens, order=()):
    game = Minerva(len(tokens), f"rounds.{round_number}.glory={'30 20 10' if round_number > 2 else '30 20'}")
    game.go_to_round(round_number)
    for seat, count in enumerate(tokens):
        game.hold(seat, d=9, glory=count)
    pass_in_order(game, *order)
    game.end_round()
    return game.each("glory_points")


def test_glory_tiles_go_by_rank():
    assert glory_won(3, 1, 4, 2, 3) == [0, 30, 10, 20]


def test_example_a_tie_for_glory_goes_to_the_lower_order_tile_and_no_glory_wins_nothing():
    assert glory_won(5, 3, 3, 0, 0) == [30, 20, 0, 0]
    assert glory_won(5, 3, 3, 0, 0, order=[1]) == [20, 30, 0, 0]


def test_example_with_one_token_each_the_lower_order_tile_takes_third():
    assert glory_won(5, 3, 3, 1, 1) == [30, 20, 10, 0]


def test_third_place_wins_nothing_in_the_first_rounds():
    assert glory_won(2, 3, 2, 1) == [30, 20, 0]


def test_glory_spent_on_an_assistant_does_not_count_for_the_tile():
    game = Minerva().hold(0, glory=2).hold(1, glory=3)
    game.pass_all()
    game.do("hire", "glory")
    game.end_round()
    assert game.each("glory_points") == [3, 1]


def test_tokens_and_order_tiles_go_back_and_glory_tiles_are_kept():
    game = Minerva().hold(glory=2).go_to_round(3)
    assert game.each("glory") == game.each("order_tile") == [0, 0] and game.each("glory_points") == [3, 0]


def test_the_sixth_round_has_glory_but_no_hiring_and_ends_the_game():
    game = Minerva().go_to_round(6).hold(d=20, glory=1)
    game.pass_all()
    game.do("end_the_round")
    assert game.ending == "last round" and game.points()["glory"] == 8


@pytest.mark.parametrize(("players", "points"), [(4, [3, 2, 1, 0]), (3, [3, 2, 0]), (2, [3, 0])])
def test_example_in_the_last_round_every_order_tile_but_the_highest_scores(players, points):
    game = Minerva(players).go_to_round(5)
    game.pass_all()
    assert game.points()["order"] == 0
    game.go_to_round(6).end_round()
    assert [game.points(seat)["order"] for seat in range(players)] == points
