"""Bribing Advisors, and the abilities that they then lend."""

from typing import Any

from simlab import kit
from simlab.games.rome_and_roll.gains import Gains
from simlab.games.rome_and_roll.schema import Advisor, Character, Face, Region
from simlab.games.rome_and_roll.vocabulary import FACE_CHANGES, Good


class Advisors(Gains):
    @kit.prepared(kit.by(Character, kit.set_of(Advisor)))
    def advisors_of(self) -> Any:
        return [[each for each in self.advisors if each.character == character] for character in self.characters]

    def open_to_bribes(self, below: int) -> kit.Set:
        advisors: kit.Set = self.advisors_of[self.character[self.seat]]
        return advisors.where(lambda each: self.own.loyalty[each] < below and not self.is_barred(each))

    @kit.choice("bribe {advisor} with {good}")
    def bribe(self, advisor: Advisor, good: Good) -> None:
        self.use_up_gain()
        self.bribes.add()
        self.raise_loyalty(self.seat, advisor)

    def raise_loyalty(self, seat: int, advisor: Advisor) -> None:
        sheet = self.sheet[seat]
        sheet.loyalty[advisor] += 1
        if sheet.loyalty[advisor] == self.settings.loyalty.basic:
            sheet.unlocked |= advisor
            self.log_card(advisor, kit.TAKEN, seat)
            self.unlock(seat, advisor, advisor.basic)
        if sheet.loyalty[advisor] == self.settings.loyalty.advanced:
            self.unlock(seat, advisor, advisor.advanced)

    def unlock(self, seat: int, advisor: Advisor, ability: Any) -> None:
        """It works at once, even on the die that is already in play."""
        for clause in ability:
            self.sheet[seat].listens |= clause.triggers
        if seat == self.turn:
            self.use_ability(seat, advisor, ability, self.die.triggers, self.die.region)

    def trigger(self, seat: int, triggers: kit.Set, region: Region) -> None:
        """Use every unlocked ability that answers to one of them."""
        sheet = self.sheet[seat]
        if sheet.listens & triggers:
            for advisor in sheet.unlocked:
                self.use_ability(seat, advisor, advisor.basic, triggers, region)
                if sheet.loyalty[advisor] >= self.settings.loyalty.advanced:
                    self.use_ability(seat, advisor, advisor.advanced, triggers, region)

    def use_ability(self, seat: int, advisor: Advisor, ability: Any, triggers: kit.Set, region: Region) -> None:
        for clause in ability:
            if clause.triggers & triggers and clause.reward not in FACE_CHANGES and clause.reward != "saturn":
                self.say(f"{advisor}")
                reward = region.resource if clause.reward == "region resource" else clause.reward
                self.gain(seat, reward, self.amount_of(clause, seat, 0))
                self.log_card(advisor, kit.USED, seat)

    def face_changes(self, face: Face) -> kit.Set:
        """Those that the mover's Advisors allow for this die."""
        changes = self.set_of(FACE_CHANGES)
        for advisor in self.own.unlocked:
            changes |= self.changes_by(advisor.basic, face)
            if self.own.loyalty[advisor] >= self.settings.loyalty.advanced:
                changes |= self.changes_by(advisor.advanced, face)
        return changes

    def changes_by(self, ability: Any, face: Face) -> kit.Set:
        return self.set_of(
            FACE_CHANGES,
            (each.reward for each in ability if each.triggers & face.triggers and each.reward in FACE_CHANGES),
        )
