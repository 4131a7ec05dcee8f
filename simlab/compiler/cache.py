"""Compiled code on disk. A file is named after all that its code depends on, and starts with its checksum.

Files appear by an atomic rename and never change, so processes need no lock. Any trouble costs a recompile.
"""

import hashlib
import os
import pickle
import time
import uuid
from contextlib import suppress
from pathlib import Path
from typing import Any

from numba.core.serialize import dumps
from platformdirs import user_cache_path

SUFFIX = ".kernel"
UNUSED_SECONDS = 30 * 24 * 3600
_CHECKSUM_BYTES = hashlib.sha256().digest_size


def folder() -> Path:
    return Path(os.environ.get("SIMLAB_CACHE") or user_cache_path("simlab"))


def load(name: str) -> Any | None:
    path = folder() / (name + SUFFIX)
    try:
        stored = path.read_bytes()
    except OSError:
        return None
    checksum, payload = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
    if checksum != _checksum(name, payload):
        return None
    with suppress(OSError):
        path.touch()
    return pickle.loads(payload)


def save(name: str, compiled: Any) -> None:
    payload = dumps(compiled)
    unfinished = folder() / f"{uuid.uuid4().hex}{SUFFIX}.tmp"
    with suppress(OSError):
        folder().mkdir(parents=True, exist_ok=True)
        unfinished.write_bytes(_checksum(name, payload) + payload)
        unfinished.replace(folder() / (name + SUFFIX))
    _prune()


def _checksum(name: str, payload: bytes) -> bytes:
    return hashlib.sha256(name.encode() + payload).digest()


def _prune() -> None:
    for path in folder().glob(f"*{SUFFIX}*"):
        with suppress(OSError):
            if time.time() - path.stat().st_mtime > UNUSED_SECONDS:
                path.unlink()
