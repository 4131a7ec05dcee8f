"""GAME_TITLE: Shut the Box, a traditional game for one.

Roll two dice, and shut open tiles that add up to the roll. The game ends when you cannot. You win by shutting them all.
"""

from typing import Annotated

from simlab import kit

TILES = range(1, 10)
Tile = Annotated[int, TILES]


class Face(kit.Row):
    pips: int = kit.Field(ge=1, le=20, description="What it adds to a roll")


class Level(kit.Level):
    may_leave: int = kit.Field(ge=0, le=45, description="You win if the open tiles add up to no more than this")


class Rules(kit.Rulebook):
    faces = kit.rows(Face)
    levels = kit.rows(Level)
    dice = kit.Pool(2)
    is_shut = [False] * TILES.stop  # by a tile's number, so the first is idle
    owed = 0

    @kit.move
    def roll_the_dice(self) -> None:
        kit.only_if(self.owed == 0)
        self.dice.roll()
        self.owed = sum(face.pips for face in self.dice)
        if not self.can_make(self.owed, TILES.stop):
            self.finish("stuck")

    @kit.move
    def shut(self, tile: Tile) -> None:
        """The largest tile goes first, so that each set of tiles is offered in one way."""
        kit.only_if(not self.is_shut[tile], self.can_make(self.owed - tile, tile))
        self.is_shut[tile] = True
        self.owed -= tile
        if self.tiles(self.seat) == sum(TILES):
            self.finish("shut")
        elif self.owed == 0:
            self.end_turn()

    def can_make(self, total: int, below: int) -> bool:
        sums = 1  # bit n is set where some of the open tiles add up to n
        for tile in range(TILES.start, below):
            if not self.is_shut[tile]:
                sums |= sums << tile
        return total >= 0 and sums >> total & 1 == 1

    @kit.points
    def tiles(self, seat: int) -> int:
        return sum(tile for tile in TILES if self.is_shut[tile])

    def to_beat(self) -> int:
        return sum(TILES) - self.level.may_leave - 1


GAME = kit.declare(Rules, name="game-name", title="GAME_TITLE", players=range(1, 2), default_level="shut")
