"""Run these with `pytest`."""

from pathlib import Path

import simlab
from simlab import kit

GAME = Path(__file__).parent


def test_the_game_passes_the_conformance_suite() -> None:
    simlab.check(GAME)


def test_a_village_lets_two_more_actions_be_played() -> None:
    game = kit.Trial(GAME)
    game.set(hand=["Village", "Smithy", "Woodcutter"], deck=["Copper"] * 4)
    game.play("play Village", "play Smithy", "play Woodcutter", "go shopping")
    assert (game.coins, game.buys) == (6, 2)


def test_a_rival_blocks_a_militia_or_discards_to_three() -> None:
    game = kit.Trial(GAME, players=3)
    game.set(0, hand=["Militia"])
    game.set(1, hand=["Moat", *["Copper"] * 4])
    game.set(2, hand=["Estate", *["Copper"] * 4])
    game.play("play Militia", "answer by blocking", "answer by yielding", "discard Estate", "discard Copper")
    assert [len(hand) for hand in game.hand] == [0, 5, 3] and game.seat == 0


def test_the_last_curse_goes_to_the_next_seat() -> None:
    game = kit.Trial(GAME, players=3)
    game.set(hand=["Witch"], supply=["Curse", "Province"])
    game.play("play Witch", "answer by yielding", "answer by yielding")
    assert game.discards == [[], ["Curse"], []]


def test_a_chapel_trashes_as_few_cards_as_you_like() -> None:
    game = kit.Trial(GAME)
    game.set(hand=["Chapel", "Estate", "Estate", "Gold"])
    game.play("play Chapel", "trash Estate", "trash Estate", "pass")
    assert game.hand[0] == ["Gold"] and game.moves == ["go shopping"]


def test_the_game_ends_after_the_turn_that_takes_the_last_province() -> None:
    game = kit.Trial(GAME)
    game.set(hand=["Gold"] * 3, supply=["Province"])
    game.play("go shopping", "buy Province", "clean up")
    assert game.ending == "provinces"
