"""The characters, cards and dice that the reports speak of."""

from typing import Any

from simlab.games.rome_and_roll.names import ACTIONS, COLOURS, FATES, GODS, USES
from simlab.games.rome_and_roll.state import FIRST_ACTION, FIRST_ADVISOR, FIRST_FAVOUR, MAX_FACES
from simlab.kit import Card, Config, Dice, Die, Face


def side_for(players: int) -> str:
    return "small" if players <= 2 else "large"


def pool_key(players: int) -> str:
    return ("two", "two", "three", "four")[players - 1]


def blueprints(config: Config) -> list[Any]:
    """In the order in which they are numbered: by type, then by printed number."""
    return sorted(config.tables["blueprints"], key=lambda row: (row.kind, row.number))


def faces(config: Config, colour: str) -> list[Any]:
    return sorted((row for row in config.tables["dice"] if row.colour == colour), key=lambda row: row.number)


def regions(config: Config) -> list[Any]:
    return sorted(config.tables["regions"], key=lambda row: row.seneca_order)


def on_side(config: Config, table: str, players: int) -> list[Any]:
    return [row for row in config.tables[table] if row.side == side_for(players)]


def characters(config: Config) -> list[str]:
    return [row.name for row in config.tables["characters"]]


def cards(config: Config) -> list[Card]:
    return [
        *(
            Card(number, row.name, "Blueprint", grantable=False, passive=not (row.produce or row.legion))
            for number, row in enumerate(blueprints(config))
        ),
        # Changing a die's face is not logged as a use.
        *(
            Card(FIRST_ADVISOR + number, row.name, "Advisor", passive=row.basic.endswith(" die"))
            for number, row in enumerate(config.tables["advisors"])
        ),
        *(Card(FIRST_FAVOUR + GODS.index(row.power), row.name, "Favour") for row in config.tables["favours"]),
        *(Card(FIRST_ACTION + number, name.title(), "action", grantable=False) for number, name in enumerate(ACTIONS)),
    ]


def dice(config: Config, players: int) -> Dice:
    pool, every = getattr(config.settings.pool, pool_key(players)), []
    for index, colour in enumerate(COLOURS):
        rows = enumerate(faces(config, colour), index * MAX_FACES)
        every.append(Die(colour, pool[index], tuple(Face(at, str(row.number), tuple(row.icons)) for at, row in rows)))
    needs = {
        "a worker for Construct": ("builder", "architect", "any-worker"),
        "a worker for Raise Legions": ("legionary", "any-worker"),
        "a worker for Expand": (config.settings.rulings.expand_worker, "any-worker"),
        "a bribe": ("fish", "jewellery", "basket"),
    }
    return Dice(tuple(every), FATES, USES, needs)
