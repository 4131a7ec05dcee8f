"""From a config to the components record, with the checks that span several values."""

from typing import Any

from simlab.games.nova_roma import names as n
from simlab.games.nova_roma.config import build_cards, build_city, declare, vocabulary
from simlab.games.nova_roma.state import COMPONENTS, MAX_DECK, MAX_HARBORS, MAX_ROUTES, SIDE, Components
from simlab.kit import Config, blank, copy_settings, store_effect

_RENAMED = {
    "start": {"hand": "start_hand"},
    "draft": {"mosaic": "mosaic_draft", "followers": "follower_draft", "cards": "draft_cards"},
    "limits": {"goods": "goods_cap", "influence": "influence_cap", "artisans": "artisans_kept"}
    | {"hand": "hand_limit", "followers": "row_limit"},
    "actions": {"first_player_influence": "lead_price", "follower_influence": "surcharge"},
    "scoring": {"chariot": "chariot_points", "finish": "finish_points", "first_player": "lead_points"},
    "solo": {"lead_points": "bot_lead_points"},
}
"""Settings that go into the components under another name: section, then key and field."""


def build(config: Config, players: int, level: Any) -> Components:
    components = blank(COMPONENTS)
    _add_settings(config, components, players)
    _add_start(config, components)
    _add_forum(config, components, players)
    _add_sea(config, components, players)
    _add_hippodrome(config, components, players)
    build_cards.add_followers(config, components, players)
    build_cards.add_contracts(config, components)
    build_cards.add_tiles(config, components)
    build_cards.add_estate(config, components)
    build_cards.add_mosaic(config, components, players)
    build_city.add_city(config, components, players)
    build_city.add_shapes(config, components)
    components.head_start = level.head_start if level else 0
    return components


def _add_settings(config: Config, components: Components, players: int) -> None:
    settings, actions, rulings = config.settings, config.settings.actions, config.settings.rulings
    for section, fields in _RENAMED.items():
        for key, field in fields.items():
            components[field] = getattr(getattr(settings, section), key)
    copy_settings(components, settings.start, actions, settings.scoring, rulings)
    components.strips_on_show, components.blocked_points = settings.draft.strips_on_show, settings.solo.blocked_points
    components.bot_wins_race_ties = players == 1 and rulings.solo_race_tie == "bot"
    components.neighbours_add_both = rulings.produce_bonus == "both"
    components.tamer_via_petition = n.TAMER_RULINGS.index(rulings.tamer_via_petition)
    components.rounds, components.sides = settings.rounds, players + (players <= 2)
    if actions.contract_reach != sorted(actions.contract_reach):
        raise config.problem("actions.contract_reach", "More power cannot reach fewer contracts. List them rising.")
    components.reach[1:], components.play_price[1:] = actions.contract_reach, actions.follower_coins
    components.offer_size[: n.FOLLOWER_OFFER] = actions.contract_reach[-1]
    components.offer_size[n.FOLLOWER_OFFER] = actions.follower_offer


def _add_start(config: Config, components: Components) -> None:
    start, limits = config.settings.start, config.settings.limits
    stock = vocabulary.parse_stock(start.stock)
    if max(stock[: n.GOOD_KINDS]) > limits.goods or stock[n.INFLUENCE] > limits.influence:
        raise config.problem("start.stock", "This is more than a player can hold. Lower it or raise the limits.")
    components.start_stock[:] = stock
    components.start_stock[:, n.COIN] += start.coins


def _add_forum(config: Config, components: Components, players: int) -> None:
    patricians, rows = config.settings.start.patricians, config.tables["emperor"]
    components.legionnaires = min(config.settings.two_players.legionnaires, patricians) if players == 2 else 0
    pieces = 1 + players * (patricians + components.legionnaires) + (2 * patricians if players == 1 else 0)
    if pieces > SIDE * SIDE:
        raise config.problem("start.patricians", f"A round would put {pieces} pieces on 16 cells. Use fewer.")
    components.emperor_stack = (1 << len(rows)) - 1
    for number, row in enumerate(rows):
        cells = {(int(cell[1]) - 1) * SIDE + "abcd".index(cell[0].lower()) for cell in row.cells}
        if len(cells) == 1:
            raise config.problem(config.key("emperor", row, "cells"), "Name two different cells.")
        components.emperor_cells[number] = sum(1 << cell for cell in cells)


def _add_route(config: Config, route: Any, rows: list[Any]) -> None:
    if rows[-1].points:
        message = (
            "A route's last row is the leg into the Victory Ports, which pay scoring.ports. Leave its points empty."
        )
        raise config.problem(config.key("harbors", rows[-1], "points"), message)
    route.port, harbors = len(rows), route.harbor
    for number, row in enumerate(rows, 1):
        harbors[number].sails, harbors[number].points = row.sails, row.points or harbors[number - 1].points
        store_effect(harbors[number].reward, vocabulary.REWARD.parse(row.reward))


def _add_sea(config: Config, components: Components, players: int) -> None:
    routes, ports = declare.routes(config), config.settings.scoring.ports
    if len(routes) > MAX_ROUTES or max(map(len, routes)) > MAX_HARBORS + 1:
        raise config.problem("harbors", f"Keep to {MAX_ROUTES} routes of {MAX_HARBORS} harbors and the last leg.")
    components.routes, components.ports, components.port_points[: len(ports)] = len(routes), len(ports), ports
    wanted = config.settings.solo.start_harbor_points
    for route, rows in zip(components.route, routes, strict=False):
        _add_route(config, route, rows)
        starts = [number for number, row in enumerate(rows[:-1], 1) if row.points == wanted]
        if players == 1 and not starts:
            message = f"The {rows[0].route} route has no harbor of {wanted} points for the bot. Add one or change this."
            raise config.problem("solo.start_harbor_points", message)
        route.bot_start = starts[0] if starts else 0


def _add_hippodrome(config: Config, components: Components, players: int) -> None:
    settings, rows = config.settings, config.tables["tracks"]
    components.tracks = len(rows)
    components.neutral_space = {1: settings.solo.start_space, 2: settings.two_players.neutral_space}.get(players, 0)
    for track, row in zip(components.track, rows, strict=False):
        if (furthest := max([*row.wheels, components.neutral_space])) > len(row.tolls):
            message = f"A wheel or the neutral marker is on space {furthest}. List a toll, or 0, for every space."
            raise config.problem(config.key("tracks", row, "tolls"), message)
        track.length, track.wheels = len(row.tolls), sum(1 << space for space in set(row.wheels))
        track.toll[1 : len(row.tolls) + 1] = row.tolls
    chariots = [number for number, row in enumerate(rows) for _ in range(row.chariots)]
    if not settings.rounds <= len(chariots) <= MAX_DECK:
        message = (
            f"There are {len(chariots)} chariots. Give one for each of {settings.rounds} rounds, up to {MAX_DECK}."
        )
        raise config.problem("tracks", message)
    components.chariot_stack, components.chariot_track[: len(chariots)] = (1 << len(chariots)) - 1, chariots
