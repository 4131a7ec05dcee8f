"""The course of a game: set-up, whose turn it is, hiring, glory and the next round."""

from simlab.games.minerva import city, market, purse, scoring
from simlab.games.minerva import names as n
from simlab.games.minerva.state import CENTRE, HIRE_ASSISTANT, Components, State
from simlab.games.minerva.tasks import pop, push, top
from simlab.games.minerva.turn import begin_turn
from simlab.kit import NONE, OFFERED, OVER, TAKEN, USED, Chance, Moves, bits_of, kernel, lowest_bit, offer


@kernel
def _grant_or_begin(state: State, components: Components) -> None:
    """A granted tile is an extra copy, which its seat builds for nothing before the first turn."""
    if state.grants_due:
        state.to_move = lowest_bit(state.grants_due)
        state.log.cards[state.granted[state.to_move], state.to_move, TAKEN] += 1
        push(state, n.ENDING_TURN)
        push(state, n.PLACING, state.granted[state.to_move])
    else:
        begin_turn(state, components, 0)


@kernel
def set_up(state: State, components: Components, chance: Chance) -> None:
    for seat in range(state.players):
        sheet = state.sheet[seat]
        sheet.denarii, sheet.residences = components.starting_denarii[seat], components.residences
        for good in range(n.RESOURCES):
            purse.gain_goods(sheet, components, good, components.starting_goods[good])
        city.lay(state, components, seat, components.fountain, CENTRE)
        state.log.cards[components.fountain, seat, OFFERED] += 1
        state.log.cards[components.fountain, seat, TAKEN] += 1
        if n.FIRST_TILE <= state.granted[seat] < components.tiles:
            state.grants_due |= 1 << seat
    market.open_market(state, components, chance)
    _grant_or_begin(state, components)


@kernel
def _seat_with_order(state: State, order: int) -> int:
    for seat in range(state.players):
        if state.sheet[seat].order == order:
            return seat
    return NONE


@kernel
def _next_in_play(state: State, components: Components) -> int:
    """Clockwise, paying each player who has passed as their turn goes by."""
    seat = state.to_move
    while True:
        seat = seat + 1 if seat + 1 < state.players else 0
        if state.sheet[seat].order == 0:
            return seat
        purse.gain_denarii(state.sheet[seat], components.pass_income)
        state.log.counters[seat, n.PASS_INCOME] += components.pass_income


@kernel
def end_turn(state: State, components: Components, chance: Chance) -> None:
    if top(state).tile >= components.first_temple:
        market.draw_temples(state, components, chance)
    pop(state)
    if state.grants_due:
        state.grants_due &= state.grants_due - 1
        _grant_or_begin(state, components)
    elif state.passes < state.players:
        begin_turn(state, components, _next_in_play(state, components))
    else:
        push(state, n.ENDING_ROUND)
        if state.round_number < components.rounds:
            push(state, n.CALLING_HIRER, 0, 0, state.players)


@kernel
def call_hirer(state: State, components: Components) -> None:
    """The task counts down the order tiles, from the highest."""
    task = top(state)
    if task.count == 0:
        pop(state)
        return
    state.to_move = _seat_with_order(state, task.count)
    task.count -= 1
    if state.sheet[state.to_move].assistants < components.assistants:
        state.log.cards[HIRE_ASSISTANT, state.to_move, OFFERED] += 1
        push(state, n.HIRING)


@kernel
def offer_hires(state: State, components: Components, moves: Moves) -> None:
    sheet = state.sheet[state.to_move]
    if state.barred[state.to_move] != HIRE_ASSISTANT:
        if purse.wealth(sheet, components) >= components.assistant_price[sheet.assistants, n.WITH_DENARII]:
            offer(moves, n.HIRE, n.WITH_DENARII)
        if sheet.glory >= components.assistant_price[sheet.assistants, n.WITH_GLORY]:
            offer(moves, n.HIRE, n.WITH_GLORY)


@kernel
def hire(state: State, components: Components, currency: int) -> None:
    seat = state.to_move
    sheet = state.sheet[seat]
    if currency == n.WITH_DENARII:
        sheet.denarii -= components.assistant_price[sheet.assistants, currency]
    else:
        sheet.glory -= components.assistant_price[sheet.assistants, currency]
    sheet.assistants += 1
    sheet.reserve += 1
    state.log.cards[HIRE_ASSISTANT, seat, TAKEN] += 1
    state.log.cards[HIRE_ASSISTANT, seat, USED] += 1
    state.log.counters[seat, n.ASSISTANTS_HIRED] += 1
    pop(state)


@kernel
def _award_glory(state: State, components: Components) -> None:
    for seat in range(state.players):
        sheet = state.sheet[seat]
        rank = scoring.glory_rank(state, components, seat, sheet.glory)
        if rank < components.glory_tiles[state.round_number - 1]:
            sheet.glory_points += components.glory_points[state.round_number - 1, rank]
            sheet.honours += 1
            state.log.counters[seat, n.GLORY_TILES_WON] += 1


@kernel
def _end_game(state: State, components: Components) -> None:
    """For the reports, a temple is used if it scores."""
    state.to_move, state.end = OVER, n.LAST_ROUND_PLAYED
    for seat in range(state.players):
        for temple in bits_of(state.sheet[seat].temples):
            piece = state.temple_piece[temple]
            state.log.cards[state.piece[piece].tile, seat, USED] += (
                scoring.temple_score(state, components, seat, piece) > 0
            )


@kernel
def end_round(state: State, components: Components, chance: Chance) -> None:
    pop(state)
    _award_glory(state, components)
    if state.round_number == components.rounds:
        _end_game(state, components)
        return
    starter = _seat_with_order(state, 1)
    for seat in range(state.players):
        state.sheet[seat].glory = state.sheet[seat].order = 0
    state.passes = 0
    state.round_number += 1
    market.draw_for_round(state, components, chance)
    begin_turn(state, components, starter)
