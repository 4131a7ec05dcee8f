"""GAME_TITLE: lay hexagonal tiles so that their pipes run from edge to edge. It is for one.

After Take It Easy, by Peter Burley. This is unofficial, and the levels are stand-ins.
"""

from collections.abc import Iterator

from simlab import kit


class Tile(kit.Row):
    across: int = kit.Field(ge=0, le=20, description="The number on its pipe along a row")
    down: int = kit.Field(ge=0, le=20, description="On the pipe that falls to the right")
    slant: int = kit.Field(ge=0, le=20, description="On the pipe that falls to the left")
    copies: int = kit.Field(ge=0, le=9, description="How many the bag has")


class Level(kit.Level):
    score: int = kit.Field(ge=0, le=999, description="The score to pass")


class Rules(kit.Rulebook):
    tiles = kit.rows(Tile, most=54)
    levels = kit.rows(Level)
    bag = kit.Zone(of=Tile, seen_by="all", start="copies")
    board = kit.Grid(7, 7, kit.one_of(Tile), map="board", hexes=True)

    @kit.each_round
    def lay_a_tile(self) -> None:
        self.decide(self.draw)
        if not self.board.free or not self.bag:
            self.finish("board full")

    @kit.choice
    def draw(self) -> None:
        self.decide(self.lay, given=self.bag.draw())

    @kit.choice("lay {tile} on {cell}")
    def lay(self, tile: Tile, cell: kit.Cell = kit.among(lambda self: self.board.free)) -> None:
        self.board[cell] = tile

    def pipe(self, tile: Tile, line: kit.Set) -> int:
        if line[0].row == line[1].row:
            return tile.across
        return tile.down if line[0].column == line[1].column else tile.slant

    def promise(self, line: kit.Set) -> int:
        """What it scores when it is full, if all its tiles so far agree."""
        laid = line & self.board.filled
        number = self.pipe(self.board[laid.first], line) if laid else 0
        return number * len(line) * all(self.pipe(self.board[cell], line) == number for cell in laid)

    @kit.points
    def pipes(self, seat: int) -> int:
        return sum(self.promise(line) for line in self.board.lines if not line - self.board.filled)

    def to_beat(self) -> int:
        return self.level.score

    @kit.hint(only="value")
    def open_lines(self, seat: int) -> Iterator[tuple[int, int]]:
        for line in self.board.lines:
            yield self.promise(line) if line & self.board.filled else -len(line), len(line - self.board.filled)

    @kit.hint("lay")
    def lines_through(self, tile: Tile, cell: kit.Cell) -> Iterator[tuple[int, int]]:
        """What each would then promise or, below zero, what it would lose."""
        for line in self.board.lines:
            if cell in line:
                was, now = self.promise(line), self.pipe(tile, line) * len(line)
                yield now if was == now or not line & self.board.filled else -was, len(line - self.board.filled)


GAME = kit.declare(
    Rules, name="game-name", title="GAME_TITLE", players=range(1, 2), credit="After Take It Easy, by Peter Burley"
)
