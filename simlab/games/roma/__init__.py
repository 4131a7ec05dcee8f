"""Roma: lay cards beside the dice discs, and roll to activate them, until one side or the stockpile has no points."""

from simlab.games.roma import components, names, schema, state
from simlab.kit import Game, Source

GAME = Game(
    name="roma",
    title="Roma",
    credit="Stefan Feld (Queen Games, 2005)",
    rules_version=1,
    players=range(2, 3),
    default_players=2,
    schema=schema.SCHEMA,
    state=state.STATE,
    build=components.build,
    chance=(
        Source("opening deal", "setup"),
        Source("deck", "decks"),
        Source("seat 1's dice", "dice"),
        Source("seat 2's dice", "dice"),
        Source("battle die", "dice"),
    ),
    score_sources=names.SCORE_SOURCES,
    endings=names.ENDINGS,
    counters=names.COUNTERS,
    cards=components.cards,
    dice=components.dice,
)
