"""Activating tiles: lines, gains, choices and exchanges."""

from simlab.games.minerva import names as n
from simlab.games.minerva.city import measured, tile_at
from simlab.games.minerva.purse import exchanges_affordable, gain_denarii, gain_goods, pay_for_exchanges
from simlab.games.minerva.state import MAX_TOKENS, STEP, Components, State, Tile
from simlab.games.minerva.tasks import pop, push, top
from simlab.kit import USED, Moves, kernel, offer, payout

TASK_FOR_POWER = (n.HONOURING, n.BATHING, n.LIFTING, n.DEMOLISHING)
"""For the rewards from CULTURE_TILE on."""


@kernel
def _reward(state: State, components: Components, reward: int, amount: int, spot: int) -> None:
    sheet = state.sheet[state.to_move]
    if reward < n.RESOURCES:
        gain_goods(sheet, components, reward, amount)
    elif reward == n.DENARII:
        gain_denarii(sheet, amount)
    elif reward == n.GLORY:
        sheet.glory = min(sheet.glory + amount, MAX_TOKENS)
    elif reward == n.ANY_RESOURCE:
        push(state, n.PICKING, 0, spot, amount)
    elif reward <= n.ANY_CULTURE:
        state.culture[reward - n.CULTURE] = min(state.culture[reward - n.CULTURE] + amount, MAX_TOKENS)
    else:
        push(state, TASK_FOR_POWER[reward - n.CULTURE_TILE], 0, spot, amount)


@kernel
def pay_out(state: State, components: Components, tile: int, spot: int, way: int, times: int) -> None:
    effect = components.tile[tile].way[way].effect
    for index in range(effect.clauses):
        clause = effect.clause[index]
        amount = times * payout(clause, measured(state, components, state.to_move, spot, clause.measure))
        if amount:
            _reward(state, components, clause.reward, min(amount, MAX_TOKENS), spot)


@kernel
def _has_a_use(state: State, components: Components, tile: Tile, first_way: int) -> bool:
    """Once one exchange has been made, only later exchanges are left."""
    for index in range(first_way, tile.ways):
        way = tile.way[index]
        if exchanges_affordable(state.sheet[state.to_move], components, way) > 0 if way.exchange else first_way == 0:
            return True
    return False


@kernel
def activate(state: State, components: Components, number: int, spot: int) -> None:
    tile = components.tile[number]
    if number == state.barred[state.to_move]:
        return
    if tile.ways == 1 and not tile.way[0].exchange:
        state.log.cards[number, state.to_move, USED] += 1
        pay_out(state, components, number, spot, 0, 1)
    elif _has_a_use(state, components, tile, 0):
        push(state, n.USING, number, spot)


@kernel
def offer_uses(state: State, components: Components, moves: Moves) -> None:
    task, may_decline = top(state), False
    tile = components.tile[task.tile]
    for index in range(task.detail, tile.ways):
        if tile.way[index].exchange:
            may_decline = True
            for times in range(exchanges_affordable(state.sheet[state.to_move], components, tile.way[index])):
                offer(moves, n.USE, index, times + 1)
        elif task.detail == 0:
            offer(moves, n.USE, index, 1)
    if may_decline or task.detail or tile.when == n.WHEN_BUILT:
        offer(moves, n.DECLINE)


@kernel
def use(state: State, components: Components, way: int, times: int) -> None:
    """The reward waits on the stack, as resources may first have to be sold."""
    task = top(state)
    tile = components.tile[task.tile]
    state.log.cards[task.tile, state.to_move, USED] += task.detail == 0
    pay_for_exchanges(state.sheet[state.to_move], tile.way[way], times)
    task.detail = way + 1
    if not (tile.way[way].exchange and _has_a_use(state, components, tile, way + 1)):
        pop(state)
    push(state, n.PAYING_OUT, task.tile, task.spot, times, way)


@kernel
def offer_directions(state: State, moves: Moves) -> None:
    for direction in range(n.DIRECTIONS):
        if tile_at(state, state.to_move, top(state).spot + STEP[direction]) >= n.FIRST_TILE:
            offer(moves, n.AIM, direction)
    if moves.count < n.DIRECTIONS:
        offer(moves, n.AIM, n.NOWHERE)


@kernel
def aim(state: State, direction: int) -> None:
    task = top(state)
    if direction == n.NOWHERE:
        pop(state)
    else:
        task.kind, task.detail = n.RUNNING, direction
        state.log.counters[state.to_move, n.LINES_RUN] += 1


@kernel
def run_next_tile(state: State, components: Components) -> None:
    """A line ends at a residence or a gap, and passes over tiles that act at other times."""
    task = top(state)
    task.spot += STEP[task.detail]
    tile = tile_at(state, state.to_move, task.spot)
    if tile < n.FIRST_TILE:
        pop(state)
    elif components.tile[tile].when == n.ACTIVATED:
        state.log.counters[state.to_move, n.LINE_TILES] += 1
        activate(state, components, tile, task.spot)
