"""Card sheets as designers keep them: each gives the config that its --set would, or says what is wrong."""

import csv
import io
import logging
import zipfile
from pathlib import Path
from xml.sax.saxutils import escape

import openpyxl
import pytest
from openpyxl.styles import PatternFill

from simlab.config.reading.files import read_text
from simlab.errors import BadInput
from simlab.games import find_game, game_names

ROMA, ROME = find_game("roma"), find_game("rome-and-roll")
FORUM_AT_7 = ["cards.forum.cost=7"]
TABLES = [(name, table) for name in game_names() for table in find_game(name).schema.tables]


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch, caplog):
    monkeypatch.chdir(tmp_path)
    caplog.set_level(logging.WARNING)


def rows_of(game, table):
    return list(csv.reader(io.StringIO((game.config_folder / f"{table}.csv").read_text(encoding="utf-8"))))


def cards(cost="7"):
    return [[*row[:3], cost, *row[4:]] if row[0] == "forum" else row for row in rows_of(ROMA, "cards")]


def save(name, content):
    """Text, rows for a CSV, or rows by sheet for a workbook."""
    path = Path(name)
    path.parent.mkdir(exist_ok=True)
    if isinstance(content, str):
        path.write_text(content, encoding="utf-8")
    elif isinstance(content, list):
        with path.open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows(content)
    elif path.suffix == ".ods":
        save_ods(path, content)
    else:
        book_of(content).save(path)
    return path


def book_of(sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return book


def save_ods(path, sheets):
    """As LibreOffice writes one, with its padding. A cell that starts with < is XML already."""

    def cell(text):
        if text.startswith("<"):
            return text
        kind = f'"float" office:value="{text}"' if text.isdigit() else '"string"'
        return f"<table:table-cell office:value-type={kind}><text:p>{escape(text)}</text:p></table:table-cell>"

    padding = '<table:table-cell table:number-columns-repeated="16000"/>'
    below = f'<table:table-row table:number-rows-repeated="1048000">{padding}</table:table-row>'
    tables = "".join(
        f'<table:table table:name="{title}">'
        + "".join(f"<table:table-row>{''.join(map(cell, row))}{padding}</table:table-row>" for row in rows)
        + f"{below}</table:table>"
        for title, rows in sheets.items()
    )
    spaces = [f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table", "text")]
    spaces.append('xmlns:calcext="urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0"')
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr(
            "content.xml", f"<office:document-content {' '.join(spaces)}>{tables}</office:document-content>"
        )


def refusal(game, path):
    with pytest.raises(BadInput) as raised:
        game.config([Path(path)])
    return str(raised.value)


def same(game, path, sets):
    return game.config([Path(path)]).tables == game.config([], sets).tables


@pytest.mark.parametrize(
    ("name", "text", "change", "told"),
    [
        ("roma", "Count,Name\n4,forum", "cards.forum.copies=4", ""),
        ("roma", "Name;Qty\nforum;4", "cards.forum.copies=4", ""),
        ("minerva", "Name,Quantity,Scoring\nTemple of Ceres,2,", "temples.temple_of_ceres.copies=2", ""),
        ("roma", "Name,Defense\nforum,3", "cards.forum.defence=3", ""),
        ("roma", "Card,Price\nforum,7", "cards.forum.cost=7", "'Price' is read as 'cost'"),
        ("roma", "Name,Title,Cost\nforum,The Forum,7", "cards.forum.cost=7", "the column 'Title'"),
        ("roma", "Name,Cost,Description,Image\nforum,7,Busy,a.png", "cards.forum.cost=7", "'Description', 'Image'"),
        ("roma", "Name,Cost,Old cost\nforum,7,5", "cards.forum.cost=7", "'Old cost'"),
        ("roma", "name,cost\nBuildings,\nforum,7", "cards.forum.cost=7", "row 2 ('Buildings')"),
        ("rome-and-roll", "Color,Number,Icons\nblue,3,wood builder", "dice.blue.3.icons=wood builder", ""),
        ("rome-and-roll", "colour,number,icons\nblue,3,2 wood builder", "dice.blue.3.icons=wood wood builder", ""),
        ("rome-and-roll", "colour,number,icons\nblue,3,builder 2x wood", "dice.blue.3.icons=builder wood wood", ""),
        ("rome-and-roll", "colour,number,icons\nblue,3,wood x2 builder", "dice.blue.3.icons=wood wood builder", ""),
        ("ave-roma", "name,top\nSicilia,3 wood", "areas.sicilia.top=wood wood wood", ""),
    ],
)
def test_a_patch_in_other_words_is_the_same_change(caplog, name, text, change, told):
    game = find_game(name)
    assert same(game, save("mine.csv", text), [change]) and game.config([], [change]).tables != game.config().tables
    assert told in caplog.text and bool(told) == bool(caplog.text)


@pytest.mark.parametrize(
    ("game", "text", "hint"),
    [
        (ROMA, "name,cots,Image\nforum,7,a.png", "Did you mean 'cost'?"),
        (ROMA, "name,copies,Cost (gold)\nforum,2,7", "Did you mean 'cost'?"),
        (ROMA, "name,cost,costs\nforum,5,7", "Did you mean 'cost'?"),
        (ROMA, "name,copies,Count\nforum,2,4", "there twice"),
        (ROMA, "name,Koszt\nforum,7", "Unknown column 'Koszt'"),
        (ROMA, "name,cost,weight\nforum,7,2", "raise its copies"),
        (ROMA, "name,cost,Include\nforum,7,no", "Delete the rows"),
        (ROME, "colour,number,icons,weight\nblue,1,wood,2", "repeat it as another row"),
        (ROME, "colour,number,icons,Qty\nblue,1,wood,2", "repeat it as another row"),
        (ROME, "colour,number,icons\nblue,1,wood 2", "'2'"),
        (ROME, "colour,number,icons\nblue,1,2 2 wood", "'2'"),
        (ROMA, "name,cost\nforun,\nnero,3", "Did you mean 'forum'"),
        (ROMA, "name,cost\nnero,3\nA new card,", "To add it, also give"),
    ],
)
def test_leniency_hides_no_mistake(game, text, hint):
    assert hint in refusal(game, save("mine.csv", text))


@pytest.mark.parametrize(("name", "table"), TABLES)
def test_every_table_takes_a_downloads_name_extra_columns_sections_and_american_headings(caplog, name, table):
    game = find_game(name)
    head, *rows = rows_of(game, table)
    american = [cell.replace("our", "or").replace("resorce", "resource").replace("ence", "ense") for cell in head]
    american = [cell.replace("influense", "influence").replace("copies", "Count") for cell in american]
    sections = [["Early part"]] * any(
        field.is_required() for field in [*game.schema.tables[table].row.model_fields.values()][1:]
    )
    kept = [
        [*american, "Description", "Image", "Rarity"],
        *sections,
        *([*row, "Text", "a.png", "rare"] for row in rows),
    ]
    save(f"box/My game - {table} (1).csv", kept)
    assert same(game, "box", []) and "'Description', 'Image', 'Rarity'" in caplog.text
    assert ("'Early part'" in caplog.text) == bool(sections)


def test_a_real_cards_name_with_empty_cells_is_no_heading():
    for name in ("forum", "forun"):
        save("box/cards.csv", [[name] if row[0] == "forum" else row for row in cards()])
        assert f"cards.{name}.cost" in refusal(ROMA, "box")


def test_a_heading_may_be_merged_across_the_sheet(caplog):
    head, *rows = cards()
    book = book_of({"cards": [head, ["Characters"], *rows], "game": [["key", "value"], ["Start"], ["round_cap", 99]]})
    book["cards"].merge_cells("A2:E2")
    book.save("box.xlsx")
    assert same(ROMA, "box.xlsx", FORUM_AT_7) and "'Characters'" in caplog.text and "'Start'" in caplog.text


@pytest.mark.parametrize("suffix", [".xlsx", ".ods"])
def test_helper_sheets_are_named_and_a_second_sheet_of_cards_is_refused(simlab, caplog, suffix):
    helpers = {"defines": [["define", "value"], ["coin", "a.png"]], "To-do": [["Task"], ["Print"]], "Notes": [["Hi"]]}
    path = save(f"box{suffix}", {"cards": cards(), **helpers, "Art": [["Name", "Image"], ["forum", "a.png"]]})
    assert same(ROMA, path, FORUM_AT_7) and "the sheets 'defines', 'To-do', 'Art'." in caplog.text
    for title, rows, hint in (
        ("Buildings", cards()[:1] + cards()[-8:], "columns of 'cards': move its rows there"),
        ("crads", [["To do"]], "Did you mean 'cards'?"),
        ("Settings", [["round_cap", "9"]], "move those to 'game'"),
    ):
        checked = simlab("check roma --json -c", save(path, {"cards": cards()[:-8], title: rows}))
        assert checked.code == 2 and hint in checked.err and '"removed"' not in checked.out


def test_a_folders_other_tables_are_named_and_a_second_file_of_cards_is_refused(caplog):
    save("box/cards.csv", cards())
    save("box/plays.csv", "player,score\nAnn,3")
    save("box/Draft - game.csv", "key,value\nround_cap,99")
    assert ROMA.config([Path("box")]).settings.round_cap == 99 and "plays.csv is not read" in caplog.text
    save("box/buildings.csv", cards())
    assert "move its rows there" in refusal(ROMA, "box")
    Path("box/buildings.csv").rename("box/Draft - cards.csv")
    assert "both give cards" in refusal(ROMA, "box")


def test_a_row_that_cannot_be_read_is_not_listed_as_removed(simlab):
    save("box/cards.csv", [[*row, "?"] if row[0] == "forum" else row for row in cards()])
    checked = simlab("check roma -c box --set cards.nero.remove=yes")
    assert checked.code == 2 and "cards.forum" not in checked.out and "cards.nero" in checked.out


def test_an_ods_is_read_unless_its_export_is_beside_it_and_every_command_says_so(simlab):
    save("box/cards.ods", {"Sheet1": cards()})
    assert same(ROMA, "box", FORUM_AT_7)
    save("box/cards.csv", cards("6"))
    assert same(ROMA, "box", ["cards.forum.cost=6"])
    for line in ("check roma", "run roma -n 2 -s random -j 1 --no-report"):
        outcome = simlab(f"{line} -c box --json")
        assert outcome.err.count("cards.ods is not read") == 1 and "export it as cards.csv" in str(
            outcome.json["warnings"]
        )


@pytest.mark.parametrize(
    ("cell", "hint"),
    [
        ('office:value-type="string" calcext:value-type="error"><text:p>#DIV/0!</text:p>', "the error #DIV/0!"),
        ('office:value-type="float" office:value="0"><text:p>#DIV/0!</text:p>', "the error #DIV/0!"),
        ('office:value-type="float" office:value="0"><text:p>Err:502</text:p>', "the error Err:502"),
        ('office:value-type="float" office:value="0"><text:p>#NV</text:p>', "the error #NV"),
        ('office:value-type="string" office:string-value=""><text:p>#N/A</text:p>', "the error #N/A"),
        ('office:value-type="error"><text:p>#REF!</text:p>', "the error #REF!"),
        ('office:value-type="date"><text:p>1/2</text:p>', "into a date"),
        ('table:formula="of:=3+4">', "no stored result"),
        ('table:number-columns-repeated="999999999"><text:p>7</text:p>', "cell D"),
    ],
)
def test_an_ods_cell_without_a_value_is_refused(cell, hint):
    assert hint in refusal(ROMA, save("box.ods", {"cards": cards(f"<table:table-cell {cell}</table:table-cell>")}))


@pytest.mark.parametrize("shown", ["###", "#7"])
def test_an_ods_number_is_no_error_for_showing_a_hash(shown):
    cell = f'<table:table-cell office:value-type="float" office:value="7"><text:p>{shown}</text:p></table:table-cell>'
    assert same(ROMA, save("box.ods", {"cards": cards(cell)}), FORUM_AT_7)


def rewritten(path, *changes):
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    for old, new in changes:
        assert any(old in xml for xml in members.values())
        members = {name: xml.replace(old, new) for name, xml in members.items()}
    with zipfile.ZipFile(path, "w") as archive:
        for name, xml in members.items():
            archive.writestr(name, xml)
    return path


def test_a_strict_workbook_is_read():
    changes = [
        (b"schemas.openxmlformats.org/%s/2006/" % part, b"purl.oclc.org/ooxml/%s/" % part)
        for part in (b"spreadsheetml", b"officeDocument")
    ]
    path = rewritten(
        save("box.xlsx", {"cards": cards()}), *changes, (b"<workbook ", b'<workbook conformance="strict" ')
    )
    assert same(ROMA, path, FORUM_AT_7)


def test_a_workbooks_escapes_are_undone_once(simlab):
    path = save("box.xlsx", {"nero": [["name", "points"], ["two_x000D_\nlines", 1], ["a_x005F_x000D_", 2]]})
    assert [row.name for row in ROME.config([path]).tables["nero"]] == ["two lines", "a_x000D_"]
    simlab("init rome-and-roll copy.xlsx -c box.xlsx")
    assert ROME.config([Path("copy.xlsx")]).tables == ROME.config([path]).tables


@pytest.mark.parametrize(
    ("name", "row", "hidden"),
    [
        ("box.xlsx", b'<row r="3"', b'<row r="3" hidden="1"'),
        ("box.ods", b"<table:table-row><x/>", b'<table:table-row table:visibility="collapse">'),
    ],
)
def test_a_hidden_row_is_read_and_named(caplog, name, row, hidden):
    rows = cards()
    rows[2][:0] = ["<x/>"] * name.endswith("ods")
    assert same(ROMA, rewritten(save(name, {"cards": rows}), (row, hidden)), FORUM_AT_7)
    assert "sheet cards: Hidden, but read: row 3." in caplog.text


def test_an_ods_cell_may_be_merged_repeated_or_commented():
    merged = (
        '<table:table-cell table:number-rows-spanned="2"><office:annotation><text:p>Why?</text:p></office:annotation>'
        "<text:p>buil<text:span>ding</text:span></text:p></table:table-cell>"
    )
    thrice = '<table:table-cell table:number-columns-repeated="3" office:value-type="float" office:value="4"/>'
    rows = [cards()[0], ["forum", merged, thrice], ["turris", "<table:covered-table-cell/>", "1", "2", "3"]]
    found = ROMA.config([save("box.ods", {"cards": [*rows, *cards()[1:17]]})]).tables["cards"][:2]
    assert [(row.kind, row.copies, row.cost, row.defence) for row in found] == [
        ("building", 4, 4, 4),
        ("building", 1, 2, 3),
    ]


@pytest.mark.parametrize(("stored", "asks", "cost"), [(0, True, None), (7, True, 7), (0, False, 0)])
def test_a_formulas_zero_counts_only_once_it_has_been_calculated(stored, asks, cost):
    """XlsxWriter stores 0, and asks for a calculation on loading."""
    save("typed.xlsx", {"cards": cards("=3+4")})
    with zipfile.ZipFile("typed.xlsx") as typed, zipfile.ZipFile("box.xlsx", "w") as box:
        for name in typed.namelist():
            xml = typed.read(name).replace(b"<v />", b"<v/>").replace(b"<v></v>", b"<v/>")
            xml = xml.replace(b"</f><v/>", b"</f><v>%d</v>" % stored)
            box.writestr(name, xml if asks else xml.replace(b'fullCalcOnLoad="1"', b""))
    if cost is None:
        assert "column cost: This formula has no stored result" in refusal(ROMA, "box.xlsx")
    else:
        assert same(ROMA, "box.xlsx", [f"cards.forum.cost={cost}"])


def test_a_far_cell_matters_only_if_it_is_filled_and_is_then_named():
    book = book_of({"cards": cards()})
    book["cards"]["XFD1048576"].fill = PatternFill("solid", fgColor="FF0000")
    book.create_sheet("Scratch")["B900000"] = "x"
    book.save("box.xlsx")
    assert same(ROMA, "box.xlsx", FORUM_AT_7)
    book["cards"]["B900000"] = "x"
    book.save("box.xlsx")
    assert "sheet cards, cell B900000" in refusal(ROMA, "box.xlsx")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("text", ["", "a=1", "name\nà voir\n", "Café", "Œil, £5, naïve", "x\n\x1b[0m é"])
def test_unicode_and_western_files_read_exactly(caplog, encoding, text):
    for data in {text.encode(encoding), (b"\xfe\xff" if encoding == "utf-16-be" else b"") + text.encode(encoding)}:
        if text[:1] != "Œ" or "16-" not in encoding:
            Path("a.csv").write_bytes(data)
            assert read_text(Path("a.csv")) == text
    assert bool(caplog.text) == (encoding == "cp1252" and not text.isascii())


@pytest.mark.parametrize(
    ("name", "encoding", "read_as"), [("Łucznik", "cp1250", "£ucznik"), ("Нерон", "cp1251", "Íåðîí")]
)
def test_a_file_that_is_not_unicode_is_told_of(simlab, name, encoding, read_as):
    Path("nero.csv").write_bytes(f"name,points\n{name},3\n".encode(encoding))
    said = simlab("check rome-and-roll -c nero.csv").err
    assert f"read as Windows-1252, giving '{read_as}'" in said and "UTF-8" in said


def test_a_name_with_an_equals_sign_can_be_set_varied_and_renamed(simlab):
    path = save("levels.csv", "name,seals\nE=mc2,3")
    sets = ["levels.E=mc2.seals=4 5", "levels.e=mc2.seals.2=6", "levels.E=mc2.changes=solo.road_points=3"]
    level = ROME.config([path], [*sets, "levels.E=mc2.name=a=b"]).tables["levels"][-1]
    assert (level.name, level.seals, level.changes) == ("a=b", [4, 6], "solo.road_points=3")
    line = "sweep roma -n 2 -s random -j 1 --no-report --set cards.forum.name=a=b --vary cards.a=b.cost=4,5"
    assert simlab(line).code == 0


def test_keys_and_words_take_either_spelling():
    assert ROMA.config([], ["cards.forum.defense=3"]).tables == ROMA.config([], ["cards.forum.defence=3"]).tables
    assert ROME.config([], ["favors.bacchus.first_game=no"]).tables["favours"][0].first_game is False
