"""Minerva: lay tiles to grow a Roman city, and build residences that set whole lines of them to work."""

from simlab.games.minerva import names, state
from simlab.games.minerva.config import build, declare, schema, vocabulary
from simlab.kit import Game, Source

GAME = Game(
    name="minerva",
    title="Minerva",
    credit="Hisashi Hayashi (OKAZU Brand, 2015; Pandasaurus Games, 2017)",
    rules_version=1,
    players=range(1, 5),
    default_players=4,
    schema=schema.SCHEMA,
    state=state.STATE,
    build=build.build,
    chance=(
        Source("starting pairs", "setup"),
        Source("locations", "decks"),
        Source("round tiles", "decks"),
        Source("temples", "decks"),
    ),
    score_sources=names.SCORE_SOURCES,
    endings=("last round",),
    counters=names.COUNTERS,
    cards=declare.cards,
    solo_bot="the title",
    default_level="Centurion",
    solo_dial="points",
    vocabularies=vocabulary.BY_COLUMN,
)
