"""A compiled strategy, at full speed. For Pig: hold sooner when ahead and later when behind."""

from simlab.engine.kernels import kernel
from simlab.engine.records import AnyBot, Moves
from simlab.games.pig.state import HOLD, ROLL, Components, State


@kernel
def choose(state: State, components: Components, moves: Moves, bot: AnyBot) -> int:
    own, rival = state.score[state.to_move], state.score[1 - state.to_move]
    if max(own, rival) >= components.goal - 29:
        return ROLL
    return HOLD if state.at_stake >= 21 + (rival - own) / 8 else ROLL
