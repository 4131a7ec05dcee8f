"""A grid of cells becomes rows of a table, which replace that table or patch it."""

import difflib
import re
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

from pydantic import ValidationError

from simlab.config.config import is_under, row_key
from simlab.config.layering.draft import REMOVE, Draft, spelling
from simlab.config.reading.files import Grid
from simlab.config.reading.headings import sheet_of
from simlab.config.schema import Table, as_flag, as_number
from simlab.errors import BadInput, match, plain, suggest

STAND_IN = "stand_in"
EMPTY = '""'
"""A cell that sets a value to nothing, where an empty cell would leave it alone or give it its default."""
_EVERY_CELL = ("all", "yes", "true", "x")
_NO_CELL = ("none", "no", "false")


@dataclass(frozen=True)
class SheetRow:
    key: str
    cells: dict[str, str]
    origin: str


def columns_of(spec: Table) -> set[str]:
    return {*spec.row.model_fields, STAND_IN, REMOVE}


def replace_table(draft: Draft, table: str, grid: Grid, origin: str) -> None:
    spec = draft.schema.tables[table]
    needed = [column for column, info in spec.row.model_fields.items() if info.is_required()]
    rows = _rows(draft, table, grid, origin, needed)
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
    for row in _rows(draft, table, grid, origin, list(spec.key)):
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


def _rows(draft: Draft, table: str, grid: Grid, origin: str, needed: list[str]) -> list[SheetRow]:
    spec = draft.schema.tables[table]
    sheet = sheet_of(draft.note, grid, origin, [*spec.row.model_fields, STAND_IN, REMOVE], needed)
    values = set(spec.row.model_fields) - set(spec.key)
    if sheet.unread and values and set(sheet.header).isdisjoint({*values, STAND_IN, REMOVE}):  # it would change nothing
        raise BadInput(
            f"{origin}: Unknown column {sheet.unread[0]!r}. {suggest(sheet.unread[0], spec.row.model_fields)}"
        )
    sheet.refuse_rows_above(lambda cells: _could_be_a_row(spec, cells))
    rows: dict[str, SheetRow] = {}
    named = {plain(cell) for line in grid for cell in line}
    for where, cells in sheet.lines(draft.note, partial(_may_head, draft, table, named)):
        cells.update({name: _whole(cells[name]) for name in spec.key if spec.row.model_fields[name].annotation is int})
        key = row_key(cells, spec.key)
        if blank := [column for column in spec.key if not cells[column]]:
            draft.note(f"{where}, column {blank[0]}: The cell is empty, and it names the row.", loses_rows=True)
        elif key in rows:
            draft.note(f"{where}: {key!r} is in {rows[key].origin} too. Rename or remove one.", loses_rows=True)
        else:
            rows[key] = SheetRow(key, cells, where)
    found = list(rows.values())
    if _ends_in_totals(found):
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


def _ends_in_totals(rows: list[SheetRow]) -> bool:
    if len(rows) < 2 or not re.search(r"(^|[._])(totals?|sum):?($|\.)", rows[-1].key):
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
