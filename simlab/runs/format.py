"""The names of stored files, and the shape of run.json. What a released run may lack is not required."""

from pathlib import Path
from typing import Any, NotRequired, TypedDict

REPORTS = Path("reports")
RUN_FILE, EXPERIMENT_FILE, SUMMARY_FILE = "run.json", "experiment.json", "summary.json"
SOURCES, SOURCES_FILE, LOCK = "sources", "sources.json", ".lock"
FOLDER = "game_folder"
FORMAT_VERSION = 2


class CardFacts(TypedDict):
    name: str
    kind: str
    passive: NotRequired[bool]


class Facts(TypedDict):
    """All that a report needs to know of the game and its bots."""

    title: str
    credit: str
    solo_bot: str
    target: float | None
    """The solo level's win rate, as the designer means it."""
    dial: Any
    """The solo level's value of `Game.solo_dial`, or None."""
    score_sources: list[str]
    cards: list[CardFacts]
    dice: Any
    """The fields of `Dice`, or None."""
    characters: list[str]
    values: int
    """How many the config has."""
    edited: bool
    unmodelled: list[str]
    doubts: NotRequired[list[str]]
    """Why its bots cannot be trusted with a verdict."""
    challenged: NotRequired[dict[str, Any]]
    """What the best challenger gained on one of its strategies. Empty if none has been challenged."""
    plays_as: NotRequired[dict[str, str]]
    """Each rung that played as a weaker bot, and that bot."""
    fitted_elsewhere: NotRequired[list[str]]
    unfitted: NotRequired[list[str]]
    """Format 1 has these two in place of `doubts`: strategies that had learnt another config, and none."""
    looks: int
    games_per_deal: int
    games_per_block: int
    detail_games: int
    sides: NotRequired[int]
    """How many compete, each a team or a seat. With 1, all play against the game."""
    counts_rounds: NotRequired[bool]
    bot_sources: NotRequired[list[str]]
    rungs: NotRequired[dict[str, str]]
    members: NotRequired[int]
    rulings: NotRequired[list[dict[str, Any]]]
    cost: NotRequired[float]
    changed: NotRequired[int]
    changes: NotRequired[list[tuple[str, Any, Any]]]
    """How many values differ from the game's own config, and the first few: the key, what it was and what it is."""


class StoredStrategy(TypedDict):
    name: str
    spec: str
    source: str
    """Its digest."""


class Manifest(TypedDict):
    format_version: int
    simlab_version: str
    label: str
    games: int
    facts: Facts
    # The rest is `Plan.settings`.
    game: str
    game_folder: NotRequired[str]
    rules_version: int
    rules_source: str
    players: int
    difficulty: str
    seed: int
    strategies: list[StoredStrategy]
    characters: list[str]
    fixed_seats: bool
    fixed_characters: bool
    terms: dict[str, int]
    """The fields of `Conditions`."""
    role: NotRequired[list[int]]
    """The fields of `Role`, where the first strategy takes one side and the second all the others."""
    config: dict[str, Any]
