"""Refuses a config whose values are each within range, and do not fit together."""

from collections.abc import Iterator
from typing import Any

from simlab.games.rome_and_roll import schema
from simlab.games.rome_and_roll.city_map import CityMap
from simlab.games.rome_and_roll.vocabulary import COLOURS, KINDS, POINT_TRACKS
from simlab.kit import Config, plain, suggest
from simlab.kit.pieces.shapes import parse_shape

Problems = Iterator[tuple[str, str]]
"""Each a key of the config, and what is wrong there."""


def check_limits(config: Config, players: int) -> None:
    CityMap(config, players)
    for check in (_dice, _cards, _provinces, _sheets, _seneca):
        for key, message in check(config, players):
            raise config.problem(key, message)


def _dice(config: Config, players: int) -> Problems:
    name, fewest = schema.pool_for(players), schema.DICE_EACH * max(players, 2)
    pool = getattr(config.settings.pool, name)
    if not fewest <= sum(pool) <= schema.MAX_POOL:
        yield f"pool.{name}", f"The pool needs {fewest} to {schema.MAX_POOL} dice in all."
    for colour, dice in zip(COLOURS, pool, strict=True):
        if dice and not any(row.colour == colour for row in config.tables["dice"]):
            yield f"pool.{name}", f"The dice table has no {colour} faces. Add some, or roll no {colour} dice."


def _cards(config: Config, players: int) -> Problems:
    settings, blueprints, dealt = config.settings, config.tables["blueprints"], 0
    for row in (row for row in blueprints if row.legion and row.kind != "army"):
        yield config.key("blueprints", row, "legion"), "Only Army buildings raise legions."
    for kind in KINDS:
        there = [row for row in blueprints if row.kind == kind and schema.suits(row, players)]
        if getattr(settings.deal, kind) > len(there) and not settings.first_game:
            yield f"deal.{kind}", f"Only {len(there)} such Blueprints suit {players} players. Deal fewer."
        dealt += sum(row.first_game for row in there) if settings.first_game else getattr(settings.deal, kind)
    if dealt > schema.MAX_DEALT:
        yield "deal", f"Deal {schema.MAX_DEALT} Blueprints at most."
    powers = set()
    for row in config.tables["favours"]:
        if row.power in powers:
            yield config.key("favours", row, "power"), "Two Favours cannot share a power. Remove one."
        powers.add(row.power)
    if settings.deal.favours > len(powers - {"saturn"}):
        yield "deal.favours", f"There are only {len(powers - {'saturn'})} Favours besides Saturn. Deal fewer."
    if not any(schema.suits(row, players) for row in config.tables["nero"]):
        yield "nero", f"No card is for {players} players, so the game could not end. Add one."


def _on_side(config: Config, table: str, players: int) -> list[Any]:
    return [row for row in config.tables[table] if row.side == schema.side_for(players)]


def _region(config: Config, table: str, row: Any, column: str = "region") -> int:
    return config.row_number("regions", getattr(row, column), config.key(table, row, column))


def _provinces(config: Config, players: int) -> Problems:
    settlements, roads = _on_side(config, "settlements", players), _on_side(config, "roads", players)
    for table, rows in (("settlements", settlements), ("roads", roads)):
        if len(rows) > schema.MAX_ON_A_SIDE:
            yield table, f"One side of the map has {len(rows)}; keep {schema.MAX_ON_A_SIDE} at most."
    regions = {plain(row.name): _region(config, "settlements", row) for row in settlements}
    links, reached = [{plain(row.near), plain(row.far)} for row in roads], {"rome"}
    for row, ends in zip(roads, links, strict=True):
        for name in (name for name in (row.near, row.far) if plain(name) not in ("rome", *regions)):
            known = suggest(name, ["Rome", *(each.name for each in settlements)])
            yield config.key("roads", row), f"The {row.side} side has no settlement {name!r}. {known}"
        if len(ends) == 1 or len({regions[end] for end in ends - {"rome"}}) != 1:
            yield config.key("roads", row), "A road joins two settlements of one region, or Rome and a settlement."
    for _ in links:
        reached = reached.union(*(ends for ends in links if ends & reached))
    for row in (row for row in settlements if plain(row.name) not in reached - {"rome"}):
        yield config.key("settlements", row), "No roads lead here from Rome. Add one."


def _sheets(config: Config, players: int) -> Problems:
    loyalty, characters, owners = config.settings.loyalty, config.tables["characters"], []
    if not loyalty.basic <= loyalty.advanced <= loyalty.full:
        yield "loyalty", "Keep basic, advanced and full in that order."
    for track in POINT_TRACKS:
        boxes = [getattr(row, f"{track}_most") for row in characters]
        for row, most in zip(characters, boxes, strict=True):
            if getattr(row, f"{track}_nero") > most:
                yield config.key("characters", row, f"{track}_nero"), f"The track ends at {most}."
        if 0 < len(getattr(config.settings.tracks, track)) < max(boxes):
            yield f"tracks.{track}", f"The longest such track has {max(boxes)} boxes. Give points for each."
    homes = {(_region(config, "settlements", row), row.strength) for row in _on_side(config, "settlements", players)}
    for row in characters:
        if row.home_region and (_region(config, "characters", row, "home_region"), row.home_strength) not in homes:
            lack = f"On the {schema.side_for(players)} side it has no settlement of strength {row.home_strength}."
            yield config.key("characters", row, "home_region"), lack
    for row in config.tables["advisors"]:
        owners.append(config.row_number("characters", row.character, key := config.key("advisors", row, "character")))
        if owners.count(owners[-1]) > schema.MAX_ADVISORS_EACH:
            yield key, f"A character may have {schema.MAX_ADVISORS_EACH} Advisors at most."


def _seneca(config: Config, players: int) -> Problems:
    cards = [row for row in config.tables["seneca"] if row.action == "construct"]
    for row in cards:
        if not (row.kind and row.hill and row.shape):
            yield config.key("seneca", row), "A construct card needs a kind, a hill and a shape."
        if len(parse_shape(row.shape)) > schema.MAX_RUBBLE_SQUARES:
            yield config.key("seneca", row, "shape"), f"Keep to {schema.MAX_RUBBLE_SQUARES} squares."
    if config.settings.two_player_variant and players == 2 and not cards:
        yield "two_player_variant", "It needs construct cards in the seneca table."
    if players == 1 and config.settings.solo.sealed_on_top > (sealed := sum(r.seal for r in config.tables["seneca"])):
        yield "solo.sealed_on_top", f"Only {sealed} of Seneca's cards have a seal."
