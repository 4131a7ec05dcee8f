"""A folder or a workbook: a copy of the config, or of some of it, whose tables and maps replace those below."""

import difflib
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from simlab.config.config import MAPS
from simlab.config.layering import settings, sheets
from simlab.config.layering.draft import Draft
from simlab.config.layering.strays import part_named, why_wanted
from simlab.config.reading import files, workbook
from simlab.config.reading.column_names import NOTES
from simlab.config.reading.workbook import Workbook
from simlab.errors import BadInput, match, plain
from simlab.notices import listed, notify

SETTINGS = "game"
SETTINGS_FILE = f"{SETTINGS}.toml"
GUIDE = "guide"
TABLE_SUFFIXES = (".csv", ".tsv")
_SPREADSHEETS = (".ods", ".fods", ".xls", ".xlsb", ".numbers", ".gsheet")
_NEVER_READ = (GUIDE, "readme", "read_me", *NOTES)


@dataclass(frozen=True)
class FileOrSheet:
    """A file or a sheet. Its `name` is a table's, a map's key, or SETTINGS."""

    name: str
    origin: str
    apply: Callable[[], None]


class FolderLayer:
    def __init__(self, draft: Draft) -> None:
        self.draft, self.parts = draft, dict[str, FileOrSheet]()
        self.maps = [f"{MAPS}.{name}" for name in draft.schema.maps]
        self.names = [SETTINGS, *draft.schema.tables, *self.maps]

    def apply(self, path: Path) -> None:
        before = len(self.draft.mistakes)
        if path.is_dir():
            self._add_folder(path)
        else:
            self._add_workbook(Workbook(path))
        if not self.parts and len(self.draft.mistakes) == before:
            named = f" Name each file or sheet after one of: {', '.join(self.names)}."
            raise BadInput(f"{path} holds no {SETTINGS_FILE} and no tables. Is it the right one?{named}")
        # Settings go last, as their keys and marks may name the tables' rows.
        for part in sorted(self.parts.values(), key=lambda part: part.name == SETTINGS):
            with self.draft.noting(loses_rows=True):
                part.apply()

    def _add(self, name: str, origin: str, apply: Callable[[], None]) -> None:
        if name in self.parts:
            raise BadInput(f"{self.parts[name].origin} and {origin} both give {name}. Move one of them away.")
        self.parts[name] = FileOrSheet(name, origin, apply)

    def _add_folder(self, folder: Path) -> None:
        unread = []
        # A folder often keeps the .ods that its other files were exported from, so those go first.
        for path in sorted(_files_in(folder), key=lambda path: path.suffix.lower() == ".ods"):
            with self.draft.noting(loses_rows=True):
                if not self._add_file(path, in_maps=path.parent != folder):
                    unread.append(path)
        for path in unread:
            self._account_for(path)

    def _account_for(self, path: Path) -> None:
        """A file that is named like a part, and has no readable twin, was meant to be read."""
        name = plain(path.name.partition(".")[0])
        name = f"{MAPS}.{name}" if name in self.draft.schema.maps else name
        if path.is_dir():
            if self.maps and difflib.get_close_matches(name, [MAPS], cutoff=0.8):
                self.draft.note(f"{path} is not read. Maps go in a folder called {MAPS}.", loses_rows=True)
        elif path.suffix != ".py" and name in self.names and name not in self.parts:
            self.draft.note(f"{path} is not read. Save it as {file_name(name)}.", loses_rows=True)
        elif path.suffix.lower() in _SPREADSHEETS and name in self.parts:
            self._tell_of_twin(str(path), name)
        elif path.suffix.lower() in _SPREADSHEETS and name not in NOTES:
            notify(f"{path} is not read. If it holds tables, save it as .xlsx with a sheet named after each.")

    def _tell_of_twin(self, origin: str, name: str) -> None:
        notify(
            f"{origin} is not read, since {self.parts[name].origin} gives {name}. If you have edited the first, export "
            f"it as {file_name(name)} with File, Save As, or keep only one of the two."
        )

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
            if name := part_named(path.stem, self.names):
                self._add(name, where, lambda: self._apply_sheet(name, self._read_csv(path, name), where))
            elif self._is_own(path.stem, partial(self._read_csv, path, ""), f"{path}: Unknown table"):
                notify(f"{path} is not read: it is named after no table.")
        elif suffix == ".toml":
            match(path.name, [SETTINGS_FILE], f"file in {path.parent}:")
            self._add(SETTINGS, where, lambda: self._set_settings(settings.from_toml(path)))
        elif suffix == ".ods":
            return self._add_ods(path)
        elif suffix in workbook.SUFFIXES:
            self._add_workbook(Workbook(path))
        else:
            return False
        return True

    def _read_csv(self, path: Path, name: str) -> files.Grid:
        specs = [spec for table, spec in self.draft.schema.tables.items() if name in (table, "")]
        columns = set().union(*map(sheets.columns_of, specs), settings.SHEET_COLUMNS[:2] * (name in (SETTINGS, "")))
        return files.read_csv(path, columns)

    def _add_ods(self, path: Path) -> bool:
        """It gives the parts that no other file does. False if there are none."""
        try:
            book = Workbook(path)
        except BadInput:
            return False
        named = self._parts_of(book)
        twins = {title: name for title, name in named.items() if name in self.parts}
        for title, name in twins.items():
            self._tell_of_twin(f"{path}, sheet {title}," if len(book.sheets) > 1 else str(path), name)
        if set(named.values()) - {None, *self.parts}:
            self._add_workbook(book, but=twins)
            return True
        return bool(twins)

    def _parts_of(self, book: Workbook) -> dict[str, str | None]:
        """By each sheet's title. A workbook may be named after a table in place of its only, or its first, sheet."""
        named = {title: part_named(title, self.names) for title in book.sheets}
        if named and not any(named.values()):
            first = next(iter(named))
            if len(named) == 1 or plain(first) not in _NEVER_READ:
                named[first] = part_named(book.path.stem, self.names)
        return named

    def _add_workbook(self, book: Workbook, but: Collection[str] = ()) -> None:
        own = []
        for title, name in self._parts_of(book).items():
            where = f"{book.path}, sheet {title}"
            with self.draft.noting(loses_rows=True):
                if name and title not in but:
                    book.tell_of_hidden_rows(title)
                    self._add(name, where, partial(self._apply_sheet, name, book.grid(title), where))
                elif not name and self._is_own(title, partial(book.grid, title), f"{book.path}: Unknown sheet"):
                    own.append(title)
        if own:
            notify(f"{book.path}: Not read: the sheet{'s' * (len(own) > 1)} {listed(own)}.")

    def _is_own(self, title: str, read: Callable[[], files.Grid], unknown: str) -> bool:
        """Whether to tell of a stray as the designer's own. One that looks meant to be read is a mistake."""
        if part_named(title, _NEVER_READ):
            return False
        if reason := why_wanted(self.draft, title, self.names, read):
            raise BadInput(f"{unknown} {title!r}. {reason}")
        return True

    def _apply_sheet(self, name: str, grid: files.Grid, where: str) -> None:
        if name in self.maps:
            self._set_map(name, "\n".join(_map_lines(grid, where)), where)
            return
        grid = files.stripped(grid)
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
