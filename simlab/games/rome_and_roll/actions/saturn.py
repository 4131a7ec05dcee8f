"""Saturn's Favour: a free action that builds two different available Blueprints for Fish."""

from simlab.games.rome_and_roll import city
from simlab.games.rome_and_roll import names as n
from simlab.games.rome_and_roll.actions.aids import may_use, use_favours
from simlab.games.rome_and_roll.actions.construct import erect
from simlab.games.rome_and_roll.paying import bill_for, can_pay, pay
from simlab.games.rome_and_roll.sheet import occupied_slots
from simlab.games.rome_and_roll.state import Components, State
from simlab.games.rome_and_roll.tasks import pop, push, top
from simlab.kit import Board, Moves, bits_of, kernel, load_board, offer

SECOND, FIRST = range(2)


@kernel
def _land(components: Components, buildings: Board) -> Board:
    return city.beside(components, buildings) if components.saturn_must_touch else load_board(components.land)


@kernel
def _open_slots(state: State) -> int:
    slots = ((1 << state.slots) - 1) & ~occupied_slots(state)
    for slot in bits_of(slots):
        if state.barred[state.turn.seat] == state.blueprint[slot]:
            slots &= ~(1 << slot)
    return slots


@kernel
def _room_for_one(state: State, components: Components, slots: int, built: Board, buildings: Board) -> bool:
    land = _land(components, buildings)
    for slot in bits_of(slots):
        if city.has_site(components, components.blueprint[state.blueprint[slot]].outlines, built, land):
            return True
    return False


@kernel
def _offer_sites(state: State, components: Components, slot: int, then: int, most: int, moves: Moves) -> None:
    """Up to `most` sites for a Blueprint. If there are slots to build `then`, a site must leave room for one."""
    outlines, built = components.blueprint[state.blueprint[slot]].outlines, load_board(state.built)
    buildings = city.squares_of(state, components, city.real_buildings(state))
    land, stop = _land(components, buildings), moves.count + most
    for outline in range(outlines.first, outlines.stop):
        for anchor in bits_of(city.sites(components.outline[outline], built, land)):
            squares = city.squares_at(components, outline, anchor)
            if not then or _room_for_one(state, components, then, built | squares, buildings | squares):
                offer(moves, n.PLACE, outline, anchor)
                if moves.count == stop:
                    return


@kernel
def _offer_blueprints(state: State, components: Components, slots: int, which: int, moves: Moves) -> None:
    for slot in bits_of(slots):
        then, before = slots & ~(1 << slot) if which == FIRST else 0, moves.count
        if which == SECOND or then:
            _offer_sites(state, components, slot, then, 1, moves)
        if moves.count > before:
            moves.count = before
            offer(moves, n.INVOKE_SATURN, slot)


@kernel
def offer_saturn(state: State, components: Components, purse: int, moves: Moves) -> None:
    if may_use(state, n.SATURN) and can_pay(state, components, bill_for(n.FISH, components.saturn_fish), purse):
        _offer_blueprints(state, components, _open_slots(state), FIRST, moves)


@kernel
def offer_second(state: State, components: Components, moves: Moves) -> None:
    _offer_blueprints(state, components, state.turn.saturn_slots, SECOND, moves)


@kernel
def invoke(state: State, components: Components, slot: int) -> None:
    turn, which = state.turn, SECOND
    if top(state).kind == n.SATURN_AGAIN:
        pop(state)
    else:
        which, turn.saturn_slots = FIRST, _open_slots(state) & ~(1 << slot)
        use_favours(state, n.SATURN)
        pay(state, components, bill_for(n.FISH, components.saturn_fish))
        push(state, n.SATURN_AGAIN, turn.seat)
    push(state, n.FINISHING, turn.seat)
    push(state, n.SATURN_PLACING, turn.seat, slot, which)


@kernel
def offer_places(state: State, components: Components, moves: Moves) -> None:
    then = state.turn.saturn_slots if top(state).count == FIRST else 0
    _offer_sites(state, components, top(state).subject, then, len(moves.move), moves)


@kernel
def place(state: State, components: Components, outline: int, anchor: int) -> None:
    """No meeple moves, no neighbour produces and no Senator comes."""
    building = erect(state, components, outline, anchor, 1)
    state.turn.triggers |= n.ON_ACTION << n.CONSTRUCT
    push(state, n.OPENING, state.turn.seat, building, int(components.saturn_gives_instant))
    push(state, n.COVERING, state.turn.seat, building)
