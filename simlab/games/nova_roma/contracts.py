"""Sail and Build: completing a contract, and whether one can be completed.

Followers that are used for a Sail or Build bind the player to its contract, so the choices that they set off must leave
it payable. A choice is narrowed only while one of its answers is sure to do so, and so never to nothing.
"""

from collections.abc import Iterator
from typing import Any

from simlab import kit
from simlab.games.nova_roma.house import PLOTS
from simlab.games.nova_roma.schema import MAX_OFFER
from simlab.games.nova_roma.table import Table, declining
from simlab.games.nova_roma.words import MAX_POWER, MOST_IN_A_COST, Action

AS_GOOD_AS_A_WAIVER = 3 * MOST_IN_A_COST
"""More Artisans than a contract and a tile can ask for."""


class Contracts(Table):
    def bills(self, action: Action, power: int) -> Iterator[tuple[int, kit.Goods]]:
        """The places of the contracts within reach, and their costs."""
        for place in range(self.settings.actions.contract_reach[power - 1]):
            if action == "sail":
                if cargo := self.shipping_offer[place]:
                    yield place, cargo.cost
            elif building := self.building_offer[place]:
                yield place, building.cost

    def payable(self, action: Action, power: int, stock: kit.Goods, any_goods: int) -> kit.Set:
        places = self.set_of(range(MAX_OFFER))
        for place, cost in self.bills(action, power):
            short = cost - stock
            if not short or (any_goods and not short["coin"] and not short["artisan"] and short.total <= any_goods):
                places |= place
        return places

    def payable_now(self, action: Action, power: int) -> kit.Set:
        return self.payable(
            action, power, self.own.stock.goods.plus("artisan", AS_GOOD_AS_A_WAIVER * self.is_waived), 0
        )

    def with_followers(self, action: Action, power: int, stock: kit.Goods) -> tuple[int, kit.Goods, int]:
        """The power, the stock and the Goods of any kind, once every ready Follower is used."""
        any_goods, is_waived = 0, self.is_waived
        for card in self.ready(action):
            helps = card.helps[action]
            power, stock, any_goods = power + helps.power, stock + helps.stock, any_goods + helps.any_goods
            is_waived = is_waived or helps.waives
        return min(power, MAX_POWER), stock.plus("artisan", AS_GOOD_AS_A_WAIVER * is_waived), any_goods

    def funding_plots(self, action: Action, power: int) -> kit.Set:
        """Where a paid placement leaves a contract that can be completed."""
        power, stock, any_goods = self.with_followers(action, power, self.own.stock.goods)
        plots, coins = self.set_of(PLOTS), self.settings.actions.placement_coins
        if not self.own.stock["artisan"] or stock["coin"] < coins:
            return plots
        for plot in self.open_plots():
            after, tile = stock.plus("coin", -coins).plus("artisan", -1), self.own.estate.tile[plot]
            for good, amount in self.harvest(plot):
                after = after.plus(good, amount)
            if self.payable(action, power, after, any_goods):
                plots |= plot
            elif self.tile_works(plot) and not tile.cost - after:
                after = after - tile.cost + tile.helps.stock
                if self.payable(action, power, after, any_goods + tile.helps.any_goods):
                    plots |= plot
        return plots

    def may_begin(self, action: Action, power: int) -> bool:
        ready = self.ready(action)
        most, stock, any_goods = self.with_followers(action, power, self.own.stock.goods)
        if self.payable(action, most, stock, any_goods) or (ready and self.settings.rulings.empty_action_triggers):
            return True
        return any(card.helps[action].places for card in ready) and bool(self.funding_plots(action, power))

    @property
    def is_obliged(self) -> bool:
        return bool(self.owed) and self.seat == self.turn

    def stays_payable(self, stock: kit.Goods, any_goods: int) -> bool:
        """With this stock, and so many more Goods to pick than are due. True if no contract is owed."""
        if not self.is_obliged:
            return True
        power, stock, more = self.with_followers(self.owed, self.power, stock)
        more += sum(due.amount for due in self.due if due.seat == self.seat and due.reward == "any good")
        return bool(self.payable(self.owed, power, stock, any_goods + more))

    def contracts_to_complete(self, action: Action) -> None:
        for place in self.payable_now(action, self.power):
            self.offer(self.complete, action, place)
        if not self.offers or (self.settings.rulings.empty_action_triggers and not self.is_petitioned):
            self.offer(self.complete_none)

    complete_none = declining("complete_none", "complete no contract")

    def words_of_completing(self, action: Action, place: int) -> str:
        return f"complete {(self.shipping_offer if action == 'sail' else self.building_offer)[place]}"

    @kit.choice(words=words_of_completing)
    def complete(self, action: Action, place: kit.Place) -> None:
        """Then the action's power goes to the ships, or to the zones."""
        if action == "sail":
            self.pay_for(self.shipping_offer.slot[place].take(), "shipping contract")
            self.gaps |= "shipping"
            self.take_at_once("sails", self.power)
        else:
            self.pay_for(building := self.building_offer.slot[place].take(), "building contract")
            self.gaps |= "buildings"
            self.side[self.seat].points["contracts"] += building.points
            self.erect(self.seat, building.outline, building.blocks, self.power)

    def pay_for(self, contract: Any, kind: str) -> None:
        self.own.stock.pay(contract.cost.plus("artisan", -contract.cost["artisan"] * self.is_waived))
        self.own.tally[kind] += 1
