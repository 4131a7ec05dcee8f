"""A designer's own sheet as the config of their own game, and as the start of one."""

import datetime
import logging
from pathlib import Path

import openpyxl
import pytest

from simlab import kit
from simlab.errors import BadInput
from simlab.games import find_game
from simlab.paths import TEMPLATES

GOODS = 'cost: list[Literal["reed", "tin"]] = []'


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch, caplog):
    monkeypatch.chdir(tmp_path)
    caplog.set_level(logging.WARNING)


def game_with(fields, sheet):
    rules = (TEMPLATES / "market/game.py").read_text().replace("from simlab", "from typing import Literal\nfrom simlab")
    fields = f"copies: int = 1; {fields}".replace("; ", "\n    ")
    Path("mine/config").mkdir(parents=True)
    Path("mine/game.py").write_text(rules.replace("copies: int\n    points: int", fields).replace("card.points", "1"))
    Path("mine/config/game.toml").write_text("rounds = 1\nmarket_size = 1")
    Path("mine/config/cards.csv").write_text(sheet, encoding="utf-8")
    return find_game("mine")


def column(game, name):
    return [getattr(row, name) for row in game.config().tables["cards"]]


def test_rules_read_an_empty_cell_as_nothing_and_never_as_minus_one():
    fields = "a: int | None = None; b: float | None = None; c: bool | None = None; d: list[int] | None = None"
    game = game_with(f'{fields}; e: Literal["red"] | None = None', "name,a,b,c,d,e\nKiln,,,,,\nWell,2,2,yes,2,red")
    found = [[each.a, each.b, each.c, len(each.d), each.e] for each in kit.Trial("mine", 2).rules.cards]
    assert found == [[0, 0, False, 0, kit.NONE], [2, 2, True, 1, "red"]]
    assert game.rules_version == 2, "or its runs with -1 would be given as new"


@pytest.mark.parametrize(
    ("field", "sheet", "name", "values", "told"),
    [
        (
            "points: int = 4",
            "name,copies,PV\nKiln,1,1",
            "points",
            [4],
            "no column 'points', so every row has points = 4",
        ),
        ('points: int = kit.Field(alias="PV")', "name;pv\nKiln;1", "points", [1], ""),
        ('points: int = kit.Field(alias="PV")', "name,points\nKiln,1", "points", [1], ""),
        ("tier: int", "tier" + "\n1" * 10, "name", [f"Card {n:02}" for n in range(1, 11)], "'Card 01' to 'Card 10'"),
        ("tier: int", "id,tier\na,1\nb,", "name", ["Card 1"], "nothing in the columns that are read: row 3"),
        ("era: int", "name,era\nKiln,1\nKiln,2\nKiln 2,1", "name", ["Kiln", "Kiln 3", "Kiln 2"], "row 3 is called"),
        ("era: int", "name,era\nKiln,1\nKiln,1", "name", ["Kiln", "Kiln 2"], "row 3 is called 'Kiln 2'"),
        ("cost: int = 0", "name,cost\nA,$3\nB,-$1\nC,\N{EM DASH}\nD,--", "cost", [3, -1, 0, 0], "'$3' as 3 in cost"),
        ("cost: float", "name;cost\nA;2,5 €\nB;3€", "cost", [2.5, 3], "as 2,5 in cost"),
        ("players: int", "name,players\nA,2+\nB,4+", "players", [2, 4], "'2+' as 2"),
        ("text: str", "name,text\nA,-\nB,$3", "text", ["-", "$3"], ""),
        (GOODS, "name,cost\nA,-\nB,2x Reed AND 1x Tin", "cost", [[], ["reed", "reed", "tin"]], "'-' as empty"),
        (GOODS, "name,cost\nA,reed+tin\nB,tin & tin", "cost", [["reed", "tin"], ["tin", "tin"]], ""),
        ("wild_seed: int = 0", "name,Wild (seed)\nA,2", "wild_seed", [2], "read as 'wild_seed'"),
        ("era: int", "File name,Common name,Latin name,era\na,Moth,c,1", "name", ["Moth"], "read as 'name'"),
        ("garden: int", "name,Garden,Gardener,Move\nA,1,2,3", "garden", [1], "'Gardener', 'Move'"),
        ("bonus1_size: int", "name,bonus2_size,bonus1_size\nA,2,1", "bonus1_size", [1], "column 'bonus2_size'"),
    ],
)
def test_a_sheet_is_read_as_it_is_kept(caplog, field, sheet, name, values, told):
    assert column(game_with(field, sheet), name) == values and told in caplog.text


@pytest.mark.parametrize(
    ("field", "sheet", "hint"),
    [
        ("cost: int", "name,cost\nA,$3\nB,X\nC,$?\nD,$4*", "whole number. Likewise in rows 4 ('$?'), 5 ('$4*')."),
        ("cost: int", "name,cost\nA,2+\nB,3", "'2+' will not do"),
        (
            "cost: int",
            "name,cost\nA,1,2\nB,1,2",
            "no column heading. Name it, or quote a cell that has commas. Likewise",
        ),
        ("cost: int", "name,price tag\nA,1", "Add the column 'cost'"),
        ("cost: int = 0", "name,cots\nA,1", "Did you mean 'cost'?"),
        ("cost: int", "id,cost\na,1\nb,2\nTotal,3", "adds up the others"),
        ("cost: int", "name,copies,cost\nA,2,1\nA,2,1", "Rename or remove one"),
        (GOODS, "name,cost\nA,reed or tin", "Unknown word 'or'"),
        ("cost: int", "cost" + "\n1" * 40, "game.py, line 19: Write `kit.rows(Card, most=40)`"),
    ],
)
def test_what_would_be_a_guess_is_one_mistake(field, sheet, hint):
    with pytest.raises(BadInput) as refusal:
        game_with(field, sheet).config()
    assert hint in str(refusal.value) and len(refusal.value.found) == 1


def test_a_patch_needs_each_name_once(simlab):
    Path("cards.csv").write_text("name,cost\nforum,1\nForum,2\nnero,X\nlegat,?")
    said = simlab("check roma -c cards.csv").err
    assert "2 mistakes" in said and "Rename or remove one" in said and "Likewise in row 5 ('?')" in said


SHEET = [
    ["Common name", "Qty", "Type", "VP", "Price", "Wild (seed)", "class", "Weight", "Steps", "Span", "Text"],
    ["Moths"],
    ["Dusk Moth", 4, "Bug", "1", "2x Reed AND 1x Tin", "X", "$3", 0.5, "1 3", 2, 'Say "hi"'],
    ["Dusk Moth", 3, "bug", "-", "-", "", "$0", 2, "", "*", "Two\nlines"],
    ["Wren", 5, "", "3", "1x Reed", "", "$1", 1, "2", 4, "=1+1"],
]
CARDS = {
    "name": ["Dusk Moth", "Dusk Moth 2", "Wren"],
    "copies": [4, 3, 5],
    "kind": ["bug", "bug", "none"],
    "points": [1, 0, 3],
    "cost": [["reed", "reed", "tin"], [], ["reed"]],
    "wild_seed": [True, False, False],
    "column_class": [3, 0, 1],
    "weight": [0.5, 2, 1],
    "steps": [[1, 3], [], [2]],
    "span": ["2", "*", "4"],
    "text": ['Say "hi"', "Two\nlines", "=1+1"],
}


def test_a_game_starts_from_a_workbook_as_it_is_and_passes_check(simlab):
    book = openpyxl.Workbook()
    book.active.append(["To do"])
    sheet = book.create_sheet("Deck")
    for row in [["My game"], [], ["Edited", *SHEET[0]], [None, *SHEET[1]]]:
        sheet.append(row)
    for row in SHEET[2:]:
        sheet.append([datetime.date(2026, 1, 1), *row])
    sheet["L7"].data_type = "s"
    book.save("deck.xlsx")
    said = simlab("new mine --cards deck.xlsx").err
    assert "as dates: 'Edited'" in said and "'span' is declared as text" in said
    assert {name: column(find_game("mine"), name) for name in CARDS} == CARDS
    assert "pass the conformance suite" in simlab("check mine").out
    game = kit.Trial("mine", players=2)
    game.set(kept=["Wren", "Wren", "Dusk Moth"])
    assert game.scores == [7, 0]


@pytest.mark.parametrize("rows", [40, 710, 1300])
def test_a_csv_is_copied_unchanged_and_has_room(simlab, rows):
    data = ("Stufe;Größe\r\n" + "".join(f"{row % 3};{row},5\r\n" for row in range(rows))).encode("utf-16")
    Path("karten.csv").write_bytes(data)
    assert "scores its stufe" in simlab("new mine --cards karten.csv").err
    assert Path("mine/config/cards.csv").read_bytes() == data
    assert column(find_game("mine"), "grosse") == [row + 0.5 for row in range(rows)]


@pytest.mark.parametrize(
    ("sheet", "more", "hint"),
    [
        ("name,copies\nA,2\nB,many", "", "deck.csv, row 3, column copies"),
        ("name,copies,cost\nA,2,1\nPrinted in May", "", "row 3, column copies): A value is needed"),
        ("name,copies", "", "has no cards"),
        ("cost" + "\n1" * 1301, "", "room for 1,300"),
        ("name,copies\nA,2", "--from race", "Leave out --from"),
    ],
    ids=range(5),
)
def test_a_sheet_that_cannot_start_a_game_leaves_nothing(simlab, sheet, more, hint):
    Path("deck.csv").write_text(sheet)
    outcome = simlab(f"new mine --cards deck.csv {more}")
    assert outcome.code == 2 and hint in outcome.err and not Path("mine").exists()
