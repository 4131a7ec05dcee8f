"""Holdings and costs packed into one number each, so that a contract is checked in a few instructions."""

from simlab.games.nova_roma import names as n
from simlab.games.nova_roma.state import LANE, Components, House
from simlab.kit import kernel
from simlab.kit.purses import sums_of

LANES = n.ARTISAN + 1
FULL = (1 << LANE) - 1
GOODS_LANES = (1 << LANE * n.GOOD_KINDS) - 1
ARTISAN_LANE = FULL << LANE * n.ARTISAN
PLENTY = 20
"""More than any bill asks for. It leaves a lane room for what Followers and a placement may add."""


lacking, size_of = sums_of(LANES, LANE)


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
def pay(house: House, bill: int) -> None:
    for kind in range(LANES):
        house.has[kind] -= bill >> LANE * kind & FULL
