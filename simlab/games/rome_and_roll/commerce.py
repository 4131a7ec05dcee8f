"""Tax and Trade."""

from typing import Any

from simlab import kit
from simlab.games.rome_and_roll.provinces import Provinces
from simlab.games.rome_and_roll.schema import Region
from simlab.games.rome_and_roll.table import Aid
from simlab.games.rome_and_roll.vocabulary import GOODS, MOST_OF_A_RESOURCE, RESOURCES, Good

TRADE_AIDS: tuple[Aid, ...] = ("none", "mercury", "bacchus")


class Commerce(Provinces):
    def taxes(self) -> None:
        """One region or, with a Merchant, all. One that yields nothing is offered only for an Advisor's sake."""
        merchant, taxable = "merchant" in self.die.workers, self.own.settlements & self.connected
        paying = self.set_of(Region, (settlement.region for settlement in taxable))
        if not merchant:
            for region in paying:
                self.offer(self.tax, region, False, "none")
        if (merchant and paying) or (not paying and "tax" in self.own.listens):
            self.offer(self.tax, kit.NONE, False, "none")
        elif len(paying) > 1 and self.may_deploy():
            self.offer(self.tax, kit.NONE, True, "none")
        if self.may_aid("mercury"):
            self.offer(self.tax, kit.NONE, False, "mercury")

    @kit.choice(words=lambda self, region, *aids: self.aided(f"tax {region or 'every region'}", *aids))
    def tax(self, region: Region, senator: bool, favour: Aid) -> None:
        """With Mercury, settlements need no link to Rome."""
        self.begin("tax", senator, "merchant", favour)
        self.tax_.add()
        taxed = self.own.settlements if favour == "mercury" else self.own.settlements & self.connected
        if favour == "mercury":
            self.mercurys_reward()
        for each in self.regions:
            if (not region or each == region) and taxed & self.settlements_in[each]:
                self.say(f"{each} pays")
                self.gain(self.seat, each.resource, len(taxed & self.settlements_in[each]))
        self.place_gains()
        self.end_action("tax")

    def mercurys_reward(self) -> None:
        if self.held_regions(self.seat) >= self.settings.gods.mercury_regions:
            self.say("Mercury")
            self.gain_from(self.settings.gods.mercury_reward, self.seat)

    @kit.prepared(kit.by(RESOURCES, kit.by(range(MOST_OF_A_RESOURCE + 1), kit.goods(GOODS))))
    def set_with(self) -> Any:
        """By its resource, and by how many Jewellery stand in for that."""
        size = self.settings.actions.trade_set
        return [[[good] * (size - wild) + ["jewellery"] * wild for wild in range(size + 1)] for good in RESOURCES]

    def trades(self, is_first: bool) -> None:
        """A set is of like resources, with Jewellery wild."""
        size = self.settings.actions.trade_set
        for jewellery in range(min(self.means["jewellery"], size) + 1):
            for good in RESOURCES:
                if (good == "jewellery") == (jewellery == size) and self.can_pay(self.set_with[good][jewellery]):
                    self.ways_to_trade(good, jewellery, is_first)

    def ways_to_trade(self, good: Good, jewellery: int, is_first: bool) -> None:
        """With each aid that would add to it."""
        if not is_first:
            self.offer(self.trade_more, good, jewellery)
            return
        senator = jewellery > 0 and "merchant" not in self.die.workers and self.may_deploy()
        for favour in TRADE_AIDS:
            if favour == "none" or self.may_aid(favour):
                self.offer(self.trade, good, jewellery, False, favour)
                if senator and favour != "mercury":
                    self.offer(self.trade, good, jewellery, True, favour)

    @kit.choice(words=lambda self, good, jewels, *aids: self.aided(f"trade {self.set_with[good][jewels]}", *aids))
    def trade(self, good: Good, jewellery: int, senator: bool, favour: Aid) -> None:
        self.begin("trade", senator, "merchant", favour)
        self.trade_.add()
        self.sell(good, jewellery, favour)
        if favour == "mercury":
            self.mercurys_reward()
        while favour == "bacchus" and self.decide(self.further_trades):
            pass
        self.make_the_exchange()
        self.place_gains()
        self.let_everyone_produce()
        self.end_action("trade")

    def further_trades(self) -> None:
        self.trades(False)
        self.offer(self.decline, "stop there")

    @kit.choice(words=lambda self, good, jewellery: f"trade {self.set_with[good][jewellery]}")
    def trade_more(self, good: Good, jewellery: int) -> None:
        self.sell(good, jewellery, "bacchus")

    def sell(self, good: Good, jewellery: int, favour: Aid) -> None:
        self.pay(self.set_with[good][jewellery])
        coins = self.settings.actions.trade_coins + (self.settings.gods.bacchus_coins if favour == "bacchus" else 0)
        if "merchant" in self.die.workers or favour == "mercury":
            coins += jewellery * self.settings.actions.jewellery_coins
        self.advance(self.seat, "coins", coins)
