"""Claiming an output folder: it is new, or holds the same work, and nobody else is writing to it."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from filelock import FileLock, Timeout

from simlab.errors import BadInput, Failure, trouble
from simlab.runs.differences import differences
from simlab.runs.format import FOLDER, LOCK, RUN_FILE
from simlab.runs.parts import write_whole
from simlab.runs.stored import read_manifest

if TYPE_CHECKING:
    from simlab.runs.plan import Plan

_NOT_UTF8 = re.compile("[\\ud800-\\udfff]")
_HARMLESS = (LOCK, ".DS_Store", ".run.json.tmp", ".experiment.json.tmp")


def require_free(folder: Path, marker: str) -> bool:
    """Whether the folder already holds `marker`. Raises if it holds anything else instead."""
    if _NOT_UTF8.search(str(folder)):
        raise BadInput(f"{folder} has a byte that is not UTF-8. Give another --out.")
    try:
        if (folder / marker).is_file():
            return True
        if any(path.is_file() for path in (folder, *folder.parents)):
            raise BadInput(f"{folder} cannot be a folder: a file has that name. Give another --out.")
        if folder.exists() and any(path.name not in _HARMLESS for path in folder.iterdir()):
            raise BadInput(f"{folder} already holds something else. Give a new or empty folder as --out.")
    except OSError as error:
        raise BadInput(f"Cannot use {folder}: {error.strerror}. Give another --out.") from None
    return False


def check_folder(folder: Path, plan: "Plan") -> None:
    """Changes nothing."""
    for name in (plan.settings.get(FOLDER, ""), *(strategy.spec for strategy in plan.strategies)):
        if _NOT_UTF8.search(name):
            raise BadInput(f"{name} has a byte that is not UTF-8, so a run cannot store it. Rename it.")
    if require_free(folder, RUN_FILE) and (changes := differences(read_manifest(folder), plan.settings)):
        raise BadInput(f"{folder} holds a different run: {'; '.join(changes[:5])}. Give another --out.")


@contextmanager
def writing_to(folder: Path) -> Iterator[None]:
    """Hold the folder's lock, which the system frees if this process dies."""
    lock = FileLock(folder / LOCK, timeout=0)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except Timeout:
        raise BadInput(f"Another simlab is writing to {folder}. Wait for it, or give another --out.") from None
    except OSError as error:
        raise BadInput(f"Cannot write to {folder}: {error.strerror}. Give another --out.") from None
    try:
        yield
    except OSError as error:
        raise Failure(
            f"Cannot write to {folder}: {trouble(error)}. What was stored is safe; mend that and run the same command."
        ) from error
    finally:
        lock.release()


def write_json(path: Path, values: Any) -> None:
    write_whole({path: (json.dumps(values, indent=1, ensure_ascii=False) + "\n").encode()})
