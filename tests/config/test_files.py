"""Layers, stand-in marks, and files as people really save them."""

import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simlab.config import layers
from simlab.errors import BadInput
from simlab.games import find_game, game_names
from simlab.games.rome_and_roll.config import geometry

ROME = find_game("rome-and-roll")


def written(rows, delimiter=",", ending="\n"):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator=ending).writerows(rows)
    return text.getvalue()


def each_cell(rows, change):
    return [[change(cell) for cell in row] for row in rows]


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


def test_only_the_users_word_clears_a_stand_in(tmp_path):
    cost, shape = "blueprints.villa.cost", "blueprints.villa.shape"
    assert cost in ROME.config(assignments=[f"{cost}=1 wood"]).stand_ins
    assert cost in config_with(tmp_path, "blueprints.csv", "name,cost\nVilla,1 wood\n").stand_ins
    patched = config_with(tmp_path, "blueprints.csv", "name,cost,stand_in\nVilla,1 wood,\n").stand_ins
    assert cost not in patched and shape in patched
    confirmed = config_with(tmp_path, "box.toml", 'confirmed = ["blueprints"]\n').stand_ins
    assert shape not in confirmed and "dice.red.1.icons" in confirmed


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
        ("a.toml", "[solo]\nroad_point = 3\n", ["a.toml", "'road_points'"]),
        ("a.toml", "round_cap = \n", ["not valid TOML", "line 1"]),
        ("a.toml", "round_cap = true\n", ["Write a number"]),
        ("a.toml", "[" + "a." * 50 + "a]\nb = 1\n", ["nested"]),
        pytest.param("a.toml", "#" * 3_000_000, ["limit"], id="huge"),
    ],
)
def test_a_mistake_is_named_with_its_place(tmp_path, name, text, hints):
    with pytest.raises(BadInput) as refusal:
        config_with(tmp_path, name, text)
    assert all(hint in str(refusal.value) for hint in hints), refusal.value


VOCABULARIES = [each for name in game_names() for each in find_game(name).vocabularies.values()]
WORDS = st.sampled_from(
    ["on", "or", ":", ",", "per", "if", "max", "0", "2", "100", "٣", "wood", "vp", "turn", "adjacent urban", ""]
)


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(WORDS, max_size=9).map(" ".join) | st.text(max_size=40) | st.text("F.,~=#Cw \n", max_size=60))
def test_the_parsers_raise_nothing_but_their_own_message(text):
    for parse in (geometry.parse_city, *(vocabulary.parse for vocabulary in VOCABULARIES)):
        try:
            parse(text)
        except ValueError as error:
            assert str(error).endswith((".", "?"))
