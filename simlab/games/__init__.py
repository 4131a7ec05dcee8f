"""One package a game. A game is found by its folder, so adding one edits no list."""

import importlib
import pkgutil

from simlab.engine.game import Game
from simlab.errors import match, plain


def game_names() -> list[str]:
    return sorted(found.name.replace("_", "-") for found in pkgutil.iter_modules(__path__) if found.ispkg)


def find_game(name: str) -> Game:
    name = match(name.replace("&", "and"), game_names(), "game")
    game: Game = importlib.import_module(f"{__name__}.{plain(name)}").GAME
    return game
