"""A seat's hand and its side of the discs."""

from simlab.games.roma import names as n
from simlab.games.roma.state import Components, Side, State
from simlab.kit import NONE, USED, bits_of, count_bits, kernel, piles


@kernel
def power_of(state: State, components: Components, seat: int, card: int) -> int:
    """A barred card that reaches a seat unasked can fill a disc, and does nothing else."""
    return n.BLANK if card == state.barred[seat] else components.card[card].power


@kernel
def empty_discs(components: Components, side: Side) -> int:
    return components.discs - count_bits(side.filled)


@kernel
def to_hand(state: State, components: Components, seat: int, card: int) -> None:
    piles.add(state.side[seat].hand, card)


@kernel
def from_hand(state: State, components: Components, seat: int, card: int) -> None:
    piles.remove(state.side[seat].hand, card)


@kernel
def forget(side: Side, card: int) -> None:
    """A copy has come into the open. The rival cannot tell whether it was the one that they knew of."""
    if side.shown.count[card]:
        piles.remove(side.shown, card)


@kernel
def show_hand(side: Side) -> None:
    piles.clear(side.shown)
    piles.add_all(side.shown, side.hand)


@kernel
def _toggle(state: State, components: Components, seat: int, card: int, disc: int) -> None:
    side, power, bit = state.side[seat], power_of(state, components, seat, card), 1 << disc
    side.filled ^= bit
    side.active ^= bit * (power < n.FIRST_PASSIVE)
    side.discs_of_kind[components.card[card].kind] ^= bit
    side.discs_with[power] ^= bit


@kernel
def pick_up(state: State, components: Components, seat: int, disc: int) -> int:
    card = state.side[seat].card[disc]
    _toggle(state, components, seat, card, disc)
    state.side[seat].card[disc] = NONE
    return card


@kernel
def discard_from(state: State, components: Components, seat: int, disc: int) -> None:
    piles.add(state.discard, pick_up(state, components, seat, disc))


@kernel
def put_down(state: State, components: Components, seat: int, card: int, disc: int) -> None:
    """A card that it covers is discarded."""
    if state.side[seat].filled >> disc & 1:
        discard_from(state, components, seat, disc)
    _toggle(state, components, seat, card, disc)
    state.side[seat].card[disc] = card


@kernel
def note_used(state: State, seat: int, discs: int) -> None:
    for disc in bits_of(discs):
        state.log.cards[state.side[seat].card[disc], seat, USED] += 1
