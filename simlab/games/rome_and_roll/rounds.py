"""A round: roll the pool, draft, two turns each, and pass the Pro-Consul card."""

from simlab.games.rome_and_roll import names as n
from simlab.games.rome_and_roll.pool import take_die
from simlab.games.rome_and_roll.sheet import free_senators
from simlab.games.rome_and_roll.solo.deck import deal_cards, move_neutral_foreman
from simlab.games.rome_and_roll.state import DICE_EACH, MAX_FACES, Components, State
from simlab.games.rome_and_roll.tasks import clockwise, pop, push, top
from simlab.kit import CAPPED, OVER, ROLLED, Chance, Moves, count_bits, draw, kernel, offer_if


@kernel
def _schedule(state: State) -> None:
    """Stack the round's tasks, last first."""
    solo = state.players == 1
    push(state, n.ENDING_ROUND, 0)
    for hand in range(DICE_EACH - 1, -1, -1):
        for steps in range(state.sides - 1, -1, -1):
            seat = clockwise(state, state.proconsul, steps)
            if solo and seat == n.SENECA:
                push(state, n.SENECA_ACTING, 0, hand)
            else:
                push(state, n.STARTING_TURN, seat)
    for pick in range(2 * state.sides):
        reverse = pick < state.sides
        seat = clockwise(state, state.proconsul, pick if reverse else 2 * state.sides - 1 - pick)
        if solo and seat == n.SENECA:
            push(state, n.SENECA_DRAFTING, 0, int(reverse))
        else:
            push(state, n.DRAFTING, seat)


@kernel
def roll(state: State, components: Components, chance: Chance) -> None:
    if state.players == 1:
        deal_cards(state, components, chance)
    elif components.two_player_variant and state.round_number > 1:
        move_neutral_foreman(state, components, chance)
    state.pool_size = 0
    for colour in range(len(components.pool)):
        for _ in range(components.pool[colour]):
            face = colour * MAX_FACES + draw(chance, colour, components.faces[colour])
            state.pool[state.pool_size] = face
            state.pool_size += 1
            state.log.dice[face, ROLLED] += 1
            state.log.dice[face, n.LEFT_OVER] += 1
    pop(state)
    _schedule(state)


@kernel
def offer_draft(state: State, moves: Moves) -> None:
    offered = 0
    for die in range(state.pool_size):
        offer_if(moves, not offered >> state.pool[die] & 1, n.DRAFT, state.pool[die])
        offered |= 1 << state.pool[die]


@kernel
def draft(state: State, seat: int, face: int) -> None:
    """The last seat of the first pass picks again anyway, so it is offered no double draft."""
    sheet, doubled = state.sheet[seat], top(state).kind == n.DOUBLE_DRAFTING
    take_die(state, face)
    sheet.dice[sheet.dice_held] = face
    sheet.dice_held += 1
    pop(state)
    if doubled:
        sheet.deployed += 1
        state.log.counters[seat, n.DOUBLE_DRAFTS] += 1
    elif sheet.dice_held < DICE_EACH and free_senators(sheet) and clockwise(state, seat, 1) != state.proconsul:
        push(state, n.DOUBLE_DRAFTING, seat)


@kernel
def end_round(state: State, components: Components) -> None:
    pop(state)
    if state.round_number == state.final_round:
        state.to_move, state.end = OVER, n.BY_NERO
    elif state.players == 1 and count_bits(state.seneca_unseen) < DICE_EACH:
        state.to_move, state.end = OVER, n.BY_SENECAS_DECK
    elif state.round_number == components.round_cap:
        state.to_move, state.end = OVER, CAPPED
    else:
        state.round_number += 1
        state.proconsul = clockwise(state, state.proconsul, 1)
        push(state, n.STARTING_ROUND, 0)
