"""The runs and experiments under a folder, and the names that stand for them: a label, or `last`."""

import json
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from simlab.errors import BadInput, plain, suggest
from simlab.notices import notify
from simlab.paths import expanded
from simlab.runs.format import EXPERIMENT_FILE, REPORTS, RUN_FILE, SUMMARY_FILE

LAST, RUN = "last", "run"
DEPTH = 2
"""How far below the working folder, and below reports/, runs are looked for."""
_COPYING_SECONDS = 1.0
_ARM = re.compile(r"\dp-.*-[0-9a-f]{8}")


@dataclass(frozen=True)
class Entry:
    path: Path
    command: str
    label: str
    date: datetime
    """When a command last played it, or found it played."""
    summary: dict[str, Any]
    """Empty for one that was interrupted, or that an earlier simlab or the Python API stored."""

    @property
    def arms(self) -> list[Path]:
        """Its runs, oldest first, without any that somebody has stored in its folder."""
        if self.command == RUN:
            return [self.path]
        inner = sorted(self.path.glob(f"*/{RUN_FILE}"), key=os.path.getmtime)
        return [path.parent for path in inner if _ARM.fullmatch(path.parent.name)]


def entries(root: Path = Path()) -> list[Entry]:
    """Oldest first."""
    folders = dict.fromkeys([*_holders(root, DEPTH), *_holders(root / REPORTS, DEPTH)])
    once = {folder.resolve(): folder for folder in reversed(folders)}
    return sorted(filter(None, map(entry_at, once.values())), key=lambda each: (each.date, each.path))


def _holders(folder: Path, depth: int) -> Iterator[Path]:
    if _marker(folder):
        yield folder
    elif depth:
        with suppress(OSError):
            for inner in sorted(folder.iterdir()):
                if not inner.name.startswith(".") and os.path.isdir(inner):  # noqa: PTH112 (it never raises)
                    yield from _holders(inner, depth - 1)


def _marker(folder: Path) -> Path | None:
    return next(filter(os.path.isfile, (folder / RUN_FILE, folder / EXPERIMENT_FILE)), None)


def entry_at(folder: Path) -> Entry | None:
    """None for anything else, such as another program's run.json."""
    marker = _marker(folder)
    stored = _read(marker) if marker else {}
    if not marker or "format_version" not in stored or not {"simlab_version", "settings"} & stored.keys():
        return None
    command, summary = RUN if marker.name == RUN_FILE else str(stored.get("command")), _read(folder / SUMMARY_FILE)
    date = datetime.fromtimestamp(marker.stat().st_mtime).astimezone()
    try:
        # A copy has new file times, so the summary's own date counts while it is as new as the rest.
        current = (folder / SUMMARY_FILE).stat().st_mtime >= marker.stat().st_mtime - _COPYING_SECONDS
        date = datetime.fromisoformat(summary["date"]).astimezone() if current else date
    except (OSError, KeyError, TypeError, ValueError):
        summary = {}
    if command != RUN:
        stored = summary or next(map(_read, folder.glob(f"[0-9]p-*/{RUN_FILE}")), {})
    return Entry(folder, command, str(stored.get("label", "")), date, summary)


def _read(path: Path) -> dict[str, Any]:
    try:
        return dict(json.loads(path.read_bytes()))
    except (OSError, ValueError, TypeError, RecursionError):
        return {}


def called(name: str, among: Sequence[Entry]) -> list[Entry]:
    """As `last`, or by label, or else by the name of the folder. Oldest first."""
    if plain(name) == LAST:
        return list(among[-1:])
    labelled = [each for each in among if each.label and plain(each.label) == plain(name)]
    return labelled or [each for each in among if each.path.name == name]


def unknown(name: str, among: Sequence[Entry]) -> BadInput:
    labels = [each.label for each in among if each.label]
    hint = f" {suggest(name, labels)}" if labels else ""
    return BadInput(f"{name[:200]} is not a run here, nor the label of one.{hint} `simlab runs` lists them.")


def folder_named(name: str | Path) -> Path | None:
    """The newest run that a name stands for. A label that only an experiment has gives the experiment."""
    known = entries()
    found = called(str(name), [each for each in known if each.command == RUN]) or called(str(name), known)
    if found:
        among = f", the newest of {len(found)} with that label" * (len(found) > 1)
        notify(f"{name} is {found[-1].path}{among}.")
    return found[-1].path if found else None


def run_folder(name: str | Path) -> Path:
    """A path that holds a run comes before a label."""
    if _marker(name := expanded(name)):
        return name
    found = folder_named(name)
    if not found and not os.path.lexists(name):
        raise unknown(str(name), entries())
    return found or name
