"""A re-deal must hide all that a seat has not seen, and keep all that it has."""

from collections import Counter

import pytest

from simlab.checks.conformance import table_for
from simlab.engine.chance import TABLE, rekey
from simlab.engine.records import CHANCE, blank
from simlab.engine.replay import steps
from simlab.games.roma import names as n
from tests.games.roma.arrange import Roma, turn
from tests.support import setup_of


def guesses(game, count=200):
    """The game as the seat to move may imagine it, time after time."""
    saved, chance, seat = game.save(), blank(CHANCE), int(game.state.to_move)
    for key in range(count):
        rekey(chance, key, 0, TABLE)
        game.rules.redeal(game.state, game.components, seat, chance)
        if key < 10:
            game.check()
        yield game
        game.restore(saved)


def always_in_hand(game, seat):
    hands = [Counter(guess.hand(seat)) for guess in guesses(game)]
    return sorted(name for name in game.names for _ in range(min(hand[name] for hand in hands)))


def views(game):
    live = game.table.loop.rules.live_bytes
    return [guess.state.tobytes()[:live] for guess in guesses(game, 20)]


def test_two_games_that_differ_only_in_hidden_cards_give_the_same_views():
    hands = (["nero", "forum"], ["legat", "legat"])
    first, second = (turn([1, 2], {1: "consul"}, {2: "onager"}, hand=["turris"], rival_hand=each) for each in hands)
    assert views(first) == views(second)


def test_a_hidden_card_is_guessed_in_proportion_to_the_unseen_copies():
    game = turn([1], hand=["consul"], rival_hand=["nero"], deck=["forum"] * 6 + ["legat"])
    guessed = Counter(guess.hand(1)[0] for guess in guesses(game, 2000))
    shares = {name: times / 2000 for name, times in guessed.items()}
    assert shares == pytest.approx({"forum": 6 / 8, "legat": 1 / 8, "nero": 1 / 8}, abs=0.03)


def test_all_that_is_open_or_ones_own_stays_as_it_is():
    game = turn([3, 4], {1: "consul"}, {2: "onager"}, hand=["turris"], rival_hand=["nero"], discard=["legat"])
    game.draw(3)

    def seen():
        sizes = len(game.hand(1)), len(game.deck)
        return game.hand(0), game.laid(0), game.laid(1), game.discard, game.listed(game.state.loose), game.dice, sizes

    truth = seen()
    assert all(seen() == truth for _ in guesses(game, 20))


def test_the_deck_has_no_order_so_one_position_can_draw_any_card():
    game, drawn = turn([1]), set()
    start = game.save()[0]
    for _ in range(400):
        game.batch.states[0] = start
        for kind in (n.TAKE_CARDS, n.DRAW):
            game.rules.apply(game.state, game.components, kind, game.chance)
        drawn.update(game.on_offer())
    assert len(drawn) == 25


def test_the_second_seat_passes_without_seeing_what_it_will_get():
    game = Roma()
    for _ in range(2):
        game.play(*game.legal()[0])
    passed = {int(guess.state.side["passing"][0, index]) for guess in guesses(game) for index in (0, 1)}
    assert len(passed) > 20 and always_in_hand(game, 0) == []


def passed_and_laid():
    """Seat 2 is about to lay. Returns the game and the cards that seat 2 gave away."""
    game = Roma()
    for _ in range(2):
        game.play(*game.legal()[0])
    given = game.hand(1)[:2]
    for name in given:
        game.play(n.PASS, game.card(name))
    while game.state.to_move == 0:
        game.play(*game.legal()[-1])
    return game, given


def test_face_down_cards_keep_their_discs_and_include_the_passed_ones_on_any_of_them():
    game, given = passed_and_laid()
    layouts = [guess.laid(0) for guess in guesses(game)]
    assert all(set(layout) == {3, 4, 5, 6} and not Counter(given) - Counter(layout.values()) for layout in layouts)
    for disc in (3, 4, 5, 6):
        names = Counter(layout[disc] for layout in layouts)
        assert len(names) > 15 and all(30 < names[name] < 90 for name in given)


def test_cards_that_have_been_turned_up_are_no_longer_guessed():
    game, _ = passed_and_laid()
    while game.phase == n.OPENING:
        game.play(*game.legal()[0])
    truth = game.laid(1)
    assert all(guess.laid(1) == truth for guess in guesses(game, 20))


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


def test_a_card_kept_from_the_old_deck_is_given_away_by_the_discards():
    game = turn([3], deck=["nero"])
    game.draw(3)
    game.keep("nero")
    game.end_turn(1, 2, 3)
    assert always_in_hand(game, 0) == ["nero"]


def test_what_a_seat_is_said_to_know_is_true_throughout_whole_games():
    setup, known = setup_of("roma", sets=("start.points=[40,40]",)), 0
    table = table_for(setup)
    for game_id in range(15):
        for step in steps(table, table.deal([game_id])):
            if step.after.turn["phase"] == n.ACTING:
                sides = step.after.side
                assert (sides["shown"]["count"] <= sides["hand"]["count"]).all()
                known += sides["shown"]["cards"].sum()
    assert known > 100
