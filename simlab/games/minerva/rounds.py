"""The course of a game: setting up, whose turn it is, hiring, glory and the next round."""

from typing import Literal

from simlab import kit
from simlab.games.minerva.schema import EMPTY, Tile
from simlab.games.minerva.table import Table


class Rounds(Table):
    @kit.prepared(kit.one_of(Tile))
    def fountain(self) -> Tile:
        return next(tile for tile in self.box if tile.fountain)

    def setup(self) -> None:
        for seat in self.seats:
            sheet, city = self.sheet[seat], self.city[seat]
            sheet.denarii, sheet.residences = self.settings.starting_denarii[seat], self.settings.residences
            for good in self.settings.starting_goods:
                self.gain_goods(sheet, good, self.settings.starting_goods[good])
            city.pieces[0].tile = self.box[EMPTY]
            city.lay(self.fountain, 0, 0)
            sheet.built[self.fountain.category] += 1
            self.log_card(self.fountain, kit.OFFERED, seat)
            self.log_card(self.fountain, kit.TAKEN, seat)
        self.open_the_market()
        self.build_the_granted_tiles()
        self.begin_turn(0)

    def build_the_granted_tiles(self) -> None:
        """Each is an extra copy, which its seat builds for nothing."""
        for seat in self.seats:
            if tile := self.granted_to(seat, Tile):
                self.begin_turn(seat)
                self.log_card(tile, kit.TAKEN)
                self.in_hand = tile
                self.place_what_is_in_hand()
                self.close_the_turn()

    @kit.each_round
    def play_round(self) -> None:
        self.take_turn(self.start_player)
        while self.passes < self.players:
            self.take_turn(self.next_in_play())
        if self.round < len(self.rounds):
            for order in range(self.players, 0, -1):
                self.offer_an_assistant(self.holder_of(order))
        self.decide(self.end_the_round)

    def next_in_play(self) -> int:
        """Clockwise, paying each player who has passed as their turn goes by."""
        seat = self.after(self.seat)
        while self.sheet[seat].order_tile:
            self.say("For having passed")
            self.gain_denarii(self.sheet[seat], self.settings.money.pass_income)
            self.tally.add("pass_income", self.settings.money.pass_income, seat)
            seat = self.after(seat)
        return seat

    def holder_of(self, order_tile: int) -> int:
        return next(seat for seat in self.seats if self.sheet[seat].order_tile == order_tile)

    def offer_an_assistant(self, seat: int) -> None:
        self.begin_turn(seat)
        if self.own.assistants < len(self.settings.assistants.denarii):
            self.log_card("Hire an assistant", kit.OFFERED)
            self.decide(self.hire, self.hire_no_assistant)
            self.cover_the_payment()

    @kit.choice("hire an assistant with {currency}")
    def hire(self, currency: Literal["denarii", "glory"]) -> None:
        prices, owned = self.settings.assistants, self.own.assistants
        kit.only_if(
            not self.is_barred("Hire an assistant"),
            self.wealth >= prices.denarii[owned] if currency == "denarii" else self.own.glory >= prices.glory[owned],
        )
        if currency == "denarii":
            self.own.denarii -= prices.denarii[owned]
        else:
            self.own.glory -= prices.glory[owned]
        self.own.assistants += 1
        self.own.assistants_in_reserve += 1
        self.log_card("Hire an assistant", kit.TAKEN)
        self.log_card("Hire an assistant", kit.USED)
        self.tally.add("assistants")

    @kit.choice
    def hire_no_assistant(self) -> None:
        pass

    @kit.choice(words=lambda self: f"Round {self.round} ends")
    def end_the_round(self) -> None:
        self.award_glory_tiles()
        if self.round == len(self.rounds):
            self.log_the_temples()
            self.finish("last round")
            return
        self.say("For the next round")
        self.start_player, self.passes = self.holder_of(1), 0
        for seat in self.seats:
            self.sheet[seat].glory = self.sheet[seat].order_tile = 0
        self.draw_for_round(self.round + 1)

    def award_glory_tiles(self) -> None:
        tiles = self.rounds[self.round - 1].glory
        for seat in self.seats:
            if self.sheet[seat].glory and (rank := self.glory_rank(seat)) < len(tiles):
                self.sheet[seat].glory_points += tiles[rank]
                self.sheet[seat].honours += 1
                self.tally.add("glory_tiles", 1, seat)

    def glory_rank(self, seat: int) -> int:
        """From 0 for the 1st tile. Ties go to the lower order tile."""
        own = self.sheet[seat]
        if self.players == 1:
            return 0 if own.glory >= self.rounds[self.round - 1].solo_glory else 1
        return sum(
            rival.glory > own.glory or (rival.glory == own.glory and rival.order_tile < own.order_tile)
            for rival in self.sheet
        )

    def log_the_temples(self) -> None:
        """For the reports, a temple is used if it scores."""
        for seat in self.seats:
            for temple in self.city[seat].temples():
                self.log_card(temple.tile, kit.USED, seat, self.score_of(temple, seat) > 0)
