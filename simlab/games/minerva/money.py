"""Resources and money. A payment may overdraw the denarii. Its payer then sells resources until it is covered."""

from simlab import kit
from simlab.games.minerva.table import MAX_TOKENS, Sheet, Table
from simlab.games.minerva.words import Good, Way

MAX_EXCHANGES = 500
"""In one go. It keeps the moves of four ways within the engine's list."""


class Money(Table):
    @property
    def wealth(self) -> int:
        """The denarii that the player would have after selling everything."""
        return int(self.own.denarii + self.own.goods.total * self.settings.money.sale_price)

    def gain_denarii(self, sheet: Sheet, amount: int) -> None:
        sheet.denarii = min(sheet.denarii + amount, MAX_TOKENS)

    def gain_goods(self, sheet: Sheet, good: Good, amount: int) -> None:
        """Those over the limit are sold."""
        kept = min(amount, self.settings.money.resource_limit - sheet.goods[good])
        sheet.goods[good] += kept
        self.gain_denarii(sheet, (amount - kept) * self.settings.money.sale_price)

    def outlay(self, cost: kit.Goods) -> int:
        """The wealth that paying would use up."""
        money, missing = self.settings.money, (cost - self.own.goods.goods).total
        return (cost.total - missing) * money.sale_price + missing * money.missing_resource

    def pay(self, cost: kit.Goods) -> None:
        """Denarii stand in for the resources that the player lacks, and for no others."""
        missing = cost - self.own.goods.goods
        self.own.goods.pay(cost - missing)
        self.own.denarii -= missing.total * self.settings.money.missing_resource

    def exchanges_affordable(self, way: Way) -> int:
        times = min(MAX_EXCHANGES, self.wealth // (way.denarii + way.goods.total * self.settings.money.sale_price))
        for good in way.goods:
            times = min(times, self.own.goods[good] // way.goods[good])
        return times

    def cover_the_payment(self) -> None:
        while self.own.denarii < 0:
            self.decide(self.sell)

    @kit.choice
    def sell(self, good: Good) -> None:
        kit.only_if(self.own.goods[good])
        self.own.goods[good] -= 1
        self.own.denarii += self.settings.money.sale_price
