"""Conquer: take settlements of one region, one at a time, until the Army Strength is spent."""

from simlab.engine.kernels import bits_of, kernel, offer
from simlab.engine.records import Moves
from simlab.games.rome_and_roll import names as n
from simlab.games.rome_and_roll.actions.aids import begin, may_aid, may_use, use_favours
from simlab.games.rome_and_roll.provinces import take_settlement
from simlab.games.rome_and_roll.sheet import advance, free_soldiers
from simlab.games.rome_and_roll.state import MAX_STRENGTH, Components, State
from simlab.games.rome_and_roll.tasks import push, top


@kernel
def within_strength(state: State, components: Components, strength: int) -> int:
    return state.frontier & components.weak_enough[min(strength, MAX_STRENGTH)]


@kernel
def _offer_targets(state: State, components: Components, among: int, strength: int, mars: bool, moves: Moves) -> None:
    """Each needs a real Soldier to garrison it. Mars is offered once he is needed."""
    if free_soldiers(state.sheet[state.turn.seat]) == 0:
        return
    unaided = within_strength(state, components, strength)
    targets = within_strength(state, components, strength + components.mars_strength) if mars else unaided
    for settlement in bits_of(targets & among):
        offer(moves, n.CONQUER, settlement, 0, 0 if unaided >> settlement & 1 else n.MARS)


@kernel
def army_strength(state: State) -> int:
    return free_soldiers(state.sheet[state.turn.seat]) + state.turn.auxiliaries


@kernel
def offer_conquer(state: State, components: Components, moves: Moves) -> None:
    _offer_targets(state, components, state.frontier, army_strength(state), may_aid(state, n.MARS), moves)


@kernel
def offer_more(state: State, components: Components, moves: Moves) -> None:
    region = components.region[state.turn.region]
    _offer_targets(state, components, region.settlements, state.turn.strength, may_use(state, n.MARS), moves)
    offer(moves, n.STOP)


@kernel
def conquer(state: State, components: Components, settlement: int, aids: int) -> None:
    turn, target = state.turn, components.settlement[settlement]
    if top(state).kind == n.ACTING:
        begin(state, n.CONQUER, 0, 0)
        turn.strength, turn.auxiliaries, turn.region = army_strength(state), 0, target.region
        push(state, n.CONQUERING, turn.seat)
    if aids & n.MARS:
        use_favours(state, n.MARS)
        turn.strength += components.mars_strength
    turn.strength -= target.strength
    state.sheet[turn.seat].garrisoned += 1
    take_settlement(state, components, turn.seat, settlement)
    advance(state, components, turn.seat, n.GLORY, target.glory)
