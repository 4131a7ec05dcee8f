"""Layers, limits, and files as people really save them."""

import csv
import io
import re
import shutil

import pytest

from simlab.config.layering import layers
from simlab.errors import BadInput
from simlab.games import find_game, game_names

ROME = find_game("rome-and-roll")


def written(rows, delimiter=",", ending="\n"):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator=ending).writerows(rows)
    return text.getvalue()


def each_cell(rows, change):
    return [[change(cell) for cell in row] for row in rows]


def as_words(headings):
    return [cell.replace("_", " ").title() for cell in headings]


SAVED = {
    "semicolons and decimal commas": lambda rows: written(
        each_cell(rows, lambda c: f"{c},0" if c.isdigit() else c), ";"
    ).encode(),
    "tabs in UTF-16": lambda rows: written(rows, "\t", "\r\n").encode("utf-16"),
    "a BOM and 3.0": lambda rows: written(each_cell(rows, lambda c: f"{c}.0" if c.isdigit() else c)).encode(
        "utf-8-sig"
    ),
    "exponents": lambda rows: written(
        each_cell(rows, lambda c: f"{int(c):E}" if c.isdigit() and int(c) > 12 else c)
    ).encode(),
    "a title, empty rows and spaces": lambda rows: written(
        [["My cards"], [], *each_cell(rows, " {} ".format), [""] * 3]
    ).encode(),
    "reordered, shouted and with notes": lambda rows: written(
        [["Notes", *(cell.upper() for cell in rows[0][::-1])], *(["à voir", *row[::-1]] for row in rows[1:])]
    ).encode("cp1252"),
    "with a sep line, export details, bars and old Mac line ends": lambda rows: written(
        [["sep=", ""], ["Exported", "2024-05-01"], *rows], "|", "\r"
    ).encode(),
    "with headings as words, padding and the headings again": lambda rows: written(
        [[*row, "", ""] for row in [as_words(rows[0]), *rows[1:], as_words(rows[0])]]
    ).encode("utf-16-le"),
    "with no-break spaces and full-width digits": lambda rows: written(
        each_cell(rows, lambda cell: cell.replace(" ", "\xa0").replace("2", "\N{FULLWIDTH DIGIT TWO}"))
    ).encode(),
}
SAVED_TOML = {
    "with a BOM and CRLF": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "in UTF-16": lambda text: text.encode("utf-16"),
    "in Windows-1252 with no-break spaces": lambda text: ("# à voir\n" + text.replace(" = ", "\xa0= ")).encode(
        "cp1252"
    ),
    "shouted": lambda text: re.sub(r"(?m)^\[?\w+", lambda key: key[0].upper().replace("_", "-"), text).encode(),
    "with numbers as text": lambda text: re.sub(r"(?m)= (\d+)$", r'= " \1,0"', text).encode(),
    "with 3.0": lambda text: re.sub(r"(?m)= (\d+)$", r"= \1.0", text).encode(),
}


@pytest.mark.parametrize("name", [name for name in game_names() if find_game(name).schema.tables])
@pytest.mark.parametrize("how", SAVED)
def test_every_shipped_table_reads_the_same_however_it_is_saved(tmp_path, name, how):
    game = find_game(name)
    for path in game.config_folder.glob("*.csv"):
        (tmp_path / path.name).write_bytes(SAVED[how](list(csv.reader(io.StringIO(path.read_text(encoding="utf-8"))))))
    shipped, saved = game.config(), game.config([tmp_path])
    assert saved.stand_ins == shipped.stand_ins
    built = [game.build(config, game.default_players, None).tobytes() for config in (shipped, saved)]
    assert built[0] == built[1]


@pytest.mark.parametrize("name", game_names())
@pytest.mark.parametrize("how", SAVED_TOML)
def test_every_shipped_toml_file_reads_the_same_however_it_is_saved(tmp_path, name, how):
    game = find_game(name)
    shutil.copytree(game.config_folder, tmp_path / "copy")
    path = tmp_path / "copy" / "game.toml"
    path.write_bytes(SAVED_TOML[how](path.read_text(encoding="utf-8")))
    assert layers.load(game.schema, [path.parent]).stored() == game.config().stored()


def config_with(tmp_path, name, text, sets=()):
    (tmp_path / name).write_text(text, encoding="utf-8")
    return ROME.config([tmp_path / name], sets)


def values(config):
    return {key: value for key, value, _ in config.entries()}


def test_a_lone_csv_patches_adds_and_removes_rows(tmp_path):
    config = config_with(tmp_path, "mine.csv", "name,seals,remove\nHARD,1 2,\nveteran,3,\neasy,,yes\nnormal,,\n")
    assert [(row.name, row.seals) for row in config.tables["levels"]] == [
        ("normal", [10, 13, 15, 16]),
        ("hard", [1, 2]),
        ("veteran", [3]),
    ]


def test_a_folders_table_replaces_the_shipped_one(tmp_path):
    (tmp_path / "levels.csv").write_text("name,seals\nonly,4\n")
    assert [row.name for row in ROME.config([tmp_path]).tables["levels"]] == ["only"]


def test_later_layers_win_and_a_list_counts_from_one(tmp_path):
    found = values(
        config_with(
            tmp_path,
            "a.toml",
            "round_cap = 5\n[levels.hard]\nseals = [2, 3]\n",
            ["round_cap=6", "levels.hard.seals.1=1"],
        )
    )
    assert (found["round_cap"], found["levels.hard.seals"]) == (6, [1, 3])


@pytest.mark.parametrize("name", game_names())
def test_a_stored_config_opens_whole(name):
    config = find_game(name).config()
    assert layers.restore(config.schema, config.stored()).stored() == config.stored()


@pytest.mark.parametrize(
    ("name", "text", "hints"),
    [
        ("nero.csv", "name,piont\nfirst,3\n", ["nero.csv, row 1", "'points'"]),
        (
            "nero.csv",
            "name,points\nfirst,3\nsecond,many\nthird,-1\n",
            ["second.points", "row 3", "third.points", "row 4"],
        ),
        ("nero.csv", 'name,points\nfirst,"1,000"\n', ["row 2", "decimal or a thousand"]),
        ("nero.csv", "name,points\nfirst,3\nFirst,4\n", ["row 3", "row 2 too"]),
        ("nero.csv", "name,points\nfirst,3,4\n", ["row 2", "no column heading"]),
        ("blueprints.csv", "name,cost\nVila,1 wood\n", ["row 2", "'villa'"]),
        ("blueprints.csv", "name,kind\nVilla,urbn\n", ["row 2", "'urban'"]),
        ("nero.csv", "name,points\n\x1b[31mred,3\n", ["row 2", "control characters"]),
        ("what.csv", "name\nx\n", ["which table"]),
        ("a.toml", "[solo]\nroad_point = 3\n", ["a.toml", "'solo.road_points'"]),
        ("a.toml", "round_cap = \n", ["not valid TOML", "line 1"]),
        ("a.toml", "round_cap = true\n", ["Write a number"]),
        ("a.toml", "[" + "a." * 50 + "a]\nb = 1\n", ["nested"]),
        ("a.toml", 'first_game = ""\n', ["true or false"]),
        ("a.toml", "round_cap = 3\nRound-Cap = 4\n", ["twice"]),
        ("a.toml", '[solo]\nconfirmed = ["dice"]\n', ["above the first [section]"]),
        ("a.toml", 'confirmed = ["dices"]\n', ["'dices'", "'dice'"]),
        ("a.toml", "solo = 3\n", ["section", "road_points"]),
        ("levels.csv", "name,seals\nhard+,3\n", ["row 2, column name", "--difficulty"]),
        ("nero.csv", "name,points\nfirst,#DIV/0!\n", ["nero.csv, row 2, column points", "whole number"]),
        ("nero.csv", "name,points\nfirst,3\nsecond,4\nTotal,7\n", ["row 4", "adds up"]),
        ("nero.csv", "first,3\nname,points\nsecond,4\n", ["row 1 is above the headings"]),
        ("nero.csv", 'name,points,notes\nfirst,3,"open\nsecond,4,\n', ["row 2", "quotation mark"]),
        ("nero.csv", "name,points,stand_in\nfirst,3,pionts\n", ["row 2, column stand_in", "'points'"]),
        ("blueprints.csv", 'name,produce\nVilla,"1 wood, unmodelled: x"\n', ["start the whole"]),
        pytest.param("a.toml", "#" * 3_000_000, ["limit of 2,000,000 bytes"], id="huge"),
        pytest.param("a.toml", "a." * 900_000 + "a = 1", ["nested"], id="endless key"),
        pytest.param("a.toml", "a = " + "[" * 100_000, ["nested"], id="endless list"),
        pytest.param("a.toml", "".join(f"k{i} = 1\n" for i in range(10_001)), ["10,000 keys"], id="many keys"),
        pytest.param("a.toml", f"tracks.coins = {[1] * 501}", ["500 items"], id="long list"),
        pytest.param("a.toml", f"maps.small = '{'. ' * 20_000}'", ["20,000 characters"], id="huge map"),
        pytest.param("nero.csv", "name,points\n" + "a,1\n" * 400_000, ["2,000 rows"], id="many rows"),
        pytest.param("nero.csv", "name" + ",x" * 900_000, ["100 columns"], id="many columns"),
        pytest.param(
            "nero.csv",
            "name,points\n" + "".join(f"{i},1\n" for i in range(50)),
            ["nero.csv): The table has 54 rows; keep 1 to 8"],
            id="many cards",
        ),
    ],
)
def test_a_mistake_is_named_with_its_place(tmp_path, name, text, hints):
    with pytest.raises(BadInput) as refusal:
        config_with(tmp_path, name, text)
    assert all(hint in str(refusal.value) for hint in hints), refusal.value
    assert "\x1b" not in str(refusal.value)


@pytest.mark.parametrize(
    ("names", "hint"),
    [
        (["neros.csv"], "'nero'"),
        (["nero.ods"], "Save it as nero.csv"),
        (["game.toml.txt"], "Save it as game.toml"),
        (["small.txt"], "Save it as maps/small.txt"),
        (["map/small.txt"], "folder called maps"),
        (["maps/smal.txt"], "'small'"),
        (["nero.csv", "nero.tsv"], "both give nero"),
    ],
)
def test_a_file_that_was_meant_to_be_read_is_not_passed_over(tmp_path, names, hint):
    for name in names:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("name,points\nonly,3\n")
    with pytest.raises(BadInput, match=hint):
        ROME.config([tmp_path])


def test_other_files_and_padding_are_passed_over(tmp_path):
    for name in ("nero.ods", "nero.csv.bak", "notes.csv", "photo.jpg", "~$nero.xlsx"):
        (tmp_path / name).write_text("?")
    (tmp_path / "nero.csv").write_text("name,points" + "," * 500 + "\nTotal,3\n" + ",,\n" * 5000)
    assert [(row.name, row.points) for row in ROME.config([tmp_path]).tables["nero"]] == [("Total", 3)]
