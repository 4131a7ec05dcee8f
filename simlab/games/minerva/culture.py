"""Cultural points, and the tiles that they win."""

from typing import Any

from simlab import kit
from simlab.games.minerva.schema import MAX_CULTURE_TILES, CultureTile
from simlab.games.minerva.table import MAX_TOKENS, Table
from simlab.games.minerva.words import STACKS, Stack


class Culture(Table):
    @kit.prepared(kit.by(STACKS, kit.ShortList(MAX_CULTURE_TILES, of=CultureTile)))
    def stacks(self) -> dict[str, list[CultureTile]]:
        """The fewest points are on top."""
        tiles = [tile for tile in self.culture for _ in range(tile.copies[self.column])]
        tiles.sort(key=lambda tile: (tile.points, tile.marks))
        return {stack: [tile for tile in tiles if tile.stack == stack] for stack in STACKS}

    def top_of(self, stack: Stack) -> Any:
        taken = self.culture_taken[stack]
        return self.stacks[stack][taken] if taken < len(self.stacks[stack]) else kit.NONE

    def claim_culture(self) -> None:
        """After all of the turn's effects: one tile at most from each stack, and the points are gone."""
        while self.free_marks:
            self.decide(self.inspire)
        for stack in STACKS:
            if self.marks[stack] and (tile := self.top_of(stack)) and self.marks[stack] >= tile.marks:
                self.say(f"The top {stack} tile")
                self.honour(stack)
            self.marks[stack] = 0

    @kit.choice("put a cultural point into {stack}")
    def inspire(self, stack: Stack) -> None:
        self.free_marks -= 1
        self.marks[stack] = min(self.marks[stack] + 1, MAX_TOKENS)

    @kit.choice("take the top {stack} tile")
    def honour(self, stack: Stack) -> None:
        kit.only_if(self.top_of(stack))
        self.own.culture_points += self.top_of(stack).points
        self.own.honours += 1
        self.culture_taken[stack] += 1
        self.tally.add("culture_tiles")
