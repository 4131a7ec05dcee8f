"""Paying from the Storage Yard and the turn's die.

Storage is spent first, then the die, then Baskets: what stays on the die can still be stored or can bribe. Only an
exchange, which takes stored resources, makes it better to spend the die first.
"""

from simlab import kit
from simlab.games.rome_and_roll.table import Table
from simlab.games.rome_and_roll.vocabulary import BRIBES, GOODS, RESOURCES, Good

EXCHANGE_RATE = 2


class Paying(Table):
    def bill(self, good: Good, amount: int) -> kit.Goods:
        return self.no_goods(GOODS).plus(good, amount)

    @property
    def means(self) -> kit.Goods:
        return self.own.stored.goods + self.die.goods.goods

    @property
    def may_exchange(self) -> bool:
        return self.settings.solo.exchange and self.players == 1

    @property
    def exchanges_from_storage(self) -> bool:
        return self.may_exchange and not self.settings.rulings.exchange_takes_die_goods

    def can_pay(self, bill: kit.Goods) -> bool:
        """Nothing stands in for Jewellery."""
        short = bill - self.means
        if not (short or self.die.owed):
            return True
        missing = max(short.total - self.die.goods["basket"], 0)
        if short["jewellery"] or not (self.may_exchange or self.settings.rulings.jewellery_always_wild):
            return not (short["jewellery"] or missing)
        return not (missing or self.die.owed) or self.can_substitute(bill - short, missing)

    def can_substitute(self, paid: kit.Goods, missing: int) -> bool:
        wild = min(missing, (self.means - paid)["jewellery"]) if self.settings.rulings.jewellery_always_wild else 0
        paid = paid.plus("jewellery", wild)
        left = (
            self.own.stored.goods - (paid - self.die.goods.goods) if self.exchanges_from_storage else self.means - paid
        )
        spare = left.total - left["basket"] - self.die.owed
        return spare >= EXCHANGE_RATE * (missing - wild) and (self.may_exchange or missing == wild)

    def pay(self, bill: kit.Goods) -> None:
        """What is left for an exchange is given up once the action has bought all it wants."""
        needs_exchange = self.die.owed > 0 or (bill - self.means).total > self.die.goods["basket"]
        missing = self.spend(bill, needs_exchange)
        baskets = min(missing, self.die.goods["basket"])
        self.die.goods["basket"] -= baskets
        missing -= baskets
        if missing and self.settings.rulings.jewellery_always_wild:
            missing = self.spend(self.bill("jewellery", missing), needs_exchange)
        self.die.owed += EXCHANGE_RATE * missing

    def spend(self, bill: kit.Goods, needs_exchange: bool) -> int:
        """The very resources that it names. Gives how many that leaves unpaid."""
        for good in bill if self.exchanges_from_storage else self.no_goods(GOODS):
            if needs_exchange or good not in BRIBES:
                first = min(bill[good], self.die.goods[good])
                self.die.goods[good] -= first
                bill = bill.plus(good, -first)
        beyond_storage = bill - self.own.stored.goods
        unpaid = beyond_storage - self.die.goods.goods
        self.own.stored.pay(bill - beyond_storage)
        self.die.goods.pay(beyond_storage - unpaid)
        return unpaid.total

    def make_the_exchange(self) -> None:
        while self.die.owed:
            self.decide(self.give_up)

    @kit.choice("give up {good} in exchange")
    def give_up(self, good: Good) -> None:
        kit.only_if(good in RESOURCES, (self.own.stored.goods if self.exchanges_from_storage else self.means)[good])
        (self.own.stored if self.own.stored[good] else self.die.goods)[good] -= 1
        self.die.owed -= 1
