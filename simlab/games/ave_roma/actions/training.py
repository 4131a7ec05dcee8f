"""Training: a worker waits on the player's board, to act later as another value."""

from simlab.games.ave_roma import names as n
from simlab.games.ave_roma.hands import add_workers
from simlab.games.ave_roma.state import FIRST_LOCATION, WORKERS, Components, State
from simlab.kit import TAKEN, USED, Moves, kernel, offer_if


@kernel
def is_allowed(state: State, location: int) -> bool:
    return state.barred[state.to_move] != FIRST_LOCATION + location


@kernel
def note_visit(state: State, location: int) -> None:
    state.log.cards[FIRST_LOCATION + location, state.to_move, TAKEN] += 1
    state.log.cards[FIRST_LOCATION + location, state.to_move, USED] += 1
    state.log.counters[state.to_move, location] += 1


@kernel
def _is_open(state: State, components: Components, slot: int) -> bool:
    player = state.player[state.to_move]
    return player.trainee[slot] == 0 and player.goods[n.DENARII] >= components.training_price[slot]


@kernel
def can_train(state: State, components: Components) -> bool:
    if state.stage == n.PLAYING and state.player[state.to_move].in_hand and is_allowed(state, n.TRAINING):
        for slot in range(components.training_slots):
            if _is_open(state, components, slot):
                return True
    return False


@kernel
def go_training(state: State) -> None:
    """As the turn's action, or as a patron's bonus."""
    state.trainings = max(state.trainings - 1, 0)
    state.pending = state.pending & ~n.PLACING | n.CHOOSING_TRAINEE


@kernel
def offer_trainees(state: State, components: Components, moves: Moves) -> None:
    for slot in range(components.training_slots):
        if _is_open(state, components, slot):
            for value in range(1, WORKERS + 1):
                offer_if(moves, state.player[state.to_move].hand[value] > 0, n.TRAIN, slot, value)


@kernel
def train(state: State, components: Components, slot: int, value: int) -> None:
    player = state.player[state.to_move]
    player.goods[n.DENARII] -= components.training_price[slot]
    add_workers(player, value, -1)
    player.trainee[slot] = value
    player.trainees += 1
    state.pending &= ~n.CHOOSING_TRAINEE
    note_visit(state, n.TRAINING)
