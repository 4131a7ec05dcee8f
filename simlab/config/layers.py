"""Config is layered: the shipped folder, then each of the user's files and folders, then single keys."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from simlab.config import files, sheets
from simlab.config.config import MAPS, Config
from simlab.config.draft import Draft
from simlab.config.schema import Schema
from simlab.config.validate import validate
from simlab.errors import BadInput, match, plain, suggest

SETTINGS_FILE = "game.toml"
RUN_FILE = "run.json"
CONFIRMED = "confirmed"
_TABLE_SUFFIXES = (".csv", ".tsv")


def load(schema: Schema, layers: Iterable[Path], assignments: Iterable[str] = ()) -> Config:
    draft = Draft(schema)
    for path in layers:
        _apply(draft, path)
    for assignment in assignments:
        draft.assign(assignment, "--set")
    return validate(draft)


def changed(config: Config, layers: Iterable[Path] = (), assignments: Iterable[str] = (), origin: str = "") -> Config:
    """`config` with more layers on top."""
    draft = Draft(config.schema)
    draft.restore(config.stored())
    draft.origins = dict(config.origins)
    for path in layers:
        _apply(draft, path)
    for assignment in assignments:
        draft.assign(assignment, origin or "--set")
    return validate(draft)


def restore(schema: Schema, stored: Mapping[str, Any]) -> Config:
    draft = Draft(schema)
    draft.restore(stored)
    return validate(draft)


def _apply(draft: Draft, path: Path) -> None:
    if not path.exists():
        raise BadInput(f"There is no config at {path}. Give a folder, a .toml file or a .csv file.")
    if (path / RUN_FILE).is_file():
        _apply_run(draft, path / RUN_FILE)
    elif path.is_dir():
        _apply_folder(draft, path)
    elif path.suffix.lower() == ".toml":
        _apply_toml(draft, path)
    elif path.suffix.lower() in _TABLE_SUFFIXES:
        table = _table_of(draft.schema, path)
        sheets.patch_table(draft, table, _grid(draft, table, path), str(path))
    else:
        raise BadInput(f"{path} is no kind of config. Give a folder, a .toml file or a .csv file.")


def _apply_run(draft: Draft, path: Path) -> None:
    try:
        stored = json.loads(files.read_text(path))["config"]
        if not set(stored["tables"]) <= set(draft.schema.tables) or not set(stored["settings"]) <= set(draft.settings):
            raise BadInput(f"{path.parent} is a run of another game. Give a run of this one.")
        draft.restore(stored, str(path))
    except (ValueError, KeyError, TypeError):
        raise BadInput(f"{path} is damaged: it holds no config. Give another run.") from None


def _apply_folder(draft: Draft, folder: Path) -> None:
    found = [path for path in sorted(folder.iterdir()) if not path.name.startswith((".", "~"))]
    tables = [path for path in found if path.suffix.lower() in _TABLE_SUFFIXES]
    settings = [path for path in found if path.suffix.lower() == ".toml"]
    maps = [path for each in found if each.name.lower() == MAPS for path in sorted(each.glob("[!.]*.[tT][xX][tT]"))]
    if not tables + settings + maps:
        raise BadInput(f"{folder} holds no {SETTINGS_FILE} and no tables. Is it the right folder?")
    for path in tables:
        table = match(path.stem, draft.schema.tables, f"table in {folder}:")
        sheets.replace_table(draft, table, _grid(draft, table, path), str(path))
    for path in maps:
        draft.set(f"{MAPS}.{path.stem}", files.read_text(path), str(path))
    for path in settings:
        match(path.name, [SETTINGS_FILE], f"file in {folder}:")
        _apply_toml(draft, path)


def _apply_toml(draft: Draft, path: Path) -> None:
    marks: dict[str, Any] = {sheets.STAND_IN: [], CONFIRMED: []}
    for key, value in files.flatten(files.read_toml(path), str(path)):
        if plain(key) in marks:
            marks[plain(key)] = value if isinstance(value, list) else [value]
        else:
            draft.set(key, value, str(path))
    if any(marks.values()):
        keys = [key for key, _, _ in validate(draft).entries()]
        draft.stand_ins |= _keys_under(marks[sheets.STAND_IN], keys, path)
        draft.stand_ins -= _keys_under(marks[CONFIRMED], keys, path)


def _keys_under(prefixes: list[Any], keys: list[str], path: Path) -> set[str]:
    """A mark may name one value, or a row, a table or a section of them."""
    found: set[str] = set()
    for prefix in map(str, prefixes):
        under = {key for key in keys if f"{key}.".startswith(f"{plain(prefix)}.")}
        if not under:
            raise BadInput(f"{path}: Unknown key {prefix!r}. {suggest(prefix, keys)}")
        found |= under
    return found


def _grid(draft: Draft, table: str, path: Path) -> files.Grid:
    return files.read_csv(path, sheets.columns_of(draft.schema.tables[table]))


def _table_of(schema: Schema, path: Path) -> str:
    """The table that a lone CSV patches: the one in its file name, or else the only one with all its columns."""
    if plain(path.stem) in schema.tables:
        return plain(path.stem)
    fits = {}
    for name, spec in schema.tables.items():
        columns = sheets.columns_of(spec)
        fits[name] = max((files.count_columns(row, columns) for row in files.read_csv(path, columns)), default=0)
    best = [name for name, count in fits.items() if count == max(fits.values())]
    named = [name for name in best if name in plain(path.stem)]
    if len(named) == 1 or len(best) == 1:
        return (named or best)[0]
    raise BadInput(f"Cannot tell which table {path} changes. Name the file after one. {suggest(path.stem, best)}")
