"""The Parquet parts of a run, and the ledger that says which are whole.

A part is one range of games, with a file in each table's folder. It counts once its line, with each file's
checksum, is in the ledger, and that line is written last. One whose line is lost counts if all its files read whole.
"""

import json
import os
import shutil
import zlib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import polars as pl

LEDGER = "parts.jsonl"
TABLES = ("games", "players", "rounds", "cards", "dice")
UNFINISHED = ".tmp"
_PART_FILES = f"{'[0-9]' * 12}-{'[0-9]' * 12}.parquet"


@dataclass(frozen=True)
class Part:
    games: range
    checksums: Mapping[str, int]
    seconds: float = 0.0
    """How long one core took to play it, if that is known."""

    def path(self, folder: Path, table: str) -> Path:
        return folder / table / f"{self.games.start:012}-{self.games.stop - 1:012}.parquet"

    def damaged(self, folder: Path) -> list[Path]:
        return [self.path(folder, t) for t, crc in self.checksums.items() if _checksum(self.path(folder, t)) != crc]

    def line(self) -> str:
        entry = {"first": self.games.start, "stop": self.games.stop, "crc32": self.checksums}
        return json.dumps(entry | ({"seconds": round(self.seconds, 6)} if self.seconds else {})) + "\n"


def write_whole(files: Mapping[Path, bytes]) -> None:
    """No file appears under its own name until all are on the disk. One that is replaced keeps its permissions."""
    drafts = {path: path.with_name(f".{path.name}{UNFINISHED}") for path in files}
    try:
        for path, data in files.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            _write(drafts[path], data, "wb")
            with suppress(OSError):
                shutil.copymode(path, drafts[path])
        for path, draft in drafts.items():
            draft.replace(path)
    finally:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()


def add_part(folder: Path, games: range, files: Mapping[str, bytes], seconds: float = 0.0) -> None:
    part = Part(games, {table: zlib.crc32(data) for table, data in files.items()}, seconds)
    write_whole({part.path(folder, table): data for table, data in files.items()})
    _write(folder / LEDGER, part.line().encode(), "ab")


def read_ledger(folder: Path) -> list[Part]:
    """A line that a crash cut short is passed over."""
    parts = {}
    with suppress(FileNotFoundError):
        for line in (folder / LEDGER).read_bytes().splitlines():
            with suppress(ValueError, KeyError, TypeError):
                entry = json.loads(line)
                checksums = {table: entry["crc32"][table] for table in TABLES if table in entry["crc32"]}
                games = range(entry["first"], entry["stop"])
                parts[games.start] = Part(games, checksums, float(entry.get("seconds", 0.0)))
    return sorted(parts.values(), key=lambda part: part.games.start)


def unlisted(folder: Path, listed: list[Part], facts: Mapping[str, Any]) -> list[Part]:
    """The whole parts that the ledger has lost. `facts` are the run's, and say which tables a part must have."""
    found: list[Part] = []
    known = {part.path(folder, "games") for part in listed}
    for path in sorted(set((folder / "games").glob(_PART_FILES)) - known):
        first, last = map(int, path.stem.split("-"))
        if any(part.games.start <= last and first < part.games.stop for part in (*listed, *found)):
            continue
        details = ["rounds", *(table for table in ("cards", "dice") if facts[table])] * (first < facts["detail_games"])
        with suppress(OSError, ValueError, pl.exceptions.PolarsError, pl.exceptions.PanicException):
            found.append(_read_whole(folder, range(first, last + 1), ["games", "players", *details]))
    return found


def _read_whole(folder: Path, games: range, tables: list[str]) -> Part:
    checksums = {}
    for table in tables:
        data = Part(games, {}).path(folder, table).read_bytes()
        ids = pl.read_parquet(data)["game_id"].unique()
        # A game in which no card was met has no row of cards.
        if not ids.is_between(games[0], games[-1]).all() or (table != "cards" and len(ids) != len(games)):
            raise ValueError(f"{table} holds other games")
        checksums[table] = zlib.crc32(data)
    return Part(games, checksums)


def keep_only(folder: Path, parts: list[Part]) -> None:
    """Clear away all else that simlab wrote in the tables' folders, so that playing it again duplicates no row."""
    write_whole({folder / LEDGER: "".join(part.line() for part in parts).encode()})
    kept = {part.path(folder, table) for part in parts for table in part.checksums}
    for table in TABLES:
        for pattern in (_PART_FILES, f".*{UNFINISHED}"):
            for path in set((folder / table).glob(pattern)) - kept:
                path.unlink()


def gaps(parts: Iterable[Part], games: int) -> list[range]:
    """The ranges of the first `games` games that no part covers."""
    missing, covered = [], 0
    for part in parts:
        missing.append(range(covered, min(part.games.start, games)))
        covered = part.games.stop
    return [gap for gap in (*missing, range(covered, games)) if gap]


def _write(path: Path, data: bytes, mode: str) -> None:
    with path.open(mode) as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def _checksum(path: Path) -> int | None:
    try:
        return zlib.crc32(path.read_bytes())
    except OSError:
        return None
