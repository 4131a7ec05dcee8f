"""The play that wins most often, found by value iteration.

Against `hold:at=N` that is the best reply to holding at N, which is what Neller and Presser's figures for that pairing
are about. Against anything else, or with `adapt=false`, it is the play that nothing can beat.
"""

from collections.abc import Sequence
from functools import cache
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from simlab.engine.kernels import kernel
from simlab.engine.records import FLAG, U8, Moves, array, bot_record
from simlab.engine.setup import Setup
from simlab.engine.strategy import Strategy
from simlab.games.pig.state import HOLD, MAX_GOAL, ROLL, SIDES, Components, State

SETTLED = 1e-9
OPTIONS = {"adapt": True}
BOT = bot_record(adapt=FLAG, holds=array(U8, MAX_GOAL, MAX_GOAL, MAX_GOAL // 8 + 1))
"""`holds` has one bit for each own score, rival's score and stake."""
Bot = Annotated[Any, BOT]
Chances = NDArray[np.float64]


def _turn(rivals: Chances, hold_at: int | None) -> tuple[Chances, NDArray[np.bool_]]:
    """From the rival's chances at the start of a turn, by scores, the mover's; and where the mover holds."""
    goal, passed = len(rivals), 1 - rivals.T
    wins, holds = np.ones((goal + SIDES, goal, goal)), np.zeros((goal, goal, goal), bool)
    for stake in reversed(range(goal)):
        short = goal - stake  # own scores from here up have a winning total
        roll = (passed[:short] + wins[stake + 2 : stake + SIDES + 1, :short].sum(axis=0)) / SIDES
        holds[stake, :short] = stake >= hold_at if hold_at else (passed[stake:] > roll) & (stake > 0)
        wins[stake, :short] = np.where(holds[stake, :short], passed[stake:], roll)
    return wins[0], holds


@cache
def solve(goal: int, rival_holds_at: int | None) -> NDArray[np.uint8]:
    own = np.full((goal, goal), 0.5)
    while True:
        before, (own, holds) = own, _turn(_turn(own, rival_holds_at)[0], None)
        if np.abs(own - before).max() < SETTLED:
            return np.packbits(holds.transpose(1, 2, 0), axis=2, bitorder="little")


def meet(bot: Bot, setup: Setup, rivals: Sequence[Strategy]) -> None:
    holders = [rival for rival in rivals if rival.name.partition(":")[0] == "hold" and not rival.options["mistakes"]]
    goal, known = int(setup.components.goal), bot.adapt and len(rivals) == len(holders) == 1
    bits = solve(goal, holders[0].options["at"] if known else None)
    bot.holds[:goal, :goal, : bits.shape[2]] = bits


@kernel
def choose(state: State, components: Components, moves: Moves, bot: Bot) -> int:
    byte = bot.holds[state.score[state.to_move], state.score[1 - state.to_move], state.at_stake >> 3]
    return HOLD if byte >> (state.at_stake & 7) & 1 else ROLL
