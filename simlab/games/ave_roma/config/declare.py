"""The characters and cards that the reports speak of."""

from simlab.games.ave_roma.names import DECKS, LOCATIONS, TABLES
from simlab.games.ave_roma.state import DECK_STEP, FIRST_LOCATION
from simlab.kit import Card, Config


def characters(config: Config) -> list[str]:
    return [row.name for row in config.tables["boards"]]


def cards(config: Config) -> list[Card]:
    return [
        *(
            Card(deck * DECK_STEP + index, row.name, DECKS[deck])
            for deck, table in enumerate(TABLES)
            for index, row in enumerate(config.tables[table])
        ),
        *(Card(FIRST_LOCATION + at, name.title(), "location", grantable=False) for at, name in enumerate(LOCATIONS)),
    ]
