"""Removing a run or an experiment: the files that simlab wrote and nobody has changed, and nothing else."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path

from simlab.errors import BadInput
from simlab.paths import expanded
from simlab.runs.catalogue import Entry, called, entry_at, unknown
from simlab.runs.folder import writing_to
from simlab.runs.format import EXPERIMENT_FILE, LOCK, REPORTS, RUN_FILE, SOURCES, SOURCES_FILE, SUMMARY_FILE
from simlab.runs.parts import LEDGER, TABLES
from simlab.runs.sources import kept_files
from simlab.runs.written import WRITTEN, is_own

_PART = r"\d{12}-\d{12}"
_OURS = re.compile(
    "|".join(
        [
            *map(re.escape, (RUN_FILE, EXPERIMENT_FILE, SUMMARY_FILE, SOURCES_FILE, LEDGER, LOCK)),
            r"\.(run|experiment|summary|sources|parts|report|publisher|findings)(\.\w+)?\.tmp",
            rf"({'|'.join(TABLES)})/({_PART}\.parquet|\.{_PART}(\.parquet)?\.tmp)",
            r"(screen|faces)-[0-9a-f]{8}\.npz",
            r"networks/[0-9a-f]{16}\.npz",
            r"weights/[^/]+/retrained\.(npz|toml)",  # of format 1
            rf"{SOURCES}/(.+/)?__pycache__/[^/]+\.pyc",
        ]
    )
)
"""What nobody edits is known by its name."""
_LISTED = re.compile(rf"(charts/|{SOURCES}/.*)?[^/]+")
"""Where the rest is, which is known by its digest."""
_HOURS = {"h": 1, "d": 24, "w": 7 * 24}
_LAST_TO_GO = (WRITTEN, RUN_FILE, EXPERIMENT_FILE)
"""So that what a failure leaves is still known for ours."""


@dataclass(frozen=True)
class Removal:
    entry: Entry
    files: list[Path]
    spared: list[Path]
    """What someone else put there."""

    @property
    def size(self) -> int:
        return sum(path.stat().st_size for path in self.files)


def age_of(text: str) -> timedelta:
    found = re.fullmatch(r"(\d{1,4}(?:\.\d+)?) *(h|hours?|d|days?|w|weeks?)?", text.strip().lower())
    if not found:
        raise BadInput(f"--older-than {text[:40]} is not an age. Write days, as in 7, or 12h, 7d or 2w.")
    return timedelta(hours=float(found[1]) * _HOURS[(found[2] or "d")[0]])


def named(names: Sequence[str], among: Sequence[Entry]) -> list[Entry]:
    """By path, label or `last`. A label stands for all that have it."""
    chosen: dict[Path, Entry] = {}
    for name in names:
        at_path = entry_at(expanded(name))
        if not (found := [at_path] if at_path else called(name, among)):
            raise unknown(name, among)
        chosen |= {each.path.resolve(): each for each in found}
    return list(chosen.values())


def aged(among: Sequence[Entry], age: timedelta, root: Path) -> list[Entry]:
    """Those outside reports/ were given a folder by name, which is as good as a label."""
    limit, places = datetime.now().astimezone() - age, {REPORTS.resolve(), (root / REPORTS).resolve()}
    places |= {root.resolve()} if root.resolve().name == REPORTS.name else set()
    return [each for each in among if not each.label and each.date < limit and places & {*each.path.resolve().parents}]


def removal_of(entry: Entry) -> Removal:
    homes = [entry.path, *(arm for arm in entry.arms if entry_at(arm))]
    kept = {copy for home in homes for copy in kept_files(home).values()}

    def is_ours(path: Path) -> bool:
        names = [path.relative_to(home).as_posix() for home in homes if path.is_relative_to(home)]
        listed = any(map(_LISTED.fullmatch, names)) and (path.name == WRITTEN or is_own(path, path.resolve() in kept))
        return not path.is_symlink() and (listed or any(map(_OURS.fullmatch, names)))

    found = {path: is_ours(path) for path in _files_in(entry.path)}
    return Removal(entry, [path for path in found if found[path]], [path for path in found if not found[path]])


def _files_in(folder: Path) -> Iterator[Path]:
    """A link is never followed."""
    if folder.is_symlink():
        yield folder
        return
    for path in sorted(folder.iterdir()):
        yield from _files_in(path) if path.is_dir() else [path]


def remove(removal: Removal) -> None:
    """Refused while another simlab is writing there."""
    folder = removal.entry.path
    if not removal.files:
        return
    with writing_to(folder):
        for path in sorted(removal.files, key=lambda path: (path.name in _LAST_TO_GO, path.parent == folder)):
            if path != folder / LOCK:
                path.unlink(missing_ok=True)
    (folder / LOCK).unlink(missing_ok=True)
    emptied = {above for path in removal.files for above in path.parents if above.is_relative_to(folder)}
    for each in sorted(emptied, key=lambda path: -len(path.parts)):
        with suppress(OSError):
            each.rmdir()
