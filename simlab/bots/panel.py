"""A panel of networks, and the .npz file that holds it. The file is data: reading one runs no code."""

import io
import json
import zipfile
import zlib
from dataclasses import dataclass, fields
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simlab.bots import inputs
from simlab.bots.layout import Layout
from simlab.bots.network import HEAD, MEMBERS, UNITS
from simlab.bots.planner import GAPS, KINDS, RANKS
from simlab.bots.weights import components_digest
from simlab.engine.records import MAX_SEATS, NONE
from simlab.engine.setup import Setup
from simlab.errors import BadInput

FORMAT = 1
FEW_ROWS = 512
MAX_BYTES = 1 << 24
DAMAGE = (ValueError, KeyError, TypeError, IndexError, EOFError, OSError, zipfile.BadZipFile, zlib.error)


@dataclass(frozen=True)
class Panel:
    layout: Layout
    rows: NDArray[np.int16]
    """Each member's first layer."""
    heads: Any
    spread: NDArray[np.float64]
    """How far final leads vary, by player count."""
    guided: bool
    promise: NDArray[np.float32]
    """What a look at a move gains for its work, by its kind and by how the guide ranks it."""
    bar: float
    """The least promise at which a look keeps `skilled` within its budget."""
    gain: float
    """What a look gains on average: the size of a close choice."""
    fitted: dict[str, Any]
    """The game, rules, config and player counts that it was trained on, and how."""

    @property
    def exact(self) -> bool:
        """A small game is learnt almost exactly, and so needs no opinion of a guide's."""
        return self.layout.rows < FEW_ROWS

    def fits(self, setup: Setup) -> bool:
        same_rules = not setup.game.folder or self.fitted["rules"] == setup.game.rules_digest
        same_config = self.fitted["config"] == components_digest(setup)
        return same_rules and same_config and setup.players in self.fitted["players"]

    def as_bytes(self) -> bytes:
        about = {"format": FORMAT, "guided": self.guided, "bar": self.bar, "gain": self.gain, "fitted": self.fitted}
        arrays: Any = {"rows": self.rows, "heads": self.heads, "spread": self.spread, "promise": self.promise}
        # NumPy leaves a record's padding as it finds the memory, and a file must be the same in every process.
        cells = np.zeros(len(self.layout.cells), inputs.CELL)
        cells[:] = self.layout.cells
        arrays |= vars(self.layout) | {"cells": cells}
        np.savez_compressed(buffer := io.BytesIO(), about=json.dumps(about), **arrays)
        return buffer.getvalue()


@lru_cache(16)
def panel_of(data: bytes, name: str) -> Panel:
    """`name` is what an error calls the file."""
    try:
        if sum(each.file_size for each in zipfile.ZipFile(io.BytesIO(data)).infolist()) > MAX_BYTES:
            raise ValueError
        stored = np.load(io.BytesIO(data), allow_pickle=False)
        about = json.loads(stored["about"].item())
        if about["format"] > FORMAT:
            raise BadInput(f"{name} was made by a newer simlab. Upgrade simlab to use it.")
        panel = Panel(
            Layout(*(stored[each.name] for each in fields(Layout))),
            **{key: stored[key] for key in ("rows", "heads", "spread", "promise")},
            guided=bool(about["guided"]),
            bar=float(about["bar"]),
            gain=float(about["gain"]),
            fitted=about["fitted"],
        )
        if _is_sound(panel):
            return panel
    except DAMAGE:
        pass
    raise BadInput(f"{name} is damaged, or is no file of networks. `simlab train GAME -o FILE.npz` makes one.")


def _is_sound(panel: Panel) -> bool:
    """The vector loops check no bound, so every number that picks a row is checked here."""
    layout, cells = panel.layout, panel.layout.cells
    shapes = (
        (panel.rows, (MEMBERS, layout.rows, UNITS), np.int16),
        (panel.heads, (MEMBERS, MAX_SEATS, 2), HEAD),
        (panel.spread, (MAX_SEATS,), np.float64),
        (panel.promise, (KINDS, RANKS, GAPS), np.float32),
        (layout.centre, layout.measures.shape, np.float32),
        (layout.scale, layout.measures.shape, np.float32),
        (cells, (min(len(layout.paths), inputs.MAX_CELLS),), inputs.CELL),
        (layout.marks, (min(len(layout.marks), inputs.MAX_MARKS),), inputs.MARK),
    )
    numbers = (panel.heads["weights"]["unit"], panel.heads["offset"], panel.spread, layout.centre, layout.scale)
    return bool(
        all(array.shape == shape and array.dtype == kind for array, shape, kind in shapes)
        and all(np.isfinite(array).all() for array in numbers)
        and {"game", "rules", "config", "players", "games"} <= panel.fitted.keys()
        and layout.rows <= inputs.MAX_ROWS
        and len(layout.characters) <= inputs.MAX_CHARACTERS
        and layout.named_rows.min(initial=0) >= 0
        and panel.spread.min() > 0
        and ((cells["first"] >= 0) & (cells["first"] + cells["span"] <= len(layout.marks))).all()
        and (cells["owner"] >= NONE).all()
    )
