"""What a replay says."""

from simlab.engine.kernels import pack
from simlab.engine.records import copy_of
from simlab.engine.replay import Step, told
from simlab.games.rome_and_roll import names as n
from tests.games.rome_and_roll.arrange import Rome


def test_a_payment_and_an_advisors_gift_of_the_same_good_are_not_netted():
    game = Rome(sets=["advisors.theocles.basic=on trade: 3 wood"]).win_over("Theocles", 2).give(wood=3)
    game.start_turn()
    before, move = copy_of(game.state), (n.TRADE, n.WOOD, 0, 0)
    game.play(*move)
    assert game.has()["wood"] == 3
    assert list(told(game.setup, Step(before, pack(*move), True, game.state), game.chance)) == [
        "Legatus trades 3 wood: -3 wood, +3 coins",
        "  Theocles: +3 wood",
    ]
