"""One worker's action: the main part, and the patrons' bonuses and the extra action around it."""

from simlab.games.ave_roma import names as n
from simlab.games.ave_roma.actions.extras import offer_spending
from simlab.games.ave_roma.actions.roma import tolls, walk
from simlab.games.ave_roma.actions.rows import bill_for, buy_card
from simlab.games.ave_roma.actions.training import can_train, note_visit
from simlab.games.ave_roma.cards import note, put_played_aside
from simlab.games.ave_roma.fees import (
    can_part_with,
    can_raise_fee,
    can_visit_mercator,
    fee_at,
    funds_with_main,
    half_at,
    move_area_card,
    offer_picks,
    picks_to_come,
    uses_area,
)
from simlab.games.ave_roma.gains import gain_all, gain_resource, gain_resources
from simlab.games.ave_roma.influence import advance, landing
from simlab.games.ave_roma.patrons import helpers_at
from simlab.games.ave_roma.paying import charge, covers, purse_of
from simlab.games.ave_roma.state import Components, State
from simlab.kit import NONE, USED, Moves, bits_of, kernel, offer


@kernel
def _call_patrons(state: State, components: Components) -> None:
    """Plain gains come at once, into the room that a price has just made. The rest wait to be chosen."""
    location = state.location
    for patron in bits_of(state.helpers):
        note(state, n.PATRON, patron, USED)
        gain_all(state, components, components.card[n.PATRON, patron].reward, n.FROM_MODIFIERS)
        if state.area_card[state.area] != NONE:
            state.picks += components.perk[patron, location, n.AREA_RESOURCE]
        state.steps += components.perk[patron, location, n.FREE_STEP]
        state.cubes += components.perk[patron, location, n.BROWN_CUBE]
        state.trainings += components.perk[patron, location, n.EXTRA_TRAINING]
        if components.perk[patron, location, n.PAID_INFLUENCE]:
            state.sellers |= 1 << patron


@kernel
def do_main(state: State, components: Components) -> None:
    location, area, slot = state.location, state.area, state.slot
    state.main_waits = False
    if location < n.ROWS:
        buy_card(state, components, slot, bill_for(state, components, location, slot, state.helpers))
    elif location == n.QUAESTOR:
        state.player[state.to_move].goods[n.DENARII] += (area + 1) * components.quaestor_denarii
    elif location == n.AEDILIS:
        gain_resources(state, components, half_at(state, components, area, 0) + half_at(state, components, area, 1))
    elif location == n.MERCATOR:
        state.bought = state.sold = 0
        state.pending |= n.TRADING
    elif location == n.PROPRAETOR:
        state.pending |= n.CHOOSING_THIRD if state.area_card[area] == NONE else n.CHOOSING_HALF
    elif location == n.ROMA:
        charge(state, tolls(state, components, area + 1))
        walk(state, components, area + 1)


@kernel
def begin(state: State, components: Components, location: int, value: int, slot: int) -> None:
    state.location, state.area, state.slot = location, value - 1, slot
    state.helpers = helpers_at(state, components, location)
    state.may_spend = components.advanced != 0
    state.pending |= n.ACTING
    note_visit(state, location)
    if uses_area(location):
        state.fee = fee_at(state, components, location, state.area, state.helpers)
        if state.area_card[state.area] != NONE:
            note(state, n.AREA, state.area_card[state.area], USED)
    if state.bonus_first:
        state.bonus_first, state.main_waits = False, True
        if not uses_area(location):
            state.pending |= n.SPENDING
    else:
        do_main(state, components)
    if state.helpers:
        _call_patrons(state, components)


@kernel
def has_options(state: State) -> bool:
    return (state.picks | state.steps | state.cubes | state.trainings | state.sellers) != 0 or (
        state.may_spend or state.main_waits
    )


@kernel
def _offer_patrons(state: State, components: Components, moves: Moves) -> None:
    player = state.player[state.to_move]
    if state.picks:
        offer_picks(state, components, moves)
    # A step may activate a passive patron, so it waits if that card has yet to be spent for the fee.
    if state.steps and can_raise_fee(state, components, purse_of(player), state.picks):
        offer(moves, n.STEP)
    if state.cubes and state.cube[state.area] < components.top_cube:
        offer(moves, n.RAISE_CUBE)
    if state.trainings and can_train(state, components):
        offer(moves, n.GO_TRAINING)
    for patron in bits_of(state.sellers):
        price = components.card[n.PATRON, patron].price
        amount = components.perk[patron, state.location, n.PAID_INFLUENCE]
        rises = landing(state, components, state.area, amount) > player.marker[state.area]
        if rises and covers(purse_of(player), price) and can_part_with(state, components, price):
            offer(moves, n.BUY_INFLUENCE, patron)


@kernel
def offer_options(state: State, components: Components, moves: Moves) -> None:
    player = state.player[state.to_move]
    if state.main_waits:
        picks = picks_to_come(state, components)
        purse = purse_of(player)
        raises_fee = state.fee == 0 or (
            funds_with_main(state, components, state.location, state.area, purse, picks, False) >= state.fee
        )
        if raises_fee and (state.location != n.MERCATOR or can_visit_mercator(state, components, state.area, purse, 0)):
            offer(moves, n.MAIN)
        if not uses_area(state.location):
            return
    elif state.picks == 0 and player.goods[n.DENARII] >= state.fee:
        offer(moves, n.FINISH)
    _offer_patrons(state, components, moves)
    if state.may_spend:
        offer_spending(state, components, moves)


@kernel
def pick(state: State, components: Components, resource: int) -> None:
    if state.pending & n.CHOOSING_THIRD:
        state.pending &= ~n.CHOOSING_THIRD
    else:
        state.picks -= 1
    gain_resource(state, components, resource, 1)


@kernel
def buy_influence(state: State, components: Components, patron: int) -> None:
    state.sellers &= ~(1 << patron)
    charge(state, components.card[n.PATRON, patron].price)
    advance(state, components, state.area, components.perk[patron, state.location, n.PAID_INFLUENCE])


@kernel
def finish(state: State, components: Components) -> None:
    state.steps = state.cubes = state.trainings = state.sellers = 0
    state.may_spend = False
    state.pending &= ~n.ACTING
    if state.location == n.PROPRAETOR:
        put_played_aside(state, components)
    if uses_area(state.location):
        move_area_card(state, components)
