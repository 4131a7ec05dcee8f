"""What a rule must keep while it waits for a move: the names that it will read again.

Each function on the way to a choice keeps them in a frame on the state's stack, with the number of its place on top.
"""

from collections.abc import Iterable
from typing import NamedTuple

from simlab.kit.lowering.steps import WAITS, Function, Step, flattened

MARK_BYTES = 8
_ENDS = ("jump", "branch", "return", "fail")


class Stop(NamedTuple):
    """A place where a function may be left, to go on later."""

    number: int
    function: Function
    kept: tuple[str, ...]

    @property
    def size(self) -> int:
        return MARK_BYTES + sum(bytes_of(self.function.types[name]) for name in self.kept)


def bytes_of(part: str) -> int:
    return 8 if part == "double" else int(part[1:]) // 8


def stops_in(functions: Iterable[Function]) -> dict[int, Stop]:
    """By the `id` of their steps."""
    waiting, found = {each for each in functions if each.first_to(WAITS)}, dict[int, Stop]()
    for function in sorted(waiting, key=lambda each: each.number):
        steps = list(flattened(function.steps))
        for step, live in zip(steps, _live_after(steps), strict=True):
            if step.op == "wait" or (step.op == "call" and step.detail[0] in waiting and step.detail[2] != "catch"):
                kept = live - set(step.results) | (_free_in(step.detail[0]) if step.op == "wait" else set())
                found[id(step)] = Stop(len(found) + 1, function, tuple(sorted(kept)))
    return found


def _free_in(listing: Function) -> set[str]:
    steps = list(flattened(listing.steps))
    made = {name for step in steps for name in step.results}
    return {atom for step in steps for atom in step.arguments if isinstance(atom, str)} - made


def _live_after(steps: list[Step]) -> list[frozenset[str]]:
    """For each step, the names that a later one reads."""
    at_label: dict[str, frozenset[str]] = {}
    reads = [
        {a for a in s.arguments if isinstance(a, str)} | (_free_in(s.detail[0]) if s.op == "wait" else set())
        for s in steps
    ]
    while True:
        before, live, found = dict(at_label), frozenset[str](), []
        for step, read in zip(reversed(steps), reversed(reads), strict=True):
            if step.op in _ENDS:
                targets = {"jump": (step.detail,), "branch": step.detail}.get(step.op, ())
                live = frozenset[str]().union(*(at_label.get(each, ()) for each in targets))
            found.append(live)
            if step.op == "label":
                at_label[step.detail] = live
            elif step.op not in ("get", "set") or step.results[0] in live:
                live = live.difference(step.results) | read
        if before == at_label:
            return found[::-1]
