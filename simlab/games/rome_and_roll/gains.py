"""Gaining things from effects, and the choices that some gains bring."""

from simlab.games.rome_and_roll import names as n
from simlab.games.rome_and_roll.measures import amount_of
from simlab.games.rome_and_roll.paying import put_in_storage
from simlab.games.rome_and_roll.sheet import advance
from simlab.games.rome_and_roll.state import FIRST_FAVOUR, Components, State
from simlab.games.rome_and_roll.tasks import count_down, push
from simlab.kit import TAKEN, Effect, Moves, bits_of, kernel, lowest_bit, offer, offer_if


@kernel
def gain(state: State, components: Components, seat: int, reward: int, amount: int, building: int = 0) -> None:
    """Goods that could bribe, and rewards with a choice in them, wait as tasks."""
    if amount == 0:
        return
    if reward < n.FISH:
        put_in_storage(state.sheet[seat], reward, amount)
    elif reward <= n.BASKET:
        push(state, n.RECEIVING, seat, reward, amount)
    elif reward < n.GAIN_WORKER:
        advance(state, components, seat, reward - n.GAIN_TRACK, amount)
    elif reward < n.GAIN_AUXILIARY:
        state.turn.workers |= 1 << reward - n.GAIN_WORKER
    elif reward == n.GAIN_AUXILIARY:
        state.turn.auxiliaries += amount
    elif reward == n.GAIN_MATERIAL:
        push(state, n.PICKING_MATERIAL, seat, 0, amount)
    elif reward == n.GAIN_STEAL:
        push(state, n.STEALING, seat, 0, amount)
    elif reward == n.GAIN_FAVOUR:
        push(state, n.CLAIMING, seat, 0, amount)
    elif reward == n.GAIN_RUN_ADJACENT or reward == n.GAIN_RUN_ANY:
        push(state, n.RUNNING, seat, building if reward == n.GAIN_RUN_ADJACENT else n.FORUM, amount)


@kernel
def run_effect(state: State, components: Components, seat: int, effect: Effect, building: int = 0) -> None:
    for index in range(effect.clauses):
        clause = effect.clause[index]
        gain(state, components, seat, clause.reward, amount_of(state, components, seat, building, clause), building)


@kernel
def offer_materials(moves: Moves) -> None:
    for good in (n.WOOD, n.BRICK, n.STONE):
        offer(moves, n.STORE, good)


@kernel
def store(state: State, seat: int, good: int) -> None:
    put_in_storage(state.sheet[seat], good, 1)
    count_down(state)


@kernel
def offer_thefts(state: State, seat: int, moves: Moves) -> None:
    for victim in range(state.players):
        for good in range(n.RESOURCES):
            offer_if(moves, (victim != seat) & (state.sheet[victim].stored[good] > 0), n.STEAL, good, victim)
    if moves.count == 0:
        offer(moves, n.STOP)


@kernel
def steal(state: State, seat: int, good: int, victim: int) -> None:
    """Stolen goods go straight to storage, so they cannot bribe."""
    put_in_storage(state.sheet[victim], good, -1)
    store(state, seat, good)


@kernel
def offer_favours(state: State, seat: int, moves: Moves) -> None:
    for god in bits_of(state.favours):
        locked = 1 << god == n.SATURN and not state.sheet[seat].listens & n.ON_FAVOUR
        if not locked and state.barred[seat] != FIRST_FAVOUR + god:
            offer(moves, n.CLAIM, 1 << god)
    if moves.count == 0:
        offer(moves, n.STOP)


@kernel
def claim_favour(state: State, seat: int, god: int) -> None:
    state.favours &= ~god
    state.sheet[seat].favours |= god
    state.log.cards[FIRST_FAVOUR + lowest_bit(god), seat, TAKEN] += 1
