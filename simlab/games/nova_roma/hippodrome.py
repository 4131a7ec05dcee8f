"""The Hippodrome: tracks, tolls, golden wheels and Chariots."""

from simlab.games.nova_roma import names as n
from simlab.games.nova_roma.state import Components, House, State
from simlab.games.nova_roma.stock import gain
from simlab.games.nova_roma.tasks import count_down, push, top
from simlab.kit import NONE, Chance, Moves, draw_from, kernel, offer


@kernel
def offer_steps(components: Components, house: House, horses: int, moves: Moves) -> None:
    for number in range(components.tracks):
        track, space = components.track[number], house.space[number]
        if space < track.length and track.toll[space + 1] <= horses:
            offer(moves, n.ADVANCE, number)


@kernel
def move_marker(state: State, components: Components, side: int, track: int) -> None:
    """A marker lands on top of those already there and the lowest leads, so the lead changes only by passing."""
    house, leader = state.house[side], state.leader[track]
    house.space[track] += 1
    lead = house.space[track] - (0 if leader == NONE else state.house[leader].space[track])
    if lead > 0 or (lead == 0 and side == state.players and components.bot_wins_race_ties):
        state.leader[track] = side


@kernel
def take_influence(components: Components, house: House) -> None:
    gain(components, house, n.INFLUENCE, components.wheel_influence)


@kernel
def take_token(house: House) -> None:
    house.waiting_tokens -= 1
    house.tokens += 1


@kernel
def advance(state: State, components: Components, seat: int, number: int) -> None:
    house, track = state.house[seat], components.track[number]
    if top(state).kind == n.DRIVING:
        house.has[n.ARTISAN] -= 1
    count_down(state)
    move_marker(state, components, seat, number)
    space = house.space[number]
    house.has[n.HORSE] -= track.toll[space]
    house.has[n.RACE_STEPS] += 1
    if space == track.length:
        house.points[n.FINISHES] += components.finish_points
    if track.wheels >> space & 1:
        if house.waiting_tokens:
            push(state, n.AT_WHEEL, seat)
        else:
            take_influence(components, house)


@kernel
def draw_chariot(state: State, components: Components, chance: Chance) -> int:
    """The track that the next Chariot names."""
    chariot, state.chariot_stack = draw_from(chance, n.CHARIOT_STACK, state.chariot_stack)
    return components.chariot_track[chariot]


@kernel
def award_chariot(state: State, components: Components) -> None:
    """What the neutral colour of a two-player game wins is never scored."""
    leader = state.leader[state.favoured]
    if leader != NONE:
        state.house[leader].points[n.CHARIOTS] += components.chariot_points
