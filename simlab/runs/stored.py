"""A run on disk. Opening one reads JSON and Parquet, and executes nothing."""

import json
import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import polars as pl

from simlab.errors import BadInput, match
from simlab.runs.format import FORMAT_VERSION, RUN_FILE, Facts, Manifest
from simlab.runs.parts import TABLES, Part, read_ledger, unlisted
from simlab.runs.upgrade import upgraded

SLICE_GAMES = 100_000
"""Analysis reads this many games at a time, so its memory does not grow with the run."""
DETAIL_SLICE_GAMES = 5_000
_REQUIRED = ("game", "games", "players", "seed", "strategies", "config", "facts")


@dataclass(frozen=True)
class StoredRun:
    path: Path
    manifest: Manifest
    parts: list[Part]
    """Those that are whole."""
    damaged: list[Path]
    wanted: int
    """Only games with an id below this are read."""

    @property
    def facts(self) -> Facts:
        return self.manifest["facts"]

    @property
    def players(self) -> int:
        return self.manifest["players"]

    @property
    def sides(self) -> int:
        return self.facts.get("sides", self.players)

    @property
    def solo(self) -> bool:
        """Whether the game itself is the rival: of one player, or of a co-operative table."""
        return self.sides == 1

    @property
    def length(self) -> str:
        """The column of `games` that says how long a game was."""
        return "rounds" if self.facts.get("counts_rounds", True) else "decisions"

    @property
    def played(self) -> int:
        return sum(len(range(part.games.start, min(part.games.stop, self.wanted))) for part in self.parts)

    @property
    def looks(self) -> int:
        return self.facts["looks"]

    def shares_deals(self, other: "StoredRun") -> bool:
        alike = self.manifest["seed"] == other.manifest["seed"] and self.players == other.players
        return alike and self.facts["games_per_deal"] == other.facts["games_per_deal"]

    def first(self, games: int) -> "StoredRun":
        return replace(self, wanted=min(games, self.wanted))

    def has(self, table: str) -> bool:
        return any(table in part.checksums for part in self.parts)

    def table(self, name: str, games: range | None = None) -> pl.LazyFrame:
        """One of `games`, `players`, `rounds`, `cards` and `dice`, in order of game id."""
        name = match(name, filter(self.has, TABLES), "table")
        start, stop = (games.start, min(games.stop, self.wanted)) if games else (0, self.wanted)
        holding = [part for part in self.parts if name in part.checksums]
        wanted = [part for part in holding if part.games.start < stop and start < part.games.stop] or holding[:1]
        folder = self.path.absolute()  # polars would take a folder named ~ for the home folder
        frame = pl.scan_parquet([part.path(folder, name) for part in wanted], glob=False, hive_partitioning=False)
        rows = {"games": 1, "players": self.players}.get(name)
        held = sum(len(range(max(part.games.start, start), min(part.games.stop, stop))) for part in wanted)
        if not (games and rows and 0 < held == stop - start):
            return frame.filter(pl.col("game_id").is_between(start, stop, closed="left"))
        # With so many rows a game and none missing, counting spares reading the ids, which are most of the bytes.
        deal_ids = pl.int_range(start * rows, stop * rows) // (rows * self.facts["games_per_deal"])
        return frame.slice((start - wanted[0].games.start) * rows, held * rows).with_columns(deal_id=deal_ids)

    def extent(self, table: str) -> int:
        """One more than the last game id in a table."""
        return min(self.wanted, max((part.games.stop for part in self.parts if table in part.checksums), default=0))

    def slices(self, table: str, multiple_of: int = 1) -> Iterator[range]:
        """Ranges of game ids that cover a table and split no deal."""
        unit, stop = math.lcm(multiple_of, self.facts["games_per_deal"]), self.extent(table)
        size = max((SLICE_GAMES if table in ("games", "players") else DETAIL_SLICE_GAMES) // unit, 1) * unit
        return (range(start, min(start + size, stop)) for start in range(0, stop, size))


def read_manifest(folder: Path) -> Manifest:
    try:
        manifest = json.loads((folder / RUN_FILE).read_bytes())
        newer = manifest["format_version"] > FORMAT_VERSION
    except (FileNotFoundError, NotADirectoryError):
        if inner := sorted(folder.glob(f"*/{RUN_FILE}")):
            raise BadInput(
                f"{folder} is not a run, but holds some. Give one of them, such as {inner[0].parent}."
            ) from None
        raise BadInput(f"{folder} is not a run: it has no {RUN_FILE}. Give a folder that `simlab run` made.") from None
    except (OSError, ValueError, KeyError, TypeError):
        manifest, newer = {}, False
    if newer:
        raise BadInput(
            f"{folder} is stored in format {manifest['format_version']}, and this simlab reads up to format "
            f"{FORMAT_VERSION}. Upgrade simlab to open it."
        )
    if not all(key in manifest for key in _REQUIRED):
        raise BadInput(f"{folder / RUN_FILE} is damaged. Restore it, or play the run again into another folder.")
    return upgraded(manifest)


def open_run(path: str | Path) -> StoredRun:
    folder = Path(path)
    manifest = read_manifest(folder)
    checked = [(part, part.damaged(folder)) for part in read_ledger(folder)]
    whole = [part for part, damaged in checked if not damaged]
    whole += unlisted(folder, [part for part, _ in checked], manifest["facts"])
    whole.sort(key=lambda part: part.games.start)
    return StoredRun(folder, manifest, whole, [path for _, damaged in checked for path in damaged], manifest["games"])
