"""The provinces' part of the components: regions, settlements and roads."""

from typing import Any

from simlab.games.rome_and_roll.config import declare
from simlab.games.rome_and_roll.names import GOODS, ROME
from simlab.games.rome_and_roll.state import MAX_ROADS, MAX_SETTLEMENTS, Components
from simlab.kit import Config, plain, suggest


def region_number(config: Config, name: str, asked_by: str) -> int:
    return declare.regions(config).index(config.tables["regions"][config.row_number("regions", name, asked_by)])


def build_provinces(components: Components, config: Config, players: int) -> None:
    settlements, roads = (declare.on_side(config, table, players) for table in ("settlements", "roads"))
    for table, rows, most in (("settlements", settlements, MAX_SETTLEMENTS), ("roads", roads, MAX_ROADS)):
        if len(rows) > most:
            raise config.problem(table, f"One side of the map has {len(rows)}; keep {most} at most.")
    components.regions = len(config.tables["regions"])
    for region, row in zip(components.region, declare.regions(config), strict=False):
        region["resource"], region["seneca_starts"] = GOODS.index(row.resource), row.seneca_starts
    for number, row in enumerate(settlements, 1):
        settlement = components.settlement[number]
        settlement.region = region_number(config, row.region, config.key("settlements", row, "region"))
        settlement.strength, settlement.glory = row.strength, row.glory
        components.region[settlement.region].settlements |= 1 << number
        components.weak_enough[row.strength :] |= 1 << number
    places = ["Rome", *(row.name for row in settlements)]
    for number, row in enumerate(roads):
        _build_road(components, config, number, row, places)
    _measure_distances(components, config, settlements, len(roads))


def _build_road(components: Components, config: Config, number: int, row: Any, places: list[str]) -> None:
    key, known = config.key("roads", row), list(map(plain, places))
    for name in (row.near, row.far):
        if plain(name) not in known:
            raise config.problem(key, f"The {row.side} side has no settlement {name!r}. {suggest(name, places)}")
    near, far = known.index(plain(row.near)), known.index(plain(row.far))
    regions = {int(components.settlement[end].region) for end in (near, far) if end != ROME}
    if near == far or len(regions) != 1:
        raise config.problem(key, "A road joins two settlements of one region, or Rome and a settlement.")
    road = components.road[number]
    road.ends, road.region, road.legacy = 1 << near | 1 << far, regions.pop(), row.legacy
    components.region[road.region].roads |= 1 << number
    for end, other in ((near, far), (far, near)):
        components.settlement[end].neighbours |= 1 << other
        components.settlement[end].roads |= 1 << number


def _measure_distances(components: Components, config: Config, settlements: list[Any], roads: int) -> None:
    """How many roads lie between Rome and each road."""
    reached, waiting = 1 << ROME, list(components.road[:roads])
    for distance in range(roads):
        nearest = [road for road in waiting if road["ends"] & reached]
        waiting = [road for road in waiting if not road["ends"] & reached]
        for road in nearest:
            road["distance"] = distance
            reached |= int(road["ends"])
    for number, row in enumerate(settlements, 1):
        if not reached >> number & 1:
            raise config.problem(config.key("settlements", row), "No roads lead here from Rome. Add one.")
