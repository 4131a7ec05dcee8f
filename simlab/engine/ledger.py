"""What one move did to the players' holdings, effect by effect.

The positions before and after a move show only net changes, so the move is made again, uncompiled, and watched
line by line. The rules keep no log for it, and so pay nothing for it in play.
"""

import sys
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from types import FrameType
from typing import Any

from simlab.engine.game_modules import module_of
from simlab.engine.records import copy_of
from simlab.engine.setup import Setup

Holdings = dict[tuple[str, str], int]
"""Amounts by their owner's name and their own."""


@dataclass(frozen=True)
class Ledger:
    """A game's `text.LEDGER`."""

    holdings: Callable[[Setup, Any], Holdings]
    causes: Mapping[Any, Callable[..., str]] = field(default_factory=dict)
    """Kernels that are an effect of their own, each with what names it from `setup`, `state` and its arguments."""
    whole: tuple[Any, ...] = ()
    """Kernels whose steps are only arithmetic, so that their net change is the effect."""
    only_gained: tuple[str, ...] = ()
    only_lost: tuple[str, ...] = ()
    """Holdings of which one direction goes without saying."""


@dataclass
class Effect:
    cause: str = ""
    changes: list[tuple[str, str, int]] = field(default_factory=list)
    """Owner, holding and amount."""


def effects_of(ledger: Ledger, setup: Setup, before: Any, move: int, chance: Any) -> list[Effect]:
    """In the order in which they happened. `before` and `chance` are left as they are."""
    watch, apply = _Watch(ledger, setup, copy_of(before)), module_of(setup.game.package, "rules", True).apply
    outer = sys.gettrace()
    sys.settrace(watch.called)
    try:
        apply(watch.state, setup.components, move, copy_of(chance))
    finally:
        sys.settrace(outer)
    return list(watch.effects())


class _Watch:
    def __init__(self, ledger: Ledger, setup: Setup, state: Any) -> None:
        self.ledger, self.setup, self.state = ledger, setup, state
        self.naming = {rule.function.__code__: name for rule, name in ledger.causes.items()}
        self.whole, self.inside_whole = {rule.function.__code__ for rule in ledger.whole}, False
        self.bytes, self.holdings = state.tobytes(), ledger.holdings(setup, state)
        self.causes = [Effect()]
        self.changes: list[tuple[Effect, str, str, int]] = []

    def called(self, frame: FrameType, event: str, value: Any) -> Any:
        if self.inside_whole or not frame.f_globals.get("__name__", "").startswith(self.setup.game.package):
            return None
        self._look()
        self.inside_whole = frame.f_code in self.whole
        if name := self.naming.get(frame.f_code):
            self.causes.append(Effect(name(**{**frame.f_locals, "setup": self.setup, "state": self.state})))
        return self._stepped

    def _stepped(self, frame: FrameType, event: str, value: Any) -> Any:
        self.inside_whole &= event != "return"
        if not self.inside_whole:
            self._look()
        if event == "return" and frame.f_code in self.naming:
            self.causes.pop()
        return self._stepped

    def _look(self) -> None:
        if (now := self.state.tobytes()) == self.bytes:
            return
        self.bytes, old, self.holdings = now, self.holdings, self.ledger.holdings(self.setup, self.state)
        for (owner, holding), amount in self.holdings.items():
            change = amount - old[owner, holding]
            unsaid = self.ledger.only_lost if change > 0 else self.ledger.only_gained
            if change and not holding.endswith(unsaid):
                self.changes.append((self.causes[-1], owner, holding, change))

    def effects(self) -> Iterator[Effect]:
        """A holding that changes twice starts another effect, unless it is one change made in steps."""
        effect, last_cause = Effect(), self.causes[0]
        for cause, owner, holding, change in self.changes:
            last = effect.changes[-1] if effect.changes and cause is last_cause else ("", "", 0)
            if last[:2] == (owner, holding) and last[2] * change > 0:
                effect.changes[-1] = owner, holding, last[2] + change
                continue
            if cause is not last_cause or any(each[:2] == (owner, holding) for each in effect.changes):
                yield from [effect] * bool(effect.changes)
                effect, last_cause = Effect(cause.cause), cause
            effect.changes.append((owner, holding, change))
        yield from [effect] * bool(effect.changes)
