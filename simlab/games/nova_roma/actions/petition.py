"""Petition: the First Player token, then any other action at the power that Influence pays for."""

from simlab.games.nova_roma import names as n
from simlab.games.nova_roma.actions.contracts import payable_now
from simlab.games.nova_roma.state import FIRST_ACTION, Components, State
from simlab.games.nova_roma.tasks import top
from simlab.kit import NONE, Moves, count_bits, kernel, offer


@kernel
def may_claim_lead(state: State, components: Components, seat: int) -> bool:
    house = state.house[seat]
    too_soon = seat == state.first and count_bits(house.patricians) <= 1
    on_offer = state.players > 1 and state.claimer == NONE and not too_soon
    return on_offer and house.has[n.INFLUENCE] >= components.lead_price


@kernel
def offer_petitions(state: State, components: Components, seat: int, moves: Moves) -> None:
    house, power = state.house[seat], top(state).count
    if may_claim_lead(state, components, seat):
        offer(moves, n.CLAIM_LEAD)
    for paid in range(1, min(power, house.has[n.INFLUENCE]) + 1):
        for action in range(n.ACTION_KINDS):
            allowed = action != n.PETITION and FIRST_ACTION + action != state.barred[seat]
            if allowed and (action > n.BUILD or payable_now(state, components, house, action, paid)):
                offer(moves, n.PETITION_FOR, action, paid)


@kernel
def claim_lead(state: State, components: Components, seat: int) -> None:
    state.house[seat].has[n.INFLUENCE] -= components.lead_price
    state.claimer = seat
    state.log.counters[seat, n.LEAD_CLAIMS] += 1


@kernel
def petition_for(state: State, seat: int, action: int, paid: int) -> None:
    """The action goes straight to its steps, so its own Followers never hear of it."""
    task = top(state)
    task.kind, task.subject = n.STARTING_ACTION, action
    state.house[seat].has[n.INFLUENCE] -= paid
    state.turn.power, state.turn.petitioned = paid, True
