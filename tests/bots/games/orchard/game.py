"""A solo game whose rewards come late. Planting scores nothing, and a harvest scores a die's worth for each tree."""

from typing import Annotated, Any

from simlab import kit
from simlab.kit import Chance, Moves, Scores, kernel

FORAGE, PLANT, HARVEST = range(3)
ROUNDS, SIDES, FORAGED, RIPENING = 10, 6, 4, 2


class Level(kit.Level):
    goal: int = kit.Field(ge=1, le=1000)


STATE = kit.state_record(kit.log_record(1), fruit=kit.I16, trees=kit.I16, saplings=kit.array(kit.I16, RIPENING))
COMPONENTS = kit.record(goal=kit.I16)
State = Annotated[Any, STATE]
Components = Annotated[Any, COMPONENTS]


def build(config, players, level):
    components = kit.blank(COMPONENTS)
    components.goal = level.goal
    return components


@kernel
def setup(state: State, components: Components, chance: Chance) -> None:
    pass


@kernel
def legal_moves(state: State, components: Components, moves: Moves) -> None:
    for move in (FORAGE, PLANT, HARVEST):
        kit.offer(moves, move)


@kernel
def apply(state: State, components: Components, move: int, chance: Chance) -> None:
    if move == FORAGE:
        state.fruit += FORAGED
    elif move == HARVEST:
        state.fruit += state.trees * (1 + kit.draw(chance, 0, SIDES))
    state.trees += state.saplings[0]
    state.saplings[0], state.saplings[1] = state.saplings[1], move == PLANT
    if state.round_number == ROUNDS:
        state.to_move, state.end = kit.OVER, 1
    else:
        state.round_number += 1


@kernel
def score(state: State, components: Components, scores: Scores) -> None:
    scores.points[0, 0], scores.bot = state.fruit, components.goal


GAME = kit.Game(
    name="orchard",
    title="Orchard",
    players=range(1, 2),
    solo_bot="the goal",
    schema=kit.Schema(kit.Model, {"levels": kit.Table(Level, most=4)}),
    state=STATE,
    build=build,
)
