"""A re-deal keeps what a seat knows and nothing else, and no words give more away."""

import pytest

from simlab.checks.conformance import check_secrets, table_for
from simlab.engine.replay import steps
from simlab.kit import entries
from tests.games.nova_roma.table import Game
from tests.support import setup_of


def test_a_rivals_unseen_card_may_be_any_in_the_deck_and_one_from_the_offer_stays():
    game = Game()
    own, secret, *deck = game.deck
    game.give(own, seat=1)
    game.give(secret)
    public, guessed = game.follower_offer[0], set()
    game.begin("recruit")
    game.play(f"take the {public} from the offer")
    for _ in range(400):
        entries.redeal(game.rules, 1)
        assert game.cards_of(1) == [own] and public in game.cards_of(0) and len(game.cards_of(0)) == 2
        guessed.update(game.cards_of(0))
    assert guessed == {public, secret, *deck}


@pytest.mark.parametrize("draft", [False, True])
def test_two_deals_that_differ_only_in_a_rivals_card_give_the_same_guess(draft):
    game, other = (Game(sets=[f"draft.followers={draft}"], bare=False) for _ in range(2))
    game.play("Followers are dealt")
    other.play("Followers are dealt")
    own, slot = (game.packet[0], game.hand[0]), (other.rules.packet if draft else other.rules.hand)[2].slot[0]
    card = other.deck[0]
    slot.give(other.rules.deck)
    other.rules.deck.give(card, slot)
    assert (game.packet, game.hand) != (other.packet, other.hand)
    entries.redeal(game.rules, 0)
    entries.redeal(other.rules, 0)
    assert (game.packet, game.hand, game.deck) == (other.packet, other.hand, other.deck)
    assert (game.packet[0], game.hand[0]) == own


@pytest.mark.parametrize("draft", [False, True])
def test_a_seat_reads_no_follower_that_it_has_not_seen(draft):
    setup = setup_of("nova-roma", 3, (f"draft.followers={draft}", "rounds=2"))
    table, wording, looked_at = table_for(setup), setup.game.rulebook.wording, 0
    for step in steps(table, table.deal([0], followed=True)):
        states = [wording.view(setup, state) for state in (step.before, step.after)]
        slots = [slot for game in states for cards in (*game.hand, *game.packet) for slot in cards.slots if slot]
        seen = {slot.card for slot in slots if slot.is_known_to(0)}
        seen |= {
            card for game in states for cards in (game.discards, *(h.followers for h in game.house)) for card in cards
        }
        lines = [wording.move_seen(setup, step.before, step.move, step.after, 0), *wording.told(setup, step, 0)]
        text = "\n".join([*lines, *setup.game.module("text").describe_position(step.after, setup, 0)])
        for card in {slot.card for slot in slots} - seen:
            assert str(card) not in text
            looked_at += 1
    assert looked_at
    check_secrets(setup)
