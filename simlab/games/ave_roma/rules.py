"""The engine's way in. The first pending question says which moves are legal; a move says which rule runs."""

from simlab.games.ave_roma import action, cards, fees, gains, influence, patrons, rounds, scoring, turn
from simlab.games.ave_roma import names as n
from simlab.games.ave_roma.actions import extras, mercator, propraetor, roma, rows, training
from simlab.games.ave_roma.opening import setup
from simlab.games.ave_roma.scoring import score
from simlab.games.ave_roma.state import Components, State
from simlab.kit import OVER, Chance, Moves, bits_of, kernel, offer, unpack

__all__ = ["apply", "legal_moves", "score", "setup"]


@kernel
def _offer_for_effect(state: State, components: Components, asked: int, moves: Moves) -> None:
    if asked == n.OVERFLOWING:
        fees.offer_overflow(state, components, moves)
    elif asked == n.PAYING:
        rows.offer_units(state, components, moves)
    elif asked == n.SEATING:
        patrons.offer_seats(state, moves)
    elif asked == n.ACTIVATING:
        for patron in bits_of(patrons.passive(state.player[state.to_move])):
            offer(moves, n.ACTIVATE, patron)
    elif asked == n.CHOOSING_RESOURCE:
        gains.offer_choices(state, moves)
    elif asked == n.REPEATING:
        scoring.offer_repeats(state, components, moves)
    elif asked == n.CHOOSING_AREA:
        influence.offer_areas(state, components, moves)
    else:
        offer(moves, n.REVEAL)


@kernel
def _offer_for_action(state: State, components: Components, asked: int, moves: Moves) -> None:
    if asked == n.SPENDING:
        extras.offer_spending(state, components, moves)
    elif asked == n.CHOOSING_HALF:
        propraetor.offer_halves(state, components, moves)
    elif asked == n.CHOOSING_THIRD:
        propraetor.offer_third(state, components, moves)
    elif asked == n.PLEDGING:
        propraetor.offer_pledges(state, components, moves)
    elif asked == n.TRADING:
        mercator.offer_trades(state, components, moves)
    elif asked == n.CHOOSING_TRAINEE:
        training.offer_trainees(state, components, moves)
    else:
        action.offer_options(state, components, moves)


@kernel
def legal_moves(state: State, components: Components, moves: Moves) -> None:
    asked = state.pending & -state.pending
    if asked == n.PLACING:
        turn.offer_turn(state, components, moves)
    elif asked <= n.REVEALING:
        _offer_for_effect(state, components, asked, moves)
    elif asked <= n.ACTING:
        _offer_for_action(state, components, asked, moves)
    elif asked == n.SHADOWING:
        turn.offer_shadows(state, moves)
    elif asked == n.RECRUITING:
        rounds.offer_recruits(state, moves)
    elif asked == n.DRAFTING:
        rounds.offer_draft(state, moves)
    else:
        offer(moves, n.REFILL if asked == n.REFILLING else n.LOWER if asked == n.LOWERING else n.TALLY)


@kernel
def _apply_to_turn(state: State, components: Components, kind: int, a: int, b: int, c: int) -> None:
    if kind == n.PLACE:
        turn.place(state, components, a, b, c)
    elif kind == n.PASS:
        turn.pass_turn(state, components)
    elif kind == n.GO_TRAINING:
        state.trainings = max(state.trainings - 1, 0)
        state.pending = state.pending & ~n.PLACING | n.CHOOSING_TRAINEE
    elif kind == n.BONUS_FIRST:
        state.bonus_first = True
    elif kind == n.TRAIN:
        training.train(state, components, a, b)
    else:
        turn.place_shadow(state, a, b)


@kernel
def _apply_to_effect(state: State, components: Components, kind: int, a: int, b: int) -> None:
    if kind == n.OVERFLOW:
        gains.overflow(state, components, a, b)
    elif kind == n.PAY:
        rows.pay_unit(state, components, a, b)
    elif kind == n.CHOOSE:
        gains.choose(state, components, a, b)
    elif kind == n.SEAT:
        patrons.seat_newcomer(state, components, a, b)
    elif kind == n.ACTIVATE:
        patrons.activate(state, components, a)
    else:
        influence.use_free_influence(state, components, a, b)


@kernel
def _apply_to_area(state: State, components: Components, kind: int, a: int, b: int) -> None:
    if kind == n.HALF:
        propraetor.take_half(state, components, a)
    elif kind == n.PICK:
        action.pick(state, components, a)
    elif kind == n.PLEDGE:
        propraetor.pledge(state, components, a, b)
    elif kind == n.ADVANCE:
        propraetor.move_marker(state, components)
    elif kind == n.SELL:
        mercator.sell(state, components, a)
    elif kind == n.BUY:
        mercator.buy(state, components, a)
    else:
        state.pending &= ~n.TRADING


@kernel
def _apply_to_option(state: State, components: Components, kind: int, a: int, b: int) -> None:
    if kind == n.MAIN:
        action.do_main(state, components)
    elif kind == n.STEP:
        state.steps -= 1
        roma.walk(state, components, 1)
    elif kind == n.RAISE_CUBE:
        state.cubes -= 1
        influence.raise_cube(state, components, state.area)
    elif kind == n.BUY_INFLUENCE:
        action.buy_influence(state, components, a)
    elif kind == n.SPEND:
        extras.spend(state, components, a, b)
    elif kind == n.CASH_IN:
        extras.cash_in(state, components)


@kernel
def _apply_to_round(state: State, components: Components, kind: int, a: int, chance: Chance) -> None:
    if kind == n.DRAFT:
        rounds.draft(state, components, a)
    elif kind == n.RECRUIT:
        rounds.recruit(state, components, a)
    elif kind == n.REVEAL:
        cards.reveal(state, components, chance)
    elif kind == n.REFILL:
        rounds.refill(state, components, chance)
    elif kind == n.LOWER:
        scoring.start_scoring(state, components)
    elif kind == n.REPEAT:
        scoring.repeat(state, components, a)
    else:
        scoring.tally(state, components)


@kernel
def apply(state: State, components: Components, move: int, chance: Chance) -> None:
    kind, a, b, c = unpack(move)
    if kind <= n.SHADOW:
        _apply_to_turn(state, components, kind, a, b, c)
    elif kind <= n.GAIN_INFLUENCE:
        _apply_to_effect(state, components, kind, a, b)
    elif kind <= n.STOP_TRADING:
        _apply_to_area(state, components, kind, a, b)
    elif kind <= n.CASH_IN:
        _apply_to_option(state, components, kind, a, b)
    else:
        _apply_to_round(state, components, kind, a, chance)
    if kind == n.FINISH or (state.pending & -state.pending == n.ACTING and not action.has_options(state)):
        action.finish(state, components)
    if state.pending == 0 and state.to_move != OVER:
        if state.stage == n.PLAYING:
            rounds.next_turn(state, components)
        else:
            rounds.next_last_action(state)
