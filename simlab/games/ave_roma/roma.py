"""Roma: walking round the Colosseum."""

from collections.abc import Iterator

from simlab import kit
from simlab.games.ave_roma.bills import Bill
from simlab.games.ave_roma.schema import Space
from simlab.games.ave_roma.table import WORKERS, Table
from simlab.games.ave_roma.words import COLOURS, GOODS


class Roma(Table):
    def space_after(self, space: int) -> int:
        return space + 1 if space + 1 < len(self.colosseum) else 0

    def tolls_ahead(self, skipped: int, steps: int, helpers: kit.Set) -> Iterator[Bill]:
        """What is due after each step, starting `skipped` spaces ahead. A space with a rival on it is free."""
        occupied = self.set_of(Space, (self.colosseum[self.sheet[seat].colosseum_space] for seat in self.rivals))
        space, goods, colours = self.own.colosseum_space, self.no_goods(GOODS), self.no_goods(COLOURS)
        for step in range(skipped + steps):
            space = self.space_after(space)
            if step >= skipped:
                if (toll := self.colosseum[space]) not in occupied:
                    goods, colours = goods + toll.goods, colours + toll.colours
                yield self.waived(goods, colours, helpers) if helpers else Bill(goods, colours)

    def waived(self, goods: kit.Goods, colours: kit.Goods, helpers: kit.Set) -> Bill:
        if self.perk(helpers, "roma", "no resource tolls"):
            goods = self.no_goods(GOODS).plus("surplus", goods["surplus"]).plus("denarii", goods["denarii"])
            colours = self.no_goods(COLOURS)
        surplus = goods["surplus"] if self.perk(helpers, "roma", "no surplus tolls") else 0
        denarii = goods["denarii"] if self.perk(helpers, "roma", "no denarii tolls") else 0
        return Bill(goods, colours).less(0, surplus, denarii)

    def affordable_steps(self, skipped: int, most: int, helpers: kit.Set) -> int:
        steps = 0
        for bill in self.tolls_ahead(skipped, most, helpers):
            if not bill.is_within(self.purse):
                break
            steps += 1
        return steps

    def longest_walk(self, cards_first: bool) -> int:
        helpers, steps = self.helpers_at("roma"), self.settings.extras.card_steps
        spent = range(1, self.most_to_spend + 1) if cards_first else range(1)
        return max(self.affordable_steps(cards * steps, WORKERS, helpers) for cards in spent)

    def pay_tolls(self, steps: int) -> None:
        for step, bill in enumerate(self.tolls_ahead(0, steps, self.action.helpers)):
            if step == steps - 1:
                self.charge(bill)

    def walk(self, steps: int) -> None:
        for _ in range(steps):
            self.own.colosseum_space = self.space_after(self.own.colosseum_space)
            if self.colosseum[self.own.colosseum_space].honour:
                self.honour()

    @kit.choice("take a free step in the Colosseum")
    def take_free_step(self) -> None:
        """A step may activate a passive patron, so it waits if that card has yet to be spent for the fee."""
        kit.only_if(self.action.steps, self.can_raise_fee(self.purse, self.action.picks))
        self.action.steps -= 1
        self.walk(1)
