"""A turn: pay for empty discs, roll, then use the dice and lay cards until the player stops."""

from simlab import kit
from simlab.games.roma.powers import Powers
from simlab.games.roma.schema import Card
from simlab.games.roma.table import Disc, Pips, Table

FIRST_DICE = 2
"""Among the sources of chance. Each seat has its own dice."""


class Turn(Powers):
    @kit.each_round
    def play_round(self) -> None:
        for _ in self.turns():
            self.decide(self.pay_for_empty_discs)
            self.decide(self.roll_dice)
            may_roll_again = self.settings.dice.count > 1
            while may_roll_again and len(self.dice.kinds) == 1 and self.decide(self.keep_the_roll, self.roll_again):
                may_roll_again = self.settings.rulings.repeat_rerolls
            self.act()

    def act(self) -> None:
        while self.decide(self.actions):
            self.end_if_decided()

    def actions(self) -> None:
        self.activations_on_offer()
        self.offer(self.lay)
        for pips in self.dice.kinds:
            self.offer(self.take_money, pips)
            self.offer(self.take_cards, pips)
        self.offer(self.end_the_turn)

    @kit.choice
    def pay_for_empty_discs(self) -> None:
        lost = min(self.settings.amounts.empty_disc * len(self.discs - self.own.filled), self.own.points)
        self.own.credit("empty_discs", -lost)
        self.stockpile += lost
        self.turns_.add()
        self.end_if_decided()

    @kit.choice("roll")
    def roll_dice(self) -> None:
        self.dice.roll(FIRST_DICE + self.seat)

    @kit.choice
    def keep_the_roll(self) -> bool:
        return False

    @kit.choice
    def roll_again(self) -> None:
        self.give_up_dice("re-rolled")
        self.roll_dice()

    @kit.choice("lay {card} on disc {disc}")
    def lay(self, card: Card = kit.among(Table.hand), disc: Disc = kit.among(Table.discs)) -> None:
        kit.only_if(card.cost <= self.own.money)
        self.own.money -= card.cost
        self.lay_from_hand(card, disc)

    @kit.choice("take money with the {pips}")
    def take_money(self, pips: Pips) -> None:
        self.dice.take(pips, "money")
        self.own.money += pips
        self.money_taken.add(pips)

    @kit.choice("take cards with the {pips}")
    def take_cards(self, pips: Pips) -> None:
        kit.only_if(self.deck or self.discards)
        self.dice.take(pips, "cards")
        self.decide(self.draw, given=pips)

    @kit.choice
    def end_the_turn(self) -> bool:
        self.give_up_dice("unused")
        self.own.blocked, self.weakened = self.set_of(Disc), 0
        return False
