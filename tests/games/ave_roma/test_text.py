"""What a replay says."""

from simlab.engine.kernels import pack
from simlab.engine.records import copy_of
from simlab.engine.replay import Step, told
from simlab.games.ave_roma import names as n
from simlab.games.ave_roma import text
from tests.games.ave_roma.arrange import WOOD, Ave


def test_the_fee_does_not_hide_the_money_raised_for_it():
    game = Ave(wood=3, denarii=1).area(1, slid=True).go(n.AEDILIS, 1)
    before, move = copy_of(game.state), (n.OVERFLOW, WOOD, n.DENARII, 0)
    game.play(*move)
    own, fee = told(game.setup, Step(before, pack(*move), True, game.state), game.chance)
    assert ": -1 wood, +1 denarii; takes " in own and fee == "  The area card: -2 denarii"


def test_a_position_shows_every_worker_and_the_size_of_each_deck():
    game = Ave(2, ("decks.most=12",)).go(n.QUAESTOR, 5)
    game.play(n.SHADOW, n.QUAESTOR, 1)
    game.again().play(n.GO_TRAINING), game.play(n.TRAIN, 0, 2)
    said = text.position_text(game.setup, game.state)
    assert "On Quaestor: 1 5" in said and "workers 1 3 4, a 2 in training slot 1; shadow workers 2 3 4 5;" in said
    assert said.count("; 7 in the deck") == 3 and "Area deck: 7 left" in said
