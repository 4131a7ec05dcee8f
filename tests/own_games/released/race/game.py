"""Race: a race. Each turn, walk a few sure steps or sprint by a die, which stumbles on a 1.

This is a starting point: change the settings, the state and the four rules. docs/new-game.md in simlab explains each.
"""

from typing import Annotated, Any

from simlab import kit
from simlab.kit import Chance, Moves, Scores, kernel

SEATS, SIDES, STUMBLE = 4, 6, 1
WALK, SPRINT = range(2)
DIE, FINISHED, STEPS = 0, 1, 0  # the source of chance, the ending and the source of points


class Settings(kit.Model):
    """What config/game.toml holds. Every key here can be changed with --set, swept and tuned."""

    finish: int = kit.Field(ge=1, le=1000, description="The round in which someone gets this far is the last")
    walk: int = kit.Field(ge=1, le=20, description="The steps of a walk")
    fall: int = kit.Field(ge=0, le=20, description="The steps lost by a stumble")
    round_cap: int = kit.Field(ge=1, le=1000, description="A race still going after this many rounds is capped")


STATE = kit.state_record(kit.log_record(SEATS), steps=kit.array(kit.I16, SEATS))
COMPONENTS = kit.record(finish=kit.I16, walk=kit.I16, fall=kit.I16, round_cap=kit.I16)
State = Annotated[Any, STATE]
Components = Annotated[Any, COMPONENTS]


def build(config: kit.Config, players: int, level: None) -> Components:
    """The rules read every number from here, so that changing one never recompiles."""
    components = kit.blank(COMPONENTS)
    for key, value in config.settings:
        components[key] = value
    return components


@kernel
def setup(state: State, components: Components, chance: Chance) -> None:
    """The state starts as zeros, with seat 0 to move in round 1, and that is all that this game needs."""


@kernel
def legal_moves(state: State, components: Components, moves: Moves) -> None:
    kit.offer(moves, WALK)
    kit.offer(moves, SPRINT)


@kernel
def end_round(state: State, components: Components) -> None:
    furthest = 0
    for seat in range(state.players):
        furthest = max(furthest, state.steps[seat])
    if furthest >= components.finish:
        state.to_move, state.end = kit.OVER, FINISHED
    elif state.round_number == components.round_cap:
        state.to_move, state.end = kit.OVER, kit.CAPPED
    else:
        state.to_move = 0
        state.round_number += 1


@kernel
def apply(state: State, components: Components, move: int, chance: Chance) -> None:
    seat = state.to_move
    if move == WALK:
        state.steps[seat] += components.walk
    else:
        pips = 1 + kit.draw(chance, DIE, SIDES)
        state.steps[seat] = max(state.steps[seat] + (-components.fall if pips == STUMBLE else pips), 0)
    state.to_move += 1
    if state.to_move == state.players:
        end_round(state, components)


@kernel
def score(state: State, components: Components, scores: Scores) -> None:
    for seat in range(state.players):
        scores.points[seat, STEPS] = state.steps[seat]


def move_text(setup: kit.Setup, state: State, move: int) -> str:
    return f"Seat {state.to_move + 1} {'walks' if move == WALK else 'sprints'}"


GAME = kit.Game(
    name="race",
    title="Race",
    players=range(2, SEATS + 1),
    schema=kit.Schema(Settings),
    state=STATE,
    build=build,
    score_sources=("steps",),
)
