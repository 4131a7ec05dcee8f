"""Holdings and costs packed into one number each, so that a contract is checked in a few instructions."""

from simlab.games.nova_roma import names as n
from simlab.games.nova_roma.state import LANE, Components, House
from simlab.kit import kernel
from simlab.kit.bills import guards_for, shortfall

LANES = n.ARTISAN + 1
FULL = (1 << LANE) - 1
GUARDS = guards_for(LANES, LANE)
GOODS_LANES = (1 << LANE * n.GOOD_KINDS) - 1
ARTISAN_LANE = FULL << LANE * n.ARTISAN
PLENTY = 20
"""More than any bill asks for. It leaves a lane room for what Followers and a placement may add."""
BEYOND_ANYONE = 2 * PLENTY
"""The bill of an empty slot."""


@kernel
def purse_of(house: House) -> int:
    purse = 0
    for kind in range(LANES):
        purse |= min(house.has[kind], PLENTY) << LANE * kind
    return purse


@kernel
def packed_price(components: Components, tile: int) -> int:
    """What a use of an Estate tile takes from a purse."""
    price = 0
    for kind in range(LANES):
        price |= components.tile[tile].cost[kind] << LANE * kind
    return price


@kernel
def lacking(bill: int, purse: int) -> int:
    """What the purse is short of, lane by lane."""
    return shortfall(bill, purse, GUARDS, LANE)


@kernel
def items_in(purse: int) -> int:
    purse += purse >> 4 * LANE
    purse += purse >> 2 * LANE
    return purse + (purse >> LANE) & FULL


@kernel
def pay(house: House, bill: int) -> None:
    for kind in range(LANES):
        house.has[kind] -= bill >> LANE * kind & FULL
