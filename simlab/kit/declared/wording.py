"""A declared game in words: its moves, what they change, and its positions, whole or as one seat sees them."""

import itertools
import re
from collections import Counter
from collections.abc import Collection, Iterator
from typing import Any

from simlab.engine.moves import FIELD, FIELD_BITS
from simlab.engine.records import NONE
from simlab.engine.setup import Setup
from simlab.kit.declared.meanings import TRUTH, Array, Bag, Items, RowOf, Word, item_of, of_field
from simlab.kit.declared.numbering import Argument
from simlab.kit.declared.outline import SPARE, Outline, part_of
from simlab.kit.declared.rulebook import SEAT, Secret

PASS = "pass"
Place = tuple[str, int]
"""A field, and its owner or NONE."""


class Wording:
    def __init__(self, outline: Outline, arguments: dict[str, list[Argument]]) -> None:
        self.outline, self.kinds = outline, [*arguments.items(), (PASS, [])]

    def move_words(self, setup: Setup, state: Any, move: int, secrets: Collection[str] = ()) -> str:
        """As a test or a script names it: `buy Gold`. The cards among `secrets` are not named."""
        (kind, arguments), words = self.kinds[move & FIELD], []
        for place, argument in enumerate(arguments, 1):
            at = move >> FIELD_BITS * place & FIELD
            value = self.value(setup, argument.meaning, argument.values[at] if argument.values else at)
            value = "a card" if value in secrets else value
            words.append(f"seat {at + 1}" if argument.meaning == SEAT else _said(value))
        return " ".join([_spaced(kind), ", ".join(words)]).strip()

    def every_move(self, setup: Setup) -> Iterator[int]:
        for number, (_, arguments) in enumerate(self.kinds):
            for places in itertools.product(*(range(_count(setup, each)) for each in arguments)):
                yield number + sum(at << FIELD_BITS * place for place, at in enumerate(places, 1))

    def move_text(self, setup: Setup, state: Any, move: int, secrets: Collection[str] = ()) -> str:
        verb, *rest = self.move_words(setup, state, move, secrets).split(" ", 1)
        does = re.sub(r"(?<=[^aeiou])y$", "ie", verb) + "e" * verb.endswith(("s", "sh", "ch", "x", "o")) + "s"
        return " ".join([f"Seat {state.to_move + 1}", does, *rest])

    def outcome_text(self, setup: Setup, before: Any, move: int, after: Any) -> str:
        return self.changes(setup, before, after, NONE)

    def move_seen(self, setup: Setup, before: Any, move: int, after: Any, seat: int) -> str:
        """Another seat's move names no card that moved only where `seat` cannot see."""
        moved: dict[bool, set[str]] = {True: set(), False: set()}
        for place in filter(self._is_bag, self._places(setup)):
            old, new = (Counter(self._read(setup, state, place)) for state in (before, after))
            moved[self._sees(seat, place)].update(old - new, new - old)
        return self.move_text(setup, before, move, () if before.to_move == seat else moved[False] - moved[True])

    def position_text(self, setup: Setup, state: Any) -> str:
        return "\n".join(self.describe_position(state, setup, NONE))

    def describe_position(self, state: Any, setup: Setup, seat: int) -> list[str]:
        """As `seat` sees it. NONE sees all."""
        lines: dict[int, list[str]] = {}
        for place in self._places(setup):
            lines.setdefault(place[1], []).append(f"{_spaced(place[0])}: {self._shown(setup, state, place, seat)}")
        shared = [line[0].upper() + line[1:] for line in lines.pop(NONE, [])]
        return shared + [f"Seat {owner + 1}: {'; '.join(parts)}" for owner, parts in lines.items()]

    def value(self, setup: Setup, meaning: Any, stored: Any) -> Any:
        """In plain Python: names for rows and words, and a list for whatever holds several things."""
        if isinstance(meaning, Bag):
            rows = setup.config.tables[meaning.table]
            return [row.name for row, copies in zip(rows, stored["copies"], strict=False) for _ in range(copies)]
        if isinstance(meaning, Array | Items):
            parts = (
                stored["items"][: stored["total"]]
                if isinstance(meaning, Items)
                else stored[: meaning.length or setup.players]
            )
            return [self.value(setup, item_of(meaning), part) for part in parts]
        if isinstance(meaning, RowOf | Word):
            names = self.names(setup, meaning)
            return names[stored] if 0 <= stored < len(names) else None
        return bool(stored) if meaning == TRUTH else getattr(stored, "item", lambda: stored)()

    def names(self, setup: Setup, meaning: RowOf | Word) -> list[str]:
        return (
            self.outline.words
            if isinstance(meaning, Word)
            else [row.name for row in setup.config.tables[meaning.table]]
        )

    def _places(self, setup: Setup) -> Iterator[Place]:
        for name in self.outline.fields:
            if name != SPARE:
                yield from (
                    (name, owner) for owner in (range(setup.players) if self.outline.is_owned(name) else [NONE])
                )

    def _read(self, setup: Setup, state: Any, place: Place) -> Any:
        name, owner = place
        meaning = of_field(part_of(self.outline.fields[name]), self.outline)
        value = self.value(setup, meaning, state[name] if owner == NONE else state[name][owner])
        return value if meaning != SEAT else None if value == NONE else f"seat {value + 1}"

    def _sees(self, seat: int, place: Place) -> bool:
        field = part_of(self.outline.fields[place[0]])
        seer = "owner" if isinstance(field, Secret) else getattr(field, "seen_by", "all")
        return seat == NONE or seer == "all" or (seer == "owner" and place[1] == seat)

    def _is_bag(self, place: Place) -> bool:
        return isinstance(of_field(part_of(self.outline.fields[place[0]]), self.outline), Bag)

    def _shown(self, setup: Setup, state: Any, place: Place, seat: int) -> str:
        value = self._read(setup, state, place)
        if not self._sees(seat, place):
            return (f"{len(value)} unseen" if value else "empty") if self._is_bag(place) else "unseen"
        return (_counted(Counter(value)) or "empty") if self._is_bag(place) else _said(value)

    def changes(self, setup: Setup, before: Any, after: Any, seat: int) -> str:
        """Of a zone that `seat` cannot see, only the count."""
        told = []
        for place in self._places(setup):
            old, new = (self._read(setup, state, place) for state in (before, after))
            name, owner = place
            whose = "" if owner in (NONE, before.to_move) else f"seat {owner + 1}'s "
            if self._sees(seat, place) and old != new:
                told.append(f"{whose}{_spaced(name)} {self._change(place, old, new)}")
            elif self._is_bag(place) and len(old) != len(new):
                told.append(f"{whose}{_spaced(name)} {self._shown(setup, after, place, seat)}")
        return "; ".join(told)

    def _change(self, place: Place, old: Any, new: Any) -> str:
        if self._is_bag(place):
            gains, losses = Counter(new) - Counter(old), Counter(old) - Counter(new)
            if not new or len(gains) + len(losses) > len(set(new)) > 1:
                return f"now {_counted(Counter(new)) or 'empty'}"
            return " and ".join(
                f"{verb} {_counted(each)}" for verb, each in (("gets", gains), ("loses", losses)) if each
            )
        if isinstance(new, list) and len(new) == len(old):
            return ", ".join(f"[{at}] {_said(now)}" for at, now in enumerate(new) if now != old[at])
        return _said(new)


def _count(setup: Setup, argument: Argument) -> int:
    if isinstance(argument.meaning, RowOf):
        return len(setup.config.tables[argument.meaning.table])
    return len(argument.values) or setup.players


def _spaced(name: str) -> str:
    return name.replace("_", " ").strip()


def _counted(things: Counter[str]) -> str:
    return ", ".join(name if copies == 1 else f"{name} x{copies}" for name, copies in things.items())


def _said(value: Any) -> str:
    if isinstance(value, list):
        return (" / " if value and isinstance(value[0], list) else " ").join(map(_said, value)) or "empty"
    if isinstance(value, bool | None):
        return {True: "yes", False: "no", None: "none"}[value]
    return f"{value:g}" if isinstance(value, float) else str(value)
