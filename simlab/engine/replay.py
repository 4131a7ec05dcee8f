"""One game, a move at a time, and the same in words."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from simlab.engine.records import CAPPED, OVER, copy_of
from simlab.engine.setup import Setup

if TYPE_CHECKING:  # it loads Numba, which reading a rulebook does not need
    from simlab.engine.table import Batch, GameTable


class Said(NamedTuple):
    """A line that a rulebook adds to a move's story."""

    words: str
    to: int | None
    state: Any


class Step(NamedTuple):
    before: Any
    move: int
    chosen: bool
    """False for a forced move."""
    after: Any
    said: Sequence[Said] = ()


def steps(table: "GameTable", batch: "Batch", choices: Iterable[int] | None = None) -> Iterator[Step]:
    """Play a batch of one game to its end. `choices` stand in for the strategies at each move that is not forced."""
    state, match, given = batch.states[0], batch.matches[0], None if choices is None else iter(choices)
    while state.to_move != OVER:
        before, decisions = copy_of(state), match.decisions
        if given and len(table.legal_moves(state)) > 1:
            match.move, match.answered = next(given), True
        table.advance(batch, 1)
        yield Step(
            before,
            int(match.move),
            match.decisions > decisions,
            copy_of(state),
            batch.plain[0].said if batch.plain else (),
        )


def narrate(table: "GameTable", batch: "Batch") -> Iterator[str]:
    """Who plays, and then the story."""
    setup, state, match = table.setup, batch.states[0], batch.matches[0]
    for seat in range(setup.players):
        character = f"{setup.characters[state.character[seat]]}, " if setup.characters else ""
        yield f"Seat {seat + 1}: {character}played by {table.strategies[match.strategy[seat]].name}"
    yield from story(table, batch)


def story(table: "GameTable", batch: "Batch", choices: Iterable[int] | None = None) -> Iterator[str]:
    """The moves, with the position before each round and at the end. Forced moves are in the same words."""
    setup, text = table.setup, table.setup.game.module("text")
    state, match, shown = batch.states[0], batch.matches[0], 0
    for step in steps(table, batch, choices):
        if step.before.round_number != shown:
            shown = step.before.round_number
            yield from ("", f"== Round {shown} ==", text.position_text(setup, step.before), "")
        yield from told(setup, step)
    ending = "capped" if state.end == CAPPED else setup.game.endings[state.end - 1]
    yield from ("", f"== The end ({ending}) ==", text.position_text(setup, state), "")
    for seat in range(setup.players):
        points = dict(zip(setup.game.score_sources, match.scores.points[seat].tolist(), strict=False))
        sources = ", ".join(f"{source} {amount}" for source, amount in points.items())
        team = f", with team {seat % setup.sides + 1}" * (1 < setup.sides < setup.players)
        outcome = "wins" if match.win[seat] == 1 else "shares the win" if match.win[seat] else "loses"
        yield f"Seat {seat + 1} scores {sum(points.values())} ({sources}) and {outcome}{team}."
    if setup.sides == 1 and not match.scores.winners:
        yield f"The score to beat was {match.scores.bot}{' a player' * (setup.players > 1)}."
    elif match.scores.winners:
        yield "The rules decided this result, whatever the points."


def told(setup: Setup, step: Step) -> Iterator[str]:
    """A move with its own effect, then a line for each further one."""
    text = setup.game.module("text")
    move = text.move_text(setup, step.before, step.move)
    if (rulebook := setup.game.rulebook) and text.outcome_text == rulebook.wording.outcome_text:
        outcome, *more = rulebook.wording.told(setup, step)
    else:
        outcome, more = text.outcome_text(setup, step.before, step.move, step.after), []
    yield from (": ".join(filter(None, [move, outcome])), *more)
