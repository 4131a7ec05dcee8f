"""Resources and money. A payment may overdraw the denarii; its payer then sells resources until it is covered."""

from simlab.games.minerva import names as n
from simlab.games.minerva.state import BILL_BITS, MAX_TOKENS, Components, Sheet, Tile, Way
from simlab.kit import Moves, kernel, offer
from simlab.kit.purses import sums_of

lacking, size_of = sums_of(n.RESOURCES, BILL_BITS)
MAX_EXCHANGES = 500
"""In one go. It keeps the moves of four ways within the engine's list."""


@kernel
def goods_held(sheet: Sheet) -> int:
    return sheet.goods[n.GRAIN] + sheet.goods[n.WOOD] + sheet.goods[n.STONE] + sheet.goods[n.ORE]


@kernel
def wealth(sheet: Sheet, components: Components) -> int:
    """The denarii that the player would have after selling everything."""
    return sheet.denarii + goods_held(sheet) * components.sale_price


@kernel
def gain_denarii(sheet: Sheet, amount: int) -> None:
    sheet.denarii = min(sheet.denarii + amount, MAX_TOKENS)


@kernel
def gain_goods(sheet: Sheet, components: Components, good: int, amount: int) -> None:
    kept = min(amount, components.resource_limit - sheet.goods[good])
    sheet.goods[good] += kept
    gain_denarii(sheet, (amount - kept) * components.sale_price)


@kernel
def goods_as_bill(sheet: Sheet) -> int:
    bill = 0
    for good in range(n.RESOURCES):
        bill |= int(sheet.goods[good]) << good * BILL_BITS
    return bill


@kernel
def outlay(components: Components, held: int, tile: int) -> int:
    """The wealth that building the tile would use up. `held` is the player's resources, as a bill."""
    bill = components.tile[tile].bill
    missing = size_of(lacking(bill, held))
    return (size_of(bill) - missing) * components.sale_price + missing * components.missing_resource


@kernel
def pay_for_tile(sheet: Sheet, components: Components, tile: Tile) -> None:
    for good in range(n.RESOURCES):
        paid = min(tile.cost[good], sheet.goods[good])
        sheet.goods[good] -= paid
        sheet.denarii -= (tile.cost[good] - paid) * components.missing_resource


@kernel
def exchanges_affordable(sheet: Sheet, components: Components, way: Way) -> int:
    times, each = MAX_EXCHANGES, int(way.price[n.DENARII])
    for good in range(n.RESOURCES):
        if way.price[good]:
            times = min(times, sheet.goods[good] // way.price[good])
            each += way.price[good] * components.sale_price
    return min(times, wealth(sheet, components) // each) if times else 0


@kernel
def pay_for_exchanges(sheet: Sheet, way: Way, times: int) -> None:
    for good in range(n.RESOURCES):
        sheet.goods[good] -= way.price[good] * times
    sheet.denarii -= way.price[n.DENARII] * times


@kernel
def offer_sales(sheet: Sheet, moves: Moves) -> None:
    for good in range(n.RESOURCES):
        if sheet.goods[good]:
            offer(moves, n.SELL, good)


@kernel
def sell(sheet: Sheet, components: Components, good: int) -> None:
    sheet.goods[good] -= 1
    sheet.denarii += components.sale_price
