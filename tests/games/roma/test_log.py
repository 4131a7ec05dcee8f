"""What Roma notes for the reports, and the bans and grants that experiments impose."""

import numpy as np
import pytest

from simlab.engine.records import DEALT, OFFERED, ROLLED, TAKEN, USED
from simlab.engine.table import Conditions
from simlab.games.roma import names as n
from simlab.games.roma.state import FIRST_BATTLE_FACE
from tests.games.roma.arrange import Roma, through_the_opening, turn
from tests.support import play_games, setup_of


def logged(game, event, seat=0):
    counts = game.state.log["cards"][:, seat, event]
    return sorted(name for name, count in zip(game.names, counts, strict=False) for _ in range(count))


def conditions(**named):
    return Conditions(**{key: Roma().card(name) for key, name in named.items()})


def test_the_four_cards_before_the_pass_are_dealt_and_the_two_kept_are_taken():
    game = Roma()
    hands = game.hand(0), game.hand(1)
    for name in hands[0][:2] + hands[1][:2]:
        game.play(n.PASS, game.card(name))
    for seat, hand in enumerate(hands):
        assert logged(game, DEALT, seat) == hand
        assert logged(game, OFFERED, seat) == sorted(set(hand))
        assert logged(game, TAKEN, seat) == sorted(set(hand[2:]))


def test_drawn_cards_are_offered_and_the_kept_one_is_taken():
    game = turn([2])
    game.state.log["cards"] = 0
    game.draw(2, ["nero", "legat"])
    game.keep("nero")
    assert (logged(game, OFFERED), logged(game, TAKEN), logged(game, DEALT)) == (["legat", "nero"], ["nero"], [])


def test_a_passive_card_is_used_when_it_takes_effect():
    game = turn([2, 3, 5], {1: "basilica", 2: "forum", 3: "templum", 5: "velites"}, {1: "turris", 2: "nero"})
    game.activate(2, pips=(3, 0))
    game.activate(5, 2, roll=1)
    assert (logged(game, USED), logged(game, USED, 1)) == (["basilica", "forum", "velites"], ["turris"])


def test_every_die_is_accounted_for():
    log = play_games(setup_of("roma"), ["greedy:mistakes=0.3"], 500).states["log"]
    dice = log["dice"].sum(axis=0)
    assert dice[:, ROLLED].sum() == dice[:, n.FOR_MONEY :].sum()
    assert dice.sum(axis=0).min() > 0
    assert dice[:6, n.FOR_MONEY] @ np.arange(1, 7) == log["counters"][..., n.MONEY_TAKEN].sum()
    assert dice[FIRST_BATTLE_FACE:, n.WON].sum() == log["counters"][..., n.BATTLES_WON].sum()


def test_the_declared_battle_odds_count_the_faces_that_win():
    setup = setup_of("roma")
    plain, guarded, weakened, roll = (list(cases.values()) for cases in setup.game.dice(setup.config, 2).odds.values())
    assert [round(6 * odds, 9) for odds in plain] == [6, 5, 4, 3, 2, 1, 0, 0, 0]
    assert [round(6 * odds, 9) for odds in guarded] == [5, 4, 3, 2, 1, 0, 0, 0, 0]
    assert [round(6 * odds, 9) for odds in weakened] == [6, 6, 6, 5, 4, 3, 2, 1, 0]
    assert roll == pytest.approx([91 / 216, 1 / 36])


def test_a_barred_card_is_kept_only_if_nothing_else_was_drawn():
    game = turn([2, 1], conditions=conditions(barred="forum"))
    game.draw(2, ["forum", "legat"])
    assert game.on_offer() == ["legat"]
    game.keep("legat")
    game.draw(1, ["forum"])
    assert game.on_offer() == ["forum"]


def test_a_barred_card_fills_a_disc_and_has_no_power_for_that_seat_alone():
    game = turn(
        [2, 3], {2: "forum", 3: "basilica"}, {2: "forum", 3: "basilica"}, conditions=conditions(barred="basilica")
    )
    game.activate(2, pips=(3, 0))
    game.end_turn(1, 2, 3)
    game.activate(2, pips=(3, 0))
    assert game.vp == [13, 10 - 4 + 5]
    assert not turn([1, 2], {1: "scaenicus", 2: "legat"}, conditions=conditions(barred="legat")).legal(n.ACTIVATE)


@pytest.mark.parametrize("game_id", range(6))
def test_a_granted_card_is_among_the_four_that_its_seat_opens_with(game_id):
    game, seat = Roma(conditions=conditions(granted="nero"), game_id=game_id), game_id % 2
    assert len(logged(game, DEALT, seat)) == 3
    while game.phase == n.PASSING:
        assert "nero" not in game.on_offer(n.PASS)
        game.play(*game.legal()[-1])
    laid = through_the_opening(game).laid(seat)
    assert len(laid) == 4 and "nero" in laid.values()
