"""From a config to the components record, checking that its tables fit each other."""

from functools import partial
from typing import Any

from simlab.games.rome_and_roll import names as n
from simlab.games.rome_and_roll import state
from simlab.games.rome_and_roll.config import build_city, declare, geometry, vocabulary
from simlab.games.rome_and_roll.config.build_provinces import build_provinces, region_number
from simlab.games.rome_and_roll.state import Components
from simlab.kit import Config, blank, copy_settings, mask_of, packed, shapes, store_effect


def build(config: Config, players: int, level: Any) -> Components:
    components = blank(state.COMPONENTS)
    city, outlines = build_city.city_of(config, players), build_city.Outlines(components)
    _copy_settings(components, config, players)
    _build_dice(components, config, players)
    build_city.build_map(components, city, outlines)
    build_city.build_blueprints(components, config, players, city, outlines)
    build_provinces(components, config, players)
    _build_characters(components, config, players)
    _build_advisors(components, config)
    _build_favours(components, config)
    _build_nero(components, config, players)
    _build_seneca(components, config, city, outlines)
    if level:
        _build_level(components, config, level)
    return components


def _copy_settings(components: Components, config: Config, players: int) -> None:
    settings = config.settings
    copy_settings(components, settings, settings.actions, settings.loyalty, settings.gods)
    copy_settings(components, settings.solo, settings.rulings)
    if not settings.loyalty.basic <= settings.loyalty.advanced <= settings.loyalty.full:
        raise config.problem("loyalty", "Keep basic, advanced and full in that order.")
    components.exchange &= players == 1
    components.two_player_variant &= players == 2
    components.expand_worker = 1 << n.WORKERS.index(settings.rulings.expand_worker)
    store_effect(components.fourth_seat_gets, vocabulary.START.parse(settings.fourth_seat_gets))
    store_effect(components.mercury_reward, vocabulary.REWARD.parse(settings.gods.mercury_reward))


def _build_dice(components: Components, config: Config, players: int) -> None:
    key, fewest = f"pool.{declare.pool_key(players)}", state.DICE_EACH * max(players, 2)
    components.pool = getattr(config.settings.pool, declare.pool_key(players))
    if not fewest <= components.pool.sum() <= state.MAX_POOL:
        raise config.problem(key, f"The pool needs {fewest} to {state.MAX_POOL} dice in all.")
    for colour, name in enumerate(n.COLOURS):
        rows = declare.faces(config, name)
        if components.pool[colour] and not rows:
            raise config.problem(key, f"The dice table has no {name} faces. Add some, or roll no {name} dice.")
        components.faces[colour] = len(rows)
        for index, row in enumerate(rows):
            face = components.face[colour * state.MAX_FACES + index]
            face.number, face.auxiliaries = row.number, row.icons.count("auxiliary")
            face.goods = [row.icons.count(good) for good in n.GOODS]
            face.purse = packed(face.goods.tolist(), state.BILL_BITS)
            printed = mask_of(worker in row.icons for worker in n.WORKERS)
            face.workers = n.ANY_WORKER if "any-worker" in row.icons else printed
            face.triggers = n.ON_TURN | n.ON_COLOUR << colour | sum({1 << n.ICONS.index(icon) for icon in row.icons})


def _build_characters(components: Components, config: Config, players: int) -> None:
    for character, row in zip(components.character, config.tables["characters"], strict=False):
        start = vocabulary.START.parse(row.start)
        store_effect(character["start"], start)
        character["most"] = [getattr(row, f"{track}_most") for track in n.TRACKS]
        character["nero_box"] = [getattr(row, f"{track}_nero", 0) for track in n.TRACKS]
        for name, box, most in zip(n.TRACKS, character["nero_box"], character["most"], strict=True):
            if box > most:
                raise config.problem(config.key("characters", row, f"{name}_nero"), f"The track ends at {most}.")
        if row.home_region:
            key = config.key("characters", row, "home_region")
            region = components.region[region_number(config, row.home_region, key)]
            strong = components.settlement["strength"] == row.home_strength
            character["homes"] = region.settlements & mask_of(strong)
            if not character["homes"]:
                side = declare.side_for(players)
                raise config.problem(key, f"On the {side} side it has no settlement of strength {row.home_strength}.")
    for track, name in enumerate(n.TRACKS[: n.SCORING_TRACKS]):
        longest = int(components.character["most"][:, track].max())
        points = getattr(config.settings.tracks, name) or list(range(1, longest + 1))
        if len(points) < longest:
            raise config.problem(f"tracks.{name}", f"The longest such track has {longest} boxes. Give points for each.")
        components.box_points[track, 1 : longest + 1] = points[:longest]


def _build_advisors(components: Components, config: Config) -> None:
    for number, row in enumerate(config.tables["advisors"]):
        key = config.key("advisors", row, "character")
        character = components.character[config.row_number("characters", row.character, key)]
        if character.advisors == state.MAX_ADVISORS_EACH:
            raise config.problem(key, f"A character may have {state.MAX_ADVISORS_EACH} Advisors at most.")
        advisor = character.advisor[character.advisors]
        character.advisors += 1
        advisor.points, advisor.card = row.points, state.FIRST_ADVISOR + number
        for rank, clauses in enumerate(map(vocabulary.parse_ability, (row.basic, row.advanced))):
            store_effect(advisor.ability[rank], clauses)
            character.saturn |= any(clause.reward == n.MAY_CLAIM_SATURN for clause in clauses)


def _build_favours(components: Components, config: Config) -> None:
    for row in config.tables["favours"]:
        god = 1 << n.GODS.index(row.power)
        if components.favours & god:
            raise config.problem(config.key("favours", row, "power"), "Two Favours cannot share a power. Remove one.")
        components.favours |= god
        components.first_game_favours |= god if row.first_game else 0
    components.favours_dealt = config.settings.deal.favours
    if components.favours_dealt > (there := int(components.favours & ~n.SATURN).bit_count()):
        raise config.problem("deal.favours", f"There are only {there} Favours besides Saturn. Deal fewer.")


def _build_nero(components: Components, config: Config, players: int) -> None:
    points = [row.points for row in config.tables["nero"] if players in row.players or not row.players]
    if not points:
        raise config.problem("nero", f"No card is for {players} players, so the game could not end. Add one.")
    components.nero_cards, components.nero[: len(points)] = len(points), sorted(points, reverse=True)


def _build_seneca(components: Components, config: Config, city: geometry.City, outlines: build_city.Outlines) -> None:
    for number, row in enumerate(config.tables["seneca"]):
        card = components.seneca[number]
        card.action, card.times, card.high = n.ACTIONS.index(row.action), row.times, row.pick == "high"
        card.upper, card.lower = n.COLOURS.index(row.upper), n.COLOURS.index(row.lower)
        components.seneca_cards |= 1 << number
        components.sealed_cards |= row.seal << number
        if row.action != "construct":
            continue
        if not (row.kind and row.hill and row.shape):
            raise config.problem(config.key("seneca", row), "A construct card needs a kind, a hill and a shape.")
        shape = shapes.parse_shape(row.shape)
        if len(shape) > state.MAX_RUBBLE_SQUARES:
            raise config.problem(config.key("seneca", row, "shape"), f"Keep to {state.MAX_RUBBLE_SQUARES} squares.")
        card.kind = n.KINDS.index(row.kind)
        components.construct_cards |= 1 << number
        on_hill = partial(shapes.anchors_within, area=city.hills[row.hill])
        for missing in range(len(shape)):
            card.pieces[missing] = outlines.add(shapes.parts(shape, len(shape) - missing), on_hill)
    if components.two_player_variant and not components.construct_cards:
        raise config.problem("two_player_variant", "It needs construct cards in the seneca table.")


def _build_level(components: Components, config: Config, level: Any) -> None:
    if components.sealed_on_top > (sealed := int(components.sealed_cards).bit_count()):
        raise config.problem("solo.sealed_on_top", f"Only {sealed} of Seneca's cards have a seal.")
    components.threshold_count, components.thresholds[: len(level.seals)] = len(level.seals), level.seals
