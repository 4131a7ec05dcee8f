"""Recruit: draw cards, perhaps play one, then discard to the hand limit."""

from simlab.games.nova_roma import names as n
from simlab.games.nova_roma.cards import add_to_hand, draw_card, remove_from_hand
from simlab.games.nova_roma.followers import enlist
from simlab.games.nova_roma.offers import take
from simlab.games.nova_roma.state import MAX_HAND, Components, House, State
from simlab.games.nova_roma.tasks import count_down, push, top
from simlab.kit import NONE, Chance, Moves, kernel, offer


@kernel
def start(state: State, components: Components, seat: int, power: int) -> None:
    push(state, n.DISCARDING, seat)
    push(state, n.PLAYING, seat, components.play_price[power], 1)
    push(state, n.DRAWING, seat, 0, power)


@kernel
def offer_draws(state: State, components: Components, seat: int, moves: Moves) -> None:
    if state.house[seat].hand_size == MAX_HAND:
        offer(moves, n.DONE)
        return
    for slot in range(components.offer_size[n.FOLLOWER_OFFER]):
        card = state.offer[n.FOLLOWER_OFFER, slot]
        if card != NONE and card != state.barred[seat]:
            offer(moves, n.TAKE_CARD, slot)
    offer(moves, n.DRAW_CARD if state.cards_in_deck or state.cards_discarded else n.DONE)


@kernel
def take_card(state: State, seat: int, slot: int) -> None:
    add_to_hand(state, seat, take(state, n.FOLLOWER_OFFER, slot))


@kernel
def draw_one(state: State, components: Components, seat: int, chance: Chance) -> None:
    add_to_hand(state, seat, draw_card(state, components, chance))


@kernel
def offer_hand(house: House, kind: int, moves: Moves) -> None:
    for index in range(house.hand_size):
        offer(moves, kind, house.hand[index])


@kernel
def surcharge(components: Components, house: House) -> int:
    return components.surcharge if house.has[n.FOLLOWERS] >= components.free_followers else 0


@kernel
def can_pay(components: Components, house: House, coins: int) -> bool:
    return house.has[n.COIN] >= coins and house.has[n.INFLUENCE] >= surcharge(components, house)


@kernel
def offer_plays(state: State, components: Components, seat: int, moves: Moves) -> None:
    """With a full row, the move also names the Follower that makes way."""
    house, coins = state.house[seat], top(state).subject
    size = int(house.has[n.FOLLOWERS])
    full = size == components.row_limit
    for index in range(house.hand_size if can_pay(components, house, coins) else 0):
        if house.hand[index] != state.barred[seat]:
            for slot in range(0 if full else size, size if full else size + 1):
                offer(moves, n.PLAY_CARD, house.hand[index], slot)


@kernel
def play_card(state: State, components: Components, seat: int, card: int, slot: int) -> None:
    house = state.house[seat]
    house.has[n.COIN] -= top(state).subject
    house.has[n.INFLUENCE] -= surcharge(components, house)
    count_down(state)
    remove_from_hand(house, card)
    enlist(state, components, seat, card, slot)
