"""The play that wins most often against itself, found by value iteration."""

from collections.abc import Mapping
from functools import cache
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from simlab.engine.kernels import kernel
from simlab.engine.records import U8, Moves, array, bot_record
from simlab.engine.setup import Setup
from simlab.games.pig.state import HOLD, MAX_GOAL, ROLL, SIDES, Components, State

SETTLED = 1e-11
BOT = bot_record(holds=array(U8, MAX_GOAL, MAX_GOAL, MAX_GOAL // 8 + 1))
"""One bit for each own score, rival's score and stake."""
Bot = Annotated[Any, BOT]


@cache
def solve(goal: int) -> NDArray[np.bool_]:
    """Where to hold. Each sweep works down from the highest stake, for all pairs of scores at once."""
    starts = np.full((goal, goal), 0.5)
    holds = np.zeros((goal, goal, goal), bool)
    wins = np.ones((goal + SIDES, goal, goal))
    while True:
        passed = 1 - starts.T
        for stake in reversed(range(goal)):
            short = goal - stake  # own scores from here up have a winning total
            roll = (passed[:short] + wins[stake + 2 : stake + SIDES + 1, :short].sum(axis=0)) / SIDES
            holds[:short, :, stake] = passed[stake:] > roll
            wins[stake, :short] = np.maximum(passed[stake:], roll) if stake else roll
        if np.abs(wins[0] - starts).max() < SETTLED:
            return holds
        starts = wins[0].copy()


def prepare(bot: Bot, setup: Setup, options: Mapping[str, Any]) -> None:
    goal = int(setup.components.goal)
    bits = np.packbits(solve(goal), axis=2, bitorder="little")
    bot.holds[:goal, :goal, : bits.shape[2]] = bits


@kernel
def choose(state: State, components: Components, moves: Moves, bot: Bot) -> int:
    byte = bot.holds[state.score[state.to_move], state.score[1 - state.to_move], state.at_stake >> 3]
    return HOLD if byte >> (state.at_stake & 7) & 1 else ROLL
