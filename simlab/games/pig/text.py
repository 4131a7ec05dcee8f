"""Pig in words."""

from simlab.games.pig.state import BUST, HOLD, State
from simlab.kit import Setup


def move_text(setup: Setup, state: State, move: int) -> str:
    return f"Seat {state.to_move + 1} " + (f"holds and banks {state.at_stake}" if move == HOLD else "rolls")


def outcome_text(setup: Setup, before: State, move: int, after: State) -> str:
    if move == HOLD:
        return f"now on {after.score[before.to_move]}"
    if after.at_stake:
        return f"a {after.at_stake - before.at_stake}, with {after.at_stake} at stake"
    return f"a {BUST}, losing {before.at_stake}"


def position_text(setup: Setup, state: State) -> str:
    return f"Seat 1 has {state.score[0]}, seat 2 has {state.score[1]}."
