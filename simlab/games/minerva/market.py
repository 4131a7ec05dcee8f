"""The tiles on offer."""

from typing import Any

from simlab import kit
from simlab.games.minerva.schema import MAX_ROUNDS, ROUND_TILE, Tile
from simlab.games.minerva.table import Table

TEMPLES_IN_A_PAIR = 2


class Market(Table):
    @kit.prepared(kit.ShortList(MAX_ROUNDS))
    def piles(self) -> list[int]:
        """The normal locations of each round."""
        each, spare = divmod(sum(tile.normal[self.column] for tile in self.box), len(self.rounds))
        return [each + (number < spare) for number in range(len(self.rounds))]

    @property
    def pairs_temples(self) -> bool:
        return self.players == 1 and self.settings.rulings.solo_temples_paired

    def open_the_market(self) -> None:
        for tile in self.box:
            self.location_stack.add(tile, tile.starting[self.column])
        self.draw_locations(len(self.location_stack), kit.NONE, "starting pairs")
        for tile in self.box:
            self.location_stack.add(tile, tile.normal[self.column])
            self.temple_stack.add(tile, tile.copies)
        self.draw_for_round(1)
        for _ in range(0, self.settings.temples_on_offer, TEMPLES_IN_A_PAIR if self.pairs_temples else 1):
            self.draw_temples()

    def draw_for_round(self, number: int) -> None:
        """What lay under the last round tile, then this round's pile down to its own, which is anywhere in it."""
        above = self.roll(self.piles[number - 1] + 1, "round tiles") - 1
        count, self.under_the_round_tile = self.under_the_round_tile + above, self.piles[number - 1] - above
        self.draw_locations(count, self.box[ROUND_TILE], "locations")

    def draw_locations(self, count: int, odd_one: Any, chance: str) -> None:
        """In the solo game they pair up, and a last tile on its own pairs with `odd_one`."""
        for left in range(count, 0, -2 if self.players == 1 else -1):
            tile, partner = self.location_stack.draw(chance), kit.NONE
            if self.players == 1:
                partner = self.location_stack.draw(chance) if left > 1 else odd_one
            self.add_lot(tile, partner)

    def draw_temples(self) -> None:
        """One more lot of them, while the stack lasts."""
        if tile := self.temple_stack.draw("temples"):
            self.add_lot(tile, self.temple_stack.draw("temples") if self.pairs_temples else kit.NONE)

    def add_lot(self, tile: Tile, partner: Any) -> None:
        self.say(f"Drawn: {tile}{f' or {partner}' if partner else ''}")
        self.lots.append(tile)
        self.partners.append(partner)
        for seat in self.seats:
            self.log_card(tile, kit.OFFERED, seat)
            if partner and partner.is_facility:
                self.log_card(partner, kit.OFFERED, seat)

    def lot_with(self, tile: Tile, partner: Any) -> int:
        """The first that holds these two, either way round."""
        return next(
            lot
            for lot, one in enumerate(self.lots)
            if (one == tile and self.partners[lot] == partner) or (one == partner and self.partners[lot] == tile)
        )

    def take_lot(self, tile: Tile, partner: Any) -> None:
        """The last lot takes its place."""
        lot = self.lot_with(tile, partner)
        self.lots[lot], self.partners[lot] = self.lots[-1], self.partners[-1]
        self.lots.pop()
        self.partners.pop()

    def tiles_to_buy(self, budget: int) -> None:
        """Like lots are one move, and so are the like halves of a pair."""
        seen = self.set_of(Tile)
        for lot, tile in enumerate(self.lots):
            partner = self.partners[lot]
            if not partner:
                if tile not in seen:
                    self.offer_to_buy(tile, partner, budget)
                seen |= tile
            elif self.lot_with(tile, partner) == lot:
                self.offer_to_buy(tile, partner, budget)
                if partner != tile:
                    self.offer_to_buy(partner, tile, budget)

    def offer_to_buy(self, tile: Tile, partner: Any, budget: int) -> None:
        if self.outlay(tile.cost) <= budget and not self.is_barred(tile):
            self.offer(self.buy, tile, partner)
