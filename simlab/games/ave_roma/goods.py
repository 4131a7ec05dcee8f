"""Paying and gaining, within what a board can store, and the questions that they raise."""

from typing import Any, Literal

from simlab import kit
from simlab.games.ave_roma.bills import Bill, is_of
from simlab.games.ave_roma.table import Source, Table
from simlab.games.ave_roma.words import COLOURS, GOODS, RESOURCES, STORED, Colour, Gain, Resource, Stored, Unit

NO_LIMIT = 32_767


def _one(unit: str) -> str:
    return f"1 {unit} resource" if unit in COLOURS else f"1 {unit}"


class Goods(Table):
    @kit.prepared(kit.goods(GOODS))
    def storage(self) -> dict[str, int]:
        limits = self.settings.limits
        return dict.fromkeys(RESOURCES, limits.resource_limit) | {"surplus": limits.surplus_limit, "denarii": NO_LIMIT}

    def settle(self) -> None:
        """After each step of an action, what it has left open is decided, the most pressing first."""
        while True:
            if spare := self.purse - self.storage:
                self.decide(self.turn_spare, given=next(each for each in spare))
            elif self.is_in_debt:
                self.decide(self.payments)
            elif self.action.newcomer:
                self.decide(self.keep_passive, self.displace)
            elif self.has_slot_to_fill:
                self.decide(self.activate)
            elif self.to_choose:
                self.decide(self.choose_resource, given=next(each for each in self.to_choose))
            elif self.free_influence:
                self.decide(self.areas_for_influence)
            else:
                return

    def gain(self, reward: Gain, amount: int, source: Source) -> None:
        """Resources that do not fit stay on the board until `settle` has turned them into something else."""
        if reward == "vp":
            self.own.earn(source, amount)
        elif reward == "influence":
            self.free_influence += amount
        elif reward in COLOURS:
            self.to_choose[reward] += amount
        elif reward == "surplus":
            self.gain_surplus(amount)
        else:
            self.own.stock[reward] += amount

    def gain_surplus(self, amount: int) -> None:
        self.own.stock["surplus"] = min(self.purse["surplus"] + amount, self.storage["surplus"])

    def has_room_for(self, good: Stored) -> bool:
        return bool(self.purse[good] < self.storage[good])

    @kit.choice("turn a spare {spare} into {into}")
    def turn_spare(self, spare: Resource, into: Literal["denarii", "surplus"]) -> None:
        kit.only_if(
            into == "denarii" or (self.has_room_for("surplus") and self.can_part_with(self.no_goods(GOODS).plus(spare)))
        )
        self.own.stock[spare] -= 1
        self.own.stock[into] += self.prices[spare] if into == "denarii" else 1

    @kit.choice("choose {resource}")
    def choose_resource(self, colour: Colour, resource: Resource) -> None:
        kit.only_if(is_of(resource, colour))
        self.to_choose[colour] -= 1
        self.own.stock[resource] += 1

    @property
    def is_in_debt(self) -> bool:
        return bool(self.debt.goods or self.debt.colours)

    @property
    def owed(self) -> Bill:
        debt = self.debt
        return Bill(debt.goods, debt.colours, debt.discount, debt.surplus_pays, debt.resources_pay)

    def owe(self, bill: Bill) -> None:
        self.debt.goods, self.debt.colours, self.debt.discount = bill.goods, bill.colours, bill.discount
        self.debt.surplus_pays, self.debt.resources_pay = bill.surplus_pays, bill.resources_pay

    def charge(self, bill: Bill) -> None:
        """What leaves no choice is paid at once, and the rest a unit at a time."""
        paid = self.money_in(bill) if bill.has_terms else bill.goods
        self.own.stock.pay(paid)
        self.owe(Bill(bill.goods - paid, bill.colours, bill.discount, bill.surplus_pays, bill.resources_pay))

    def money_in(self, bill: Bill) -> kit.Goods:
        return self.no_goods(GOODS).plus("denarii", bill.goods["denarii"])

    def payments(self) -> None:
        """The ways to pay the first unit that leave the rest payable. No discount is thrown away."""
        bill = self.owed
        unit: Any = next(each for each in bill.goods) if bill.goods else next(each for each in bill.colours)
        if unit != "surplus" and bill.discount:
            if self.can_go_on(self.purse, bill.without(unit, True)):
                self.offer(self.use_discount, unit)
            if bill.discount >= bill.resources:
                return
        for good in self.purse:
            if bill.takes(good, unit) and self.can_go_on(self.purse.plus(good, -1), bill.without(unit, False)):
                self.offer(self.pay, unit, good)

    @kit.choice(words=lambda self, unit: f"use a discount for {_one(unit)}")
    def use_discount(self, unit: Unit) -> None:
        self.owe(self.owed.without(unit, True))
        self.collect_set_bonus()

    @kit.choice(words=lambda self, unit, good: f"pay {good} for {_one(unit)}")
    def pay(self, unit: Unit, good: Stored) -> None:
        self.own.stock[good] -= 1
        self.owe(self.owed.without(unit, False))
        self.collect_set_bonus()

    def can_pay_in_turn(self, purse: kit.Goods, bill: Bill, bonus: kit.Goods, later: Bill) -> bool:
        """Whether some way of paying `bill` leaves enough for `later`, with a set bonus in between."""
        if not bill.is_within(purse) or not later.is_within(self.with_bonus(purse, bonus)):
            return False
        paid = self.money_in(bill)
        while not (bill.is_within(paid) and later.is_within(self.with_bonus(purse - paid, bonus))):
            for good in STORED:  # Counts through every part of the purse, as the wheels of a meter turn.
                if paid[good] < purse[good]:
                    paid = paid.plus(good)
                    break
                paid = paid.plus(good, -paid[good])
            else:
                return False
        return True

    def with_bonus(self, purse: kit.Goods, bonus: kit.Goods) -> kit.Goods:
        for reward in bonus:
            if reward in GOODS:
                purse = purse.plus(reward, bonus[reward])
        return purse - (purse - self.storage)
