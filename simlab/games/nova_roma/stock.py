"""Gaining Goods, Coins, Artisans and Influence, and the rewards that effects give."""

from simlab.games.nova_roma import names as n
from simlab.games.nova_roma.state import MAX_POWER, SINGLE_BLOCK, Components, House, State
from simlab.games.nova_roma.tasks import push
from simlab.kit import Effect, kernel, payout

TASK_FOR_REWARD = (n.PICKING_GOODS, n.DRAWING, n.VOYAGING, n.RACING, n.ZONING, n.PLAYING)
"""From ANY_GOOD on."""


@kernel
def gain(components: Components, house: House, kind: int, amount: int) -> None:
    """Goods past the cap are lost, and Influence past it turns into Coins."""
    total = house.has[kind] + amount
    if kind < n.GOOD_KINDS:
        total = min(total, components.goods_cap)
    elif kind == n.INFLUENCE and total > components.influence_cap:
        house.has[n.COIN] += total - components.influence_cap
        total = components.influence_cap
    house.has[kind] = total


@kernel
def reward(state: State, components: Components, seat: int, kind: int, amount: int) -> None:
    if kind < n.STOCK_KINDS:
        gain(components, state.house[seat], kind, amount)
    elif kind == n.BLOCK:
        for _ in range(amount):
            push(state, n.ZONING, seat, SINGLE_BLOCK, MAX_POWER)
    elif amount:
        push(state, TASK_FOR_REWARD[kind - n.ANY_GOOD], seat, 0, amount)


@kernel
def collect(state: State, components: Components, seat: int, effect: Effect) -> None:
    """Last clause first, so that the choices come up in the order written."""
    for index in range(effect.clauses - 1, -1, -1):
        clause = effect.clause[index]
        reward(state, components, seat, clause.reward, payout(clause, state.house[seat].has[clause.measure]))
