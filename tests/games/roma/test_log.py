"""What Roma notes for the reports, and the bans and grants that experiments impose."""

from collections import Counter

import numpy as np
import pytest

from simlab.engine.records import ROLLED
from tests.games.roma.arrange import ACTIVATIONS, Roma, key, through_the_opening, turn
from tests.support import play_games, setup_of

DEALT, OFFERED, TAKEN, USED = "dealt", "offered", "taken", "used"


def logged(game, event, seat=0):
    return sorted(key(card) for card in game.rules.cards for _ in range(game.logged(card.name, seat)[event]))


def test_the_four_cards_before_the_pass_are_dealt_and_the_two_kept_are_taken():
    game = Roma()
    hands = game.hand(0), game.hand(1)
    for name in hands[0][:2] + hands[1][:2]:
        game.play(f"pass {name}")
    for seat, hand in enumerate(hands):
        assert logged(game, DEALT, seat) == hand
        assert logged(game, OFFERED, seat) == sorted(set(hand))
        assert logged(game, TAKEN, seat) == sorted(set(hand[2:]))


def test_drawn_cards_are_offered_and_the_kept_one_is_taken():
    game = turn([2])
    before = Counter(logged(game, OFFERED))
    game.draw(2, ["nero", "legat"])
    game.keep("nero")
    assert (Counter(logged(game, OFFERED)) - before, logged(game, TAKEN)) == (Counter(["legat", "nero"]), ["nero"])


def test_a_passive_card_is_used_when_it_takes_effect():
    game = turn([2, 3, 5], {1: "basilica", 2: "forum", 3: "templum", 5: "velites"}, {1: "turris", 2: "nero"})
    game.activate(2, 3, 0)
    game.activate(5, 2, roll=1)
    assert (logged(game, USED), logged(game, USED, 1)) == (["basilica", "forum", "velites"], ["turris"])


def test_every_die_is_accounted_for():
    setup = setup_of("roma")
    log, events = play_games(setup, ["random"], 500).states["log"], ["rolled", *setup.game.dice(setup.config, 2).uses]
    dice, counted = (
        log["dice"].sum(axis=0),
        dict(zip(setup.game.counters, log["counters"].sum(axis=(0, 1)), strict=True)),
    )
    assert dice[:, ROLLED].sum() == dice[:, 1:].sum()
    assert dice.sum(axis=0).min() > 0
    assert dice[:6, events.index("money")] @ np.arange(1, 7) == counted["money_taken"]
    assert dice[:, events.index("battle won")].sum() == counted["battles_won"]


def test_the_declared_battle_odds_count_the_faces_that_win():
    setup = setup_of("roma")
    plain, guarded, weakened, roll = (list(cases.values()) for cases in setup.game.dice(setup.config, 2).odds.values())
    assert [round(6 * odds, 9) for odds in plain] == [6, 5, 4, 3, 2, 1, 0, 0, 0]
    assert [round(6 * odds, 9) for odds in guarded] == [5, 4, 3, 2, 1, 0, 0, 0, 0]
    assert [round(6 * odds, 9) for odds in weakened] == [6, 6, 6, 5, 4, 3, 2, 1, 0]
    assert roll == pytest.approx([91 / 216, 1 / 36])


def test_a_barred_card_is_kept_only_if_nothing_else_was_drawn():
    game = turn([2, 1], barred={0: "forum"})
    game.draw(2, ["forum", "legat"])
    assert game.on_offer() == ["legat"]
    game.keep("legat")
    game.draw(1, ["forum"])
    assert game.on_offer() == ["forum"]


def test_a_barred_card_fills_a_disc_and_has_no_power_for_that_seat_alone():
    game = turn([2, 3], {2: "forum", 3: "basilica"}, {2: "forum", 3: "basilica"}, barred={0: "basilica"})
    game.activate(2, 3, 0)
    game.end_turn(1, 2, 3)
    game.activate(2, 3, 0)
    assert game.vp == [13, 10 - 4 + 5]
    assert not turn([1, 2], {1: "scaenicus", 2: "legat"}, barred={0: "legat"}).legal(*ACTIVATIONS)


@pytest.mark.parametrize("seed", range(6))
def test_a_granted_card_is_among_the_four_that_its_seat_opens_with(seed):
    game, seat = Roma(granted={seed % 2: "nero"}, seed=seed), seed % 2
    assert len(logged(game, DEALT, seat)) == 3
    while game.legal("pass_card"):
        assert "nero" not in game.on_offer(["pass_card"])
        game.play(game.moves[-1])
    laid = through_the_opening(game).laid(seat)
    assert len(laid) == 4 and "nero" in laid.values()
