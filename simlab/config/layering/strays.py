"""Files and sheets that are named after no part of the config: some are slips, and most are the designer's own."""

import difflib
import re
from collections.abc import Callable, Collection
from contextlib import suppress

from simlab.config.layering import sheets
from simlab.config.layering.draft import Draft
from simlab.config.reading import files
from simlab.errors import BadInput, match, plain, respelt

_OR_ELSE = "or if they are not in the game, call it 'notes'."


def part_named(title: str, parts: Collection[str]) -> str | None:
    """Google Sheets names a download `BOOK - SHEET`, and a browser adds ` (1)` to the second."""
    for name in (title, re.sub(r" ?\(\d+\)$", "", title).rpartition(" - ")[2]):
        with suppress(BadInput):
            return match(name, parts, "part")
    return None


def why_wanted(draft: Draft, title: str, parts: Collection[str], read: Callable[[], files.Grid]) -> str:
    """What to do with a stray that looks meant to be read. Empty if it does not."""
    name = respelt(plain(title.rpartition(" - ")[2]))
    near = difflib.get_close_matches(name, parts, n=1, cutoff=0.75)
    near += [part for part in parts if sorted(part) == sorted(name)]
    try:
        grid = read()
    except BadInput:
        grid = []
    fits = {table: _fit(draft, table, grid) for table in draft.schema.tables}
    if table := max(filter(fits.__getitem__, fits), key=fits.__getitem__, default=None):
        hint = f"Did you mean {near[0]!r}? " if near else ""
        return f"{hint}It has the columns of {table!r}: move its rows there, {_OR_ELSE}"
    if near:
        return f"Did you mean {near[0]!r}? If it is your own, call it 'notes'."
    keys = draft.values()
    if any(len(row) > 1 and row[1] and plain(row[0]) in keys for row in grid):
        return f"It gives values to keys: move those to 'game', {_OR_ELSE}"
    return ""


def _fit(draft: Draft, table: str, grid: files.Grid) -> int:
    """How many of a table's columns head the grid, if that is enough for it to hold the table's rows."""
    spec = draft.schema.tables[table]
    fit = files.best_fit(grid, sheets.columns_of(spec))
    return fit * (fit > len(spec.key) and files.best_fit(grid, spec.key) == len(spec.key))
