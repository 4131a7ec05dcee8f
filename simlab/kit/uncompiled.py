"""A game played by the designer's own methods, as plain Python."""

import functools
import inspect
from collections.abc import Callable
from types import TracebackType
from typing import Any

import numpy as np

from simlab.engine.records import MAX_STATE_BYTES, MOVES, SCORES, blank, copy_of
from simlab.engine.replay import Said
from simlab.engine.setup import Setup
from simlab.kit import entries
from simlab.kit.kinds import CHANCE, OUT, RowOf
from simlab.kit.lowering.source import is_kits
from simlab.kit.memory import memory_of
from simlab.kit.primitives import until_it_waits

__tracebackhide__ = True
_PYTHONS_OWN = ("unused_bytes", "_top", "_stack")
"""Plain rules keep their place in Python's stack."""
_OUT = np.dtype([("listed", MOVES), ("spare", "u1", MAX_STATE_BYTES)])


class InTheRules:
    """Within it, a traceback keeps only the designer's lines."""

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: Any, error: Any, step: TracebackType | None) -> None:
        while step and (inner := step.tb_next):
            if is_kits(inner.tb_frame.f_code.co_filename):
                step.tb_next = inner.tb_next
            else:
                step = inner


class Plain:
    def __init__(self, rules: Any, setup: Setup, header: Any, chance: Any) -> None:
        """`header` is a state that has not been set up."""
        self.outline, self.state, self.chance, self._out = rules.outline, copy_of(header), copy_of(chance), blank(_OUT)
        self.game = game = rules.contents(setup).view(memory_of(self.state))
        game._memory |= {CHANCE: memory_of(self.chance), OUT: memory_of(self._out)}
        self.said: list[Said] = []
        """During the latest move."""
        game._said = lambda words, to: self.said.append(Said(words, to, copy_of(self.state)))
        for function in rules.program.take_names:
            if self.outline.methods.get(function.__name__) is function:
                vars(game)[function.__name__] = _taking_names(rules.program, function, game)

    def set_up(self) -> None:
        with InTheRules():
            entries.setup(self.game)

    def legal_moves(self) -> list[int]:
        self._out["listed"]["count"] = 0
        with InTheRules():
            entries.legal_moves(self.game)
        return self._out["listed"]["move"][: self._out["listed"]["count"]].tolist()

    def apply(self, move: int) -> None:
        self.said = []
        with InTheRules():
            entries.apply(self.game, move)

    def start(self, rule: Callable[[Any], Any]) -> None:
        """Go on from this rule, and not from the one that waits."""
        if self.outline.waits:
            self.game._top = 0
        with InTheRules():
            until_it_waits(self.game, rule)
            entries.settle(self.game, -1)

    def scores(self) -> Any:
        self.game._memory[OUT][: SCORES.itemsize] = bytes(SCORES.itemsize)
        with InTheRules():
            entries.score(self.game)
        memory_of(scores := blank(SCORES))[:] = self.game._memory[OUT][: SCORES.itemsize]
        return scores

    def differs_from(self, state: Any) -> list[str]:
        """The fields in which a compiled game's state does."""
        own, other = self.state.tobytes(), state.tobytes()
        spans = {name: slice(*layout.home) for name, (layout, _) in self.outline.state.fields.items()}
        return [name for name, span in spans.items() if own[span] != other[span] and name not in _PYTHONS_OWN]


def _taking_names(program: Any, function: Any, game: Any) -> Any:
    """A name stands for its row wherever an annotation says that a row is wanted."""

    def as_row(name: str, value: Any) -> Any:
        wanted = program.annotated(function, name)
        return getattr(game, wanted.table)[value] if isinstance(wanted, RowOf) and isinstance(value, str) else value

    @functools.wraps(function)
    def method(*arguments: Any, **named: Any) -> Any:
        bound = inspect.signature(function).bind(game, *arguments, **named)
        bound.apply_defaults()
        return as_row("return", function(**{name: as_row(name, each) for name, each in bound.arguments.items()}))

    return method
