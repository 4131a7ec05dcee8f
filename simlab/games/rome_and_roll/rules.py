"""The engine's way in. The task on top of the stack says which moves are legal; a move says which rule runs."""

from simlab.games.rome_and_roll import advisors, gains, opening, paying, production, provinces, rounds, turn
from simlab.games.rome_and_roll import names as n
from simlab.games.rome_and_roll.actions import aids, conquer, construct, expand, raise_legions, saturn, tax, trade
from simlab.games.rome_and_roll.scoring import score
from simlab.games.rome_and_roll.sheet import claim_nero_cards
from simlab.games.rome_and_roll.solo import campaign, deck, drafting, rubble, seneca
from simlab.games.rome_and_roll.state import DICE_EACH, Components, State
from simlab.games.rome_and_roll.tasks import count_down, pop, push, top
from simlab.kit import CAPPED, OVER, Chance, Moves, kernel, offer, unpack

__all__ = ["apply", "legal_moves", "redeal", "score", "setup"]


@kernel
def _offer_for_round(state: State, components: Components, kind: int, seat: int, moves: Moves) -> None:
    if kind == n.ACTING:
        turn.offer_actions(state, components, moves)
    elif kind == n.STARTING_TURN:
        turn.offer_dice(state, components, seat, moves)
    elif kind == n.DRAFTING or kind == n.DOUBLE_DRAFTING:
        rounds.offer_draft(state, moves)
    elif kind == n.SETTLING:
        opening.offer_homes(state, components, seat, moves)
    elif kind == n.STARTING_ROUND or kind == n.ENDING_ROUND:
        offer(moves, n.ROLL if kind == n.STARTING_ROUND else n.END_ROUND)
    else:
        offer(moves, n.SENECA_DRAFTS if kind == n.SENECA_DRAFTING else n.SENECA_ACTS)


@kernel
def _offer_for_action(state: State, components: Components, kind: int, moves: Moves) -> None:
    if kind == n.PLACING:
        construct.offer_places(state, components, moves)
    elif kind == n.SATURN_PLACING:
        saturn.offer_places(state, components, moves)
    elif kind == n.SATURN_AGAIN:
        saturn.offer_second(state, components, moves)
    elif kind == n.EXPANDING:
        expand.offer_roads(state, components, moves)
    elif kind == n.TRADING:
        trade.offer_more(state, components, moves)
    elif kind == n.RAISING:
        raise_legions.offer_buildings(state, moves)
    else:
        conquer.offer_settlements(state, components, moves)


@kernel
def _offer_for_effect(state: State, components: Components, kind: int, seat: int, moves: Moves) -> None:
    if kind == n.RECEIVING:
        advisors.offer_receipt(state, components, seat, top(state).subject, moves)
    elif kind == n.PICKING_MATERIAL:
        gains.offer_materials(moves)
    elif kind == n.EXCHANGING:
        paying.offer_exchange(state, components, moves)
    elif kind == n.CHOOSING_PRODUCER or kind == n.RUNNING:
        production.offer_runs(state, components, moves)
    elif kind == n.STEALING:
        gains.offer_thefts(state, seat, moves)
    elif kind == n.CLAIMING:
        gains.offer_favours(state, seat, moves)
    elif kind == n.PARKING:
        construct.offer_parks(state, moves)
    elif kind == n.SENECA_PAVING:
        campaign.offer_roads(state, components, moves)
    else:
        rubble.offer_rubble(state, components, moves)


@kernel
def legal_moves(state: State, components: Components, moves: Moves) -> None:
    kind, seat = top(state).kind, top(state).seat
    if kind <= n.ENDING_ROUND:
        _offer_for_round(state, components, kind, seat, moves)
    elif kind < n.RECEIVING:
        _offer_for_action(state, components, kind, moves)
    else:
        _offer_for_effect(state, components, kind, seat, moves)


@kernel
def _main_action(state: State, components: Components, action: int, a: int, b: int, helped_by: int) -> None:
    if action == n.CONSTRUCT:
        construct.construct(state, components, a, b, helped_by)
    elif action == n.RAISE_LEGIONS:
        raise_legions.raise_legions(state, components, helped_by)
    elif action == n.CONQUER:
        conquer.conquer(state)
    elif action == n.EXPAND:
        expand.expand(state, components, helped_by)
    elif action == n.TAX:
        tax.tax(state, components, a, helped_by)
    else:
        trade.trade(state, components, a, b, helped_by)


@kernel
def _round_move(state: State, components: Components, kind: int, a: int, b: int, c: int, chance: Chance) -> None:
    if kind == n.ROLL:
        rounds.roll(state, components, chance)
    elif kind == n.DRAFT:
        rounds.draft(state, state.to_move, a)
    elif kind == n.PICK_DIE:
        turn.pick_die(state, components, state.to_move, a, b, c)
    elif kind == n.END_TURN:
        turn.end_turn(state, components)
    elif kind == n.END_ROUND:
        rounds.end_round(state, components)
    else:
        if kind == n.SETTLE:
            provinces.take_settlement(state, components, state.to_move, a)
        pop(state)


@kernel
def _action_move(state: State, components: Components, kind: int, a: int, b: int, c: int) -> None:
    if kind == n.PLACE and top(state).kind == n.PLACING:
        construct.place(state, components, a, b)
    elif kind == n.PLACE:
        saturn.place(state, components, a, b)
    elif kind == n.WALK:
        construct.walk(state, components, a)
    elif kind == n.MUSTER:
        raise_legions.muster(state, components, a)
    elif kind == n.SEIZE:
        conquer.seize(state, components, a, c)
    elif kind == n.RENOVATE:
        expand.build_road(state, components, a)
    else:
        saturn.invoke(state, components, a)


@kernel
def _effect_move(state: State, components: Components, kind: int, a: int, b: int) -> None:
    if kind == n.LIFT:
        turn.lift(state, a)
    elif kind == n.BRIBE:
        advisors.bribe(state, components, state.to_move, b)
    elif kind == n.STORE:
        gains.store(state, state.to_move, a)
    elif kind == n.GIVE_UP:
        paying.give_up(state, a)
    elif kind == n.RUN:
        production.run(state, components, state.to_move, a)
    elif kind == n.STEAL:
        gains.steal(state, state.to_move, a, b)
    elif kind == n.CLAIM:
        gains.claim_favour(state, state.to_move, a)
        count_down(state)
    else:
        construct.make_park(state, a)


@kernel
def _seneca_move(state: State, components: Components, kind: int, a: int, b: int, chance: Chance) -> None:
    if kind == n.SENECA_DRAFTS:
        drafting.draft(state, components, chance)
    elif kind == n.SENECA_ACTS:
        seneca.act(state, components, chance)
    elif kind == n.SENECA_PAVES:
        campaign.pave(state, components, a)
    else:
        rubble.place_rubble(state, components, a, b)


@kernel
def _run_automatic(state: State, components: Components) -> None:
    task = top(state)
    if task.kind == n.COVERING:
        construct.take_bonus_squares(state, components, task.seat, task.subject)
    elif task.kind == n.OPENING:
        construct.open_building(state, components, task.seat, task.subject, task.count != 0)
    elif task.kind == n.PRODUCING:
        production.produce_next(state, components)
    elif task.kind == n.CONNECTING:
        provinces.connect_next(state, components)
    else:
        aids.finish(state, components)


@kernel
def _carry_on(state: State, components: Components) -> None:
    """Run the tasks that need no move, and name the seat that has the next one."""
    while state.to_move != OVER:
        task = top(state)
        if state.overflowed:
            state.to_move, state.end = OVER, CAPPED
        elif state.turn.owed and not (n.PLACING <= task.kind <= n.TRADING or task.kind == n.EXCHANGING):
            push(state, n.EXCHANGING, state.turn.seat)
        elif task.kind >= n.FIRST_AUTOMATIC:
            _run_automatic(state, components)
        elif task.kind == n.DRAFTING and state.sheet[task.seat].dice_held == DICE_EACH:
            pop(state)
        else:
            if state.nero_due and n.STARTING_TURN <= task.kind <= n.ENDING_ROUND:
                claim_nero_cards(state, components)
            state.to_move = task.seat
            return


@kernel
def setup(state: State, components: Components, chance: Chance) -> None:
    opening.set_up(state, components, chance)
    state.to_move = top(state).seat


@kernel
def apply(state: State, components: Components, move: int, chance: Chance) -> None:
    kind, a, b, c = unpack(move)
    if kind < n.ROLL:
        _main_action(state, components, kind, a, b, c)
    elif kind < n.PLACE:
        _round_move(state, components, kind, a, b, c, chance)
    elif kind < n.LIFT:
        _action_move(state, components, kind, a, b, c)
    elif kind < n.SENECA_DRAFTS:
        _effect_move(state, components, kind, a, b)
    else:
        _seneca_move(state, components, kind, a, b, chance)
    _carry_on(state, components)


@kernel
def redeal(state: State, components: Components, seat: int, chance: Chance) -> None:
    """Only the fronts of Seneca's face-down cards are hidden."""
    if state.players == 1:
        deck.redeal_hand(state, components, chance)
