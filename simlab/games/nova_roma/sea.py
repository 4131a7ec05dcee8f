"""The Black Sea: ships go from harbor to harbor along a route, to the Victory Ports."""

from itertools import pairwise
from typing import Annotated, Any

from simlab import kit
from simlab.games.nova_roma.limits import read_routes
from simlab.games.nova_roma.schema import MAX_ROUTES, MAX_SHIPS, Harbor
from simlab.games.nova_roma.table import Table, declining


class Sea(Table):
    @kit.prepared(kit.ShortList(MAX_ROUTES, of=Harbor))
    def first_harbors(self) -> list[Any]:
        return [route[0] for route in read_routes(self)]

    @kit.prepared(kit.by(Harbor, kit.one_of(Harbor)))
    def onward(self) -> dict[Any, Any]:
        """The next harbor. The Victory Ports have none."""
        return {harbor: further for route in read_routes(self) for harbor, further in pairwise(route)}

    @kit.prepared(kit.by(Harbor, 0))
    def worth(self) -> dict[Any, int]:
        """The points of the furthest scoring harbor up to this one."""
        worth = {harbor: harbor.points for harbor in self.harbors}
        for earlier, harbor in (leg for route in read_routes(self) for leg in pairwise(route)):
            worth[harbor] = harbor.points or worth[earlier]
        return worth

    def legs_to_sail(self) -> None:
        """Of two ships on one harbor, only the first is offered."""
        ships = self.side[self.seat].ships
        for ship, harbor in enumerate(ships):
            if ships.index(harbor) == ship and not harbor:
                for first in self.first_harbors:
                    self.offer(self.move_ship, ship, first)
            elif ships.index(harbor) == ship and self.onward[harbor]:
                self.offer(self.move_ship, ship, self.onward[harbor])
        self.offer(self.sail_no_further)

    sail_no_further = declining("sail_no_further")

    def name_of_harbor(self, harbor: Harbor) -> str:
        return "the start port" if not harbor else str(harbor) if self.onward[harbor] else "the Victory Ports"

    @kit.choice(words=lambda self, ship, harbor: f"sail ship {ship + 1} to {self.name_of_harbor(harbor)}")
    def move_ship(self, ship: Annotated[int, range(MAX_SHIPS)], harbor: Harbor) -> None:
        kit.only_if(harbor.sails <= self.due[-1].amount)
        self.due[-1].amount -= harbor.sails
        self.arrive(self.seat, ship, harbor)
        self.collect(self.seat, harbor.reward)
        self.take_rewards()

    def arrive(self, side: int, ship: int, harbor: Harbor) -> None:
        """The Victory Ports pay by order of arrival."""
        own, ports, points = self.side[side], self.settings.scoring.ports, self.worth[harbor]
        if not self.onward[harbor]:
            points = ports[min(self.ships_home, len(ports) - 1)]
            self.ships_home += 1
        own.points["sailing"] += points - (self.worth[own.ships[ship]] if own.ships[ship] else 0)
        own.ships[ship] = harbor
