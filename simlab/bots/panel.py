"""A panel of networks, and the .npz file that holds it. The file is data: reading one runs no code."""

import hashlib
import io
import json
import zipfile
import zlib
from dataclasses import asdict, dataclass, field
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simlab.bots.layout import Layout
from simlab.bots.network import MEMBERS, TERM, fold
from simlab.bots.reader import KINDS
from simlab.bots.store import MAX_BYTES
from simlab.bots.terms import Glossary, Keys, key_of
from simlab.compiler.lanes import LANES
from simlab.engine.records import F32, F64, I16, MAX_SEATS, U64, address_of, array, blanks, record
from simlab.engine.setup import Setup
from simlab.errors import BadInput

FORMAT = 2
GRAIN = 512
"""A weight is stored as a whole number of these parts."""
GAPS, GAP = 16, 0.5
"""Looks are tallied by how many logits the move lay below the policy's best."""
DAMAGE = (ValueError, KeyError, TypeError, IndexError, EOFError, OSError, zipfile.BadZipFile, zlib.error)
MEASURES = record(
    spread=F64,  # how far final leads vary
    rounds=F64,
    bar=F64,  # the gain for its work that a look must promise, to keep `skilled` within its effort
    luck=array(F64, KINDS, 3, 3),  # of two moves: sums of products of their gap in logits, and in two samples
    looks=array(F64, KINDS, GAPS, 2),  # what they gained, and their work
)
"""What training measured at one player count."""


class OlderNetworks(BadInput):
    """Of simlab 0.2.0, for bots that no longer exist."""


@dataclass(frozen=True)
class About:
    game: str
    rules: str
    reference: dict[str, Any]
    """The values of the config that was learnt first."""
    seats_alike: bool
    learnt: list[str] = field(default_factory=list)
    """What `Panel.lesson` gives for each setup that was trained on."""
    games: int = 0
    plays_as: dict[str, str] = field(default_factory=dict)
    """Rungs that were no better than the one below, and that one."""
    beaten_by: list[str] = field(default_factory=list)
    """Strategies in the game's folder."""
    challenged: dict[str, dict[str, Any]] = field(default_factory=dict)
    """By table, what the best challenger of `skilled` gained, as `simlab.bots.challenged` has it."""


@dataclass(frozen=True, eq=False)
class Panel:
    about: About
    keys: list[Keys]
    weights: list[NDArray[np.int16]]
    """For each member's policy and then its value: a row for each of its keys, which rise."""
    measures: Any
    """By player count, from 1."""
    _last: list[Any] = field(default_factory=list, init=False, repr=False)

    @property
    def digest(self) -> str:
        """Of how it plays."""
        arrays: Any = (*self.keys, *self.weights, self.measures)
        return hashlib.sha256(b"".join(each.tobytes() for each in arrays)).hexdigest()[:16]

    def lesson(self, setup: Setup, grants: bool = False) -> str:
        """Tells apart setups that play differently. Names do not count, nor the order of named rows."""
        values = Glossary(setup, self.about.reference).values
        by_name = hasattr(setup.game.module("inputs"), "INPUTS")
        level = setup.level and setup.level.model_dump(exclude={"name", "target", "changes"})
        text = json.dumps([values, setup.players, level, grants], sort_keys=by_name, default=str)
        return f"{key_of(text):016x}"

    def fits(self, setup: Setup, grants: bool = False) -> bool:
        same_rules = not setup.game.folder or self.about.rules == setup.game.rules_digest
        return same_rules and self.lesson(setup, grants) in self.about.learnt

    def layout(self, setup: Setup) -> Layout:
        return Layout(setup, self.about.reference, self.about.seats_alike)

    def folded(self, setup: Setup) -> tuple[Layout, Any]:
        """A setup's layout, and its tables by member and network. Each shard of a run asks for the same."""
        if not self._last or self._last[0] is not setup:
            layout = self.layout(setup)
            self._last[:] = setup, layout, self._tables(layout)
        last, layout, tables = self._last
        return (layout, tables) if last is setup else self.folded(setup)  # another thread's may have come between

    def _tables(self, layout: Layout) -> Any:
        """A term that training never met adds nothing."""
        tables, terms = rows_of(I16, MEMBERS, 2, layout.rows), np.zeros(len(layout.keys), TERM)
        unique, places = np.unique(layout.keys, return_inverse=True)
        for index, (keys, weights) in enumerate(zip(self.keys, self._floats, strict=True)):
            at = np.searchsorted(keys, unique)
            terms["weight"] = np.where(np.append(keys, U64.type(0))[at] == unique, at, len(keys))[places]
            terms["amount"] = layout.amounts
            fold(layout.starts, terms, address_of(weights), index % 2, address_of(tables[divmod(index, 2)]))
        return tables

    @cached_property
    def _floats(self) -> list[NDArray[np.float32]]:
        return [np.vstack([each, np.zeros(LANES, I16)]).astype(F32) / F32.type(GRAIN) for each in self.weights]

    def as_bytes(self) -> bytes:
        arrays: Any = {
            "about": json.dumps({"format": FORMAT, **asdict(self.about)}).encode(),
            "measures": self.measures,
        }
        for index, (keys, weights) in enumerate(zip(self.keys, self.weights, strict=True)):
            # Low bytes apart from high ones, with the sign in the lowest bit, pack a third smaller.
            halves = (weights << 1 ^ weights >> 15).astype("<i2").view(np.uint8).reshape(-1, LANES, 2)
            arrays |= {f"keys{index}": keys, f"weights{index}": halves.T.copy()}
        np.savez_compressed(buffer := io.BytesIO(), **arrays)
        return buffer.getvalue()

    def __reduce__(self) -> tuple[Any, ...]:
        return panel_of, (self.as_bytes(),)


def rows_of(kind: np.dtype, *shape: int) -> Any:
    """Zeroed rows of a network, each on a cache line."""
    return blanks(record(unit=array(kind, LANES)), int(np.prod(shape)))["unit"].reshape(*shape, LANES)


def untrained(about: About) -> Panel:
    measures = np.zeros(MAX_SEATS, MEASURES)
    return Panel(about, [np.zeros(0, U64)] * 2 * MEMBERS, [np.zeros((0, LANES), I16)] * 2 * MEMBERS, measures)


@lru_cache(8)
def panel_of(data: bytes) -> Panel:
    """An error's words follow the file's name."""
    try:
        if sum(each.file_size for each in zipfile.ZipFile(io.BytesIO(data)).infolist()) > MAX_BYTES:
            raise ValueError
        stored = np.load(io.BytesIO(data), allow_pickle=False)
        about = json.loads(stored["about"].item())
        if (version := about.pop("format")) > FORMAT:
            raise BadInput("was made by a newer simlab. Upgrade simlab to use it.")
        if version < FORMAT:
            raise OlderNetworks(about["fitted"]["game"])
        keys = [stored[f"keys{index}"].astype(U64, casting="equiv") for index in range(2 * MEMBERS)]
        folded = [stored[f"weights{index}"].T.copy().view("<u2")[..., 0] for index in range(2 * MEMBERS)]
        weights = [(each >> 1).astype(I16) ^ -(each & 1).astype(I16) for each in folded]
        panel = Panel(About(**about), keys, weights, stored["measures"].astype(MEASURES, casting="equiv"))
        # The vector loops check no bound.
        sound = all(rows.shape == (*each.shape, LANES) for each, rows in zip(keys, weights, strict=True))
        if sound and panel.measures.shape == (MAX_SEATS,) and np.isfinite(panel.measures.view(F64)).all():
            return panel
    except (*DAMAGE, AttributeError):
        pass
    raise BadInput("is damaged, or is no file of networks.")
