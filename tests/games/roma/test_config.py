"""A designer's changes, good and bad."""

import pytest

from simlab.checks import conformance
from simlab.engine.setup import set_up
from simlab.errors import BadInput
from simlab.games import find_game
from simlab.games.roma import GAME
from tests.games.roma.arrange import Roma, turn
from tests.support import play_games, setup_of


def new_card(name, **cells):
    cells = {"kind": "building", "copies": 2, "cost": 3, "defence": 3} | cells
    return tuple(f"cards.{name}.{column}={value}" for column, value in cells.items())


def test_a_renamed_card_plays_the_same_games(tmp_path):
    header, *rows = (GAME.config_folder / "cards.csv").read_text().splitlines()
    rows = [f"Card {number},{row.partition(',')[2]},{row.partition(',')[0]}" for number, row in enumerate(rows)]
    (tmp_path / "cards.csv").write_text("\n".join([f"{header},power", *rows]))
    renamed = set_up(find_game("roma"), GAME.config([tmp_path]))
    played = [play_games(setup, ["greedy"], 20).states.tobytes() for setup in (renamed, setup_of("roma"))]
    assert played[0] == played[1]


def test_an_added_card_has_the_power_that_it_names():
    sets = new_card("agora", power="Forum", kind="character")
    game = turn([1, 5], {1: "scaenicus", 2: "basilica", 4: "agora"}, sets=sets)
    game.activate(1, 5, 0, copy=4)
    assert game.vp == [17, 10]


def test_a_blank_card_only_fills_a_disc():
    assert turn([1], {1: "wall"}, sets=new_card("wall", power="blank")).choices(1) == []


def test_the_start_can_differ_by_seat():
    game = Roma(("start.points=[9,12]", "start.money.2=3", "start.stockpile=20"))
    assert (game.vp, game.money, game.stockpile) == ([9, 12], [0, 3], 20)


@pytest.mark.parametrize(
    ("card", "rival_points", "gain"), [("legat", 10, 15), ("mercatus", 10, 3), ("tribunus_plebis", 7, 3)]
)
def test_the_amounts_of_powers_are_config(card, rival_points, gain):
    game = turn([1], {1: card}, {1: "forum"}, sets=(f"amounts.{card}=3",))
    game.activate(1)
    assert game.vp == [10 + gain, rival_points]


TWICE_THE_SIZE = (
    *("dice.count=6", "dice.sides=12", "dice.battle_sides=12", "start.dealt=8", "start.passed=4"),
    *("start.points=[20,20]", "start.stockpile=32", "cards.forum.copies=12", "amounts.consul=2"),
    *(cell for number in range(29) for cell in new_card(f"extra{number}", power=("templum", "consul")[number % 2])),
)
SMALLEST = ("dice.count=1", "dice.sides=2", "start.dealt=1", "start.passed=0", "cards.nero.copies=0")


@pytest.mark.parametrize("sets", [TWICE_THE_SIZE, SMALLEST], ids=["twice the size", "smallest"])
def test_the_game_stays_sound_at_other_sizes(sets):
    conformance.check_play(setup_of("roma", sets=sets), games=1, strategy="greedy:mistakes=0.3")
    conformance.check_results(setup_of("roma", sets=sets), games=100, strategy="greedy:mistakes=0.3")


@pytest.mark.parametrize(
    ("sets", "message"),
    [
        (new_card("agora"), "cards.agora.power.*no power 'agora'.*column called power"),
        (("cards.forum.power=forrum",), "cards.forum.power.*Did you mean 'forum'"),
        (("cards.forum.kind=temple",), "cards.forum.kind.*building"),
        (("cards.forum.cost=-1",), "cards.forum.cost.*least allowed is 0"),
        (("start.dealt=7",), "start.dealt.*at most 6"),
        (("start.passed=4",), "start.passed.*fewer than the 4"),
        (("amounts.mercator=0",), "amounts.mercator.*least allowed is 1"),
        (("rulings.mercatus_source=bank",), "rulings.mercatus_source.*stockpile"),
        (tuple(f"cards.{row.name}.copies=0" for row in GAME.config().tables["cards"]), "takes 8 cards and there are 0"),
    ],
)
def test_a_bad_value_is_named_with_its_remedy(sets, message):
    with pytest.raises(BadInput, match=message):
        set_up(GAME, GAME.config(assignments=sets))
