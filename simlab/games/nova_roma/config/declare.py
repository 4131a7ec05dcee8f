"""The cards that the reports speak of, and the order in which the components number things."""

from typing import Any

from simlab.games.nova_roma.names import ACTIONS
from simlab.games.nova_roma.state import FIRST_ACTION, FIRST_STRIP, FIRST_TILE
from simlab.kit import Card, Config, plain


def copies(config: Config, table: str) -> list[Any]:
    """Each row as many times as it is in the box."""
    return [row for row in config.tables[table] for _ in range(row.copies)]


def routes(config: Config) -> list[list[Any]]:
    """Each route's rows from the start port on. The last is the leg into the Victory Ports."""
    found: dict[str, list[Any]] = {}
    for row in config.tables["harbors"]:
        found.setdefault(plain(row.route), []).append(row)
    return [sorted(rows, key=lambda row: row.number) for rows in found.values()]


def cards(config: Config) -> list[Card]:
    tables = config.tables
    return [
        *(Card(number, row.name, "Follower") for number, row in enumerate(tables["followers"])),
        *(
            Card(number, row.name, "Estate tile", passive=not row.effect)
            for number, row in enumerate(tables["tiles"], FIRST_TILE)
        ),
        *(Card(number, row.name, "Mosaic strip") for number, row in enumerate(tables["strips"], FIRST_STRIP)),
        *(Card(number, name.title(), "action", grantable=False) for number, name in enumerate(ACTIONS, FIRST_ACTION)),
    ]
