"""A solo game with a hidden deck. Call the next card higher or lower, for a point if right and two off if wrong."""

from typing import Annotated, Any

from simlab import kit
from simlab.kit import Chance, Moves, Scores, kernel

HIGHER, LOWER, PASS = range(3)
CARDS, PENALTY = 9, 2


class Level(kit.Level):
    goal: int = kit.Field(ge=0, le=CARDS)


STATE = kit.state_record(kit.log_record(1), points=kit.I16, shown=kit.I16, left=kit.I16, deck=kit.array(kit.I16, CARDS))
COMPONENTS = kit.record(goal=kit.I16)
State = Annotated[Any, STATE]
Components = Annotated[Any, COMPONENTS]


def build(config, players, level):
    components = kit.blank(COMPONENTS)
    components.goal = level.goal
    return components


@kernel
def redeal(state: State, components: Components, seat: int, chance: Chance) -> None:
    for last in range(1, state.left):
        for at in range(last, 0, -1):
            if state.deck[at] < state.deck[at - 1]:
                state.deck[at], state.deck[at - 1] = state.deck[at - 1], state.deck[at]
    for at in range(state.left):
        other = kit.draw(chance, 0, at + 1)
        state.deck[at], state.deck[other] = state.deck[other], state.deck[at]


@kernel
def turn_up(state: State) -> None:
    state.left -= 1
    state.shown = state.deck[state.left]


@kernel
def setup(state: State, components: Components, chance: Chance) -> None:
    for card in range(CARDS):
        state.deck[card] = card
    state.left = CARDS
    redeal(state, components, 0, chance)
    turn_up(state)


@kernel
def legal_moves(state: State, components: Components, moves: Moves) -> None:
    for move in (HIGHER, LOWER, PASS):
        kit.offer(moves, move)


@kernel
def apply(state: State, components: Components, move: int, chance: Chance) -> None:
    before = state.shown
    turn_up(state)
    if move != PASS:
        state.points += 1 if (state.shown > before) == (move == HIGHER) else -PENALTY
    if state.left == 0:
        state.to_move, state.end = kit.OVER, 1


@kernel
def score(state: State, components: Components, scores: Scores) -> None:
    scores.points[0, 0], scores.bot = state.points, components.goal - 1


GAME = kit.Game(
    name="hilo",
    title="Hi-lo",
    players=range(1, 2),
    solo_bot="the goal",
    schema=kit.Schema(kit.Model, {"levels": kit.Table(Level, most=4)}),
    state=STATE,
    build=build,
)
