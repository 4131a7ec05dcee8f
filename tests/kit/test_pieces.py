"""Each piece, in a rule that asserts what the manual says of it. The rule is run as plain Python and compiled."""

import subprocess
import sys
from collections import Counter

import numpy as np
import pytest

from simlab import kit
from simlab.checks.conformance import table_for
from tests.kit.rulebooks import play_both_ways, setup_in, with_one_move, written

DECK = 'deck = kit.Zone(seen_by="nobody", start="copies")\n'


@pytest.fixture
def holds(tmp_path):
    return lambda fields, steps, **more: play_both_ways(with_one_move(tmp_path, fields, steps, **more))


def test_zones(holds):
    fields = """
    deck = kit.Zone(seen_by="nobody", start="copies", refill="discards")
    discards = kit.Zone(seen_by="all")
    hand = kit.each(kit.Zone(seen_by="owner"))
    shelf = kit.by(Card, kit.Zone(seen_by="all"))
    """
    steps = """
    mine, theirs = self.hand[0], self.hand[1]
    assert len(self.deck) == 8 and self.deck.count("Ash") == 3 and len(self.deck.kinds) == 4
    self.deck.give("Date", self.discards)
    assert self.deck.deal(mine, 7) and not self.deck and "Date" not in mine
    assert self.deck.deal(theirs, 3) == "Date" and len(theirs) == 1 and self.deck.deal(theirs) == kit.NONE
    mine.swap(theirs)
    assert len(theirs) == 7 and sum(card.cost for card in mine) == 5
    for card in theirs:
        theirs.give(card, self.shelf[card])
    assert not theirs and len(self.shelf["Birch"]) == 2
    self.shelf["Ash"].pour(mine)
    mine.add("Cedar", 2)
    mine.remove("Ash")
    assert len(mine) == 5 and mine.count("Ash") == 2
    """
    holds(fields, steps)


def test_a_deal_gives_each_copy_the_same_chance(tmp_path):
    folder = with_one_move(tmp_path, DECK + "drawn = kit.one_of(Card)", "self.drawn = self.deck.draw()")
    drawn = table_for(setup_in(folder)).play(range(40_000)).states["drawn"]
    assert np.bincount(drawn) / len(drawn) == pytest.approx([3 / 8, 2 / 8, 2 / 8, 1 / 8], abs=0.01)


def test_slots_and_piles(holds):
    steps = """
    for name in ("Ash", "Birch", "Cedar"):
        self.deck.give(name, self.row)
    self.row.slot[2].tokens, self.row.slot[2].exhausted = 4, True
    assert self.row.give_from(0, self.pile) == "Ash" and not self.row[0] and self.row.index("Cedar") == 2
    self.row.close_gaps()
    assert self.row[1] == "Cedar" and self.row.slot[1].tokens == 4 and self.row.slot[1].exhausted
    assert len(self.row) == 2 and not self.row.slot[2].tokens
    self.row.pour(self.pile)
    assert self.pile.top == "Cedar" and self.pile.bottom == "Ash"
    self.pile.put_under()
    assert self.pile.deal(self.row, 2) == "Ash" and self.row[0] == "Birch" and self.pile.top == "Cedar"
    """
    holds(DECK + "row = kit.Slots(4)\npile = kit.Pile(8)", steps)


def test_lists_records_sets_and_tracks(holds):
    fields = """
    queue = kit.ShortList(4, of=Card)
    orders = kit.ShortList(2, of=Order())
    seen = kit.set_of(Card)
    tally = kit.by(("red", "blue"), 0)
    track = kit.Track(5)
    rondel = kit.Track(5, loop=True)
    """
    steps = """
    self.queue.append("Date"); self.queue.insert(0, "Ash"); self.queue.append("Ash"); self.queue.remove("Ash")
    assert self.queue[0] == "Date" and self.queue[-1] == "Ash" and self.queue.index("Ash") == 1
    assert self.queue.pop(0) == "Date" and self.queue.count("Ash") == len(self.queue) == 1
    self.orders.append().size += 2
    assert self.orders[0].doubled() == 6
    self.orders[0].reset()
    assert self.orders[0].size == 1
    self.seen |= "Cedar"
    cheap = self.cards.where(lambda card: card.cost < 4)
    assert len(cheap - self.seen) == 2 and (cheap & self.seen).first == "Cedar"
    assert (self.cards.all ^ cheap)[0] == "Date"
    for card in self.cards:
        self.tally[card.colour] += card.cost
    assert self.tally["red"] == 3 and self.tally["blue"] == 8
    assert sum(self.track.advance(3)) == 6 and len(self.track.advance(9)) == 2 and self.track.at_end
    self.rondel.advance(8)
    assert self.rondel.space == 2
    """
    holds(fields, steps, top="class Order(kit.Record):\n    size = 1\n    def doubled(self): return 2 * self.size\n")


def test_dice(holds):
    fields = """
    faces = kit.rows(Face)
    dice = kit.Pool(5, sides=6)
    drafted = kit.each(kit.Pool(sides=6))
    odd = kit.Pool({"red": 2, "blue": 1})
    """
    steps = """
    self.dice.roll()
    for pips in self.dice:
        self.dice.turn(pips, 6)
    self.dice.hold(6); self.dice.hold(6); self.dice.reroll()
    assert len(self.dice) == 5 and self.dice.count(6) >= 2
    self.dice.give(6, self.drafted[1]); self.dice.take(6)
    assert len(self.dice) == 3 and sum(self.drafted[1]) == 6
    self.dice.roll(); self.odd.roll(); self.odd.reroll()
    assert len(self.dice) == 5 and self.odd.count("Wave") == 1 and sum(face.die == "red" for face in self.odd) == 2
    """
    top = 'class Face(kit.Row):\n    die: Literal["red", "blue"]\n'
    holds(fields, steps, top=top, faces_csv="name,die\nFlame,red\nEmber,red\nWave,blue\n")


def test_a_handful_is_any_subset_of_the_dice_once(tmp_path):
    move = "@kit.move\ndef keep(self, kept: kit.Handful = kit.among(dice)) -> None:\n    self.dice.keep(kept)"
    game = kit.Trial(written(tmp_path, f"dice = kit.Pool(3, sides=6)\n{move}"))
    game.set(dice=[2, 2, 5])
    assert sorted(game.moves) == [f"keep {each}" for each in ("2", "2 2", "2 2 5", "2 5", "5", "none")]


def test_goods(holds):
    top = 'GOODS = ("wood", "stone", "gold")\nCost: Any = kit.cost(GOODS)\nclass Site(kit.Row):\n    price: Cost\n'
    fields = 'sites = kit.rows(Site)\npurse = kit.each(kit.Purse(GOODS, wild="gold"))\nbank = kit.Purse(GOODS)'
    steps = """
    purse, price = self.purse[0], self.sites["Mill"].price
    assert price["wood"] == 2 and price.total == 3 and price.plus("gold", 1).total == 4
    purse["wood"] += 1; purse["stone"] += 4; purse["gold"] += 1
    assert purse.covers(price) and not purse.covers(price + price) and not purse.covers(price.plus("gold", 1))
    purse.pay(price, to=self.bank)
    assert purse.total == purse["stone"] == 3 and self.bank["gold"] == 1 and (price - purse.goods).total == 2
    """
    holds(fields, steps, top=top, sites_csv="name,price\nMill,2 wood + stone\n")


def test_square_boards_and_shapes(holds):
    fields = 'tiles = kit.rows(Tile)\nisle = kit.Grid(4, 3, map="isle", terrain=("F", "~"))'
    steps = """
    isle = self.isle
    corner, land = isle.at(0, 0), isle.cells_of("F")
    assert len(isle.cells) == 11 and isle.at(1, 1) == kit.NONE and len(isle.neighbours(corner)) == 2
    assert len(isle.region(corner, land)) == 4 and sum(1 for _ in isle.regions(land)) == 2
    assert isle.distance(isle.at(1, 0), isle.at(1, 2)) == 4 and isle.distance(corner, isle.at(3, 2), land) == kit.NONE
    assert sum(1 for _ in isle.sites(self.tiles[0].shape, land)) == 2
    isle.fill(isle.covered(next(isle.sites(self.tiles[0].shape, land, touching=isle.cells_of("F")))), True)
    assert len(isle.filled) == 2 + 1 and len(isle.free) == 8 and sum(1 for _ in isle.line(corner, 1, 0)) == 3
    """
    island = "F F ~ ~\nF # ~ F\nF ~ F F\n"
    top = "class Tile(kit.Row):\n    shape: kit.Shape\n"
    holds(fields, steps, top=top, tiles_csv="name,shape\nBend,#./##\n", maps__isle_txt=island)


def test_hex_boards_open_boards_and_graphs(holds):
    fields = """
    cities = kit.rows(City)
    roads = kit.Graph(City, "roads")
    hive = kit.Grid(5, 5, kit.one_of(kit.Seat), map="hive", hexes=True)
    town = kit.Grid(7, 7, 0, bounded=False, diagonals=True)
    """
    steps = """
    assert len(self.hive.cells) == 7 and sum(1 for _ in self.hive.lines) == 9
    assert sum(len(self.hive.neighbours(cell)) for cell in self.hive.cells) == 6 * 3 + 6
    self.hive[self.hive.cells.first] = 1
    assert len(self.hive.holding(1)) == 1 and len(self.town.neighbours(self.town.centre)) == 8
    assert self.roads.distance("Ur", "Tyre") == 2 and self.roads.distance("Ur", "Thule") == kit.NONE
    assert len(self.roads.neighbours("Mari")) == 2
    """
    top = 'Roads: Any = kit.names("cities")\nclass City(kit.Row):\n    roads: Roads = ""\n'
    cities = "name,roads\nUr,Mari\nMari,Tyre\nTyre,\nThule,\n"
    holds(fields, steps, top=top, cities_csv=cities, maps__hive_txt=" . .\n. . .\n . .\n")


def test_effects(holds):
    top = """
    EFFECTS = kit.Effects(rewards=("coin", "card"), measures=("farm",), triggers=("play", "harvest"))
    Effect: Any = EFFECTS.column
    class Event(kit.Row):
        effect: Effect
    """
    steps = """
    effect = self.events[0].effect
    for farms, coins in ((0, 0), (2, 4), (5, 6)):
        paid = sum(amount for reward, amount in effect.rewards(lambda measure: farms, on="harvest") if reward == "coin")
        assert paid == coins
    assert sum(amount for reward, amount in effect.rewards(lambda measure: 9, on="play") if reward == "card") == 1
    """
    events = 'name,effect\nFair,"on play: 1 card, on harvest: 2 coins per farm max 6"\n'
    holds("events = kit.rows(Event)", steps, top=top, events_csv=events)


HANDS = (
    DECK
    + """
hand = kit.each(kit.Zone(seen_by="{}"))
table = kit.Slots(3, face_down=True)
bid = kit.each(kit.secret(range(4)))
def setup(self) -> None:
    for seat, name in enumerate(("Ash", "Birch", "Cedar", "Date")):
        self.deck.give(name, self.hand[seat])
    self.deck.deal(self.table, 3)
    self.hand[0].show(to=0)
    self.hand[0].tell(lambda card: True)
"""
)


def believed(game, seat, look):
    return {str(look(guess)) for guess in game.guesses(150, seat)}


@pytest.mark.parametrize(("seers", "sees"), [("owner", [0]), ("others", [1, 2, 3]), ("team", [0, 2]), ("nobody", [])])
def test_a_guess_keeps_just_the_hands_that_a_seat_sees(tmp_path, seers, sees):
    game = kit.Trial(with_one_move(tmp_path, HANDS.format(seers), "pass", players=4, declare="teams=2"))
    assert [seat for seat in range(4) if believed(game, seat, lambda each: each.hand[2]) == {"['Cedar']"}] == sorted(
        (seat + 2) % 4 for seat in sees
    )


def test_seats_remember_what_they_are_shown_and_told(tmp_path):
    game = kit.Trial(with_one_move(tmp_path, HANDS.format("owner"), "pass", players=4))
    rules = game.rules
    rules.hand[3].show("Date", to=1)
    rules.hand[2].tell(lambda card: card.colour == "red")
    rules.table.slot[0].face_down = False
    rules.table.slot[0].face_down = True
    rules.bid[1] = 3
    assert believed(game, 1, lambda each: each.hand[3]) == {"['Date']"} < believed(game, 0, lambda each: each.hand[3])
    assert believed(game, 0, lambda each: each.hand[2]) == {"['Cedar']", "['Date']"}
    assert [len(believed(game, 0, lambda each, at=at: each.table[at])) > 1 for at in range(2)] == [False, True]
    assert [believed(game, seat, lambda each: each.bid[1]) for seat in (0, 1)] == [set("0123"), {"3"}]
    assert all(
        Counter(each.deck + each.table + [hand[0] for hand in each.hand])["Ash"] == 3 for each in game.guesses(20)
    )
    rules.table.shuffle()
    assert len(believed(game, 0, lambda each: each.table[0])) > 1


def test_reading_a_config_does_not_load_the_compiler():
    code = "import sys, simlab.games; simlab.games.find_game('roma').config(); assert 'numba' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True)
