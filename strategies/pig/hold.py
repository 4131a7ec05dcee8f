"""Roll until the turn's total reaches `at`, then hold."""

from typing import Annotated, Any

from simlab.engine.kernels import kernel
from simlab.engine.records import I64, Moves, bot_record
from simlab.engine.strategy import Bounded
from simlab.games.pig.state import HOLD, MAX_GOAL, ROLL, Components, State

OPTIONS = {"at": Bounded(20, 1, MAX_GOAL)}
BOT = bot_record(at=I64)
Bot = Annotated[Any, BOT]


@kernel
def choose(state: State, components: Components, moves: Moves, bot: Bot) -> int:
    return HOLD if state.at_stake >= bot.at else ROLL
