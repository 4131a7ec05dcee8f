"""A turn of the action phase: send a worker, train one or pass. With two players a shadow worker follows."""

from typing import Annotated, Any

from simlab import kit
from simlab.games.ave_roma.schema import MAX_TRAINING, SEATS, Patron
from simlab.games.ave_roma.table import SHADOW_PLAYERS, SLOTS, TOP, WORKERS, Table, Value
from simlab.games.ave_roma.words import AT_AREAS, AT_ROWS, LOCATIONS, OFF_THE_ROWS, Location

FROM_HAND = NO_SLOT = 0
MOST_SHADOWS = SEATS - SHADOW_PLAYERS


def _sending(game: Any, location: Location, value: int, trained_in: int, slot: int) -> str:
    who = f"a {value}" if game.stage == "playing" else f"an imaginary {value}"
    if trained_in:
        who = f"the {game.own.trainee[trained_in]} from training slot {trained_in} as a {value}"
    return f"send {who} to {location.title()}" + "".join(f" for {deck.row[slot]}" for deck, _ in game.sold_at(location))


class Turn(Table):
    @kit.prepared(kit.by(LOCATIONS, kit.set_of(Patron)))
    def worth_having_first(self) -> dict[str, Any]:
        """The patrons whose bonus could do something before the main action that it could not do after."""
        perks = ("area resource", "paid influence")
        return {at: [each for each in self.patrons if any(self.gives(each, at, it) for it in perks)] for at in AT_AREAS}

    def take_turn(self) -> None:
        """A last action cannot be passed up."""
        if not self.decide(self.turn_options, optional=self.stage == "playing") and self.stage == "playing":
            for slot in self.own.training_slots:
                self.own.workers.add(self.end_training(slot))
            self.own.earn("passing", len(self.own.workers) * self.settings.actions.pass_points)
            self.own.passed = True

    @property
    def values_in_hand(self) -> Any:
        return self.own.workers.kinds if self.stage == "playing" else self.up_to[WORKERS]

    def values_at_hand(self) -> Any:
        values = self.values_in_hand
        for slot in self.own.training_slots:
            values |= self.trained_values(slot)
        return values

    def turn_options(self) -> None:
        if not (values := self.values_at_hand()):
            return
        for location in OFF_THE_ROWS:
            self.offer_workers(location, NO_SLOT, self.values_for(location, values, False))
        for location in AT_ROWS:
            self.offer_purchases(location, values)
        if (self.own.active_patrons or self.settings.advanced) and self.has_bonus_to_put_first(values):
            self.offer(self.put_bonus_first)
        self.offer(self.turn_to_training)

    def offer_workers(self, location: Location, slot: int, values: kit.Set) -> None:
        """Each worker that can act as one of these values."""
        for value in values & self.values_in_hand:
            self.offer(self.send, location, value, FROM_HAND, slot)
        for trained_in in self.own.training_slots:
            for value in values & self.trained_values(trained_in):
                self.offer(self.send, location, value, trained_in, slot)

    def offer_purchases(self, location: Location, values: kit.Set) -> None:
        """The first slot of a row takes a 1, the next a 1 or a 2, and so on."""
        if self.is_barred(location):
            return
        helpers, purse = self.helpers_at(location), self.purse
        for deck, _ in self.sold_at(location):
            for slot in (self.up_to[WORKERS] if helpers else self.within_reach(deck)) - self.up_to[values.first - 1]:
                if self.is_on_sale(card := deck.row[slot]) and self.bill_for(card, location, helpers).is_within(purse):
                    self.offer_workers(location, slot, values & self.up_to[slot])

    def within_reach(self, deck: Any) -> kit.Set:
        """A quick sieve: without a patron's help, the cards in the other slots are too dear."""
        return self.set_of(SLOTS, (slot for slot in SLOTS if deck.row[slot] and not deck.row[slot].goods - self.purse))

    def values_for(self, location: Location, values: kit.Set, bonus_first: bool) -> Any:
        """Those that could act at a location without a row. It has a place for each player."""
        is_full = self.stage == "playing" and len(self.placed[location]) - self.shadows_at[location] >= self.players
        if is_full or self.is_barred(location) or (bonus_first and not self.order_matters(location)):
            return self.up_to[0]
        if location == "roma":
            return values & self.up_to[self.longest_walk(bonus_first)]
        if location == "mercator" and self.settings.rulings.mercator_needs_a_trade:
            picks = self.perk(self.helpers_at(location), location, "area resource") if bonus_first else 0
            values = values.where(lambda area: self.can_trade(area, self.purse, picks))
        if location == "quaestor" or (self.purse["denarii"] >= self.full_fee and self.area_deck.left):
            return values
        return values.where(lambda area: self.area[area].is_fresh or self.can_use_area(location, area, bonus_first))

    def order_matters(self, location: Location) -> bool:
        if location == "roma":
            return bool(self.settings.rulings.card_steps_are_free and self.most_to_spend > 0)
        if self.own.active_patrons & self.worth_having_first[location]:
            return True
        return bool(location == "propraetor" and self.most_to_spend >= self.settings.extras.cards_per_influence)

    def slots_after_top_card(self, location: Location, values: kit.Set) -> kit.Set:
        if not self.settings.advanced or self.is_barred(location):
            return self.set_of(SLOTS)
        helpers, cards, slots = self.helpers_at(location), self.most_to_spend, range(values.first, TOP)
        return self.set_of(SLOTS, (slot for slot in slots if self.can_buy_top_first(location, slot, helpers, cards)))

    def has_bonus_to_put_first(self, values: kit.Set) -> bool:
        at_a_row = any(self.slots_after_top_card(location, values) for location in AT_ROWS)
        return at_a_row or any(self.values_for(location, values, True) for location in OFF_THE_ROWS)

    @kit.choice("choose to take a bonus before the main action")
    def put_bonus_first(self) -> None:
        self.bonus_first = True
        self.decide(self.options_with_bonus_first)

    def options_with_bonus_first(self) -> None:
        values = self.values_at_hand()
        for location in OFF_THE_ROWS:
            self.offer_workers(location, NO_SLOT, self.values_for(location, values, True))
        for location in AT_ROWS:
            for slot in self.slots_after_top_card(location, values):
                self.offer_workers(location, slot, values & self.up_to[slot])

    @kit.choice(words=_sending)
    def send(
        self,
        location: Location,
        value: Value,
        trained_in: Annotated[int, range(MAX_TRAINING + 1)],
        slot: Annotated[int, range(TOP)],
    ) -> None:
        if trained_in:
            self.placed[location].add(self.end_training(trained_in))
        elif self.stage == "playing":
            self.own.workers.give(value, self.placed[location])
        self.act(location, value, slot)

    @kit.choice(words=lambda self, location, value: f"put a shadow {value} on {location.title()}")
    def place_shadow(
        self, location: Location, value: Value = kit.among(lambda self: self.shadows[self.seat].kinds)
    ) -> None:
        kit.only_if(location in OFF_THE_ROWS, self.shadows_at[location] < MOST_SHADOWS)
        self.shadows[self.seat].give(value, self.placed[location])
        self.shadows_at[location] += 1
