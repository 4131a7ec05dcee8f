"""What all main actions share: the worker that they need, and the Senator or Favour that helps."""

from simlab.games.rome_and_roll import names as n
from simlab.games.rome_and_roll.advisors import trigger
from simlab.games.rome_and_roll.sheet import free_senators
from simlab.games.rome_and_roll.state import FIRST_ACTION, FIRST_FAVOUR, Components, State
from simlab.games.rome_and_roll.tasks import pop, push
from simlab.kit import TAKEN, USED, bits_of, kernel

CANNOT = -1


@kernel
def may_use(state: State, god: int) -> bool:
    """One Favour a turn."""
    return state.sheet[state.turn.seat].favours & god != 0 and not state.turn.favour_used


@kernel
def may_aid(state: State, god: int) -> bool:
    """A second action is Jupiter's, which leaves no room for another Favour."""
    return state.turn.actions == 0 and may_use(state, god)


@kernel
def use_favours(state: State, gods: int) -> None:
    turn = state.turn
    for god in bits_of(gods):
        state.sheet[turn.seat].favours &= ~(1 << god)
        state.favours |= 1 << god
        turn.favour_used = True
        state.log.cards[FIRST_FAVOUR + god, turn.seat, USED] += 1
        state.log.counters[turn.seat, n.FAVOURS_USED] += 1


@kernel
def may_deploy(state: State, components: Components) -> bool:
    """A Senator is deployed before the turn's first action, so one that this action earned is too late."""
    turn = state.turn
    ready = turn.senators_before if turn.actions else free_senators(state.sheet[turn.seat])
    return turn.deployed < min(ready, components.senators_per_turn)


@kernel
def aid_for(state: State, components: Components, workers: int) -> int:
    """What it takes to have one of `workers`: nothing (0), a SENATOR, or CANNOT."""
    if state.turn.workers & workers:
        return 0
    return n.SENATOR if workers & n.SENATOR_WORKERS and may_deploy(state, components) else CANNOT


@kernel
def begin(state: State, action: int, aids: int, worker: int) -> None:
    """Start a main action. `worker` is what a Senator among the aids stands in for."""
    turn, sheet = state.turn, state.sheet[state.turn.seat]
    if turn.actions:
        aids |= n.JUPITER
    else:
        turn.senators_before = free_senators(sheet)
        state.log.dice[turn.face, n.USED_FOR + action] += not turn.turned
    if aids & n.SENATOR:
        sheet.deployed += 1
        turn.deployed += 1
        turn.workers |= worker
    use_favours(state, aids & ~n.SENATOR)
    turn.action, turn.aids, turn.steps, turn.touched = action, aids, 0, 0
    turn.actions += 1
    turn.triggers |= n.ON_ACTION << action
    state.log.counters[turn.seat, action] += 1
    state.log.cards[FIRST_ACTION + action, turn.seat, TAKEN] += 1
    state.log.cards[FIRST_ACTION + action, turn.seat, USED] += 1
    push(state, n.FINISHING, turn.seat)


@kernel
def finish(state: State, components: Components) -> None:
    """Advisors answer once the action is done, so one unlocked in the middle of it takes part."""
    triggers = state.turn.triggers & ~n.ON_DIE
    state.turn.triggers &= n.ON_DIE
    pop(state)
    trigger(state, components, state.turn.seat, triggers, state.turn.region)
