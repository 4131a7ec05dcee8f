"""Points and tie-breaks."""

from simlab import kit
from simlab.games.minerva.city import Piece
from simlab.games.minerva.schema import MAX_TEMPLES, SEATS
from simlab.games.minerva.table import Table
from simlab.games.minerva.words import GOODS

SOURCES = ("culture", "glory", "temples", "leftovers", "order")
"""What reports call the methods below, of which two would have a table's name."""


class Scoring(Table):
    @kit.points
    def culture_tiles(self, seat: int) -> int:
        return self.sheet[seat].culture_points

    @kit.points
    def glory_tiles(self, seat: int) -> int:
        return self.sheet[seat].glory_points

    @kit.points
    def temple_tiles(self, seat: int) -> int:
        return sum(self.score_of(temple, seat) for temple in self.city[seat].temples())

    def score_of(self, temple: Piece, seat: int) -> int:
        return sum(self.yield_of(clause, temple.x, temple.y, seat) for clause in temple.tile.scoring)

    @kit.points
    def leftovers(self, seat: int) -> int:
        """Resources that no own temple counts are sold first, which matters only if they fetch more than 1."""
        sheet, money, kept = self.sheet[seat], self.settings.money, self.set_of(GOODS)
        for temple in self.city[seat].temples():
            for clause in temple.tile.scoring:
                if clause.measure in GOODS:
                    kept |= clause.measure
        goods = sum(sheet.goods[good] * (1 if good in kept else money.sale_price) for good in GOODS)
        return (sheet.denarii + goods) // money.leftovers_per_point

    @kit.points
    def order_tile(self, seat: int) -> int:
        """Of the last round. The last to pass gets nothing."""
        order = self.sheet[seat].order_tile
        scores = self.round == len(self.rounds) and 0 < order < self.players
        return self.settings.order_points[order - 1] if scores else 0

    def tiebreak(self, seat: int) -> int:
        """More culture and glory tiles, then more temples, then the lower order tile.

        It is always above zero, so that a solo player who just reaches a title has earned it.
        """
        sheet = self.sheet[seat]
        tiles = sheet.honours * (MAX_TEMPLES + SEATS) + sheet.built["temple"]
        return int(tiles * (SEATS + 2) + SEATS + 1 - sheet.order_tile)

    def to_beat(self) -> int:
        return int(self.level.points)
