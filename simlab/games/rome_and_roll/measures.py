"""What an effect's `per` or `if` counts."""

from typing import Any

from simlab import kit
from simlab.games.rome_and_roll.city import City
from simlab.games.rome_and_roll.table import FORUM
from simlab.games.rome_and_roll.vocabulary import BUILDING_COUNTS, KINDS, Measure

COUNTS = tuple(BUILDING_COUNTS)


class Count(kit.Record):
    is_adjacent = False
    whose = kit.one_of("any", "own", "rival")
    kind = kit.one_of("building", *KINDS)


class Measures(City):
    @kit.prepared(kit.by(COUNTS, Count()))
    def counting(self) -> Any:
        return BUILDING_COUNTS

    def amount_of(self, clause: Any, seat: int, building: int) -> int:
        """An effect with no building of its own passes the Forum."""
        return int(clause.pays(0 if clause.test == "always" else self.measured(clause.measure, seat, building)))

    def measured(self, measure: Measure, seat: int, building: int) -> int:
        sheet, neighbours = self.sheet[seat], self.drawn[building].neighbours
        match measure:
            case "own settlement":
                return len(sheet.settlements)
            case "connected settlement":
                return len(sheet.settlements & self.connected)
            case "own road":
                return len(sheet.roads)
            case "held region":
                return self.held_regions(seat)
            case "unlocked advisor":
                return len(sheet.unlocked)
            case "loyal advisor":
                return sum(sheet.loyalty[each] == self.settings.loyalty.full for each in sheet.unlocked)
            case "soldier" | "senator":
                return int(sheet.track["soldiers" if measure == "soldier" else "senators"])
            case "adjacent forum":
                return int(FORUM in neighbours)
            case "adjacent kind":
                return sum(bool(neighbours & self.of_kind[kind]) for kind in KINDS)
            case "adjacent empty" | "filled block" | "on hill" | "by tiber":
                return self.of_the_site(measure, self.city.covered(self.drawn[building].site))
        count = self.counting[measure]
        found = self.standing if count.kind == "building" else self.of_kind[count.kind]
        if count.whose != "any":
            found = found & sheet.buildings if count.whose == "own" else found - sheet.buildings - FORUM
        return len(found & neighbours if count.is_adjacent else found)

    def of_the_site(self, measure: Measure, squares: kit.Set) -> int:
        if measure == "adjacent empty":
            return len(self.beside(squares) - self.city.filled)
        if measure == "filled block":  # Rubble and Parks fill it too.
            block, filled = self.settings.block, self.city.filled
            return int(any(not squares - self.city.covered(at) for at in self.city.sites(block, filled, squares)))
        return int(not squares - self.area["hill"] if measure == "on hill" else bool(squares & self.area["tiber"]))

    def held_regions(self, seat: int) -> int:
        """Those where the player has a settlement or built a road."""
        sheet = self.sheet[seat]
        return sum(
            bool(sheet.settlements & self.settlements_in[region]) or bool(sheet.roads & self.roads_in[region])
            for region in self.regions
        )
