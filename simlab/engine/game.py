"""The contract: what a game declares so that every command works on it. Imports no kernel."""

import importlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from types import ModuleType
from typing import Any, Literal, NamedTuple

import numpy as np

from simlab.config import layers
from simlab.config.config import Config
from simlab.config.effects import Vocabulary
from simlab.config.schema import Schema
from simlab.errors import plain
from simlab.paths import CONFIGS, STRATEGIES


class Source(NamedTuple):
    """A stream of chance. Its place in `Game.chance` is the `source` that kernels pass to `draw`."""

    name: str
    kind: Literal["setup", "dice", "decks"]


class Card(NamedTuple):
    """Anything that can be offered, taken, used, barred or granted. `number` is its row in `state.log.cards`."""

    number: int
    name: str
    kind: str
    grantable: bool = True


@dataclass(frozen=True)
class Face:
    """`number` is its row in `state.log.dice`. An icon that is printed twice is listed twice."""

    number: int
    name: str
    icons: tuple[str, ...]


@dataclass(frozen=True)
class Die:
    name: str
    in_pool: int
    faces: tuple[Face, ...]


@dataclass(frozen=True)
class Dice:
    """The columns of `state.log.dice` are ROLLED, then the fates, then the uses."""

    dice: tuple[Die, ...]
    fates: tuple[str, ...] = ()
    """What becomes of a rolled die. They add up to the rolls."""
    uses: tuple[str, ...] = ()
    needs: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """What a player may hope for in a pool, and the icons that each provide it."""
    odds: Mapping[str, Mapping[str, float]] = field(default_factory=dict)
    """Other exact chances worth printing: a title, then each case."""


def _nothing(config: Config) -> list[Any]:
    return []


@dataclass(frozen=True)
class Game:
    name: str
    title: str
    credit: str
    """Who designed it and who published it."""
    package: str
    """Holds the modules `rules`, `features`, `text` and `invariants`."""
    rules_version: int
    """Goes up when a change to the code changes how a seeded game plays."""
    players: range
    default_players: int
    schema: Schema
    state: np.dtype
    build: Callable[[Config, int, Any], Any]
    """(config, players, solo level or None) to the components record. Raises `config.problem` on a misfit."""
    chance: tuple[Source, ...]
    score_sources: tuple[str, ...]
    endings: tuple[str, ...]
    """The reasons a game ends, for `state.end` from 1."""
    counters: tuple[str, ...] = ()
    characters: Callable[[Config], list[str]] = _nothing
    cards: Callable[[Config], list[Card]] = _nothing
    dice: Callable[[Config, int], Dice] | None = None
    solo_bot: str = ""
    """What the solo player is up against. A game with a solo mode has a `levels` table."""
    default_level: str = ""
    solo_dial: str = ""
    """A column of `levels` that only adds to the score to beat, so that one run gives the win rate at every value."""
    vocabularies: Mapping[str, Vocabulary] = field(default_factory=dict)
    """The words allowed in each column of effects, by `table.column`."""

    @property
    def config_folder(self) -> Path:
        return CONFIGS / plain(self.name)

    @property
    def strategy_folder(self) -> Path:
        return STRATEGIES / plain(self.name)

    def config(self, paths: Iterable[Path] = (), assignments: Iterable[str] = ()) -> Config:
        """The shipped config, under each of `paths` and then each `KEY=VALUE`."""
        return layers.load(self.schema, [self.config_folder, *paths], assignments)

    def module(self, name: str) -> ModuleType:
        return importlib.import_module(f"{self.package}.{name}")
