"""The Follower row: putting a card into it, and what its cards do."""

from simlab.games.nova_roma import names as n
from simlab.games.nova_roma.cards import discard
from simlab.games.nova_roma.state import MAX_POWER, Components, House, State
from simlab.games.nova_roma.stock import reward
from simlab.games.nova_roma.tasks import push
from simlab.kit import NONE, TAKEN, USED, bits_of, kernel, payout


@kernel
def ready(state: State, house: House, trigger: int) -> int:
    """The slots of the Followers that can answer a trigger now."""
    return house.listeners[trigger] & ~house.exhausted & ~state.turn.resting


@kernel
def _dismiss(state: State, house: House, slot: int) -> None:
    discard(state, house.row[slot])
    for trigger in range(n.TRIGGER_KINDS):
        house.listeners[trigger] &= ~(1 << slot)
    house.exhausted &= ~(1 << slot)
    house.has[n.FOLLOWERS] -= 1


@kernel
def enlist(state: State, components: Components, seat: int, card: int, slot: int) -> None:
    """A card already in the slot is discarded. The new one works from the next action on."""
    house, follower = state.house[seat], components.follower[card]
    if slot < house.has[n.FOLLOWERS]:
        _dismiss(state, house, slot)
    house.row[slot], state.card_at[card] = card, n.SEEN
    house.has[n.FOLLOWERS] += 1
    for trigger in bits_of(follower.triggers):
        house.listeners[trigger] |= 1 << slot
    if seat == state.turn.seat:
        state.turn.resting |= 1 << slot
    state.log.cards[card, seat, TAKEN] += 1


@kernel
def activate(state: State, components: Components, seat: int, slot: int, trigger: int, owed: int = NONE) -> None:
    """`owed` is the Sail or Build action that still needs its contract, if any."""
    house = state.house[seat]
    follower = components.follower[house.row[slot]]
    if follower.once:
        house.exhausted |= 1 << slot
    if trigger != n.ON_ANIMAL:
        state.turn.resting |= 1 << slot
    for index in range(follower.effect.clauses - 1, -1, -1):
        clause = follower.effect.clause[index]
        amount = payout(clause, house.has[clause.measure]) if clause.triggers >> trigger & 1 else 0
        if amount == 0:
            continue
        if clause.reward == n.POWER:
            state.turn.power = min(state.turn.power + amount, MAX_POWER)
        elif clause.reward == n.WAIVER:
            state.turn.waived = True
        elif clause.reward == n.PLACEMENT:
            push(state, n.POSTING, seat, owed, amount)
        else:
            reward(state, components, seat, clause.reward, amount)
    state.log.cards[house.row[slot], seat, USED] += 1


@kernel
def end_points(components: Components, house: House) -> int:
    points = 0
    for slot in bits_of(house.listeners[n.ON_END]):
        effect = components.follower[house.row[slot]].effect
        for index in range(effect.clauses):
            clause = effect.clause[index]
            if clause.reward == n.POINTS:
                points += payout(clause, house.has[clause.measure])
    return points
