"""A game made ready to play: its config, a player count, a solo level, and the components built from them."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from simlab.config.config import Config
from simlab.config.layering import layers
from simlab.config.schema import Level
from simlab.engine.game import Game
from simlab.engine.records import TOGETHER
from simlab.errors import BadInput, match

LEVELS, OPTIONS = "levels", "options"
ONLY_LEVEL = Level.model_construct(name="standard")
"""Of a game with no `levels` table. Its `build` is given None."""


@dataclass(frozen=True)
class Setup:
    game: Game
    base: Config
    config: Config
    """`base` with the level's and the options' changes applied."""
    players: int
    difficulty: str | None
    level: Any
    components: Any

    @property
    def characters(self) -> list[str]:
        return self.game.characters(self.config)

    @property
    def sides(self) -> int:
        """How many compete, each a team or a seat. One side alone plays against the game."""
        return min(self.game.teams or self.players, self.players)


def levels_of(config: Config) -> list[Any]:
    return config.tables.get(LEVELS) or [ONLY_LEVEL]


def against_the_game(game: Game, players: int | None = None) -> int:
    """The player count at which a difficulty applies: any in a co-operative game, and else one."""
    return (players or game.default_players) if game.teams == TOGETHER else 1


def set_up(game: Game, config: Config, players: int | None = None, difficulty: str | None = None) -> Setup:
    """Checks all that can be checked without compiling. `difficulty` reads `level+option+option`."""
    players = _player_count(game, players, difficulty)
    base, level = config, None
    if players == against_the_game(game, players) and game.solo_bot:
        config, level, difficulty = _at_difficulty(config, difficulty or _default_level(game, config))
    with game.blamed():
        characters = game.characters(config)
    if 0 < len(characters) < players:
        raise BadInput(f"{players} players need {players} characters, and the config has {len(characters)}.")
    with game.blamed():
        components = game.build(config, players, level)
    if not isinstance(components, np.record):
        raise BadInput(f"The `build` of {game.title} must return a record made by `blank`.")
    return Setup(game, base, config, players, difficulty, level, components)


def _player_count(game: Game, players: int | None, difficulty: str | None) -> int:
    if difficulty is not None and not game.solo_bot:
        raise BadInput(f"{game.title} has no solo mode, so it has no difficulty. Leave out --difficulty.")
    if difficulty is not None and players not in (None, against_the_game(game, players)):
        raise BadInput(f"A difficulty is for the solo game, not for {players} players. Use --players 1.")
    if players is None:
        return against_the_game(game) if difficulty else game.default_players
    if players not in game.players:
        ends = dict.fromkeys([game.players[0], game.players[-1]])
        counts = " to ".join(map(str, ends)) if game.players.step == 1 else " or ".join(map(str, game.players))
        raise BadInput(f"{game.title} is for {counts} players, not {players}. Change --players.")
    return players


def _default_level(game: Game, config: Config) -> str:
    """The game's own choice, unless a designer has removed that level."""
    names = [level.name for level in levels_of(config)]
    return game.default_level if game.default_level in names else names[len(names) // 2]


def _at_difficulty(config: Config, difficulty: str) -> tuple[Config, Any, str]:
    level_name, *option_names = difficulty.split("+")
    levels = {row.name: row for row in levels_of(config)}
    level_name = match(level_name, levels, "level")
    options = {row.name: row for row in config.tables.get(OPTIONS, [])}
    option_names = list(dict.fromkeys(match(name, options, "option") for name in option_names))
    for table, row in [(LEVELS, levels[level_name]), *((OPTIONS, options[name]) for name in option_names)]:
        if changes := [change for change in row.changes.split(";") if change.strip()]:
            config = layers.changed(config, assignments=changes, origin=config.key(table, row, "changes"))
    level = config.tables[LEVELS][config.row_number(LEVELS, level_name, LEVELS)] if config.tables.get(LEVELS) else None
    return config, level, "+".join([level_name, *option_names])
