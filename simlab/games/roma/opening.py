"""The deal, the pass and the face-down lay."""

from simlab import kit
from simlab.games.roma.schema import Card
from simlab.games.roma.table import Disc, Table


class Opening(Table):
    def setup(self) -> None:
        self.deal()
        for seat in self.turns():
            for _ in range(self.settings.start.passed):
                self.decide(self.pass_card)
            for card in self.hand[seat].kinds:  # What it is given is no choice of its own.
                self.log_card(card, kit.TAKEN)
        for seat in self.seats:
            self.drawn[1 - seat].pour(self.hand[seat])
        for seat in self.turns():
            while self.hand[seat]:
                self.decide(self.lay_face_down, given=self.next_to_lay(self.hand[seat].kinds))
        self.say("All cards are turned up")
        for seat in self.seats:
            for place in self.face_down[seat].filled:
                self.put_down(seat, self.face_down[seat].slot[place].take(), place + 1)
        self.begin_turn(0)

    def deal(self) -> None:
        """A granted card takes the place of one that chance would deal."""
        self.stockpile = self.settings.start.stockpile
        for seat in self.seats:
            self.side[seat].credit("start", self.settings.start.points[seat])
            self.side[seat].money = self.settings.start.money[seat]
            if (granted := self.granted_to(seat, Card)) in self.deck:
                self.deck.give(granted, self.hand[seat])
                self.hand[seat].show(granted)
        for seat in self.seats:
            for _ in range(self.settings.start.dealt - len(self.hand[seat])):
                self.log_card(self.deck.deal(self.hand[seat], chance="opening deal"), kit.DEALT, seat)
            for card in self.hand[seat].kinds:
                self.log_card(card, kit.OFFERED, seat)

    @kit.choice("pass {card}")
    def pass_card(self, card: Card = kit.among(Table.hand)) -> None:
        """A granted card stays with its seat."""
        kit.only_if(card != self.granted_to(self.seat, Card) or self.hand[self.seat].count(card) > 1)
        self.hand[self.seat].give(card, self.drawn[self.seat])

    @kit.choice("lay {card} face down on disc {disc}")
    def lay_face_down(self, card: Card, disc: Disc = kit.among(Table.discs)) -> None:
        kit.only_if(not self.face_down[self.seat][disc - 1])
        self.hand[self.seat].give(card, self.face_down[self.seat].slot[disc - 1])
