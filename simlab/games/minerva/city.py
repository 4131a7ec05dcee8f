"""A city. It may grow to any shape, which no kit.Grid has room for, so it is a list of the tiles that were laid.

A cell is `x` east and `y` south of where the fountain began.
"""

from collections.abc import Iterator
from typing import Any

from simlab import kit
from simlab.games.minerva.schema import EMPTY, MAX_LOCATIONS, MAX_RESIDENCES, MAX_TEMPLES, Tile
from simlab.games.minerva.words import AREA, CATEGORIES, COUNTED

DIRECTIONS = ("east", "south", "west", "north")
SIDES, EAST, SOUTH = range(4), (1, 0, -1, 0), (0, 1, 0, -1)
AROUND, AROUND_EAST, AROUND_SOUTH = range(8), (-1, 0, 1, -1, 1, -1, 0, 1), (-1, -1, -1, 0, 0, 1, 1, 1)
MOST_PIECES = MAX_LOCATIONS + MAX_TEMPLES + MAX_RESIDENCES + 2
"""With the fountain and a granted tile."""
DISTRICTS = range(128)
SPAN = 16
SLOTS = SPAN * SPAN
"""In a city's index. Cells less than SPAN apart never ask for the same slot."""
STRIDE = 97
"""To the next slot to try. With 1, a search would have to walk along a whole row of tiles."""


class Piece(kit.Record):
    """A tile that has been laid."""

    x = y = 0
    tile = kit.one_of(Tile)
    district = kit.small()

    def sees(self, area: str, x: int, y: int) -> bool:
        """Whether a cell is among the eight around it, or in its row or column."""
        if area == "aligned":
            return (x == self.x) != (y == self.y)
        return max(abs(x - self.x), abs(y - self.y)) == 1


class City(kit.Record):
    size = 0
    pieces = [Piece()] * (1 + MOST_PIECES)
    """In the order of laying. The first stands for every empty cell."""
    index = [0] * SLOTS
    """A hash table of their places, by cell."""
    temple_places = kit.ShortList(MAX_TEMPLES + 1)

    def __iter__(self) -> Iterator[Piece]:
        """From the newest."""
        for place in range(self.size, 0, -1):
            if self.pieces[place].tile != EMPTY:
                yield self.pieces[place]

    def temples(self) -> Iterator[Piece]:
        for place in self.temple_places:
            yield self.pieces[place]

    def slot_of(self, x: int, y: int) -> int:
        """One jump for both tests, and so nearly never taken: a processor cannot guess which cells are empty."""
        slot = (x + y * SPAN) & SLOTS - 1
        while (place := self.index[slot]) * ((self.pieces[place].x ^ x) | (self.pieces[place].y ^ y)):
            slot = (slot + STRIDE) & SLOTS - 1
        return slot

    def place_at(self, x: int, y: int) -> int:
        return self.index[self.slot_of(x, y)]

    def at(self, x: int, y: int) -> Piece:
        return self.pieces[self.place_at(x, y)]

    def place_around(self, piece: Piece, which: int) -> int:
        return self.place_at(piece.x + AROUND_EAST[which], piece.y + AROUND_SOUTH[which])

    def neighbour(self, piece: Piece, which: int) -> Piece:
        return self.pieces[self.place_around(piece, which)]

    def line(self, x: int, y: int, side: int) -> Iterator[Piece]:
        """The facilities beyond a cell, up to a residence or a gap."""
        piece = self.at(x + EAST[side], y + SOUTH[side])
        while piece.tile.is_facility:
            yield piece
            piece = self.at(piece.x + EAST[side], piece.y + SOUTH[side])

    def sites(self) -> Iterator[tuple[int, int]]:
        """Each empty cell that shares a side with the city. One that several tiles border comes from the first."""
        for piece in self:
            for side in SIDES:
                x, y = piece.x + EAST[side], piece.y + SOUTH[side]
                taken = self.place_at(x, y)
                for earlier in range(side):
                    taken |= self.place_at(x - EAST[earlier], y - SOUTH[earlier])
                if not taken:
                    yield x, y

    def lay(self, tile: Tile, x: int, y: int) -> None:
        self.size += 1
        piece = self.pieces[self.size]
        piece.tile, piece.x, piece.y = tile, x, y
        self.index[self.slot_of(x, y)] = self.size
        if tile.category == "temple":
            self.temple_places.append(self.size)

    def reindex(self) -> None:
        """After a piece has moved or gone."""
        self.index.fill(0)  # type: ignore[attr-defined]
        for place in range(1, self.size + 1):
            if self.pieces[place].tile != EMPTY:
                self.index[self.slot_of(self.pieces[place].x, self.pieces[place].y)] = place

    def count(self, measure: Any, x: int, y: int) -> int:
        """The tiles of a category, or the different categories, around a cell or in its row and column."""
        area, counted = AREA[measure], COUNTED[measure]
        tiles, categories = 0, self._game.set_of(CATEGORIES)
        for piece in self:
            if piece.sees(area, x, y):
                tiles += piece.tile.category == counted
                categories |= piece.tile.category
        return len(categories) if counted == "category" else tiles

    def map_districts(self, without: Piece, need_facilities: bool) -> None:
        """Number the connected parts that it would have without one piece. That, and the parts left out, get 0."""
        for piece in self:
            piece.district = 0
        without.district, number = -1, 0
        for piece in self:
            if piece.district == 0 and (piece.tile.is_facility or not need_facilities):
                number += 1
                self.flood(piece.x, piece.y, number)
        without.district = 0

    def flood(self, x: int, y: int, district: int) -> None:
        if self.place_at(x, y) and self.at(x, y).district == 0:
            self.at(x, y).district = district
            for side in SIDES:
                self.flood(x + EAST[side], y + SOUTH[side], district)

    def districts_beside(self, x: int, y: int) -> int:
        """How many of the mapped districts a tile on that cell would join."""
        districts = self._game.set_of(DISTRICTS, (self.at(x + EAST[each], y + SOUTH[each]).district for each in SIDES))
        return len(districts - 0)
