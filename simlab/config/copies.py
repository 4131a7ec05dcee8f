"""A folder or a workbook: a copy of the config, or of some of it, whose tables and maps replace those below."""

import difflib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from simlab.config import files, settings, sheets
from simlab.config.config import MAPS
from simlab.config.draft import Draft
from simlab.config.headings import NOTES
from simlab.config.workbook import read_workbook
from simlab.errors import BadInput, match, plain, suggest

SETTINGS = "game"
SETTINGS_FILE = f"{SETTINGS}.toml"
GUIDE = "guide"
TABLE_SUFFIXES = (".csv", ".tsv")
WORKBOOK_SUFFIXES = (".xlsx", ".xlsm")


@dataclass(frozen=True)
class Part:
    """A file or a sheet. Its `name` is a table's, a map's key, or SETTINGS."""

    name: str
    origin: str
    apply: Callable[[], None]


class Copy:
    def __init__(self, draft: Draft) -> None:
        self.draft, self.parts = draft, dict[str, Part]()
        self.maps = [f"{MAPS}.{name}" for name in draft.schema.maps]

    def apply(self, path: Path) -> None:
        before = len(self.draft.mistakes)
        if path.is_dir():
            self._add_folder(path)
        else:
            self._add_workbook(path)
        if not self.parts and len(self.draft.mistakes) == before:
            raise BadInput(f"{path} holds no {SETTINGS_FILE} and no tables. Is it the right one?")
        # Settings go last, as their keys and marks may name the tables' rows.
        for part in sorted(self.parts.values(), key=lambda part: part.name == SETTINGS):
            with self.draft.noting(loses_rows=True):
                part.apply()

    def _add(self, name: str, origin: str, apply: Callable[[], None]) -> None:
        if name in self.parts:
            raise BadInput(f"{self.parts[name].origin} and {origin} both give {name}. Move one of them away.")
        self.parts[name] = Part(name, origin, apply)

    def _add_folder(self, folder: Path) -> None:
        unread = []
        for path in _files_in(folder):
            with self.draft.noting(loses_rows=True):
                if not self._add_file(path, in_maps=path.parent != folder):
                    unread.append(path)
        # A file that is named like a part, and has no readable twin, was meant to be read.
        for path in unread:
            name = plain(path.name.partition(".")[0])
            name = f"{MAPS}.{name}" if name in self.draft.schema.maps else name
            if path.is_dir():
                if self.maps and difflib.get_close_matches(name, [MAPS], cutoff=0.8):
                    self.draft.note(f"{path} is not read. Maps go in a folder called {MAPS}.", loses_rows=True)
            elif (
                path.suffix != ".py"
                and name in (SETTINGS, *self.draft.schema.tables, *self.maps)
                and name not in self.parts
            ):
                self.draft.note(f"{path} is not read. Save it as {file_name(name)}.", loses_rows=True)

    def _add_file(self, path: Path, in_maps: bool) -> bool:
        schema, suffix, where = self.draft.schema, path.suffix.lower(), str(path)
        if path.is_dir() or plain(path.stem) in set(NOTES) - set(schema.tables):
            return False
        if in_maps:
            if suffix != ".txt":
                return False
            key = f"{MAPS}.{match(path.stem, schema.maps, f'map in {path.parent}:')}"
            self._add(key, where, lambda: self._set_map(key, files.read_text(path), where))
        elif suffix in TABLE_SUFFIXES or (suffix == ".txt" and plain(path.stem) in schema.tables):
            table = match(path.stem, schema.tables, f"table in {path.parent}:")
            columns = sheets.columns_of(schema.tables[table])
            self._add(
                table, where, lambda: sheets.replace_table(self.draft, table, files.read_csv(path, columns), where)
            )
        elif suffix == ".toml":
            match(path.name, [SETTINGS_FILE], f"file in {path.parent}:")
            self._add(SETTINGS, where, lambda: self._set_settings(settings.from_toml(path)))
        elif suffix in WORKBOOK_SUFFIXES:
            self._add_workbook(path)
        else:
            return False
        return True

    def _add_workbook(self, path: Path) -> None:
        names = [SETTINGS, *self.draft.schema.tables, *self.maps]
        grids = {title: grid for title, grid in read_workbook(path).items() if any(grid)}
        for title, grid in grids.items():
            name, where = plain(title), f"{path}, sheet {title}"
            if name not in names and len(grids) == 1 and plain(path.stem) in names:
                name = plain(path.stem)
            with self.draft.noting(loses_rows=True):
                if name in names:
                    self._add(name, where, partial(self._apply_sheet, name, grid, where))
                elif name not in (GUIDE, "readme", "read_me", *NOTES):
                    raise BadInput(f"{path}: Unknown sheet {title!r}. {suggest(title, [*names, 'notes'])}")

    def _apply_sheet(self, name: str, grid: files.Grid, where: str) -> None:
        if name in self.maps:
            self._set_map(name, "\n".join(_map_lines(grid, where)), where)
            return
        grid = [[cell if isinstance(cell, files.Unreadable) else cell.strip() for cell in row] for row in grid]
        if name == SETTINGS:
            self._set_settings(settings.from_grid(self.draft, grid, where))
        else:
            sheets.replace_table(self.draft, name, grid, where)

    def _set_map(self, key: str, text: str, where: str) -> None:
        self.draft.set(key, text, where)

    def _set_settings(self, given: settings.Settings) -> None:
        settings.apply(self.draft, given, copy_of=[key for key in self.maps if key in self.parts])


def file_name(part: str) -> str:
    """Where a folder keeps a part."""
    if part == SETTINGS:
        return SETTINGS_FILE
    return f"{part.replace('.', '/')}.txt" if part.startswith(f"{MAPS}.") else f"{part}.csv"


def _files_in(folder: Path, with_maps: bool = True) -> Iterator[Path]:
    try:
        found = sorted(path for path in folder.iterdir() if not path.name.startswith((".", "~")))
    except OSError as error:
        raise BadInput(f"Cannot read {folder}: {error.strerror}. Check the path.") from None
    for path in found:
        if with_maps and path.name.lower() == MAPS and path.is_dir():
            yield from _files_in(path, with_maps=False)
        else:
            yield path


def _map_lines(grid: files.Grid, where: str) -> Iterator[str]:
    """A line may be in one cell, or spread over a row of them."""
    for number, row in enumerate(grid, 1):
        if faults := [cell for cell in row if isinstance(cell, files.Unreadable)]:
            raise BadInput(f"{where}, row {number}: {faults[0]}")
        filled = [at for at, cell in enumerate(row) if cell]
        if filled and filled[-1] - filled[0] >= len(filled):
            raise BadInput(f"{where}, row {number}: A square's cell is empty. Fill it in.")
        yield " ".join(row[at] for at in filled)
