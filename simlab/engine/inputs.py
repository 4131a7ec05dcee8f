"""What a game tells its bots of its numbers: which are amounts, which are seats, and which stand for components.

A rulebook's `Inputs` come from its declarations. A game with none is read as plain numbers.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, NamedTuple

from simlab.engine.records import FLAG, I32, I64, array, record
from simlab.engine.setup import Setup

MAX_ASPECTS = 96
MAX_NOTES = 1 << 16


@dataclass(frozen=True)
class Amount:
    """A number that has a size. It is read as the highest of `levels` that it reaches."""

    levels: tuple[int, ...]


@dataclass(frozen=True)
class Sort:
    """A number below `sorts` that is only a label, or NONE."""

    sorts: int


@dataclass(frozen=True)
class Component:
    """A number that stands for a row of a table, or NONE. Bots know a row by its name and its columns."""

    table: str
    numbered: Callable[[Setup], Sequence[Any]] | None = None
    """Each number's row, or None, where that is not the table's own order."""


@dataclass(frozen=True)
class Seat:
    """Counted from the seat that is looking."""


@dataclass(frozen=True)
class Bits:
    """A set, as a mask."""

    of: Sort | Component


Meaning = Amount | Sort | Component | Seat


def up_to(most: int) -> Amount:
    return Amount(tuple(range(-1, most + 1)))


def _thinning(whole: int, step: float, most: int) -> list[int]:
    """Every number up to `whole`, and then each larger than the last by a share."""
    levels = list(range(whole + 1))
    while levels[-1] < most:
        levels.append(min(int(levels[-1] * (1 + step)) + 1, most))
    return levels


def _both_ways(below: list[int], above: list[int]) -> Amount:
    return Amount((*(-level for level in reversed(below[1:])), *above))


FEW = Amount((-1, *_thinning(6, 0.3, 40)))
MANY = _both_ways(_thinning(4, 0.4, 64), _thinning(24, 0.12, 200))
ANY_SIZE = _both_ways(_thinning(24, 0.15, 4000), [*range(128), *range(128, 256, 2), *_thinning(256, 0.1, 32767)[256:]])
SEAT = Seat()


class Input(NamedTuple):
    """A field of the state, or several that are alike. One within a record is `sheet.stored`."""

    paths: str
    value: Meaning | Bits = MANY
    at: Any = ...
    """Keeps to this part of an array. The axis of seats does not count."""
    over: Component | Literal["place", "any order"] = "place"
    """What the last axis of an array runs over."""
    seen_by: str = "all"
    """Or `owner`, or `nobody`."""
    total: str = ""
    """Names a sum of copies by component that these are a part of. All know that, though not all see its parts."""


class Argument(NamedTuple):
    """One of a move's three numbers or, if it indexes the field `holds`, what lies there."""

    place: int
    value: Meaning
    holds: str = ""
    at: Any = ...
    bits: tuple[int, int, int] | None = None
    """Where it is in the move, if not at its `place`: its first bit, its mask, and how far below zero it reaches."""


class Aspect(NamedTuple):
    """Something that a rulebook's hints or pieces note, in one of some `ways`. An amount must be `up_to` its most."""

    value: Amount | Sort | Component
    ways: int = 1


@dataclass(frozen=True)
class Inputs:
    fields: Sequence[Input]
    by_seat: Sequence[str] = ()
    """The fields whose first axis is the seat."""
    arguments: Mapping[int, Sequence[Argument]] = field(default_factory=dict)
    """By kind of move."""
    kinds: Mapping[str, int] = field(default_factory=dict)
    """The kinds of move by name, for styles."""
    aspects: Sequence[Aspect] = ()
    paired: bool = False
    """Whether the numbers of a move also count together, as a row and a column do."""
    rivals_sway: bool = True
    """Whether the policy reads the rivals' fields, as the value always does. It is quicker without."""
    needs_guess: bool = False
    """Whether the inputs could give something hidden away, unless it is first dealt afresh."""
    guess_sways: bool = True
    """Whether what is hidden bears on a seat's own turn, as a deck's order does. A guess at it then counts as luck."""
    mixed: bool = False
    """Whether rivals hide things from each other, so that a bot must not be predictable."""
    sealed: str = ""
    """A field that holds, while seats answer at once, the state as it was before the first answer."""
    lead_weight: float = 1.0
    """What a usual lead is worth beside a win. It is less where a wide lead is hardly safer than a narrow one."""
    effort: float = 4.0
    """The work of `skilled`, as a multiple of that of `greedy`."""


NOTES = record(
    count=I64, judging=FLAG, aspect=array(record(row=I32, values=I32), MAX_ASPECTS), row=array(I32, MAX_NOTES)
)
"""Rows of a network. `judging` says that they are for the value, which can afford more than the policy."""
Notes = Annotated[Any, NOTES]
