"""One worker's action: the main part, and the patrons' bonuses and the extra action around it."""

from simlab import kit
from simlab.games.ave_roma.schema import Patron
from simlab.games.ave_roma.table import Table
from simlab.games.ave_roma.words import AT_AREAS, Location


class Acting(Table):
    def act(self, location: Location, value: int, slot: int) -> None:
        action = self.action
        action.location, action.area, action.slot = location, value, slot
        action.helpers, action.fee = self.helpers_at(location), self.fee_at(location, value)
        action.may_spend = self.settings.advanced
        self.note_visit(location)
        if location in AT_AREAS and self.area[value].card:
            self.log_card(self.area[value].card, kit.USED)
        if self.bonus_first:
            self.bonus_first, action.main = False, "waiting"
        else:
            self.begin_main_action()
        self.call_patrons()
        self.complete_main_action()
        while self.has_options and self.decide(self.options):
            self.settle()
        if location == "propraetor":
            self.put_played_cards_aside()
        fee = action.fee
        action.reset()
        if location in AT_AREAS:
            self.move_area_card(value, fee)

    def begin_main_action(self) -> None:
        action, card = self.action, self.area[self.action.area].card
        action.main = "done"
        for deck, held in self.sold_at(action.location):
            self.buy_card(
                deck, held, action.slot, self.bill_for(deck.row[action.slot], action.location, action.helpers)
            )
        match action.location:
            case "quaestor":
                self.own.stock["denarii"] += action.area * self.settings.actions.quaestor_denarii
            case "aedilis":
                self.own.stock.gain(card.top + card.bottom)
            case "mercator":
                action.main = "trading"
            case "propraetor":
                action.main = "half" if card else "third"
            case "roma":
                self.pay_tolls(action.area)
                self.walk(action.area)

    def complete_main_action(self) -> None:
        self.settle()
        if self.action.main == "trading":
            self.trade()
        elif self.action.main in ("half", "third"):
            self.govern()

    @property
    def has_options(self) -> bool:
        action = self.action
        bonuses = action.picks + action.steps + action.cubes + action.trainings + len(action.sellers)
        return bool(bonuses > 0 or action.may_spend or action.main == "waiting")

    def options(self) -> None:
        """Away from the areas, the only bonus that can come first is the extra action."""
        action = self.action
        waits_for_cards = action.main == "waiting" and action.location not in AT_AREAS
        if action.spent or (waits_for_cards and action.may_spend):
            self.spending()
            return
        self.offer(self.take_the_main_action)
        self.offer(self.end_the_action)
        if waits_for_cards:
            return
        if action.picks:
            self.offer(self.pick)
        self.offer(self.take_free_step)
        self.offer(self.raise_the_brown_cube)
        if action.trainings:
            self.offer(self.turn_to_training)
        self.offer(self.buy_influence)
        if action.may_spend:
            self.spending()

    def can_take_main_action(self) -> bool:
        action, purse = self.action, self.purse
        if (
            action.fee
            and self.funds_with_main(action.location, action.area, purse, self.picks_to_come, False) < action.fee
        ):
            return False
        return bool(action.location != "mercator" or self.can_trade(action.area, purse, 0))

    @kit.choice
    def take_the_main_action(self) -> None:
        kit.only_if(self.action.main == "waiting", self.can_take_main_action())
        self.begin_main_action()
        self.complete_main_action()

    @kit.choice
    def end_the_action(self) -> bool:
        kit.only_if(self.action.main == "done", not self.action.picks, self.purse["denarii"] >= self.action.fee)
        return False

    @kit.choice
    def raise_the_brown_cube(self) -> None:
        kit.only_if(self.action.cubes, self.can_raise_cube(self.action.area))
        self.action.cubes -= 1
        self.area[self.action.area].cube += 1

    @kit.choice("buy influence from {patron}")
    def buy_influence(self, patron: Patron = kit.among(lambda self: self.action.sellers)) -> None:
        influence = self.gives(patron, self.action.location, "paid influence")
        kit.only_if(
            self.would_rise(self.action.area, influence),
            self.own.stock.covers(patron.price),
            self.can_part_with(patron.price),
        )
        self.action.sellers -= patron
        self.own.stock.pay(patron.price)
        self.advance(self.action.area, influence)
