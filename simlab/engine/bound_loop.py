"""Random play with one game's rules compiled in. In a small game, calls by address cost more than the rules."""

from functools import cache
from typing import Any

from simlab.compiler.kernel import kernel
from simlab.engine.chance import TABLE
from simlab.engine.loop import MAX_STEPS, Match, drawn
from simlab.engine.records import Moves

SMALL_STATE_BYTES = 256
"""A larger game would gain little, and take long to compile a second time."""


@cache
def play_out_for(legal_moves: Any, apply: Any) -> Any:
    State, Components = legal_moves.hints[:2]

    @kernel
    def play_out(state: State, components: Components, moves: Moves, match: Match) -> None:  # type: ignore[valid-type]
        """It stops short of the cap and of any slip, which the general loop then meets and tells of."""
        header: Any = state
        while 0 <= header.to_move < header.players and match.steps < MAX_STEPS - 1:
            moves.count = 0
            legal_moves(state, components, moves)
            if moves.count == 0:
                return
            move = moves.move[0]
            if moves.count > 1:
                move = drawn(moves, match.chance[1 + header.to_move])
                match.decisions += 1
            apply(state, components, move, match.chance[TABLE])
            match.steps += 1

    return play_out
