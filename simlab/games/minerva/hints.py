"""What the bots should know of the cities and the market. A cell enters by the lines that start beside it."""

from collections.abc import Iterator
from typing import Any

from simlab import kit
from simlab.games.minerva.activation import Side, WayNumber
from simlab.games.minerva.city import EAST, SIDES, SOUTH, City
from simlab.games.minerva.schema import RESIDENCE, ROUND_TILE, STAFFED, Tile
from simlab.games.minerva.table import Table
from simlab.games.minerva.words import AREA, COUNTED, GOODS, Stack

Notes = Iterator[Any]
AXES, ENDS = range(2), 3
"""East and south; and a line ends at a gap, a residence, or one with an assistant."""


def end_of(tile: Tile) -> int:
    return (tile == RESIDENCE) + 2 * (tile == STAFFED)


def run_from(city: City, x: int, y: int, side: int) -> tuple[int, int]:
    """How many facilities lie in a row beyond a cell, and what they end at."""
    length = 0
    while (tile := city.at(x + (length + 1) * EAST[side], y + (length + 1) * SOUTH[side]).tile).is_facility:
        length += 1
    return length, end_of(tile)


class Hints(Table):
    @kit.hint
    def held(self, seat: int) -> Notes:
        """Bots know the tiles of no table only by the number."""
        yield self.in_hand
        yield end_of(self.in_hand) if self.in_hand else ENDS, self.has_acted

    @kit.hint
    def on_offer(self, seat: int) -> Notes:
        yield len(self.lots)
        if not self.has_acted:
            yield from self.lots

    @kit.hint(only="policy")
    def city_to_add_to(self, seat: int) -> Notes:
        if not self.has_acted:
            for piece in self.city[seat]:
                yield piece.tile

    @kit.hint(only="value")
    def city_lines(self, seat: int) -> Notes:
        """Each tile, each row of facilities by its length and its ends, and the tiles of the longest that can run."""
        city, longest, x, y, along = self.city[seat], 0, 0, 0, 0
        for piece in city:
            yield piece.tile, False
            for side in AXES:
                before = city.at(piece.x - EAST[side], piece.y - SOUTH[side]).tile
                if piece.tile.is_facility and not before.is_facility:
                    length, end = run_from(city, piece.x, piece.y, side)
                    yield length + 1, end_of(before)
                    yield length + 1, end
                    if length >= longest and min(end_of(before), end) < ENDS - 1:
                        longest, x, y, along = length + 1, piece.x - EAST[side], piece.y - SOUTH[side], side
        if longest:
            for piece in city.line(x, y, along):
                yield piece.tile, True

    @kit.hint("buy")
    def price(self, tile: Tile) -> Any:
        return self.outlay(tile.cost), tile == ROUND_TILE

    @kit.hint("place", "shift", "staff", "demolish")
    def lines_beside(self, x: int, y: int) -> Notes:
        """Their lengths and ends, and the tiles of the longest, by whether a facility is to join them."""
        city, longest, along = self.own_city, 0, 0
        joins = bool(self.in_hand and self.in_hand.is_facility)
        for side in SIDES:
            length, end = run_from(city, x, y, side)
            if length or end:
                yield length, end + ENDS * joins if self.in_hand else 2 * ENDS
            if length > longest:
                longest, along = length, side
        for piece in city.line(x, y, along):
            yield piece.tile, joins

    @kit.hint("place", "shift")
    def temple_points(self, x: int, y: int) -> Notes:
        """What the tile would score there, and what it would add to each temple: surely, or if its category is new."""
        tile = self.in_hand
        if tile.category == "temple":
            yield sum(self.yield_of(clause, x, y, self.seat) for clause in tile.scoring), 0
        for temple in self.own_city.temples():
            for clause in temple.tile.scoring:
                if clause.measure and clause.measure not in GOODS and temple.sees(AREA[clause.measure], x, y):
                    if COUNTED[clause.measure] == tile.category:
                        yield clause.amount, 1
                    elif COUNTED[clause.measure] == "category":
                        yield clause.amount, 2

    @kit.hint("run_line")
    def line_run(self, x: int, y: int, side: Side) -> Notes:
        for piece in self.own_city.line(x, y, side):
            yield piece.tile

    @kit.hint("bathe")
    def tile_bathed(self, x: int, y: int) -> Any:
        return self.own_city.at(x, y).tile

    @kit.hint("lift")
    def tile_lifted(self, x: int, y: int) -> Any:
        return self.own_city.at(x, y).tile

    @kit.hint("use")
    def goods_left(self, way: WayNumber, times: int) -> Notes:
        price = self.in_hand.ways[way].goods
        for good in price:
            yield self.own.goods[good] - times * price[good], good

    @kit.hint("inspire", "honour")
    def top_tile(self, stack: Stack) -> Notes:
        if tile := self.top_of(stack):
            yield tile.points, 0
            yield tile.marks - self.marks[stack], 1
