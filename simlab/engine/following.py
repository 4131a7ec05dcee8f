"""A rulebook's plain rules follow each compiled move. They give it its words, stop at breakpoints, and must agree."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from simlab.engine.chance import TABLE, rekey
from simlab.engine.records import CHANCE, MAX_CHANCE_SOURCES, OVER, blank
from simlab.engine.tracebacks import line_in, line_with
from simlab.errors import BadInput, Failure


def begin(table: Any, batch: Any) -> None:
    """Before the compiled games are set up."""
    for index, (state, match) in enumerate(zip(batch.states, batch.matches, strict=True)):
        chance, held = blank(CHANCE), blank(CHANCE)
        rekey(chance, table.loop.seed, match.deal, TABLE)
        rekey(held, table.loop.seed, match.held_deal, TABLE)
        for source in range(MAX_CHANCE_SOURCES):
            chance.stream[source] = (held if table.loop.held_sources >> source & 1 else chance).stream[source]
        batch.plain.append(table.setup.game.rulebook.plain(table.setup, state, chance))
        with _blamed(table, batch, index):
            batch.plain[index].set_up()


def advance(table: Any, batch: Any, steps: int) -> None:
    for _ in range(steps):
        if batch.over or table.stop_flag[0]:
            return
        before = batch.matches["steps"].copy()
        try:
            table.move_on(batch, 1)
        except Failure:  # Python tells it better, and stops at any breakpoint on the way.
            index = table.loop.current
            with _blamed(table, batch, index):
                if batch.matches[index].move in batch.plain[index].legal_moves() and not table.loop.bot_is_choosing:
                    batch.plain[index].apply(int(batch.matches[index].move))
            raise
        for index in (batch.matches["steps"] > before).nonzero()[0]:
            with _blamed(table, batch, index):
                batch.plain[index].apply(int(batch.matches[index].move))
        compare(table, batch)


def compare(table: Any, batch: Any) -> None:
    for index, (plain, state) in enumerate(zip(batch.plain, batch.states, strict=False)):
        with _blamed(table, batch, index):
            differing = plain.differs_from(state)
            if not differing and plain.legal_moves() != table.legal_moves(state):
                differing = ["the legal moves"]
            if not differing and state.to_move == OVER and batch.matches[index].steps:
                differing = ["the scores"] * (plain.scores().tobytes() != batch.matches[index].scores.tobytes())
        if differing:
            raise Failure(
                f"{line_with(table.setup.game.sources, differing[0])}: In game {batch.game_ids[index]}, after move "
                f"{batch.matches[index].steps}, the rules as plain Python and as compiled differ in "
                f"{', '.join(differing)}. Look for a `print` or a `say` that changes something, or a value from "
                "outside the class that changes in play. If there is none, it is a fault in simlab."
            )


@contextmanager
def _blamed(table: Any, batch: Any, index: int) -> Iterator[None]:
    try:
        yield
    except (BadInput, Failure):
        raise
    except Exception as error:
        where = line_in(table.setup.game.sources[0].parent, error)
        raise Failure(f"Game {batch.game_ids[index]} stopped: {where}: {type(error).__name__}: {error}.") from error
