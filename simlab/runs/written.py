"""Files that a person may edit, or have their own of. A hidden list beside them has their digests as written."""

import hashlib
import json
import os
from collections.abc import Mapping
from itertools import count
from pathlib import Path

from simlab.engine.own_code import content_of
from simlab.notices import notify
from simlab.runs.parts import write_whole

WRITTEN = ".simlab-written"
_BEFORE_THE_LIST = {"report.html": b'<link rel="icon" href="data:,">', "charts/[0-9][0-9]-*-[0-9]*.[ps][nv]g": b""}
"""What simlab wrote before it kept the list, known by its name and by these bytes in it."""


def write_own(path: Path, data: bytes) -> Path:
    """Write to `path`, or beside it if somebody else made or changed the file there. Returns where it went."""
    names = (path.with_stem(path.stem + "-new" * (at > 0) + f"-{at}" * (at > 1)) for at in count())
    free = next(each for each in names if not os.path.lexists(each) or is_own(each) or content_of(each) == data)
    write_listed({free: data})
    if free != path:
        notify(f"{path} is not as simlab wrote it, so it stays, and the new one is {free.name}.")
    return free


def write_listed(files: Mapping[Path, bytes]) -> None:
    lists = {path.parent: _listed(path.parent) for path in files}
    for path, data in files.items():
        lists[path.parent][path.name] = _digest(data)
    write_whole({**files, **{folder / WRITTEN: json.dumps(each).encode() for folder, each in lists.items()}})


def is_own(path: Path, unlisted: bool = False) -> bool:
    """Whether simlab wrote it and nobody has changed it. `unlisted` is the answer for a file that no list has."""
    if path.is_symlink() or (data := content_of(path)) is None:
        return False
    if digest := _listed(path.parent).get(path.name):
        return digest == _digest(data)
    return unlisted or any(path.match(name) and mark in data for name, mark in _BEFORE_THE_LIST.items())


def _listed(folder: Path) -> dict[str, str]:
    try:
        return dict(json.loads(content_of(folder / WRITTEN) or "{}"))
    except (ValueError, TypeError):
        return {}


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]
