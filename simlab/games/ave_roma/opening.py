"""Setting up."""

from typing import Any

from simlab import kit
from simlab.games.ave_roma.schema import MAX_CARDS
from simlab.games.ave_roma.table import SHADOW_PLAYERS, VALUES, Table
from simlab.games.ave_roma.words import ACTIONS, RESOURCES


class Opening(Table):
    def setup(self) -> None:
        for seat in self.turns():
            self.order.append(seat)
            self.fill_board()
        self.prepare_deck(self.building_deck, 0, self.buildings, lambda: self.own.buildings)
        self.prepare_deck(self.war_deck, 1, self.wars, lambda: self.own.wars)
        self.prepare_deck(self.patron_deck, 2, self.patrons, lambda: self.own.patrons)
        self.prepare_deck(self.area_deck, 3, self.areas, lambda: self.own.areas)
        self.lay_out_cards()
        self.begin_turn(0)

    def fill_board(self) -> None:
        start, stock = self.settings.start, self.own.stock
        stock["denarii"], stock["surplus"] = start.denarii, start.surplus
        for resource in RESOURCES:
            stock[resource] = start.resources if self.prices[resource] == start.price else 0
        for value in VALUES:
            self.own.workers.add(value)
            if self.players == SHADOW_PLAYERS:
                self.shadows[self.seat].add(value)
        for action in ACTIONS:
            self.log_card(action, kit.OFFERED)

    def prepare_deck(self, deck: Any, chance: int, cards: Any, held: Any) -> None:
        """A card that an experiment grants is taken out first."""
        decks = self.settings.decks
        deck.unseen = cards.where(lambda card: decks.all_cards or card.players <= self.players)
        for seat in self.turns():
            if granted := self.granted_to(seat, cards):
                deck.unseen -= granted
                self.take_card(held(), granted)
        deck.left, deck.chance = min(len(deck.unseen), decks.most or MAX_CARDS), chance
