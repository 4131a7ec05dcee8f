"""Raise Legions, Conquer and Expand."""

from typing import Any

from simlab import kit
from simlab.games.rome_and_roll.provinces import Provinces
from simlab.games.rome_and_roll.schema import MAX_STRENGTH, Blueprint, Road, Settlement
from simlab.games.rome_and_roll.table import Aid, Building

MANY_ROADS = 2


class RaiseLegions(Provinces):
    def levies(self) -> None:
        """With no Army building, it is offered only where Mars or an Advisor makes it worth something."""
        if self.can_find("legionary"):
            senator = "legionary" not in self.die.workers
            if self.of_kind["army"] or "raise legions" in self.own.listens:
                self.offer(self.raise_legions, senator, "none")
            if self.may_aid("mars"):
                self.offer(self.raise_legions, senator, "mars")

    @kit.choice(words=lambda self, *aids: self.aided("raise legions", *aids))
    def raise_legions(self, senator: bool, favour: Aid) -> None:
        self.begin("raise legions", senator, "legionary", favour)
        self.raise_legions_.add()
        if favour == "mars":
            self.advance(self.seat, "soldiers", self.settings.gods.mars_soldiers)
        for _ in range(self.settings.actions.legions_raised):
            if not self.decide(self.army_buildings):
                break
            self.place_gains()
        self.end_action("raise legions")

    def army_buildings(self) -> None:
        for building in self.of_kind["army"] - self.die.mustered:
            self.offer(self.muster, self.drawn[building].blueprint, building)
        self.offer(self.decline, "stop there")

    @kit.choice(words=lambda self, blueprint, building: f"muster at {self.named(building)}")
    def muster(self, blueprint: Blueprint, building: int) -> None:
        self.die.mustered |= building
        if self.settings.rulings.legions_differ_by_card:
            self.die.mustered |= self.of_kind["army"].where(lambda other: self.drawn[other].blueprint == blueprint)
        self.chain = self.set_of(Building)
        self.log_card(blueprint, kit.USED)
        self.gain_from(blueprint.legion, self.seat, building)
        self.pay_owner(building)


class Conquer(Provinces):
    @kit.prepared(kit.by(range(MAX_STRENGTH + 1), kit.set_of(Settlement)))
    def weak_enough(self) -> Any:
        return [[each for each in self.settlements if each.strength <= most] for most in range(MAX_STRENGTH + 1)]

    def targets(self, strength: int, with_mars: bool) -> kit.Set:
        """Each settlement needs a real Soldier to garrison it."""
        strength += self.settings.gods.mars_strength if with_mars else 0
        return self.frontier & self.weak_enough[min(strength, MAX_STRENGTH) if self.own.free_soldiers else 0]

    def conquests(self) -> None:
        if self.targets(self.own.free_soldiers + self.die.auxiliaries, self.may_aid("mars")):
            self.offer(self.conquer)

    @kit.choice(words=lambda self: self.aided("conquer"))
    def conquer(self) -> None:
        self.begin("conquer", False, "legionary", "none")
        self.conquer_.add()
        self.die.army_strength, self.die.auxiliaries = self.own.free_soldiers + self.die.auxiliaries, 0
        while self.decide(self.settlements_to_seize):
            pass
        self.die.army_strength = 0
        self.end_action("conquer")

    def settlements_to_seize(self) -> None:
        """The first decides the region. Mars is offered once he is needed."""
        for settlement in self.targets(self.die.army_strength, self.may_use("mars")):
            if not self.die.region or settlement.region == self.die.region:
                self.offer(self.seize, settlement, settlement.strength > self.die.army_strength)
        if self.die.region:
            self.offer(self.decline, "stop there")

    @kit.choice(words=lambda self, at, mars: f"take {at} (strength {at.strength})" + " with Mars" * mars)
    def seize(self, settlement: Settlement, with_mars: bool) -> None:
        if with_mars:
            self.use_favour("mars")
            self.die.army_strength += self.settings.gods.mars_strength
        self.die.army_strength -= settlement.strength
        self.die.region = settlement.region
        self.own.soldiers_garrisoned += 1
        self.take_settlement(self.own, settlement)
        self.advance(self.seat, "glory", settlement.glory)


class Expand(Provinces):
    def expansions(self) -> None:
        worker = self.settings.rulings.expand_worker
        if self.open_roads and self.can_find(worker) and self.can_pay(self.road_cost):
            self.offer(self.expand, worker not in self.die.workers)

    @property
    def road_cost(self) -> kit.Goods:
        return self.bill("stone", self.settings.actions.road_stone)

    @kit.choice(words=lambda self, senator: self.aided("expand", senator))
    def expand(self, senator: bool) -> None:
        """Income comes once all the roads are paid for."""
        self.begin("expand", senator, self.settings.rulings.expand_worker, "none")
        self.expand_.add()
        while self.decide(self.roads_to_build):
            pass
        self.make_the_exchange()
        self.pay_for_connections()
        self.end_action("expand")

    def roads_to_build(self) -> None:
        """The first decides the region."""
        if self.can_pay(self.road_cost):
            for road in self.open_roads & self.roads_in[self.die.region] if self.die.region else self.open_roads:
                self.offer(self.build_road, road)
        if self.die.region:
            self.offer(self.decline, "stop there")

    @kit.choice("renovate {road}")
    def build_road(self, road: Road) -> None:
        self.die.region = road.region
        self.pay(self.road_cost)
        if self.renovate(self.own, road) or self.settings.rulings.loop_roads_give_legacy:
            self.die.legacy_roads += 1
            bonus = self.settings.actions.many_roads_legacy if self.die.legacy_roads == MANY_ROADS else 0
            self.advance(self.seat, "legacy", road.legacy + bonus)
