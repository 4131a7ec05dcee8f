"""A turn of the main phase: build a facility, build a residence, place an assistant, or pass."""

from typing import Any

from simlab import kit
from simlab.games.minerva.schema import RESIDENCE, ROUND_TILE, STAFFED, Tile
from simlab.games.minerva.table import Table


def _purchase(self: Table, tile: Tile, partner: Tile) -> str:
    return f"{'take' if tile == ROUND_TILE else 'buy'} {tile}" + (f", discarding {partner}" if partner else "")


class Turn(Table):
    def take_turn(self, seat: int) -> None:
        self.begin_turn(seat)
        self.has_acted = False
        self.log_card("Build a facility", kit.OFFERED, times=len(self.lots) > 0)
        self.log_card("Build a residence", kit.OFFERED, times=self.own.residences > 0)
        self.log_card("Place an assistant", kit.OFFERED, times=self.may_assist)
        if self.decide(self.actions, optional=True):
            self.cover_the_payment()
            self.place_what_is_in_hand()
        else:
            self.take_an_order_tile()
        self.close_the_turn()

    @property
    def fee(self) -> int:
        return self.settings.money.action_fee if self.passes else 0

    @property
    def may_assist(self) -> bool:
        placed = self.own.assistants - self.own.assistants_in_reserve
        return bool(self.own.assistants_in_reserve > 0 and self.own.built["residence"] > placed)

    def actions(self) -> None:
        if (budget := self.wealth - self.fee) < 0:
            return
        if not self.is_barred("Build a facility"):
            self.tiles_to_buy(budget)
        if self.own.residences and not self.is_barred("Build a residence"):
            self.offer(self.reside)
        if self.may_assist and not self.is_barred("Place an assistant"):
            self.offer(self.assist)

    def take_action(self, action: str, tile: Any) -> None:
        self.has_acted, self.in_hand = True, tile
        self.own.denarii -= self.fee
        self.tally.add("fees", self.fee)
        self.log_card(action, kit.TAKEN)
        self.log_card(action, kit.USED)

    @kit.choice(words=_purchase)
    def buy(self, tile: Tile, partner: Tile) -> None:
        self.take_action("Build a facility", tile)
        self.take_lot(tile, partner)
        if tile == ROUND_TILE:
            self.gain_denarii(self.own, self.settings.solo.round_tile_denarii)
            return
        self.pay(tile.cost)
        self.owes_a_temple = tile.category == "temple"
        self.log_card(tile, kit.TAKEN)
        self.tally.add("temples" if tile.category == "temple" else "facilities")

    @kit.choice("take a residence")
    def reside(self) -> None:
        self.take_action("Build a residence", self.box[RESIDENCE])
        self.own.residences -= 1

    @kit.choice("take an assistant from the reserve")
    def assist(self) -> None:
        self.take_action("Place an assistant", self.box[STAFFED])
        self.own.assistants_in_reserve -= 1

    def place_what_is_in_hand(self) -> None:
        tile, self.has_acted = self.in_hand, True
        if tile == ROUND_TILE:
            return
        piece = self.own_city.pieces[self.decide(self.cells_to_place_on)]
        self.in_hand = kit.NONE
        if tile.category == "residence":
            self.decide(self.lines_to_run, given=(piece.x, piece.y))
        elif tile.when == "built":
            self.activate(piece)

    def cells_to_place_on(self) -> None:
        if self.in_hand == STAFFED:
            for piece in self.own_city:
                if piece.tile == RESIDENCE:
                    self.offer(self.staff, piece.x, piece.y)
        else:
            for x, y in self.own_city.sites():
                self.offer(self.place, x, y)

    @kit.choice(words=lambda self, x, y: f"place {self.in_hand} at ({x}, {y})")
    def place(self, x: int, y: int) -> int:
        self.own_city.lay(self.in_hand, x, y)
        self.own.built[self.in_hand.category] += 1
        return self.own_city.size

    @kit.choice("put it on the residence at ({x}, {y})")
    def staff(self, x: int, y: int) -> int:
        self.own_city.at(x, y).tile = self.in_hand
        return self.own_city.place_at(x, y)

    def take_an_order_tile(self) -> None:
        self.has_acted = True
        self.passes += 1
        self.own.order_tile = self.passes
        self.tally.add("first_passes", self.passes == 1)

    def close_the_turn(self) -> None:
        self.in_hand = kit.NONE
        self.claim_culture()
        self.decide(self.end_the_turn)

    @kit.choice
    def end_the_turn(self) -> None:
        if self.owes_a_temple:
            self.draw_temples()
        self.owes_a_temple = False
