"""Config is layered: the shipped folder, then each of the user's files and folders, then single keys."""

import copy
import os
from collections.abc import Callable, Iterable, Mapping
from functools import reduce
from pathlib import Path
from typing import Any

from simlab.config.config import Config
from simlab.config.layering import settings, sheets
from simlab.config.layering.draft import Draft
from simlab.config.layering.folders import TABLE_SUFFIXES, FolderLayer
from simlab.config.layering.strays import part_named
from simlab.config.layering.validate import validate
from simlab.config.reading import files, workbook
from simlab.config.schema import Schema
from simlab.errors import BadInput, plain, suggest

Layer = Path | Callable[[Draft], None]
"""A file or a folder, or what changes a draft by itself, as a stored run does."""
_KINDS = "Give a folder, or a .toml, .csv, .xlsx or .ods file."


def load(schema: Schema, layers: Iterable[Layer], assignments: Iterable[str] = ()) -> Config:
    return validate(layered(Draft(schema), layers, assignments))


def changed(config: Config, layers: Iterable[Layer] = (), assignments: Iterable[str] = (), origin: str = "") -> Config:
    """`config` with more layers on top."""
    return validate(layered(draft_of(config), layers, assignments, origin))


def restore(schema: Schema, stored: Mapping[str, Any]) -> Config:
    draft = Draft(schema)
    draft.restore(upgraded(schema, stored))
    return validate(draft)


def upgraded(schema: Schema, stored: Mapping[str, Any]) -> dict[str, Any]:
    """A stored config with the settings that were added since, at the values that it was played by."""
    settings = copy.deepcopy(stored["settings"])
    for key, value in schema.added.items():
        *sections, name = key.split(".")
        reduce(lambda values, section: values.setdefault(section, {}), sections, settings).setdefault(name, value)
    return {**stored, "settings": settings}


def draft_of(config: Config) -> Draft:
    draft = Draft(config.schema)
    draft.restore(config.stored())
    draft.origins = dict(config.origins)
    return draft


def layered(draft: Draft, layers: Iterable[Layer], assignments: Iterable[str] = (), origin: str = "") -> Draft:
    """Apply the layers to `draft`, which notes their mistakes."""
    for layer in layers:
        with draft.noting(loses_rows=True):
            _apply(draft, layer) if isinstance(layer, Path) else layer(draft)
    for assignment in assignments:
        with draft.noting():
            draft.assign(assignment, origin or "--set")
    return draft


def _apply(draft: Draft, path: Path) -> None:
    suffix = path.suffix.lower()
    # Unlike Path's own, this answers no for a name that is too long or out of reach.
    if not os.path.exists(path):  # noqa: PTH110
        raise BadInput(f"There is no config at {path}. {_KINDS}")
    if path.is_dir() or suffix in workbook.SUFFIXES:
        FolderLayer(draft).apply(path)
    elif suffix == ".toml":
        settings.apply(draft, settings.from_toml(path))
    elif suffix in (*TABLE_SUFFIXES, ".txt") and draft.schema.tables:
        table = _table_of(draft.schema, path)
        grid = files.read_csv(path, sheets.columns_of(draft.schema.tables[table]))
        sheets.patch_table(draft, table, grid, str(path))
    elif suffix in TABLE_SUFFIXES:
        raise BadInput(f"This game has no tables for {path} to change. Give a .toml file.")
    else:
        raise BadInput(f"{path} is no kind of config. {_KINDS}")


def _table_of(schema: Schema, path: Path) -> str:
    """The table that a lone CSV patches: the one in its file name, or else the only one with all its columns."""
    if table := part_named(path.stem, schema.tables):
        return table
    every = {name: sheets.columns_of(spec) for name, spec in schema.tables.items()}
    grid = files.read_csv(path, set().union(*every.values()))
    fits = {name: files.best_fit(grid, each) for name, each in every.items()}
    best = [name for name, count in fits.items() if count == max(fits.values())]
    named = [name for name in best if name in plain(path.stem)]
    if len(named) == 1 or len(best) == 1:
        return (named or best)[0]
    raise BadInput(f"Cannot tell which table {path} changes. Name the file after one. {suggest(path.stem, best)}")
