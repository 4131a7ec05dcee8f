"""The few steps that the kit's own code is built from, as plain Python. `lowering.primitives` has their other form."""

from collections.abc import Callable
from typing import Any, NoReturn, TypeVar

from greenlet import getcurrent, greenlet

from simlab.engine.records import MAX_CHANCE_SOURCES
from simlab.kit.kinds import CHANCE

Function = TypeVar("Function", bound=Callable[..., Any])
GOLDEN, MIXERS, ALL_BITS = 0x9E3779B97F4A7C15, ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)), 2**64 - 1
NO_ROW = (
    "this is kit.NONE, which has no `{}`. An empty deck, slot or cell gives that, and so does `self.level` in a game "
    "of rivals. Compare it with kit.NONE first"
)


class _Nothing(int):
    """No card, no word, no seat. It is false, and counts as -1."""

    def __bool__(self) -> bool:
        return False

    def __repr__(self) -> str:
        return "-1"

    def __getattr__(self, name: str) -> NoReturn:
        raise AttributeError(NO_ROW.format(name))


NONE: Any = _Nothing(-1)


class Label(int):
    """A row, a cell or a site. It counts as its number, and is true even where that is 0."""

    def __bool__(self) -> bool:
        return True


class _Seat(int):
    """In an f-string it reads as in a replay, where seats count from 1."""

    def __format__(self, spec: str) -> str:
        return format(int(self), spec) if spec else f"seat {self + 1}"


class Refusal(TypeError):
    """Rules that can never work, whatever the position."""


def marked(**marks: Any) -> Callable[[Function], Function]:
    def mark(function: Function) -> Function:
        vars(function).update(marks)
        return function

    return mark


known = marked(known=True)
"""For a function of what is known before play. It runs while the rules are lowered, and may be any Python."""
inlined = marked(inlined=True)
unlowered = marked(unlowered=True)
"""For a function that compiled rules leave out, with its arguments."""


@known
def refuse(message: str) -> NoReturn:
    raise Refusal(message)


def count_bits(mask: int) -> int:
    return mask.bit_count()


def lowest_bit(mask: int) -> int:
    return (mask & -mask).bit_length() - 1


def widened(number: int, bits: int) -> int:
    """As a mask of so many bits, on which no shift or sum is checked."""
    return int(number)


def narrowed(mask: int) -> int:
    return mask


def as_seat(number: int) -> int:
    return _Seat(number) if number >= 0 else number


def as_site(number: int) -> Any:
    return NONE if number < 0 else Label(number)


def is_below(number: int, limit: int) -> bool:
    return 0 <= number < limit


def lanes(numbers: Any) -> int:
    """A whole list of numbers as one mask."""
    return int.from_bytes(numbers.memory(), "little")


def set_lanes(numbers: Any, mask: int) -> None:
    numbers.memory()[:] = mask.to_bytes(len(numbers.memory()), "little")


def word_of(numbers: Any, place: int) -> int:
    """Of a list's bytes, so many eights on."""
    return int.from_bytes(numbers.memory()[8 * place : 8 * place + 8], "little")


def copy_bytes(game: Any, target: tuple[str, int], source: tuple[str, int], size: int) -> None:
    """Each end is a region and an offset."""
    game._memory[target[0]][target[1] : target[1] + size] = game._memory[source[0]][source[1] : source[1] + size]


def offset_of(piece: Any) -> int:
    return int(piece._at)


def mixed(bits: int) -> int:
    for shift, factor in MIXERS:
        bits = (bits ^ bits >> shift) * factor & ALL_BITS
    return bits ^ bits >> 31


def outcome(game: Any, source: int, outcomes: int) -> int:
    """As `simlab.engine.chance.draw`, unless a test has rigged it."""
    if game._rigged:
        return range(outcomes)[game._rigged.pop(0) - 1]
    streams = game._memory[CHANCE].cast("Q")
    streams[MAX_CHANCE_SOURCES] += 1
    streams[source] = streams[source] + GOLDEN & ALL_BITS
    return (mixed(streams[source]) >> 32) * outcomes >> 32


def until_it_waits(game: Any, rule: Callable[..., Any], *arguments: Any) -> None:
    """Run a rule to its end, or to its first choice. Python keeps its place in a stack of its own."""
    if not game._outline.waits:
        rule(game, *arguments)
        return
    game._rule = greenlet(rule)
    game._rule.switch(game, *arguments)


def resume(game: Any, move: int) -> None:
    game._top, game._rule.parent = 0, getcurrent()
    game._rule.switch(move)


def wait(game: Any, listing: Callable[[], None]) -> int:
    """For one of the moves that `listing` offers."""
    game._top, game._listing = 1, listing
    return int(game._rule.parent.switch())


def list_waiting(game: Any) -> None:
    game._listing()


def decision(game: Any, listing: Callable[[], None]) -> Any:
    """Wait for a move, and make it."""
    move = wait(game, listing)
    return game._outline.kind_of(move).make(game, move)


def pick(game: Any, kind: Any, listing: Callable[[], None], options: Any, optional: bool) -> Any:
    """Wait for a move that only names a thing."""
    move = wait(game, listing)
    return kind.arguments[0].decoded(game, move) if game._outline.kind_of(move) is kind else NONE


def offered(kind: Any, value: Any = None) -> None:
    """Tells the lowering which kinds of move a choice may lead to, and what a pick is among."""


def note(game: Any, label: str, value: Any, way: Any = 0, ways: int = 1) -> None:
    """An input of the bots, who only ever play compiled."""
