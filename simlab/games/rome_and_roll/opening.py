"""Setting up. Seat 1 is the first Pro-Consul."""

from typing import Any

from simlab import kit
from simlab.games.rome_and_roll.rounds import Rounds
from simlab.games.rome_and_roll.schema import Advisor, Blueprint, Character, Favour, Settlement, suits
from simlab.games.rome_and_roll.vocabulary import ACTIONS, GODS, KINDS, RESOURCES

FOURTH_SEAT = 3


class Opening(Rounds):
    @kit.prepared(kit.set_of(Blueprint))
    def in_the_box(self) -> Any:
        suitable = [each for each in self.blueprints if suits(each, self.players)]
        return [each for each in suitable if each.first_game or not self.settings.first_game]

    @kit.prepared(kit.by(KINDS, 0))
    def to_deal(self) -> Any:
        return [len(self.blueprints) if self.settings.first_game else getattr(self.settings.deal, k) for k in KINDS]

    @kit.prepared(kit.set_of(Character))
    def may_claim_saturn(self) -> Any:
        clauses = [(each, clause) for each in self.advisors for clause in (*each.basic, *each.advanced)]
        return [advisor.character for advisor, clause in clauses if clause.reward == "saturn"]

    @kit.prepared(kit.by(Character, kit.set_of(Settlement)))
    def homes(self) -> Any:
        return [
            [at for at in self.settlements if (at.region, at.strength) == (each.home_region, each.home_strength)]
            for each in self.characters
        ]

    def setup(self) -> None:
        self.standing |= self.draw_on_the_map(self.area["forum"])
        for road in self.roads_from_rome:
            self.frontier |= road.ends
        self.lay_out_blueprints()
        self.lay_out_favours()
        for seat in reversed(range(self.players)):
            self.prepare_sheet(seat)
        if self.has_neutral_foreman:
            religious = self.construct_cards.where(lambda card: card.kind == "religious")
            self.fill_deck(self.construct_cards - religious.first if religious else self.construct_cards)
        if self.players == 1:
            self.prepare_seneca()
        self.claim_nero_cards()
        for seat in self.seats:
            if self.homes[self.character[seat]]:
                self.decide(self.free_homes, seat=seat)

    def lay_out_blueprints(self) -> None:
        for kind in KINDS:
            deck = self.in_the_box & self.blueprints_of[kind]
            for _ in range(min(self.to_deal[kind], len(deck))):
                self.dealt |= self.at_random(deck - self.dealt, "Blueprints and Favours")
        self.available, religious = self.dealt, self.dealt & self.blueprints_of["religious"]
        if self.players == 1 or self.has_neutral_foreman:
            self.send_foreman(religious, "low")
        elif religious:
            self.move_foreman(self.sheet[self.players - 1], religious.first)

    def lay_out_favours(self) -> None:
        deck = self.set_of(GODS, (favour.power for favour in self.favours)) - "saturn"
        if self.settings.first_game:
            self.free_favours = deck.where(lambda god: self.favour_of[god].first_game)
        for _ in range(0 if self.settings.first_game else self.settings.deal.favours):
            self.free_favours |= self.at_random(deck - self.free_favours, "Blueprints and Favours")
        if self.favour_of["saturn"] and any(self.character[seat] in self.may_claim_saturn for seat in self.seats):
            self.free_favours |= "saturn"

    def prepare_sheet(self, seat: int) -> None:
        """An experiment may grant a Favour, or an Advisor with both abilities."""
        character = self.character[seat]
        self.log_offers(seat)
        self.stock(seat, character.start)
        if favour := self.granted_to(seat, Favour):
            self.take_favour(seat, favour.power)
        if (advisor := self.granted_to(seat, Advisor)) in self.advisors_of[character]:
            for _ in range(self.settings.loyalty.advanced):
                self.raise_loyalty(seat, advisor)
        if seat == FOURTH_SEAT:
            self.stock(seat, self.settings.fourth_seat_gets)

    def log_offers(self, seat: int) -> None:
        for blueprint in self.dealt:
            self.log_card(blueprint, kit.OFFERED, seat)
        for advisor in self.advisors_of[self.character[seat]]:
            self.log_card(advisor, kit.OFFERED, seat)
        for god in self.free_favours:
            if god != "saturn" or self.character[seat] in self.may_claim_saturn:
                self.log_card(self.favour_of[god], kit.OFFERED, seat)
        for action in ACTIONS:
            self.log_card(action, kit.OFFERED, seat)

    def stock(self, seat: int, start: Any) -> None:
        """What a sheet starts with is already stored, so none of it can bribe."""
        for clause in start:
            if clause.reward in RESOURCES:
                self.put_in_storage(seat, clause.reward, clause.amount)
            else:
                self.advance(seat, clause.reward, clause.amount)

    def prepare_seneca(self) -> None:
        self.fill_deck(self.seneca.all)
        self.swap_favour()
        for region in self.regions:
            if region.seneca_starts and (road := (self.roads_from_rome & self.roads_in[region]).first):
                self.take_settlement(self.senecas, road.ends.first)
                self.renovate(self.senecas, road)
        self.newly_connected = self.set_of(Settlement)

    def free_homes(self) -> None:
        for settlement in self.homes[self.character[self.seat]] - self.conquered:
            self.offer(self.settle, settlement)
        if not self.offers:
            self.offer(self.decline, "find no free settlement")

    @kit.choice("start in {settlement}")
    def settle(self, settlement: Settlement) -> None:
        """It needs no garrison, and gives no Glory."""
        self.take_settlement(self.own, settlement)
