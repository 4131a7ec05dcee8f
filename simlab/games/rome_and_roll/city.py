"""The city: where a building may stand, what touches what, and how far an Overseer gets."""

from collections.abc import Iterable, Iterator
from typing import Any

from simlab import kit
from simlab.games.rome_and_roll.city_map import AREAS, HILLS, CityMap, Square
from simlab.games.rome_and_roll.schema import Blueprint
from simlab.games.rome_and_roll.table import BUILDINGS, FORUM, Building, Table
from simlab.games.rome_and_roll.vocabulary import RESOURCES

TO_TOUCH = ("tiber", "touch-hill")
"""The other restrictions are areas to stay within."""


class City(Table):
    def cells(self, squares: Iterable[Square]) -> list[kit.Cell]:
        return [self.city.at(column, row) for row, column in squares]

    @kit.prepared(kit.by(AREAS, kit.set_of(kit.Cell)))
    def area(self) -> Any:
        return {name: self.cells(squares) for name, squares in CityMap(self.config, self.players).areas.items()}

    @kit.prepared(kit.by(kit.Cell, kit.one_of(*RESOURCES)))
    def bonus_on(self) -> Any:
        bonuses = CityMap(self.config, self.players).bonuses
        return dict(zip(self.cells(bonuses), bonuses.values(), strict=True))

    @kit.prepared(kit.by(kit.Cell, kit.set_of(kit.Cell)))
    def across_a_bridge(self) -> Any:
        bridges = [self.cells(ends) for ends in CityMap(self.config, self.players).bridges]
        return {cell: [end for ends in bridges if cell in ends for end in ends] for cell in self.area["bridge end"]}

    @kit.prepared(kit.by(kit.Cell, kit.set_of(kit.Cell)))
    def hill_at(self) -> Any:
        return {cell: self.area[hill] for hill in HILLS.values() for cell in self.area[hill]}

    @kit.prepared(kit.by(Blueprint, kit.set_of(kit.Cell)))
    def ground_for(self) -> Any:
        within = [[self.area[name] for name in each.restriction if name not in TO_TOUCH] for each in self.blueprints]
        return [[cell for cell in self.city.cells if all(cell in area for area in areas)] for areas in within]

    def squares_of(self, buildings: kit.Set) -> kit.Set:
        squares = self.area["forum"] if FORUM in buildings else self.set_of(kit.Cell)
        for building in buildings - FORUM:
            squares |= self.city.covered(self.drawn[building].site)
        return squares

    def beside(self, squares: kit.Set) -> kit.Set:
        """The land that shares an edge with any of them, or lies across a bridge from one."""
        around = self.city.neighbours(squares)
        for end in squares & self.area["bridge end"]:
            around |= self.across_a_bridge[end] - squares
        return around

    def sites_for(self, blueprint: Blueprint, free: kit.Set, touching: kit.Set) -> Iterator[kit.Site]:
        for site in self.city.sites(blueprint.shape, free & self.ground_for[blueprint], touching):
            squares = self.city.covered(site)
            if self.meets_restrictions(blueprint, squares) and not self.is_parted(squares):
                yield site

    def junos_sites(self, blueprint: Blueprint) -> Iterator[kit.Site]:
        """In her own shape, beside any building, and over the wall or two hills if need be."""
        free, touching = self.city.free & self.ground_for[blueprint], self.beside(self.squares_of(self.standing))
        for site in self.city.sites(self.settings.gods.juno_shape, free, touching):
            if self.meets_restrictions(blueprint, self.city.covered(site)):
                yield site

    def has_site(self, blueprint: Blueprint, free: kit.Set, touching: kit.Set) -> bool:
        return any(True for _ in self.sites_for(blueprint, free, touching))

    def meets_restrictions(self, blueprint: Blueprint, squares: kit.Set) -> bool:
        return all(squares & self.area[name] for name in blueprint.restriction)

    def is_parted(self, squares: kit.Set) -> bool:
        """A building lies on one side of the wall, and on one hill at most."""
        high, inside = squares & self.area["hill"], squares & self.area["inside-wall"]
        return bool(inside and squares - inside) or bool(high and high - self.hill_at[high.first])

    def draw_on_the_map(self, squares: kit.Set) -> int:
        """Gives the number of the new building, or Rubble."""
        number = len(self.drawn)
        self.drawn.append()
        for other in self.buildings_beside(squares):
            self.drawn[number].neighbours |= other
            self.drawn[other].neighbours |= number
        self.city.fill(squares, number)
        if len(self.drawn) == len(BUILDINGS):
            self.finish("capped")
        return number

    def buildings_beside(self, squares: kit.Set) -> kit.Set:
        return self.set_of(Building, (self.city[cell] for cell in self.beside(squares) & self.city.filled))

    def within_a_walk(self, fish: int) -> kit.Set:
        """The buildings that the Overseer can get to, or through. The first step is free."""
        reached = newest = self.set_of(Building) | self.own.overseer
        for _ in range(fish + 1):
            further = self.set_of(Building)
            for building in newest:
                further |= self.drawn[building].neighbours
            newest = further - reached - self.rubble if self.settings.solo.rubble_blocks else further - reached
            reached |= newest
        return reached

    def building_land(self, fish: int) -> kit.Set:
        """The squares beside the buildings where the Overseer may stop after such a walk."""
        reached = self.within_a_walk(fish)
        for seat in self.rivals:
            if self.sheet[seat].overseer != FORUM:
                reached -= self.sheet[seat].overseer
        if not self.settings.rulings.overseer_stops_on_rubble:
            reached &= self.standing
        return self.beside(self.squares_of(reached))

    def named(self, building: int) -> str:
        if building == FORUM:
            return "the Forum"
        drawn = self.drawn[building]
        what = "the Park" if building in self.parks else "the Rubble"
        what = f"seat {drawn.owner + 1}'s {drawn.blueprint}" if drawn.blueprint else what
        return f"{what} at {self.city.covered(drawn.site).first}"
