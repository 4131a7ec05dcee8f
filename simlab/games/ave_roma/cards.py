"""The decks, and Aedificator, Legatus and Senatus, which sell a row of cards each. Nothing is hidden."""

from collections.abc import Iterator
from typing import Any

from simlab import kit
from simlab.games.ave_roma.bills import Bill
from simlab.games.ave_roma.schema import MAX_SET
from simlab.games.ave_roma.table import AREAS, SLOTS, TOP, WORKERS, Areas, Buildings, Patrons, Table, Wars
from simlab.games.ave_roma.words import AT_ROWS, GAINS, Location


class Cards(Table):
    @kit.prepared(kit.by(range(MAX_SET + 1), kit.goods(GAINS)))
    def war_reward(self) -> dict[int, kit.Goods]:
        return {row.cards: row.reward for row in self.war_sets}

    def sold_at(self, location: Location) -> Iterator[tuple[Any, Any]]:
        """The deck that is sold there, if one is, with the mover's cards from it."""
        if location == "aedificator":
            yield self.building_deck, self.own.buildings
        elif location == "legatus":
            yield self.war_deck, self.own.wars
        elif location == "senatus":
            yield self.patron_deck, self.own.patrons

    def draw(self, deck: Any) -> Any:
        if not deck.left:
            return kit.NONE
        card = self.at_random(deck.unseen, deck.chance)
        deck.unseen -= card
        deck.left -= 1
        for seat in self.seats:
            self.log_card(card, kit.OFFERED, seat)
        return card

    @kit.choice("A new card is turned up")
    def reveal(self) -> None:
        for area in AREAS:
            if not self.area[area].card and (card := self.draw(self.area_deck)):
                self.area[area].card = card
                self.say(f"{card} ({card.top} / {card.bottom}) comes to area {area}")
        for location in AT_ROWS:
            for deck, _ in self.sold_at(location):
                if self.settings.advanced and deck.left and not deck.row[TOP]:
                    deck.row[TOP] = self.draw(deck)
                    self.say(f"{deck.row[TOP]} is the top card at {location.title()}")

    def gaps_in(self, deck: Any) -> int:
        return sum(not deck.row[slot] for slot in SLOTS)

    def refill_row(self, deck: Any) -> None:
        """A row from which nothing was bought loses its last card. The cards slide on, and new ones follow."""
        if not self.gaps_in(deck):
            deck.row[WORKERS] = kit.NONE
        free = WORKERS
        for slot in reversed(SLOTS):
            if deck.row[slot]:
                deck.row[free] = deck.row[slot]
                free -= 1
        for slot in range(free, 0, -1):
            deck.row[slot], deck.row[TOP] = deck.row[TOP] or self.draw(deck), kit.NONE
        self.say(f"For sale: {', '.join(str(deck.row[slot]) for slot in SLOTS)}")

    def is_on_sale(self, card: Any) -> bool:
        return bool(card and not self.is_barred(card))

    def bill_for(self, card: Any, location: Location, helpers: kit.Set) -> Bill:
        bill = Bill(card.goods, card.colours)
        return self.with_help(bill, location, helpers) if helpers else bill

    def with_help(self, bill: Bill, location: Location, helpers: kit.Set) -> Bill:
        surplus_pays = self.perk(helpers, location, "surplus as resources") > 0
        resources_pay = self.perk(helpers, location, "resources as surplus") > 0
        return Bill(bill.goods, bill.colours, 0, surplus_pays, resources_pay).less(
            self.perk(helpers, location, "resource off"),
            self.perk(helpers, location, "surplus off"),
            self.perk(helpers, location, "denarii off"),
        )

    def top_card_bill(self, deck: Any, location: Location, helpers: kit.Set, spent: int) -> Bill:
        extras = self.settings.extras
        return self.bill_for(deck.row[TOP], location, helpers).less(
            spent * extras.building_discount if location == "aedificator" else 0,
            spent * extras.war_discount if location == "legatus" else 0,
            spent * extras.patron_discount if location == "senatus" else 0,
        )

    def can_buy_top_first(self, location: Location, slot: int, helpers: kit.Set, spent: int) -> bool:
        """Whether the top card and then the slot's can be paid for. The order matters only for a set bonus."""
        if spent == 0 and self.settings.rulings.top_card_needs_a_card:
            return False
        for deck, held in self.sold_at(location):
            top, card = deck.row[TOP], deck.row[slot]
            if isinstance(held, Patrons) or not self.is_on_sale(top) or not self.is_on_sale(card):
                return False
            if card in held.fellows[top] or held.owned & (held.fellows[top] | held.fellows[card]):
                bill, later = self.top_card_bill(deck, location, helpers, spent), self.bill_for(card, location, helpers)
                return bool(self.can_pay_in_turn(self.purse, bill, self.set_bonus(held, top), later))
        return False

    def can_go_on(self, purse: kit.Goods, rest: Bill) -> bool:
        """Paying for a top card that came first must leave enough for the main purchase."""
        action = self.action
        if action.main == "waiting":
            for deck, _ in self.sold_at(action.location):
                later = self.bill_for(deck.row[action.slot], action.location, action.helpers)
                return bool(self.can_pay_in_turn(purse, rest, action.set_bonus, later))
        return rest.is_within(purse)

    def buy_card(self, deck: Any, held: Any, slot: int, bill: Bill) -> None:
        card, deck.row[slot] = deck.row[slot], kit.NONE
        self.charge(bill)
        self.take_card(held, card)

    def take_card(self, held: Any, card: Any) -> None:
        held.owned |= card
        held.unspent |= card
        self.log_card(card, kit.TAKEN)
        if isinstance(held, Areas):
            self.to_choose[card.fragment] += card.fragment in self.own.odd_fragments
            self.own.odd_fragments ^= card.fragment
            self.area_cards.add()
        elif isinstance(held, Patrons):
            self.welcome(card)
        else:
            if card.points:
                self.own.earn("buildings" if isinstance(held, Buildings) else "wars", card.points)
                self.log_card(card, kit.USED)
            if card.influence:
                held.unplayed |= card
            self.action.set_bonus = self.set_bonus(held, card)
            self.collect_set_bonus()

    def set_bonus(self, held: Any, card: Any) -> Any:
        fellows = (held.owned | card) & held.fellows[card]
        if isinstance(held, Wars):
            return self.war_reward[len(fellows)]
        return fellows[0].pair_reward + fellows[1].pair_reward if len(fellows) > 1 else self.no_goods(GAINS)

    def collect_set_bonus(self) -> None:
        """Once its card is paid for: so it cannot pay for that, and it finds the room that paying made."""
        bonus = self.action.set_bonus
        if bonus and not self.is_in_debt:
            self.say("Set bonus")
            self.action.set_bonus = self.no_goods(GAINS)
            for reward in bonus:
                self.gain(reward, bonus[reward], "buildings" if self.action.location == "aedificator" else "wars")
