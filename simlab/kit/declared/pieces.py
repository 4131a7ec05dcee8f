"""Zones, pools and short lists as records, and the kernels that work on them.

A zone and a pool are both a bag: a count for each row of a table. With no order kept, there is none to hide.
"""

from collections.abc import Callable
from functools import cache
from typing import Annotated, Any

import numpy as np

from simlab.compiler.kernel import kernel
from simlab.compiler.lanes import word_at
from simlab.engine.chance import U, draw
from simlab.engine.records import I8, I16, NONE, Chance, array, record

MOST_COPIES = 2**15 - 1
_EACH_COUNT = U(0x0001_0001_0001_0001)
"""A 1 in each of a word's four counts. Multiplying by it gives their running sums. Only unsigned, as those wrap."""
Kernels = dict[str, Callable[..., Any]]


def kernels_in(names: dict[str, Any]) -> Kernels:
    """Of a function's `locals()`."""
    return {name: each for name, each in names.items() if hasattr(type(each), "fingerprint")}


def bag_record(kinds: int) -> np.dtype:
    """`_refill` numbers the declared zone."""
    return record(copies=array(I16, kinds), total=I16, _owner=I8, _refill=I8)


def list_record(most: int) -> np.dtype:
    return record(items=array(I16, most), total=I16)


@cache
def bag_kernels(kinds: int) -> Kernels:
    Bag = Annotated[Any, bag_record(kinds)]

    @kernel
    def count(bag: Bag, kind: int) -> int:
        return bag.copies[kind]

    @kernel
    def add(bag: Bag, kind: int, copies: int = 1) -> None:
        if not -bag.copies[kind] <= copies <= MOST_COPIES - bag.total:
            raise ValueError("there is none of that to take here, or there would be over 32,767 things")
        bag.copies[kind] += copies
        bag.total += copies

    @kernel
    def give(bag: Bag, kind: int, to: Bag) -> None:
        add(bag, kind, -1)
        add(to, kind, 1)

    @kernel
    def pour(bag: Bag, into: Bag) -> None:
        total, bag.total = bag.total, 0
        into.total += total
        for kind in range(kinds):
            copies, bag.copies[kind] = bag.copies[kind], 0
            into.copies[kind] += copies

    @kernel
    def swap(bag: Bag, other: Bag) -> None:
        bag.total, other.total = other.total, bag.total
        for kind in range(kinds):
            bag.copies[kind], other.copies[kind] = other.copies[kind], bag.copies[kind]

    @kernel
    def clear(bag: Bag) -> None:
        bag.total = 0
        for kind in range(kinds):
            bag.copies[kind] = 0

    @kernel
    def any_of(bag: Bag, chance: Chance, source: int) -> int:
        """A sum and not a search, as a processor cannot guess where a search would stop. Four kinds fill a word."""
        place, passed, below = draw(chance, source, bag.total), 0, U(0)
        for word in range(kinds // 4):
            running = U(word_at(bag, 8 * word)) * _EACH_COUNT
            below += (U(place - passed + MOST_COPIES + 1) * _EACH_COUNT - running) >> U(15) & _EACH_COUNT
            passed += np.int64(running >> U(48))  # type: ignore[assignment]
        found: Any = np.int64(below * _EACH_COUNT >> U(48))
        for kind in range(kinds - kinds % 4, kinds):
            passed += bag.copies[kind]
            found += passed <= place
        return found

    @kernel
    def following(bag: Bag, kind: int, left: int) -> tuple[int, int]:
        """The next thing of a loop, and how many more of its kind are to come. The loop may give each away."""
        while left == 0:
            kind += 1
            left = bag.copies[kind]
        return kind, left - 1

    @kernel
    def gather(bag: Bag, into: Bag) -> None:
        """Pour, but remember how many there were."""
        total = bag.total
        pour(bag, into)
        bag.total = total

    @kernel
    def guess(bag: Bag, among: Bag, chance: Chance) -> None:
        """Take as many back as were gathered."""
        for _ in range(bag.total):
            kind = any_of(among, chance, 0)
            add(among, kind, -1)
            bag.copies[kind] += 1

    return kernels_in(locals())


@cache
def list_kernels(most: int) -> Kernels:
    List = Annotated[Any, list_record(most)]

    @kernel
    def item(items: List, index: int) -> int:
        """As in Python, -1 is the last."""
        if not -items.total <= index < items.total:
            raise IndexError("the list has no such item")
        return items.items[index + items.total * (index < 0)]

    @kernel
    def count(items: List, wanted: int) -> int:
        found = 0
        for index in range(items.total):
            found += items.items[index] == wanted
        return found

    @kernel
    def append(items: List, new: int) -> None:
        if items.total == most or abs(new) > MOST_COPIES:
            raise ValueError("the list is full, or the number is past 32,767. Declare a longer ShortList")
        items.items[items.total] = new
        items.total += 1

    @kernel
    def pop(items: List) -> int:
        last = item(items, -1)
        items.total -= 1
        items.items[items.total] = NONE
        return last

    @kernel
    def remove(items: List, unwanted: int) -> None:
        found = False
        for index in range(items.total):
            if found:
                items.items[index - 1] = items.items[index]
            else:
                found = items.items[index] == unwanted
        if not found:
            raise ValueError("the list has no such item")
        pop(items)

    @kernel
    def clear(items: List) -> None:
        while items.total:
            pop(items)

    return kernels_in(locals())
