from pathlib import Path

from simlab import kit

HERE = Path(__file__).parent
FAIR = "send a worker to the Fair"


def test_a_full_space_is_closed_until_the_next_round():
    game, forest = kit.Trial(HERE, 2), "send a worker to the Forest"
    game.play(forest)
    assert game.purse[0] == {"wood": 3, "coin": 1} and forest not in game.moves
    game.play(FAIR, FAIR, FAIR)
    assert game.round == 2 and forest in game.moves


def test_coins_pay_for_what_is_short_and_a_building_acts_when_built():
    game = kit.Trial(HERE, 2)
    game.set(market=["Mint", "Hall"], purse={"stone": 1, "coin": 1})
    assert "build Hall" not in game.moves
    game.play("build Mint")
    assert game.purse[0] == {"coin": 2} and game.scores == [2, 0]


def test_whoever_takes_the_bell_starts_the_next_round_and_bakeries_pay_at_harvest():
    game = kit.Trial(HERE, 2)
    game.set(1, village=["Bakery", "Bakery"])
    game.play(FAIR, "take the bell", FAIR, FAIR)
    assert game.seat == 1 and game.fame == [0, 2]
    game.play(FAIR, "take the bell", FAIR, FAIR)
    assert game.seat == 0


def test_the_reeve_takes_the_best_building_and_has_as_many_turns_as_its_level_says():
    for level, taken in (("easy", 1), ("normal", 2)):
        game = kit.Trial(HERE, 1, difficulty=level)
        game.set(reeve_deck=["Raise", "Raise"], market=["Hut", "Hall", "Mint"])
        while game.round == 1:
            game.play("reeve" if "reeve" in game.moves else FAIR)
        assert len(game.reeve_village) == taken and "Hall" in game.reeve_village
