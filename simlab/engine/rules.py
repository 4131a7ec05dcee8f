"""A game's kernels as the general kernels reach them: by address, through a RULES record."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from simlab.compiler.kernel import Kernel, kernel
from simlab.compiler.pointers import call, copy_bytes, flag_at
from simlab.compiler.types import numba_type
from simlab.engine.debug import Uncompiled
from simlab.engine.records import (
    OVER,
    RULES,
    AnyComponents,
    AnyState,
    Chance,
    Moves,
    Rules,
    Scores,
    address_of,
    blank,
)
from simlab.engine.setup import Setup
from simlab.errors import BadInput

_NEVER = np.zeros(1, np.uint8)


def rules_of(setup: Setup) -> Rules:
    """Compiles the game, or loads it from the cache."""
    with setup.game.blamed():
        return _rules_of(setup)


def _rules_of(setup: Setup) -> Rules:
    game, module = setup.game, setup.game.module("rules")
    both = (game.state, setup.components.dtype)
    rules = blank(RULES)
    rules.setup = address(module.setup, *both, Chance, None)
    rules.legal_moves = address(module.legal_moves, *both, Moves, None)
    rules.apply = address(module.apply, *both, int, Chance, None)
    rules.score = address(module.score, *both, Scores, None)
    if hasattr(module, "redeal"):
        rules.redeal = address(module.redeal, *both, int, Chance, None)
    rules.state_bytes = game.state.itemsize
    rules.live_bytes = dict(game.state.fields or ())["log"][1]
    rules.score_sources, rules.teams = len(game.score_sources), game.teams
    rules.stop_flag = address_of(_NEVER)
    return rules


@cache
def address(function: Callable[..., Any], *hints: Any) -> int:
    """Where a kernel's code is, once its arguments and result are known to be `hints`."""
    if not isinstance(function, Kernel | Uncompiled):
        if hasattr(type(function), "address"):  # a rulebook's, which fits by construction
            return int(function.address)  # type: ignore[attr-defined]
        raise TypeError(f"{function.__name__} must be decorated with @kernel.")
    if list(map(numba_type, function.hints)) != list(map(numba_type, hints)):
        code = function.function.__code__
        raise BadInput(
            f"{code.co_filename}, line {code.co_firstlineno}: The annotations of {code.co_name} are not those that "
            "docs/engine.md gives."
        )
    return function.address


@kernel
def copy_state(rules: Rules, target: AnyState, source: AnyState) -> None:
    copy_bytes(target, source, rules.live_bytes - source.unused_bytes)


@kernel
def legal_moves(rules: Rules, state: AnyState, components: AnyComponents, moves: Moves) -> None:
    if not OVER <= state.to_move < state.players:
        raise RuntimeError("`state.to_move` is no seat of this game. Seats count from 0.")
    moves.count = 0
    call(rules.legal_moves, (state, components, moves))
    if moves.count == 0:
        raise RuntimeError("The rules offer no move in a game that has not ended.")


@kernel
def apply(rules: Rules, state: AnyState, components: AnyComponents, move: int, chance: Chance) -> None:
    call(rules.apply, (state, components, move, chance))


@kernel
def redeal(rules: Rules, state: AnyState, components: AnyComponents, seat: int, chance: Chance) -> None:
    """Replace all that `seat` cannot see with a fresh guess."""
    if rules.redeal:
        call(rules.redeal, (state, components, seat, chance))


@kernel
def score(rules: Rules, state: AnyState, components: AnyComponents, scores: Scores) -> None:
    for seat in range(state.players):
        scores.tiebreak[seat] = 0
        for source in range(rules.score_sources):
            scores.points[seat, source] = 0
    scores.bot = scores.winners = 0
    call(rules.score, (state, components, scores))


@kernel
def stopped(rules: Rules) -> bool:
    """Whether the user has asked the run to stop. Long searches look often."""
    return flag_at(rules.stop_flag)
