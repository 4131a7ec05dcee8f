"""Getting cards: drawing with a die, and searching with a Haruspex or an Aesculapinum."""

from simlab.games.roma import names as n
from simlab.games.roma import sides
from simlab.games.roma.state import SEATS, Components, State
from simlab.kit import NONE, OFFERED, TAKEN, Chance, Moves, bits_of, kernel, offer_bits, piles


@kernel
def any_card_left(state: State) -> bool:
    return state.deck.cards + state.discard.cards > 0


@kernel
def _reshuffle_if_empty(state: State) -> None:
    """With no deck left, each seat can tell that the cards which it has not seen are the other's."""
    if state.deck.cards == 0:
        for seat in range(SEATS):
            sides.show_hand(state.side[seat])
        piles.add_all(state.side[state.to_move].shown, state.loose)
        piles.add_all(state.deck, state.discard)
        piles.clear(state.discard)
        state.turn.reshuffled = True


@kernel
def _on_offer(state: State, components: Components) -> int:
    if state.turn.phase == n.KEEPING:
        return state.loose.present
    if state.turn.phase == n.SEARCHING_DECK:
        return state.deck.present
    return state.discard.present & components.cards_of_kind[n.CHARACTER]


@kernel
def draw_cards(state: State, chance: Chance) -> None:
    state.turn.reshuffled = False
    _reshuffle_if_empty(state)
    for _ in range(state.turn.to_draw):
        if state.deck.cards:
            piles.add(state.loose, piles.take_random(state.deck, chance, n.DECK))
            _reshuffle_if_empty(state)
    state.turn.phase = n.KEEPING


@kernel
def search_deck(state: State) -> None:
    """Whoever looks through the deck can tell what the other seat holds."""
    _reshuffle_if_empty(state)
    sides.show_hand(state.side[1 - state.to_move])
    state.turn.phase = n.SEARCHING_DECK


@kernel
def offer_keeps(state: State, components: Components, moves: Moves) -> None:
    cards, barred = _on_offer(state, components), state.barred[state.to_move]
    if barred != NONE and cards != 1 << barred:
        cards &= ~(1 << barred)
    offer_bits(moves, n.KEEP, cards)


@kernel
def _discard_the_rest(state: State) -> None:
    if state.turn.reshuffled:
        for card in bits_of(state.loose.present):
            for _ in range(state.loose.count[card]):
                sides.forget(state.side[state.to_move], card)
    piles.add_all(state.discard, state.loose)
    piles.clear(state.loose)


@kernel
def keep(state: State, components: Components, card: int) -> None:
    seat = state.to_move
    for offered in bits_of(_on_offer(state, components)):
        state.log.cards[offered, seat, OFFERED] += 1
    state.log.cards[card, seat, TAKEN] += 1
    sides.to_hand(state, components, seat, card)
    if state.turn.phase == n.KEEPING:
        piles.remove(state.loose, card)
        _discard_the_rest(state)
    elif state.turn.phase == n.SEARCHING_DECK:
        piles.remove(state.deck, card)
        _reshuffle_if_empty(state)
    elif state.turn.phase == n.SEARCHING_DISCARD:
        piles.remove(state.discard, card)
        piles.add(state.side[seat].shown, card)
    state.turn.phase = n.ACTING
