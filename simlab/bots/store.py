"""Files of networks in the cache, by their digest, so that a run can name the very networks that played it."""

import hashlib
import io
import re
import uuid
import zipfile
import zlib
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from simlab.compiler import cache
from simlab.errors import BadInput

MAX_BYTES = 1 << 27
_held: dict[Path, bytes] = {}
"""The cache may be read-only, or be emptied during a command."""


@lru_cache(8)
def digest_of(data: bytes) -> str:
    """Of what the file holds. A zip's own bytes differ from one system to another."""
    with suppress(zipfile.BadZipFile, zlib.error, EOFError, ValueError), zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(each.file_size for each in archive.infolist()) <= MAX_BYTES:
            data = b"".join(map(archive.read, archive.namelist()))
    return "@" + hashlib.sha256(data).hexdigest()[:16]


def name_of(question: Any) -> str:
    return hashlib.sha256(ascii(question).encode()).hexdigest()[:16]


def is_digest(text: str) -> bool:
    return bool(re.fullmatch("@[0-9a-f]{16}", text))


def hold(data: bytes) -> str:
    """For this process alone."""
    _held[path_of(digest := digest_of(data))] = data
    return digest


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
