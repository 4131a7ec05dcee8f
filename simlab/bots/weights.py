"""The weights by which a position is judged, and the TOML files that hold them.

Each feature has an early and a late weight, blended by how far the game has come. A style is a file with a
`[bias]` table, which is added to the weights of its `base`, or else to the game's own.
"""

import hashlib
import json
import math
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simlab.bots.loading import GREEDY, shipped
from simlab.config.reading.files import read_toml
from simlab.engine.game import Game
from simlab.engine.setup import Setup
from simlab.engine.strategy import Bounded
from simlab.errors import BadInput, match

SEARCH = {
    "samples": Bounded(1, 1, 64),  # throws that `greedy` averages for a move that draws on chance
    "horizon": Bounded(2, 0, 100),  # rounds, this one included, that a playout of `mcts` lasts; 0 for the whole game
    "endgame": Bounded(0.8, 0, 1),  # the progress from which playouts always go to the end
    "win_bonus": Bounded(10, 0, 10_000),  # points added to a playout that wins, and taken from one that loses
    "trust": Bounded(8, 0, 100_000),  # how many playouts a move's one-ply value counts for
}
UNFITTED = "none"
UNFITTED_SEARCH = {"samples": 6, "horizon": 0, "trust": 0}
SCORE_WEIGHTS = {"points": 1.0, "rival_points": -1.0}


@dataclass(frozen=True)
class Weights:
    names: tuple[str, ...]
    values: NDArray[np.float64]
    """One row a feature: early, late."""
    search: dict[str, float] = field(default_factory=lambda: {key: each.default for key, each in SEARCH.items()})
    fitted: dict[str, Any] = field(default_factory=dict)
    sources: tuple[Path, ...] = ()


def components_digest(setup: Setup) -> str:
    """Tells apart configs that play differently. The player count and the solo level do not count."""
    values = [(key, value) for key, value, _ in setup.base.entries() if not key.startswith(("levels.", "options."))]
    return hashlib.sha256(repr(values).encode()).hexdigest()[:16]


def own_path(game: Game, players: int) -> Path:
    """Where the weights are for a player count that plays so differently that it has its own."""
    return game.strategy_folder / f"{GREEDY}-{'solo' if players == 1 else f'{players}p'}.toml"


def default_path(setup: Setup) -> Path:
    own = own_path(setup.game, setup.players)
    return own if own.exists() else own.with_stem(GREEDY)


def has_guide(setup: Setup) -> bool:
    """Whether `greedy` knows the game: it has features of its own, and weights for them."""
    return default_path(setup).exists() and set(setup.game.module("features").FEATURES.names) != set(SCORE_WEIGHTS)


def load_weights(name: str, setup: Setup) -> Weights:
    """`name` is a TOML file, a style's name, or empty for the game's own weights."""
    if name.lower().endswith(".toml"):
        return _read(Path(name), setup, ())
    styles = {style: path for style, path in shipped(setup.game).items() if path.suffix == ".toml"}
    return _read(styles[match(name, styles, "style")] if name else default_path(setup), setup, ())


def weights_text(weights: Weights) -> str:
    """As TOML."""
    lines = ["# Weights for `greedy` and `mcts`, as [early, late]. Made by `simlab train`."]
    pairs = {
        name: [round(float(value), 3) + 0.0 for value in pair]
        for name, pair in zip(weights.names, weights.values, strict=True)
    }
    for title, table in (("fitted", weights.fitted), ("search", weights.search), ("weights", pairs)):
        lines += [
            "",
            f"[{title}]",
            *(f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in table.items()),
        ]
    return "\n".join(lines) + "\n"


def _read(path: Path, setup: Setup, above: tuple[Path, ...]) -> Weights:
    if path.resolve() in above:
        raise BadInput(f"{path} is its own base. Give it [weights], or name another base.")
    if path == default_path(setup) and not path.exists():
        return _unfitted(setup)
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


def _unfitted(setup: Setup) -> Weights:
    """For a game with no weights of its own. The scores count, if those are its features, and a search plays on."""
    names, blank = setup.game.module("features").FEATURES.names, Weights((), np.zeros(0))
    values = np.array([[SCORE_WEIGHTS.get(name, 0.0)] * 2 for name in names])
    return Weights(names, values, blank.search | UNFITTED_SEARCH, {"config": UNFITTED})


def _values(table: dict[str, Any], names: tuple[str, ...], path: Path) -> NDArray[np.float64]:
    values = np.zeros((len(names), 2))
    for key, given in table.items():
        pair = given if isinstance(given, list) else [given, given]
        if len(pair) != 2 or not all(map(_is_number, pair)):
            raise BadInput(f"{path}: {key} must be a number, or a pair [early, late], not {given!r}.")
        values[names.index(match(key, names, f"feature in {path}:"))] = pair
    return values


def _search(table: dict[str, Any], path: Path) -> dict[str, float]:
    search = {match(key, SEARCH, f"search setting in {path}:"): value for key, value in table.items()}
    for key, value in search.items():
        _, low, high = SEARCH[key]
        if not _is_number(value) or not low <= value <= high:
            raise BadInput(f"{path}: search.{key} must be a number from {low} to {high}, not {value!r}.")
    return search


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and math.isfinite(value)
