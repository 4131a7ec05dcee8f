"""Any legal move, each as likely as the next."""

from simlab.engine.kernels import draw, kernel
from simlab.engine.records import AnyBot, AnyComponents, AnyState, Moves


@kernel
def choose(state: AnyState, components: AnyComponents, moves: Moves, bot: AnyBot) -> int:
    return moves.move[draw(bot.chance, 0, moves.count)]
