"""GAME_TITLE: take a card from the market each turn. These rules are a stand-in, for you to replace."""

from simlab import kit


class Settings(kit.Model):
    rounds: int = kit.Field(ge=1, le=100, description="How many cards each seat takes, if the deck lasts")
    market_size: int = kit.Field(ge=1, le=20, description="How many cards are for the taking")


class Card(kit.Row):
    copies: int
    points: int


class Rules(kit.Rulebook):
    settings: Settings
    cards = kit.rows(Card, most=32)
    deck = kit.Zone(seen_by="nobody", start="copies")
    market = kit.Zone(seen_by="all")
    kept = kit.each(kit.Zone(seen_by="all", granted=True))

    def setup(self) -> None:
        self.deck.deal(self.market, self.settings.market_size)

    @kit.move
    def take(self, card: kit.Taken[Card]) -> None:
        kit.only_if(card in self.market)
        self.market.give(card, self.kept[self.seat])
        self.deck.deal(self.market)
        ends_round = self.turn == self.players - 1
        if ends_round and self.round == self.settings.rounds:
            self.finish("last round")
        elif not self.market or (ends_round and len(self.deck) + len(self.market) < self.players):
            self.finish("empty deck")
        self.end_turn()

    @kit.points
    def goods(self, seat: int) -> int:
        return sum(card.points for card in self.kept[seat])


GAME = kit.declare(Rules, name="game-name", title="GAME_TITLE", players=range(2, 5))
