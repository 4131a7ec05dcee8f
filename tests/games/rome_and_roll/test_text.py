"""What a replay says, and what a player is shown."""

from simlab.engine.records import copy_of
from simlab.engine.replay import Step, told
from tests.games.rome_and_roll.arrange import GAME, Fresh, Rome


def test_a_payment_and_an_advisors_gift_of_the_same_good_are_not_netted():
    game = Rome(sets=["advisors.theocles.basic=on trade: 3 wood"]).win_over("Theocles", 2).give(wood=3)
    game.start_turn()
    plain = game._plain
    before, move = copy_of(plain.state), game._legal()["trade 3 wood"]
    game.play("trade 3 wood")
    assert game.has()["wood"] == 3
    assert list(told(game._setup, Step(before, move, True, plain.state, plain.said))) == [
        "Seat 1 trades 3 wood: wood 0 (-3); track coins 3 (+3)",
        "  Theocles: wood 3 (+3)",
    ]


def test_a_player_sees_the_backs_of_senecas_cards_and_not_their_fronts():
    game = Fresh(1)
    game.play("The dice are rolled")

    def seen_with(*cards):
        game.set(face_down=[[card] for card in cards])
        return list(GAME.module("text").describe_position(game._plain.state, game._setup, 0))

    assert "The backs of Seneca's cards: blue over yellow; blue over red" in seen_with("S1", "S2")
    assert seen_with("S1", "S2") == seen_with("S10", "S14")
