"""Hamlet: place workers, gather goods and build. Alone, you play against the Reeve."""

from typing import Any

from simlab import kit

GOODS = ("wood", "stone", "grain", "coin")
Goods: Any = kit.cost(GOODS)
EFFECTS = kit.Effects(rewards=("wood", "coin", "point"), measures=("building",), triggers=("build", "harvest"))
Effect: Any = EFFECTS.column
SpaceName: Any = kit.naming("spaces")


class Settings(kit.Model):
    rounds: int
    workers: int
    market_size: int
    starting_goods: Goods


class Space(kit.Row):
    gives: Goods
    room: int
    min_players: int


class Building(kit.Row):
    copies: int
    cost: Goods
    points: int
    effect: Effect = ""


class Order(kit.Row):
    copies: int
    space: SpaceName = ""
    builds: bool
    points: int


class Level(kit.Level):
    head_start: int
    workers: int


class Rules(kit.Rulebook):
    settings: Settings
    spaces = kit.rows(Space)
    buildings = kit.rows(Building)
    orders = kit.rows(Order)
    levels = kit.rows(Level)

    deck = kit.Zone(of=Building, seen_by="nobody", start="copies")
    market = kit.Zone(of=Building, seen_by="all")
    village = kit.each(kit.Zone(of=Building, seen_by="all"))
    purse = kit.each(kit.Purse(GOODS, wild="coin"))
    workers = kit.each(0)
    fame = kit.each(0)
    placed = kit.by(Space, 0)
    next_start = kit.one_of(kit.Seat)

    reeve_deck = kit.Zone(of=Order, seen_by="nobody", start="copies", refill="reeve_discards")
    reeve_discards = kit.Zone(of=Order, seen_by="all")
    reeve_village = kit.Zone(of=Building, seen_by="all")
    reeve_workers = 0
    reeve_fame = 0

    def setup(self):
        self.deck.deal(self.market, self.settings.market_size)
        for seat in self.seats:
            self.purse[seat].gain(self.settings.starting_goods)

    @kit.each_round
    def play_round(self):
        self.placed.fill(0)
        self.workers.fill(self.settings.workers)
        self.reeve_workers = self.level.workers if self.players == 1 else 0
        while any(self.workers) or self.reeve_workers:
            for seat in self.turns():
                if self.workers[seat]:
                    self.workers[seat] -= 1
                    self.decide(self.gather, self.build, self.take_the_bell)
                if self.reeve_workers:
                    self.decide(self.reeve)
        self.harvest()

    @kit.choice("send a worker to the {space}")
    def gather(self, space: Space):
        kit.only_if(self.placed[space] < space.room, self.players >= space.min_players)
        self.placed[space] += 1
        self.purse[self.seat].gain(space.gives)

    @kit.choice
    def build(self, building: kit.Taken[Building]):
        purse = self.purse[self.seat]
        kit.only_if(building in self.market, purse.covers(building.cost))
        purse.pay(building.cost)
        self.market.give(building, self.village[self.seat])
        self.deck.deal(self.market)
        self.resolve(building, self.seat, "build")

    @kit.choice
    def take_the_bell(self):
        kit.only_if(self.next_start == kit.NONE)
        self.next_start = self.seat
        self.purse[self.seat]["grain"] += 1

    def resolve(self, building, seat, trigger):
        for reward, amount in building.effect.rewards(lambda measure: len(self.village[seat]), on=trigger):
            if reward == "point":
                self.fame[seat] += amount
            else:
                self.purse[seat][reward] += amount

    def harvest(self):
        self.say("Harvest")
        for seat in self.seats:
            for building in self.village[seat]:
                self.resolve(building, seat, "harvest")
        if self.next_start != kit.NONE:
            self.start_player = self.next_start
        self.next_start = kit.NONE
        if self.round == self.settings.rounds:
            self.finish("last harvest")

    @kit.automa
    def reeve(self):
        self.reeve_workers -= 1
        order = self.reeve_deck.deal(self.reeve_discards)
        self.reeve_fame += order.points
        if order.space:
            self.placed[order.space] += 1
        if order.builds and self.market:
            self.market.give(max(self.market, key=lambda b: b.points), self.reeve_village)
            self.deck.deal(self.market)

    @kit.points
    def built(self, seat):
        return sum(building.points for building in self.village[seat])

    @kit.points
    def renown(self, seat):
        return self.fame[seat]

    def tiebreak(self, seat):
        return self.purse[seat].total

    @kit.automa_points
    def reeve_buildings(self):
        return sum(building.points for building in self.reeve_village)

    @kit.automa_points
    def reeve_orders(self):
        return self.reeve_fame + self.level.head_start


GAME = kit.declare(Rules, name="hamlet", title="Hamlet", players=range(1, 5), solo_bot="the Reeve", bot_cards="orders")
