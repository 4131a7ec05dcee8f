"""Mercator: selling and buying, a resource at a time."""

from simlab import kit
from simlab.games.ave_roma.table import Table
from simlab.games.ave_roma.words import GOODS, Resource


class Mercator(Table):
    def trade(self) -> None:
        while self.action.main == "trading":
            self.decide(self.stop_trading, self.sell, self.buy)

    @kit.choice
    def stop_trading(self) -> None:
        kit.only_if(
            self.action.sold or self.action.bought or not self.settings.rulings.mercator_needs_a_trade,
            self.leaves_the_fee(self.purse, self.action.picks),
        )
        self.action.main = "done"

    @kit.choice
    def sell(self, resource: Resource) -> None:
        kit.only_if(self.own.stock[resource] > 0)
        self.own.stock[resource] -= 1
        self.own.stock["denarii"] += self.prices[resource]
        self.action.sold |= resource

    @kit.choice
    def buy(
        self, resource: Resource = kit.among(lambda self: self.shown_at(self.action.area) - self.action.sold)
    ) -> None:
        """A resource that does not fit becomes surplus. Taking its price back instead would change nothing."""
        kit.only_if(
            self.action.bought < self.settings.actions.most_bought,
            self.prices[resource] <= self.purse["denarii"],
            self.has_room_for(resource) or self.can_buy_surplus(self.prices[resource]),
        )
        self.own.stock["denarii"] -= self.prices[resource]
        self.own.stock[resource if self.has_room_for(resource) else "surplus"] += 1
        self.action.bought += 1

    def can_buy_surplus(self, price: int) -> bool:
        has_room = self.settings.rulings.buy_beyond_limit and self.has_room_for("surplus")
        return bool(has_room and self.can_part_with(self.no_goods(GOODS).plus("denarii", price)))
