"""The five face-up offers."""

from simlab.games.nova_roma import names as n
from simlab.games.nova_roma.cards import draw_card
from simlab.games.nova_roma.state import Components, State
from simlab.kit import NONE, Chance, bits_of, draw_from, kernel


@kernel
def take(state: State, kind: int, slot: int) -> int:
    """The gap stays until the turn ends, or for the Special tile until cleanup. An empty slot gives NONE."""
    taken, state.offer[kind, slot] = state.offer[kind, slot], NONE
    if kind != n.SPECIAL_OFFER:
        state.gaps |= 1 << kind
    return taken


@kernel
def _turn_up(state: State, components: Components, kind: int, chance: Chance) -> int:
    if kind == n.FOLLOWER_OFFER:
        card = draw_card(state, components, chance)
        if card != NONE:
            state.card_at[card] = n.SEEN
        return card
    if not state.deck[kind]:
        return NONE
    drawn, state.deck[kind] = draw_from(chance, min(kind, n.TILE_STACKS), state.deck[kind])
    return drawn


@kernel
def refill(state: State, components: Components, chance: Chance) -> None:
    """Each offer with a gap slides left and fills up from its deck."""
    for kind in bits_of(state.gaps):
        kept = 0
        for slot in range(components.offer_size[kind]):
            if state.offer[kind, slot] != NONE:
                state.offer[kind, kept] = state.offer[kind, slot]
                kept += 1
        for slot in range(kept, components.offer_size[kind]):
            state.offer[kind, slot] = _turn_up(state, components, kind, chance)
    state.gaps = 0
