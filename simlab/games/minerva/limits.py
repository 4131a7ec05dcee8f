"""Refuses a config whose values are each within range, and do not fit together."""

from simlab.games.minerva.schema import MAX_CULTURE_TILES, MAX_LOCATIONS, MAX_TEMPLES
from simlab.games.minerva.words import ON_NEIGHBOURS, STACKS, parse_effect
from simlab.kit import Config, plain


def check_limits(config: Config, column: int) -> None:
    settings = config.settings
    if settings.money.missing_resource < settings.money.sale_price:
        raise config.problem("money.missing_resource", "Keep it at or above money.sale_price.")
    if len(settings.assistants.denarii) != len(settings.assistants.glory):
        raise config.problem("assistants", "Give as many prices in denarii as in glory: one for each assistant.")
    _check_tiles(config, column)
    for stack in STACKS:
        total = sum(row.copies[column] for row in config.tables["culture"] if row.stack == stack)
        if total > MAX_CULTURE_TILES:
            problem = f"The {stack} stack has {total} tiles. Keep it to {MAX_CULTURE_TILES} at most."
            raise config.problem("culture", problem)
    numbers = sorted(row.number for row in config.tables["rounds"])
    if numbers != list(range(1, len(numbers) + 1)):
        raise config.problem("rounds", f"Number the rounds from 1 to {len(numbers)}, with no gap.")


def _check_tiles(config: Config, column: int) -> None:
    locations, temples = config.tables["tiles"], config.tables["temples"]
    if sum(row.fountain for row in locations) != 1:
        raise config.problem("tiles", "Mark exactly one tile in the fountain column: every city starts from it.")
    if (total := sum(row.starting[column] + row.normal[column] for row in locations)) > MAX_LOCATIONS:
        raise config.problem("tiles", f"There are {total} locations. Keep it to {MAX_LOCATIONS} at most.")
    for row in locations:
        rewards = {clause["reward"] for way in parse_effect(row.effect) for clause in way["effect"]}
        if row.when != "built" and rewards.intersection(ON_NEIGHBOURS):
            problem = "Activations, relocations and demolitions happen only when a tile is built. Write 'built'."
            raise config.problem(config.key("tiles", row, "when"), problem)
    if (total := sum(row.copies for row in temples)) > MAX_TEMPLES:
        raise config.problem("temples", f"There are {total} temples. Keep it to {MAX_TEMPLES} at most.")
    taken = {plain(row.name) for row in locations}
    for row in temples:
        if plain(row.name) in taken:
            raise config.problem(config.key("temples", row), "A location has this name too. Rename one of them.")
