"""Gaining goods and points, within what a board can store."""

from simlab.games.ave_roma import names as n
from simlab.games.ave_roma.paying import denarii_in, fits, one, units
from simlab.games.ave_roma.state import Components, Player, State
from simlab.kit import Effect, Moves, kernel, offer


@kernel
def earn(player: Player, source: int, points: int) -> None:
    player.points[source] += points
    player.earned += points


@kernel
def price_of(state: State, components: Components, resource: int) -> int:
    return components.price[state.character[state.to_move], resource]


@kernel
def gain_resource(state: State, components: Components, resource: int, amount: int) -> None:
    """What does not fit stays on the board until its owner has turned it into something else."""
    player = state.player[state.to_move]
    player.goods[resource] += amount
    if player.goods[resource] > components.resource_limit:
        state.pending |= n.OVERFLOWING


@kernel
def gain_resources(state: State, components: Components, icons: int) -> None:
    for resource in range(n.RESOURCES):
        gain_resource(state, components, resource, units(icons, resource))


@kernel
def gain_surplus(player: Player, components: Components, amount: int) -> None:
    player.goods[n.SURPLUS] = min(player.goods[n.SURPLUS] + amount, components.surplus_limit)


@kernel
def gain(state: State, components: Components, reward: int, amount: int, source: int) -> None:
    player = state.player[state.to_move]
    if reward < n.RESOURCES:
        gain_resource(state, components, reward, amount)
    elif reward == n.SURPLUS:
        gain_surplus(player, components, amount)
    elif reward == n.DENARII:
        player.goods[n.DENARII] += amount
    elif reward <= n.ANY:
        state.choices[reward - n.BLACK] += amount
        state.pending |= n.CHOOSING_RESOURCE
    elif reward == n.POINTS:
        earn(player, source, amount)
    elif reward == n.INFLUENCE:
        state.free_influence += amount
        state.pending |= n.CHOOSING_AREA


@kernel
def gain_all(state: State, components: Components, effect: Effect, source: int) -> None:
    for index in range(effect.clauses):
        clause = effect.clause[index]
        if clause.amount and clause.most and (clause.triggers == 0 or clause.triggers >> state.location & 1):
            gain(state, components, clause.reward, min(clause.amount, clause.most), source)


@kernel
def add_named_goods(purse: int, effect: Effect) -> int:
    for index in range(effect.clauses):
        good, amount = effect.clause[index].reward, min(effect.clause[index].amount, effect.clause[index].most)
        if good == n.DENARII:
            purse += min(amount, n.MOST_DENARII - denarii_in(purse)) << n.DENARII_SHIFT
        elif good < n.DENARII:
            purse += min(amount, n.UNIT - units(purse, good)) * one(good)
    return purse


@kernel
def overflowing(state: State, components: Components) -> int:
    """The first resource above the limit, or RESOURCES."""
    for resource in range(n.RESOURCES):
        if state.player[state.to_move].goods[resource] > components.resource_limit:
            return resource
    return n.RESOURCES


@kernel
def overflow(state: State, components: Components, resource: int, good: int) -> None:
    player = state.player[state.to_move]
    player.goods[resource] -= 1
    player.goods[good] += price_of(state, components, resource) if good == n.DENARII else 1
    if overflowing(state, components) == n.RESOURCES:
        state.pending &= ~n.OVERFLOWING


@kernel
def offer_choices(state: State, moves: Moves) -> None:
    kind = n.BLACK
    while state.choices[kind - n.BLACK] == 0:
        kind += 1
    for resource in range(n.RESOURCES):
        if fits(kind, resource):
            offer(moves, n.CHOOSE, kind, resource)


@kernel
def choices_left(state: State) -> int:
    left = 0
    for colour in range(len(n.COLOURS)):
        left += state.choices[colour]
    return left


@kernel
def choose(state: State, components: Components, kind: int, resource: int) -> None:
    state.choices[kind - n.BLACK] -= 1
    if choices_left(state) == 0:
        state.pending &= ~n.CHOOSING_RESOURCE
    gain_resource(state, components, resource, 1)
