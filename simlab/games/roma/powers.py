"""Activating a card: the choices that each power gives, and what it does.

In each move `card` is the one on the disc, or the one that a Scaenicus there copies.
"""

from typing import Any

from simlab import kit
from simlab.games.roma.battles import Battles
from simlab.games.roma.cards import Cards
from simlab.games.roma.schema import Card, Power
from simlab.games.roma.table import Disc, Pips


def activation(details: Any) -> Any:
    """A choice whose words are "activate CARD on disc N", and then the details."""

    def words(self: "Powers", disc: int, card: Card, *choices: int) -> str:
        laid = self.own.disc[disc]
        return f"activate {laid} on disc {disc}" + f" as {card}" * (card != laid) + details(self, *choices)

    return kit.choice(words=words)


class Powers(Cards, Battles):
    def activations_on_offer(self) -> None:
        own = self.own
        for disc in own.active - own.blocked:
            if disc not in self.dice:
                continue
            if disc not in own.having["scaenicus"]:
                self.ways_to_activate(disc, own.disc[disc])
                continue
            models = own.of_kind["character"] & own.active - own.having["scaenicus"]
            for card in self.set_of(Card, (own.disc[model] for model in models)):
                self.ways_to_activate(disc, card)

    def ways_to_activate(self, disc: int, card: Card) -> None:
        amounts = self.settings.amounts
        match card.does:
            case "forum":
                has_templum = bool(self.serving(disc, "templum"))
                for pips in self.dice.kinds:
                    if self.is_spare(pips, disc, 0):
                        self.offer(self.use_forum, disc, card, pips, 0)
                        for third in self.dice.kinds:
                            if has_templum and self.is_spare(third, disc, pips):
                                self.offer(self.use_forum, disc, card, pips, third)
            case "consul":
                for pips in self.dice.kinds:
                    for to in self.discs - pips:
                        if self.is_spare(pips, disc, 0) and abs(to - pips) <= amounts.consul:
                            self.offer(self.use_consul, disc, card, pips, to)
            case "mercator":
                for points in range(min(self.own.money // amounts.mercator, self.rival.points) + 1):
                    self.offer(self.use_mercator, disc, card, points)
            case "legionarius" | "centurio":
                self.aim_at(disc, card, self.rival.filled & disc)
            case "velites" | "sicarius" | "gladiator":
                self.aim_at(disc, card, self.rival.of_kind["character"])
            case "onager" | "nero":
                self.aim_at(disc, card, self.rival.of_kind["building"])
            case "praetorianus":
                self.aim_at(disc, card, self.discs)
            case _:
                self.offer(self.activate, disc, card)

    def is_spare(self, pips: int, spent: int, also_spent: int) -> bool:
        """Whether a die with these pips is left, once two others are set aside. 0 stands for no die."""
        return self.dice.count(pips) > (pips == spent) + (pips == also_spent)

    def aim_at(self, disc: int, card: Card, targets: kit.Set) -> None:
        for target in targets:
            self.offer(self.aim, disc, card, target)

    def spend_die_on(self, disc: int) -> None:
        self.dice.take(disc, "activation")
        self.log_card(self.own.disc[disc], kit.USED)
        self.activations.add()

    def serving(self, disc: int, power: Power) -> kit.Set:
        """The discs beside a Forum that hold a working Basilica, or Templum. The two ends of the row do not meet."""
        forum = self.set_of(Disc) | disc
        beside = self.own.having[power] & (forum.shifted(1) | forum.shifted(-1))
        return beside if self.settings.rulings.blocked_neighbours_work else beside - self.own.blocked

    @activation(lambda self, pips, more: f" with the {pips}" + f", adding the {more}" * bool(more))
    def use_forum(self, disc: Disc, card: Card, pips: Pips, templum_pips: int) -> None:
        """A second die scores its pips. A Basilica beside the Forum adds to that, and a Templum scores a third die."""
        self.spend_die_on(disc)
        self.dice.take(pips, "Forum points")
        self.from_stockpile("forum", pips)
        if basilicas := self.serving(disc, "basilica"):
            self.say("Basilica")
            times = len(basilicas) if self.settings.rulings.basilica_stacks else 1
            self.from_stockpile("basilica", self.settings.amounts.basilica * times)
            self.note_used(self.seat, basilicas)
        if templum_pips:
            self.say("Templum")
            self.dice.take(templum_pips, "Templum points")
            self.from_stockpile("templum", templum_pips)
            self.note_used(self.seat, self.serving(disc, "templum"))

    @activation(lambda self, pips, to: f" to turn the {pips} into a {to}")
    def use_consul(self, disc: Disc, card: Card, pips: Pips, to: Pips) -> None:
        self.spend_die_on(disc)
        self.dice.turn(pips, to)

    @activation(lambda self, points: f" to buy {points}")
    def use_mercator(self, disc: Disc, card: Card, points: int) -> None:
        """Buy points from the rival, who gets the money."""
        self.spend_die_on(disc)
        self.own.money -= points * self.settings.amounts.mercator
        self.rival.money += points * self.settings.amounts.mercator
        self.from_rival("mercator", points)

    @activation(lambda self, target: f" against {self.rival.disc[target] or 'nothing'} on disc {target}")
    def aim(self, disc: Disc, card: Card, target: Disc) -> None:
        self.spend_die_on(disc)
        match card.does:
            case "sicarius" | "nero":
                self.destroy(target)
                self.discard_from(self.seat, disc)
            case "gladiator":
                self.send_home(target)
            case "praetorianus":  # no die activates that disc in the rival's next turn
                self.rival.blocked |= target
            case "legionarius" | "centurio" | "velites" | "onager":  # only a Centurio may add an action die
                self.decide(self.fight, given=(target, card.does == "centurio"))

    @activation(lambda self: "")
    def activate(self, disc: Disc, card: Card) -> None:
        kit.only_if(
            card.does != "haruspex" or self.deck or self.discards,
            card.does != "aesculapinum" or self.discards.kinds & self.cards_of_kind["character"],
        )
        self.spend_die_on(disc)
        amounts, rulings = self.settings.amounts, self.settings.rulings
        match card.does:
            case "legat":  # points for the rival's empty discs
                self.from_stockpile("legat", amounts.legat * len(self.discs - self.rival.filled))
            case "mercatus" if rulings.mercatus_source == "opponent":
                self.from_rival("mercatus", amounts.mercatus * len(self.rival.having["forum"]))
            case "mercatus":  # points for the rival's Forums
                self.from_stockpile("mercatus", amounts.mercatus * len(self.rival.having["forum"]))
            case "tribunus_plebis":
                self.from_rival("tribunus_plebis", amounts.tribunus_plebis)
            case "essedum":  # the rival's defences are lower for this turn
                self.weakened = amounts.essedum + (self.weakened if rulings.essedum_stacks else 0)
            case "haruspex":
                self.search_the_deck()
            case "aesculapinum":
                self.choose_a_card(self.take_back, self.discards.kinds & self.cards_of_kind["character"])
            case "senator" | "architectus":
                self.lay_for_nothing("character" if card.does == "senator" else "building")
            case "consiliarius" | "machina":
                self.rearrange("character" if card.does == "consiliarius" else "building")
