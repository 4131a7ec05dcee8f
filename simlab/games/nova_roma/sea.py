"""The Black Sea: ships go from harbor to harbor along a route, to the Victory Ports."""

from simlab.games.nova_roma import names as n
from simlab.games.nova_roma.state import Components, House, State
from simlab.games.nova_roma.stock import collect
from simlab.games.nova_roma.tasks import count_down
from simlab.kit import Moves, kernel, offer
from simlab.kit.records import Task


@kernel
def _has_twin_before(house: House, ship: int) -> bool:
    for other in range(ship):
        if house.route[other] == house.route[ship] and house.harbor[other] == house.harbor[ship]:
            return True
    return False


@kernel
def offer_legs(components: Components, house: House, task: Task, moves: Moves) -> None:
    for ship in range(components.ships):
        at = house.harbor[ship]
        for number in range(0 if _has_twin_before(house, ship) else components.routes):
            route = components.route[number]
            if (
                (at == 0 or number == house.route[ship])
                and at < route.port
                and route.harbor[at + 1].sails <= task.count
            ):
                offer(moves, n.MOVE_SHIP, ship, number)


@kernel
def next_harbor(state: State, components: Components, house: House, ship: int) -> None:
    """The Victory Ports pay by order of arrival."""
    route = components.route[house.route[ship]]
    left, reached = route.harbor[house.harbor[ship]], route.harbor[house.harbor[ship] + 1]
    house.harbor[ship] += 1
    points = reached.points
    if house.harbor[ship] == route.port:
        points = components.port_points[min(state.ships_home, components.ports - 1)]
        state.ships_home += 1
    house.points[n.SAILING] += points - left.points


@kernel
def move_ship(state: State, components: Components, seat: int, ship: int, route: int) -> None:
    house = state.house[seat]
    house.route[ship] = route
    next_harbor(state, components, house, ship)
    harbor = components.route[route].harbor[house.harbor[ship]]
    count_down(state, harbor.sails)
    collect(state, components, seat, harbor.reward)
