"""Construct: choose a Blueprint and pay, walk the Overseer if need be, and draw the building. And Saturn's two.

The Overseer ends up in the new building whichever way it came, so a walk is only its price in Fish.
"""

from typing import Literal

from simlab import kit
from simlab.games.rome_and_roll.actions import Actions
from simlab.games.rome_and_roll.schema import Blueprint
from simlab.games.rome_and_roll.table import FORUM, Aid, Building
from simlab.games.rome_and_roll.vocabulary import Resource

Waived = Literal[Resource, "nothing"]
"""What an Architect takes off the cost."""


def _worded(game: Actions, blueprint: Blueprint, waived: Waived, fish: int, senator: bool, favour: Aid) -> str:
    terms = ", ".join([*[f"1 {waived} less"] * (waived != "nothing"), *[f"{fish} Fish for the walk"] * (fish > 0)])
    return game.aided(f"construct a {blueprint}" + f" ({terms})" * bool(terms), senator, favour)


class Construct(Actions):
    def constructions(self) -> None:
        """An Architect may use an occupied Blueprint, and waives one resource of any other."""
        architect = "architect" in self.die.workers
        if not architect and not (self.can_find("builder") and any(self.can_pay(each.cost) for each in self.available)):
            return
        near = self.building_land(0)
        for blueprint in self.dealt if architect else self.available:
            if self.is_barred(blueprint):
                continue
            if architect and blueprint in self.available and blueprint.cost:
                for waived in blueprint.cost:
                    self.ways_to_construct(blueprint, waived, blueprint.cost.plus(waived, -1), near)
            else:
                self.ways_to_construct(blueprint, "nothing", blueprint.cost, near)

    def ways_to_construct(self, blueprint: Blueprint, waived: Waived, bill: kit.Goods, near: kit.Set) -> None:
        if not self.can_pay(bill):
            return
        senator = "builder" not in self.die.workers and "architect" not in self.die.workers
        if self.has_site(blueprint, self.city.free, near):
            self.offer(self.construct, blueprint, waived, 0, senator, "none")
        elif fish := self.next_walk(blueprint, 0, near, bill):
            self.offer(self.construct, blueprint, waived, fish, senator, "none")
        if self.may_aid("juno") and blueprint.kind != "religious" and any(True for _ in self.junos_sites(blueprint)):
            self.offer(self.construct, blueprint, waived, 0, senator, "juno")

    def next_walk(self, blueprint: Blueprint, walked: int, near: kit.Set, bill: kit.Goods) -> int:
        """The fewest further Fish, on top of the bill, that open up a site clear of `near`. 0 if none can be paid."""
        for fish in range(1, len(self.drawn)):
            if not self.can_pay(bill.plus("fish", fish)):
                break
            if self.within_a_walk(walked + fish) == self.within_a_walk(walked + fish - 1):
                break
            if self.has_site(blueprint, self.city.free - near, self.building_land(walked + fish)):
                return fish
        return 0

    @kit.choice(words=_worded)
    def construct(self, blueprint: Blueprint, waived: Waived, fish: int, senator: bool, favour: Aid) -> None:
        self.begin("construct", senator, "builder", favour)
        self.construct_.add()
        self.pay((blueprint.cost if waived == "nothing" else blueprint.cost.plus(waived, -1)).plus("fish", fish))
        self.die.blueprint, self.die.walked = blueprint, fish
        while not self.decide(self.places, given=favour == "juno"):
            pass
        building = self.own.overseer = len(self.drawn) - 1
        self.move_foreman(self.own, blueprint)
        self.advance(self.seat, "buildings", self.settings.gods.juno_buildings if favour == "juno" else 1)
        if self.drawn[building].neighbours - self.own.buildings - self.parks - FORUM:
            self.advance(self.seat, "senators", 1)
        self.open_building(building, True)
        self.wake_neighbours(building)
        if self.drawn[building].neighbours & self.rubble:
            self.decide(self.make_park)
        self.consult_advisors(blueprint.trigger | "construct")

    def places(self, juno: bool) -> None:
        """After a walk, sites that a shorter walk would have reached are left out."""
        blueprint, walked = self.die.blueprint, self.die.walked
        if juno:
            for site in self.junos_sites(blueprint):
                self.offer(self.draw, site)
            return
        near = self.building_land(walked)
        free = self.city.free - self.building_land(walked - 1) if walked else self.city.free
        for site in self.sites_for(blueprint, free, near):
            self.offer(self.draw, site)
        if fish := self.next_walk(blueprint, walked, near, self.bill("fish", 0)):
            self.offer(self.walk, fish)

    @kit.choice("walk the Overseer on for {fish} Fish")
    def walk(self, fish: int) -> bool:
        self.pay(self.bill("fish", fish))
        self.die.walked += fish
        return False

    @kit.choice(
        words=lambda self, site: f"draw the {self.die.blueprint} on {' '.join(map(str, self.city.covered(site)))}"
    )
    def draw(self, site: kit.Site) -> None:
        building, blueprint = self.draw_on_the_map(self.city.covered(site)), self.die.blueprint
        drawn = self.drawn[building]
        drawn.site, drawn.blueprint, drawn.owner = site, blueprint, self.seat
        self.own.buildings |= building
        self.standing |= building
        self.of_kind[blueprint.kind] |= building
        if blueprint.produce:
            self.producers |= building
        self.log_card(blueprint, kit.TAKEN)
        self.die.blueprint = kit.NONE

    def open_building(self, building: int, with_instant: bool) -> None:
        blueprint = self.drawn[building].blueprint
        self.make_the_exchange()
        for square in self.city.covered(self.drawn[building].site) & self.area["bonus"]:
            self.say("A bonus square")
            self.gain(self.seat, self.bonus_on[square], 1)
        self.place_gains()
        self.chain = self.set_of(Building) | building
        if blueprint.kind == "religious":
            self.say("A Religious building")
            self.gain(self.seat, "favour", 1)
        if with_instant and blueprint.instant:
            self.say("Instant bonus")
            self.gain_from(blueprint.instant, self.seat, building)
        self.place_gains()

    @kit.choice(words=lambda self, area: f"turn {self.named(area)} into a Park")
    def make_park(self, area: int = kit.among(lambda self: self.drawn[-1].neighbours & self.rubble)) -> None:
        self.rubble -= area
        self.parks |= area
