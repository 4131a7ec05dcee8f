"""A turn: a Patrician in the Forum, its two actions, and the Followers who answer them."""

from simlab.games.nova_roma import names as n
from simlab.games.nova_roma.actions import contracts, produce, recruit, trade, upgrade
from simlab.games.nova_roma.followers import activate, ready
from simlab.games.nova_roma.state import FIRST_ACTION, FORUM, MAX_POWER, SIDE, Components, House, State
from simlab.games.nova_roma.tasks import pop, push, top
from simlab.kit import NONE, OFFERED, TAKEN, USED, Moves, bits_of, count_bits, kernel, offer, offer_bits
from simlab.kit.records import Task


@kernel
def line_power(state: State, house: House, action: int) -> int:
    return min(count_bits((house.patricians | state.emperor) & state.line[action]), MAX_POWER)


@kernel
def offer_free_cells(state: State, task: Task, moves: Moves) -> None:
    offer_bits(moves, n.PLACE_PATRICIAN if task.kind == n.PLACING else n.PLACE_LEGIONNAIRE, FORUM & ~state.occupied)


@kernel
def place_patrician(state: State, seat: int, cell: int) -> None:
    house = state.house[seat]
    house.patricians |= 1 << cell
    state.occupied |= 1 << cell
    top(state).kind = n.ACTING
    for action in (state.action_at[cell // SIDE], state.action_at[SIDE + cell % SIDE]):
        state.turn.pending |= 1 << action
        state.log.cards[FIRST_ACTION + action, seat, OFFERED] += 1


@kernel
def _can_begin(state: State, components: Components, house: House, action: int) -> bool:
    if action > n.BUILD or (components.empty_action_triggers and ready(state, house, action)):
        return True
    return contracts.could_complete(state, components, house, action, line_power(state, house, action))


@kernel
def offer_actions(state: State, components: Components, seat: int, moves: Moves) -> None:
    for action in bits_of(state.turn.pending):
        house = state.house[seat]
        possible = FIRST_ACTION + action != state.barred[seat] and _can_begin(state, components, house, action)
        if possible:
            offer(moves, n.BEGIN, action)
        if not (possible and action == n.TRADE and line_power(state, house, action) >= components.forfeit_coins):
            offer(moves, n.FORFEIT, action)


@kernel
def forfeit(state: State, components: Components, seat: int, action: int) -> None:
    state.turn.pending &= ~(1 << action)
    state.house[seat].has[n.COIN] += components.forfeit_coins
    state.log.counters[seat, n.FORFEITS] += 1


@kernel
def begin(state: State, components: Components, seat: int, action: int) -> None:
    """Permanent Followers answer at once. The others may be used before the steps or after them."""
    house = state.house[seat]
    state.turn.pending &= ~(1 << action)
    state.turn.power = line_power(state, house, action)
    listeners = ready(state, house, action)
    if listeners:
        push(state, n.FOLLOWING_UP, seat, action)
    push(state, n.STARTING_ACTION, seat, action)
    if listeners:
        push(state, n.PREPARING, seat, action)
    for slot in bits_of(listeners):
        follower = components.follower[house.row[slot]]
        if not follower.once and not follower.places >> action & 1:
            activate(state, components, seat, slot, action)


@kernel
def _owed_contract(state: State, components: Components) -> int:
    """The Sail or Build that Followers are being used for, while it needs a contract to count as taken."""
    task = top(state)
    bound = task.kind == n.PREPARING and task.subject <= n.BUILD and not components.empty_action_triggers
    return task.subject if bound else NONE


@kernel
def useful_followers(state: State, components: Components, house: House) -> int:
    """The slots of those that would do something in the window that is open."""
    action, before, slots = top(state).subject, top(state).kind == n.PREPARING, 0
    for slot in bits_of(ready(state, house, action)):
        follower = components.follower[house.row[slot]]
        useful = follower.gives >> action & 1 != 0
        if before and (follower.waives >> action & 1 or (follower.boost[action] and state.turn.power < MAX_POWER)):
            useful = True
        if not useful and follower.places >> action & 1:
            useful = produce.paid_cells(state, components, house, _owed_contract(state, components)) != 0
        slots |= useful << slot
    return slots


@kernel
def offer_followers(state: State, components: Components, house: House, moves: Moves) -> None:
    owed = _owed_contract(state, components)
    offer_bits(moves, n.USE_FOLLOWER, useful_followers(state, components, house))
    if owed == NONE or contracts.payable_now(state, components, house, owed, state.turn.power):
        offer(moves, n.DONE)


@kernel
def use_follower(state: State, components: Components, seat: int, slot: int) -> None:
    activate(state, components, seat, slot, top(state).subject, _owed_contract(state, components))


@kernel
def start_action(state: State, components: Components, seat: int, action: int) -> None:
    power = state.turn.power
    pop(state)
    if action <= n.BUILD:
        push(state, n.CONTRACTING, seat, action, power)
    elif action == n.TRADE:
        trade.start(state, seat, power)
    elif action == n.UPGRADE:
        upgrade.start(state, components, seat, power)
    elif action == n.RECRUIT:
        recruit.start(state, components, seat, power)
    elif action == n.RACE:
        push(state, n.DRIVING, seat, 0, 1)
        push(state, n.RACING, seat, 0, power)
    elif action == n.PETITION:
        push(state, n.PETITIONING, seat, 0, power)
    elif action == n.PRODUCE:
        push(state, n.PRODUCING, seat, 0, power)
    state.log.cards[FIRST_ACTION + action, seat, OFFERED] += state.turn.petitioned
    state.log.cards[FIRST_ACTION + action, seat, TAKEN] += 1
    state.log.cards[FIRST_ACTION + action, seat, USED] += 1
    state.log.counters[seat, action] += 1
    state.log.counters[seat, n.POWER_USED] += power
