"""Claiming an output folder: it is new, or holds the same work, and nobody else is writing to it."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from simlab.config.reading.files import flatten
from simlab.errors import BadInput, Failure, trouble
from simlab.runs.format import RUN_FILE
from simlab.runs.parts import write_whole
from simlab.runs.plan import FOLDER, Plan
from simlab.runs.stored import read_manifest

LOCK = ".lock"
_NOT_UTF8 = re.compile("[\\ud800-\\udfff]")
_HARMLESS = (LOCK, ".DS_Store", ".run.tmp", ".experiment.tmp")
_WORDS = {"rules_source": "the rules' source code", "rules_version": "the rules' version", "terms": "the experiment"}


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


def check_folder(folder: Path, plan: Plan) -> None:
    """Changes nothing."""
    for name in (plan.settings.get(FOLDER, ""), *(strategy.spec for strategy in plan.strategies)):
        if _NOT_UTF8.search(name):
            raise BadInput(f"{name} has a byte that is not UTF-8, so a run cannot store it. Rename it.")
    if require_free(folder, RUN_FILE) and (changes := differences(read_manifest(folder), plan.settings)):
        raise BadInput(f"{folder} holds a different run: {'; '.join(changes[:5])}. Give another --out.")


def differences(stored: Mapping[str, Any], settings: Mapping[str, Any]) -> list[str]:
    changes = []
    for key, new in json.loads(json.dumps(settings)).items():
        old = stored.get(key)
        if key == "strategies":
            changes += _strategy_changes(old or [], new)
        elif key == "config" and old != new:
            changes += [f"{name} was {was}, now {now}" for name, was, now in config_changes(old, new)] or [
                "the config changed"
            ]
        elif old != new and key != FOLDER:
            changes.append(f"{_WORDS[key]} changed" if key in _WORDS else f"{key} was {old}, now {new}")
    return changes


def config_changes(old: Any, new: Any) -> list[tuple[str, Any, Any]]:
    """Each key whose value differs between two stored configs."""
    was, now = _values(old), _values(new)
    return [(key, was.get(key), now.get(key)) for key in {**was, **now} if was.get(key) != now.get(key)]


def _values(config: Any) -> dict[str, Any]:
    values = dict(flatten(config["settings"], RUN_FILE)) | {
        f"maps.{name}": text for name, text in config["maps"].items()
    }
    for table, rows in config["tables"].items():
        for key, row in zip(config["keys"][table], rows, strict=True):
            values |= {f"{key}.{column}": value for column, value in row.items()}
    return values


def _strategy_changes(old: list[Any], new: list[Any]) -> list[str]:
    was, now = [each["name"] for each in old], [each["name"] for each in new]
    if was != now:
        return [f"the strategies were {', '.join(was)}, now {', '.join(now)}"]
    return [
        f"the strategy file of {a['name']} changed" for a, b in zip(old, new, strict=True) if a["source"] != b["source"]
    ]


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
