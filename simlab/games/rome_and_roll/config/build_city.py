"""The city's part of the components: the map, the Blueprints, and where each shape may ever stand."""

from collections.abc import Callable
from typing import Any

from simlab.games.rome_and_roll.config import declare, geometry, vocabulary
from simlab.games.rome_and_roll.config.geometry import City
from simlab.games.rome_and_roll.names import GAIN_RUN_ADJACENT, KINDS
from simlab.games.rome_and_roll.state import BILL_BITS, MAX_SLOTS, Components
from simlab.kit import ALWAYS, MAPS, Config, packed, shapes, store_effect, store_squares
from simlab.kit.shapes import MAX_SHAPE_SQUARES, ROW, Shape, anchors_touching, anchors_within


class Outlines:
    """Hands out the rows of `components.outline`. Row 0 is the Forum."""

    def __init__(self, components: Components) -> None:
        self.rows, self.used = components.outline, 0

    def add(self, orientations: list[Shape], allowed: Callable[[Shape], int]) -> tuple[int, int]:
        first = self.used
        for shape in orientations:
            row, offsets = self.rows[self.used], shapes.offsets(shape)
            store_squares(row.squares, sum(1 << offset for offset in offsets))
            store_squares(row.allowed, allowed(shape))
            row.cells = min(len(offsets), MAX_SHAPE_SQUARES)  # only the Forum is larger, and it is never placed
            row.offset[: row.cells] = offsets[: row.cells]
            self.used += 1
        return first, self.used


def city_of(config: Config, players: int) -> City:
    side = declare.side_for(players)
    try:
        return geometry.parse_city(config.maps[side])
    except ValueError as error:
        raise config.problem(f"{MAPS}.{side}", str(error)) from None


def build_map(components: Components, city: City, outlines: Outlines) -> None:
    forum, components.forum_anchor = city.forum
    outlines.add([forum], lambda shape: 0)
    store_squares(components.land, city.buildable | city.where(geometry.FORUM))
    store_squares(components.hills, sum(city.hills.values()))
    store_squares(components.riverside, city.riverside)
    store_squares(components.bonus_squares, sum(1 << square for square in city.bonuses))
    store_squares(components.bridge_ends, sum({1 << square for bridge in city.bridges for square in bridge}))
    for square, good in city.bonuses.items():
        components.bonus[square] = good
    components.bridges = len(city.bridges)
    for index, bridge in enumerate(city.bridges):
        components.bridge[index] = bridge


def build_blueprints(components: Components, config: Config, players: int, city: City, outlines: Outlines) -> None:
    juno, sites = shapes.parse_shape(config.settings.gods.juno_shape), _Sites(city)
    for number, row in enumerate(declare.blueprints(config)):
        if row.legion and row.kind != "army":
            raise config.problem(config.key("blueprints", row, "legion"), "Only Army buildings raise legions.")
        blueprint = components.blueprint[number]
        blueprint.kind, blueprint.first_game = KINDS.index(row.kind), row.first_game
        blueprint.cost = packed(vocabulary.parse_cost(row.cost), BILL_BITS)
        for column in ("instant", "produce", "legion", "scoring"):
            clauses = (vocabulary.SCORING if column == "scoring" else vocabulary.BUILDING).parse(getattr(row, column))
            store_effect(blueprint[column], clauses)
        produce = vocabulary.BUILDING.parse(row.produce)
        blueprint.produces_alike = all(each.test == ALWAYS and each.reward < GAIN_RUN_ADJACENT for each in produce)
        drawn = shapes.orientations(shapes.parse_shape(row.shape))
        blueprint.outlines = outlines.add(drawn, sites.rule(row.restriction, sites.zones))
        blueprint.juno_outlines = outlines.add(shapes.orientations(juno), sites.rule(row.restriction, [sites.anywhere]))
        if players in row.players or not row.players:
            components.dealable[blueprint.kind] |= (row.first_game or not config.settings.first_game) << number
    _build_deal(components, config, players)


def _build_deal(components: Components, config: Config, players: int) -> None:
    for kind, name in enumerate(KINDS):
        there, wanted = int(components.dealable[kind]).bit_count(), getattr(config.settings.deal, name)
        if wanted > there and not config.settings.first_game:
            raise config.problem(f"deal.{name}", f"Only {there} such Blueprints suit {players} players. Deal fewer.")
        components.deal[kind] = there if config.settings.first_game else wanted
    if components.deal.sum() > MAX_SLOTS:
        raise config.problem("deal", f"Deal {MAX_SLOTS} Blueprints at most.")


class _Sites:
    def __init__(self, city: City) -> None:
        hills, self.anywhere = city.hills.values(), city.buildable
        outside = self.anywhere & ~city.inside
        # A building lies on one side of the wall, and on one hill at most.
        self.zones = [side & (city.marsh | hill) for side in (city.inside, outside) for hill in hills]
        self.restrictions: dict[str, tuple[Any, int]] = {
            "tiber": (anchors_touching, city.riverside),
            "touch-hill": (anchors_touching, sum(hills)),
            "hill": (anchors_within, sum(hills)),
            "marsh": (anchors_within, city.marsh),
            "inside-wall": (anchors_within, city.inside),
            "outside-wall": (anchors_within, outside),
        }

    def rule(self, restrictions: list[str], zones: list[int]) -> Callable[[Shape], int]:
        def allowed(shape: Shape) -> int:
            anchors = 0
            for zone in zones:
                anchors |= anchors_within(shape, zone)
            for test, area in map(self.restrictions.__getitem__, restrictions):
                anchors &= test(shape, area)
            return anchors & (1 << ROW * ROW) - 1

        return allowed
