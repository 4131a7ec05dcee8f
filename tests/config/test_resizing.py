"""Designers can add, remove and rename components, up to twice the printed number."""

import pytest

from simlab.checks import conformance
from simlab.config.layering import layers
from simlab.engine.records import ROLLED, TAKEN
from simlab.engine.replay import steps
from simlab.engine.setup import set_up
from simlab.errors import BadInput
from simlab.games import find_game, game_names
from simlab.games.roma.limits import most_moves
from tests.config.mutants import copy_of_row
from tests.support import play_games, setup_of

WITH_TABLES = [name for name in game_names() if find_game(name).schema.tables]
FIXED = {"favours", "mosaic"}
"""One row for each power that is code, and for each part of the Mosaic."""
BOARDS = {"roads", "settlements", "harbors"}
"""Their rows must join up, so copies of them make no board."""
NAMED_BY_OTHERS = {"regions", "settlements"}


def played(game, stored, players):
    setup = set_up(game, layers.restore(game.schema, stored), players)
    conformance.check_results(setup, games=5, strategy="greedy")
    return setup, play_games(setup, ["random"], 60).states["log"]


def declared(setup):
    return [card.name for card in setup.game.cards(setup.config)]


@pytest.mark.parametrize("name", WITH_TABLES)
def test_every_table_may_double(name):
    game = find_game(name)
    small = {table for table, rows in game.config().tables.items() if game.schema.tables[table].most < 2 * len(rows)}
    assert small <= FIXED


@pytest.mark.parametrize("name", WITH_TABLES)
def test_a_game_with_twice_of_everything_plays_with_the_new_components(name):
    game = find_game(name)
    stored = game.config().stored()
    for table in set(stored["tables"]) - FIXED - BOARDS:
        rows, spec = stored["tables"][table], game.schema.tables[table]
        for row in list(rows):
            rows.append(copy_of_row(spec, row, rows) | dict.fromkeys(row.keys() & {"fountain"}, False))
            if row.get("set"):
                rows[-1]["set"] += " copy"
    for players in (game.players[0], game.players[-1]):
        setup, log = played(game, stored, players)
    new = [card.number for card in game.cards(setup.config) if " copy " in card.name]
    assert log["cards"][:, new, :, TAKEN].any(axis=(0, 2)).mean() > 0.5
    assert len(setup.characters) == 2 * len(game.characters(game.config()))
    if game.solo_bot:
        newest = setup.config.tables["levels"][-1].name
        conformance.check_results(set_up(game, setup.config, 1, newest), games=5)
    for die in game.dice(setup.config, players).dice if game.dice else ():
        assert log["dice"][:, [face.number for face in die.faces], ROLLED].any(axis=0).all()


@pytest.mark.parametrize("name", WITH_TABLES)
def test_every_row_can_be_renamed_and_the_game_stays_the_same(name):
    game = find_game(name)
    shipped = game.config()
    tables = [table for table, spec in game.schema.tables.items() if spec.key == ("name",)]
    rows = [(table, row) for table in set(tables) - NAMED_BY_OTHERS - {"mosaic"} for row in shipped.tables[table]]
    renamed = game.config(assignments=[f"{shipped.key(table, row)}.name=My {row.name}" for table, row in rows])
    assert len(renamed.stand_ins) == len(shipped.stand_ins)
    before, after = set_up(game, shipped), set_up(game, renamed)
    assert after.components.tobytes() == before.components.tobytes()
    assert declared(after)[0] == f"My {declared(before)[0]}"
    assert after.characters == [f"My {each}" for each in before.characters]


@pytest.mark.parametrize(
    ("name", "players", "keys"),
    [
        ("roma", 2, "cards.forum cards.nero"),
        ("minerva", 1, "tiles.wheat_field temples.temple_of_ceres levels.centurion rounds.6"),
        ("nova-roma", 1, "followers.carpenter tiles.quarry strips.green_1 buildings.well levels.normal"),
        ("rome-and-roll", 1, "characters.legatus dice.blue.2 blueprints.villa favours.juno seneca.s1 levels.normal"),
        ("ave-roma", 4, "boards.board_a buildings.colosseum_1 patrons.crassus areas.sicilia"),
    ],
)
def test_a_game_plays_without_removed_rows(name, players, keys):
    game = find_game(name)
    stored = game.config(assignments=[f"{key}.remove=yes" for key in keys.split()]).stored()
    assert not set(keys.split()) & {key for table in stored["keys"].values() for key in table}
    setup, _ = played(game, stored, players)
    assert set(declared(setup)) < set(declared(setup_of(name, players)))


def test_a_renamed_row_keeps_the_changes_beside_it(tmp_path):
    (tmp_path / "a.toml").write_text('[cards.architectus]\nname = "Builder"\ncost = 1\n')
    row = find_game("roma").config([tmp_path / "a.toml"]).tables["cards"][0]
    assert (row.name, row.cost, row.power) == ("Builder", 1, "architectus")


def test_romas_dice_may_double():
    setup = setup_of("roma", sets=("dice.count=6", "dice.sides=12", "dice.battle_sides=12", "start.stockpile=200"))
    assert play_games(setup, ["random"], 300).states["log"]["dice"][..., ROLLED].any(axis=0).sum() == 24


@pytest.mark.parametrize(
    ("sets", "hint"),
    [
        (["dice.count=6", "start.points=200 200", "start.stockpile=500", "cards.mercator.copies=6"], "moves"),
    ],
)
def test_roma_refuses_what_its_records_could_not_hold(sets, hint):
    with pytest.raises(BadInput, match=f"{hint}.*limit is"):
        setup_of("roma", sets=tuple(sets))


def test_no_roma_position_has_more_moves_than_validation_allows_for():
    rich = (
        "start.money=200 200",
        "start.points=150 150",
        "start.stockpile=1",
        "amounts.mercator=1",
        "amounts.consul=5",
    )
    setup = setup_of("roma", sets=(*rich, "dice.count=6", "cards.mercator.copies=24", "cards.scaenicus.copies=12"))
    table = conformance.table_for(setup)
    most = max(len(table.legal_moves(step.before)) for game in range(5) for step in steps(table, table.deal([game])))
    assert 300 < most <= most_moves(setup.config, list(setup.game.rulebook.contents(setup).game.cards))
