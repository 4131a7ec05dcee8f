"""Trade: Coins for power, Coins for pairs of cards, then Goods for Coins."""

from simlab.games.nova_roma import names as n
from simlab.games.nova_roma.actions.recruit import offer_hand
from simlab.games.nova_roma.cards import discard, remove_from_hand
from simlab.games.nova_roma.state import Components, House, State
from simlab.games.nova_roma.tasks import push, top
from simlab.kit import Moves, kernel, offer


@kernel
def start(state: State, seat: int, power: int) -> None:
    state.house[seat].has[n.COIN] += power
    push(state, n.BUYING, seat)
    push(state, n.SELLING, seat)


@kernel
def offer_cards(state: State, house: House, moves: Moves) -> None:
    """Half a pair cannot be sold."""
    offer_hand(house, n.SELL_CARD, moves)
    if top(state).count == 0:
        offer(moves, n.DONE)


@kernel
def sell_card(state: State, house: House, card: int) -> None:
    """The second card of a pair brings the Coin."""
    task = top(state)
    remove_from_hand(house, card)
    discard(state, card)
    house.has[n.COIN] += task.count
    task.count ^= 1


@kernel
def offer_goods(components: Components, house: House, moves: Moves) -> None:
    for good in range(n.GOOD_KINDS):
        if house.has[good] < components.goods_cap:
            offer(moves, n.BUY, good)


@kernel
def buy(house: House, good: int) -> None:
    house.has[n.COIN] -= 1
    house.has[good] += 1
