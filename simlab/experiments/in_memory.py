"""Games that an experiment plays on this machine and keeps only the sums of."""

import io
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from simlab.analysis.screening import Array
from simlab.bots.panel import DAMAGE
from simlab.engine.table import Batch
from simlab.runs.parts import write_whole
from simlab.runs.plan import Plan, digest_of
from simlab.version import __version__


def leads_of(batch: Batch, players: int) -> Array:
    """By game and seat: victory points over the rivals' mean, or over the solo opponent."""
    scores = batch.matches["scores"]
    totals = scores["points"][:, :players].sum(axis=2, dtype=float)
    if players == 1:
        return np.asarray(totals - scores["bot"][:, None])
    return np.asarray((players * totals - totals.sum(axis=1, keepdims=True)) / (players - 1))


def kept(folder: Path, name: str, plan: Plan, question: Any, play: Callable[[], list[Array]]) -> list[Array]:
    """What `play` returns, from a file if it has been played before."""
    path = folder / f"{name}-{digest_of([__version__, plan.settings, plan.games, question])}.npz"
    try:
        return list(np.load(io.BytesIO(path.read_bytes())).values())
    except (OSError, *DAMAGE):
        arrays = play()
    np.savez_compressed(buffer := io.BytesIO(), *arrays)
    write_whole({path: buffer.getvalue()})
    return arrays
