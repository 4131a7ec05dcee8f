"""A re-deal must hide all that a seat has not seen, and keep all that it has."""

import random
from collections import Counter

import pytest

from tests.games.roma.arrange import Roma, turn


def always_in_hand(game, seat):
    hands = [Counter(guess.hand(seat)) for guess in game.guesses(200)]
    return sorted(name for name in hands[0] for _ in range(min(hand[name] for hand in hands)))


def test_two_games_that_differ_only_in_hidden_cards_give_the_same_views():
    hands = (["nero", "forum"], ["legat", "legat"])
    games = (turn([1, 2], {1: "consul"}, {2: "onager"}, hand=["turris"], rival_hand=each) for each in hands)
    first, second = ([str(guess) for guess in game.guesses(20)] for game in games)
    assert first == second and len(set(first)) > 10


def test_a_hidden_card_is_guessed_in_proportion_to_the_unseen_copies():
    game = turn([1], hand=["consul"], rival_hand=["nero"], deck=["forum"] * 6 + ["legat"])
    guessed = Counter(guess.hand(1)[0] for guess in game.guesses(2000))
    shares = {name: times / 2000 for name, times in guessed.items()}
    assert shares == pytest.approx({"forum": 6 / 8, "legat": 1 / 8, "nero": 1 / 8}, abs=0.03)


def test_all_that_is_open_or_ones_own_stays_as_it_is():
    game = turn([3, 4], {1: "consul"}, {2: "onager"}, hand=["turris"], rival_hand=["nero"], discard=["legat"])
    game.draw(3)

    def seen():
        sizes = len(game.hand(1)), len(game.deck)
        return game.hand(0), game.laid(0), game.laid(1), game.discard, game.drawn, game.dice, sizes

    truth = seen()
    assert all(seen() == truth for _ in game.guesses(20))


def test_the_deck_has_no_order_so_one_position_can_draw_any_card():
    drawn = set()
    for seed in range(300):
        game = turn([1], seed=seed)
        game.draw(1)
        drawn.update(game.on_offer())
    assert len(drawn) == 25


def test_the_second_seat_passes_without_seeing_what_it_will_get():
    game = Roma()
    for _ in range(2):
        game.play(game.moves[0])
    passed = {card for guess in game.guesses(200) for card in guess.drawn[0]}
    assert len(passed) > 20 and always_in_hand(game, 0) == []


def passed_and_laid():
    """Seat 2 is about to lay."""
    game = Roma()
    for _ in range(2):
        game.play(game.moves[0])
    given = game.hand(1)[:2]
    for name in given:
        game.play(f"pass {name}")
    while game.seat == 0:
        game.play(game.moves[-1])
    return game


def test_face_down_cards_keep_their_discs_and_may_be_any():
    layouts = [guess.laid(0) for guess in passed_and_laid().guesses(200)]
    assert all(set(layout) == {3, 4, 5, 6} for layout in layouts)
    assert all(len({layout[disc] for layout in layouts}) > 15 for disc in (3, 4, 5, 6))


def test_cards_that_have_been_turned_up_are_no_longer_guessed():
    game = passed_and_laid()
    while game.legal("lay_face_down"):
        game.play(game.moves[0])
    truth = game.laid(1)
    assert all(guess.laid(1) == truth for guess in game.guesses(20))


def test_a_card_sent_back_by_a_gladiator_is_known_until_a_copy_is_laid():
    game = turn([1], {1: "gladiator"}, {2: "consul"}, rival_hand=["consul", "nero"])
    game.activate(1, 2)
    assert always_in_hand(game, 1) == ["consul"]
    game.end_turn(1, 2, 3)
    game.take_money(3)
    game.lay("consul", 1)
    game.end_turn(1, 2, 3)
    assert always_in_hand(game, 1) == []


def test_the_rival_sees_what_an_aesculapinum_takes_but_not_what_a_haruspex_or_a_draw_does():
    game = turn([1, 2, 3], {1: "aesculapinum", 2: "haruspex"}, discard=["nero"])
    for disc, name in ((1, "nero"), (2, "mercator")):
        game.activate(disc)
        game.keep(name)
    game.draw(3, ["sicarius"])
    game.keep("sicarius")
    game.end_turn(1, 2, 3)
    assert always_in_hand(game, 0) == ["nero"]


def test_searching_the_deck_shows_what_is_missing_from_it():
    game = turn([1], {1: "haruspex"}, rival_hand=["nero", "forum"])
    assert always_in_hand(game, 1) == []
    game.activate(1)
    game.keep("legat")
    assert always_in_hand(game, 1) == ["forum", "nero"]


def test_an_empty_deck_gives_away_both_hands_but_not_a_card_kept_from_the_new_deck():
    game = turn([3], hand=["mercator"], rival_hand=["sicarius"], deck=["nero"])
    game.draw(3)
    assert always_in_hand(game, 1) == ["sicarius"]
    game.keep(next(name for name in game.on_offer() if name != "nero"))
    game.end_turn(1, 2, 3)
    assert always_in_hand(game, 0) == ["mercator"]


def test_every_guess_of_a_whole_game_is_a_sound_position():
    game, pick = Roma(("start.points=[17,17]", "start.stockpile=40")), random.Random(0)
    while not game.ending:
        game.play(pick.choice(game.moves))
        for guess in game.guesses(0 if game.ending else 2):
            guess.check()
    assert game.round > 3
