"""Settlements and roads, for players and Seneca alike."""

from typing import Any

from simlab import kit
from simlab.games.rome_and_roll.actions import Actions
from simlab.games.rome_and_roll.schema import Region, Road, Settlement
from simlab.games.rome_and_roll.table import Holdings
from simlab.games.rome_and_roll.vocabulary import TRIGGERS


class Provinces(Actions):
    connected = kit.set_of(Settlement)
    newly_connected = kit.quiet(kit.set_of(Settlement))
    conquered = kit.quiet(kit.set_of(Settlement))
    frontier = kit.quiet(kit.set_of(Settlement))
    renovated = kit.quiet(kit.set_of(Road))
    open_roads = kit.quiet(kit.set_of(Road))

    @kit.prepared(kit.by(Region, kit.set_of(Settlement)))
    def settlements_in(self) -> Any:
        return [[each for each in self.settlements if each.region == region] for region in self.regions]

    @kit.prepared(kit.by(Region, kit.set_of(Road)))
    def roads_in(self) -> Any:
        return [[each for each in self.roads if each.region == region] for region in self.regions]

    @kit.prepared(kit.by(Settlement, kit.set_of(Road)))
    def roads_at(self) -> Any:
        return [[each for each in self.roads if settlement in each.ends] for settlement in self.settlements]

    @kit.prepared(kit.set_of(Road))
    def roads_from_rome(self) -> Any:
        return [each for each in self.roads if len(each.ends) == 1]

    def take_settlement(self, owner: Holdings, settlement: Settlement) -> None:
        owner.settlements |= settlement
        self.conquered |= settlement
        for road in self.roads_at[settlement]:
            self.frontier = (self.frontier | road.ends) - self.conquered
        self.open_roads_at(settlement)

    def open_roads_at(self, settlement: Settlement) -> None:
        """A road can be renovated once one end is linked to Rome and both are conquered."""
        for road in self.roads_at[settlement] - self.renovated:
            if (road in self.roads_from_rome or road.ends & self.connected) and not road.ends - self.conquered:
                self.open_roads |= road

    def renovate(self, owner: Holdings, road: Road) -> bool:
        """Whether it links a settlement to Rome for the first time."""
        linked = road.ends - self.connected
        owner.roads |= road
        self.renovated |= road
        self.open_roads -= road
        self.connected |= linked
        self.newly_connected |= linked
        for settlement in linked:
            self.open_roads_at(settlement)
        return bool(linked)

    def pay_for_connections(self) -> None:
        """One at a time, as a bribe with the first one's Fish may unlock an ability in time for the second."""
        while settlement := self.newly_connected.first:
            self.newly_connected -= settlement
            for seat in self.seats:
                if settlement in self.sheet[seat].settlements:
                    self.trigger(seat, self.set_of(TRIGGERS) | "connect", settlement.region)
                    self.say(f"{settlement} is linked to Rome")
                    self.gain(seat, settlement.region.resource, 1)
            self.place_gains()
