"""Ave Roma: place shared, numbered workers for goods, cards and influence, then draft them back."""

from simlab.games.ave_roma import names, state
from simlab.games.ave_roma.config import build, declare, schema, vocabulary
from simlab.kit import Game, Source

GAME = Game(
    name="ave-roma",
    title="Ave Roma",
    credit="Attila Szőgyi (A-games, 2016)",
    rules_version=1,
    players=range(2, state.SEATS + 1),
    default_players=4,
    schema=schema.SCHEMA,
    state=state.STATE,
    build=build.build,
    chance=tuple(Source(f"{deck} deck", "decks") for deck in names.DECKS),
    score_sources=names.SCORE_SOURCES,
    endings=names.ENDINGS,
    counters=names.COUNTERS,
    characters=declare.characters,
    cards=declare.cards,
    vocabularies=vocabulary.BY_COLUMN,
)
