"""Files of networks in the cache, by their digest, so that a run can name the very networks that played it."""

import hashlib
import re
import uuid
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from simlab.compiler import cache
from simlab.engine.setup import Setup
from simlab.errors import BadInput
from simlab.version import __version__

MAX_BYTES = 1 << 27
_held: dict[Path, bytes] = {}
"""The cache may be read-only, or be emptied during a command."""


def digest_of(data: bytes) -> str:
    return "@" + hashlib.sha256(data).hexdigest()[:16]


def is_digest(text: str) -> bool:
    return bool(re.fullmatch("@[0-9a-f]{16}", text))


def keep(data: bytes) -> str:
    remember(digest := digest_of(data), data)
    return digest


def fetch(digest: str) -> bytes:
    if digest_of(data := recall(digest)) != digest:
        raise BadInput(f"The networks {digest} are not on this machine. Give the run's networks/*.npz file as net=.")
    return data


def remember(name: str, data: bytes) -> None:
    _held[path_of(name)] = data
    if read(name) != data:
        write(name, data)


def recall(name: str) -> bytes:
    return _held.get(path_of(name)) or read(name)


def checkpoint_name(setups: Sequence[Setup], *course: Any) -> str:
    """After all that decides where a training ends."""
    tables = [(each.players, each.difficulty, each.base.stored()) for each in setups]
    return "training-" + digest_of(repr([__version__, setups[0].game.rules_digest, tables, course]).encode())[1:]


def folder() -> Path:
    return cache.folder() / "networks"


def path_of(name: str) -> Path:
    return folder() / f"{name.removeprefix('@')}.npz"


def read(name: str) -> bytes:
    """Empty if it is not there."""
    with suppress(OSError):
        return path_of(name).read_bytes()
    return b""


def write(name: str, data: bytes) -> None:
    unfinished = path_of(uuid.uuid4().hex)
    with suppress(OSError):
        unfinished.parent.mkdir(parents=True, exist_ok=True)
        unfinished.write_bytes(data)
        unfinished.replace(path_of(name))
    discard(unfinished.stem)


def discard(name: str) -> None:
    with suppress(OSError):
        path_of(name).unlink()
