"""Trumps: bid for the right to name trumps, pass your partner a card, and take tricks."""

from typing import Annotated, Literal, get_args

from simlab import kit

Suit = Literal["acorns", "bells", "hearts", "leaves"]
SUITS = get_args(Suit)


class Settings(kit.Model):
    deals: int
    hand_size: int


class Card(kit.Row):
    suit: Suit
    rank: int
    copies: int = 1


class Rules(kit.Rulebook):
    settings: Settings
    cards = kit.rows(Card)
    deck = kit.Zone(seen_by="nobody", start="copies")
    hand = kit.each(kit.Zone(seen_by="owner"))
    passed = kit.each(kit.Zone(seen_by="owner"))
    table = kit.each(kit.Slots(1))
    played = kit.Zone(seen_by="all")
    trumps = kit.one_of(*SUITS, or_none=True)
    led = kit.one_of(*SUITS, or_none=True)
    high_bid = 0
    declarer = kit.one_of(kit.Seat)
    tricks = kit.each(0)
    won = kit.each(0)
    bonus = kit.each(0)

    @kit.each_round
    def play_deal(self):
        for seat in self.seats:
            self.deck.deal(self.hand[seat], self.settings.hand_size)
            self.tricks[seat] = 0
        self.trumps = self.led = kit.NONE
        self.high_bid = 2
        self.declarer = self.start_player
        for _ in self.turns():
            self.decide(self.bid, optional=True)
        self.trumps = self.choose("name trumps", SUITS, seat=self.declarer)
        for seat in self.seats:
            card = self.choose("pass", self.hand[seat], seat=seat)
            self.hand[seat].give(card, self.passed[seat])
        for seat in self.seats:
            self.passed[seat].pour(self.hand[(seat + 2) % 4])
        leader = self.declarer
        while self.hand[leader]:
            self.led = kit.NONE
            for seat in self.seats_from(leader):
                self.begin_turn(seat)
                self.decide(self.play)
            leader = max(self.seats, key=lambda seat: self.strength(self.table[seat][0]))
            self.say(f"{leader} takes the trick")
            self.tricks[leader] += 1
            self.won[leader] += 1
            for seat in self.seats:
                self.table[seat].pour(self.played)
        taken = sum(self.tricks[seat] for seat in self.seats if self.team_of(seat) == self.team_of(self.declarer))
        self.bonus[self.declarer] += self.high_bid if taken >= self.high_bid else -self.high_bid
        self.played.pour(self.deck)
        self.start_player = self.after(self.start_player)
        if self.round == self.settings.deals:
            self.finish("last deal")

    def strength(self, card):
        return (card.suit == self.trumps, card.suit == self.led, card.rank)

    @kit.choice
    def bid(self, tricks: Annotated[int, range(3, 7)]):
        kit.only_if(tricks > self.high_bid)
        self.high_bid = tricks
        self.declarer = self.seat

    @kit.choice
    def play(self, card: kit.Used[Card] = kit.among(hand)):
        hand = self.hand[self.seat]
        kit.only_if(not self.led or card.suit == self.led or not any(c.suit == self.led for c in hand))
        if not self.led:
            self.led = card.suit
        elif card.suit != self.led:
            hand.tell(lambda c: c.suit == self.led)
        hand.give(card, self.table[self.seat])

    @kit.points
    def tricks_taken(self, seat):
        return self.won[seat]

    @kit.points
    def contracts(self, seat):
        return self.bonus[seat]


GAME = kit.declare(Rules, name="trumps", title="Trumps", players=4, teams=2)
