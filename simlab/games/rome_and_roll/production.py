"""Produce abilities: of a new building's neighbours, after a Trade, and run by another building."""

from simlab import kit
from simlab.games.rome_and_roll.advisors import Advisors
from simlab.games.rome_and_roll.schema import Blueprint
from simlab.games.rome_and_roll.table import BUILDINGS, Building


class Production(Advisors):
    producers = kit.quiet(kit.set_of(BUILDINGS))
    chain = kit.quiet(kit.set_of(BUILDINGS))
    """A building runs once in a chain, or two Insulae would run each other for ever."""

    def produce(self, seat: int, building: int) -> None:
        blueprint = self.drawn[building].blueprint
        self.say(f"Produce of {self.named(building)}")
        self.chain |= building
        self.log_card(blueprint, kit.USED, seat)
        self.gain_from(blueprint.produce, seat, building)

    def pay_owner(self, building: int) -> None:
        if self.drawn[building].owner != self.seat:
            self.say("For the use of the building")
            self.advance(self.drawn[building].owner, "coins", self.settings.actions.rival_coins)

    def wake_neighbours(self, building: int) -> None:
        """Each produces for its owner: the builder's first, then clockwise."""
        for seat in self.seats_from(self.turn):
            for neighbour in self.drawn[building].neighbours & self.producers & self.sheet[seat].buildings:
                self.chain = self.set_of(Building)
                self.produce(seat, neighbour)
                self.place_gains()

    def let_everyone_produce(self) -> None:
        for seat in self.seats_from(self.start_player):
            if self.sheet[seat].buildings:
                self.chain = self.set_of(Building)
                self.decide(self.own_producers, seat=seat)
                self.place_gains()

    def own_producers(self) -> None:
        """Copies of one Blueprint are one choice, unless what they produce depends on where they stand."""
        offered = self.set_of(Blueprint)
        for building in self.own.buildings & self.producers:
            blueprint = self.drawn[building].blueprint
            if blueprint not in offered or not blueprint.produces_alike:
                self.offer(self.run, blueprint, building)
            offered |= blueprint
        self.offer(self.decline, "produce nothing")

    def buildings_to_run(self) -> None:
        gain, ready = self.gains[-1], self.producers - self.chain
        for building in ready if gain.reward == "run any" else ready & self.drawn[gain.building].neighbours:
            self.offer(self.run, self.drawn[building].blueprint, building)
        self.offer(self.decline, "stop there")

    @kit.choice(words=lambda self, blueprint, building: f"run {self.named(building)}")
    def run(self, blueprint: Blueprint, building: int) -> None:
        if self.gains:
            self.use_up_gain()
        self.pay_owner(building)
        self.produce(self.seat, building)
