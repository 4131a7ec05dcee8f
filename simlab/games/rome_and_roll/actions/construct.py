"""Construct: choose a Blueprint and pay, walk the Overseer if need be, and draw the building.

The Overseer ends up in the new building whichever way it came, so a walk is only its price in Fish.
"""

from simlab.games.rome_and_roll import city
from simlab.games.rome_and_roll import names as n
from simlab.games.rome_and_roll.actions.aids import CANNOT, aid_for, begin, may_aid
from simlab.games.rome_and_roll.gains import gain, run_effect
from simlab.games.rome_and_roll.paying import amount_in, bill_for, can_pay, pay, purse_of
from simlab.games.rome_and_roll.production import wake_neighbours
from simlab.games.rome_and_roll.sheet import advance, move_foreman, occupied_slots
from simlab.games.rome_and_roll.state import Components, Span, State
from simlab.games.rome_and_roll.tasks import pop, push, top
from simlab.kit import NONE, TAKEN, Board, Moves, as_board, bits_of, kernel, load_board, offer, offer_bits

FULL_PRICE = n.RESOURCES
"""In place of the resource that an Architect waives."""
FISH_STEP = 8
"""A move's terms are the waived resource plus this for each Fish that the walk costs."""


@kernel
def _any_building_land(state: State, components: Components) -> Board:
    return city.beside(components, city.squares_of(state, components, city.real_buildings(state)))


@kernel
def _next_walk(
    state: State, components: Components, outlines: Span, walked: int, near: Board, bill: int, purse: int
) -> int:
    """The fewest further Fish, on top of `bill`, that open up a site clear of `near`. NONE if none is affordable."""
    if not can_pay(state, components, bill + bill_for(n.FISH, 1), purse):
        return NONE
    reached, spoilt = city.within_steps(state, components, walked + 1), load_board(state.built) | near
    for fish in range(1, state.buildings):
        if not can_pay(state, components, bill + bill_for(n.FISH, fish), purse):
            break
        nearer, reached = reached, city.within_steps(state, components, walked + fish + 1)
        if reached == nearer:
            break
        if city.has_site(components, outlines, spoilt, city.building_land(state, components, reached)):
            return fish
    return NONE


@kernel
def _waivers(state: State, components: Components, cost: int, purse: int) -> int:
    """The resources whose waiving makes the cost payable."""
    found = 0
    for good in range(n.RESOURCES):
        asked = amount_in(cost, good) > 0
        found |= (asked & can_pay(state, components, cost - bill_for(good, asked), purse)) << good
    return found


@kernel
def _offer_blueprint(
    state: State, components: Components, slot: int, aids: int, purse: int, near: Board, moves: Moves
) -> None:
    blueprint, built = components.blueprint[state.blueprint[slot]], load_board(state.built)
    cheaper = state.turn.workers & n.ARCHITECT != 0 and not occupied_slots(state) >> slot & 1 and blueprint.cost != 0
    fits_near = city.has_site(components, blueprint.outlines, built, near)
    juno = may_aid(state, n.JUNO) and blueprint.kind != n.RELIGIOUS
    juno = juno and city.has_site(components, blueprint.juno_outlines, built, _any_building_land(state, components))
    for waived in bits_of(_waivers(state, components, blueprint.cost, purse) if cheaper else 1 << FULL_PRICE):
        bill = blueprint.cost - bill_for(waived, int(cheaper))
        fish = 0 if fits_near else _next_walk(state, components, blueprint.outlines, 0, near, bill, purse)
        if fish != NONE:
            offer(moves, n.CONSTRUCT, slot, waived + fish * FISH_STEP, aids)
        if juno:
            offer(moves, n.CONSTRUCT, slot, waived, aids | n.JUNO)


@kernel
def _affordable_slots(state: State, components: Components, purse: int) -> int:
    """An Architect may use an occupied Blueprint, and waives one resource of any other."""
    architect, occupied, slots = state.turn.workers & n.ARCHITECT != 0, occupied_slots(state), 0
    for slot in range(state.slots):
        cost = components.blueprint[state.blueprint[slot]].cost
        discount = architect & (occupied >> slot & 1 == 0) & (cost != 0)
        allowed = state.barred[state.turn.seat] != state.blueprint[slot]
        slots |= (allowed & can_pay(state, components, cost, purse, discount)) << slot
    return slots if architect else slots & ~occupied


@kernel
def offer_construct(state: State, components: Components, purse: int, moves: Moves) -> None:
    aids = aid_for(state, components, n.BUILDER | n.ARCHITECT)
    slots = 0 if aids == CANNOT else _affordable_slots(state, components, purse)
    if slots:
        near = city.land_for_fish(state, components, 0)
        for slot in bits_of(slots):
            _offer_blueprint(state, components, slot, aids, purse, near, moves)


@kernel
def construct(state: State, components: Components, slot: int, terms: int, aids: int) -> None:
    fish, waived = terms // FISH_STEP, terms % FISH_STEP
    begin(state, n.CONSTRUCT, aids, n.BUILDER)
    cost = components.blueprint[state.blueprint[slot]].cost
    pay(state, components, cost - bill_for(waived, int(waived != FULL_PRICE)) + bill_for(n.FISH, fish))
    state.turn.walked = fish
    push(state, n.PLACING, state.turn.seat, slot)


@kernel
def _offer_sites(components: Components, outlines: Span, spoilt: Board, touching: Board, moves: Moves) -> None:
    for outline in range(outlines.first, outlines.stop):
        for anchor in bits_of(city.sites(components.outline[outline], spoilt, touching)):
            offer(moves, n.PLACE, outline, anchor)


@kernel
def offer_places(state: State, components: Components, moves: Moves) -> None:
    """After a walk, sites that a shorter walk would have reached are left out."""
    blueprint, built = components.blueprint[state.blueprint[top(state).subject]], load_board(state.built)
    walked = state.turn.walked
    if state.turn.aids & n.JUNO:
        _offer_sites(components, blueprint.juno_outlines, built, _any_building_land(state, components), moves)
        return
    nearer = city.land_for_fish(state, components, walked - 1) if walked else as_board(0)
    near = city.land_for_fish(state, components, walked)
    _offer_sites(components, blueprint.outlines, built | nearer, near, moves)
    fish = _next_walk(state, components, blueprint.outlines, walked, near, 0, purse_of(state))
    if fish != NONE:
        offer(moves, n.WALK, fish)


@kernel
def walk(state: State, components: Components, fish: int) -> None:
    pay(state, components, bill_for(n.FISH, fish))
    state.turn.walked += fish


@kernel
def erect(state: State, components: Components, outline: int, anchor: int, boxes: int) -> int:
    """What Construct and Saturn share. Returns the new building."""
    seat, blueprint = state.turn.seat, state.blueprint[top(state).subject]
    pop(state)
    building = city.draw_building(state, components, outline, anchor, blueprint, seat)
    advance(state, components, seat, n.BUILDINGS, boxes)
    state.turn.triggers |= n.ON_KIND << components.blueprint[blueprint].kind
    state.log.cards[blueprint, seat, TAKEN] += 1
    return building


@kernel
def place(state: State, components: Components, outline: int, anchor: int) -> None:
    """The tasks come off the stack in the rulebook's order: bonus squares, instant bonus, neighbours, Park."""
    seat = state.turn.seat
    move_foreman(state, seat, top(state).subject)
    building = erect(state, components, outline, anchor, components.juno_buildings if state.turn.aids & n.JUNO else 1)
    state.sheet[seat].overseer = building
    others = state.building[building].neighbours & ~state.sheet[seat].buildings & ~state.parks & ~(1 << n.FORUM)
    if others:
        advance(state, components, seat, n.SENATORS, 1)
    if others & state.rubble:
        push(state, n.PARKING, seat, building)
    wake_neighbours(state, components, building)
    push(state, n.OPENING, seat, building, 1)
    if city.squares_at(components, outline, anchor) & load_board(components.bonus_squares):
        push(state, n.COVERING, seat, building)


@kernel
def take_bonus_squares(state: State, components: Components) -> None:
    seat, building = top(state).seat, top(state).subject
    pop(state)
    for square in bits_of(city.squares_of(state, components, 1 << building) & load_board(components.bonus_squares)):
        gain(state, components, seat, components.bonus[square], 1)


@kernel
def open_building(state: State, components: Components) -> None:
    seat, building, with_instant = top(state).seat, top(state).subject, top(state).count
    blueprint = components.blueprint[state.building[building].blueprint]
    pop(state)
    state.chain = 1 << building
    if blueprint.kind == n.RELIGIOUS:
        gain(state, components, seat, n.GAIN_FAVOUR, 1)
    if with_instant:
        run_effect(state, components, seat, blueprint.instant, building)


@kernel
def offer_parks(state: State, moves: Moves) -> None:
    offer_bits(moves, n.MAKE_PARK, state.building[top(state).subject].neighbours & state.rubble)


@kernel
def make_park(state: State, area: int) -> None:
    state.rubble &= ~(1 << area)
    state.parks |= 1 << area
    pop(state)
