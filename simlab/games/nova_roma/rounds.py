"""A round: the Emperor, each seat's turns, and cleanup."""

from typing import Annotated, Any

from simlab import kit
from simlab.games.nova_roma.house import PLOTS
from simlab.games.nova_roma.schema import SIDE, SPOTS, EmperorTile, Follower
from simlab.games.nova_roma.table import OFFERS, Table, declining

Spot = Annotated[int, SPOTS]


def spot_name(spot: int) -> str:
    return f"{'abcd'[spot % SIDE]}{spot // SIDE + 1}"


def _placing(piece: str) -> Any:
    def words(self: Table, spot: int) -> str:
        return f"place {piece} on {spot_name(spot)} ({'/'.join(self.forum.actions_at(spot)).title()})"

    return kit.choice(words=words)


class Rounds(Table):
    @kit.each_round
    def play_round(self) -> None:
        self.begin_turn(self.start_player)
        self.decide(self.spots_for_the_emperor, given=self.decide(self.reveal))
        for _ in range(self.settings.start.patricians):
            for _seat in self.turns():
                if self.players == 1:
                    self.decide(self.muster)
                self.take_turn()
        self.begin_turn(self.start_player)
        self.decide(self.clean_up)

    def take_turn(self) -> None:
        """One goal may be claimed, before the Patrician is placed or after its actions."""
        self.has_claimed = False
        self.own.turns_left -= 1
        while self.decide(self.place_patrician, self.claims):
            pass
        while self.actions_left:
            self.resting, self.is_waived, self.is_petitioned = self.set_of(Follower), False, False
            self.decide(self.actions_to_take)
        while self.decide(self.end_the_turn, self.claims):
            pass
        if self.players == 2 and len(self.forum.patricians[self.seat]) <= self.settings.two_players.legionnaires:
            self.decide(self.place_legionnaire)
        if self.gaps:
            self.decide(self.refill)

    end_the_turn = declining("end_the_turn")

    def draw_emperor_tile(self) -> EmperorTile:
        tile: EmperorTile = self.at_random(stack := self.emperor_stack or self.emperor.all, "Emperor tiles")
        self.emperor_stack = stack - tile
        self.say(f"It shows {' and '.join(map(spot_name, tile.spots))}")
        return tile

    @kit.choice("An Emperor tile is revealed")
    def reveal(self) -> EmperorTile:
        return self.draw_emperor_tile()

    def spots_for_the_emperor(self, tile: EmperorTile) -> None:
        for spot in tile.spots:
            self.offer(self.place_emperor, spot)

    @_placing("the Emperor")
    def place_emperor(self, spot: Spot) -> None:
        self.forum.free -= spot
        self.forum.emperor |= spot

    @_placing("a Legionnaire")
    def place_legionnaire(self, spot: Spot = kit.among(lambda self: self.forum.free)) -> None:
        self.forum.free -= spot

    @_placing("a Patrician")
    def place_patrician(self, spot: Spot = kit.among(lambda self: self.forum.free)) -> bool:
        self.forum.free -= spot
        self.forum.patricians[self.seat] |= spot
        for action in self.forum.actions_at(spot):
            self.actions_left |= action
            self.log_card(action, kit.OFFERED)
        return False

    @kit.choice("The offers are refilled")
    def refill(self) -> None:
        """Each offer with a gap slides left and fills up from its deck."""
        if "shipping" in self.gaps:
            self.fill(self.shipping_offer, self.shipping_deck, "Shipping Contracts")
        if "buildings" in self.gaps:
            self.fill(self.building_offer, self.building_deck, "Building Contracts")
        if "followers" in self.gaps:
            self.follower_offer.close_gaps()
            for slot in self.follower_offer.slots:
                if not slot and (self.deck or self.discards):
                    slot.put(self.from_the_deck())
        if "basic" in self.gaps:
            self.fill(self.basic_tiles, self.tile_stack["basic"], "Estate tiles")
        if "special" in self.gaps:
            self.fill(self.special_tile, self.tile_stack["special"], "Estate tiles")
        self.gaps = self.set_of(OFFERS)

    def fill(self, offer: kit.Slots, stack: kit.Zone, chance: str) -> None:
        offer.close_gaps()
        for slot in offer.slots:
            if not slot:
                stack.deal(slot, chance=chance)

    @kit.choice("Cleanup")
    def clean_up(self) -> None:
        is_claimed = self.next_first_player != kit.NONE
        self.start_player = self.next_first_player if is_claimed else self.after(self.start_player)
        self.award_the_chariot()
        if self.players == 1:
            self.clean_up_for_the_bot()
        if self.round == self.settings.rounds:
            for seat in self.seats:
                for card in self.house[seat].enlisted & self.answering["end"]:
                    self.log_card(card, kit.USED, seat)
            self.finish("last round")
            return
        self.say("For the next round")
        self.next_first_player, self.favoured_chariot = kit.NONE, self.upcoming_chariot
        is_last = self.round + 1 == self.settings.rounds
        self.upcoming_chariot = kit.NONE if is_last else self.chariot_stack.draw("Chariots")
        if self.players == 1:
            self.chase_the_chariot()
        self.recall_the_pieces()
        self.cycle_the_offers()

    def recall_the_pieces(self) -> None:
        self.forum.free, self.forum.emperor = self.set_of(SPOTS, SPOTS), self.set_of(SPOTS)
        for seat in self.seats:
            house = self.house[seat]
            artisans = house.stock["artisan"] + len(house.estate.posted)
            house.stock["artisan"] = min(artisans, self.settings.limits.artisans)
            house.estate.posted, house.exhausted_followers = self.set_of(PLOTS), self.set_of(Follower)
            self.forum.patricians[seat] = self.set_of(SPOTS)

    def cycle_the_offers(self) -> None:
        self.say("The offers move on")
        if card := self.follower_offer.slot[0].take():
            self.discards.add(card)
        self.basic_tiles.slot[0].take()
        self.special_tile.slot[0].take()
        self.gaps |= self.set_of(OFFERS, ("followers", "basic", "special"))
        self.refill()
