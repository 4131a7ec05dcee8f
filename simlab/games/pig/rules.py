"""The rules of Pig."""

from simlab.games.pig.state import BANKED, BUST, BUSTS, DIE, HOLD, REACHED_GOAL, ROLL, SEATS, SIDES, Components, State
from simlab.kit import CAPPED, OVER, ROLLED, Chance, Moves, Scores, draw, kernel, offer
from simlab.kit.moves import Kind, applier


@kernel
def setup(state: State, components: Components, chance: Chance) -> None:
    state.score[1] = components.head_start


@kernel
def legal_moves(state: State, components: Components, moves: Moves) -> None:
    """A winning total is always banked, and a turn starts with a roll: holding nothing could never help."""
    if state.score[state.to_move] + state.at_stake < components.goal:
        offer(moves, ROLL)
    if state.at_stake > 0:
        offer(moves, HOLD)


@kernel
def _end_turn(state: State, components: Components) -> None:
    state.at_stake = 0
    if state.score[state.to_move] >= components.goal:
        state.to_move, state.end = OVER, REACHED_GOAL
    elif state.to_move == 0:
        state.to_move = 1
    elif state.round_number == components.round_cap:
        state.to_move, state.end = OVER, CAPPED
    else:
        state.to_move = 0
        state.round_number += 1


@kernel
def _roll(state: State, components: Components, chance: Chance) -> None:
    pips = 1 + draw(chance, DIE, SIDES)
    state.log.dice[pips - 1, ROLLED] += 1
    if pips == BUST:
        state.log.counters[state.to_move, BUSTS] += 1
        _end_turn(state, components)
    else:
        state.at_stake += pips


@kernel
def _hold(state: State, components: Components) -> None:
    state.score[state.to_move] += state.at_stake
    _end_turn(state, components)


MOVES = {ROLL: Kind(_roll, "rolls"), HOLD: Kind(_hold, lambda state: f"holds and banks {state.at_stake}")}
_make = applier(MOVES, State, Components)


@kernel
def apply(state: State, components: Components, move: int, chance: Chance) -> None:
    _make(state, components, move, chance)


@kernel
def score(state: State, components: Components, scores: Scores) -> None:
    for seat in range(SEATS):
        scores.points[seat, BANKED] = state.score[seat]
