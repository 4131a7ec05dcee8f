"""Finds the row of headings in a grid, and the cells under each heading."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from simlab.config.reading.column_names import NOTES, column_for, count_columns, is_loose, slip_for, why_needed
from simlab.config.reading.files import Grid, Unreadable, top_rows
from simlab.errors import BadInput, plain
from simlab.notices import listed, notify

Note = Callable[..., None]
"""Takes a mistake, as `Draft.note` does."""
MayHead = Callable[[list[str], str], bool]
_PASSED_OVER = "-"
"""In place of a heading whose cells are not read. No column can have this name."""


@dataclass(frozen=True)
class HeadedGrid:
    grid: Grid
    origin: str
    at: int
    """The place of the headings, below any title."""
    header: list[str]
    unread: list[str]
    """The headings of the designer's own columns."""

    def lines(self, note: Note, may_head: MayHead) -> Iterator[tuple[str, dict[str, str]]]:
        """Each row that holds something and can be read: where it is, and its cells by column.

        A row of one text heads the section below it, if `may_head` agrees, given its filled columns and that text.
        """
        filled = [(number, line) for number, line in enumerate(self.grid[self.at + 1 :], self.at + 2) if any(line)]
        sections = {number: text for number, line in filled[:-1] if (text := self._section(line, may_head))}
        if sections:
            taken = ", ".join(f"row {number} ({text[:60]!r})" for number, text in list(sections.items())[:12])
            notify(f"{self.origin}: Taken as headings, and not read: {taken}{' and more' * (len(sections) > 12)}.")
        for number, line in filled:
            if number in sections or line == self.grid[self.at]:
                continue
            where, cells = f"{self.origin}, row {number}", self._cells(line)
            stray = [cell for at, cell in enumerate(line) if cell and not "".join(self.header[at : at + 1])]
            faults = [f"{where}, column {name}: {cell}" for name, cell in cells.items() if isinstance(cell, Unreadable)]
            if stray:
                faults.append(
                    f"{where}: {stray[0][:80]!r} has no column heading. Name it, or quote a cell that has commas."
                )
            for fault in faults:
                note(fault, loses_rows=True)
            if any(cells.values()) and not faults:
                yield where, cells

    def refuse_rows_above(self, is_row: Callable[[dict[str, str]], bool]) -> None:
        """Sorting a sheet can move its headings down, and the rows above them must not pass for a title."""
        for number, line in enumerate(self.grid[: self.at], 1):
            if sum(map(bool, line)) > 1 and is_row(self._cells(line)):
                raise BadInput(
                    f"{self.origin}, row {number} is above the headings in row {self.at + 1}. Move it below."
                )

    def _section(self, line: list[str], may_head: MayHead) -> str:
        """A merged cell repeats its text in every column."""
        texts, cells = set(filter(None, line)), self._cells(line)
        given = [name for name, cell in cells.items() if cell]
        text = texts.pop()
        if texts or not given or isinstance(text, Unreadable) or not any(map(str.isalpha, text)):
            return ""
        return text if may_head(given, text) else ""

    def _cells(self, line: list[str]) -> dict[str, str]:
        padded = [*line, *[""] * len(self.header)]
        return {name: cell for name, cell in zip(self.header, padded, strict=False) if name not in ("", _PASSED_OVER)}


def sheet_of(note: Note, grid: Grid, origin: str, columns: Sequence[str], needed: Sequence[str]) -> HeadedGrid:
    """A misspelt heading is noted as a mistake, and then read as the nearest, so that its cells are checked too."""
    counts = {at: count_columns(row, columns) for at, row in top_rows(grid)}
    if not any(counts.values()):
        raise BadInput(f"{origin} has no row of column headings. Add the columns: {', '.join(columns)}.")
    at = max(counts, key=counts.__getitem__)
    where = f"{origin}, row {at + 1}"
    header, unread = _header(note, grid[at], where, columns)
    if missing := [column for column in needed if column not in header]:
        hint = f" These are not read: {listed(unread)}." * bool(unread)
        raise BadInput(f"{where}: Add the column{'s' * (len(missing) > 1)} {', '.join(map(repr, missing))}.{hint}")
    if unread:
        notify(f"{origin}: Not read: the column{'s' * (len(unread) > 1)} {listed(unread)}.")
    return HeadedGrid(grid, origin, at, header, unread)


def _header(note: Note, cells: list[str], where: str, columns: Sequence[str]) -> tuple[list[str], list[str]]:
    """The column under each heading, and the designer's own headings."""
    exact, unread = set(map(plain, cells)).intersection(columns), []
    # Beside `name`, `title` is a column of the designer's own. Beside `copies`, `count` can only be a second one.
    meant = [column_for(cell, columns) for cell in cells]
    header = [
        "" if not column or (column in exact and is_loose(cell, column)) else column
        for cell, column in zip(cells, meant, strict=True)
    ]
    for place, (cell, column) in enumerate(zip(cells, list(header), strict=True)):
        if column and header.count(column) > 1:
            twins = dict.fromkeys(each for each, same in zip(cells, header, strict=True) if same == column)
            raise BadInput(f"{where}: The column {' or '.join(map(repr, twins))} is there twice. Remove one.")
        if column and is_loose(cell, column):
            notify(f"{where}: The column {cell!r} is read as {column!r}.")
        if column or not plain(cell):
            continue
        header[place] = _PASSED_OVER
        if plain(cell) in NOTES:
            continue
        if reason := why_needed(cell, columns):
            note(f"{where}: {reason}")
        elif near := slip_for(cell, columns, header):
            note(f"{where}: Unknown column {cell[:80]!r}. Did you mean {near!r}? If it is your own, call it 'notes'.")
            header[place] = _PASSED_OVER if near in header else near
        else:
            unread.append(cell)
    return header, unread
