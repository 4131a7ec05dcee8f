"""GAME_TITLE: fill a market stall. All pick a card in secret, show it, and pass their hands on.

A card scores by itself, in sets of its own name, or by the cards of a kind beside it. The most lanterns earn a bonus.
"""

from typing import Literal

from simlab import kit


class Settings(kit.Model):
    rounds: int = kit.Field(ge=1, le=10, description="How many hands are dealt and drafted")
    hand_size: int = kit.Field(ge=1, le=20, description="The cards of a fresh hand")
    lantern_bonus: int = kit.Field(ge=0, le=50, description="Points for the most lanterns. A tie shares them")


class Card(kit.Row):
    kind: Literal["fruit", "spice", "helper"] = kit.Field(description="What other cards count it as")
    copies: int = kit.Field(ge=0, le=100, description="How many the deck has")
    points: int = kit.Field(0, ge=-20, le=20, description="Points for each copy")
    set_size: int = kit.Field(1, ge=1, le=10, description="How many copies make a set")
    set_points: int = kit.Field(0, ge=0, le=50, description="Points for each whole set")
    likes: Literal["nothing", "fruit", "spice"] = kit.Field("nothing", description="It scores 1 for each of this kind")
    lanterns: int = kit.Field(0, ge=0, le=10, description="What it counts towards the lantern bonus")


class Rules(kit.Rulebook):
    settings: Settings
    cards = kit.rows(Card)
    deck = kit.Zone(seen_by="nobody", start="copies")
    hand = kit.each(kit.Zone(seen_by="owner"))
    picked = kit.each(kit.Zone(seen_by="owner"))
    stall = kit.each(kit.Zone(seen_by="all", granted=True))

    def setup(self) -> None:
        self.deal_hands()

    def deal_hands(self) -> None:
        for seat in self.seats:
            self.deck.deal(self.hand[seat], self.settings.hand_size)

    @kit.move
    def pick(self, card: kit.Taken[Card]) -> None:
        """Seats pick in turn, but no one sees a pick until all have made theirs."""
        kit.only_if(card in self.hand[self.seat])
        self.hand[self.seat].give(card, self.picked[self.seat])
        self.turn = (self.seat + 1) % self.players
        if self.turn == 0:
            self.show_and_pass()

    def show_and_pass(self) -> None:
        for seat in self.seats:
            self.picked[seat].pour(self.stall[seat])
            self.hand[seat].swap(self.hand[0])
        if self.hand[0]:
            return
        if self.round == self.settings.rounds:
            self.finish("last round")
        elif len(self.deck) < self.players * self.settings.hand_size:
            self.finish("empty deck")
        else:
            self.end_round()
            self.deal_hands()

    @kit.points
    def goods(self, seat: int) -> int:
        return sum(card.points for card in self.stall[seat])

    @kit.points
    def sets(self, seat: int) -> int:
        return sum(
            self.stall[seat].count(card) // card.set_size * card.set_points for card in self.cards if card.set_points
        )

    @kit.points
    def helpers(self, seat: int) -> int:
        stall = self.stall[seat]
        return sum(other.kind == card.likes for card in stall if card.likes != "nothing" for other in stall)

    def light(self, seat: int) -> int:
        return sum(card.lanterns for card in self.stall[seat])

    @kit.points
    def lanterns(self, seat: int) -> int:
        own = self.light(seat)
        if own == 0 or any(self.light(other) > own for other in self.seats):
            return 0
        return self.settings.lantern_bonus // sum(self.light(other) == own for other in self.seats)


GAME = kit.declare(Rules, name="game-name", title="GAME_TITLE", players=range(2, 6))
