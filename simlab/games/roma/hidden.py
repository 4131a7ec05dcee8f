"""What a seat cannot see: the other's hand, passed cards and face-down cards, and so what the deck holds."""

from simlab.games.roma import names as n
from simlab.games.roma import sides
from simlab.games.roma.state import Components, State
from simlab.kit import Chance, bits_of, kernel, piles


@kernel
def _redeal_unshown(state: State, components: Components, seat: int, chance: Chance) -> None:
    side = state.side[seat]
    unknown = side.hand.cards - side.shown.cards
    for card in bits_of(side.hand.present):
        for _ in range(side.hand.count[card] - side.shown.count[card]):
            sides.from_hand(state, components, seat, card)
            piles.add(state.deck, card)
    for index in range(side.passed):
        piles.add(state.deck, side.passing[index])
    for _ in range(unknown):
        sides.to_hand(state, components, seat, piles.take_random(state.deck, chance, n.DECK))
    for index in range(side.passed):
        side.passing[index] = piles.take_random(state.deck, chance, n.DECK)


@kernel
def redeal(state: State, components: Components, seat: int, chance: Chance) -> None:
    """Cards that `seat` knows to be the rival's stay the rival's, but may lie on any of the face-down discs."""
    rival = 1 - seat
    if state.turn.phase == n.KEEPING and state.to_move == rival:
        raise ValueError("In the middle of a draw, only the seat that is drawing can be given a view.")
    face_down = state.side[rival].filled if state.turn.phase == n.OPENING else 0
    for disc in bits_of(face_down):
        sides.to_hand(state, components, rival, sides.pick_up(state, components, rival, disc))
    _redeal_unshown(state, components, rival, chance)
    for disc in bits_of(face_down):
        card = piles.random_card(state.side[rival].hand, chance, n.DECK)
        sides.from_hand(state, components, rival, card)
        sides.put_down(state, components, rival, card, disc)
