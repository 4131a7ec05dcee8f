"""A game of Minerva to arrange by hand. Cells are (east, south) of the fountain, and tiles go by name."""

from simlab.games.minerva import names as n
from simlab.games.minerva.config.declare import tile_rows
from simlab.games.minerva.drawing import tiles_of
from simlab.games.minerva.state import BUCKETS, ORIGIN, ROW
from tests.support import Position

HOME, STAFFED_HOME = "home", "staffed home"
BASE = ("rounds.1.glory=3 1", "rounds.4.glory=6 3 1", "rounds.6.glory=8 5 2")
"""The stand-ins that the tests of the rules count on, whatever the shipped ones become."""


class Minerva(Position):
    def __init__(self, players=2, *sets, **others):
        super().__init__("minerva", players, (*BASE, *sets), **others)
        self.numbers = {row.name: number for number, row in tile_rows(self.setup.config).items()}
        self.numbers |= {HOME: n.RESIDENCE, STAFFED_HOME: n.STAFFED, "round tile": n.ROUND_TILE, None: n.EMPTY}
        self.names = {number: name for name, number in self.numbers.items()}
        self.sheet = self.state.sheet[0]

    def hold(self, seat=0, d=0, glory=0, **goods):
        sheet = self.state.sheet[seat]
        sheet.denarii, sheet.glory, sheet.goods = d, glory, [goods.get(good, 0) for good in n.GOODS]
        return self

    def held(self, seat=0):
        sheet = self.state.sheet[seat]
        held = dict(zip(n.GOODS, sheet.goods.tolist(), strict=True)) | {"d": sheet.denarii, "glory": sheet.glory}
        return {key: int(amount) for key, amount in held.items() if amount}

    def lay(self, name, x, y, seat=0):
        """Put a tile anywhere, with no move and no effect."""
        state, sheet, tile = self.state, self.state.sheet[seat], self.numbers[name]
        state.pieces += 1
        state.unused_bytes = 0
        piece, spot, category = state.pieces, ORIGIN + x + (ORIGIN + y) * ROW, self.components.tile[tile]["category"]
        state.piece[piece].tile, state.piece[piece].spot, state.piece[piece].older, sheet.newest = (
            tile,
            spot,
            sheet.newest,
            piece,
        )
        state.piece[piece].chained, state.bucket[seat, spot % BUCKETS] = state.bucket[seat, spot % BUCKETS], piece
        sheet.built[category] += 1
        sheet.assistants += name == STAFFED_HOME
        if category == n.TEMPLE:
            state.temple_piece[state.temples] = piece
            sheet.temples |= 1 << int(state.temples)
            state.temples += 1
        return self

    def row(self, *names, y=1, x=0):
        """Tiles from west to east, by default starting just south of the fountain. None leaves a gap."""
        for step, name in enumerate(names):
            if name:
                self.lay(name, x + step, y)
        return self

    def city(self, seat=0):
        return {cell: self.names[tile] for cell, tile in tiles_of(self.state, seat).items()}

    def offer(self, *lots):
        self.state.lots = len(lots)
        for index, lot in enumerate(lots):
            self.state.lot[index] = [self.numbers[name] for name in ((lot, None) if isinstance(lot, str) else lot)]
        return self

    def lots(self):
        return [tuple(self.names[tile] for tile in lot if tile) for lot in self.state.lot[: self.state.lots].tolist()]

    def temples_on_offer(self):
        return [lot for lot in self.lots() if lot[0].startswith("Temple")]

    def locations_on_offer(self):
        return [lot for lot in self.lots() if not lot[0].startswith("Temple")]

    def kinds(self):
        return {move[0] for move in self.legal()}

    def cells(self, kind):
        return sorted((x - ORIGIN, y - ORIGIN) for x, y, _ in self.legal(kind))

    def at(self, kind, x, y):
        self.play(kind, ORIGIN + x, ORIGIN + y)

    def buy(self, name, partner=None):
        self.play(n.BUY, self.numbers[name], self.numbers[partner])

    def build(self, name, x, y):
        """Build a tile through the real moves, with its cost added to what the player holds."""
        self.offer(name)
        self.state.sheet[self.state.to_move].goods += self.components.tile[self.numbers[name]]["cost"]
        self.buy(name)
        self.at(n.PLACE, x, y)

    def reside(self, x, y, direction):
        self.play(n.RESIDE)
        self.at(n.PLACE, x, y)
        self.play(n.AIM, direction)

    def run(self, *names):
        """Lay a row and activate it from its west end."""
        self.row(*names).reside(-1, 1, n.EAST)
        return self

    def end_turn(self):
        self.play(n.END_TURN)

    def pass_turn(self):
        self.play(n.PASS)
        self.end_turn()

    def idle(self):
        """Take an action that changes nothing but the city."""
        self.play(n.RESIDE)
        self.play(*self.legal()[0])
        self.play(n.AIM, n.NOWHERE)
        self.end_turn()

    def pass_all(self):
        while n.PASS in self.kinds():
            self.pass_turn()

    def end_round(self):
        """Everybody passes, and nobody hires."""
        self.pass_all()
        while n.DECLINE in self.kinds():
            self.play(n.DECLINE)
        self.play(n.END_ROUND)

    def go_to_round(self, number):
        while self.state.round_number < number:
            self.end_round()
        return self

    def each(self, field):
        return self.state.sheet[field][: self.setup.players].tolist()
