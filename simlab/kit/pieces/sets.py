"""Domains, which number the things of one sort, and sets of such things."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from simlab.errors import plain, suggest
from simlab.kit.kinds import SEAT, RowOf, Thing, Word
from simlab.kit.primitives import NONE, as_seat, count_bits, inlined, is_below, known, lowest_bit, refuse, widened

NO_SEAT = "there is no such seat. Seats count from 0, and `% self.players` goes round the table"


@dataclass(frozen=True)
class Domain:
    """A table's rows, the seats, some words, some numbers or a grid's cells."""

    kind: Any
    values: Sequence[Any]
    """The words or the numbers. For the others, every place that there is room for."""
    things: Any = field(default=None, compare=False, repr=False)
    """In plain play, the real rows, seats or cells."""

    @cached_property
    def size(self) -> int:
        return len(self.values)

    @cached_property
    def bits(self) -> int:
        return -(-self.size // 64) * 64

    @cached_property
    def is_seats(self) -> bool:
        return self.kind is SEAT

    @cached_property
    def absent(self) -> str:
        if isinstance(self.kind, RowOf):
            return f"this is no row of {self.kind.table}. If it can be kit.NONE, compare it with that first"
        among = ", ".join(self.values) if isinstance(self.kind, Word) else f"{self.values[0]} to {self.values[-1]}"
        return NO_SEAT if self.is_seats else f"only these can stand here: {among}"

    def __len__(self) -> int:
        return self.size if self.things is None else len(self.things)

    def find(self, thing: Any) -> int:
        """Its place. Where it has none, a number that is no place."""
        if isinstance(thing, str) and isinstance(self.kind, RowOf):
            names = [plain(row.name) for row in self.things]
            if plain(thing) not in names:
                raise KeyError(f"no row is called {thing!r}. {suggest(thing, [row.name for row in self.things])}")
            return names.index(plain(thing))
        thing = thing if isinstance(thing, str) else int(thing)
        return self.values.index(thing) if thing in self.values else -1

    def thing(self, number: int) -> Any:
        """At a place that is sound, or -1."""
        if self.is_seats:
            return as_seat(int(number))
        if number < 0:
            return NONE
        things = self.values if self.things is None else self.things
        return things[number] if number < len(things) else number

    @inlined
    def number(self, thing: Any) -> int:
        number = self.find(thing)
        if not is_below(number, len(self) if self.is_seats else self.size):
            raise IndexError(self.absent)
        return number

    @inlined
    def number_or_none(self, thing: Any) -> int:
        number = self.find(thing)
        if not is_below(number, self.size) and thing != NONE:
            raise ValueError(self.absent)
        return number if is_below(number, self.size) else -1

    def bit(self, thing: Any) -> int:
        return widened(1, self.bits) << self.number(thing)

    def __iter__(self) -> Iterator[Any]:
        for number in range(len(self)):
            yield self.thing(number)

    def __getitem__(self, number_or_name: Any) -> Any:
        number = self.find(number_or_name)
        number = len(self) + number_or_name if isinstance(number_or_name, int) and number_or_name < -1 else number
        if not is_below(number, len(self)):
            raise IndexError(self.absent)
        return self.thing(number)

    def __contains__(self, thing: Any) -> bool:
        return is_below(self.find(thing), len(self))

    @property
    def none(self) -> "Set":
        return Set(widened(0, self.bits), self)

    @property
    def all(self) -> "Set":
        return Set(widened((1 << self.bits) - 1, self.bits) >> self.bits - len(self) if self else self.none.bits, self)

    @inlined
    def set_of(self, things: Iterable[Any]) -> "Set":
        found = self.none
        for thing in things:
            found |= thing
        return found

    def where(self, fits: Callable[[Any], Any]) -> "Set":
        return self.set_of(thing for thing in self if fits(thing))


@known
def require_alike(one: Domain, other: Domain) -> None:
    if one != other:
        refuse(f"One of these holds {one.kind.name} and the other {other.kind.name}, from another list.")


@dataclass(frozen=True, slots=True, repr=False)
class Set(Thing):
    """Things of one domain, in its order. The other side of `|`, `&`, `-` and `^` is a set, or one thing."""

    bits: int
    of: Domain

    @inlined
    def _bits_of(self, other: Any) -> int:
        if isinstance(other, Set):
            require_alike(self.of, other.of)
            return other.bits
        return self.of.bit(other)

    def __or__(self, other: Any) -> "Set":
        return Set(self.bits | self._bits_of(other), self.of)

    def __and__(self, other: Any) -> "Set":
        return Set(self.bits & self._bits_of(other), self.of)

    def __sub__(self, other: Any) -> "Set":
        return Set(self.bits & ~self._bits_of(other), self.of)

    def __xor__(self, other: Any) -> "Set":
        return Set(self.bits ^ self._bits_of(other), self.of)

    def __bool__(self) -> bool:
        return self.bits != 0

    def __len__(self) -> int:
        return count_bits(self.bits)

    @inlined
    def __contains__(self, thing: Any) -> bool:
        number = self.of.find(thing)
        return is_below(number, self.of.size) and self.bits >> number & 1 != 0

    def __iter__(self) -> Iterator[Any]:
        left = self.bits
        while left != 0:
            yield self.of.thing(lowest_bit(left))
            left &= left - 1

    def __getitem__(self, place: int) -> Any:
        left = self.bits
        for _ in range(place + len(self) * (place < 0)):
            left &= left - 1
        if not -len(self) <= place < len(self):
            raise IndexError("the set has no such member")
        return self.of.thing(lowest_bit(left))

    def __repr__(self) -> str:
        return "{" + ", ".join(map(repr, self)) + "}"

    @property
    def first(self) -> Any:
        """NONE if it is empty."""
        return self.of.thing(lowest_bit(self.bits)) if self else NONE

    def where(self, fits: Callable[[Any], Any]) -> "Set":
        return self.of.set_of(thing for thing in self if fits(thing))

    def shifted(self, places: int) -> "Set":
        """Each member gives way to the one so many places on. Those that would pass an end are lost."""
        return Set((self.bits << places if places >= 0 else self.bits >> -places) & self.of.all.bits, self.of)


@dataclass(frozen=True, slots=True)
class Seats(Thing):
    """Some seats in a row, going round the table."""

    first: int
    count: int
    players: int

    def __len__(self) -> int:
        return self.count

    def __iter__(self) -> Iterator[int]:
        for seat in range(self.first, self.first + self.count):
            yield as_seat(seat if seat < self.players else seat - self.players)

    def __getitem__(self, place: int) -> int:
        if not -self.count <= place < self.count:
            raise IndexError(NO_SEAT)
        return as_seat((self.first + place % self.count) % self.players)

    def __contains__(self, seat: int) -> bool:
        return is_below(seat, self.players) and (seat - self.first) % self.players < self.count
