"""The area cards and their fee. It is due at the end of the action, so every step must leave a way to raise it."""

from typing import Any

from simlab import kit
from simlab.games.ave_roma.bills import resources_in
from simlab.games.ave_roma.table import Table
from simlab.games.ave_roma.words import AT_AREAS, GOODS, RESOURCES, Location, Resource


class Fees(Table):
    @property
    def full_fee(self) -> int:
        return int(self.settings.extras.area_fee if self.settings.advanced else self.settings.actions.area_fee)

    def fee_at(self, location: Location, area: int) -> int:
        is_due = location in AT_AREAS and not self.area[area].is_fresh
        return self.full_fee if is_due and not self.perk(self.helpers_at(location), location, "no fee") else 0

    def shown_at(self, area: int) -> Any:
        return self.area[area].card.shown if self.area[area].card else self.set_of(RESOURCES)

    def half_at(self, area: int, half: Any) -> Any:
        card = self.area[area].card
        return self.no_goods(GOODS) if not card else card.top if half == "upper" else card.bottom

    def funds(self, area: int, purse: kit.Goods, picks: int, kept: int) -> int:
        """The most denarii that a purse comes to, if `picks` are added and each resource is cashed down to `kept`."""
        prices, best = self.prices, 0
        for resource in self.shown_at(area) if picks else self.set_of(RESOURCES):
            best = max(best, (picks - max(kept - purse[resource], 0)) * prices[resource])
        return int(purse["denarii"] + best + sum(max(purse[each] - kept, 0) * prices[each] for each in RESOURCES))

    def funds_with_main(self, location: Location, area: int, purse: kit.Goods, picks: int, picks_first: bool) -> int:
        """The same before the main action, which may bring resources or sell them."""
        if location == "mercator":
            return self.funds(area, purse, picks if picks_first else 0, 0)
        upper, lower, kept = self.half_at(area, "upper"), self.half_at(area, "lower"), self.storage["wood"]
        if location == "aedilis":
            return self.funds(area, purse + upper + lower, picks, kept)
        return max(self.funds(area, purse + upper, picks + 1, kept), self.funds(area, purse + lower, picks + 1, kept))

    def picks_from_cards(self, location: Location) -> int:
        return int(self.most_to_spend * self.settings.extras.card_resources if location == "aedilis" else 0)

    def can_use_area(self, location: Location, area: int, bonus_first: bool) -> bool:
        needs_card = location == "aedilis" or (location == "mercator" and not self.settings.rulings.sell_at_empty_area)
        if needs_card and not self.area[area].card:
            return False
        helpers = self.helpers_at(location)
        due = self.fee_at(location, area) - self.perk(helpers, location, "denarii")
        if due <= self.purse["denarii"]:
            return True
        picks = self.perk(helpers, location, "area resource") + self.picks_from_cards(location)
        return bool(self.funds_with_main(location, area, self.purse, picks, bonus_first) >= due)

    @property
    def picks_to_come(self) -> int:
        action = self.action
        return int(action.picks + (action.main == "third") + action.may_spend * self.picks_from_cards(action.location))

    def leaves_the_fee(self, purse: kit.Goods, picks: int) -> bool:
        """Without the help of the main action."""
        fee = self.action.fee
        return bool(purse["denarii"] >= fee or self.funds(self.action.area, purse, picks, self.storage["wood"]) >= fee)

    def can_raise_fee(self, purse: kit.Goods, picks: int) -> bool:
        """Whether the action under way could be paid for from here, with this purse and these picks."""
        action = self.action
        if purse["denarii"] >= action.fee or action.main in ("done", "third"):
            return self.leaves_the_fee(purse, picks)
        return bool(
            self.funds_with_main(action.location, action.area, purse, picks, action.main == "waiting") >= action.fee
        )

    def can_trade(self, area: int, purse: kit.Goods, picks: int) -> bool:
        """Where a trade is compulsory, there must be something to sell, after `picks` if need be, or to buy."""
        if not self.settings.rulings.mercator_needs_a_trade or resources_in(purse):
            return True
        return any(picks > 0 or self.prices[each] <= purse["denarii"] for each in self.shown_at(area))

    def can_part_with(self, goods: kit.Goods) -> bool:
        action, purse = self.action, self.purse - goods
        trade_waits = action.main == "waiting" and action.location == "mercator"
        if trade_waits and not self.can_trade(action.area, purse, action.picks):
            return False
        return action.fee == 0 or self.can_raise_fee(purse, self.picks_to_come)

    @kit.choice("take {resource} from the area card")
    def pick(self, resource: Resource = kit.among(lambda self: self.shown_at(self.action.area))) -> None:
        kit.only_if(self.can_raise_fee(self.purse.plus(resource), self.picks_to_come - 1))
        if self.action.main == "third":
            self.action.main = "done"
        else:
            self.action.picks -= 1
        self.own.stock[resource] += 1

    def move_area_card(self, area: int, fee: int) -> None:
        """Its first use slides it up. Its second buys it, and raises the cube."""
        province, card = self.area[area], self.area[area].card
        if province.is_fresh:
            province.slid_up = True
            return
        self.say(f"Seat {self.seat + 1} buys {card}" if card else "The area is empty")
        self.own.stock["denarii"] -= fee
        if card:
            province.card, province.slid_up = kit.NONE, False
            province.cube += self.can_raise_cube(area)
            if not self.is_barred(card):
                self.take_card(self.own.areas, card)
            if not self.area_deck.left and self.stage == "playing":
                self.ran_out = "area deck"
                self.say("No card is left for that area, so this is the last round")
            self.settle()
            if self.area_deck.left:
                self.decide(self.reveal)
