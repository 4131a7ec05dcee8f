"""The Mosaic board: goals, Achievement tokens and lines. Goal `3 * row + column` is that bit of a mask."""

from simlab.games.nova_roma import names as n
from simlab.games.nova_roma.state import (
    FIRST_STRIP,
    GOALS,
    GOALS_ON_STRIP,
    LINES,
    MOSAIC_LINES,
    STRIPS,
    Components,
    Goal,
    House,
    State,
)
from simlab.games.nova_roma.stock import collect
from simlab.kit import NONE, TAKEN, USED, Moves, bits_of, kernel, offer

ALL_GOALS = (1 << GOALS) - 1


@kernel
def goal_at(components: Components, house: House, place: int) -> Goal:
    return components.goal[house.strip[place // GOALS_ON_STRIP], place % GOALS_ON_STRIP]


@kernel
def towards(components: Components, house: House, goal: Goal) -> int:
    """How much of the goal's count is met. A combination keeps one for each kind that is missing."""
    if goal.measure == n.TRACKS_REACHED:
        held = 0
        for track in range(components.tracks):
            held += house.space[track] >= goal.space
    elif goal.second == NONE:
        held = house.has[goal.measure]
    else:
        held = min(house.has[goal.measure], goal.count - 1) + min(house.has[goal.second], goal.count - 1)
    return min(held, goal.count)


@kernel
def take_strip(state: State, components: Components, seat: int, strip: int) -> None:
    state.strip_stack &= ~(1 << strip)
    state.strips_shown &= ~(1 << strip)
    state.log.cards[FIRST_STRIP + strip, seat, TAKEN] += 1
    for row in range(STRIPS):
        if components.strips_of[row] >> strip & 1:
            state.house[seat].strip[row] = strip


@kernel
def offer_claims(state: State, components: Components, house: House, moves: Moves) -> None:
    if house.tokens and not state.turn.claimed:
        for place in bits_of(ALL_GOALS & ~house.claimed):
            goal = goal_at(components, house, place)
            if towards(components, house, goal) == goal.count:
                offer(moves, n.CLAIM, place)


@kernel
def claim(state: State, components: Components, seat: int, place: int) -> None:
    house, row = state.house[seat], place // GOALS_ON_STRIP
    goal = goal_at(components, house, place)
    if goal.price:
        house.has[goal.measure] -= goal.price
    state.turn.claimed = True
    house.tokens -= 1
    house.claimed |= 1 << place
    house.points[n.MOSAIC] += components.goal_points[row]
    collect(state, components, seat, components.goal_reward[row])
    for line in range(LINES):
        if MOSAIC_LINES[line] >> place & 1 and not MOSAIC_LINES[line] & ~house.claimed:
            house.points[n.MOSAIC] += components.line_points[line]
            collect(state, components, seat, components.line_reward[line])
    state.log.counters[seat, n.ACHIEVEMENTS] += 1
    state.log.cards[FIRST_STRIP + house.strip[row], seat, USED] += 1
