"""Changing the components, and the cards in the log."""

import pytest

from simlab.checks import conformance
from simlab.engine.records import TAKEN
from simlab.engine.setup import set_up
from simlab.engine.table import Conditions
from simlab.errors import BadInput
from simlab.games import find_game
from simlab.games.minerva import GAME
from simlab.games.minerva.words import ACTIONS
from tests.games.minerva.support import WEST, Minerva
from tests.support import play_games, setup_of


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("tiles.farm.effect=2 gain", "Unknown reward 'gain'.*grain"),
        ("tiles.farm.cost=1 glory", "Unknown reward 'glory'"),
        ("tiles.stall.effect=-> 1 glory", "needs a price"),
        ("tiles.stall.effect=1 grain ->", "Something must follow"),
        ("tiles.stall.effect=2 alike -> 1 glory / 1 wood", "4 choices at most"),
        ("tiles.circus.when=activated", "tiles.circus.when.*Write 'built'"),
        ("tiles.fountain.remove=yes", "exactly one tile"),
        ("tiles.farm.normal=2 2 99", "148 at most"),
        ("tiles.farm.normal=2", "tiles.farm.normal"),
        ("temples.farm.scoring=1 vp", "A location has this name too"),
        ("temples.temple_of_mars.scoring=1 vp per adjacent trade", "Unknown measure"),
        ("culture.art_2.copies=1 1 20", "art stack has 26 tiles"),
        ("rounds.3.remove=yes", "no gap"),
        ("assistants.glory=1 1", "as many prices"),
        ("money.sale_price=4", "at or above"),
    ],
)
def test_a_bad_value_is_named_with_its_remedy(change, message):
    with pytest.raises(BadInput, match=message):
        setup_of("minerva", 4, (change,))


def test_a_tile_can_be_added_and_another_removed_and_the_piles_stay_as_even_as_they_can():
    added = ("tiles.port.category=trade", "tiles.port.effect=1 ore -> 4 denarii / 1 glory", "tiles.port.normal=4 4 4")
    game = Minerva(2, *added, "tiles.farm.remove=yes").hold(ore=2).run("port")
    game.do("use", 0, 2)
    assert game.held() == {"d": 8} and game.piles == [8, 8, 8, 7, 7, 7]
    conformance.check_results(setup_of("minerva", 2, (*added, "tiles.farm.remove=yes")), 30)


def test_renaming_tiles_changes_no_game(tmp_path):
    for table in ("tiles", "temples"):
        header, *rows = (GAME.config_folder / f"{table}.csv").read_text().splitlines()
        renamed = [f"{table} {index},{row.partition(',')[2]}" for index, row in enumerate(rows)]
        (tmp_path / f"{table}.csv").write_text("\n".join([header, *renamed]))
    setup = set_up(find_game("minerva"), GAME.config([tmp_path]))
    assert "Farm" not in [card.name for card in GAME.cards(setup.config)]
    assert (
        play_games(setup, ["random"], 200).states.tobytes()
        == play_games(setup_of("minerva"), ["random"], 200).states.tobytes()
    )


@pytest.mark.parametrize("players", [1, 4])
def test_a_set_of_twice_the_printed_size_plays_soundly(players):
    rounds = [f"rounds.{number}.{cell}" for number in range(7, 13) for cell in ("glory=9 5", "solo_glory=6")]
    more = ("tiles.quarry.starting=40 40 40", "tiles.aqueduct.normal=20 20 20", "tiles.circus.normal=19 19 19")
    sets = (*rounds, *more, "temples.temple_of_juno.copies=20", "residences=18", "starting_denarii=99 99 99 99")
    setup = setup_of("minerva", players, (*sets, "rulings.circus_may_split=false"))
    conformance.check_results(setup, 30)


def card_number(name):
    return next(card.number for card in GAME.cards(GAME.config()) if card.name == name)


def test_the_log_counts_a_tile_offered_taken_and_used():
    game = Minerva(2, "tiles.quarry.normal=0 0 0")
    game.buy("Quarry")
    game.do("place", 0, 1)
    game.end_turn()
    game.idle()
    game.reside(1, 1, WEST)
    assert [[game.logged("Quarry", seat)[each] for each in ("offered", "taken", "used")] for seat in (0, 1)] == [
        [2, 1, 1],
        [2, 0, 0],
    ]


@pytest.mark.parametrize("name", ["Quarry", "Temple of Vesta", *ACTIONS])
def test_a_barred_seat_never_takes_the_card_and_the_others_do(name):
    states = play_games(setup_of("minerva"), ["random"], 400, conditions=Conditions(barred=card_number(name))).states
    taken, barred = states["log"]["cards"][:, card_number(name), :, TAKEN], states["barred"][:, :4] >= 0
    assert not taken[barred].any() and taken[~barred].any()


def test_a_granted_tile_is_built_for_nothing_before_the_first_turn():
    game = Minerva(granted={1: "Triumphal arch"})
    assert game.seat == 1
    game.do("place", 0, 1)
    game.do("honour", "art")
    game.end_turn()
    assert game.city(1)[0, 1] == "Triumphal arch" and game.held(1) == {"grain": 1, "d": 4}
    assert game.seat == 0 and "pass" in game.kinds()


def test_the_card_report_has_the_locations_the_temples_and_the_actions():
    config = GAME.config()
    assert [(card.name, card.kind) for card in GAME.cards(config)] == [
        *((row.name, "location") for row in config.tables["tiles"]),
        *((row.name, "temple") for row in config.tables["temples"]),
        *((action, "action") for action in ACTIONS),
    ]
