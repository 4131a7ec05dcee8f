"""Rewards. Stock comes at once. Those that need choices follow: an effect's as written, and a later effect's first."""

from typing import Any

from simlab import kit
from simlab.games.nova_roma.table import MOST_DUE, Due, Table, declining
from simlab.games.nova_roma.words import GOODS, MAX_POWER, STOCK, Good, Stock


class Rewards(Table):
    def gain(self, seat: int, kind: Stock, amount: int) -> None:
        """Goods past the cap are lost, and Influence past it turns into Coins."""
        stock, limits = self.house[seat].stock, self.settings.limits
        total = stock[kind] + amount
        if kind in GOODS:
            total = min(total, limits.goods)
        elif kind == "influence" and total > limits.influence:
            stock["coin"] += total - limits.influence
            total = limits.influence
        stock[kind] = total

    def collect(self, seat: int, effect: Any) -> None:
        for clause in reversed(effect):
            if amount := self.house[seat].earns(clause):
                self.award(seat, clause.reward, amount)

    def award(self, seat: int, reward: Any, amount: int) -> None:
        if reward in STOCK:
            self.gain(seat, reward, amount)
        elif len(self.due) == MOST_DUE:
            self.finish("capped")
        else:
            due = self.due.append()
            due.seat, due.reward, due.amount = seat, reward, amount

    def take_at_once(self, reward: Any, amount: int) -> None:
        self.award(self.seat, reward, amount)
        self.take_rewards()

    def take_rewards(self) -> None:
        """Those of the rule in hand. A seat that declines a part of one loses the rest."""
        while self.due and not (due := self.due[-1]).is_begun:
            due.is_begun = True
            while due.amount and self.take_a_part_of(due):
                due.amount -= due.reward != "sails"  # each leg takes its own
            self.due.pop()

    def take_a_part_of(self, due: Due) -> bool:
        match due.reward:
            case "any good":
                return bool(self.decide(self.goods_to_pick, seat=due.seat))
            case "card":
                return bool(self.decide(self.cards_to_draw, seat=due.seat))
            case "sails":
                return bool(self.decide(self.legs_to_sail, seat=due.seat))
            case "steps":
                return bool(self.decide(self.steps_to_race, self.race_no_further, seat=due.seat))
            case "free follower":
                return bool(self.decide(self.cards_to_play, given=0, seat=due.seat))
            case "paid placement":
                return bool(self.decide(self.pay_to_post, seat=due.seat))
        self.erect(due.seat, self.settings.single_block, 1, MAX_POWER)
        return True

    def goods_to_pick(self) -> None:
        stock = self.own.stock
        is_bound = self.is_obliged and self.stays_payable(stock.goods, 0)
        for good in self.set_of(GOODS, GOODS):
            has_room = stock[good] < self.settings.limits.goods
            if has_room and (not is_bound or self.stays_payable(stock.goods.plus(good, 1), -1)):
                self.offer(self.pick, good)
        if not self.offers:
            self.offer(self.pick_none)

    pick_none = declining("pick_none", "have no room for more Goods")

    @kit.choice
    def pick(self, good: Good) -> None:
        self.gain(self.seat, good, 1)
