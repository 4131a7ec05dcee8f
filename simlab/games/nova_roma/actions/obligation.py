"""Followers used for a Sail or Build bind the player to its contract. The choices they set off must leave it payable.

A choice is narrowed only while one of its answers is sure to do so, and so never to nothing.
"""

from simlab.games.nova_roma import names as n
from simlab.games.nova_roma.actions.contracts import payable, with_followers
from simlab.games.nova_roma.estate import tile_works
from simlab.games.nova_roma.purse import PLENTY, packed_price, purse_of
from simlab.games.nova_roma.state import LANE, Components, House, State
from simlab.games.nova_roma.tasks import top
from simlab.kit import NONE, Moves, kernel, offer


@kernel
def _stays_payable(state: State, components: Components, change: int, wild: int) -> bool:
    """After a change to the purse and to the Goods still to be picked. True if no contract is owed."""
    seat, action = top(state).seat, NONE
    for index in range(state.tasks):
        task = state.task[index]
        if task.seat == seat and task.kind == n.STARTING_ACTION:
            action = task.subject
        elif task.seat == seat and task.kind == n.PICKING_GOODS:
            wild += task.count
    if action == NONE or action > n.BUILD or components.empty_action_triggers:
        return True
    house = state.house[seat]
    power, purse, more, _ = with_followers(state, components, house, action, state.turn.power, purse_of(house) + change)
    return payable(state, components, action, power, purse, wild + more) != 0


@kernel
def offer_picks(state: State, components: Components, house: House, moves: Moves) -> None:
    bound = _stays_payable(state, components, 0, 0)
    for good in range(n.GOOD_KINDS):
        has_room = house.has[good] < components.goods_cap
        if has_room and (not bound or _stays_payable(state, components, 1 << LANE * good, -1)):
            offer(moves, n.PICK_GOOD, good)


@kernel
def offer_tile_use(state: State, components: Components, house: House, moves: Moves) -> None:
    cell = top(state).subject
    if not tile_works(components, house, cell):
        return
    tile = components.tile[house.tile[cell]]
    if_used = _stays_payable(state, components, tile.purse - packed_price(components, house.tile[cell]), tile.wild)
    if_not = _stays_payable(state, components, 0, 0)
    if if_used or not if_not:
        offer(moves, n.USE_TILE)
    if if_not or not if_used:
        offer(moves, n.DONE)


@kernel
def spare_horses(state: State, components: Components, house: House) -> int:
    """How many may go on tolls."""
    for horses in range(min(house.has[n.HORSE], PLENTY), -1, -1):
        if _stays_payable(state, components, -(horses << LANE * n.HORSE), 0):
            return horses
    return house.has[n.HORSE]
