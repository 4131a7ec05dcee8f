"""The move that leads to the best-looking position, by the game's features and a file of weights."""

from typing import Annotated, Any

from simlab.engine.judge import JUDGE, prepare_judge, value_moves
from simlab.engine.kernels import kernel
from simlab.engine.records import AnyComponents, AnyState, Moves, bot_record

OPTIONS = {"weights": ""}
BOT = bot_record(judge=JUDGE)
Bot = Annotated[Any, BOT]
prepare = prepare_judge


@kernel
def choose(state: AnyState, components: AnyComponents, moves: Moves, bot: Bot) -> int:
    return moves.move[value_moves(bot.judge, bot.rules, state, components, moves, bot.chance)]
