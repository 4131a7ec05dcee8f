"""Games that an experiment plays on this machine and keeps only the sums of."""

import io
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from simlab.analysis.screening import Array
from simlab.bots.panel import DAMAGE
from simlab.runs.parts import write_whole
from simlab.runs.plan import Plan, digest_of
from simlab.version import __version__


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
