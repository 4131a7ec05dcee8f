"""One game, a move at a time, and the same in words."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from simlab.engine.records import CAPPED, OVER, copy_of
from simlab.engine.table import Batch, Table


class Step(NamedTuple):
    before: Any
    move: int
    chosen: bool
    """False for a forced move."""
    after: Any


def steps(table: Table, batch: Batch) -> Iterator[Step]:
    """Play a batch of one game to its end."""
    state, match = batch.states[0], batch.matches[0]
    while state.to_move != OVER:
        before, decisions = copy_of(state), match.decisions
        table.advance(batch, 1)
        yield Step(before, int(match.move), match.decisions > decisions, copy_of(state))


def narrate(table: Table, batch: Batch) -> Iterator[str]:
    """The moves, with the position before each round and at the end. Forced moves are in the same words."""
    setup, text = table.setup, table.setup.game.module("text")
    state, match, shown = batch.states[0], batch.matches[0], 0
    for seat in range(setup.players):
        character = f"{setup.characters[state.character[seat]]}, " if setup.characters else ""
        yield f"Seat {seat + 1}: {character}played by {table.strategies[match.strategy[seat]].name}"
    for step in steps(table, batch):
        if step.before.round_number != shown:
            shown = step.before.round_number
            yield from ("", f"== Round {shown} ==", text.position_text(setup, step.before), "")
        move, outcome = text.move_text(setup, step.before, step.move), text.outcome_text(setup, *step[:2], step.after)
        yield f"{move}: {outcome}" if outcome else move
    ending = "capped" if state.end == CAPPED else setup.game.endings[state.end - 1]
    yield from ("", f"== The end ({ending}) ==", text.position_text(setup, state), "")
    for seat in range(setup.players):
        points = dict(zip(setup.game.score_sources, match.scores.points[seat].tolist(), strict=False))
        sources = ", ".join(f"{source} {amount}" for source, amount in points.items())
        yield f"Seat {seat + 1} scores {sum(points.values())} ({sources}) and {'wins' if match.win[seat] else 'loses'}."
    if setup.players == 1:
        yield f"The score to beat was {match.scores.bot}."
