"""A player's turn: discard a die, perhaps turning it first, then act."""

from typing import Any, Literal

from simlab import kit
from simlab.games.rome_and_roll.army import Conquer, Expand, RaiseLegions
from simlab.games.rome_and_roll.commerce import Commerce
from simlab.games.rome_and_roll.saturn import Saturn
from simlab.games.rome_and_roll.schema import Face
from simlab.games.rome_and_roll.vocabulary import BRIBES, COLOURS, Good

TurnedBy = Literal["nobody", "an Advisor", "Minerva"]


class Turn(Saturn, RaiseLegions, Conquer, Expand, Commerce):
    @kit.prepared(kit.by(COLOURS, kit.set_of(Face)))
    def faces_of(self) -> Any:
        return {colour: [face for face in self.dice if face.colour == colour] for colour in COLOURS}

    def take_turn(self) -> None:
        self.decide(self.dice_to_play)
        self.act()

    def act(self) -> None:
        self.wind_up()
        while self.decide(self.actions):
            self.wind_up()
        self.wind_up()
        self.die.reset()

    def wind_up(self) -> None:
        self.place_gains()
        self.claim_nero_cards()

    def dice_to_play(self) -> None:
        for place, rolled in enumerate(self.own.dice):
            if place == 0 or rolled != self.own.dice[0]:
                self.offer(self.play_die, rolled, rolled, "nobody")
                self.other_faces(rolled)

    def other_faces(self, rolled: Face) -> None:
        """Minerva is offered only for faces that no Advisor reaches."""
        changes, faces = self.face_changes(rolled), self.faces_of[rolled.colour]
        if changes or "minerva" in self.own.favours:
            at = next(place for place, face in enumerate(faces) if face == rolled)
            for place, face in enumerate(faces):
                is_flipped = "flip die" in changes and place + at == len(faces) - 1
                is_nudged = "nudge die" in changes and abs(place - at) == 1
                if place != at and (is_flipped or is_nudged or "turn die" in changes):
                    self.offer(self.play_die, rolled, face, "an Advisor")
                elif place != at and "minerva" in self.own.favours:
                    self.offer(self.play_die, rolled, face, "Minerva")

    @kit.choice(
        words=lambda self, rolled, face, by: f"play {rolled}" + f", turned by {by} to {face}" * (rolled != face)
    )
    def play_die(self, rolled: Face, face: Face, turned_by: TurnedBy) -> None:
        self.own.dice.remove(rolled)
        if turned_by == "nobody":
            self.die.unturned = face
        else:
            self.tray.note(rolled, "turned over")
        if turned_by == "Minerva":
            self.use_favour("minerva")
        self.die.goods.gain(face.goods)
        self.die.workers, self.die.triggers = face.workers, face.triggers
        self.die.auxiliaries = face.icons.count("auxiliary")
        self.trigger(self.seat, self.die.triggers, self.die.region)

    def actions(self) -> None:
        """The die's goods can bribe at the end of the turn, so an early bribe only unlocks an ability in time."""
        self.offer(self.end_the_turn)
        if not self.die.actions or self.may_use("jupiter"):
            self.main_actions()
        elif not self.may_use("saturn"):
            return
        self.invocations()
        for good in BRIBES:
            if self.die.goods[good] and self.open_to_bribes(self.settings.loyalty.advanced):
                self.offer(self.lift, good)

    def is_open(self, action: str) -> bool:
        """Jupiter's second action must differ from the first."""
        return action not in self.die.actions and not self.is_barred(action)

    def main_actions(self) -> None:
        if self.is_open("construct"):
            self.constructions()
        if self.is_open("raise legions"):
            self.levies()
        if self.is_open("conquer"):
            self.conquests()
        if self.is_open("expand"):
            self.expansions()
        if self.is_open("tax"):
            self.taxes()
        if self.is_open("trade"):
            self.trades(True)

    @kit.choice("take the {good} off the die")
    def lift(self, good: Good) -> None:
        self.die.goods[good] -= 1
        self.gain(self.seat, good, 1)

    @kit.choice(words=lambda self: "end the turn" if self.die.actions else "take no action")
    def end_the_turn(self) -> bool:
        if not self.die.actions:
            self.passes.add()
            if self.die.unturned:
                self.tray.note(self.die.unturned, "no action")
        for good in self.die.goods:
            self.gain(self.seat, good, self.die.goods[good])
        self.die.goods.clear()
        return False
