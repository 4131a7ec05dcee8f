"""Finds the row of headings in a grid, and the cells under each heading."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

from simlab.config.reading.column_names import (
    NOTES,
    column_for,
    count_columns,
    is_loose,
    name_among,
    slip_for,
    why_needed,
)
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
            taken = in_brief([f"row {number} ({text[:60]!r})" for number, text in sections.items()])
            notify(f"{self.origin}: Taken as headings, and not read: {taken}.")
        alike, bare = dict[str, list[tuple[int, str]]](), []
        for number, line in filled:
            if number in sections or line == self.grid[self.at]:
                continue
            cells, faults = self._cells(line), dict(self._faults(line))
            for kind, fault in faults.items():
                alike.setdefault(kind, []).append((number, fault))
            if any(cells.values()) and not faults:
                yield f"{self.origin}, row {number}", cells
            elif self.unread and not faults:
                bare.append(f"row {number}")
        if bare:
            notify(f"{self.origin}: Left out, with nothing in the columns that are read: {in_brief(bare)}.")
        for (number, fault), *more in alike.values():
            note(f"{self.origin}, row {number}{fault}{likewise([str(row) for row, _ in more])}", loses_rows=True)

    def refuse_rows_above(self, is_row: Callable[[dict[str, str]], bool]) -> None:
        """Sorting a sheet can move its headings down, and the rows above them must not pass for a title."""
        for number, line in enumerate(self.grid[: self.at], 1):
            if sum(map(bool, line)) > 1 and is_row(self._cells(line)):
                raise BadInput(
                    f"{self.origin}, row {number} is above the headings in row {self.at + 1}. Move it below."
                )

    def _faults(self, line: list[str]) -> Iterator[tuple[str, str]]:
        """Each with what it shares with its like in other rows."""
        for name, cell in self._cells(line).items():
            if isinstance(cell, Unreadable):
                yield name + cell, f", column {name}: {cell}"
        if stray := [cell for at, cell in enumerate(line) if cell and not "".join(self.header[at : at + 1])]:
            yield "", f": {stray[0][:80]!r} has no column heading. Name it, or quote a cell that has commas."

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


def in_brief(items: Sequence[str], most: int = 12) -> str:
    return ", ".join(items[:most]) + f" and {len(items) - most} more" * (len(items) > most)


def likewise(rows: Sequence[str]) -> str:
    """So that one message covers the cells of a column that fail alike."""
    return f" Likewise in row{'s' * (len(rows) > 1)} {in_brief(rows)}." * bool(rows)


def sheet_of(
    note: Note,
    grid: Grid,
    origin: str,
    columns: Sequence[str],
    needed: Sequence[str],
    seldom: Collection[str] = (),
    aliases: Mapping[str, str] | None = None,
) -> HeadedGrid:
    """A misspelt heading is noted as a mistake, and then read as the nearest, so that its cells are checked too.

    Most sheets lack the `seldom` columns. `aliases` has columns by other headings, which are in their plain form.
    """
    aliases = aliases or {}
    counts = {at: count_columns(row, [*columns, *aliases]) for at, row in top_rows(grid)}
    if not any(counts.values()):
        raise BadInput(f"{origin} has no row of column headings. Add the columns: {', '.join(columns)}.")
    at = max(counts, key=counts.__getitem__)
    where = f"{origin}, row {at + 1}"
    header, unread = _header(note, [aliases.get(plain(cell), cell) for cell in grid[at]], where, columns, seldom)
    if missing := [column for column in needed if column not in header]:
        hint = f" These are not read: {listed(unread)}." * bool(unread)
        raise BadInput(f"{where}: Add the column{'s' * (len(missing) > 1)} {', '.join(map(repr, missing))}.{hint}")
    if unread:
        notify(f"{origin}: Not read: the column{'s' * (len(unread) > 1)} {listed(unread)}.")
    return HeadedGrid(grid, origin, at, header, unread)


def _header(
    note: Note, cells: list[str], where: str, columns: Sequence[str], seldom: Collection[str]
) -> tuple[list[str], list[str]]:
    """The column under each heading, and the designer's own headings."""
    exact, unread = set(map(plain, cells)).intersection(columns), []
    # Beside `name`, `title` is a column of the designer's own. Beside `copies`, `count` can only be a second one.
    meant = [column_for(cell, columns) for cell in cells]
    header = [
        "" if not column or (column in exact and is_loose(cell, column)) else column
        for cell, column in zip(cells, meant, strict=True)
    ]
    own = [cell for cell, column in zip(cells, header, strict=True) if not column]
    if "name" in columns and "name" not in header and (names := name_among(own)):
        header[cells.index(names)] = "name"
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
        elif near := slip_for(cell, columns, [*header, *seldom]):
            note(f"{where}: Unknown column {cell[:80]!r}. Did you mean {near!r}? If it is your own, call it 'notes'.")
            header[place] = _PASSED_OVER if near in header else near
        else:
            unread.append(cell)
    return header, unread
