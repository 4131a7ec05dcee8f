"""Nova Roma: send Patricians to the Forum to build, sail, race and recruit for Constantine's new capital."""

from simlab.games.nova_roma import names, state
from simlab.games.nova_roma.config import build, declare, schema, vocabulary
from simlab.kit import Game, Source

GAME = Game(
    name="nova-roma",
    title="Nova Roma",
    credit="Stanislav Kordonskiy (Half-a-Kingdom Games)",
    rules_version=1,
    players=range(1, 5),
    default_players=4,
    schema=schema.SCHEMA,
    state=state.STATE,
    build=build.build,
    chance=(
        Source("Shipping Contracts", "decks"),
        Source("Building Contracts", "decks"),
        Source("Followers", "decks"),
        Source("Estate tiles", "decks"),
        Source("Emperor tiles", "decks"),
        Source("Chariots", "decks"),
        Source("Forum, reward tokens and start stacks", "setup"),
        Source("Mosaic strips", "setup"),
    ),
    score_sources=names.SCORE_SOURCES,
    endings=("last round",),
    counters=names.COUNTERS,
    cards=declare.cards,
    solo_bot="the bot",
    default_level="normal",
    solo_dial="head_start",
    vocabularies=vocabulary.BY_COLUMN,
)
