"""Whose turn it is, the refill of the rows, the draft of workers and the new order."""

from simlab.games.ave_roma import names as n
from simlab.games.ave_roma.cards import draw_card, left_in, reveal
from simlab.games.ave_roma.hands import add_workers
from simlab.games.ave_roma.state import ROW_SLOTS, SHADOW_PLAYERS, TOP_CARD, WORKERS, Components, Player, State
from simlab.kit import CAPPED, NONE, OVER, Chance, Moves, kernel, offer_if


@kernel
def holders(state: State) -> int:
    """How many boards hold workers."""
    return 2 * SHADOW_PLAYERS if state.players == SHADOW_PLAYERS else state.players


@kernel
def next_turn(state: State, components: Components) -> None:
    for _ in range(state.players):
        state.turn = 0 if state.turn + 1 == state.players else state.turn + 1
        seat = state.order[state.turn]
        passed = state.player[seat].passed
        if not passed:
            state.pending = n.PLACING
        has_shadows = state.players == SHADOW_PLAYERS and state.player[SHADOW_PLAYERS + seat].in_hand > 0
        if has_shadows and (components.shadows_after_passing or not passed):
            state.pending |= n.SHADOWING
        if state.pending:
            state.to_move = seat
            return
    state.pending = n.REFILLING


@kernel
def next_last_action(state: State) -> None:
    state.turn += 1
    if state.turn == state.players:
        state.pending = n.LOWERING
    else:
        state.to_move, state.pending = state.order[state.turn], n.PLACING


@kernel
def _gaps(state: State, row: int) -> int:
    gaps = 0
    for slot in range(ROW_SLOTS):
        gaps += state.row[row, slot] == NONE
    return gaps


@kernel
def refill_row(state: State, row: int, chance: Chance) -> None:
    if _gaps(state, row) == 0:
        state.row[row, ROW_SLOTS - 1] = NONE
    free = ROW_SLOTS - 1
    for slot in range(ROW_SLOTS - 1, -1, -1):
        if state.row[row, slot] != NONE:
            state.row[row, free] = state.row[row, slot]
            free -= 1
    for slot in range(free, -1, -1):
        top, state.row[row, TOP_CARD] = state.row[row, TOP_CARD], NONE
        state.row[row, slot] = draw_card(state, row, chance) if top == NONE else top


@kernel
def _strength(player: Player) -> int:
    total = 0
    for value in range(1, WORKERS + 1):
        total += value * player.hand[value]
    return total


@kernel
def _next_round(state: State, components: Components) -> None:
    if state.round_number >= components.round_cap:
        state.to_move, state.end = OVER, CAPPED
        return
    order = state.order
    # Each moves ahead of its equals, which reverses their order.
    for last in range(1, state.players):
        for at in range(last, 0, -1):
            if _strength(state.player[order[at]]) > _strength(state.player[order[at - 1]]):
                break
            order[at], order[at - 1] = order[at - 1], order[at]
    for seat in range(state.players):
        state.player[seat].passed = False
    state.round_number += 1
    state.turn = -1
    next_turn(state, components)


@kernel
def drafter(state: State) -> int:
    """The board that is picking workers: the players from last to first, then their shadows likewise."""
    return state.to_move if state.turn < state.players else SHADOW_PLAYERS + state.to_move


@kernel
def _next_drafter(state: State, components: Components) -> None:
    for _ in range(holders(state)):
        state.turn = 0 if state.turn + 1 == holders(state) else state.turn + 1
        state.to_move = state.order[state.players - 1 - state.turn % state.players]
        if state.player[drafter(state)].in_hand < WORKERS:
            state.pending = n.DRAFTING
            return
    state.pending = 0
    _next_round(state, components)


@kernel
def refill(state: State, components: Components, chance: Chance) -> None:
    for row in range(n.ROWS):
        in_deck = left_in(state, row) + (state.row[row, TOP_CARD] != NONE)
        if state.end == CAPPED and in_deck < max(_gaps(state, row), 1):
            state.end = n.ROW_RAN_OUT + row
    state.turn = -1
    if state.end != CAPPED:
        state.stage = n.LAST_ACTIONS
        next_last_action(state)
        return
    for row in range(n.ROWS):
        refill_row(state, row, chance)
    reveal(state, components, chance)
    for location in range(n.BOARD_LOCATIONS):
        state.shadows[location] = 0
    _next_drafter(state, components)


@kernel
def offer_draft(state: State, moves: Moves) -> None:
    for location in range(n.BOARD_LOCATIONS):
        offer_if(moves, state.crowd[location] > 0, n.DRAFT, location)


@kernel
def _pick_up(state: State, value: int, count: int) -> None:
    add_workers(state.player[drafter(state)], value, count)
    state.placed[state.location, value] -= count
    state.crowd[state.location] -= count


@kernel
def draft(state: State, components: Components, location: int) -> None:
    state.location = location
    if state.player[drafter(state)].in_hand + state.crowd[location] > WORKERS:
        state.pending = n.RECRUITING
        return
    for value in range(1, WORKERS + 1):
        _pick_up(state, value, state.placed[location, value])
    _next_drafter(state, components)


@kernel
def offer_recruits(state: State, moves: Moves) -> None:
    for value in range(1, WORKERS + 1):
        offer_if(moves, state.placed[state.location, value] > 0, n.RECRUIT, value)


@kernel
def recruit(state: State, components: Components, value: int) -> None:
    _pick_up(state, value, 1)
    if state.player[drafter(state)].in_hand == WORKERS:
        _next_drafter(state, components)
