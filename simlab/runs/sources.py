"""The user's own files that a run was played by: the rules of their game, and their strategies. A run keeps a copy."""

import json
import os
import re
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path, PurePosixPath
from typing import Any

from simlab.engine.game import Game
from simlab.engine.strategy import Strategy
from simlab.errors import BadInput
from simlab.notices import notify
from simlab.paths import STRATEGIES
from simlab.runs.format import FOLDER, SOURCES, SOURCES_FILE
from simlab.runs.parts import write_whole


def own_files(game: Game, strategies: Iterable[Strategy]) -> dict[Path, bytes]:
    """As they were when first asked for, since a designer goes on editing while the games are played."""
    files = dict(_contents(game.package, () if game.installed else tuple(game.sources)))
    for each in strategies:
        paths = (path.absolute() for path in each.sources)
        files |= _contents(each.digest, tuple(path for path in paths if not path.is_relative_to(STRATEGIES)))
    return files


@cache
def _contents(version: str, paths: tuple[Path, ...]) -> dict[Path, bytes]:
    """`version` keys the cache."""
    return {path: path.read_bytes() for path in paths}


def keep_sources(game: Game, strategies: Iterable[Strategy], folder: Path) -> None:
    """The files keep their places relative to each other, so that a helper or a style's base is still found."""
    if not (files := own_files(game, strategies)):
        return
    places = {path: Path(*path.resolve().parts[1:]) for path in files}  # without a drive, which they may not share
    shared = os.path.commonpath([place.parent.parent for place in places.values()])
    names = {path: place.relative_to(shared).as_posix() for path, place in places.items()}
    index = json.dumps({str(path): name for path, name in names.items()}, indent=1).encode()
    write_whole({folder / SOURCES / names[path]: data for path, data in files.items()} | {folder / SOURCES_FILE: index})


def kept_files(folder: Path) -> dict[Path, Path]:
    """Each original's path, with its copy's. Empty for a run that keeps none."""
    try:
        index = json.loads((folder / SOURCES_FILE).read_bytes())
        names = {Path(path): PurePosixPath(name) for path, name in index.items()}
    except (OSError, ValueError, TypeError, AttributeError):
        return {}
    copies = {path: folder.resolve() / SOURCES / name for path, name in names.items()}
    return {path: copy for path, copy in copies.items() if copy.resolve().is_relative_to(folder.resolve() / SOURCES)}


def as_played(settings: Mapping[str, Any], folder: Path) -> Mapping[str, Any]:
    """A run's settings, pointing to its copies unless all the originals are still the same."""
    kept = kept_files(folder)
    changed = [path for path, copy in kept.items() if _read(path) != _read(copy)]
    if not changed:
        return settings
    if lost := [copy for copy in kept.values() if _read(copy) is None]:
        if any(_read(path) != _read(kept[path]) and kept[path] not in lost for path in changed):
            raise BadInput(f"{lost[0]} is missing, and the originals have changed. Restore it, or play the run again.")
        return settings
    notify(f"{changed[0]} has changed or gone, so this runs the code that the run keeps in {folder / SOURCES}.")
    moved = {str(path): copy for path, copy in kept.items()}
    if FOLDER in settings:
        moved |= {str(path.parent): copy.parent for path, copy in kept.items() if path.parent == Path(settings[FOLDER])}
    return relocated(settings, moved)


def relocated(settings: Mapping[str, Any], moved: Mapping[str, Path]) -> dict[str, Any]:
    """`moved` has the new place of each file, and of the game's folder."""
    longest_first = "|".join(map(re.escape, sorted(moved, key=len, reverse=True)))

    def anew(text: str) -> str:
        return re.sub(longest_first, lambda path: str(moved[path[0]]), text) if moved else text

    strategies = [each | {"spec": anew(each["spec"])} for each in settings["strategies"]]
    return {**settings, "strategies": strategies} | ({FOLDER: anew(settings[FOLDER])} if FOLDER in settings else {})


def _read(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except OSError:
        return None
