"""Follower cards in the deck, the discard pile and hands, and what a seat may know of them."""

from simlab.games.nova_roma import names as n
from simlab.games.nova_roma.state import Components, House, State
from simlab.kit import NONE, OFFERED, Chance, draw, kernel


@kernel
def _from_deck(state: State, components: Components, chance: Chance) -> int:
    while True:
        card = draw(chance, n.FOLLOWER_DECK, components.followers)
        if state.card_at[card] == n.IN_DECK:
            state.card_at[card] = n.UNSEEN
            return card


@kernel
def draw_card(state: State, components: Components, chance: Chance) -> int:
    """NONE if the deck and the discard pile are both empty."""
    if state.cards_in_deck == 0:
        for card in range(components.followers):
            if state.card_at[card] == n.DISCARDED:
                state.card_at[card] = n.IN_DECK
        state.cards_in_deck, state.cards_discarded = state.cards_discarded, 0
    if state.cards_in_deck == 0:
        return NONE
    state.cards_in_deck -= 1
    return _from_deck(state, components, chance)


@kernel
def discard(state: State, card: int) -> None:
    state.card_at[card] = n.DISCARDED
    state.cards_discarded += 1


@kernel
def add_to_hand(state: State, seat: int, card: int) -> None:
    house = state.house[seat]
    house.hand[house.hand_size] = card
    house.hand_size += 1
    state.log.cards[card, seat, OFFERED] += 1


@kernel
def remove_from_hand(house: House, card: int) -> None:
    house.hand_size -= 1
    for index in range(house.hand_size):
        if house.hand[index] == card:
            house.hand[index] = house.hand[house.hand_size]
    house.hand[house.hand_size] = 0


@kernel
def redeal(state: State, components: Components, seat: int, chance: Chance) -> None:
    """Rivals' unseen cards, and draft packets in other hands, are shuffled with the deck and dealt back."""
    own_packet = NONE
    if state.tasks and state.task[state.tasks - 1].kind == n.DRAFTING_CARD and state.to_move == seat:
        own_packet = state.task[state.tasks - 1].subject
    for other in range(state.players):
        house = state.house[other]
        for index in range(house.hand_size if other != seat else 0):
            if state.card_at[house.hand[index]] == n.UNSEEN:
                state.card_at[house.hand[index]], house.hand[index] = n.IN_DECK, NONE
        for index in range(state.packet_size[other] if other != own_packet else 0):
            state.card_at[state.packet[other, index]] = n.IN_DECK
    for other in range(state.players):
        house = state.house[other]
        for index in range(house.hand_size):
            if house.hand[index] == NONE:
                house.hand[index] = _from_deck(state, components, chance)
        for index in range(state.packet_size[other] if other != own_packet else 0):
            state.packet[other, index] = _from_deck(state, components, chance)
