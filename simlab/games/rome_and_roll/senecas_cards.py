"""Seneca's cards, whose backs draft his dice. They also move the neutral Foreman of the two-player variant."""

from typing import Any

from simlab import kit
from simlab.games.rome_and_roll.provinces import Provinces
from simlab.games.rome_and_roll.schema import DICE_EACH, MAX_FACES, Face, SenecaCard

SIDES = 6


class SenecasCards(Provinces):
    senecas_deck = kit.quiet(kit.Zone(seen_by="nobody", of=SenecaCard))
    face_down = kit.quiet(kit.by(range(DICE_EACH), kit.Zone(seen_by="nobody", of=SenecaCard)))

    @kit.prepared(kit.set_of(SenecaCard))
    def sealed_cards(self) -> Any:
        return [card for card in self.seneca if card.seal]

    @kit.prepared(kit.set_of(SenecaCard))
    def construct_cards(self) -> Any:
        return [card for card in self.seneca if card.action == "construct"]

    @kit.prepared(kit.by(SenecaCard, kit.set_of(SenecaCard)))
    def with_the_back_of(self) -> Any:
        backs = {card: (card.upper, card.lower) for card in self.seneca}
        return [[other for other in backs if backs[other] == back] for back in backs.values()]

    def deal_to_seneca(self) -> None:
        """The top of his deck holds only sealed cards."""
        for place in range(DICE_EACH):
            is_on_top = len(self.seneca) - len(self.senecas_deck) < self.settings.solo.sealed_on_top
            possible = self.sealed_cards if is_on_top else self.seneca.all
            card = self.at_random(self.senecas_deck.kinds & possible, "Seneca's deck")
            self.senecas_deck.give(card, self.face_down[place])
            self.show_back(place, possible & self.with_the_back_of[card])
        self.senecas.seals_last_round = self.senecas.seals

    def show_back(self, place: int, alike: kit.Set) -> None:
        self.face_down[place].tell(lambda card: card not in alike)

    @kit.choice("Seneca drafts")
    def seneca_drafts(self, place: int) -> None:
        roll = self.roll(SIDES, "Seneca's die")
        face = self.at_random(self.wanted_faces(self.face_down[place].kinds.first, roll), "Seneca's other picks")
        self.say(f"He rolls {roll} and takes {face}")
        self.take_from_pool(face)
        self.tray.note(face, "denied by Seneca")

    def wanted_faces(self, card: SenecaCard, roll: int) -> kit.Set:
        """By the colours on the card's back, and then by number, from the roll upward and round."""
        first, second = (card.lower, card.upper) if roll % 2 else (card.upper, card.lower)
        faces = self.set_of(Face, self.pool)
        faces = faces & self.faces_of[first] or faces & self.faces_of[second] or faces
        nearest = min((face.number - roll) % MAX_FACES for face in faces)
        return faces.where(lambda face: (face.number - roll) % MAX_FACES == nearest)

    def count_seals(self, card: SenecaCard) -> None:
        """He takes a Nero card for each threshold that they reach."""
        his = self.senecas
        his.seals += card.seal
        seals = his.seals if self.settings.rulings.seals_count_this_round else his.seals_last_round + card.seal
        while his.thresholds_met < len(self.level.seals) and seals >= self.level.seals[his.thresholds_met]:
            his.thresholds_met += 1
            his.nero_points += self.take_nero_card()

    def send_foreman(self, blueprints: kit.Set, pick: str) -> bool:
        """To the highest or the lowest number among some of one type. Whether there was one."""
        if blueprints:
            self.move_foreman(self.senecas, blueprints[-1] if pick == "high" else blueprints.first)
        return bool(blueprints)

    @property
    def has_neutral_foreman(self) -> bool:
        return self.settings.two_player_variant and self.players == 2

    def fill_deck(self, cards: kit.Set) -> None:
        for card in cards:
            self.senecas_deck.add(card)

    def move_neutral_foreman(self) -> None:
        if not self.senecas_deck:
            self.fill_deck(self.construct_cards)
        card = self.senecas_deck.draw("Seneca's deck")
        self.send_foreman(self.dealt & self.blueprints_of[card.kind], card.pick)
