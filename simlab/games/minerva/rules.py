"""The engine's way in. The task on top of the stack says which moves are legal; a move says which rule runs."""

from simlab.games.minerva import activation, city, culture, purse, rounds, specials, turn
from simlab.games.minerva import names as n
from simlab.games.minerva.scoring import score
from simlab.games.minerva.state import MAX_TOKENS, ROW, Components, State
from simlab.games.minerva.tasks import count_down, pop, top
from simlab.kit import OVER, Chance, Moves, kernel, offer, unpack

__all__ = ["apply", "legal_moves", "score", "setup"]


@kernel
def _offer_each(moves: Moves, kind: int, count: int) -> None:
    for choice in range(count):
        offer(moves, kind, choice)


@kernel
def _offer_for_power(state: State, components: Components, kind: int, moves: Moves) -> None:
    if kind == n.HONOURING:
        culture.offer_top_tiles(state, components, moves)
    elif kind == n.SHIFTING:
        city.offer_sites(state, state.to_move, n.SHIFT, top(state).count, moves)
    else:
        specials.offer_neighbours(state, components, moves)
    offer(moves, n.DECLINE)


@kernel
def legal_moves(state: State, components: Components, moves: Moves) -> None:
    kind = top(state).kind
    if state.sheet[state.to_move].denarii < 0:
        purse.offer_sales(state.sheet[state.to_move], moves)
    elif kind == n.CHOOSING:
        turn.offer_actions(state, components, moves)
    elif kind == n.ENDING_TURN and state.culture[n.STACKS]:
        _offer_each(moves, n.INSPIRE, n.STACKS)
    elif kind == n.ENDING_TURN or kind == n.ENDING_ROUND:
        offer(moves, n.END_TURN if kind == n.ENDING_TURN else n.END_ROUND)
    elif kind == n.HIRING:
        rounds.offer_hires(state, components, moves)
    elif kind == n.PLACING:
        city.offer_sites(state, state.to_move, n.PLACE, 0, moves)
    elif kind == n.STAFFING:
        turn.offer_vacancies(state, moves)
    elif kind == n.AIMING:
        activation.offer_directions(state, moves)
    elif kind == n.USING:
        activation.offer_uses(state, components, moves)
    elif kind == n.PICKING:
        _offer_each(moves, n.PICK, n.RESOURCES)
    else:
        _offer_for_power(state, components, kind, moves)


@kernel
def _round_move(state: State, components: Components, kind: int, a: int, b: int, chance: Chance) -> None:
    if kind == n.BUY:
        turn.buy(state, components, a, b)
    elif kind == n.RESIDE:
        turn.take_residence(state, components)
    elif kind == n.ASSIST:
        turn.take_assistant(state, components)
    elif kind == n.PASS:
        turn.pass_turn(state)
    elif kind == n.END_TURN:
        rounds.end_turn(state, components, chance)
    elif kind == n.HIRE:
        rounds.hire(state, components, a)
    else:
        rounds.end_round(state, components, chance)


@kernel
def _detail_move(state: State, components: Components, kind: int, a: int, b: int) -> None:
    if kind == n.PLACE:
        turn.place(state, components, a + b * ROW)
    elif kind == n.STAFF:
        turn.staff(state, components, a + b * ROW)
    elif kind == n.AIM:
        activation.aim(state, a)
    elif kind == n.SELL:
        purse.sell(state.sheet[state.to_move], components, a)
    elif kind == n.USE:
        activation.use(state, components, a, b)
    elif kind == n.PICK:
        purse.gain_goods(state.sheet[state.to_move], components, a, 1)
        count_down(state)
    elif kind == n.INSPIRE:
        state.culture[n.STACKS] -= 1
        state.culture[a] += state.culture[a] < MAX_TOKENS
    else:
        pop(state)


@kernel
def _power_move(state: State, components: Components, kind: int, a: int, b: int) -> None:
    if kind == n.HONOUR:
        culture.take_top_tile(state, components, a)
        count_down(state)
    elif kind == n.BATHE:
        specials.bathe(state, components, a + b * ROW)
    elif kind == n.LIFT:
        specials.lift(state, components, a + b * ROW)
    elif kind == n.SHIFT:
        specials.shift(state, components, a + b * ROW)
    else:
        specials.demolish(state, components, a + b * ROW)


@kernel
def _carry_on(state: State, components: Components) -> None:
    """Run whatever needs no move. Everything waits while a payment is being covered."""
    while state.to_move != OVER and state.sheet[state.to_move].denarii >= 0:
        task = top(state)
        if task.kind == n.RUNNING:
            activation.run_next_tile(state, components)
        elif task.kind == n.PAYING_OUT:
            pop(state)
            activation.pay_out(state, components, task.tile, task.spot, task.detail, task.count)
        elif task.kind == n.CALLING_HIRER:
            rounds.call_hirer(state, components)
        else:
            if task.kind == n.ENDING_TURN and state.culture[n.STACKS] == 0:
                culture.claim_culture(state, components)
            elif task.kind == n.DEMOLISHING and not components.circus_may_split:
                specials.rule_out_splits(state)
            return


@kernel
def setup(state: State, components: Components, chance: Chance) -> None:
    rounds.set_up(state, components, chance)


@kernel
def apply(state: State, components: Components, move: int, chance: Chance) -> None:
    kind, a, b, _ = unpack(move)
    if kind < n.PLACE:
        _round_move(state, components, kind, a, b, chance)
    elif kind < n.HONOUR:
        _detail_move(state, components, kind, a, b)
    else:
        _power_move(state, components, kind, a, b)
    _carry_on(state, components)
