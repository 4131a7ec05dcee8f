"""Saturn's Favour: a free action that builds two different available Blueprints for Fish."""

from collections.abc import Iterator

from simlab import kit
from simlab.games.rome_and_roll.construct import Construct
from simlab.games.rome_and_roll.schema import Blueprint

WORDS = "have Saturn build a {blueprint}"


class Saturn(Construct):
    def open_to_saturn(self) -> kit.Set:
        return self.available.where(lambda blueprint: not self.is_barred(blueprint))

    def saturns_land(self, buildings: kit.Set) -> kit.Set:
        return self.beside(buildings) if self.settings.rulings.saturn_must_touch else self.city.cells

    def saturns_sites(self, blueprint: Blueprint, seconds: kit.Set) -> Iterator[kit.Site]:
        """If there are `seconds` to build next, a site must leave room for one."""
        buildings = self.squares_of(self.standing)
        for site in self.sites_for(blueprint, self.city.free, self.saturns_land(buildings)):
            squares = self.city.covered(site)
            free, land = self.city.free - squares, self.saturns_land(buildings | squares)
            if not seconds or any(self.has_site(second, free, land) for second in seconds):
                yield site

    def saturn_finds_room(self, blueprint: Blueprint, seconds: kit.Set) -> bool:
        return any(True for _ in self.saturns_sites(blueprint, seconds))

    def invocations(self) -> None:
        if self.may_use("saturn") and self.can_pay(self.bill("fish", self.settings.gods.saturn_fish)):
            blueprints = self.open_to_saturn()
            for blueprint in blueprints:
                if len(blueprints) > 1 and self.saturn_finds_room(blueprint, blueprints - blueprint):
                    self.offer(self.invoke_saturn, blueprint)

    @kit.choice(WORDS)
    def invoke_saturn(self, blueprint: Blueprint) -> None:
        self.use_favour("saturn")
        self.pay(self.bill("fish", self.settings.gods.saturn_fish))
        self.saturn_builds(blueprint, self.open_to_saturn() - blueprint)
        self.decide(self.second_buildings, given=blueprint)

    def second_buildings(self, first: Blueprint) -> None:
        for blueprint in self.open_to_saturn() - first:
            if self.saturn_finds_room(blueprint, self.set_of(Blueprint)):
                self.offer(self.build_second, blueprint)

    @kit.choice(WORDS)
    def build_second(self, blueprint: Blueprint) -> None:
        self.saturn_builds(blueprint, self.set_of(Blueprint))

    def saturn_builds(self, blueprint: Blueprint, seconds: kit.Set) -> None:
        """No meeple moves, no neighbour produces and no Senator comes."""
        self.die.blueprint = blueprint
        self.decide(self.saturns_places, given=seconds)
        self.advance(self.seat, "buildings", 1)
        self.open_building(len(self.drawn) - 1, self.settings.rulings.saturn_gives_instant)
        self.consult_advisors(blueprint.trigger | "construct")

    def saturns_places(self, seconds: kit.Set) -> None:
        for site in self.saturns_sites(self.die.blueprint, seconds):
            self.offer(self.draw, site)
