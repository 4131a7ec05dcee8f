"""What holds in every position of Nova Roma, with each running total counted again the slow way."""

from typing import Any

from simlab import kit
from simlab.games.nova_roma.table import Table
from simlab.games.nova_roma.words import GOODS, ZONES


class Invariants(Table):
    @kit.invariant
    def no_card_is_made_or_lost(self) -> None:
        rows = [house.followers for house in self.house]
        holders: list[Any] = [self.deck, self.discards, self.follower_offer, *self.hand, *self.packet, *rows]
        assert sorted(card for each in holders for card in each) == list(self.followers), (
            "a Follower is lost or doubled"
        )
        for contracts in ([*self.shipping_offer, *self.shipping_deck], [*self.building_offer, *self.building_deck]):
            assert len(set(contracts)) == len(contracts), "a contract is doubled"
        tiles = [tile for each in (self.basic_tiles, self.special_tile, *self.tile_stack) for tile in each]
        assert all(tiles.count(tile) <= tile.copies for tile in tiles), "a tile is doubled"

    @kit.invariant
    def the_houses_add_up(self) -> None:
        limits, start = self.settings.limits, self.settings.start
        for seat, (house, side) in enumerate(zip(self.house, self.side, strict=True)):
            assert max(house.stock[good] for good in GOODS) <= limits.goods
            assert house.stock["influence"] <= limits.influence
            assert house.tally["follower"] == len(house.followers) <= limits.followers
            assert sorted(house.followers) == list(house.enlisted) and not house.exhausted_followers - house.enlisted
            assert not self.forum.patricians[seat] & self.forum.free, "a Patrician stands on a free cell"
            animals = {plot: tile.animals for plot in self.plots if (tile := house.estate.tile[plot])}
            assert list(house.estate.pastures) == [plot for plot in animals if animals[plot]]
            assert (house.tally["estate tile"], house.tally["animal tile"]) == (
                len(animals),
                len(house.estate.pastures),
            )
            assert side.points["animals"] == self.points_for_animals[sum(animals.values())]
            tokens = len(house.claimed), house.achievement_tokens, house.waiting_tokens
            assert min(tokens) >= 0 and sum(tokens) == start.tokens_at_hand + start.waiting_tokens
            met = {prize: len(prize.places & house.claimed) for prize in self.mosaic}
            assert side.points["mosaic"] == sum(each.points * (met[each] // (3 if each.is_line else 1)) for each in met)
            assert house.tally["race step"] == sum(side.space)
            finished = sum(side.space[track] == len(track.tolls) for track in self.tracks)
            assert side.points["finishes"] == finished * self.settings.scoring.finish
            assert 0 <= house.blocks_left == start.blocks - sum(side.blocks)

    @kit.invariant
    def the_board_adds_up(self) -> None:
        sides = [self.side[each] for each in range(self.sides)]
        for track in self.tracks:
            leading = [side.space[track] for side in sides if track in side.leads] or [0]
            assert leading == [max(side.space[track] for side in sides)], "the leader is behind"
        zoned = {cell for zone in ZONES for cell in self.squares[zone]}
        assert zoned >= set(self.city.filled), "a block is outside the zones or on a reward token"
        unplaced = [
            side.blocks[zone] - len(self.city.holding(number) & self.squares[zone])
            for number, side in enumerate(sides)
            for zone in ZONES
        ]
        assert min(unplaced) == 0 and sum(map(bool, unplaced)) <= (not self.over), "blocks overlap"
