"""A round: the Emperor, the order of turns, and cleanup."""

from simlab.games.nova_roma import names as n
from simlab.games.nova_roma import solo
from simlab.games.nova_roma.cards import discard
from simlab.games.nova_roma.hippodrome import award_chariot, draw_chariot
from simlab.games.nova_roma.offers import refill, take
from simlab.games.nova_roma.state import Components, State
from simlab.games.nova_roma.tasks import pop, push, top
from simlab.kit import NONE, OVER, USED, Chance, bits_of, count_bits, draw_from, kernel


@kernel
def _emperor_tile(state: State, components: Components, chance: Chance) -> int:
    if not state.emperor_stack:
        state.emperor_stack = components.emperor_stack
    tile, state.emperor_stack = draw_from(chance, n.EMPEROR_STACK, state.emperor_stack)
    return tile


@kernel
def reveal(state: State, components: Components, chance: Chance) -> None:
    push(state, n.PASSING_TURN, state.first)
    push(state, n.CROWNING, state.first, _emperor_tile(state, components, chance))


@kernel
def occupy(state: State, cell: int) -> None:
    """With a Legionnaire or the Emperor."""
    state.occupied |= 1 << cell
    if top(state).kind == n.CROWNING:
        state.emperor = 1 << cell


@kernel
def _open_turn(state: State, seat: int) -> None:
    state.turn.seat, state.turn.claimed = seat, False
    state.house[seat].turns_left -= 1
    push(state, n.CLOSING, seat)
    push(state, n.PLACING, seat)


@kernel
def muster(state: State, components: Components, chance: Chance) -> None:
    solo.muster(state, components.emperor_cells[_emperor_tile(state, components, chance)])
    _open_turn(state, solo.PLAYER)


@kernel
def pass_turn(state: State, components: Components) -> None:
    pop(state)
    if state.turns_taken == state.players * components.patricians:
        push(state, n.FORCED, state.first, n.CLEAN_UP)
    elif state.players == 1:
        push(state, n.FORCED, solo.PLAYER, n.MUSTER)
    else:
        _open_turn(state, (state.first + state.turns_taken) % state.players)


@kernel
def end_turn(state: State, components: Components, seat: int) -> None:
    pop(state)
    state.turns_taken += 1
    push(state, n.PASSING_TURN, seat)
    if state.gaps:
        push(state, n.FORCED, seat, n.REFILL)
    if count_bits(state.house[seat].patricians) <= components.legionnaires:
        push(state, n.BLOCKING, seat)


@kernel
def _recall(state: State, components: Components) -> None:
    state.occupied = state.emperor = state.turns_taken = 0
    for seat in range(state.players):
        house = state.house[seat]
        house.has[n.ARTISAN] = min(house.has[n.ARTISAN] + count_bits(house.posted), components.artisans_kept)
        house.patricians = house.posted = house.exhausted = 0


@kernel
def _cycle_offers(state: State, components: Components, chance: Chance) -> None:
    card = take(state, n.FOLLOWER_OFFER, 0)
    if card != NONE:
        discard(state, card)
    take(state, n.BASIC_OFFER, 0)
    take(state, n.SPECIAL_OFFER, 0)
    state.gaps |= 1 << n.SPECIAL_OFFER
    refill(state, components, chance)


@kernel
def _end_game(state: State) -> None:
    state.to_move, state.end = OVER, n.LAST_ROUND
    for seat in range(state.players):
        for slot in bits_of(state.house[seat].listeners[n.ON_END]):
            state.log.cards[state.house[seat].row[slot], seat, USED] += 1


@kernel
def clean_up(state: State, components: Components, chance: Chance) -> None:
    state.first = state.claimer if state.claimer != NONE else (state.first + 1) % state.players
    award_chariot(state, components)
    if state.players == 1:
        solo.clean_up(state, components)
    if state.round_number == components.rounds:
        _end_game(state)
        return
    state.round_number += 1
    state.claimer, state.favoured = NONE, state.upcoming
    state.upcoming = draw_chariot(state, components, chance) if state.round_number < components.rounds else NONE
    if state.players == 1:
        solo.chase_chariot(state, components)
    _recall(state, components)
    _cycle_offers(state, components, chance)
    push(state, n.FORCED, state.first, n.REVEAL)
