"""A grid of cells becomes rows of a table, which replace that table or patch it."""

import difflib
import re
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import count
from typing import Any

from pydantic import ValidationError

from simlab.config.config import is_under, row_key
from simlab.config.layering.draft import Draft, spelling
from simlab.config.reading.cells import is_dash, literal, without_signs
from simlab.config.reading.column_names import REMOVE
from simlab.config.reading.files import Grid
from simlab.config.reading.headings import HeadedGrid, in_brief, sheet_of
from simlab.config.schema import MAX_NAME, Level, Table, as_flag, as_number, holds_text
from simlab.errors import BadInput, match, plain, suggest
from simlab.notices import notify

STAND_IN = "stand_in"
EMPTY = '""'
"""A cell that sets a value to nothing, where an empty cell would leave it alone or give it its default."""
_EVERY_CELL = ("all", "yes", "true", "x")
_NO_CELL = ("none", "no", "false")
Lines = dict[str, dict[str, str]]
"""The cells of each row by column, under where the row is."""


@dataclass(frozen=True)
class SheetRow:
    key: str
    cells: dict[str, str]
    origin: str


def columns_of(spec: Table) -> set[str]:
    return {*spec.row.model_fields, *_aliases(spec), STAND_IN, REMOVE}


def replace_table(draft: Draft, table: str, grid: Grid, origin: str) -> None:
    spec = draft.schema.tables[table]
    fields, can_name = spec.row.model_fields, spec.key == ("name",) and not spec.own_name
    needed = [column for column, info in fields.items() if info.is_required() and not (can_name and column == "name")]
    sheet = _sheet(draft, spec, grid, origin, needed)
    # A level's `target` and `changes` are simlab's columns, which a designer never asked for.
    unasked = {*sheet.header, *spec.key, spec.own_name, *(Level.model_fields if issubclass(spec.row, Level) else ())}
    if absent := {
        name: info.get_default(call_default_factory=True) for name, info in fields.items() if name not in unasked
    }:
        given = ", ".join(f"{name} = {literal(value)}" for name, value in absent.items())
        notify(f"{origin} has no column {' or '.join(map(repr, absent))}, so every row has {given}.")
    lines = _lines(draft, table, sheet)
    if can_name:
        _name_rows(spec, sheet, lines)
    rows = _rows(draft, spec, sheet, lines)
    draft.tables[table] = []
    draft.origins = {key: where for key, where in draft.origins.items() if not is_under(key, table)}
    draft.added = {key: hint for key, hint in draft.added.items() if not is_under(key, table)}
    draft.removed = {key for key in draft.removed if not is_under(key, table)}
    draft.origins[table] = origin
    for row in rows:
        if _removes(draft, row):
            draft.removed.add(f"{table}.{row.key}")
            continue
        draft.tables[table].append(_values(row.cells))
        _locate(draft, table, row, list(spec.row.model_fields), whole=True)
        _mark(draft, table, row, draft.tables[table][-1])


def patch_table(draft: Draft, table: str, grid: Grid, origin: str) -> None:
    """Rows are matched by name, and an empty cell leaves the value as it was."""
    spec, before = draft.schema.tables[table], len(draft.tables.get(table, []))
    sheet = _sheet(draft, spec, grid, origin, list(spec.key))
    for row in _rows(draft, spec, sheet, _lines(draft, table, sheet)):
        old, values = draft.find_row(table, row.key), _values(row.cells)
        try:
            if _removes(draft, row):
                draft.remove_row(table, row.key)
                continue
            if old is None:
                draft.add_row(table, values, row.origin)
            else:
                old.update({column: value for column, value in values.items() if column not in spec.key})
        except BadInput as error:
            draft.note(f"{row.origin}: {error}")
            continue
        _locate(draft, table, row, list(values), whole=old is None)
        _mark(draft, table, row, old or values)
    if len(draft.tables.get(table, [])) != before:
        draft.origins[table] = origin


def _aliases(spec: Table) -> dict[str, str]:
    return {plain(info.alias): column for column, info in spec.row.model_fields.items() if info.alias}


def _sheet(draft: Draft, spec: Table, grid: Grid, origin: str, needed: list[str]) -> HeadedGrid:
    marks = (STAND_IN, REMOVE)
    sheet = sheet_of(draft.note, grid, origin, [*spec.row.model_fields, *marks], needed, marks, _aliases(spec))
    values = set(spec.row.model_fields) - set(spec.key)
    if sheet.unread and values and set(sheet.header).isdisjoint({*values, STAND_IN, REMOVE}):  # it would change nothing
        raise BadInput(
            f"{origin}: Unknown column {sheet.unread[0]!r}. {suggest(sheet.unread[0], spec.row.model_fields)}"
        )
    sheet.refuse_rows_above(lambda cells: _could_be_a_row(spec, cells))
    return sheet


def _lines(draft: Draft, table: str, sheet: HeadedGrid) -> Lines:
    """Without the dashes and signs that their columns do not take."""
    spec, named = draft.schema.tables[table], {plain(cell) for line in sheet.grid for cell in line}
    lines, read_as = dict(sheet.lines(draft.note, partial(_may_head, draft, table, named))), dict[object, str]()
    for column in (column for column in spec.row.model_fields if column in sheet.header):
        typed = [cells[column] for cells in lines.values()]
        bare = typed if holds_text(spec.row, column) else without_signs(typed)
        for cells, cell, meant in zip(lines.values(), typed, bare, strict=True):
            if (meant := "" if is_dash(cell) else meant) != cell and _refuses(spec, column, cell):
                cells[column] = meant
                read_as.setdefault((column, bool(meant)), f"{cell!r} as {meant or 'empty'} in {column}")
    if read_as:
        notify(f"{sheet.origin}: Read {in_brief(list(read_as.values()))}, and so each cell like that.")
    return lines


def _refuses(spec: Table, column: str, cell: str) -> bool:
    try:
        spec.row.model_validate({column: cell})
    except ValidationError as invalid:
        return any(error["loc"][:1] == (column,) for error in invalid.errors())
    return False


def _name_rows(spec: Table, sheet: HeadedGrid, lines: Lines) -> None:
    """By their numbers, if they have no names. A name that returns gets a number too."""
    if lines and "name" not in sheet.header:
        names = [f"{spec.row.__name__} {number:0{len(str(len(lines)))}}" for number in range(1, len(lines) + 1)]
        lines.update({where: lines[where] | {"name": name} for where, name in zip(lines, names, strict=True)})
        notify(f"{sheet.origin} has no column 'name', so its rows are called {names[0]!r} to {names[-1]!r}.")
    taken, seen, given = {plain(cells["name"]) for cells in lines.values()}, dict[str, dict[str, str]](), []
    for where, cells in lines.items():
        first = seen.setdefault(plain(name := cells["name"]), cells)
        # Where a column counts the copies, the very same row again was more likely pasted twice.
        if name and first is not cells and not (first == cells and "copies" in cells and not sheet.unread):
            numbered = (f"{name[: MAX_NAME - 5]} {number}" for number in count(2))
            cells["name"] = next(each for each in numbered if plain(each) not in taken)
            taken.add(plain(cells["name"]))
            given.append(f"{where.rpartition(', ')[2]} is called {cells['name']!r}")
    if given:
        notify(f"{sheet.origin}: An earlier row has the same name, so {in_brief(given)}.")


def _rows(draft: Draft, spec: Table, sheet: HeadedGrid, lines: Lines) -> list[SheetRow]:
    rows: dict[str, SheetRow] = {}
    for where, cells in lines.items():
        cells.update({name: _whole(cells[name]) for name in spec.key if spec.row.model_fields[name].annotation is int})
        key = row_key(cells, spec.key)
        if blank := [column for column in spec.key if not cells[column]]:
            draft.note(f"{where}, column {blank[0]}: The cell is empty, and it names the row.", loses_rows=True)
        elif key in rows:
            draft.note(f"{where}: {key!r} is in {rows[key].origin} too. Rename or remove one.", loses_rows=True)
        else:
            rows[key] = SheetRow(key, cells, where)
    found = list(rows.values())
    if _ends_in_totals(found, sheet):
        draft.note(f"{found.pop().origin}: This row adds up the others. Remove it.")
    return found


def _may_head(draft: Draft, table: str, named: set[str], columns: list[str], text: str) -> bool:
    """Not if it is a whole row as it stands, or names a known row, or nearly names one that the sheet lacks."""
    spec = draft.schema.tables[table]
    with suppress(ValidationError):
        spec.row.model_validate(_values(dict.fromkeys(columns, text)))
        return False
    known = {row_key(row, spec.key) for row in draft.tables.get(table, [])}
    # Buildings is a heading, though there be a Building 1.
    near = set(difflib.get_close_matches(plain(text), [key for key in known if not key[-1:].isdigit()], cutoff=0.8))
    return plain(text) not in known and near <= named


def _ends_in_totals(rows: list[SheetRow], sheet: HeadedGrid) -> bool:
    last = next(filter(any, reversed(sheet.grid)))
    if len(rows) < 2 or not any(
        re.search(r"(^|[._])(totals?|sum):?($|\.)", plain(cell)) for cell in (rows[-1].key, *last)
    ):
        return False
    columns = ([_whole(row.cells[column]) or "0" for row in rows] for column in rows[-1].cells)
    numbers = (list(map(int, cells)) for cells in columns if all(re.fullmatch(r"\d{1,9}", cell) for cell in cells))
    return any(0 < last == sum(rest) for *rest, last in numbers)


def _could_be_a_row(spec: Table, cells: dict[str, str]) -> bool:
    try:
        spec.row.model_validate(_values(cells))
    except ValidationError as invalid:
        return all(error["type"] == "missing" and error["loc"][0] not in cells for error in invalid.errors())
    return True


def _whole(cell: str) -> str:
    """A number that names a row is spelt one way in its keys, however it was saved."""
    with suppress(ValueError):
        if (number := float(as_number(cell))).is_integer():
            return str(int(number))
    return cell


def _values(cells: dict[str, str]) -> dict[str, Any]:
    given = {column: cell for column, cell in cells.items() if cell and column not in (STAND_IN, REMOVE)}
    return {column: "" if cell == EMPTY else cell for column, cell in given.items()}


def _locate(draft: Draft, table: str, row: SheetRow, columns: list[str], whole: bool) -> None:
    key = f"{table}.{row.key}"
    draft.origins.update({f"{key}.{column}": f"{row.origin}, column {column}" for column in columns})
    if whole:
        draft.origins[key] = row.origin


def _removes(draft: Draft, row: SheetRow) -> bool:
    try:
        return as_flag(row.cells.get(REMOVE, ""))
    except ValueError as error:
        draft.note(f"{row.origin}, column {REMOVE}: {error}")
        return False


def _mark(draft: Draft, table: str, row: SheetRow, values: dict[str, Any]) -> None:
    """A `stand_in` cell is the user's word on the cells beside it. Without that column the old marks stay."""
    if STAND_IN not in row.cells:
        return
    columns, prefix = list(draft.schema.tables[table].row.model_fields), f"{table}.{row.key}."
    try:
        marked = {prefix + column for column in _marked(row.cells[STAND_IN], columns)}
    except BadInput as error:
        draft.note(f"{row.origin}, column {STAND_IN}: {error}")
        return
    # An empty cell of a patch says nothing about the value that it leaves in place.
    shown = {
        prefix + name: values.get(name) for name, cell in row.cells.items() if cell or not spelling(values.get(name))
    }
    draft.confirm({key: value for key, value in shown.items() if key in draft.stand_ins and key not in marked})
    draft.stand_ins |= marked


def _marked(cell: str, columns: list[str]) -> list[str]:
    if plain(cell) in _EVERY_CELL + _NO_CELL and plain(cell) not in columns:
        return columns if plain(cell) in _EVERY_CELL else []
    return [match(word, columns, "column") for word in re.split(r"[\s,;]+", cell) if word]
