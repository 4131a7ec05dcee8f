"""Raise Legions: use the Legion ability of up to three Army buildings, one at a time."""

from simlab.games.rome_and_roll import names as n
from simlab.games.rome_and_roll.actions.aids import CANNOT, aid_for, begin, may_aid
from simlab.games.rome_and_roll.gains import run_effect
from simlab.games.rome_and_roll.production import pay_owner
from simlab.games.rome_and_roll.sheet import advance
from simlab.games.rome_and_roll.state import Components, State
from simlab.games.rome_and_roll.tasks import count_down, push
from simlab.kit import USED, Moves, bits_of, kernel, offer, offer_bits


@kernel
def offer_raise(state: State, components: Components, moves: Moves) -> None:
    """With no Army building, it is offered only where Mars or an Advisor makes it worth something."""
    aids = aid_for(state, components, n.LEGIONARY)
    if aids == CANNOT:
        return
    if state.of_kind[n.ARMY] or state.sheet[state.turn.seat].listens & n.ON_ACTION << n.RAISE_LEGIONS:
        offer(moves, n.RAISE_LEGIONS, 0, 0, aids)
    if may_aid(state, n.MARS):
        offer(moves, n.RAISE_LEGIONS, 0, 0, aids | n.MARS)


@kernel
def raise_legions(state: State, components: Components, aids: int) -> None:
    begin(state, n.RAISE_LEGIONS, aids, n.LEGIONARY)
    if aids & n.MARS:
        advance(state, components, state.turn.seat, n.SOLDIERS, components.mars_soldiers)
    push(state, n.RAISING, state.turn.seat, 0, components.legions_raised)


@kernel
def offer_buildings(state: State, moves: Moves) -> None:
    offer_bits(moves, n.MUSTER, state.of_kind[n.ARMY] & ~state.turn.touched)
    offer(moves, n.STOP)


@kernel
def muster(state: State, components: Components, building: int) -> None:
    seat, blueprint = state.turn.seat, state.building[building].blueprint
    for other in bits_of(state.of_kind[n.ARMY]):
        if other == building or (components.legions_differ_by_card and state.building[other].blueprint == blueprint):
            state.turn.touched |= 1 << other
    count_down(state)
    pay_owner(state, components, seat, building)
    state.chain = 0
    state.log.cards[blueprint, seat, USED] += 1
    run_effect(state, components, seat, components.blueprint[blueprint].legion, building)
