"""One worker's job: play a range of games and hand back Parquet."""

import io
import time
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass
from typing import Any

import polars as pl

from simlab.engine.loop import MATCH
from simlab.engine.own_code import Files, noting
from simlab.engine.table import ROUNDS_KEPT
from simlab.runs.plan import Plan
from simlab.runs.rows import columns_of, frames_of
from simlab.runs.sources import require_known

BATCH_BYTES = 8_000_000
BATCH_SECONDS = 0.25
"""Batches grow to about this long, so that the progress bar moves."""


@dataclass(frozen=True)
class Shard:
    games: range
    files: dict[str, bytes]
    seconds: float
    playing: float
    """The seconds that went on the games themselves."""


def play_shard(
    plan: Plan, games: range, stop_flag: Any = None, tell: Callable[[int], None] | None = None
) -> Shard | None:
    """None if it was stopped. `tell` hears of each batch of games played."""
    table, detailed, started = plan.table(stop_flag), games.start < plan.detail_games, time.monotonic()
    game_bytes = plan.setup.game.state.itemsize + MATCH.itemsize + detailed * ROUNDS_KEPT * 4 * (plan.setup.players + 1)
    largest = max(BATCH_BYTES // game_bytes, 1)
    played, size, batches, playing = 0, largest if plan.in_python else 1, [], 0.0
    read: Files = {}
    while played < len(games):
        dealt = time.monotonic()
        with noting(read) if plan.in_python else nullcontext():
            batch = table.play(range(games.start + played, min(games.start + played + size, games.stop)), detailed)
        require_known(read, plan.setup.game, plan.strategies)
        playing += time.monotonic() - dealt
        if not batch.over:
            return None
        batches.append(columns_of(plan, batch))
        played += len(batch.game_ids)
        size = min(largest, max(size, int(played * BATCH_SECONDS / (time.monotonic() - started + 1e-6))))
        if tell:
            tell(len(batch.game_ids))
    files = {name: _parquet(frame) for name, frame in frames_of(batches).items()}
    return Shard(games, files, time.monotonic() - started, playing)


def _parquet(frame: pl.DataFrame) -> bytes:
    buffer = io.BytesIO()
    frame.write_parquet(buffer, compression="zstd", compression_level=1)
    return buffer.getvalue()
