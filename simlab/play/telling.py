"""Positions and moves in words, as one seat may know them. A game's own words come first, and the rest is derived."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import takewhile
from typing import Any

from simlab.engine import defaults
from simlab.engine.game import field_of
from simlab.engine.records import copy_of
from simlab.engine.replay import told
from simlab.engine.table import GameTable
from simlab.play.sight import Sight
from simlab.play.sitting import Event

WORLDS, MOVES_TRIED = 12, 24


class Teller:
    def __init__(self, table: GameTable, seat: int) -> None:
        self.table, self.setup, self.seat, self.sight = table, table.setup, seat, Sight(table.setup, seat)
        self.text = table.setup.game.module("text")
        self.guarded = bool(self.sight.redeal) and not self.text.describe_move
        """Whether the game hides something, and its words for moves may give it away."""
        self.wording = table.setup.game.rulebook and table.setup.game.rulebook.wording
        """A rulebook's, which knows who sees each zone."""

    def position(self, state: Any) -> list[str]:
        with self.setup.game.blamed():
            if self.text.describe_position:
                lines = self.text.describe_position(state, self.setup, self.seat)
                return lines.splitlines() if isinstance(lines, str) else list(map(str, lines))
            if not self.sight.redeal and self.text.position_text is not defaults.position_text:
                return list(self.text.position_text(self.setup, state).splitlines())
        return [
            line
            for name, rows in self.sight.shown(state).items()
            for line in ([f"{name}: {rows[0]}"] if len(rows) == 1 else [f"{name}:", *(f"  {row}" for row in rows)])
        ]

    def offers(self, state: Any, moves: Sequence[int]) -> list[str]:
        """The seat's own moves, less any words that tell what it will draw."""
        worlds = [state, *(self.sight.guesses(state, WORLDS) if self.guarded else ())]
        with self.setup.game.blamed():
            return [_agreed([self.text.move_text(self.setup, world, move) for world in worlds]) for move in moves]

    def news(self, event: Event) -> list[str]:
        (before, move, _, after, _), describe = event.step, self.text.describe_move
        with self.setup.game.blamed():
            if describe and (words := describe(before, move, after, self.setup, self.seat)) is not None:
                return [words]
            if not self.guarded:
                return list(told(self.setup, event.step))
            deed = _agreed([self._deed(before, move, after), *self._look_alikes(event)])
            outcome, *more = (
                self.wording.told(self.setup, event.step, self.seat)
                if self.wording
                else [self._outcome(before, move, after)]
            )
            return [": ".join(filter(None, [deed, outcome])), *more]

    def _deed(self, before: Any, move: int, after: Any) -> str:
        if self.wording and self.text.move_text == self.wording.move_text:
            return str(self.wording.move_seen(self.setup, before, move, after, self.seat))
        return str(self.text.move_text(self.setup, before, move))

    def _look_alikes(self, event: Event) -> Iterator[str]:
        """The words of other moves, here or in a guess at the position, that would have left the seat the same view."""
        before, move, _, after, _ = event.step
        hidden, apply = self.sight.hidden(after), self.setup.game.module("rules").apply
        for world in (before, *self.sight.guesses(before, WORLDS)):
            legal = self.table.legal_moves(world)
            tried = legal[:: len(legal) // MOVES_TRIED + 1] if before.to_move != self.seat else []
            for other in {move, *tried}.intersection(legal):
                with suppress(Exception):  # a rule that fails on a move that was not made is no matter here
                    apply(result := copy_of(world), self.setup.components, other, copy_of(event.chance))
                    same = (((field_of(result, name) == field_of(after, name)) | hidden[name]).all() for name in hidden)
                    if (result.to_move, result.round_number) == (after.to_move, after.round_number) and all(same):
                        yield self._deed(world, other, result)

    def _outcome(self, before: Any, move: int, after: Any) -> str:
        if self.text.outcome_text is defaults.outcome_text:
            old, new = map(self.sight.shown, (before, after))
            return ", ".join(f"{name} {' / '.join(rows)}" for name, rows in new.items() if rows != old[name])
        pairs = list(zip(*(self.sight.guesses(each, WORLDS) for each in (before, after)), strict=False))
        with suppress(Exception):  # two guesses need not fit together
            said = [self.text.outcome_text(self.setup, old, move, new) for old, new in [(before, after), *pairs]]
            return _agreed(said) if pairs else ""
        return ""


def _agreed(texts: list[str]) -> str:
    """As far as they all say the same."""
    if len(set(texts)) == 1:
        return texts[0]
    alike = takewhile(lambda words: len(set(words)) == 1, zip(*map(str.split, texts), strict=False))
    return " ".join([*(words[0] for words in alike), "..."])
