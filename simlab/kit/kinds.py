"""What a value in the rules is. Compiled, each kind is a few machine numbers, its `parts`."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

WORD, FLOAT = "i64", "double"
STATE, CONFIG, CHANCE, OUT = REGIONS = ("state", "config", "chance", "out")
"""The four blocks of memory that rules reach. The last takes their answer: moves, scores or notes."""


class Kind:
    parts: tuple[str, ...] = (WORD,)


@dataclass(frozen=True, eq=False)
class Simple(Kind):
    name: str
    parts: tuple[str, ...] = (WORD,)

    def __reduce__(self) -> str:
        """There is one of each."""
        return next(name for name, each in globals().items() if each is self)


NUMBER, TRUTH, SEAT = Simple("a number"), Simple("true or false"), Simple("a seat")
CELL, SITE = Simple("a cell"), Simple("a site")
MAYBE = Simple("a number or kit.NONE")
ANSWER = Simple("true, false or kit.NONE")
FRACTION = Simple("a fraction", (FLOAT,))
NOTHING, VOID = Simple("kit.NONE", ()), Simple("None", ())


@dataclass(frozen=True)
class RowOf(Kind):
    table: str

    @property
    def name(self) -> str:
        return f"a row of {self.table}"


@dataclass(frozen=True)
class Word(Kind):
    among: tuple[str, ...]
    name = "a word"


@dataclass(frozen=True)
class Text(Kind):
    """As it stands in the source. It may turn out to be a word, or a row's name."""

    text: str
    parts, name = (), "a word"


@dataclass(frozen=True)
class Mask(Kind):
    bits: int
    name = "a mask"

    @cached_property
    def parts(self) -> tuple[str, ...]:  # type: ignore[override]
        return (f"i{self.bits}",)


@dataclass(frozen=True)
class Bundle(Kind):
    """A tuple, a range, a bound method or a `Thing`, kept member by member."""

    of: type
    members: tuple[Any, ...]

    @cached_property
    def parts(self) -> tuple[str, ...]:  # type: ignore[override]
        return tuple(part for member in self.members for part in member.parts)

    @property
    def name(self) -> str:
        return f"a {self.of.__name__.lower()}"


class Static(Kind):
    """A Python object that is known before the game is played."""

    parts = ()

    def __init__(self, value: Any) -> None:
        self.value, self.name = value, f"a {type(value).__name__}"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Static) and other.value is self.value

    def __hash__(self) -> int:
        return id(self.value)


@dataclass(frozen=True)
class Ref(Kind):
    """Where a list, a record or a piece lies, from the start of its region. It may be any of several layouts."""

    layouts: tuple[Any, ...]
    region: str

    @property
    def name(self) -> str:
        return str(self.layouts[0].called)


class Thing:
    """The base of the kit's values that have several members. Each is a frozen dataclass."""

    __slots__ = ()


WHOLE = (NUMBER, TRUTH, SEAT, MAYBE, ANSWER)


def is_label(kind: Kind) -> bool:
    """Such a value is true, unless it is NONE."""
    return isinstance(kind, RowOf | Word) or kind is CELL or kind is SITE


def is_whole(kind: Kind) -> bool:
    """Whether it counts as a whole number. A row does, by its place in the table."""
    return kind in WHOLE or kind is NOTHING or (is_label(kind) and not isinstance(kind, Word))


def words_in(kind: Kind) -> tuple[str, ...]:
    return kind.among if isinstance(kind, Word) else (kind.text,) if isinstance(kind, Text) else ()


def joined(one: Any, other: Any) -> Any:
    """The kind of a name that may hold either. None if there is no such kind."""
    if one == other:
        return one
    if NOTHING in (one, other):
        rest = other if one is NOTHING else one
        if isinstance(rest, Text):
            return Word((rest.text,))
        return rest if is_label(rest) else ANSWER if rest in (TRUTH, ANSWER) else MAYBE if rest in WHOLE else None
    if words_in(one) and words_in(other):
        return Word(tuple(dict.fromkeys(words_in(one) + words_in(other))))
    if is_whole(one) and is_whole(other):
        if {one, other} <= {NUMBER, TRUTH, SEAT}:
            return NUMBER
        return ANSWER if {one, other} == {TRUTH, ANSWER} else MAYBE
    if {one, other} <= {FRACTION, NUMBER, TRUTH, SEAT}:
        return FRACTION
    if isinstance(one, Ref) and isinstance(other, Ref) and one.region == other.region:
        layouts = tuple(dict.fromkeys(one.layouts + other.layouts))
        return Ref(layouts, one.region) if len({each.home for each in layouts}) == len(layouts) else None
    if isinstance(one, Bundle) and isinstance(other, Bundle) and one.of is other.of:
        members = tuple(map(joined, one.members, other.members))
        return Bundle(one.of, members) if len(one.members) == len(other.members) and None not in members else None
    return None
