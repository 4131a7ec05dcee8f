"""How a class says what is on the table, and the layout that each declaration gives."""

import copy
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from types import FunctionType
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import numpy as np

from simlab.engine.records import TAKEN, USED, array
from simlab.kit.kinds import CONFIG, NUMBER, SEAT, STATE, Word
from simlab.kit.memory import Array, Link, Packed, Scalar, Struct
from simlab.kit.pieces.sets import Set
from simlab.kit.primitives import NONE, copy_bytes, offset_of, refuse

T = TypeVar("T")
PLACE, CELLS, SITES = "place", "cell", "site"
Seat = Annotated[int, "seat"]
"""It counts from 0, and is worded from 1. So is a Place, in a row of slots."""
Place = Annotated[int, PLACE]
Cell = Annotated[Any, CELLS]
Site = Annotated[Any, SITES]
Taken = Annotated[T, TAKEN]
Used = Annotated[T, USED]
"""A card that a move takes, or uses. The card report counts it, and `impact` can bar it."""


class Declaration:
    def _laid_out(self, outline: Any, name: str, owned: bool) -> Any:
        """`owned` says that each seat has one."""
        raise NotImplementedError


@dataclass(eq=False)
class Number(Declaration):
    start: int
    code: str
    wraps: bool = False

    def _laid_out(self, outline: Any, name: str, owned: bool) -> Any:
        layout = Scalar(NUMBER, self.code, self.start or None)
        layout.wraps = self.wraps
        return layout


def small(start: int = 0) -> int:
    """From -128 to 127."""
    return Number(start, "b")  # type: ignore[return-value]


def large(start: int = 0) -> int:
    """Up to two billion, either way."""
    return Number(start, "i")  # type: ignore[return-value]


def trusted(code: str, start: int = 0) -> Any:
    """A number of the kit's own, which is known to fit."""
    return Number(start, code, wraps=True)


@dataclass(eq=False)
class OneOf(Declaration):
    among: Any

    def _laid_out(self, outline: Any, name: str, owned: bool) -> Any:
        domain = outline.domain(self.among)
        start = NONE if not isinstance(domain.kind, Word) or isinstance(self.among, Word) else domain.values[0]
        return Scalar(domain.kind, "b" if domain.size < 1 << 7 else "h", start, domain)


def one_of(*among: Any, or_none: bool = False) -> Any:
    """One of some words, at first the first unless it may be NONE. Or a row, a Seat or a Cell, at first NONE."""
    return OneOf((Word(among) if or_none else among) if isinstance(among[0], str) else among[0])


@dataclass(eq=False)
class By(Declaration):
    among: Any
    part: Any
    spare: bool = False
    room: int = 0

    def _laid_out(self, outline: Any, name: str, owned: bool) -> Any:
        domain = outline.domain(self.among)
        item = outline.layout(self.part, name, owned or domain.kind is SEAT)
        return Array([item] * max(domain.size, 2 * self.spare, self.room), domain, self.spare)


def each(part: T, spare: bool = False) -> list[T]:
    """One for each seat. With `spare`, seats at which nobody plays have one too, for an automa or a dummy."""
    return By(Seat, part, spare)  # type: ignore[return-value]


def by(among: Any, part: Any) -> Any:
    """One for each row of a table, each of some words, or each number of a range."""
    return By(among, part)


@dataclass(eq=False)
class SetOf(Declaration):
    among: Any

    def _laid_out(self, outline: Any, name: str, owned: bool) -> Any:
        domain = outline.domain(self.among)
        size = next((each for each in (1, 2, 4, 8) if domain.size <= 8 * each), 0)
        return Packed(
            Set, domain, np.dtype(f"u{size}") if size else array(np.dtype("u8"), domain.bits // 64), domain.bits
        )


def set_of(among: Any) -> Set:
    """Some rows of a table, words, numbers of a range, seats or cells. At first none."""
    return SetOf(among)  # type: ignore[return-value]


@dataclass(eq=False)
class Secret(Declaration):
    among: range

    def _laid_out(self, outline: Any, name: str, owned: bool) -> Any:
        layout: Any = Scalar(NUMBER, "h", self.among[0])
        layout.hides, layout.among, layout.owned = True, self.among, owned
        return layout


def secret(among: range) -> int:
    """A number that only its owner sees, or nobody if it has none. It starts as the first of `among`."""
    return Secret(among)  # type: ignore[return-value]


@dataclass(eq=False)
class Quiet(Declaration):
    part: Any

    def _laid_out(self, outline: Any, name: str, owned: bool) -> Any:
        layout = outline.layout(self.part, name, owned)
        layout.quiet = True
        return layout


def quiet(part: T) -> T:
    """Bookkeeping, which replays do not show and bots do not read."""
    return Quiet(part)  # type: ignore[return-value]


@dataclass(eq=False)
class Prepared(Declaration):
    part: Any
    worked_out: Callable[[Any], Any]

    def _laid_out(self, outline: Any, name: str, owned: bool) -> Any:
        outline.prepared.append(link := Link(outline.layout(self.part, name, False), CONFIG, 0, self.worked_out))
        return link


def prepared(part: Any) -> Callable[[Callable[[Any], Any]], Any]:
    """For a method that works something out from the config, once and in any Python. Rules read it as a field."""
    return lambda method: Prepared(part, method)


class Piece(Declaration):
    """A field with methods of its own. It says what its parts are, and how it starts, reads and is shown to bots."""

    _game: Any
    _outline: Any
    _name: str
    _owned: bool

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...
        def __setattr__(self, name: str, value: Any) -> None: ...

    def _parts(self, outline: Any) -> Mapping[str, Any]:
        raise NotImplementedError

    def _laid_out(self, outline: Any, name: str, owned: bool) -> Any:
        piece = copy.copy(self)
        piece._outline, piece._name, piece._owned = outline, name, owned
        own = isinstance(self, Record)
        parts = {key: outline.layout(each, key if own else name, owned) for key, each in piece._parts(outline).items()}
        layout: Any = Struct(piece, parts)
        layout.hides, layout.declared_as, piece._size = (
            getattr(piece, "seen_by", "all") != "all",
            self,
            layout.dtype.itemsize,
        )
        return layout

    def _facts(self, telling: Any) -> Iterator[tuple[str, Any]]:
        """What replays show of it: labels, each with a number, a text or a Counter of names."""
        for name, (layout, _) in self._layout.fields.items():
            if name[0] != "_":
                yield from telling.facts(name, layout, getattr(self, name))

    def _arrange(self, value: Any) -> None:
        for name, each in value.items():
            if name not in self._layout.fields:
                refuse(f"`{self._name}` has no `{name}`.")
            setattr(self, name, each)


def declared_in(holder: type, base: type) -> dict[str, Any]:
    """The class's own names, and those of the classes between it and `base`."""
    bases = [each for each in reversed(holder.__mro__) if each not in base.__mro__]
    return {name: each for own in bases for name, each in vars(own).items() if not name.startswith("__")}


def is_code(value: Any) -> bool:
    return isinstance(value, FunctionType | property | staticmethod | classmethod)


class Record(Piece):
    """Fields that belong together, such as a player's sheet, with any methods. Declare them as a rulebook does."""

    _size: int

    def _parts(self, outline: Any) -> Mapping[str, Any]:
        return {name: each for name, each in declared_in(type(self), Record).items() if not is_code(each)}

    def reset(self) -> None:
        """To how it was before `setup`."""
        at = offset_of(self)
        copy_bytes(self._game, (STATE, at), (CONFIG, self._outline.start_at + at), self._size)

    def __repr__(self) -> str:
        fields = getattr(vars(self).get("_layout"), "fields", ())
        return f"{type(self).__name__}({ ({name: getattr(self, name) for name in fields}) })"


def amount(given: Any) -> Prepared:
    """A piece's size: a number, or a function of the rulebook, as in `lambda game: game.settings.dice`."""
    return Prepared(large(), lambda piece: given(piece._game) if callable(given) else given)
