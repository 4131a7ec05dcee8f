"""The three building zones: where shapes fit, reward tokens and majorities."""

from typing import Any

from simlab import kit
from simlab.games.nova_roma.limits import read_city
from simlab.games.nova_roma.schema import MAX_BLOCKS
from simlab.games.nova_roma.table import Table, declining
from simlab.games.nova_roma.words import ZONES, Zone

LOWEST_PLACE = 2


class City(Table):
    @kit.prepared(kit.by(Zone, kit.set_of(kit.Cell)))
    def squares(self) -> dict[str, list[Any]]:
        """Those that blocks can stand on."""
        marks = read_city(self)
        return {zone: [cell for cell in marks if marks[cell] in (zone, f"{zone}n")] for zone in ZONES}

    @kit.prepared(kit.set_of(kit.Cell))
    def neutral_squares(self) -> list[Any]:
        return [cell for cell, mark in read_city(self).items() if "n" in mark]

    @kit.prepared(kit.set_of(kit.Cell))
    def reward_sites(self) -> list[Any]:
        return [cell for cell, mark in read_city(self).items() if "*" in mark]

    @kit.prepared(kit.by(kit.Cell, kit.set_of(kit.Cell)))
    def around(self) -> dict[Any, list[Any]]:
        """For each reward site, the squares of its zone that touch it, if only by a corner."""
        marks = read_city(self)
        return {
            at: [to for to in self.squares[marks[at][0]] if max(abs(to.row - at.row), abs(to.column - at.column)) == 1]
            for at in self.reward_sites
        }

    @kit.prepared(kit.by(Zone, [0] * (LOWEST_PLACE + 1)))
    def zone_points(self) -> dict[str, Any]:
        return {zone: getattr(self.settings.scoring, f"zone_{zone.lower()}") for zone in ZONES}

    def erect(self, seat: int, shape: Any, blocks: int, power: int) -> None:
        """The blocks count for the zone once it is chosen, and the next move says where in it they stand."""
        if zone := self.decide(self.zones_with_room, given=(shape, blocks, power), seat=seat):
            self.house[seat].blocks_left -= blocks
            self.add_blocks(seat, zone, blocks)
            self.blocks.add(blocks, seat)
            self.decide(self.sites_in, given=(shape, zone), seat=seat)

    def zones_with_room(self, shape: Any, blocks: int, power: int) -> None:
        for number in range(power if blocks <= self.own.blocks_left else 0):
            if self.city.has_site(shape, self.squares[ZONES[number]] - self.city.filled):
                self.offer(self.pick_zone, ZONES[number], blocks)
        self.offer(self.place_no_building)

    place_no_building = declining("place_no_building")

    @kit.choice("build in zone {zone}")
    def pick_zone(self, zone: Zone, blocks: int) -> Zone:
        return zone

    def sites_in(self, shape: Any, zone: Zone) -> None:
        for site in self.city.sites(shape, self.squares[zone] - self.city.filled):
            self.offer(self.cover, site)

    @kit.choice
    def cover(self, site: kit.Site) -> None:
        for cell in self.city.covered(site):
            self.city[cell] = self.seat
            for number, reward_site in enumerate(self.reward_sites):
                if cell in self.around[reward_site] and not self.around[reward_site] - self.city.filled:
                    self.pay_token(reward_site, self.site_tokens[number])
        self.take_rewards()

    def pay_token(self, site: kit.Cell, token: Any) -> None:
        """To each player beside it. The builder chooses first, then the others clockwise."""
        self.say(f"The {token} token on {site!r}")
        for seat in reversed(self.seats_from(self.seat)):
            if any(self.city[cell] == seat for cell in self.around[site]):
                self.collect(seat, token.reward)
                self.reward_tokens.add(1, seat)

    def add_blocks(self, side: int, zone: Zone, blocks: int) -> None:
        for each in range(self.sides):
            self.side[each].points["zones"] -= self.majority(each, zone)
        self.side[side].blocks[zone] += blocks
        for each in range(self.sides):
            self.side[each].points["zones"] += self.majority(each, zone)

    def majority(self, side: int, zone: Zone) -> int:
        """The solo bot wins ties."""
        own, ahead, counts_ahead = self.side[side].blocks[zone], 0, self.set_of(range(MAX_BLOCKS + 1))
        for other in range(self.sides if own else 0):
            theirs = self.side[other].blocks[zone]
            if theirs > own or (theirs == own and self.players == 1 and other > side):
                ahead, counts_ahead = ahead + 1, counts_ahead | theirs
        place = ahead if self.settings.rulings.zone_tie_skips else len(counts_ahead)
        return int(self.zone_points[zone][min(place, LOWEST_PLACE)]) if own else 0
