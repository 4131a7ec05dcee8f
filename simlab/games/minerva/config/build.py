"""From a config to the components record, checking that its tables fit each other."""

from typing import Any

from simlab.games.minerva import names as n
from simlab.games.minerva import state
from simlab.games.minerva.config import vocabulary
from simlab.games.minerva.state import Components, Tile
from simlab.kit import Config, blank, copy_settings, plain, store_effect

_ONLY_WHEN_BUILT = {n.ACTIVATION, n.RELOCATION, n.DEMOLITION}
_OUT_OF_REACH = state.MAX_TOKENS + 1
"""The marks of the blank under each culture stack."""


def build(config: Config, players: int, level: Any) -> Components:
    components = blank(state.COMPONENTS)
    # Copies are listed for 2, 3 and 4 players, and the solo game uses those for 2.
    column = max(players, 2) - 2
    _copy_settings(components, config, players)
    _build_locations(components, config, column)
    _build_temples(components, config)
    components.tile["bill"] = components.tile["cost"] @ [1 << good * state.BILL_BITS for good in range(n.RESOURCES)]
    _build_culture(components, config, column)
    _build_rounds(components, config)
    components.title_points = level.points if level else 0
    return components


def _copy_settings(components: Components, config: Config, players: int) -> None:
    settings = config.settings
    copy_settings(components, settings, settings.money, settings.solo, settings.rulings)
    components.solo_temples_paired &= players == 1
    components.starting_denarii = settings.starting_denarii
    components.starting_goods = vocabulary.parse_cost(settings.starting_goods)
    components.order_points[1:players] = settings.order_points[: players - 1]
    if settings.money.missing_resource < settings.money.sale_price:
        raise config.problem("money.missing_resource", "Keep it at or above money.sale_price.")
    denarii, glory = settings.assistants.denarii, settings.assistants.glory
    if len(denarii) != len(glory):
        raise config.problem("assistants", "Give as many prices in denarii as in glory: one for each assistant.")
    components.assistants = len(denarii)
    components.assistant_price[: len(denarii), n.WITH_DENARII] = denarii
    components.assistant_price[: len(glory), n.WITH_GLORY] = glory


def _store_ways(tile: Tile, ways: list[vocabulary.Way]) -> None:
    tile.ways = len(ways)
    for stored, way in zip(tile.way, ways, strict=False):
        stored["price"], stored["exchange"] = way.price, any(way.price)
        store_effect(stored["effect"], way.clauses)


def _build_locations(components: Components, config: Config, column: int) -> None:
    rows = config.tables["tiles"]
    if sum(row.fountain for row in rows) != 1:
        raise config.problem("tiles", "Mark exactly one tile in the fountain column: every city starts from it.")
    if (total := sum(row.starting[column] + row.normal[column] for row in rows)) > state.MAX_LOCATIONS:
        raise config.problem("tiles", f"There are {total} locations. Keep it to {state.MAX_LOCATIONS} at most.")
    components.tile["category"][[n.RESIDENCE, n.STAFFED]] = n.RESIDENTIAL
    components.first_temple = n.FIRST_TILE + len(rows)
    for number, row in enumerate(rows, n.FIRST_TILE):
        tile, ways = components.tile[number], vocabulary.parse_effect(row.effect)
        tile.category, tile.cost = n.CATEGORY_NAMES.index(row.category), vocabulary.parse_cost(row.cost)
        _store_ways(tile, ways)
        rewards = {clause.reward for way in ways for clause in way.clauses}
        if row.when == "built":
            tile.when = n.WHEN_BUILT
            tile.built_powers = sum(1 << reward for reward in rewards)
        elif rewards & _ONLY_WHEN_BUILT:
            problem = "Activations, relocations and demolitions happen only when a tile is built. Write 'built'."
            raise config.problem(config.key("tiles", row, "when"), problem)
        else:
            tile.when = n.ACTIVATED
        components.starting[number], components.stacked[number] = row.starting[column], row.normal[column]
        if row.fountain:
            components.fountain = number


def _build_temples(components: Components, config: Config) -> None:
    rows, taken = config.tables["temples"], {plain(row.name) for row in config.tables["tiles"]}
    if (total := sum(row.copies for row in rows)) > state.MAX_TEMPLES:
        raise config.problem("temples", f"There are {total} temples. Keep it to {state.MAX_TEMPLES} at most.")
    components.tiles = components.first_temple + len(rows)
    for number, row in enumerate(rows, int(components.first_temple)):
        if plain(row.name) in taken:
            raise config.problem(config.key("temples", row), "A location has this name too. Rename one of them.")
        tile, clauses = components.tile[number], vocabulary.SCORING.parse(row.scoring)
        tile.category, tile.when, tile.cost = n.TEMPLE, n.AT_THE_END, vocabulary.parse_cost(row.cost)
        _store_ways(tile, [vocabulary.Way([0] * (n.RESOURCES + 1), clauses)])
        components.stacked[number] = row.copies


def _build_culture(components: Components, config: Config, column: int) -> None:
    for stack, name in enumerate(n.STACK_NAMES):
        rows = [row for row in config.tables["culture"] if row.stack == name for _ in range(row.copies[column])]
        if len(rows) > state.MAX_CULTURE_TILES:
            problem = f"The {name} stack has {len(rows)} tiles. Keep it to {state.MAX_CULTURE_TILES} at most."
            raise config.problem("culture", problem)
        components.culture_tiles[stack] = len(rows)
        components.culture["marks"][stack] = _OUT_OF_REACH
        for depth, row in enumerate(sorted(rows, key=lambda row: (row.points, row.marks))):
            components.culture[stack, depth] = (row.marks, row.points)


def _build_rounds(components: Components, config: Config) -> None:
    rows = sorted(config.tables["rounds"], key=lambda row: row.number)
    if [row.number for row in rows] != list(range(1, len(rows) + 1)):
        raise config.problem("rounds", f"Number the rounds from 1 to {len(rows)}, with no gap.")
    components.rounds = len(rows)
    each, spare = divmod(int(components.stacked[: components.first_temple].sum()), len(rows))
    for index, row in enumerate(rows):
        components.pile[index] = each + (index < spare)
        components.glory_tiles[index], components.solo_glory[index] = len(row.glory), row.solo_glory
        components.glory_points[index, : len(row.glory)] = row.glory
