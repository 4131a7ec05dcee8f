"""Propraetor: half of an area card, and then one more resource or influence from cards."""

from typing import Any, Literal

from simlab import kit
from simlab.games.ave_roma.schema import MAX_INFLUENCE, Building, War
from simlab.games.ave_roma.table import Table
from simlab.games.ave_roma.words import SYMBOLS

AMOUNTS = range(MAX_INFLUENCE + 1)
SORTS = range(len(AMOUNTS) * (len(SYMBOLS) + 1))


class Propraetor(Table):
    def govern(self) -> None:
        if self.action.main == "half":
            self.decide(self.take_half)
            self.settle()
        self.decide(self.resource_or_influence)
        while self.action.pledged:
            self.decide(self.more_influence)
        self.settle()

    @kit.choice("take the {half} half")
    def take_half(self, half: Literal["upper", "lower"]) -> None:
        kit.only_if(self.leaves_the_fee(self.purse + self.half_at(self.action.area, half), self.action.picks + 1))
        self.own.stock.gain(self.half_at(self.action.area, half))
        self.action.main = "third"

    def resource_or_influence(self) -> None:
        self.offer(self.pick)
        if not self.offers:
            self.offer(self.use_influence)
        if self.leaves_the_fee(self.purse, self.action.picks):
            self.influence_cards()

    def more_influence(self) -> None:
        if self.would_rise(self.action.area, self.action.pledged):
            self.offer(self.use_influence)
        self.influence_cards()

    def influence_cards(self) -> None:
        """One card of each sort, if the cards together could take the marker any higher."""
        own, area, pledged = self.own, self.action.area, self.action.pledged
        held = sum(card.influence for card in own.buildings.unplayed) + sum(
            card.influence for card in own.wars.unplayed
        )
        if self.landing(area, pledged + held) != self.landing(area, pledged):
            offered = self.one_of_each_sort(self.play_building, own.buildings, self.set_of(SORTS))
            self.one_of_each_sort(self.play_war, own.wars, offered)

    def one_of_each_sort(self, play: Any, held: Any, offered: kit.Set) -> kit.Set:
        """Cards differ by their amount of influence and, where playing them loses it, by their symbol."""
        for card in held.unplayed:
            lost = 1 + SYMBOLS.index(card.symbol) if self.playing_uses_up and card in held.unspent else 0
            if (sort := lost * len(AMOUNTS) + card.influence) not in offered:
                offered |= sort
                self.offer(play, card)
        return offered

    @kit.choice("play the influence of {card}")
    def play_building(self, card: Building) -> None:
        self.pledge(self.own.buildings, card)

    @kit.choice("play the influence of {card}")
    def play_war(self, card: War) -> None:
        self.pledge(self.own.wars, card)

    def pledge(self, held: Any, card: Any) -> None:
        held.unplayed -= card
        self.action.pledged += card.influence
        self.action.main = "done"
        self.log_card(card, kit.USED)

    @kit.choice(words=lambda self: f"use {self.action.pledged} influence")
    def use_influence(self) -> None:
        self.advance(self.action.area, self.action.pledged)
        self.action.pledged, self.action.main = 0, "done"
