"""One package a game. A game is found by its folder, so adding one edits no list."""

import importlib
import pkgutil
from dataclasses import replace
from importlib.metadata import entry_points
from pathlib import Path

from simlab.engine.game import Game
from simlab.engine.own_game import GAME_FILE, from_entry_point, from_folder
from simlab.errors import match, plain

ENTRY_POINTS = "simlab.games"


def shipped_names() -> list[str]:
    return sorted(found.name.replace("_", "-") for found in pkgutil.iter_modules(__path__) if found.ispkg)


def game_names() -> list[str]:
    return sorted({*shipped_names(), *entry_points(group=ENTRY_POINTS).names})


def find_game(name: str | Path, debug: bool = False) -> Game:
    """By its name, shipped or installed, or by its folder. With `debug` its rules run uncompiled."""
    game = _find(str(name), Path(name))
    return replace(game, default_players=game.default_players or game.players[-1], debug=debug)


def _find(name: str, path: Path) -> Game:
    spelt = plain(name.replace("&", "and"))
    if spelt in map(plain, shipped_names()):
        package = f"{__name__}.{spelt}"
        return replace(importlib.import_module(package).GAME, package=package)
    if spelt not in map(plain, game_names()) and (path.is_dir() or len(path.parts) > 1 or path.name == GAME_FILE):
        return from_folder(path.parent if path.name == GAME_FILE else path)
    return from_entry_point(entry_points(group=ENTRY_POINTS)[match(name, game_names(), "game")])
