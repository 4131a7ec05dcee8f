"""Rome & Roll: draft dice to rebuild the city, conquer the provinces and link them by road."""

from simlab.games.rome_and_roll import names, state
from simlab.games.rome_and_roll.config import build, declare, schema, vocabulary
from simlab.kit import Game, Source

GAME = Game(
    name="rome-and-roll",
    title="Rome & Roll",
    credit="Dávid Turczi and Nick Shaw (PSC Games, 2020)",
    rules_version=1,
    players=range(1, 5),
    default_players=4,
    schema=schema.SCHEMA,
    state=state.STATE,
    build=build.build,
    chance=(
        *(Source(f"{colour} dice", "dice") for colour in names.COLOURS),
        Source("Seneca's die", "dice"),
        Source("Blueprints and Favours", "setup"),
        Source("Seneca's deck", "decks"),
        Source("Seneca's other picks", "decks"),
    ),
    score_sources=names.SCORE_SOURCES,
    endings=("nero", "seneca's deck"),
    counters=names.COUNTERS,
    characters=declare.characters,
    cards=declare.cards,
    dice=declare.dice,
    solo_bot="Seneca",
    default_level="normal",
    vocabularies=vocabulary.BY_COLUMN,
)
