"""The dice, what stands in the city, and how far the turn has got, for the bots."""

from collections.abc import Iterator
from typing import Any

from simlab import kit
from simlab.games.rome_and_roll.city import City
from simlab.games.rome_and_roll.schema import Blueprint, Face


class Hints(City):
    @kit.hint
    def dice_to_come(self, seat: int) -> Iterator[tuple[Face, str]]:
        for face in self.sheet[seat].dice:
            yield face, "own"
        for face in self.pool:
            yield face, "pool"

    @kit.hint
    def own_buildings(self, seat: int) -> Iterator[Blueprint]:
        for building in self.sheet[seat].buildings:
            yield self.drawn[building].blueprint

    @kit.hint(only="value")
    def beside_the_overseer(self, seat: int) -> Iterator[Blueprint]:
        for building in self.drawn[self.sheet[seat].overseer].neighbours:
            yield self.drawn[building].blueprint

    @kit.hint(only="policy")
    def actions_taken(self, seat: int) -> int:
        return len(self.die.actions)

    @kit.hint(only="policy")
    def has_used_a_favour(self, seat: int) -> int:
        return int(self.die.favour_used)

    @kit.hint(only="policy")
    def under_construction(self, seat: int) -> Blueprint:
        return self.die.blueprint

    @kit.hint("draw", "draw_rubble")
    def new_neighbours(self, site: kit.Site) -> Iterator[Any]:
        for building in self.buildings_beside(self.city.covered(site)):
            yield self.drawn[building].blueprint, int(building in self.own.buildings)

    @kit.hint("draw")
    def bonuses_covered(self, site: kit.Site) -> Iterator[str]:
        for square in self.city.covered(site) & self.area["bonus"]:
            yield self.bonus_on[square]

    @kit.hint("run", "muster")
    def is_own(self, blueprint: Blueprint, building: int) -> int:
        return int(building in self.own.buildings)
