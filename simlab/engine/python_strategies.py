"""Asking strategies that are written in Python, and saying where they went wrong."""

from typing import Any

import numpy as np

from simlab.engine.batch import Choices, Move
from simlab.engine.strategy import Strategy
from simlab.engine.tracebacks import line_in
from simlab.errors import Failure


def ask(strategy: Strategy, choices: Choices) -> Any:
    """The move that `strategy` makes in each game. The loop checks that it is legal."""
    if hasattr(strategy.module, "choose_batch"):
        return _ask_batch(strategy, choices)
    return [_ask_one(strategy, choices, row) for row in range(len(choices.game_ids))]


def _ask_batch(strategy: Strategy, choices: Choices) -> Any:
    try:
        moves = np.asarray(strategy.module.choose_batch(choices))
    except (Exception, SystemExit) as error:
        raise _failure(strategy, choices.game_ids[0], error) from error
    if moves.shape != choices.game_ids.shape or moves.dtype.kind not in "iu":
        raise Failure(
            f"Game {choices.game_ids[0]} stopped: {strategy.path} must return one whole number, a move, for each of "
            f"the {len(choices.game_ids)} games. It returned {moves.dtype} in the shape {moves.shape}."
        )
    return moves


def _ask_one(strategy: Strategy, choices: Choices, row: int) -> int:
    decision = choices.decision(row)
    try:
        move = strategy.module.choose(decision)
    except (Exception, SystemExit) as error:
        raise _failure(strategy, choices.game_ids[row], error) from error
    if not isinstance(move, Move):
        raise Failure(
            f"Game {choices.game_ids[row]} stopped: {strategy.path} returned {move!r:.60}, which is an illegal move. "
            "Return one of `decision.moves`."
        )
    return move.code


def _failure(strategy: Strategy, game_id: int, error: BaseException) -> Failure:
    return Failure(f"Game {game_id} stopped at {line_in(strategy.path, error)}: {type(error).__name__}: {error}")
