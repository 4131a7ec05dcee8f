"""Upgrade: Influence for power and for Wine, then an Estate tile."""

from simlab.games.nova_roma import names as n
from simlab.games.nova_roma.estate import lay_tile
from simlab.games.nova_roma.offers import take
from simlab.games.nova_roma.state import Components, House, State
from simlab.games.nova_roma.stock import gain
from simlab.games.nova_roma.tasks import push, top
from simlab.kit import NONE, OFFERED, TAKEN, Moves, kernel, offer


@kernel
def start(state: State, components: Components, seat: int, power: int) -> None:
    gain(components, state.house[seat], n.INFLUENCE, power)
    push(state, n.CHOOSING_TILE, seat)
    push(state, n.DRINKING, seat)
    for kind in range(n.BASIC_OFFER, n.OFFER_KINDS):
        for slot in range(components.offer_size[kind]):
            if state.offer[kind, slot] != NONE:
                state.log.cards[components.tile[state.offer[kind, slot]].card, seat, OFFERED] += 1


@kernel
def drink(components: Components, house: House) -> None:
    house.has[n.WINE] -= 1
    gain(components, house, n.INFLUENCE, 1)


@kernel
def offer_tiles(state: State, components: Components, seat: int, moves: Moves) -> None:
    for kind in range(n.BASIC_OFFER, n.OFFER_KINDS):
        for slot in range(components.offer_size[kind]):
            tile, price = state.offer[kind, slot], components.tile_price[kind, slot]
            on_sale = tile != NONE and components.tile[tile].card != state.barred[seat]
            if on_sale and (price == NONE or state.house[seat].has[price] > 0):
                offer(moves, n.TAKE_TILE, kind, slot)


@kernel
def take_tile(state: State, components: Components, seat: int, kind: int, slot: int) -> None:
    task, tile, price = top(state), take(state, kind, slot), components.tile_price[kind, slot]
    if price != NONE:
        state.house[seat].has[price] -= 1
    task.kind, task.subject = n.LAYING_TILE, tile
    state.log.cards[components.tile[tile].card, seat, TAKEN] += 1


@kernel
def lay(state: State, components: Components, house: House, cell: int) -> None:
    lay_tile(components, house, top(state).subject, cell)
