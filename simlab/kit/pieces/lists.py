"""A list that grows, a track, and a counter for the report."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from simlab.kit.declarations import Declaration, OneOf, Piece, amount, trusted
from simlab.kit.kinds import Word
from simlab.kit.memory import NO_ITEM, place_in
from simlab.kit.primitives import NONE, inlined


@dataclass(eq=False, repr=False)
class ShortList(Piece):
    """Up to `most` things in order: numbers, rows, words, seats, cells or records."""

    most: int
    of: Any = None

    def _parts(self, outline: Any) -> Mapping[str, Any]:
        self._holds_records = isinstance(self.of, Piece)
        item = (
            self.of
            if isinstance(self.of, Declaration | int | float)
            else -1
            if self.of is None
            else OneOf(Word(self.of) if isinstance(self.of, tuple) else self.of)
        )
        self._blank = NONE if isinstance(item, OneOf) or self.of is None else 0
        self._clears = not isinstance(item, Declaration) or isinstance(item, OneOf)
        return {"items": [item] * self.most, "total": trusted("h")}

    def __len__(self) -> int:
        return int(self.total)

    def __iter__(self) -> Iterator[Any]:
        place = 0
        while place < self.total:
            yield self.items.at(place)
            place += 1

    def __getitem__(self, place: int) -> Any:
        return self.items.at(place_in(self.total, place))

    def __setitem__(self, place: int, item: Any) -> None:
        self.items.set_at(place_in(self.total, place), item)

    def __contains__(self, item: Any) -> bool:
        return any(each == item for each in self)

    def __repr__(self) -> str:
        return repr(list(self))

    def count(self, item: Any) -> int:
        return sum(each == item for each in self)

    def index(self, item: Any) -> int:
        for place, each in enumerate(self):
            if each == item:
                return place
        raise ValueError(NO_ITEM)

    def append(self, item: Any = None) -> Any:
        """A list of records takes no item: it gives the new record, to be filled in."""
        if self.total == self.most:
            raise ValueError(f"`{self._name}` is full, at {self.most}. Declare a longer ShortList")
        if item is not None:
            self.items.set_at(self.total, item)
        self.total += 1
        return self.items.at(self.total - 1) if self._holds_records else None

    def insert(self, place: int, item: Any) -> None:
        place = min(max(place + self.total if place < 0 else place, 0), self.total)
        self.append(item)
        for later in range(self.total - 1, place, -1):
            self.items.set_at(later, self.items.at(later - 1))
        self.items.set_at(place, item)

    def pop(self, place: int = -1) -> Any:
        place = place_in(self.total, place)
        item = self.items.at(place)
        self.total -= 1
        if self._holds_records:
            if place != self.total:
                raise ValueError("only the last of a list of records can be taken off")
            return item.reset()
        for later in range(place, self.total):
            self.items.set_at(later, self.items.at(later + 1))
        if self._clears:
            self.items.set_at(self.total, self._blank)
        return item

    @inlined
    def remove(self, item: Any) -> None:
        self.pop(self.index(item))

    def clear(self) -> None:
        while self.total:
            self.pop()

    def _options(self) -> Iterator[Any]:
        for place, item in enumerate(self):
            if self.index(item) == place:
                yield item

    def _arrange(self, items: Any) -> None:
        items = list(items)
        while len(self) and self._region != "config":
            self.pop()
        self.total = 0
        for item in items:
            self.append(item)

    def _facts(self, telling: Any) -> Iterator[tuple[str, Any]]:
        yield "", " ".join(telling.in_brief(self.items.layout.item, each) for each in self) or "empty"


@dataclass(eq=False, repr=False)
class Track(Piece):
    """A marker on the spaces from 0 to `last`. It stops at the ends, unless the track is a `loop`."""

    last: Any
    loop: bool = False

    def _parts(self, outline: Any) -> Mapping[str, Any]:
        return {"space": 0, "_last": amount(self.last)}

    def advance(self, steps: int) -> range:
        """Back, if `steps` is below zero. Gives the spaces that it enters. On a loop they count on past the last."""
        start: int = self.space  # type: ignore[has-type]
        end = start + steps if self.loop else min(max(start + steps, 0), self._last)
        self.space = end % (self._last + 1) if self.loop else end
        way = 1 if steps >= 0 else -1
        return range(start + way, end + way, way)

    @property
    def at_end(self) -> bool:
        return bool(self.space == self._last)

    def __repr__(self) -> str:
        return f"Track at {self.space}"

    def _arrange(self, space: int) -> None:
        self.space = space

    def _facts(self, telling: Any) -> Iterator[tuple[str, Any]]:
        yield "", self.space


class Counter(Piece):
    """Something that the report counts for each seat. Rules add to it, and cannot read it."""

    def _parts(self, outline: Any) -> Mapping[str, Any]:
        self._number = len(outline.counters)
        outline.counters.append(self._name.strip("_"))
        return {}

    @inlined
    def add(self, count: int = 1, seat: int | None = None) -> None:
        game = self._game
        game.log.counters[game.to_move if seat is None else seat][self._number] += count


@dataclass(eq=False, repr=False)
class Counters(Piece):
    """A Counter for each of some words, which are their names in the report."""

    of: Any

    def _parts(self, outline: Any) -> Mapping[str, Any]:
        self._first, self.of = len(outline.counters), outline.domain(self.of)
        outline.counters += self.of.values
        return {}

    @inlined
    def add(self, word: str, count: int = 1, seat: int | None = None) -> None:
        game = self._game
        game.log.counters[game.to_move if seat is None else seat][self._first + self.of.number(word)] += count
