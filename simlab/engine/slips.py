"""What to tell a designer when a game stops with an error, or ends in a way that no report could tell truly."""

from pathlib import Path
from typing import Any

import numpy as np

from simlab.engine.blame import line_in
from simlab.engine.debug import RuleError
from simlab.engine.game import Game
from simlab.engine.loop import MAX_STEPS
from simlab.engine.records import CAPPED, OVER
from simlab.engine.strategy import Strategy
from simlab.errors import Failure

LONG_GAME = 5_000
"""Moves, beyond which a number that outgrows its field is more likely a sign of a game with no end."""
MAX_POINTS = 100_000_000
"""From one source. All sources together, and the difference of two totals, then fit the 32 bits that store them."""
_END_IT = "set `state.to_move = OVER`, at a round cap if need be"


def stopped(game: Game, game_id: int, move: int, error: Exception, asked: Strategy | None, seat: int) -> Failure:
    """`asked` was choosing for `seat`. Strategies try moves out, so the fault may still be in the rules."""
    files = [Path(file).resolve() for file, _ in getattr(error, "kernel_lines", [])]
    in_strategy = bool(asked and asked.path.resolve() in files)
    in_rules = bool(game.folder and files and files[-1] in {path.resolve() for path in game.sources})
    cause = f"{type(error).__name__}: {error}"
    if isinstance(error, RuleError):
        cause, in_rules = str(error), True
    elif game.folder and in_rules:
        cause = f"{line_in(game.folder, error)}: {cause}"
    elif asked and in_strategy:
        cause = f"{line_in(asked.path, error)}: {cause}"
    blamed = f" at the strategy {asked.name} in seat {seat + 1}" if asked and (in_strategy or not in_rules) else ""
    if "OverflowError" in cause and move > LONG_GAME:
        cause = f"{cause.rstrip('.')}. It was move {move:,}: if the game never ends, {_END_IT}"
    return Failure(f"Game {game_id} stopped{blamed}: {cause}{_advice(game) * (in_rules or not asked)}")


def require_sound_ends(game: Game, game_ids: Any, states: Any, matches: Any) -> None:
    """Of the games that are over."""
    ends, points = states["end"], matches["scores"]["points"]
    known = ", ".join(f"{number} ({name})" for number, name in enumerate(game.endings, 1))
    faults = {
        f"never ends: it is still going after {MAX_STEPS:,} moves. In `apply`, {_END_IT}": matches["steps"]
        >= MAX_STEPS,
        f"has an ending with no name. Set `state.end` to CAPPED or one of {known}, or add to `endings` in GAME": (
            (ends < CAPPED) | (ends > len(game.endings))
        ),
    }
    if game.folder:  # a pass over every score, which the shipped games' tests make for them
        seats, sources = int(states["players"].max(initial=0)), len(game.score_sources)
        faults |= {
            "has points from an undeclared source. Add it to `score_sources` in GAME": (
                points[:, :seats, sources:].any(axis=(1, 2))
            ),
            f"has a score past the limit of {MAX_POINTS // sources:,} points from one source. Scale the points down": (
                np.abs(points[:, :seats], dtype=np.int64).max(axis=(1, 2), initial=0) > MAX_POINTS // sources
            )
            | (np.abs(matches["scores"]["bot"], dtype=np.int64) > MAX_POINTS),
        }
    for fault, wrong in faults.items():
        if len(found := np.flatnonzero(wrong & (states["to_move"] == OVER))):
            raise Failure(f"Game {game_ids[found[0]]} {fault}{_advice(game)}")


def _advice(game: Game) -> str:
    if not game.folder:
        return ""
    return "\n`simlab check` on the game tests its rules, and with --debug they run as plain Python."
