"""What to tell a designer when a game stops with an error, or ends in a way that no report could tell truly."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from simlab.engine.debug import RuleError
from simlab.engine.game import Game
from simlab.engine.loop import MAX_STEPS
from simlab.engine.records import CAPPED, OVER
from simlab.engine.strategy import Strategy
from simlab.engine.tracebacks import line_in, line_with
from simlab.errors import Failure

LONG_GAME = 5_000
"""Moves, beyond which a number that outgrows its field is more likely a sign of a game with no end."""
MAX_POINTS = 1_000_000_000
"""The difference of two scores then fits the 32 bits that store it."""


def stopped(game: Game, which: str, move: int, error: Exception, asked: Strategy | None, seat: int) -> Failure:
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
        cause = f"{cause.rstrip('.')}. It was move {move:,}, so perhaps the game never ends. {_end_it(game)}"
    return Failure(f"{which} stopped{blamed}: {cause.rstrip('.')}.{_advice(game) * (in_rules or not asked)}")


def _end_it(game: Game) -> str:
    if game.rulebook:
        return "Call `self.finish()` at the end, and `self.end_turn()` after each turn"
    return "Set `state.to_move = OVER`, at a round cap if need be"


def require_sound_ends(game: Game, game_ids: Any, states: Any, matches: Any) -> None:
    """Of the games that are over."""
    for wrong, words, fault in _ways_to_end_badly(game, states, matches):
        if len(found := np.flatnonzero(wrong & (states["to_move"] == OVER))):
            raise Failure(f"{line_with(game.sources, words)}: Game {game_ids[found[0]]} {fault}.{_advice(game)}")


def _ways_to_end_badly(game: Game, states: Any, matches: Any) -> Iterator[tuple[Any, str, str]]:
    """Which games did, the words that mark the line to look at, and the fault."""
    yield (
        matches["steps"] >= MAX_STEPS,
        "def apply",
        f"never ends: it is still going after {MAX_STEPS:,} moves. {_end_it(game)}",
    )
    if (unnamed := (states["end"] < CAPPED) | (states["end"] > len(game.endings))).any():
        known = ", ".join(f"{number} ({name})" for number, name in enumerate(game.endings, 1))
        fault = f"has the ending {states['end'][unnamed][0]}, and GAME declares only CAPPED and {known}"
        yield unnamed, "Game(", f"{fault}. Name it in `endings`, or set `state.end` to one of those"
    if game.folder:  # the configs of the shipped games bound their scores
        scores, sources = matches["scores"], len(game.score_sources)
        points = np.abs(scores["points"][:, : states["players"].max(initial=0)], dtype=np.int64)
        fault = "has points from an undeclared source. Name it in `score_sources`"
        yield points[..., sources:].any(axis=(1, 2)), "Game(", fault
        largest = np.maximum(points.sum(axis=2).max(axis=1, initial=0), np.abs(scores["bot"], dtype=np.int64))
        yield largest > MAX_POINTS, "def score", f"has a score past the limit of {MAX_POINTS:,}. Scale the points down"


def _advice(game: Game) -> str:
    if not game.folder:
        return ""
    return "\n`simlab check` on the game tests its rules, and with --debug they run as plain Python."
