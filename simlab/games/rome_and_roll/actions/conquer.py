"""Conquer: take settlements of one region, one at a time, until the Army Strength is spent."""

from simlab.games.rome_and_roll import names as n
from simlab.games.rome_and_roll.actions.aids import begin, may_aid, may_use, use_favours
from simlab.games.rome_and_roll.provinces import take_settlement
from simlab.games.rome_and_roll.sheet import advance, free_soldiers
from simlab.games.rome_and_roll.state import MAX_STRENGTH, Components, State
from simlab.games.rome_and_roll.tasks import push
from simlab.kit import Moves, bits_of, kernel, offer


@kernel
def within_strength(state: State, components: Components, strength: int) -> int:
    return state.frontier & components.weak_enough[min(strength, MAX_STRENGTH)]


@kernel
def _army_strength(state: State) -> int:
    return free_soldiers(state.sheet[state.turn.seat]) + state.turn.auxiliaries


@kernel
def offer_conquer(state: State, components: Components, moves: Moves) -> None:
    """Each settlement needs a real Soldier to garrison it."""
    strength = _army_strength(state) + (components.mars_strength if may_aid(state, n.MARS) else 0)
    if free_soldiers(state.sheet[state.turn.seat]) and within_strength(state, components, strength):
        offer(moves, n.CONQUER)


@kernel
def conquer(state: State) -> None:
    begin(state, n.CONQUER, 0, 0)
    state.turn.strength, state.turn.auxiliaries = _army_strength(state), 0
    push(state, n.CONQUERING, state.turn.seat)


@kernel
def targets(state: State, components: Components, with_mars: bool) -> int:
    """The settlements that the Conquer under way could take next. The first decides the region."""
    turn = state.turn
    if free_soldiers(state.sheet[turn.seat]) == 0:
        return 0
    found = within_strength(state, components, turn.strength + (components.mars_strength if with_mars else 0))
    return found & components.region[turn.region].settlements if turn.steps else found


@kernel
def offer_settlements(state: State, components: Components, moves: Moves) -> None:
    """Mars is offered once he is needed."""
    unaided = targets(state, components, False)
    for settlement in bits_of(targets(state, components, may_use(state, n.MARS))):
        offer(moves, n.SEIZE, settlement, 0, 0 if unaided >> settlement & 1 else n.MARS)
    if state.turn.steps:
        offer(moves, n.STOP)


@kernel
def seize(state: State, components: Components, settlement: int, aids: int) -> None:
    turn, target = state.turn, components.settlement[settlement]
    if aids & n.MARS:
        use_favours(state, n.MARS)
        turn.strength += components.mars_strength
    turn.strength -= target.strength
    turn.steps, turn.region = 1, target.region
    state.sheet[turn.seat].garrisoned += 1
    take_settlement(state, components, turn.seat, settlement)
    advance(state, components, turn.seat, n.GLORY, target.glory)
