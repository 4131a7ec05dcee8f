"""Typed steps, which lie between a rule's source and its machine code, and the writing of one function of them."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from simlab.kit.kinds import WORD, Bundle

Atom = Any
"""A machine number: a constant, or the name of an earlier step's result."""
Place = tuple[str, int] | None
CHANGES, DRAWS, WAITS, SEATED, PEEKS = "changes", "draws", "waits", "seated", "peeks"
"""What a function may do: write to the state, draw on chance, wait for a move, ask who moves, read a hidden piece."""


class Step(NamedTuple):
    op: str
    results: tuple[str, ...] = ()
    arguments: tuple[Atom, ...] = ()
    detail: Any = None


class Value(NamedTuple):
    kind: Any
    parts: tuple[Atom, ...] = ()

    @property
    def atom(self) -> Atom:
        return self.parts[0]

    @property
    def members(self) -> list["Value"]:
        found, first = [], 0
        for kind in self.kind.members:
            found.append(Value(kind, self.parts[first : first + len(kind.parts)]))
            first += len(kind.parts)
        return found


def bundle(of: type, members: Any) -> Value:
    return Value(Bundle(of, tuple(each.kind for each in members)), tuple(p for each in members for p in each.parts))


@dataclass(eq=False)
class Function:
    """One Python function, for one set of kinds of argument. Or the listing of the moves at one choice."""

    number: int
    name: str
    parameters: tuple[str, ...] = ()
    result: Any = None
    """None while it is being written, and if it never returns."""
    is_open: bool = True
    steps: list[Any] = field(default_factory=list)
    types: dict[str, str] = field(default_factory=dict)
    does: dict[str, Place] = field(default_factory=dict)
    calls: dict["Function", Place] = field(default_factory=dict)
    offers: dict[Any, Any] = field(default_factory=dict)
    """The kinds of move that it lists. For a pick, with the kind of what is picked."""

    def __repr__(self) -> str:
        return f"f{self.number}"

    def reached(self) -> dict["Function", Place]:
        """It and all that it calls, each with the designer's last line on the way."""
        found: dict[Function, Place] = {self: None}
        for function in (waiting := [self]):
            for callee, place in function.calls.items():
                if callee not in found:
                    found[callee] = place or found[function]
                    waiting.append(callee)
        return found

    def first_to(self, deed: str) -> tuple[Place] | None:
        places = [each.does[deed] or place for each, place in self.reached().items() if deed in each.does]
        return (places[0],) if places else None


def flattened(steps: list[Any]) -> Iterator[Step]:
    """A list among the steps was left open, for those that a jump turned out to need."""
    for step in steps:
        if isinstance(step, list):
            yield from flattened(step)
        else:
            yield step


_FOLDED = {
    "add": int.__add__,
    "sub": int.__sub__,
    "mul": int.__mul__,
    "and": int.__and__,
    "or": int.__or__,
    "xor": int.__xor__,
}


class Writer:
    def __init__(self, function: Function) -> None:
        self.function, self.steps, self._labels = function, function.steps, 0

    def name(self, part: str = WORD) -> str:
        self.function.types[name := f"t{len(self.function.types)}"] = part
        return name

    def label(self) -> str:
        self._labels += 1
        return f"b{self._labels}"

    def emit(self, op: str, *arguments: Atom, detail: Any = None) -> None:
        self.steps.append(Step(op, (), arguments, detail))

    def compute(self, op: str, *arguments: Atom, part: str = WORD, detail: Any = None) -> Atom:
        if op in _FOLDED and part == WORD and all(type(each) is int for each in arguments):
            return _FOLDED[op](*arguments)
        if (op == "add" and arguments[1] == 0) or (op == "mul" and arguments[1] == 1):
            return arguments[0]
        self.steps.append(Step(op, (name := self.name(part),), arguments, detail))
        return name

    def compare(self, test: str, one: Atom, other: Atom, part: str = WORD) -> Atom:
        if type(one) is int and type(other) is int and part == WORD:
            one, other = (each % 2**64 if test[0] == "u" else each for each in (one, other))
            return int(getattr(one, f"__{test[-2:]}__")(other))
        return self.compute("compare", one, other, detail=(test, part))

    def select(self, test: Atom, one: Atom, other: Atom, part: str = WORD) -> Atom:
        if not isinstance(test, str) or one == other:
            return one if test else other
        return self.compute("select", test, one, other, part=part)

    def cast(self, how: str, atom: Atom, old: str, new: str) -> Atom:
        return atom if old == new else self.compute("cast", atom, part=new, detail=(how, old))

    @contextmanager
    def writing_to(self, steps: list[Any]) -> Iterator[None]:
        outer, self.steps = self.steps, steps
        try:
            yield
        finally:
            self.steps = outer
