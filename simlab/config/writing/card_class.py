"""From a designer's sheet of cards to the class that declares its columns."""

import keyword
import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from itertools import zip_longest
from pathlib import Path
from typing import Any, Literal, NamedTuple, get_args, get_origin

from pydantic import Field, ValidationError, create_model

from simlab.config.layering import sheets
from simlab.config.layering.draft import Draft
from simlab.config.layering.strays import part_named
from simlab.config.layering.validate import validate
from simlab.config.reading import files, workbook
from simlab.config.reading.cells import NUMBER, is_dash, literal, without_signs
from simlab.config.reading.column_names import NOTES, REMOVE, column_for, count_columns, name_among
from simlab.config.reading.filled import DATE
from simlab.config.reading.headings import HeadedGrid
from simlab.config.schema import AND, Model, Row, Schema, Table
from simlab.config.writing.export import csv_bytes
from simlab.errors import BadInput, plain, respelt
from simlab.notices import listed, notify

CARDS, NO_WORD = "cards", "none"
USUAL = ("name", "copies", "kind", "cost", "points")
"""The columns that the rules and the reports know, under whichever usual heading."""
MOST_WORDS, LONGEST_WORD = 24, 30
"""A column with more, or longer, is free text."""
MOST_ITEMS, LARGEST_ITEM, LARGEST = 32, 2**15 - 1, 2**31 - 1
"""What rules can read."""
_TAKEN = {*dir(Row), *keyword.kwlist, "int", "float", "bool", "str", "list", "kit", *USUAL}
_UNDECLARED = ("", *NOTES, sheets.STAND_IN, REMOVE)
_SEVERAL = re.compile(r"^\d+x? \w|\sx\d|\w(,|;| ?\+| &| and) ", re.IGNORECASE)
"""As in a cost: `2 wood`, `wood x2` or `wood and stone`."""


class Column(NamedTuple):
    hint: Any
    default: Any = ...
    alias: str | None = None

    def source(self) -> str:
        given = [] if self.default is ... else ["False" if self.hint is bool else literal(self.default)]
        if self.alias:
            given = [f"kit.Field({', '.join([*given, f'alias={literal(self.alias)}'])})"]
        return " = ".join([_source_of(self.hint), *given])


class CardSheet(NamedTuple):
    columns: dict[str, Column]
    rows: int
    csv: bytes


def card_sheet(path: Path) -> CardSheet:
    """Raises the mistakes that no choice of types can mend, by their places in the designer's own file."""
    is_book = path.suffix.lower() in workbook.SUFFIXES
    origin, grid = _of_workbook(path) if is_book else (str(path), files.read_csv(path, set(USUAL)))
    at = _row_of_headings(grid)
    if not any(map(any, grid[at + 1 :])):
        raise BadInput(f"{origin} has no cards. It needs a row of headings, and below it a row for each card.")
    names = _field_names(headings := grid[at])
    sheet = HeadedGrid(grid, origin, at, [name or "-" for name in names], [])
    # Its faults come up again below, where the sheet is read as the game will read it.
    lines = [cells for _, cells in sheet.lines(lambda *_, **__: None, lambda *_: len(names) > 2)]
    if len(names) > 2:  # A footnote must not give every column a default, and so pass for a card.
        lines = [cells for cells in lines if sum(map(bool, cells.values())) > 1]
    columns = {}
    for name, heading in zip(names, headings, strict=True):
        alias = heading if plain(heading) != name else None
        if name and (name != "name" or alias):
            columns[name] = _column(name, [line[name] for line in lines])._replace(alias=alias)
    columns.setdefault("copies", Column(int, 1))
    draft = Draft(Schema(Model, {CARDS: Table(_model(columns), files.MAX_ROWS)}))
    with draft.noting(loses_rows=True):
        sheets.replace_table(draft, CARDS, grid, origin)
    rows = len(validate(draft).tables[CARDS])
    return CardSheet(columns, rows, csv_bytes(grid) if is_book else files.read_bytes(path))


def _of_workbook(path: Path) -> tuple[str, files.Grid]:
    """The sheet `cards`, or else the fullest, without any column of dates."""
    book = workbook.Workbook(path)
    if not book.sheets:
        return str(path), []
    title = max(book.sheets, key=lambda each: (bool(part_named(each, [CARDS])), len(book.sheets[each].cells)))
    if others := [each for each in book.sheets if each != title]:
        notify(f"{path}: The cards are those of the sheet {title!r}. Not read: {listed(others)}.")
    book.tell_of_hidden_rows(title)
    origin, grid = f"{path}, sheet {title}", files.stripped(book.grid(title))
    top = _row_of_headings(grid)
    columns = [[*filter(None, cells)] for cells in zip_longest(*grid[top:])]
    dates = [at for at, cells in enumerate(columns) if cells.count(DATE) * 2 > len(cells)]
    if dates:
        notify(f"{origin}: Left out, as dates: {listed([columns[at][0] for at in dates])}.")
    return origin, [[cell for at, cell in enumerate(row) if at not in dates] for row in grid]


def _row_of_headings(grid: files.Grid) -> int:
    """Headings fill their row, differ, and are seldom numbers."""
    likeness = {
        at: sum(1 if NUMBER.fullmatch(cell) else 2 for cell in set(row) if cell) + 2 * count_columns(row, USUAL)
        for at, row in files.top_rows(grid)
    }
    return max(likeness, key=likeness.__getitem__, default=0)


def _field_names(headings: list[str]) -> list[str]:
    """Empty for a column that needs no field."""
    usual = {name_among(headings): "name"} if not count_columns(headings, ["name"]) else {}
    for name in USUAL:
        meant = [each for each in headings if column_for(each, [name])]
        usual[min(meant, key=lambda each: plain(each) != name, default=None)] = name
    names = list[str]()
    for number, heading in enumerate(headings, 1):
        letters = unicodedata.normalize("NFKD", heading[:LONGEST_WORD].casefold()).encode("ascii", "ignore").decode()
        name = "_".join(re.findall("[a-z0-9]+", letters)) or str(number)
        name = f"column_{name}" if name[0].isdigit() or name.startswith("model_") or name in _TAKEN else name
        while name in names:
            name += f"_{number}"
        names.append(usual.get(heading, name) if plain(heading) not in _UNDECLARED else "")
    return names


def _column(name: str, cells: list[str]) -> Column:
    """Of the narrowest type that takes every cell. It has a default if a cell is empty."""
    filled = [cell for cell in without_signs(cells) if cell and not is_dash(cell)]
    if name == "copies":
        return Column(int, ... if len(filled) == len(cells) else 1)
    for hint, default in _types(filled) if filled and name != "name" else ():
        with suppress(ValidationError):
            model = _model({"cell": Column(hint)})
            if all(_fits(vars(model.model_validate({"name": "x", "cell": cell}))["cell"]) for cell in set(filled)):
                if len(filled) == len(cells):
                    return Column(hint)
                return Column(Literal[default, *get_args(hint)] if get_origin(hint) is Literal else hint, default)
    if (
        (odd := [cell for cell in filled if not NUMBER.fullmatch(cell)])
        and len(odd) * 2 < len(filled)
        and name != "name"
    ):
        notify(
            f"The column {name!r} is declared as text, which rules cannot read. It has {listed(sorted(set(odd)), 3)}."
        )
    return Column(str, ... if name == "name" else "")


def _types(cells: list[str]) -> Iterator[tuple[Any, Any]]:
    """Those to try, each with the value of an empty cell."""
    yield from ((int, 0), (float, 0.0), (bool, False))
    if sum(bool(NUMBER.fullmatch(cell)) for cell in cells) * 2 > len(cells):
        return
    if not any("," in cell for cell in cells):
        yield list[int], []
    goods = [word for cell in cells for word in re.findall(r"[^\W\d_]{2,}", cell) if plain(word) not in AND]
    if any(map(_SEVERAL.search, cells)) and "or" not in map(plain, goods) and (words := _words(goods)):
        yield list[Literal[words]], []  # type: ignore[valid-type]
    if any(map(str.isalpha, "".join(cells))) and (words := _words(cells)):
        yield Literal[words], NO_WORD


def _words(cells: list[str]) -> tuple[str, ...]:
    """None unless they are few and short, and one of them returns."""
    words = {respelt(plain(cell)): " ".join(cell.lower().split()) for cell in cells}
    return tuple(words.values()) * (
        len(words) < min(len(cells), MOST_WORDS + 1) and max(map(len, cells)) <= LONGEST_WORD
    )


def _fits(value: Any) -> bool:
    if isinstance(value, list):
        return len(value) <= MOST_ITEMS and all(isinstance(each, str) or abs(each) <= LARGEST_ITEM for each in value)
    return isinstance(value, str) or abs(value) <= LARGEST


def _model(columns: dict[str, Column]) -> type[Row]:
    fields: dict[str, Any] = {
        name: (each.hint, Field(each.default, alias=each.alias)) for name, each in columns.items()
    }
    return create_model("Card", __base__=Row, **fields)


def _source_of(hint: Any) -> str:
    if get_origin(hint) is Literal:
        return f"Literal[{', '.join(map(literal, get_args(hint)))}]"
    return f"list[{_source_of(get_args(hint)[0])}]" if get_origin(hint) is list else str(hint.__name__)
