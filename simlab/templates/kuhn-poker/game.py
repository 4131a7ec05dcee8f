"""GAME_TITLE: the three-card poker of Harold W. Kuhn.

Both ante and get one hidden card. Check or bet; facing a bet, call or fold. The higher card takes the pot.
"""

from simlab import kit


class Settings(kit.Model):
    ante: int = kit.Field(ge=1, le=100, description="The chips that each stakes before the deal")
    bet: int = kit.Field(ge=1, le=100, description="The chips of a bet")


class Card(kit.Row):
    rank: int = kit.Field(ge=0, le=100, description="The higher wins a showdown")
    copies: int = kit.Field(ge=1, le=100, description="How many the deck has")


class Rules(kit.Rulebook):
    settings: Settings
    cards = kit.rows(Card)
    deck = kit.Zone(seen_by="nobody", start="copies")
    hand = kit.each(kit.Zone(seen_by="owner"))
    stake = kit.each(0)
    won = kit.each(0)

    def setup(self) -> None:
        for seat in self.seats:
            self.stake[seat] = self.settings.ante
            self.deck.deal(self.hand[seat])

    def faces_a_bet(self) -> bool:
        return self.stake[self.seat] < max(self.stake)

    @kit.move
    def check(self) -> None:
        kit.only_if(not self.faces_a_bet())
        if self.seat == 1:
            self.show_down()
        self.end_turn()

    @kit.move
    def bet(self) -> None:
        kit.only_if(not self.faces_a_bet())
        self.stake[self.seat] += self.settings.bet
        self.end_turn()

    @kit.move
    def call(self) -> None:
        kit.only_if(self.faces_a_bet())
        self.stake[self.seat] += self.settings.bet
        self.show_down()

    @kit.move
    def fold(self) -> None:
        kit.only_if(self.faces_a_bet())
        self.lose(self.seat)
        self.finish("fold")

    def show_down(self) -> None:
        lead = sum(card.rank for card in self.hand[0]) - sum(card.rank for card in self.hand[1])
        if lead != 0:
            self.lose(1 if lead > 0 else 0)
        self.finish("showdown")

    def lose(self, seat: int) -> None:
        self.won[seat], self.won[1 - seat] = -self.stake[seat], self.stake[seat]

    @kit.points
    def chips(self, seat: int) -> int:
        return self.won[seat]


GAME = kit.declare(
    Rules,
    name="game-name",
    title="GAME_TITLE",
    players=range(2, 3),
    credit="Harold W. Kuhn",
    bots={"lead_weight": 20},  # Poker is played for the chips, and not to win most hands.
)
