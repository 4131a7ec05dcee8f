"""Ave Roma positions, arranged by hand and played through the real moves."""

from types import SimpleNamespace

from simlab import kit
from simlab.games.ave_roma import GAME
from simlab.games.ave_roma.table import TOP
from simlab.games.ave_roma.words import COLOURS, GOODS, amounts_in

ADVANCED = ("advanced=true",)
DECKS = ("building", "war", "patron", "area")
SOLD_AT = {"building": "Aedificator", "war": "Legatus", "patron": "Senatus"}
TOLLS = (
    *("2 denarii", "1 surplus", "1 green resource", "1 denarius", "1 any resource"),
    *("2 denarii", "1 surplus", "1 denarius", "1 any resource"),
)
COSTS = {
    "buildings.colosseum": ("2 stone, 1 ore, 1 wood", 5),
    "buildings.circus": ("2 livestock, 1 wine, 1 any resource", 1),
    "buildings.aqueduct": ("1 stone, 1 ore", 0),
    "buildings.temple": ("1 stone, 1 wine, 1 livestock", 0),
}
BASE = (
    *(f"colosseum.{space}.toll={toll}" for space, toll in enumerate(TOLLS)),
    *(f"colosseum.{space}.honour={space % 3 == 2}" for space in range(len(TOLLS))),
    *(f"{pair}_{copy}.cost={cost}" for pair, (cost, _) in COSTS.items() for copy in (1, 2)),
    *(f"{pair}_{copy}.points={points}" for pair, (_, points) in COSTS.items() for copy in (1, 2)),
    "wars.pyrrhus_2.cost=2 surplus, 2 denarii",
    "wars.hannibal_3.cost=3 surplus, 1 denarius",
)
"""The stand-ins that the tests of the rules count on, whatever the shipped ones become."""


def play_to_the_end(rules):
    while not rules.over:
        rules.play_round()


class Ave(kit.Trial):
    """Seat 1 is to move, on Board A: wood 1, stone 3, livestock 2, wheat 2, ore 3, wine 1. It has only `goods`."""

    def __init__(self, players=4, sets=(), granted=None, **goods):
        super().__init__(GAME, players, changes=dict(each.split("=") for each in (*BASE, *sets)), granted=granted)
        self.me = self.rules.sheet[0]
        self.stock(**goods)

    def stock(self, seat=0, **goods):
        self.rules.sheet[seat].stock = goods

    @property
    def goods(self):
        return {good: self.me.stock[good] for good in self.me.stock}

    def points(self, seat=0):
        return self.points_of(seat)

    def play(self, *moves):
        super().play(*moves)
        return self

    def legal(self, start):
        """The rest of the words of each legal move that starts so."""
        return [move.removeprefix(start).strip() for move in self.moves if move.startswith(start)]

    def can(self, move):
        return move in self.moves

    def kind_of(self, name):
        return next(kind for kind in DECKS if name in list(getattr(self.rules, f"{kind}s")))

    def deck(self, kind):
        return getattr(self.rules, f"{kind}_deck")

    def row(self, kind):
        return [str(card) if card else None for card in self.deck(kind).row]

    def cut(self, kind, left):
        self.deck(kind).left = left
        return self

    def _remove(self, name):
        kind = self.kind_of(name)
        deck, card = self.deck(kind), getattr(self.rules, f"{kind}s")[name]
        deck.unseen -= card
        deck.left = min(deck.left, len(deck.unseen))
        deck.row = [kit.NONE if each == card else each for each in deck.row]
        return kind, card

    def show(self, name, slot=5):
        kind, card = self._remove(name)
        self.deck(kind).row[slot] = card
        return self

    def show_on_top(self, name):
        return self.show(name, TOP)

    def own(self, *names, seat=0):
        for kind, card in map(self._remove, names):
            held = getattr(self.rules.sheet[seat], f"{kind}s")
            held.owned |= card
            held.unspent |= card
            if getattr(card, "influence", 0):
                held.unplayed |= card
        return self

    def patron(self, *names):
        """Active patrons, with just the political level that they need."""
        self.own(*names)
        for name in names:
            self.me.active_patrons |= name
            self.me.patrons.unspent -= name
            self.me.political_level += 1
        return self

    @property
    def active(self):
        return names(self.me.active_patrons)

    def goods_of(self, text, among=GOODS):
        return kit.Goods.of_list(self.rules.no_goods(among).of, amounts_in(text, among))

    def costing(self, text):
        """What the rules read of a card with that cost."""
        return SimpleNamespace(goods=self.goods_of(text), colours=self.goods_of(text, COLOURS))

    def area(self, value, top="stone, stone", bottom="wood, ore", slid=False, fragment="black"):
        """One of the cards that only five players use is printed anew for it."""
        card = [each for each in self.rules.areas if each.players == 5][value - 1]
        card.top, card.bottom, card.fragment = self.goods_of(top), self.goods_of(bottom), fragment
        card.shown = card.shown.of.set_of(card.top + card.bottom)
        self.rules.area[value] = {"card": card, "slid_up": slid}
        return self

    def empty_area(self, value):
        self.rules.area[value].card = kit.NONE
        return self.cut("area", 0)

    @property
    def cubes(self):
        return [each.cube for each in self.rules.area]

    def markers(self, value, *levels, cube=0):
        """The seats' levels in an area, None for no marker."""
        self.rules.area[value].cube = cube
        for sheet, level in zip(self.rules.sheet, levels, strict=False):
            sheet.marker[value] = -1 if level is None else level
        return self

    def hand(self, *values, seat=0):
        self.rules.sheet[seat].workers = values

    def held(self, seat=0):
        return list(self.rules.sheet[seat].workers)

    def put(self, location, *values):
        self.rules.placed[location] = values

    def values_at(self, location):
        moves = [move.split(" to ") for move in self.legal("send")]
        return sorted({int(who[-1]) for who, where in moves if where.startswith(location)})

    def go(self, location, value):
        return self.play(f"send {'a' if self.rules.stage == 'playing' else 'an imaginary'} {value} to {location}")

    def purchase(self, name, value=1):
        return f"send a {value} to {SOLD_AT[self.kind_of(name)]} for {name}"

    def buy(self, name, value=1):
        return self.show(name).play(self.purchase(name, value))

    def take(self, *resources):
        return self.play(*(f"take {resource} from the area card" for resource in resources))

    @property
    def picks(self):
        return [move.split()[1] for move in self.moves if move.endswith("from the area card")]

    def pledge(self, *names):
        return self.play(*(f"play the influence of {name}" for name in names))

    def spend(self, *names):
        return self.play(*(f"spend {name}" for name in names))

    def again(self):
        """Give seat 1 another turn at once."""
        self.rules.action.reset()
        self.start(play_to_the_end)
        return self

    def settle(self):
        """Play the forced moves of the action under way."""
        while len(moves := self.moves) == 1 and moves != ["pass"]:
            self.play(*moves)
        return self

    def all_pass(self):
        while not self.can("The action phase ends"):
            self.play("pass" if self.can("pass") else self.moves[0])

    def end_actions(self):
        for sheet in self.rules.sheet:
            sheet.passed = True
        self.rules.places_a_shadow = lambda seat: False
        self.again().play("The action phase ends")
        del self.rules.places_a_shadow
        return self

    def to_scoring(self):
        self.rules.ran_out, self.rules.take_turn = "area deck", lambda: None
        self.start(lambda rules: rules.end_the_game())
        self.play_on()
        return self


def names(cards):
    return set(map(str, cards))
