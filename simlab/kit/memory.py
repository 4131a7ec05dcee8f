"""Where each field lies, and the objects through which plain Python reads and writes it there.

Plain and compiled rules share these bytes, so the two can be compared, and either can be put in words.
"""

import ctypes
import struct
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from simlab.engine.records import FLAG, I8, address_of, array
from simlab.kit.kinds import FRACTION, STATE, TRUTH
from simlab.kit.pieces.sets import Domain
from simlab.kit.primitives import NONE, inlined, is_below

NO_ITEM = "the list has no such item"


def memory_of(record: Any) -> Any:
    """A record's own bytes, to write to."""
    memory: Any = (ctypes.c_char * record.dtype.itemsize).from_address(address_of(record))
    memory.owner = record
    return memoryview(memory).cast("B")


class Layout:
    dtype: np.dtype
    start: Any = None
    called = "a number"
    name = ""
    """Of the field, for messages."""
    home = (0, 0)
    """The bytes of the rulebook's field that it is a part of."""
    quiet = False
    """Whether replays and bots pass it over."""

    def get(self, game: Any, region: str, at: int) -> Any:
        raise NotImplementedError

    def put(self, game: Any, region: str, at: int, value: Any) -> None:
        raise NotImplementedError

    def begin(self, game: Any, region: str, at: int, owner: int) -> None:
        """Give it the value that it starts a game with."""
        if self.start is not None:
            self.put(game, region, at, self.start)

    def within(self) -> Iterator["Layout"]:
        yield self


class Scalar(Layout):
    """With a domain, it keeps a thing's place there."""

    def __init__(self, kind: Any, code: str, start: Any = None, domain: Domain | None = None) -> None:
        self.kind, self.code, self.start, self.domain = kind, code, start, domain
        self.dtype, self._packing = np.dtype(code), struct.Struct(f"={code}")
        self.wraps = False
        """Whether a number that does not fit is cut to size, as the kit's own can be trusted to fit."""
        self.fixed = ""
        """Why the rules may not set it."""
        self.strict = self.holds_seats = False
        """Whether it cannot be NONE; and whether, though a plain number, the rules use it as a seat."""

    @property
    def misfit(self) -> str:
        least, most = np.iinfo(self.dtype).min, np.iinfo(self.dtype).max
        wider = "Cap it" + ", or declare it with kit.large()" * (most < 1 << 20)
        return f"the number does not fit `{self.name}`, which holds {least:,} to {most:,}. {wider}"

    def get(self, game: Any, region: str, at: int) -> Any:
        (number,) = self._packing.unpack_from(game._memory[region], at)
        return bool(number) if self.kind is TRUTH else game._bound(self.domain).thing(number) if self.domain else number

    def put(self, game: Any, region: str, at: int, value: Any) -> None:
        if self.domain:
            domain = game._bound(self.domain)
            value = domain.number(value) if self.strict else domain.number_or_none(NONE if value is None else value)
        elif self.wraps:
            value = np.int64(value).astype(self.dtype)
        try:
            self._packing.pack_into(game._memory[region], at, float(value) if self.kind is FRACTION else value)
        except struct.error:
            raise OverflowError(self.misfit) from None


class Packed(Layout):
    """A `Thing` of some bits and a domain, such as a set."""

    def __init__(self, thing: Any, domain: Domain, dtype: np.dtype, bits: int) -> None:
        self.thing, self.domain, self.dtype, self.bits = thing, domain, dtype, bits

    def get(self, game: Any, region: str, at: int) -> Any:
        bits = int.from_bytes(game._memory[region][at : at + self.dtype.itemsize], "little")
        return self.thing(bits, game._bound(self.domain))

    def put(self, game: Any, region: str, at: int, value: Any) -> None:
        domain = game._bound(self.domain)
        if not isinstance(value, self.thing):
            value = self.thing.of_list(domain, value) if hasattr(self.thing, "of_list") else domain.set_of(value)
        game._memory[region][at : at + self.dtype.itemsize] = value.bits.to_bytes(self.dtype.itemsize, "little")


class Array(Layout):
    """With a domain, it is indexed by those things."""

    called = "a list"

    def __init__(self, items: list[Any], domain: Domain | None = None, spare: bool = False) -> None:
        self.item, self.items, self.domain, self.length, self.spare = items[0], items, domain, len(items), spare
        kind = self.item.dtype
        self.dtype = array(I8 if kind == FLAG else kind.base, self.length, *kind.shape)  # Numba has no arrays of flags
        self.is_by_seat = bool(domain is not None and domain.is_seats)
        self.indexed_by: Any = domain and domain.kind
        """Where it has no domain, lowering finds out whether seats or rows index it."""

    def get(self, game: Any, region: str, at: int) -> Any:
        return List(self, game, region, at)

    @cached_property
    def blank(self) -> bool:
        leaves = {leaf for item in set(self.items) for leaf in item.within()}
        return not any(isinstance(each, Struct) or each.start is not None for each in leaves)

    def put(self, game: Any, region: str, at: int, value: Any) -> None:
        items = self.get(game, region, at)
        if isinstance(value, Mapping):
            for key, each in value.items():
                items[key] = each
            return
        if len(value := list(value)) > self.length:
            raise ValueError(f"`{self.name}` has room for {self.length}, not {len(value)}")
        for place, each in enumerate(value):
            self.item.put(game, region, at + place * self.item.dtype.itemsize, each)

    def begin(self, game: Any, region: str, at: int, owner: int) -> None:
        for place, item in enumerate(self.items if not self.blank else ()):
            item.begin(game, region, at + place * item.dtype.itemsize, place if self.is_by_seat else owner)

    def within(self) -> Iterator[Layout]:
        yield self
        yield from self.item.within()


class List:
    """A field that is a list. It keeps its length."""

    def __init__(self, layout: Array, game: Any, region: str, at: int) -> None:
        self.layout, self._game, self._region, self._at = layout, game, region, at
        self._domain = layout.domain and game._bound(layout.domain)
        self._views: dict[int, Any] = {}

    def memory(self) -> Any:
        return self._game._memory[self._region][self._at : self._at + self.layout.dtype.itemsize]

    def _place(self, index: Any) -> int:
        if self._domain is not None and not self.layout.spare:
            return int(self._domain.number(index))
        if index is NONE or not -self.layout.length * (self._domain is None) <= index < self.layout.length:
            raise IndexError(NO_ITEM)
        return int(index % self.layout.length)

    def at(self, place: int) -> Any:
        """By its place, which the caller knows to be sound."""
        if place in self._views:
            return self._views[place]
        item = self.layout.item
        found = item.get(self._game, self._region, self._at + place * item.dtype.itemsize)
        return self._views.setdefault(place, found) if isinstance(item, Array | Struct) else found

    def set_at(self, place: int, value: Any) -> None:
        self.layout.item.put(self._game, self._region, self._at + place * self.layout.item.dtype.itemsize, value)

    def __getitem__(self, index: Any) -> Any:
        return self.at(self._place(index))

    def __setitem__(self, index: Any, value: Any) -> None:
        self.set_at(self._place(index), value)

    def __len__(self) -> int:
        return self.layout.length if self._domain is None else len(self._domain)

    def __eq__(self, other: Any) -> bool:
        return list(self) == other

    def __repr__(self) -> str:
        return repr(list(self))

    def __iter__(self) -> Iterator[Any]:
        for place in range(len(self)):
            yield self.at(place)

    def __contains__(self, thing: Any) -> bool:
        return any(each == thing for each in self)

    def count(self, thing: Any) -> int:
        return sum(each == thing for each in self)

    def index(self, thing: Any) -> int:
        for place in range(len(self)):
            if self.at(place) == thing:
                return place
        raise ValueError(NO_ITEM)

    def fill(self, value: Any) -> None:
        for place in range(len(self)):
            self.set_at(place, value)


@inlined
def place_in(length: int, index: int) -> int:
    """As in Python, -1 is the last."""
    if not is_below(index + length, 2 * length):
        raise IndexError(NO_ITEM)
    return index + length if index < 0 else index


@dataclass
class Link:
    """A field that lies elsewhere than its record. One in the config is worked out from it, once."""

    layout: Any
    region: str
    offset: int = 0
    worked_out: Callable[[Any], Any] | None = None


class Struct(Layout):
    """A record or a piece. Its `declaration` has its methods, and all that is known of it before play."""

    def __init__(self, declaration: Any, fields: Mapping[str, Any]) -> None:
        self.declaration, self.called = declaration, f"a {type(declaration).__name__}"
        self.links = {name: each for name, each in fields.items() if isinstance(each, Link)}
        own = {name: each for name, each in fields.items() if name not in self.links}
        self.dtype = np.dtype([(name, each.dtype) for name, each in own.items()] or [("_", I8)], align=True)
        self.fields = {name: (each, dict(self.dtype.fields or ())[name][1]) for name, each in own.items()}

    @cached_property
    def _view(self) -> type:
        members = {name: _Field(name, *each) for name, each in self.fields.items()}
        members |= {name: _Linked(name, each) for name, each in self.links.items()}  # type: ignore[misc]
        return type(type(self.declaration).__name__, (type(self.declaration),), members)

    def get(self, game: Any, region: str, at: int) -> Any:
        view: Any = object.__new__(self._view)
        vars(view).update(
            vars(self.declaration), _game=view if game is None else game, _region=region, _at=at, _layout=self
        )
        for name, each in vars(self.declaration).items() if game is not None else ():
            if isinstance(each, Domain):
                vars(view)[name] = game._bound(each)
        return view

    def put(self, game: Any, region: str, at: int, value: Any) -> None:
        self.get(game, region, at)._arrange(value)

    def begin(self, game: Any, region: str, at: int, owner: int) -> None:
        for layout, offset in self.fields.values():
            layout.begin(game, region, at + offset, owner)
        if region == STATE and hasattr(self.declaration, "_begin"):
            self.get(game, region, at)._begin(owner)

    def within(self) -> Iterator[Layout]:
        yield self
        for layout, _ in self.fields.values():
            yield from layout.within()


class _Field:
    def __init__(self, name: str, layout: Layout, offset: int) -> None:
        self.name, self.layout, self.offset = name, layout, offset
        self.kept = isinstance(layout, Array | Struct)

    def __get__(self, view: Any, owner: Any = None) -> Any:
        if not self.kept:
            return self.layout.get(view._game, view._region, view._at + self.offset)
        if self.name not in vars(view):
            vars(view)[self.name] = self.layout.get(view._game, view._region, view._at + self.offset)
        return vars(view)[self.name]

    def __set__(self, view: Any, value: Any) -> None:
        self.layout.put(view._game, view._region, view._at + self.offset, value)


class _Linked:
    def __init__(self, name: str, link: Link) -> None:
        self.name, self.link = name, link

    def __get__(self, view: Any, owner: Any = None) -> Any:
        link, game = self.link, view._game
        if link.worked_out and id(link) not in game._worked_out:
            link.layout.begin(game, link.region, link.offset, NONE)
            link.layout.put(game, link.region, link.offset, link.worked_out(view))
            game._worked_out.add(id(link))
        vars(view)[self.name] = link.layout.get(game, link.region, link.offset)
        return vars(view)[self.name]
