"""Getting cards, by drawing and by searching, and laying them."""

from simlab import kit
from simlab.games.roma.schema import Card, Kind
from simlab.games.roma.table import Disc, Pips, Table


class Cards(Table):
    def reshuffle_if_empty(self) -> None:
        """With no deck left, each seat can tell that the cards which it has not seen are the other's."""
        if not self.deck:
            for seat in self.seats:
                self.hand[seat].show()
            self.discards.pour(self.deck)

    @kit.choice("draw {cards}")
    def draw(self, cards: Pips) -> None:
        drawn = self.drawn[self.seat]
        self.reshuffle_if_empty()
        for _ in range(cards):
            if self.deck.deal(drawn):
                self.reshuffle_if_empty()
        self.choose_a_card(self.keep, drawn.kinds)
        drawn.pour(self.discards)

    def search_the_deck(self) -> None:
        """Whoever looks through the deck can tell what the other seat holds."""
        self.reshuffle_if_empty()
        self.hand[1 - self.seat].show()
        self.choose_a_card(self.take_from_the_deck, self.deck.kinds)

    def choose_a_card(self, way: kit.Choice, cards: kit.Set) -> None:
        """A barred card is taken only if there is no other."""
        for card in cards:
            self.log_card(card, kit.OFFERED)
        self.decide(self.one_of, given=(way, cards.where(lambda card: not self.is_barred(card)) or cards))

    def one_of(self, way: kit.Choice, cards: kit.Set) -> None:
        for card in cards:
            self.offer(way, card)

    def take(self, card: Card, pile: kit.Zone) -> None:
        self.log_card(card, kit.TAKEN)
        pile.give(card, self.hand[self.seat])

    @kit.choice
    def keep(self, card: Card) -> None:
        self.take(card, self.drawn[self.seat])

    @kit.choice("take {card} from the deck")
    def take_from_the_deck(self, card: Card) -> None:
        self.take(card, self.deck)
        self.reshuffle_if_empty()

    @kit.choice
    def take_back(self, card: Card) -> None:
        self.take(card, self.discards)

    def lay_from_hand(self, card: Card, disc: int) -> None:
        self.hand[self.seat].remove(card)
        self.put_down(self.seat, card, disc)
        self.cards_laid.add()

    def lay_for_nothing(self, kind: Kind) -> None:
        while self.decide(self.free_lays, given=kind):
            pass

    def free_lays(self, kind: Kind) -> None:
        self.one_of(self.lay_free, self.hand[self.seat].kinds & self.cards_of_kind[kind])
        self.offer(self.lay_no_more)

    @kit.choice("lay {card} free on disc {disc}")
    def lay_free(self, card: Card, disc: Disc = kit.among(Table.discs)) -> None:
        self.lay_from_hand(card, disc)

    @kit.choice
    def lay_no_more(self) -> bool:
        return False

    def rearrange(self, kind: Kind) -> None:
        lifted = self.drawn[self.seat]
        for disc in self.own.of_kind[kind]:
            lifted.add(self.pick_up(self.seat, disc))
        lifted.show()
        while lifted:
            self.decide(self.lay_again, given=self.next_to_lay(lifted.kinds))

    @kit.choice("lay {card} again on disc {disc}")
    def lay_again(self, card: Card, disc: Disc = kit.among(Table.discs)) -> None:
        """It may cover a card of the other kind, but not one that has just been laid again."""
        kit.only_if(disc not in self.own.of_kind[card.kind])
        self.drawn[self.seat].remove(card)
        self.put_down(self.seat, card, disc)
