"""The weights by which a position is judged, and the TOML files that hold them.

Each feature has an early and a late weight, blended by how far the game has come. A style is a file with a
`[bias]` table, which is added to the weights of its `base`, or else to the game's own.
"""

import hashlib
import math
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simlab.config.files import read_toml
from simlab.engine.setup import Setup
from simlab.engine.strategy import DEFAULT, shipped
from simlab.errors import BadInput, match

_SEARCH_RANGES = {"samples": (1, 64), "horizon": (0, 100), "endgame": (0, 1), "win_bonus": (0, 10_000)}


@dataclass(frozen=True)
class Weights:
    names: tuple[str, ...]
    values: NDArray[np.float64]
    """One row a feature: early, late."""
    search: dict[str, float] = field(
        default_factory=lambda: {"samples": 1, "horizon": 2, "endgame": 0.8, "win_bonus": 10.0}
    )
    fitted: dict[str, Any] = field(default_factory=dict)
    sources: tuple[Path, ...] = ()


def components_digest(setup: Setup) -> str:
    """Tells apart configs that play differently. The player count and the solo level do not count."""
    values = [(key, value) for key, value, _ in setup.base.entries() if not key.startswith(("levels.", "options."))]
    return hashlib.sha256(repr(values).encode()).hexdigest()[:16]


def default_path(setup: Setup) -> Path:
    solo = setup.game.strategy_folder / f"{DEFAULT}-solo.toml"
    return solo if setup.players == 1 and solo.exists() else setup.game.strategy_folder / f"{DEFAULT}.toml"


def load_weights(name: str, setup: Setup) -> Weights:
    """`name` is a TOML file, a style's name, or empty for the game's own weights."""
    if name.lower().endswith(".toml"):
        return _read(Path(name), setup, ())
    styles = {style: path for style, path in shipped(setup.game).items() if path.suffix == ".toml"}
    return _read(styles[match(name, styles, "style")] if name else default_path(setup), setup, ())


def _read(path: Path, setup: Setup, above: tuple[Path, ...]) -> Weights:
    if path.resolve() in above:
        raise BadInput(f"{path} is its own base. Give it [weights], or name another base.")
    allowed = ("base", "fitted", "search", "weights", "bias")
    tables = {match(key, allowed, f"entry in {path}:"): value for key, value in read_toml(path).items()}
    if wrong := [key for key, value in tables.items() if not isinstance(value, str if key == "base" else dict)]:
        raise BadInput(f"{path}: base must be a file's name and the rest [tables], which {wrong[0]} is not.")
    names = setup.game.module("features").FEATURES.names
    if "weights" in tables:
        weights = Weights(names, _values(tables["weights"], names, path), fitted=tables.get("fitted", {}))
    else:
        base = path.parent / tables["base"] if "base" in tables else default_path(setup)
        weights = _read(base, setup, (*above, path.resolve()))
    return replace(
        weights,
        values=weights.values + _values(tables.get("bias", {}), names, path),
        search=weights.search | _search(tables.get("search", {}), path),
        sources=(path, *weights.sources),
    )


def _values(table: dict[str, Any], names: tuple[str, ...], path: Path) -> NDArray[np.float64]:
    values = np.zeros((len(names), 2))
    for key, given in table.items():
        pair = given if isinstance(given, list) else [given, given]
        if len(pair) != 2 or not all(map(_is_number, pair)):
            raise BadInput(f"{path}: {key} must be a number, or a pair [early, late], not {given!r}.")
        values[names.index(match(key, names, f"feature in {path}:"))] = pair
    return values


def _search(table: dict[str, Any], path: Path) -> dict[str, float]:
    search = {match(key, _SEARCH_RANGES, f"search setting in {path}:"): value for key, value in table.items()}
    for key, value in search.items():
        low, high = _SEARCH_RANGES[key]
        if not _is_number(value) or not low <= value <= high:
            raise BadInput(f"{path}: search.{key} must be a number from {low} to {high}, not {value!r}.")
    return search


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and math.isfinite(value)
