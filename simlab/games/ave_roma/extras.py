"""The advanced game's extra actions: spend cards of one symbol, one at a time, and then cash them in together."""

from typing import Any

from simlab import kit
from simlab.games.ave_roma.propraetor import AMOUNTS
from simlab.games.ave_roma.schema import Area, Building, Patron, War
from simlab.games.ave_roma.table import TOP, Table
from simlab.games.ave_roma.words import AT_ROWS, SYMBOLS, Symbol


def unspent(held: Any, symbol: Symbol) -> Any:
    return held.unspent & held.with_symbol[symbol]


def just_played(held: Any) -> Any:
    """Buildings or wars played for influence in this action, which its own extra action may still spend."""
    return (held.unspent - held.unplayed).where(lambda card: card.influence > 0)


class Extras(Table):
    def to_spend(self, symbol: Symbol) -> int:
        return sum(len(unspent(held, symbol)) for held in self.own.holdings())

    @property
    def most_to_spend(self) -> int:
        return max(self.to_spend(symbol) for symbol in SYMBOLS) if self.settings.advanced else 0

    @property
    def playing_uses_up(self) -> bool:
        """Whether a card played for its influence is lost to later extra actions."""
        return bool(self.settings.advanced and not self.settings.rulings.played_cards_can_be_spent)

    def put_played_cards_aside(self) -> None:
        if self.playing_uses_up:
            self.own.buildings.unspent -= just_played(self.own.buildings)
            self.own.wars.unspent -= just_played(self.own.wars)

    def can_cash_in(self, cards: int) -> Any:
        action, extras, location = self.action, self.settings.extras, self.action.location
        if location in AT_ROWS and action.main == "waiting":
            return self.can_buy_top_first(location, action.slot, action.helpers, cards)
        for deck, _ in self.sold_at(location):
            if not self.is_on_sale(deck.row[TOP]):
                return False
            return self.top_card_bill(deck, location, action.helpers, cards).is_within(self.purse)
        if location == "aedilis":
            return self.can_raise_fee(self.purse, action.picks + cards * extras.card_resources)
        if location == "propraetor":
            influence, odd = divmod(cards, extras.cards_per_influence)
            return odd == 0 and self.would_rise(action.area, influence)
        steps = cards * extras.card_steps
        if location == "roma" and action.main == "waiting":
            return self.affordable_steps(steps, action.area, action.helpers) == action.area
        if location == "roma" and not self.settings.rulings.card_steps_are_free:
            return self.affordable_steps(0, steps, action.helpers) == steps
        return True

    def spending(self) -> None:
        """A card is offered only if some number of its symbol can be cashed in."""
        spent = self.action.spent
        may_use_none = self.action.location in AT_ROWS and not self.settings.rulings.top_card_needs_a_card
        if (spent or may_use_none) and self.can_cash_in(spent):
            self.offer(self.cash_in)
        for symbol in SYMBOLS:
            held = self.to_spend(symbol) if spent == 0 or symbol == self.action.symbol else 0
            if any(self.can_cash_in(spent + more) for more in range(held, 0, -1)):
                self.cards_to_spend(symbol)

    def cards_to_spend(self, symbol: Symbol) -> None:
        """Each passive patron. Of the others, those that would lose their symbol soonest by being played."""
        own = self.own
        for patron in unspent(own.patrons, symbol):
            self.offer(self.spend_patron, patron)
        buildings, wars, areas = unspent(own.buildings, symbol), unspent(own.wars, symbol), unspent(own.areas, symbol)
        if self.playing_uses_up:
            if just_played(own.buildings) & buildings or just_played(own.wars) & wars:
                buildings, wars = just_played(own.buildings) & buildings, just_played(own.wars) & wars
            elif buildings & own.buildings.unplayed or wars & own.wars.unplayed:
                offered = self.each_amount(
                    self.spend_building, buildings & own.buildings.unplayed, self.set_of(AMOUNTS)
                )
                self.each_amount(self.spend_war, wars & own.wars.unplayed, offered)
                return
        if buildings:
            self.offer(self.spend_building, buildings.first)
        elif wars:
            self.offer(self.spend_war, wars.first)
        elif areas:
            self.offer(self.spend_area, areas.first)

    def each_amount(self, spend: Any, cards: kit.Set, offered: kit.Set) -> kit.Set:
        for card in cards:
            if card.influence not in offered:
                offered |= card.influence
                self.offer(spend, card)
        return offered

    @kit.choice("spend {card}")
    def spend_building(self, card: Building) -> None:
        self.spend(self.own.buildings, card)

    @kit.choice("spend {card}")
    def spend_war(self, card: War) -> None:
        self.spend(self.own.wars, card)

    @kit.choice("spend {card}")
    def spend_patron(self, card: Patron) -> None:
        self.spend(self.own.patrons, card)

    @kit.choice("spend {card}")
    def spend_area(self, card: Area) -> None:
        self.spend(self.own.areas, card)

    def spend(self, held: Any, card: Any) -> None:
        held.unspent -= card
        self.action.symbol = card.symbol
        self.action.spent += 1
        self.cards_spent.add()
        self.log_card(card, kit.USED)

    @kit.choice("take the extra action")
    def cash_in(self) -> None:
        action, extras, cards = self.action, self.settings.extras, self.action.spent
        action.spent, action.may_spend = 0, False
        for deck, held in self.sold_at(action.location):
            self.buy_card(deck, held, TOP, self.top_card_bill(deck, action.location, action.helpers, cards))
            self.settle()
            if deck.left:
                self.decide(self.reveal)
        match action.location:
            case "quaestor":
                self.own.stock["denarii"] += cards * extras.card_denarii
            case "aedilis":
                action.picks += cards * extras.card_resources
            case "mercator":
                self.gain_surplus(cards * extras.card_surplus)
            case "propraetor":
                self.advance(action.area, cards // extras.cards_per_influence)
            case "roma":
                if not self.settings.rulings.card_steps_are_free:
                    self.pay_tolls(cards * extras.card_steps)
                self.walk(cards * extras.card_steps)
