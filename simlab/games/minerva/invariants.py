"""What holds in every position of Minerva, with each running total counted again the slow way."""

from collections import Counter

from simlab import kit
from simlab.games.minerva.schema import STAFFED
from simlab.games.minerva.table import Table
from simlab.games.minerva.words import CATEGORIES, GOODS, STACKS


def _is_connected(cells: set[tuple[int, int]]) -> bool:
    front = [cells.pop()]
    for x, y in front:
        reached = cells & {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)}
        cells -= reached
        front += reached
    return not cells


class Invariants(Table):
    @kit.invariant
    def the_sheets_add_up(self) -> None:
        money = self.settings.money
        for seat, sheet in enumerate(self.sheet):
            assert all(0 <= sheet.goods[good] <= money.resource_limit for good in GOODS)
            assert sheet.denarii + sheet.goods.total * money.sale_price >= 0, "a debt cannot be covered"
            assert sheet.denarii >= 0 or seat == self.to_move, "a debt was left unpaid"
            assert sheet.glory >= 0
            assert 0 <= sheet.assistants_in_reserve <= sheet.assistants <= len(self.settings.assistants.denarii)
            assert 0 <= sheet.residences <= self.settings.residences - sheet.built["residence"]
        orders = sorted(sheet.order_tile for sheet in self.sheet if sheet.order_tile)
        assert orders == list(range(1, self.passes + 1)), "an order tile went astray"
        if self.over:
            assert self.round == len(self.rounds) and self.passes == self.players
            assert not self.free_marks and not any(self.marks), "cultural points outlasted their turn"

    @kit.invariant
    def the_cities_are_sound(self) -> None:
        rulings = self.settings.rulings
        for sheet, city in zip(self.sheet, self.city, strict=True):
            tiles = {(piece.x, piece.y): piece.tile for piece in city}
            assert len(tiles) == len([*city]), "two tiles share a cell"
            assert all(city.at(*cell).tile == tile for cell, tile in tiles.items()), "a tile is not in the index"
            categories = Counter(tile.category for tile in tiles.values())
            assert all(sheet.built[category] == categories[category] for category in CATEGORIES)
            assert len([*city.temples()]) == categories["temple"]
            assert [*tiles.values()].count(STAFFED) <= sheet.assistants - sheet.assistants_in_reserve
            powers = {clause.reward for tile in tiles.values() for way in tile.ways for clause in way.effect}
            may_be_split = rulings.circus_may_split and len(tiles) < city.size
            may_be_split |= rulings.aqueduct_may_strand_residences and "relocation" in powers
            assert may_be_split or _is_connected(set(tiles)), "a city is in pieces"

    @kit.invariant
    def no_tile_is_made_or_lost(self) -> None:
        """With rivals no tile ever leaves the game. Alone, partners do. One that is being placed is nowhere."""
        held = Counter([*self.lots, *self.partners, *self.location_stack, *self.temple_stack])
        held.update(piece.tile for city in self.city for piece in city)
        grants = [self.granted_to(seat, self.box) for seat in self.seats]
        held.subtract([self.fountain] * self.players + grants)
        for tile in (tile for tile in self.box if tile.is_facility):
            lost = tile.starting[self.column] + tile.normal[self.column] + tile.copies - held[tile]
            most = (tile == self.in_hand) + grants.count(tile)
            assert lost >= 0 and (self.players == 1 or lost <= most), "a tile went astray"
        won = [self.stacks[stack][depth] for stack in STACKS for depth in range(self.culture_taken[stack])]
        assert sum(tile.points for tile in won) == sum(sheet.culture_points for sheet in self.sheet)
