"""What a replay says."""

from simlab.checks.conformance import table_for
from simlab.engine.replay import narrate
from simlab.games.ave_roma import text
from tests.games.ave_roma.arrange import Ave
from tests.support import setup_of


def test_the_fee_does_not_hide_the_money_raised_for_it():
    table = table_for(setup_of("ave-roma", 4), "random")
    lines = "\n".join(narrate(table, table.deal([0], followed=True))).splitlines()
    fees = [at for at, line in enumerate(lines) if line.startswith("  Seat") and " buys " in line]
    raised = [at for at in fees if "into denarii" in lines[at - 1]]
    assert raised and all("; denarii" in lines[at - 1] and "(-2)" in lines[at] for at in raised)


def test_a_position_shows_every_worker_and_the_size_of_each_deck():
    game = Ave(2, ("decks.most=12",)).go("Quaestor", 5).play("put a shadow 1 on Quaestor")
    game.again().play("turn to training", "train a 2 in slot 1")
    said = text.position_text(game._setup, game._plain.state)
    assert "On Quaestor: 1 5" in said and "workers 1 3 4, a 2 in training slot 1; shadow workers 2 3 4 5;" in said
    assert said.count("; 7 in the deck") == 3 and "Area deck: 7 left" in said
