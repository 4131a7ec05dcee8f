"""From the arguments of a command, or of the Python API, to a plan."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from simlab.amounts import count_of
from simlab.config.config import Config
from simlab.engine.game import Game
from simlab.engine.setup import set_up
from simlab.games import find_game
from simlab.runs.as_config import layers_of
from simlab.runs.plan import Plan, make_plan
from simlab.runs.training import trained
from simlab.runs.workers import Workers

Paths = str | Path | Sequence[str | Path]
Changes = Mapping[str, Any] | Sequence[str]


def plan_of(
    game: str | Path,
    games: int | str,
    players: int | None,
    seed: int,
    strategies: Paths,
    characters: Sequence[str],
    fixed_seats: bool,
    difficulty: str | None,
    config: Paths,
    changes: Changes,
    label: str,
    debug: bool,
    workers: Workers,
) -> Plan:
    found, count = find_game(game, debug), count_of(str(games))
    setup = set_up(found, config_of(found, config, changes), players, difficulty)
    plan = make_plan(setup, listed(strategies), count, seed, listed(characters), fixed_seats, label)
    return trained([plan], workers)[0]


def config_of(game: Game, config: Paths, changes: Changes) -> Config:
    return game.config(layers_of(listed(config)), _assignments(changes))


def listed(given: Paths) -> list[str]:
    return [
        each if isinstance(each, str) else str(each) for each in ([given] if isinstance(given, str | Path) else given)
    ]


def _assignments(changes: Changes) -> Iterable[str]:
    return [f"{key}={value}" for key, value in changes.items()] if isinstance(changes, Mapping) else listed(changes)
