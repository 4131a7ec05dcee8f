"""Mercator: selling and buying, a resource at a time."""

from simlab.games.ave_roma import names as n
from simlab.games.ave_roma.fees import can_part_with, funds, shown_at
from simlab.games.ave_roma.gains import price_of
from simlab.games.ave_roma.paying import purse_of
from simlab.games.ave_roma.state import Components, State
from simlab.kit import Moves, bits_of, kernel, offer, offer_if


@kernel
def _can_buy(state: State, components: Components, resource: int) -> bool:
    player, price = state.player[state.to_move], price_of(state, components, resource)
    affordable = player.goods[n.DENARII] >= price
    if player.goods[resource] < components.resource_limit:
        return affordable
    has_room = components.buy_beyond_limit != 0 and player.goods[n.SURPLUS] < components.surplus_limit
    return affordable and has_room and can_part_with(state, components, price << n.DENARII_SHIFT)


@kernel
def offer_trades(state: State, components: Components, moves: Moves) -> None:
    player = state.player[state.to_move]
    raises_fee = state.fee == 0 or (
        funds(state, components, state.area, purse_of(player), state.picks, components.resource_limit) >= state.fee
    )
    if raises_fee and (state.sold or state.bought or not components.mercator_needs_a_trade):
        offer(moves, n.STOP_TRADING)
    for resource in range(n.RESOURCES):
        offer_if(moves, player.goods[resource] > 0, n.SELL, resource)
    if state.bought < components.most_bought:
        for resource in bits_of(shown_at(state, components, state.area) & ~state.sold):
            offer_if(moves, _can_buy(state, components, resource), n.BUY, resource)


@kernel
def sell(state: State, components: Components, resource: int) -> None:
    player = state.player[state.to_move]
    player.goods[resource] -= 1
    player.goods[n.DENARII] += price_of(state, components, resource)
    state.sold |= 1 << resource


@kernel
def buy(state: State, components: Components, resource: int) -> None:
    """A resource that does not fit becomes surplus. Taking its price back instead would change nothing."""
    player = state.player[state.to_move]
    player.goods[n.DENARII] -= price_of(state, components, resource)
    player.goods[resource if player.goods[resource] < components.resource_limit else n.SURPLUS] += 1
    state.bought += 1


@kernel
def leave(state: State) -> None:
    state.pending &= ~n.TRADING
