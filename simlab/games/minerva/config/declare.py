"""The tiles and actions that the reports speak of."""

from typing import Any

from simlab.games.minerva.names import ACTIONS, FIRST_TILE
from simlab.games.minerva.state import BUILD_FACILITY
from simlab.kit import Card, Config


def tile_rows(config: Config) -> dict[int, Any]:
    """Each tile's row by its number: the locations, then the temples."""
    return dict(enumerate([*config.tables["tiles"], *config.tables["temples"]], FIRST_TILE))


def cards(config: Config) -> list[Card]:
    first_temple = FIRST_TILE + len(config.tables["tiles"])
    return [
        *(
            Card(number, row.name, "location", grantable=not row.fountain)
            for number, row in enumerate(config.tables["tiles"], FIRST_TILE)
        ),
        *(Card(number, row.name, "temple") for number, row in enumerate(config.tables["temples"], first_temple)),
        *(Card(number, name, "action", grantable=False) for number, name in enumerate(ACTIONS, BUILD_FACILITY)),
    ]
