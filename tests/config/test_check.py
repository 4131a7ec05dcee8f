"""`simlab check` names every mistake at once, invents none, and lists what differs."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from simlab.engine import game as contract
from simlab.games import find_game, game_names


def checked(simlab, name, *sets, more=""):
    outcome = simlab(f"check {name} --json {more}", *(f"--set={each}" for each in sets))
    summary = json.loads(outcome.out)
    assert (outcome.code, summary["ok"]) == ((2, False) if summary["mistakes"] else (0, True))
    return summary


def edit(path, old, new):
    text = Path(path).read_text()
    assert old in text
    Path(path).write_text(text.replace(old, new, 1))


@pytest.mark.parametrize("name", game_names())
def test_a_shipped_config_has_no_mistakes_and_no_differences(simlab, name):
    summary = checked(simlab, name)
    assert summary["mistakes"] == summary["differences"] == []


def test_mistakes_of_reading_of_value_and_of_fit_come_together(simlab):
    simlab("init rome-and-roll mine")
    edits = [
        ("nero.csv", "name,points", "name,piont", "nero.csv, row 1: Unknown column 'piont'. Did you mean 'points'?"),
        ("nero.csv", "second,7", "second,many", "nero.csv, row 3, column points"),
        ("game.toml", "trade_coins =", "trade_coin =", "Did you mean 'actions.trade_coins'"),
        ("blueprints.csv", "Villa,urban", "Villa,urbn", "Did you mean 'urban'?"),
        ("game.toml", "basic = 2", "basic = 9", "loyalty (mine/game.toml): Keep basic"),
        ("game.toml", "three = [3, 2, 2]", "three = [1, 1, 1]", "6 to 18 dice in all. (With --players 3.)"),
        ("advisors.csv", "Cassian,Legatus", "Cassian,Legatos", "Did you mean 'Legatus'?"),
        ("roads.csv", "small,Gallia 1,Gallia 2", "small,Gallia 1,Galia 2", "no settlement 'Galia 2'"),
        ("maps/small.txt", "~", "Z", "Row 1, column 3: 'Z' is no square"),
        ("options.csv", "solo.exchange=", "solo.exchang=", "(options.exchange.changes): Unknown key 'exchang'"),
    ]
    for name, old, new, _ in edits:
        edit(f"mine/{name}", old, new)
    messages = [each["message"] for each in checked(simlab, "rome-and-roll", more="-c mine")["mistakes"]]
    assert [sum(hint in message for message in messages) for *_, hint in edits] == [1] * len(edits), messages
    assert len(messages) == len(edits)


@pytest.mark.parametrize(
    ("name", "sets", "keys"),
    [
        (
            "roma",
            ["cards.nero.power=x", "cards.legat.power=y", "start.passed=4"],
            "cards.legat.power cards.nero.power start.passed",
        ),
        ("rome-and-roll", ["seneca.s1.hill=Nowhere"], "seneca.s1.hill"),
        (
            "rome-and-roll",
            ["pool.four.2=-1", "levels.hard.changes=solo.sealed_on_top=30"],
            "pool.four.2 solo.sealed_on_top",
        ),
        (
            "ave-roma",
            ["start.surplus=9", "training.price=1", "decks.most=2"],
            "start.surplus training.price decks.most",
        ),
        ("minerva", ["tiles.fountain.fountain=no", "rounds.2.remove=yes"], "tiles rounds"),
        (
            "nova-roma",
            ["solo.start_harbor_points=99", "emperor.tile_1.cells=a1 a1"],
            "emperor.tile_1.cells solo.start_harbor_points",
        ),
    ],
)
def test_each_mistake_is_named_once_and_none_that_only_follows_from_another(simlab, name, sets, keys):
    assert [each["key"] for each in checked(simlab, name, *sets)["mistakes"]] == keys.split()


def test_a_table_that_cannot_be_read_casts_no_blame_on_those_that_name_its_rows(simlab):
    simlab("init rome-and-roll mine --set characters.legatus.name=Legate")
    Path("mine/characters.csv").write_text("")
    (only,) = checked(simlab, "rome-and-roll", more="-c mine")["mistakes"]
    assert "characters.csv has no row of column headings" in only["message"]


def test_check_lists_more_mistakes_than_other_commands(simlab):
    sets = [f"--set=cards.{row.name}.cost=-1" for row in find_game("roma").config().tables["cards"]]
    assert simlab("check roma", *sets).err.count("The least allowed is 0") == 25
    assert "and 5 more. `simlab check` lists them" in simlab("show roma", *sets).err


def test_what_differs(simlab):
    Path("box.toml").write_text('confirmed = ["nero.first.points"]\nstand_in = ["round_cap"]\n')
    sets = ["solo.road_points=3", "nero.fifth.points=1", "levels.easy.remove=yes"]
    expected = {
        ("nero.fifth", "added", None, None),
        ("levels.easy", "removed", None, None),
        ("solo.road_points", "edited", 4, 3),
        ("nero.first.points", "confirmed", 9, 9),
        ("round_cap", "marked", 30, 30),
    }
    for mistake in ([], ["nero.second.points=many"]):
        found = checked(simlab, "rome-and-roll", *sets, *mistake, more="-c box.toml")["differences"]
        assert {tuple(each.values()) for each in found} == expected
    assert "goal edited 100 50" in " ".join(simlab("check pig --set goal=50").out.split())


def test_a_games_own_config_is_checked_too(simlab, monkeypatch, tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "game.toml").write_text("gaol = 9\nhead_start = -1\nround_cap = 5\n")
    monkeypatch.setattr(contract.Game, "config_folder", tmp_path / "mine")
    monkeypatch.setattr("simlab.games.find_game", lambda name: replace(find_game("pig"), name=name))
    assert [each["key"] for each in checked(simlab, "mine")["mistakes"]] == [None, "goal", "head_start"]
