"""Pig in words."""

from functools import partial

from simlab.games.pig.rules import MOVES
from simlab.games.pig.state import BUST, HOLD, State
from simlab.kit import Setup
from simlab.kit.moves import move_words

move_text = partial(move_words, MOVES)


def outcome_text(setup: Setup, before: State, move: int, after: State) -> str:
    if move == HOLD:
        return f"now on {after.score[before.to_move]}"
    if after.at_stake:
        return f"a {after.at_stake - before.at_stake}, with {after.at_stake} at stake"
    return f"a {BUST}, losing {before.at_stake}"


def position_text(setup: Setup, state: State) -> str:
    return f"Seat 1 has {state.score[0]}, seat 2 has {state.score[1]}."
