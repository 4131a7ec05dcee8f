"""Finds the row of headings in a grid, and the cells under each heading."""

import difflib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from simlab.config.draft import Draft
from simlab.config.files import Grid, Unreadable, count_columns, top_rows
from simlab.errors import BadInput, plain, suggest

NOTES = ("note", "notes", "comment", "comments", "remark", "remarks")
_PASSED_OVER = "-"
"""In place of a heading whose cells are not read. No column can have this name."""


@dataclass(frozen=True)
class Sheet:
    grid: Grid
    origin: str
    at: int
    """The place of the headings, below any title."""
    header: list[str]

    def lines(self, draft: Draft) -> Iterator[tuple[str, dict[str, str]]]:
        """Each row that holds something and can be read: where it is, and its cells by column."""
        for number, line in enumerate(self.grid[self.at + 1 :], self.at + 2):
            if not any(line) or line == self.grid[self.at]:
                continue
            where, cells = f"{self.origin}, row {number}", self._cells(line)
            stray = [cell for at, cell in enumerate(line) if cell and not "".join(self.header[at : at + 1])]
            faults = [f"{where}, column {name}: {cell}" for name, cell in cells.items() if isinstance(cell, Unreadable)]
            if stray:
                faults.append(
                    f"{where}: {stray[0][:80]!r} has no column heading. Name it, or quote a cell that has commas."
                )
            for fault in faults:
                draft.note(fault, loses_rows=True)
            if any(cells.values()) and not faults:
                yield where, cells

    def refuse_rows_above(self, is_row: Callable[[dict[str, str]], bool]) -> None:
        """Sorting a sheet can move its headings down, and the rows above them must not pass for a title."""
        for number, line in enumerate(self.grid[: self.at], 1):
            if sum(map(bool, line)) > 1 and is_row(self._cells(line)):
                raise BadInput(
                    f"{self.origin}, row {number} is above the headings in row {self.at + 1}. Move it below."
                )

    def _cells(self, line: list[str]) -> dict[str, str]:
        padded = [*line, *[""] * len(self.header)]
        return {name: cell for name, cell in zip(self.header, padded, strict=False) if name not in ("", _PASSED_OVER)}


def sheet_of(draft: Draft, grid: Grid, origin: str, columns: Sequence[str], needed: Sequence[str]) -> Sheet:
    """A misspelt heading is noted as a mistake, and then read as the nearest, so that its cells are checked too."""
    counts = {at: count_columns(row, set(columns)) for at, row in top_rows(grid)}
    if not any(counts.values()):
        raise BadInput(f"{origin} has no row of column headings. Start it with: {', '.join(columns)}.")
    at = max(counts, key=counts.__getitem__)
    header, where = [plain(cell) for cell in grid[at]], f"{origin}, row {at + 1}"
    for place, (cell, name) in enumerate(zip(grid[at], list(header), strict=True)):
        if name in NOTES and name not in columns:
            header[place] = _PASSED_OVER
        elif name and name not in columns:
            near = difflib.get_close_matches(name[:80], [each for each in columns if each not in header], n=1)
            draft.note(f"{where}: Unknown column {cell[:80]!r}. {suggest(cell[:80], [*columns, 'notes'])}")
            header[place] = near[0] if near else _PASSED_OVER
        elif name and header.count(name) > 1:
            raise BadInput(f"{where}: The column {cell!r} is there twice. Remove one.")
    if missing := [column for column in needed if column not in header]:
        raise BadInput(f"{where}: Add the column{'s' * (len(missing) > 1)} {', '.join(map(repr, missing))}.")
    return Sheet(grid, origin, at, header)
