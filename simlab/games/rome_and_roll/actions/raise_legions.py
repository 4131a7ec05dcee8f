"""Raise Legions: use the Legion ability of up to three Army buildings, one at a time."""

from simlab.engine.kernels import bits_of, kernel, offer
from simlab.engine.records import USED, Moves
from simlab.games.rome_and_roll import names as n
from simlab.games.rome_and_roll.actions.aids import CANNOT, aid_for, begin, may_aid
from simlab.games.rome_and_roll.gains import run_effect
from simlab.games.rome_and_roll.production import pay_owner
from simlab.games.rome_and_roll.sheet import advance
from simlab.games.rome_and_roll.state import Components, State
from simlab.games.rome_and_roll.tasks import count_down, push, top

NO_BUILDING = n.FORUM


@kernel
def offer_raise(state: State, components: Components, moves: Moves) -> None:
    """Using no building is offered only where Mars or an Advisor makes it worth something."""
    aids = aid_for(state, components, n.LEGIONARY)
    if aids == CANNOT:
        return
    if state.sheet[state.turn.seat].listens & n.ON_ACTION << n.RAISE_LEGIONS:
        offer(moves, n.RAISE_LEGIONS, NO_BUILDING, 0, aids)
    for building in bits_of(state.of_kind[n.ARMY]):
        offer(moves, n.RAISE_LEGIONS, building, 0, aids)
    if may_aid(state, n.MARS):
        for building in bits_of(state.of_kind[n.ARMY] | 1 << NO_BUILDING):
            offer(moves, n.RAISE_LEGIONS, building, 0, aids | n.MARS)


@kernel
def offer_more(state: State, moves: Moves) -> None:
    for building in bits_of(state.of_kind[n.ARMY] & ~state.turn.touched):
        offer(moves, n.RAISE_LEGIONS, building)
    offer(moves, n.STOP)


@kernel
def raise_legion(state: State, components: Components, building: int, aids: int) -> None:
    seat = state.turn.seat
    if top(state).kind == n.ACTING:
        begin(state, n.RAISE_LEGIONS, aids, n.LEGIONARY)
        if aids & n.MARS:
            advance(state, components, seat, n.SOLDIERS, components.mars_soldiers)
        if building == NO_BUILDING:
            return
        push(state, n.RAISING, seat, 0, components.legions_raised)
    blueprint = state.building[building].blueprint
    for other in bits_of(state.of_kind[n.ARMY]):
        if other == building or (components.legions_differ_by_card and state.building[other].blueprint == blueprint):
            state.turn.touched |= 1 << other
    count_down(state)
    pay_owner(state, components, seat, building)
    state.chain = 0
    state.log.cards[blueprint, seat, USED] += 1
    run_effect(state, components, seat, components.blueprint[blueprint].legion, building)
