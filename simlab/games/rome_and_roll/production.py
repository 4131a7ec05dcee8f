"""Produce abilities: of a new building's neighbours, after a Trade, and run by another building."""

from simlab.games.rome_and_roll import names as n
from simlab.games.rome_and_roll.city import real_buildings
from simlab.games.rome_and_roll.gains import run_effect
from simlab.games.rome_and_roll.sheet import advance
from simlab.games.rome_and_roll.state import Components, State
from simlab.games.rome_and_roll.tasks import clockwise, count_down, pop, push, top
from simlab.kit import USED, Moves, bits_of, kernel, lowest_bit, offer


@kernel
def producers(state: State, components: Components, buildings: int) -> int:
    found = 0
    for number in bits_of(buildings & real_buildings(state) & ~(1 << n.FORUM)):
        found |= (components.blueprint[state.building[number].blueprint].produce.clauses > 0) << number
    return found


@kernel
def pay_owner(state: State, components: Components, seat: int, building: int) -> None:
    """Using a rival's building earns that rival a Coin."""
    if state.building[building].owner != seat:
        advance(state, components, state.building[building].owner, n.COINS, components.rival_coins)


@kernel
def _produce(state: State, components: Components, seat: int, building: int) -> None:
    blueprint = state.building[building].blueprint
    state.chain |= 1 << building
    state.log.cards[blueprint, seat, USED] += 1
    run_effect(state, components, seat, components.blueprint[blueprint].produce, building)


@kernel
def wake_neighbours(state: State, components: Components, building: int) -> None:
    state.producing = producers(state, components, state.building[building].neighbours)
    if state.producing:
        push(state, n.PRODUCING, state.turn.seat)


@kernel
def produce_next(state: State, components: Components) -> None:
    """One woken building produces for its owner: the builder's first, then clockwise."""
    for steps in range(state.sides):
        seat = clockwise(state, state.turn.seat, steps)
        waiting = state.producing & state.sheet[seat].buildings
        if waiting:
            state.producing &= ~(1 << lowest_bit(waiting))
            state.chain = 0
            _produce(state, components, seat, lowest_bit(waiting))
            return
    pop(state)


@kernel
def let_everyone_produce(state: State) -> None:
    """After a Trade, clockwise from the Pro-Consul."""
    for steps in range(state.sides - 1, -1, -1):
        seat = clockwise(state, state.proconsul, steps)
        if state.sheet[seat].buildings:
            push(state, n.CHOOSING_PRODUCER, seat, 0, 1)


@kernel
def _has_twin_before(state: State, components: Components, number: int, buildings: int) -> bool:
    """Copies of one Blueprint are one choice, unless what they produce depends on where they stand."""
    blueprint = state.building[number].blueprint
    if components.blueprint[blueprint].produces_alike:
        for other in bits_of(buildings & (1 << number) - 1):
            if state.building[other].blueprint == blueprint:
                return True
    return False


@kernel
def offer_runs(state: State, components: Components, moves: Moves) -> None:
    """A building runs once in a chain, or two Insulae would run each other for ever."""
    task = top(state)
    if task.kind == n.CHOOSING_PRODUCER:
        buildings = state.sheet[task.seat].buildings
    elif task.subject == n.FORUM:
        buildings = ~state.chain
    else:
        buildings = state.building[task.subject].neighbours & ~state.chain
    for number in bits_of(producers(state, components, buildings)):
        if task.kind == n.RUNNING or not _has_twin_before(state, components, number, buildings):
            offer(moves, n.RUN, number)
    offer(moves, n.STOP)


@kernel
def run(state: State, components: Components, seat: int, building: int) -> None:
    if top(state).kind == n.CHOOSING_PRODUCER:
        state.chain = 0
    count_down(state)
    pay_owner(state, components, seat, building)
    _produce(state, components, seat, building)
