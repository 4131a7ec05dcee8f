"""The user's own files that a run was played by: their game, their strategies and what those load. It keeps a copy."""

import json
import os
import re
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path, PurePosixPath
from typing import Any

from simlab.engine.game import Game
from simlab.engine.own_code import Files, content_of, loaded_by
from simlab.engine.strategy import Strategy
from simlab.errors import BadInput
from simlab.notices import notify
from simlab.paths import STRATEGIES
from simlab.runs.format import FOLDER, SOURCES, SOURCES_FILE
from simlab.runs.parts import write_whole
from simlab.runs.written import write_listed


def own_files(game: Game, strategies: Iterable[Strategy]) -> dict[Path, bytes]:
    """As they were when first asked for, since a designer goes on editing while the games are played."""
    files = loaded_by(game.package)
    for each in strategies:
        paths = (path.absolute() for path in each.sources)
        files |= _contents(each.digest, tuple(path for path in paths if not path.is_relative_to(STRATEGIES)))
        files |= each.loaded
    return files


@cache
def _contents(version: str, paths: tuple[Path, ...]) -> dict[Path, bytes]:
    """`version` keys the cache."""
    return {path: path.read_bytes() for path in paths}


def require_known(read: Files, game: Game, strategies: Iterable[Strategy]) -> None:
    """A file that is first met in play is no part of the run, so an edit to it would bring up the old games."""
    for path, data in read.items():
        if data is not None and path.name not in {known.name for known in own_files(game, strategies)}:
            raise BadInput(f"A strategy first reads {path} during play. Read it at the top of the strategy's file.")


def place_of(path: Path) -> Path:
    """Without a drive, which the files may not share. A link keeps the name that the code knows it by."""
    return Path(*path.parent.resolve().parts[1:], path.name)


def keep_sources(game: Game, strategies: Iterable[Strategy], folder: Path) -> None:
    """The files keep their places relative to each other, so that a helper or a style's base is still found."""
    if not (files := own_files(game, strategies)):
        return
    places = {path: place_of(path) for path in files}
    shared = os.path.commonpath([place.parent.parent for place in places.values()])
    names = {path: place.relative_to(shared).as_posix() for path, place in places.items()}
    index = json.dumps({str(path): name for path, name in names.items()}, indent=1).encode()
    write_listed({folder / SOURCES / names[path]: data for path, data in files.items()})
    write_whole({folder / SOURCES_FILE: index})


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
    changed = [path for path, copy in kept.items() if content_of(path) != content_of(copy)]
    if not changed:
        return settings
    if lost := [copy for copy in kept.values() if content_of(copy) is None]:
        if any(content_of(path) != content_of(kept[path]) and kept[path] not in lost for path in changed):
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
