"""Python's own functions, written in the Python that rules may use, so that they are lowered as a rule is."""

import builtins
from collections.abc import Iterator
from typing import Any

from simlab.kit.primitives import inlined

EMPTY = "there is nothing to choose from here. Give a default"


@inlined
def sum(things: Any, start: Any = 0) -> Any:
    for thing in things:
        start = added(start, thing)
    return start


def added(one: Any, other: Any) -> Any:
    """Lowered with a check, which the kit's own sums go without."""
    return one + other


@inlined
def any(things: Any) -> bool:
    for thing in things:
        if thing:
            return True
    return False


@inlined
def all(things: Any) -> bool:
    for thing in things:
        if not thing:
            return False
    return True


@inlined
def next(things: Any, default: Any = None) -> Any:
    for thing in things:
        return thing
    if default is None:
        raise ValueError(EMPTY)
    return default


@inlined
def extreme(things: Any, most: bool, key: Any = None, default: Any = None) -> Any:
    found, best_so_far = False, unset()
    for thing in things:
        measure = thing if key is None else key(thing)
        if not found or (measure > best_so_far[1] if most else measure < best_so_far[1]):
            found, best_so_far = True, (thing, measure)
    if found:
        return best_so_far[0]
    if default is None:
        raise ValueError(EMPTY)
    return default


def unset() -> Any:
    """Leaves the name that it is given to without a value."""


def enumerate(things: Any, start: int = 0) -> Iterator[Any]:
    for thing in things:
        yield start, thing
        start += 1


def zip(one: Any, other: Any, strict: bool = False) -> Iterator[Any]:
    place = 0
    for thing in one:
        if place == len(other):
            break
        yield thing, other[place]
        place += 1  # noqa: SIM113 (`enumerate` is written in the same way)
    if strict and len(one) != len(other):
        raise ValueError("the two have different lengths")


def reversed(things: Any) -> Iterator[Any]:
    for place in range(len(things) - 1, -1, -1):
        yield things[place]


@inlined
def contains(things: Any, wanted: Any) -> bool:
    return builtins.any(thing == wanted for thing in things)


def abs(number: Any) -> Any:
    return -number if number < 0 else number + 0


def divmod(one: Any, other: Any) -> Any:
    return one // other, one % other


def power(base: int, exponent: int) -> int:
    if exponent < 0:
        raise ValueError("a power below zero is a fraction. Write the base as one, as in `2.0 ** -k`")
    found = 1
    for _ in range(exponent if builtins.abs(base) > 1 else min(exponent, 2 - exponent % 2)):
        found = multiplied(found, base)
    return found


def multiplied(one: int, other: int) -> int:
    return one * other


def divided(one: float, other: float, left: float) -> tuple[float, float]:
    """`divmod` of fractions. `left` is the remainder toward zero."""
    times = (one - left) / other
    if left and (other < 0) != (left < 0):
        left, times = left + other, times - 1
    return float(round(times)), left


def finite(number: float) -> float:
    if number - number != 0:
        raise ValueError("the result is too large, or is no real number")
    return number


class Range:
    """The methods of a range."""

    start: int
    stop: int
    step: int

    def __len__(self) -> int:
        return max((self.stop - self.start + self.step - (1 if self.step > 0 else -1)) // self.step, 0)

    def __contains__(self, number: Any) -> bool:
        inside = self.start <= number < self.stop if self.step > 0 else self.stop < number <= self.start
        return bool(inside and (number - self.start) % self.step == 0)

    def __getitem__(self, place: int) -> int:
        if not -len(self) <= place < len(self):
            raise IndexError("the range has no such item")
        return self.start + self.step * (place + len(self) * (place < 0))


class Tuple:
    @inlined
    def count(self: Any, wanted: Any) -> int:
        return builtins.sum(thing == wanted for thing in self)

    @inlined
    def index(self: Any, wanted: Any) -> int:
        for place, thing in builtins.enumerate(self):
            if thing == wanted:
                return place
        raise ValueError("the tuple has no such item")
