"""All bid a coin at once for a prize, from hands that lie open. The higher bid takes it. The seats are alike."""

from simlab import kit


class Settings(kit.Model):
    last_bid_shows: bool


class Coin(kit.Row):
    copies: int
    worth: int


class Rules(kit.Rulebook):
    settings: Settings
    cards = kit.rows(Coin)
    hand = kit.each(kit.Zone(seen_by="all", start="copies"))
    fist = kit.each(kit.Zone(seen_by="owner"))
    spent = kit.each(kit.Zone(seen_by="all"))
    prize = 0
    won = kit.each(0)

    @kit.move
    def turn_up_a_prize(self) -> None:
        self.prize = self.roll(6)
        self.ask_all(self.bid)
        if not self.settings.last_bid_shows:
            self.then(self.open_fists)

    @kit.choice
    def bid(self, coin: Coin) -> None:
        kit.only_if(coin in self.hand[self.seat])
        self.hand[self.seat].give(coin, self.fist[self.seat])
        if self.settings.last_bid_shows and self.seat == 1:
            self.settle_up()

    @kit.choice
    def open_fists(self) -> None:
        self.settle_up()

    def settle_up(self) -> None:
        lead = sum(coin.worth for coin in self.fist[0]) - sum(coin.worth for coin in self.fist[1])
        if lead:
            self.won[0 if lead > 0 else 1] += self.prize
        for seat in self.seats:
            self.fist[seat].pour(self.spent[seat])
        if self.hand[0]:
            self.end_round()
        else:
            self.finish("empty hands")

    @kit.points
    def prizes(self, seat: int) -> int:
        return self.won[seat]


GAME = kit.declare(Rules, name="sealed", title="Sealed", players=range(2, 3))
