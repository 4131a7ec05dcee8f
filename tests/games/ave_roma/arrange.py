"""Ave Roma positions, arranged by hand and played through the real moves."""

from simlab.engine.records import NONE
from simlab.games.ave_roma import names as n
from simlab.games.ave_roma.config.vocabulary import parse_cost
from tests.support import Position

ADVANCED = ("advanced=true",)
WOOD, STONE, LIVESTOCK, WHEAT, ORE, WINE = range(6)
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


class Ave(Position):
    """Seat 1 is to move, on Board A: wood 1, stone 3, livestock 2, wheat 2, ore 3, wine 1. It has only `goods`."""

    def __init__(self, players=4, sets=(), conditions=None, **goods):
        super().__init__("ave-roma", players, (*BASE, *sets), conditions=conditions)
        self.me = self.state.player[0]
        self.stock(**goods)

    def stock(self, **goods):
        self.me.goods[:] = [goods.get(name, 0) for name in n.GOODS]

    @property
    def goods(self):
        return {name: amount for name, amount in zip(n.GOODS, self.me.goods.tolist(), strict=True) if amount}

    def find(self, name):
        for deck, table in enumerate(n.TABLES):
            if name in (names := [row.name for row in self.setup.config.tables[table]]):
                return deck, names.index(name)
        raise KeyError(name)

    def number(self, name):
        return self.find(name)[1]

    def _remove(self, name):
        deck, card = self.find(name)
        self.state.deck[deck] &= ~(1 << card)
        if deck != n.AREA:
            self.state.row[deck][self.state.row[deck] == card] = NONE
        return deck, card

    def show(self, name, slot=4):
        deck, card = self._remove(name)
        self.state.row[deck, slot] = card

    def own(self, *names, seat=0):
        player = self.state.player[seat]
        for deck, card in map(self._remove, names):
            player.owned[deck] |= 1 << card
            player.unspent[deck] |= 1 << card
            if influence := self.components.card[deck, card]["influence"]:
                player.unplayed[deck] |= 1 << card
                player.influence_held += influence
        return self

    def patron(self, *names):
        """Active patrons, with just the political level that they need."""
        self.own(*names)
        for name in names:
            self.me.active |= 1 << self.number(name)
            self.me.unspent[n.PATRON] &= ~(1 << self.number(name))
            self.me.level += 1
        return self

    def names(self, deck, mask):
        return {row.name for at, row in enumerate(self.setup.config.tables[n.TABLES[deck]]) if int(mask) >> at & 1}

    @property
    def active(self):
        return self.names(n.PATRON, self.me.active)

    def area(self, value, top="stone, stone", bottom="wood, ore", slid=False, fragment="black"):
        card = self.components.card[n.AREA, self.state.area_card[value - 1]]
        card["halves"] = parse_cost(top), parse_cost(bottom)
        card["shown"] = sum(1 << at for at, name in enumerate(n.RESOURCE_NAMES) if name in top + bottom)
        card["fragment"] = n.COLOURS.index(fragment)
        self.state.slid |= slid << value - 1
        return self

    def empty_area(self, value):
        self.state.area_card[value - 1], self.state.deck[n.AREA] = NONE, 0
        return self

    def markers(self, value, *levels, cube=0):
        """The seats' levels in an area, None for no marker."""
        self.state.cube[value - 1] = cube
        for player, level in zip(self.state.player, levels, strict=False):
            if level is not None:
                player["marker"][value - 1] = level
                player["area_points"] += self.components.area_points[min(level, cube)]
        return self

    def hand(self, *values, holder=0):
        player = self.state.player[holder]
        player.hand[:] = [values.count(value) for value in range(6)]
        player.in_hand, player.values = len(values), sum({1 << value for value in values})

    def held(self, holder=0):
        return [value for value, count in enumerate(self.state.player[holder].hand) for _ in range(count)]

    def put(self, location, *values):
        self.state.placed[location] = [values.count(value) for value in range(6)]
        self.state.crowd[location] = len(values)

    def values_at(self, location):
        return sorted({worker for at, worker, _ in self.legal(n.PLACE) if at == location})

    def go(self, location, value, slot=0):
        self.play(n.PLACE, location, value, slot)
        return self

    def buy(self, name, value=1):
        self.show(name)
        return self.go(self.find(name)[0], value, 4)

    def again(self):
        """Give seat 1 another turn at once."""
        self.state.to_move, self.state.turn, self.state.pending = 0, 0, n.PLACING
        return self

    def settle(self):
        """Play the forced moves of the action under way."""
        while self.state.pending & n.PLACING - 1 and len(moves := self.legal()) == 1:
            self.play(*moves[0])
        return self

    def spend(self, *names):
        for name in names:
            self.play(n.SPEND, *self.find(name))

    def all_pass(self):
        while self.state.pending != n.REFILLING:
            self.play(*((n.PASS,) if self.can(n.PASS) else self.legal()[0]))

    def end_actions(self):
        self.state.pending = n.REFILLING
        self.play(n.REFILL)

    def to_scoring(self):
        self.state.stage, self.state.pending, self.state.end = n.LAST_ACTIONS, n.LOWERING, n.AREAS_RAN_OUT
        self.play(n.LOWER)
        self.play_forced()
        return self
