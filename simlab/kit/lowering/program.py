"""All of one game's rules as typed steps, and what was found out on the way."""

import sys
from contextlib import suppress
from functools import cache
from typing import Any, get_type_hints

from simlab.engine.inputs import MAX_ASPECTS
from simlab.errors import BadInput
from simlab.garbage import garbage_kept
from simlab.kit import kinds as k
from simlab.kit.lowering import primitives  # noqa: F401 (it fills the table of lowered functions)
from simlab.kit.lowering.calls import Calls
from simlab.kit.lowering.scopes import Again
from simlab.kit.lowering.steps import CHANGES, DRAWS, WAITS, Function, Place
from simlab.kit.memory import Array
from simlab.kit.pieces.sets import Domain
from simlab.kit.primitives import Refusal

FIRST_FAULT, LINE_SHIFT = 2, 14
"""A function gives back 0, 1 if it waits, or a fault: the number of its message, and above that of its line."""
TOO_DEEP = "too many rules wait or call themselves, one within another. Use a loop, or raise `stack=` in kit.declare"
DEEP_STACK = 20_000
"""Lowering a rule goes through a few dozen of Python's frames for each call that it follows."""


class Relearn(Exception):
    """A kind has turned out wider than the functions so far took it to be."""


class Program:
    MOST_WAYS = 8

    def __init__(self, outline: Any, entries: dict[str, tuple[Any, ...]]) -> None:
        """Each entry is a function of the game, and the kinds of its further arguments."""
        self.outline, self.is_shipped = outline, outline.is_shipped
        self.picks: dict[Any, Any] = {}
        self.annotated = cache(self._annotated)
        sys.setrecursionlimit(max(sys.getrecursionlimit(), DEEP_STACK))
        with garbage_kept():
            while True:
                with suppress(Relearn):
                    self._lower(entries)
                    break
        for listing, place in self.listings:
            for deed in (CHANGES, DRAWS, WAITS):
                self.forbid(listing, deed, "Listing the moves may only look. Do this before, or in the move.", place)

    def _lower(self, entries: dict[str, tuple[Any, ...]]) -> None:
        self.place = self.outline.place
        """The designer's latest line, for a fault that shows within the kit."""
        self.functions: dict[Any, Function] = {}
        self.listings: list[tuple[Function, Place]] = []
        self.messages: dict[tuple[type, str], int] = {}
        self.lines: dict[Place, int] = {None: 0}
        self.named: dict[tuple[str, str], Place] = {}
        """The rows that the rules call by name."""
        self.aspects: dict[tuple[str, Domain | None, int, Domain | None], int] = {}
        self.take_names: set[Any] = set()
        """Functions that are given a row by its name."""
        self.too_deep = self.status(RecursionError, TOO_DEEP, None)
        self._tags: dict[Any, int] = {}
        game = k.Ref((self.outline.state,), k.STATE)
        self.entries = {
            name: self.function_for(function, dict(zip(function.__code__.co_varnames, (game, *kinds), strict=False)))
            for name, (function, *kinds) in entries.items()
        }

    def function_for(self, source: Any, kinds: dict[str, Any], place: Place = None) -> Function:
        if (key := (source, *kinds.values())) in self.functions:
            return self.functions[key]
        function = self.functions[key] = Function(len(self.functions), source.__name__)
        outer, self.place, carried = self.place, place or self.place, set[Any]()
        while function.is_open:
            for written in (function.steps, function.types, function.calls, function.does):
                written.clear()
            with suppress(Again):
                Calls(self, function, carried).write_function(source, kinds)
                function.is_open = False
        self.place = outer
        return function

    def forms_of(self, source: Any) -> list[Function]:
        return [function for key, function in self.functions.items() if key[0] is source]

    def forbid(self, function: Function, deed: str, message: str, otherwise: Place = None) -> None:
        if found := function.first_to(deed):
            file, line = found[0] or otherwise or self.outline.place
            raise BadInput(f"{file}, line {line}: {message}")

    def _annotated(self, function: Any, name: str) -> Any:
        """None where the annotation says nothing that lowering can use."""
        with suppress(Exception):
            holder = type("", (), {"__annotations__": {name: function.__annotations__[name]}})
            return self.outline.kind_of_hint(get_type_hints(holder, function.__globals__, include_extras=True)[name])
        return None

    def line_of(self, place: Place) -> int:
        return self.lines.setdefault(place, len(self.lines)) << LINE_SHIFT

    def status(self, error: type, message: str, place: Place) -> int:
        return FIRST_FAULT + self.messages.setdefault((error, message), len(self.messages)) + self.line_of(place)

    def access(self, layout: Any, region: str) -> tuple[str, str, int, int]:
        """The region, how the number is stored, its bytes, and a tag that no other field's bytes have."""
        leaf = layout.item if isinstance(layout, Array) else layout
        sort = layout.dtype.kind if layout.dtype.kind in "if" else "u"
        return region, sort, layout.dtype.itemsize, self._tags.setdefault(leaf, len(self._tags))

    def place_of_name(self, table: str, name: str, place: Place) -> int:
        self.named.setdefault((table, name), place)
        if len(self.named) > (most := self.outline.config.fields["_named"][0].length):
            raise Refusal(f"Rules may call {most} rows by name. Tell the others apart by a column.")
        return list(self.named).index((table, name))

    def domain_of(self, kind: Any) -> Domain | None:
        if words := k.words_in(kind):
            return self.outline.domain(words)
        return self.outline.domain(kind) if isinstance(kind, k.RowOf) or kind in (k.TRUTH, k.CELL) else None

    def aspect(self, label: str, domain: Domain | None, ways: int, among: Domain | None) -> int:
        """`among` has the ways. A word that is written out is the only one of its domain, so it is told apart here."""
        if self.aspects.setdefault((label, domain, ways, among), len(self.aspects)) >= MAX_ASPECTS:
            raise Refusal(f"The bots can be given {MAX_ASPECTS} hints and pieces to look at. Leave out some hints.")
        return self.aspects[label, domain, ways, among]

    def note_pick(self, subject: Any, kind: Any) -> None:
        """What a `choose` is among, or what a question is about, is known only from all the places that say."""
        kind = k.Word(k.words_in(kind)) if isinstance(kind, k.Text) else k.NUMBER if kind is k.MAYBE else kind
        was = self.picks.get(subject)
        now = kind if was is None else subject.widened(was, kind)
        if now != was:
            self.picks[subject] = now
            if subject.is_among(self.outline, now) and (was is not None or subject.is_guessed):
                raise Relearn
