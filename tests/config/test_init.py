"""`simlab init` writes a copy that reads back as it was, and workbooks as people leave them."""

import csv
import datetime
import zipfile
from pathlib import Path
from typing import Literal

import openpyxl
import pytest
from pydantic import Field

from simlab.config.layering import layers
from simlab.config.listing import differences, listing
from simlab.config.schema import Model, Row, Schema, Table
from simlab.config.writing.export import folder_files, write_new
from simlab.config.writing.export_workbook import workbook_bytes
from simlab.errors import BadInput
from simlab.games import find_game, game_names

ROME, ROMA = find_game("rome-and-roll"), find_game("roma")
each_form = pytest.mark.parametrize("form", ["", "--xlsx"])


@each_form
@pytest.mark.parametrize("name", game_names())
def test_a_copy_is_the_whole_shipped_config_with_its_marks(simlab, name, form):
    game = find_game(name)
    assert simlab(f"init {name} mine {form}").code == 0
    shipped = game.config().stored()
    assert game.config([Path("mine")]).stored() == shipped
    assert layers.load(game.schema, [Path("mine")]).stored() == shipped


@each_form
def test_a_copy_keeps_the_users_changes_and_confirms_nothing_more(simlab, form):
    Path("box.toml").write_text('confirmed = ["dice", "nero.first", "maps.small", "round_cap"]\nround_cap = 9\n')
    sets = ["blueprints.villa.cost=9 wood", "levels.hard.target=0.125", "levels.easy.seals=", "nero.third.remove=yes"]
    assert simlab(f"init rome-and-roll mine {form} -c box.toml", *(f"--set={each}" for each in sets)).code == 0
    assert ROME.config([Path("mine")]).stored() == ROME.config([Path("box.toml")], sets).stored()
    simlab(f"init rome-and-roll again {form} -c box.toml --set nero.first.points=1")
    assert "nero.first.points" not in ROME.config([Path("again")]).confirmed


@each_form
def test_nothing_is_overwritten(simlab, form):
    taken = Path("mine", "roma.xlsx" if form else "cards.csv")
    taken.parent.mkdir()
    taken.write_text("my work")
    outcome = simlab(f"init roma mine {form}")
    assert outcome.code == 2 and str(taken) in outcome.err
    assert list(taken.parent.iterdir()) == [taken] and taken.read_text() == "my work"
    assert simlab(f"init roma {taken}/deeper {form}").code == 2


def test_a_copy_that_cannot_be_finished_leaves_no_part(simlab):
    Path("mine").mkdir()
    Path("mine/maps").write_text("")
    assert simlab("init nova-roma mine").code == 2
    assert list(Path("mine").iterdir()) == [Path("mine/maps")]


@pytest.mark.parametrize("name", ["=SUM(A1)", "+1", "@home", "'=x", "#N/A", "3.0", 'Ælfred, "the" 王; x'])
def test_a_users_text_stays_text(simlab, name):
    for place in ("mine", "mine.xlsx"):
        simlab(f"init roma {place} --set", f'cards.architectus.name="{name}"')
        assert ROMA.config([Path(place)]).tables["cards"][0].name == name
    cell = openpyxl.load_workbook("mine.xlsx")["cards"]["A2"]
    assert (cell.value, cell.data_type) == (name, "s")
    assert list(csv.reader(Path("mine/cards.csv").read_text("utf-8-sig").splitlines()))[1][0][0] not in "=+-@"


class Inner(Model):
    share: float = 1.234


class Middle(Model):
    inner: Inner = Inner()
    limit: int | None = None


class Odd(Model):
    middle: Middle = Middle()
    words: list[str] = Field(["big dog", "a,b"])
    sides: Literal[4, 6] = 6


class OddRow(Row):
    notes: str = "none yet"
    active: bool = True
    offset: float = -1.5
    sizes: list[int] = Field([1])


def test_a_designers_own_schema_makes_the_round_trip(tmp_path):
    schema = Schema(Odd, {"things": Table(OddRow, 9, least=0), "spares": Table(OddRow, 9, least=0)})
    sets = [
        "things.a.notes=",
        "things.a.active=no",
        "things.a.sizes=",
        "things.b.offset=-2.1250",
        "things.b.sizes=-1 2",
    ]
    config = layers.load(schema, [], sets)
    write_new({tmp_path / "mine" / name: data for name, data in folder_files(config, "Odd").items()})
    write_new({tmp_path / "mine.xlsx": workbook_bytes(config, "Odd")})
    for place in ("mine", "mine.xlsx"):
        assert layers.load(schema, [tmp_path / place]).stored() == config.stored()
    assert [each["range"] for each in listing(config, config)][:2] == ["a number", "a whole number"]


def test_taking_a_name_off_a_list_confirms_that_value(simlab):
    simlab("init rome-and-roll mine")
    for name, old, new in [
        ("game.toml", '    "gods.juno_shape",\n', ""),
        ("game.toml", '    "maps.large",\n', ""),
        ("nero.csv", "first,9,,points players", "first,8,,players"),
    ]:
        Path("mine", name).write_text(Path("mine", name).read_text().replace(old, new))
    config = ROME.config([Path("mine")])
    assert config.confirmed == ROME.config().stand_ins - config.stand_ins
    assert config.confirmed == {"gods.juno_shape", "maps.large", "nero.first.points"}


@pytest.fixture(scope="module")
def rome_workbook(tmp_path_factory):
    path = tmp_path_factory.mktemp("workbook") / "rome.xlsx"
    path.write_bytes(workbook_bytes(ROME.config(), ROME.title))
    return path


def test_exactly_the_stand_ins_are_highlighted(rome_workbook):
    book, config, lit = openpyxl.load_workbook(rome_workbook), ROME.config(), set()
    for sheet in book:
        for cell in (cell for row in sheet.iter_rows() for cell in row if cell.fill.fill_type):
            if sheet.title in config.tables:
                row, column = config.tables[sheet.title][cell.row - 2], sheet.cell(1, cell.column).value
                lit.add(config.key(sheet.title, row, column))
            else:
                lit.add(sheet.cell(cell.row, 1).value if sheet.title == "game" else sheet.title)
    assert lit == config.stand_ins


def saved(tmp_path, **sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(tmp_path / "mine.xlsx")
    return tmp_path / "mine.xlsx"


def test_a_workbook_made_by_hand(tmp_path):
    today, lines = datetime.date(2024, 5, 1), ROME.config().maps["small"].splitlines()[1:]
    path = saved(
        tmp_path,
        Levels=[["My levels", today], [], [None, "Seals", " NAME ", "Notes", "Target"], [None, 4.0, 1, today, 0.125]],
        Game=[["Key", "Value"], ["Round Cap", 7], ["first_game", True], ["confirmed", "dice, tracks"]],
        Notes=[["=1+1"]],
        **{"maps.small": [[square.replace("=", "~") for square in line.split()] for line in lines]},
    )
    config = ROME.config([path])
    assert [(row.name, row.seals, row.target) for row in config.tables["levels"]] == [("1", [4], 0.125)]
    assert (config.settings.round_cap, config.settings.first_game) == (7, True)
    assert config.maps["small"].split() == " ".join(lines).replace("=", "~").split()
    assert {key.partition(".")[0] for key in config.confirmed} == {"dice", "tracks"}
    assert not any(each["key"].startswith("blueprints") for each in differences(config, ROME.config()))


def rezipped(path, old, new):
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    assert any(old in data for data in members.values())
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data.replace(old, new))
    return path


def test_a_formula_counts_as_the_result_that_the_spreadsheet_stored(tmp_path):
    path = saved(tmp_path, nero=[["name", "points"], ["only", "=0.1*30"]])
    assert ROME.config([rezipped(path, b"<v />", b"<v>3.0000000000000004</v>")]).tables["nero"][0].points == 3


def test_a_merged_cell_gives_its_value_to_every_row(tmp_path):
    book = openpyxl.load_workbook(saved(tmp_path, nero=[["name", "points", "players"], ["a", 3, "1 4"], ["b", 2]]))
    book["nero"].merge_cells("C2:C3")
    book.save(tmp_path / "mine.xlsx")
    assert [row.players for row in ROME.config([tmp_path / "mine.xlsx"]).tables["nero"]] == [[1, 4], [1, 4]]


@pytest.mark.parametrize(
    ("sheets", "hints"),
    [
        ({"neros": [["name"]]}, ["Unknown sheet 'neros'", "'nero'"]),
        ({"nero": [["name", "points"], ["a", "many"]]}, ["mine.xlsx, sheet nero, row 2, column points"]),
        ({"nero": [["name", "points", "players"], ["a", 1, "=1+1"]]}, ["row 2, column players", "no stored result"]),
        ({"nero": [["name", "points"], ["#REF!", 1]]}, ["row 2, column name", "#REF!"]),
        ({"nero": [["name", "points", "players"], ["a", 1, datetime.date(2024, 1, 4)]]}, ["column players", "date"]),
        ({"game": [["key", "value"], ["round_cup", 1]]}, ["sheet game, row 2", "'round_cap'"]),
        ({"game": [["key", "value"], ["first_game"]]}, ["row 2", "true or false"]),
        ({"maps.small": [["F", None, "."]]}, ["row 1", "empty"]),
        ({"nero": [["x"]] * 2001}, ["2,000 rows"]),
        ({"nero": [{16_000: "x"}]}, ["100 columns"]),
        ({}, ["no tables"]),
    ],
)
def test_a_mistake_in_a_workbook_is_named_with_its_place(tmp_path, sheets, hints):
    with pytest.raises(BadInput) as refusal:
        ROME.config([saved(tmp_path, **sheets)])
    assert all(hint in str(refusal.value) for hint in hints), refusal.value


@pytest.mark.parametrize(
    ("old", "new", "hint"),
    [
        pytest.param(b"</sheetData>", b" " * 6_000_000 + b"</sheetData>", "unzipped", id="huge"),
        (b"</sheetData>", b"", "no workbook that can be read"),
        (b'<c r="B1"', b'<c r="B999999999"', "cell B999999999 takes the workbook past the limit of 500,000"),
    ],
)
def test_a_damaged_or_huge_workbook_is_refused(tmp_path, old, new, hint):
    with pytest.raises(BadInput, match=hint):
        ROME.config([rezipped(saved(tmp_path, nero=[["name", "points"]]), old, new)])
