"""Sail and Build: completing a contract, and whether one can be completed."""

from simlab.games.nova_roma import names as n
from simlab.games.nova_roma.estate import cell_yield, open_cells, tile_works
from simlab.games.nova_roma.followers import ready
from simlab.games.nova_roma.offers import take
from simlab.games.nova_roma.purse import ARTISAN_LANE, FULL, GOODS_LANES, lacking, packed_price, pay, purse_of, size_of
from simlab.games.nova_roma.state import LANE, MAX_POWER, Components, House, State
from simlab.games.nova_roma.tasks import top
from simlab.kit import NONE, Moves, bits_of, kernel, offer, offer_bits
from simlab.kit.records import Task


@kernel
def payable(state: State, components: Components, action: int, power: int, purse: int, wild: int = 0) -> int:
    """The slots within reach that a purse, and `wild` Goods of any kind, can pay for."""
    slots = 0
    for slot in range(components.reach[power]):
        if state.offer[action, slot] != NONE:
            lack = lacking(components.bill[action, state.offer[action, slot]], purse)
            if lack <= GOODS_LANES and size_of(lack) <= wild:
                slots |= 1 << slot
    return slots


@kernel
def _waive(purse: int) -> int:
    """As good as a waiver: more Artisans than any bill asks for."""
    return purse | FULL >> 2 << LANE * n.ARTISAN


@kernel
def payable_now(state: State, components: Components, house: House, action: int, power: int) -> int:
    purse = purse_of(house)
    return payable(state, components, action, power, _waive(purse) if state.turn.waived else purse)


@kernel
def with_followers(
    state: State, components: Components, house: House, action: int, power: int, purse: int
) -> tuple[int, int, int, bool]:
    """The power, purse and wild Goods once every ready Follower is used, and whether one can place an Artisan."""
    wild, places, waived = 0, False, state.turn.waived
    for slot in bits_of(ready(state, house, action)):
        follower = components.follower[house.row[slot]]
        power += follower.boost[action]
        purse += follower.purse[action]
        wild += follower.wild[action]
        places |= follower.places >> action & 1 != 0
        waived |= follower.waives >> action & 1 != 0
    return min(power, MAX_POWER), _waive(purse) if waived else purse, wild, places


@kernel
def funding_cells(state: State, components: Components, house: House, action: int, power: int) -> int:
    """The cells where a paid placement leaves a contract that can be completed."""
    power, purse, wild, _ = with_followers(state, components, house, action, power, purse_of(house))
    price, cells = (components.placement_coins << LANE * n.COIN) + (1 << LANE * n.ARTISAN), 0
    if house.has[n.ARTISAN] == 0 or lacking(price, purse):
        return 0
    for cell in bits_of(open_cells(state, components, house)):
        from_row, from_column = cell_yield(components, house, cell)
        after = purse - price + (from_row << LANE * components.cell_good[cell, 0])
        after += from_column << LANE * components.cell_good[cell, 1]
        if payable(state, components, action, power, after, wild):
            cells |= 1 << cell
        elif tile_works(components, house, cell):
            tile = components.tile[house.tile[cell]]
            bill = packed_price(components, house.tile[cell])
            if not lacking(bill, after):
                slots = payable(state, components, action, power, after - bill + tile.purse, wild + tile.wild)
                cells |= (slots != 0) << cell
    return cells


@kernel
def could_complete(state: State, components: Components, house: House, action: int, power: int) -> bool:
    most, purse, wild, places = with_followers(state, components, house, action, power, purse_of(house))
    if payable(state, components, action, most, purse, wild):
        return True
    return places and funding_cells(state, components, house, action, power) != 0


@kernel
def offer_contracts(state: State, components: Components, house: House, task: Task, moves: Moves) -> None:
    offer_bits(moves, n.COMPLETE, payable_now(state, components, house, task.subject, task.count))
    if components.empty_action_triggers and not state.turn.petitioned:
        offer(moves, n.DONE)


@kernel
def complete(state: State, components: Components, house: House, slot: int) -> None:
    """The task goes on, with the same power, to the ships or to the zones."""
    task = top(state)
    action = task.subject
    contract = take(state, action, slot)
    bill = components.bill[action, contract]
    pay(house, bill & ~ARTISAN_LANE if state.turn.waived else bill)
    if action == n.SAIL:
        house.has[n.SHIPPED] += 1
        task.kind = n.VOYAGING
    else:
        house.has[n.BUILT] += 1
        house.points[n.CONTRACTS] += components.contract_points[contract]
        task.kind, task.subject = n.ZONING, contract
