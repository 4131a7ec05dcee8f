"""A game of Minerva to arrange by hand. Cells are (east, south) of the fountain, and tiles go by name."""

from simlab import kit
from simlab.games.minerva import GAME
from simlab.games.minerva.words import GOODS

HOME, STAFFED_HOME, ROUND_TILE = "a residence", "a residence with an assistant", "the round tile's denarii"
EAST, SOUTH, WEST, NORTH = range(4)
BASE = ("rounds.1.glory=3 1", "rounds.4.glory=6 3 1", "rounds.6.glory=8 5 2")
"""The stand-ins that the tests of the rules count on, whatever the shipped ones become."""


class Minerva(kit.Trial):
    def __init__(self, players=2, *sets, **options):
        super().__init__(GAME, players, changes=dict(each.split("=", 1) for each in (*BASE, *sets)), **options)
        self.me = self.rules.sheet[0]

    def hold(self, seat=0, d=0, glory=0, **goods):
        sheet = self.rules.sheet[seat]
        sheet.denarii, sheet.glory = d, glory
        for good in GOODS:
            sheet.goods[good] = goods.get(good, 0)
        return self

    def held(self, seat=0):
        sheet = self.rules.sheet[seat]
        held = {good: sheet.goods[good] for good in GOODS} | {"d": sheet.denarii, "glory": sheet.glory}
        return {key: amount for key, amount in held.items() if amount}

    def lay(self, name, x, y, seat=0):
        """Put a tile anywhere, with no move and no effect."""
        sheet, tile = self.rules.sheet[seat], self.rules.box[name]
        self.rules.city[seat].lay(tile, x, y)
        sheet.built[tile.category] += 1
        sheet.assistants += name == STAFFED_HOME
        return self

    def row(self, *names, y=1, x=0):
        """Tiles from west to east, by default starting just south of the fountain. None leaves a gap."""
        for step, name in enumerate(names):
            if name:
                self.lay(name, x + step, y)
        return self

    def city(self, seat=0):
        return {(piece.x, piece.y): str(piece.tile) for piece in self.rules.city[seat]}

    def offer(self, *lots):
        pairs = [(lot, kit.NONE) if isinstance(lot, str) else lot for lot in lots]
        self.set(lots=[pair[0] for pair in pairs], partners=[pair[1] for pair in pairs])
        return self

    def lots(self):
        pairs = zip(self.rules.lots, self.rules.partners, strict=True)
        return [tuple(str(tile) for tile in pair if tile) for pair in pairs]

    def temples_on_offer(self):
        return [lot for lot in self.lots() if lot[0].startswith("Temple")]

    def locations_on_offer(self):
        return [lot for lot in self.lots() if not lot[0].startswith("Temple")]

    def kinds(self):
        return {move[0] for move in self.offered.values()}

    def legal(self, kind):
        """The arguments of each legal move of a kind."""
        return [tuple(move[1:]) for move in self.offered.values() if move[0] == kind]

    def cells(self, kind):
        return sorted(self.legal(kind))

    def do(self, *move):
        """A move, by its method and its arguments."""
        found = [words for words, each in self.offered.items() if each == list(move)]
        assert found, f"{move} is none of {self.moves}"
        self.play(found[0])

    def buy(self, name, partner=None):
        self.do("buy", name, partner)

    def build(self, name, x, y):
        """Build a tile through the real moves, with its cost added to what the player holds."""
        self.offer(name)
        self.rules.own.goods.gain(self.rules.box[name].cost)
        self.buy(name)
        self.do("place", x, y)

    def reside(self, x, y, side):
        self.do("reside")
        self.do("place", x, y)
        self.do(*(["activate_nothing"] if side is None else ["run_line", x, y, side]))

    def run(self, *names):
        """Lay a row and activate it from its west end."""
        self.row(*names).reside(-1, 1, EAST)
        return self

    def decline(self):
        last = list(self.offered.values())[-1]
        assert last[0] in ("leave_unused", "forgo", "hire_no_assistant"), self.moves
        self.do(*last)

    def end_turn(self):
        self.play("end the turn")

    def pass_turn(self):
        self.play("pass", "end the turn")

    def idle(self):
        """Take an action that changes nothing but the city."""
        self.do("reside")
        self.play(self.moves[0], "activate nothing", "end the turn")

    def pass_all(self):
        while "pass" in self.moves:
            self.pass_turn()

    def end_round(self):
        """Everybody passes, and nobody hires."""
        self.pass_all()
        while "hire no assistant" in self.moves:
            self.decline()
        self.do("end_the_round")

    def go_to_round(self, number):
        while self.round < number:
            self.end_round()
        return self

    def points(self, seat=0):
        return self.points_of(seat)

    def each(self, field):
        return [getattr(sheet, field) for sheet in self.rules.sheet]
