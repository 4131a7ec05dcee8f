"""Setting up."""

from simlab.games.ave_roma import names as n
from simlab.games.ave_roma.cards import reveal, take
from simlab.games.ave_roma.hands import add_workers
from simlab.games.ave_roma.rounds import holders, next_turn, refill_row
from simlab.games.ave_roma.state import (
    AREAS,
    DECK_STEP,
    FIRST_LOCATION,
    PLAYER,
    SEATS,
    TOP_CARD,
    WORKERS,
    Components,
    State,
)
from simlab.kit import NONE, OFFERED, Chance, count_bits, kernel

PLAYER_BYTES = PLAYER.itemsize


@kernel
def _seat(state: State, components: Components, seat: int) -> None:
    player, granted = state.player[seat], state.granted[seat]
    state.order[seat] = state.to_move = seat
    player.goods[n.DENARII], player.goods[n.SURPLUS] = components.start_denarii, components.start_surplus
    for resource in range(n.RESOURCES):
        if components.price[state.character[seat], resource] == components.start_price:
            player.goods[resource] = components.start_resources
    for area in range(AREAS):
        player.marker[area] = NONE
    for location in range(len(n.LOCATIONS)):
        state.log.cards[FIRST_LOCATION + location, seat, OFFERED] = 1
    if 0 <= granted < FIRST_LOCATION:
        state.deck[granted // DECK_STEP] &= ~(1 << granted % DECK_STEP)
        take(state, components, granted // DECK_STEP, granted % DECK_STEP)


@kernel
def setup(state: State, components: Components, chance: Chance) -> None:
    for deck in range(len(n.DECKS)):
        state.deck[deck] = components.in_deck[deck]
    for seat in range(state.players):
        _seat(state, components, seat)
    for deck in range(len(n.DECKS)):
        # Only the number is settled, or the strategies could see which cards were cut.
        state.cut[deck] = max(count_bits(state.deck[deck]) - components.deck_size, 0)
    state.unused_bytes = (SEATS - holders(state)) * PLAYER_BYTES
    for holder in range(holders(state)):
        for value in range(1, WORKERS + 1):
            add_workers(state.player[holder], value, 1)
    for row in range(n.ROWS):
        for slot in range(TOP_CARD + 1):
            state.row[row, slot] = NONE
        refill_row(state, row, chance)
    for area in range(AREAS):
        state.area_card[area] = NONE
    reveal(state, components, chance)
    state.turn = -1
    next_turn(state, components)
