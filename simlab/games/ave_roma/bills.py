"""What something costs, and whether a purse can pay for it."""

from dataclasses import dataclass
from typing import Any

from simlab import kit
from simlab.games.ave_roma.words import COLOURS, RESOURCES_OF, Colour, Resource, Unit


def resources_in(goods: kit.Goods) -> int:
    return goods.total - goods["surplus"] - goods["denarii"]


def is_of(resource: Resource, colour: Colour) -> bool:
    return colour == "any" or resource in RESOURCES_OF[colour]


@dataclass(frozen=True)
class Bill(kit.Thing):
    goods: kit.Goods
    colours: kit.Goods
    """So many resources of each colour, of the payer's choice."""
    discount: int = 0
    """Resources that the payer chooses to leave out."""
    surplus_pays: bool = False
    resources_pay: bool = False

    @property
    def resources(self) -> int:
        return resources_in(self.goods) + self.colours.total

    @property
    def has_terms(self) -> bool:
        return self.discount > 0 or self.surplus_pays or self.resources_pay

    def less(self, resources: int, surplus: int, denarii: int) -> "Bill":
        goods = self.goods.plus("surplus", -min(surplus, self.goods["surplus"]))
        goods = goods.plus("denarii", -min(denarii, goods["denarii"]))
        discount = min(self.discount + resources, self.resources)
        return Bill(goods, self.colours, discount, self.surplus_pays, self.resources_pay)

    def without(self, unit: Unit, by_discount: bool) -> "Bill":
        goods = self.goods if unit in COLOURS else self.goods.plus(unit, -1)
        colours = self.colours.plus(unit, -1) if unit in COLOURS else self.colours
        return Bill(goods, colours, self.discount - by_discount, self.surplus_pays, self.resources_pay)

    def takes(self, good: Any, unit: Any) -> bool:
        """Whether that good may pay for that unit."""
        if good in ("surplus", "denarii"):
            return good == "surplus" and (unit == "surplus" or self.surplus_pays)
        fits = is_of(good, unit) if unit in COLOURS else good == unit
        return fits or (self.resources_pay and (unit == "surplus" or self.surplus_pays))

    def is_within(self, purse: kit.Goods) -> bool:
        short = self.goods - purse
        if not self.has_terms and (short or not self.colours):
            return not short
        return short["denarii"] == 0 and self.leaves_a_way(purse)

    def leaves_a_way(self, purse: kit.Goods) -> bool:
        """Named resources are paid first, then those of a colour, then any. The terms must make up the rest."""
        missing, unused, spare = resources_in(self.goods - purse) - self.discount, purse - self.goods, 0
        for colour in RESOURCES_OF:
            one, other = RESOURCES_OF[colour]
            left = unused[one] + unused[other] - self.colours[colour]
            missing, spare = missing + max(-left, 0), spare + max(left, 0)
        missing, spare = missing + max(self.colours["any"] - spare, 0), max(spare - self.colours["any"], 0)
        if missing > 0 and not self.surplus_pays:
            return False
        short = self.goods["surplus"] + max(missing, 0) - purse["surplus"]
        return short <= 0 or (self.resources_pay and short <= spare + max(-missing, 0))
