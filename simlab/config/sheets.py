"""A grid of cells becomes rows of a table, which replace that table or patch it."""

import re
from dataclasses import dataclass
from typing import Any

from simlab.config.config import row_key
from simlab.config.draft import REMOVE, Draft
from simlab.config.files import Grid, count_columns
from simlab.config.schema import Table, as_flag
from simlab.errors import BadInput, match, plain, suggest

STAND_IN = "stand_in"
_NOTES = ("note", "notes", "comment", "comments", "remark", "remarks")


@dataclass(frozen=True)
class SheetRow:
    key: str
    cells: dict[str, str]
    origin: str


def columns_of(spec: Table) -> set[str]:
    return {*spec.row.model_fields, STAND_IN, REMOVE}


def replace_table(draft: Draft, table: str, grid: Grid, origin: str) -> None:
    rows = _rows(draft.schema.tables[table], grid, origin)
    draft.tables[table] = []
    draft.origins = {key: where for key, where in draft.origins.items() if not key.startswith(table + ".")}
    draft.origins[table] = origin
    for row in rows:
        if not _removes(row):
            draft.tables[table].append(_values(row))
            draft.origins[f"{table}.{row.key}"] = row.origin
            _mark(draft, table, row)


def patch_table(draft: Draft, table: str, grid: Grid, origin: str) -> None:
    """Rows are matched by name, and an empty cell leaves the value as it was."""
    spec, known = draft.schema.tables[table], draft.tables[table]
    for row in _rows(spec, grid, origin):
        key, old = f"{table}.{row.key}", draft.find_row(table, row.key)
        unknown = f"The {table} table has no row {row.key!r}. {suggest(row.key, [row_key(r, spec.key) for r in known])}"
        if _removes(row):
            if old is None:
                raise BadInput(f"{row.origin}: {unknown}")
            known.remove(old)
        elif old is None:
            known.append(_values(row))
            draft.origins[key], draft.added[key] = row.origin, f"({row.origin}) {unknown}"
        else:
            changes = {column: value for column, value in _values(row).items() if column not in spec.key}
            old.update(changes)
            draft.origins.update({f"{key}.{column}": row.origin for column in changes})
        _mark(draft, table, row)


def _rows(spec: Table, grid: Grid, origin: str) -> list[SheetRow]:
    at, header = _header(spec, grid, origin)
    rows: dict[str, SheetRow] = {}
    for number, line in enumerate(grid[at + 1 :], at + 2):
        where = f"{origin}, row {number}"
        cells = {column: cell for column, cell in zip(header, line, strict=False) if column and column not in _NOTES}
        if stray := [cell for i, cell in enumerate(line) if cell and (i >= len(header) or not header[i])]:
            raise BadInput(f"{where}: {stray[0]!r} has no column heading. Name it, or quote a cell that has commas.")
        if not any(cells.values()) or line == grid[at]:
            continue
        if blank := [column for column in spec.key if not cells.get(column)]:
            raise BadInput(f"{where}, column {blank[0]}: The cell is empty, and it names the row.")
        cells.update({column: re.sub(r"^(\d+)[.,]0+$", r"\1", cells[column]) for column in spec.key})
        key = row_key(cells, spec.key)
        if key in rows:
            raise BadInput(f"{where}: {key!r} is in {rows[key].origin} too. Rename or remove one.")
        rows[key] = SheetRow(
            key, {column: cells.get(column, "") for column in header if column in columns_of(spec)}, where
        )
    return list(rows.values())


def _header(spec: Table, grid: Grid, origin: str) -> tuple[int, list[str]]:
    """Where the headings are, below any title, and what they say."""
    columns = columns_of(spec)
    counts = [count_columns(row, columns) for row in grid]
    if not any(counts):
        raise BadInput(f"{origin} has no row of column headings. Start it with: {', '.join(spec.row.model_fields)}.")
    at = counts.index(max(counts))
    header, where = [plain(cell) for cell in grid[at]], f"{origin}, row {at + 1}"
    for cell, name in zip(grid[at], header, strict=True):
        if name and name not in columns and name not in _NOTES:
            raise BadInput(f"{where}: Unknown column {cell!r}. {suggest(cell, [*sorted(columns), 'notes'])}")
        if name and header.count(name) > 1:
            raise BadInput(f"{where}: The column {cell!r} is there twice. Remove one.")
    if missing := [column for column in spec.key if column not in header]:
        raise BadInput(f"{where}: Add the column {missing[0]!r}, which names the rows.")
    return at, header


def _values(row: SheetRow) -> dict[str, Any]:
    return {column: cell for column, cell in row.cells.items() if cell and column not in (STAND_IN, REMOVE)}


def _removes(row: SheetRow) -> bool:
    try:
        return as_flag(row.cells.get(REMOVE, ""))
    except ValueError as error:
        raise BadInput(f"{row.origin}, column {REMOVE}: {error}") from None


def _mark(draft: Draft, table: str, row: SheetRow) -> None:
    """A `stand_in` cell is the user's word on the cells beside it. Without that column the old marks stay."""
    if STAND_IN not in row.cells:
        return
    columns, prefix = draft.schema.tables[table].row.model_fields, f"{table}.{row.key}."
    try:
        marked = [match(word, columns, "column") for word in re.split(r"[\s,;]+", row.cells[STAND_IN]) if word]
    except BadInput as error:
        raise BadInput(f"{row.origin}, column {STAND_IN}: {error}") from None
    draft.stand_ins -= {prefix + column for column in row.cells}
    draft.stand_ins |= {prefix + column for column in marked}
