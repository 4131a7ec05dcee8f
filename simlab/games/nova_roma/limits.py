"""Reads the city's map and the sea routes, and refuses a config whose values do not fit together."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from simlab import kit
from simlab.games.nova_roma.schema import MAX_BLOCKS, MAX_DECK, MAX_HARBORS, MAX_ROUTES, MAX_SITES, SPOTS
from simlab.games.nova_roma.words import COLOURS, GOODS, ZONES

CITY, CITY_COLUMNS, CITY_ROWS = f"{kit.MAPS}.city", 15, 16
Faults = Iterator[tuple[str, str]]
"""Each a key, and what is wrong there."""


def read_city(game: Any) -> dict[Any, str]:
    """Each square of a zone: the zone's letter, then * for a reward site or n for a neutral block at this table."""
    lines = [line.split() for line in game.config.maps["city"].splitlines() if line.strip()]
    rows = [marks for marks in lines if not marks[0].startswith("//")]
    if not rows or len(rows) > CITY_ROWS or max(map(len, rows)) > CITY_COLUMNS:
        size = f"1 to {CITY_ROWS} rows of up to {CITY_COLUMNS} squares"
        raise game.config.problem(CITY, f"A map has {size}, with spaces between the squares.")
    squares = {game.city.at(c, r): mark for r, row in enumerate(rows) for c, mark in enumerate(row) if mark != "."}
    for cell, mark in squares.items():
        if not re.fullmatch(r"[ABC][*+n]?", mark):
            where = f"Row {cell.row + 1}, column {cell.column + 1}: {mark[:20]!r} is no square."
            raise game.config.problem(CITY, f"{where} Write . or A, B or C, then perhaps * + or n.")
    idle = "+" if game.players <= 2 else "n"
    return {cell: mark.rstrip(idle).replace("+", "*") for cell, mark in squares.items()}


def read_routes(game: Any) -> list[list[Any]]:
    """Each route's rows from the start port on. The last is the leg into the Victory Ports."""
    found: dict[str, list[Any]] = {}
    for harbor in game.harbors:
        found.setdefault(kit.plain(harbor.route), []).append(harbor)
    return [sorted(rows, key=lambda row: row.number) for rows in found.values()]


def check_limits(game: Any) -> None:
    for faults in (_of_the_forum, _of_the_tracks, _of_the_cards, _of_the_city):
        for key, message in faults(game):
            raise game.config.problem(key, message)


def _of_the_forum(game: Any) -> Faults:
    settings, players = game.settings, game.players
    start, limits, reach = settings.start, settings.limits, list(settings.actions.contract_reach)
    if reach != sorted(reach):
        yield "actions.contract_reach", "More power cannot reach fewer contracts. List them rising."
    if max(start.stock[good] for good in GOODS) > limits.goods or start.stock["influence"] > limits.influence:
        yield "start.stock", "This is more than a player can hold. Lower it or raise the limits."
    legionnaires = {1: 2 * start.patricians, 2: min(settings.two_players.legionnaires, start.patricians)}
    if (pieces := 1 + players * (start.patricians + legionnaires.get(players, 0))) > len(SPOTS):
        yield "start.patricians", f"A round would put {pieces} pieces on 16 cells. Use fewer."
    for tile in (tile for tile in game.emperor if len(tile.spots) == 1):
        yield game.config.key("emperor", tile, "cells"), "Name two different cells."


def _of_the_tracks(game: Any) -> Faults:
    settings, routes, key = game.settings, read_routes(game), game.config.key
    if len(routes) > MAX_ROUTES or max(map(len, routes)) > MAX_HARBORS + 1:
        yield "harbors", f"Keep to {MAX_ROUTES} routes of {MAX_HARBORS} harbors and the last leg."
    for *harbors, ports in routes:
        if ports.points:
            fault = "A route's last row is the leg into the Victory Ports, which pay scoring.ports."
            yield key("harbors", ports, "points"), f"{fault} Leave its points empty."
        if game.players == 1 and (wanted := settings.solo.start_harbor_points) not in (h.points for h in harbors):
            fault = f"The {ports.route} route has no harbor of {wanted} points for the bot."
            yield "solo.start_harbor_points", f"{fault} Add one or change this."
    neutral = {1: settings.solo.start_space, 2: settings.two_players.neutral_space}.get(game.players, 0)
    for track in game.tracks:
        if (furthest := max([*track.wheels, neutral])) > len(track.tolls):
            fault = f"A wheel or the neutral marker is on space {furthest}."
            yield key("tracks", track, "tolls"), f"{fault} List a toll, or 0, for every space."
    if not settings.rounds <= (chariots := sum(track.chariots for track in game.tracks)) <= MAX_DECK:
        yield (
            "tracks",
            f"There are {chariots} chariots. Give one for each of {settings.rounds} rounds, up to {MAX_DECK}.",
        )


def _of_the_cards(game: Any) -> Faults:
    settings, players, cap = game.settings, game.players, game.settings.limits.goods
    dealt = settings.draft.cards if settings.draft.followers else settings.start.hand
    if dealt < settings.start.hand:
        yield "draft.cards", f"Draft at least the {settings.start.hand} cards of start.hand."
    if len(game.followers) <= (needed := settings.actions.follower_offer + players * dealt):
        yield "followers", f"Setup takes {needed} cards, and the deck needs one more. Add Followers."
    for table in ("shipping", "buildings"):
        for row in (row for row in getattr(game, table) if max(row.cost[good] for good in GOODS) > cap):
            fault = f"Nobody can hold more than {cap} of a Good."
            yield game.config.key(table, row, "cost"), f"{fault} Lower the cost or raise limits.goods."
    if (tiles := sum(tile.copies for tile in game.tiles)) > MAX_DECK:
        yield "tiles", f"The copies add up to {tiles}. Keep them to {MAX_DECK}."
    for colour in (each for each in COLOURS if sum(strip.colour == each for strip in game.strips) < players):
        yield "strips", f"{players} players need {players} {colour} strips. Add some."


def _of_the_city(game: Any) -> Faults:
    marks = Counter("".join(read_city(game).values()))
    for zone in (zone for zone in ZONES if not marks[zone]):
        yield CITY, f"Zone {zone} has no squares. Draw some."
    if marks["n"] > MAX_BLOCKS:
        yield CITY, f"The map has {marks['n']} neutral blocks. Keep them to {MAX_BLOCKS}."
    if marks["*"] > MAX_SITES:
        yield CITY, f"The map has {marks['*']} reward sites. Keep them to {MAX_SITES}."
    if not marks["*"] <= (tokens := sum(token.copies for token in game.config.tables["tokens"])) <= MAX_DECK:
        yield "tokens", f"The copies add up to {tokens}; the map needs {marks['*']} to {MAX_DECK}."
