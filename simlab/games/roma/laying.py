"""Laying cards: for money, free with a Senator or an Architectus, or again with a Consiliarius or a Machina."""

from simlab.games.roma import names as n
from simlab.games.roma import sides
from simlab.games.roma.state import Components, State
from simlab.kit import Moves, bits_of, kernel, lowest_bit, offer, piles


@kernel
def offer_discs(moves: Moves, kind: int, card: int, discs: int) -> None:
    for disc in bits_of(discs):
        offer(moves, kind, card, disc)


@kernel
def next_to_place(components: Components, cards: int) -> int:
    """Where all of some cards must go down, any one order reaches every layout. Forums go first."""
    forums = cards & components.cards_with[n.FORUM]
    neighbours = cards & (components.cards_with[n.BASILICA] | components.cards_with[n.TEMPLUM])
    return lowest_bit(forums if forums else neighbours if neighbours else cards)


@kernel
def offer_paid_lays(state: State, components: Components, moves: Moves) -> None:
    side = state.side[state.to_move]
    for card in bits_of(side.hand.present):
        if components.card[card].cost <= side.money:
            offer_discs(moves, n.LAY, card, components.all_discs)


@kernel
def lay(state: State, components: Components, card: int, disc: int) -> None:
    seat = state.to_move
    state.side[seat].money -= components.card[card].cost * (state.turn.phase != n.LAYING_FREE)
    sides.from_hand(state, components, seat, card)
    sides.forget(state.side[seat], card)
    sides.put_down(state, components, seat, card, disc)
    state.turn.placed = True
    state.log.counters[seat, n.CARDS_LAID] += 1


@kernel
def start_free_lays(state: State, kind: int) -> None:
    state.turn.phase, state.turn.laying_kind, state.turn.placed = n.LAYING_FREE, kind, False


@kernel
def offer_free_lays(state: State, components: Components, moves: Moves) -> None:
    for card in bits_of(state.side[state.to_move].hand.present & components.cards_of_kind[state.turn.laying_kind]):
        offer_discs(moves, n.PLACE, card, components.all_discs)


@kernel
def start_relaying(state: State, components: Components, kind: int) -> None:
    seat, side = state.to_move, state.side[state.to_move]
    for disc in bits_of(side.discs_of_kind[kind]):
        card = sides.pick_up(state, components, seat, disc)
        piles.add(state.loose, card)
    if state.loose.cards:
        state.turn.phase, state.turn.laying_kind, state.turn.placed = n.RELAYING, kind, False


@kernel
def offer_relays(state: State, components: Components, moves: Moves) -> None:
    """A card may cover one of the other kind, but not one that has just been laid again."""
    discs = components.all_discs & ~state.side[state.to_move].discs_of_kind[state.turn.laying_kind]
    offer_discs(moves, n.PLACE, next_to_place(components, state.loose.present), discs)


@kernel
def relay(state: State, components: Components, card: int, disc: int) -> None:
    seat = state.to_move
    piles.remove(state.loose, card)
    sides.put_down(state, components, seat, card, disc)
    state.turn.placed = True
    if state.loose.cards == 0:
        state.turn.phase = n.ACTING
