"""A re-deal keeps what a seat knows and nothing else."""

import pytest

from simlab.engine.chance import TABLE, rekey
from simlab.engine.records import CHANCE, blank, copy_of
from simlab.games.nova_roma import names as n
from tests.games.nova_roma.table import Game


def redealt(game, seat, key):
    guess, chance = copy_of(game.state), blank(CHANCE)
    rekey(chance, key, 0, TABLE)
    game.rules.redeal(guess, game.components, seat, chance)
    return guess


def hand(state, seat):
    return set(state.house[seat].hand[: state.house[seat].hand_size].tolist())


def in_deck(game):
    return (game.state.card_at[:40] == n.IN_DECK).nonzero()[0].tolist()


def test_a_rivals_unseen_card_may_be_any_in_the_deck_and_one_from_the_offer_stays():
    game = Game()
    own, secret = in_deck(game)[:2]
    names = game.setup.config.tables["followers"]
    game.give(names[own].name, seat=1)
    game.give(names[secret].name)
    public = int(game.state.offer[n.FOLLOWER_OFFER, 0])
    game.begin(n.RECRUIT)
    game.play(n.TAKE_CARD, 0)
    guesses = [redealt(game, 1, key) for key in range(400)]
    assert all(hand(guess, 1) == {own} and public in hand(guess, 0) and len(hand(guess, 0)) == 2 for guess in guesses)
    assert set().union(*(hand(guess, 0) for guess in guesses)) == {public, secret, *in_deck(game)}


@pytest.mark.parametrize("draft", [False, True])
def test_two_deals_that_differ_only_in_a_rivals_card_give_the_same_guess(draft):
    game = Game(sets=[f"draft.followers={draft}"], bare=False)
    game.play(n.DEAL)
    cards = game.state.packet[2] if draft else game.state.house[2].hand
    before, other = redealt(game, 0, 7), in_deck(game)[0]
    game.state.card_at[cards[0]], game.state.card_at[other], cards[0] = n.IN_DECK, n.UNSEEN, other
    assert redealt(game, 0, 7).tobytes() == before.tobytes()
    assert (before.packet[0] == game.state.packet[0]).all() and hand(before, 0) == hand(game.state, 0)
