"""Amounts of named goods. They lie side by side in one number, so that a cost is set against a purse in one go."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Literal

import numpy as np

from simlab.engine.records import array
from simlab.errors import suggest
from simlab.kit.declarations import By, Declaration, Piece
from simlab.kit.kinds import Thing
from simlab.kit.memory import Packed
from simlab.kit.pieces.sets import Domain, require_alike
from simlab.kit.primitives import NONE, inlined, known, lanes, narrowed, refuse, set_lanes, widened

LANE, MOST = 16, 2**15 - 1
MISFIT = "an amount of goods must be from 0 to 32,767"
_ADVICE = {
    "number": "Write `.total` for the sum of its goods. A purse has `covers`, `pay` and `gain`.",
    ".": 'For one good, write its name in brackets, as in `["wood"]`.',
}


@known
def bits_for(of: Domain) -> int:
    return -(-of.size * LANE // 64) * 64


@known
def guards_of(of: Domain) -> int:
    """The top bit of each lane, which no amount uses."""
    return sum(1 << LANE * (lane + 1) - 1 for lane in range(of.size))


@dataclass(frozen=True, slots=True, repr=False)
class Goods(Thing):
    """A cost, or a payment. Looping over it gives each good that it has any of."""

    bits: int
    of: Domain
    _advice: ClassVar[dict[str, str]] = _ADVICE

    @staticmethod
    def of_list(of: Domain, goods: Any) -> "Goods":
        return Goods(sum(amount << LANE * of.number(good) for good, amount in Counter(goods).items()), of)

    def __getitem__(self, good: Any) -> int:
        return narrowed(self.bits >> LANE * self.of.number(good)) & MOST

    def __iter__(self) -> Iterator[Any]:
        for good in self.of:
            if self[good]:
                yield good

    def __bool__(self) -> bool:
        return self.bits != 0

    def __repr__(self) -> str:
        return ", ".join(f"{self[good]} {good}" for good in self) or "nothing"

    @property
    def total(self) -> int:
        total = 0
        for lane in range(self.of.size):
            total += narrowed(self.bits >> LANE * lane) & MOST
        return total

    @inlined
    def __add__(self, other: "Goods") -> "Goods":
        require_alike(self.of, other.of)
        if (self.bits + other.bits) & guards_of(self.of) != 0:
            raise OverflowError(MISFIT)
        return Goods(self.bits + other.bits, self.of)

    @inlined
    def __sub__(self, other: "Goods") -> "Goods":
        """What is left open. No amount goes below zero."""
        require_alike(self.of, other.of)
        difference = (self.bits | guards_of(self.of)) - other.bits
        short = difference & guards_of(self.of)  # a lane keeps its guard unless the other has more
        return Goods(difference & short - (short >> LANE - 1), self.of)

    @inlined
    def plus(self, good: Any, amount: int = 1) -> "Goods":
        if not 0 <= self[good] + amount <= MOST:
            raise OverflowError(MISFIT)
        shift, bits = LANE * self.of.number(good), bits_for(self.of)
        return Goods(
            self.bits + (widened(self[good] + amount, bits) << shift) - (widened(self[good], bits) << shift), self.of
        )


@dataclass(eq=False)
class GoodsOf(Declaration):
    goods: Any

    def _laid_out(self, outline: Any, name: str, owned: bool) -> Any:
        domain = outline.domain(self.goods)
        return Packed(Goods, domain, array(np.dtype("h"), bits_for(domain) // LANE), bits_for(domain))


def goods(names: tuple[str, ...]) -> Goods:
    """A field that holds one value of Goods, at first nothing."""
    return GoodsOf(names)  # type: ignore[return-value]


def cost(names: tuple[str, ...]) -> Any:
    """The type of a column whose cells read like `2 wood + stone`."""
    return Annotated[list[Literal[names]], GoodsOf(names)]  # type: ignore[valid-type]


@dataclass(eq=False, repr=False)
class Purse(Piece):
    """An amount of each of some goods. One of them may be `wild`, and then pays for any that is short."""

    of: Any
    wild: str = ""
    _advice: ClassVar[dict[str, str]] = _ADVICE

    def _parts(self, outline: Any) -> Mapping[str, Any]:
        self.of = outline.domain(self.of)
        if self.wild and self.wild not in self.of.values:
            refuse(f"`wild` cannot be {self.wild!r} here. {suggest(self.wild, self.of.values)}")
        return {"amounts": By(self.of, 0)}

    def __getitem__(self, good: Any) -> int:
        return int(self.amounts[good])

    @inlined
    def __setitem__(self, good: Any, amount: int) -> None:
        if amount < 0:
            raise ValueError(f"`{self._name}` has too little of that. Test the amount first, as in `kit.only_if`")
        self.amounts[good] = amount

    def __iter__(self) -> Iterator[Any]:
        yield from self.goods

    def __bool__(self) -> bool:
        return bool(self.goods)

    def __repr__(self) -> str:
        return repr(self.goods)

    @property
    def goods(self) -> Goods:
        return Goods(lanes(self.amounts), self.of)

    @property
    def total(self) -> int:
        return self.goods.total

    def covers(self, cost: Goods) -> bool:
        short = cost - self.goods
        return not short or (self.wild != "" and short.total <= self[self.wild] - cost[self.wild])

    def payment(self, cost: Goods) -> Goods:
        """What `pay` would take: the goods themselves, and wild ones for the rest."""
        short = cost - self.goods
        return (cost - short).plus(self.wild, short.total) if self.wild else cost

    def pay(self, cost: Goods, to: Any = None) -> None:
        if not self.covers(cost):
            raise ValueError(f"`{self._name}` does not cover this cost. Test `covers` first, as in `kit.only_if`")
        paid = self.payment(cost)
        set_lanes(self.amounts, (self.goods - paid).bits)
        if to is not None:
            to.gain(paid)

    def gain(self, goods: Goods) -> None:
        set_lanes(self.amounts, (self.goods + goods).bits)

    def clear(self) -> None:
        self.amounts.fill(0)

    def _options(self) -> Any:
        return self.goods

    def _arrange(self, goods: Any) -> None:
        self.clear()
        self.gain(goods if isinstance(goods, Goods) else Goods.of_list(self.of, () if goods is NONE else goods))

    def _facts(self, telling: Any) -> Iterator[tuple[str, Any]]:
        yield from ((f"={good}", self[good]) for good in self.of)
