"""The contract: what a game declares so that every command works on it. Imports no kernel."""

import hashlib
import importlib
import operator
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field
from functools import cache, reduce
from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy as np

from simlab.config.config import Config
from simlab.config.effects import Vocabulary
from simlab.config.layering import layers
from simlab.config.schema import Schema
from simlab.engine.own_code import files_of, loaded_by, mark_of, noting
from simlab.engine.tracebacks import blamed_on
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
    passive: bool = False
    """It works with no use being logged, so that none does not make it dead."""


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


@dataclass(frozen=True, kw_only=True)
class Game:
    name: str
    title: str
    credit: str = ""
    """Who designed it and who published it."""
    rules_version: int = 1
    """Goes up when a change to the code changes how a seeded game plays."""
    players: range
    default_players: int = 0
    """By default the most."""
    schema: Schema
    state: np.dtype
    build: Callable[[Config, int, Any], Any]
    """(config, players, solo level or None) to the components record. Raises `config.problem` on a misfit."""
    chance: tuple[Source, ...] = (Source("dice", "dice"),)
    score_sources: tuple[str, ...] = ("points",)
    endings: tuple[str, ...] = ("finished",)
    """The reasons a game ends, for `state.end` from 1."""
    counters: tuple[str, ...] = ()
    teams: int = 0
    """Seat `s` plays in team `s % teams`. With 1 all win or lose together, and with 0 each plays for itself."""
    counts_rounds: bool = True
    """False for rules that never end a round, so that `round_number` says nothing of a game's length."""
    characters: Callable[[Config], list[str]] = _nothing
    cards: Callable[[Config], list[Card]] = _nothing
    dice: Callable[[Config, int], Dice] | None = None
    hidden: Mapping[str, Literal["owner", "nobody"]] | None = None
    """The state's fields that not all can see, and who does. `check` holds `redeal` to it. None leaves it to guess."""
    solo_bot: str = ""
    """What the solo player is up against. A game with a solo mode has a `levels` table."""
    bot_sources: tuple[str, ...] = ()
    """Names for the columns of `scores.bot_points`, which add up to `scores.bot`."""
    bot_cards: str = ""
    """The table whose rows are the solo opponent's cards."""
    default_level: str = ""
    solo_dial: str = ""
    """A column of `levels` that only adds to the score to beat, so that one run gives the win rate at every value."""
    vocabularies: Mapping[str, Vocabulary] = field(default_factory=dict)
    """The words allowed in each column of effects, by `table.column`."""
    rulebook: Any = field(default=None, repr=False, compare=False)
    """`kit.declare` gives this: its rules, compiled and plain, with their words and their bots' inputs."""
    # `find_game` fills in the rest.
    package: str = ""
    """Holds the modules `rules`, `features`, `text` and `invariants`."""
    folder: Path | None = None
    """Where a designer's own game is. None for one that simlab ships."""
    installed: bool = True
    """Whether its name is enough to find it."""
    debug: bool = False

    @property
    def config_folder(self) -> Path:
        return self.folder / "config" if self.folder else CONFIGS / plain(self.name)

    @property
    def strategy_folder(self) -> Path:
        return self.folder / "strategies" if self.folder else STRATEGIES / plain(self.name)

    @property
    def sources(self) -> list[Path]:
        return sources_in(self.folder or Path(importlib.import_module(self.package).__file__ or "").parent)

    @property
    def rules_digest(self) -> str:
        sources = self.sources
        return _source_digest(self.package, tuple(sources), mark_of(loaded_by(self.package, but=sources)))

    def config(self, paths: Iterable[layers.Layer] = (), assignments: Iterable[str] = ()) -> Config:
        """The shipped config, under each of `paths` and then each `KEY=VALUE`."""
        shipped = [self.config_folder] if self.config_folder.is_dir() else []
        return layers.load(self.schema, [*shipped, *paths], assignments)

    def module(self, name: str) -> Any:
        """One of the game's modules. This loads the compiler."""
        from simlab.engine.game_modules import module_of

        with self.blamed():
            return module_of(self.package, name, self.debug, self.rulebook)

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """A mistake in a designer's own code is bad input, and is told by its line. What that code reads is noted."""
        with (
            blamed_on(self.folder) if self.folder else nullcontext(),
            nullcontext() if self.installed else noting(files_of[self.package]),
        ):
            yield


def field_of(states: Any, name: str) -> Any:
    """`sides.hand` is the field `hand` of the records in `sides`."""
    return reduce(operator.getitem, name.split("."), states)


def sources_in(folder: Path) -> list[Path]:
    """The Python files of a game and of its packages, but not its tests, nor the `._game.py` that macOS leaves."""
    own = [path for path in folder.glob("*.py") if not path.name.startswith(("test_", "conftest", "."))]
    own += [path for inner in folder.glob("*/__init__.py") for path in sources_in(inner.parent)]
    return sorted(own, key=lambda path: path.parts)  # Windows' paths would sort without regard to case


@cache
def _source_digest(package: str, paths: tuple[Path, ...], loaded: str) -> str:
    """`package` keys the cache: a game in a folder is loaded under a new name after each edit."""
    sources = b"".join(path.read_bytes().replace(b"\r\n", b"\n") for path in paths)
    return hashlib.sha256(sources + os.fsencode(loaded)).hexdigest()[:16]
