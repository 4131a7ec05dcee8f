"""Patrons: their slots, the political levels that open them, and what the active ones do."""

from typing import Any, Literal

from simlab import kit
from simlab.games.ave_roma.schema import Patron
from simlab.games.ave_roma.table import Table
from simlab.games.ave_roma.words import GAINS, LOCATIONS, PERKS, Location

Perk: Any = Literal[(*PERKS, "denarii")]


class Patronage(Table):
    @kit.prepared(kit.by(LOCATIONS, kit.set_of(Patron)))
    def patrons_at(self) -> list[Any]:
        return [
            [each for each in self.patrons if any(at in part.triggers for part in each.modifier)] for at in LOCATIONS
        ]

    def helpers_at(self, location: Location) -> kit.Set:
        return self.own.active_patrons & self.patrons_at[location]

    def gives(self, patron: Patron, location: Location, perk: Perk) -> int:
        return sum(amount for reward, amount in patron.modifier.rewards(on=location) if reward == perk)

    def perk(self, helpers: kit.Set, location: Location, perk: Perk) -> int:
        return sum(self.gives(patron, location, perk) for patron in helpers)

    def call_patrons(self) -> None:
        """Plain gains come at once, into the room that a price has just made. The rest wait to be chosen."""
        action = self.action
        for patron in action.helpers:
            self.say(f"{patron} helps")
            self.log_card(patron, kit.USED)
            for reward, amount in patron.modifier.rewards(on=action.location):
                if reward in GAINS:
                    self.gain(reward, amount, "modifiers")
                elif reward == "area resource" and self.area[action.area].card:
                    action.picks += amount
                elif reward == "step":
                    action.steps += amount
                elif reward == "brown cube":
                    action.cubes += amount
                elif reward == "training":
                    action.trainings += amount
                elif reward == "paid influence":
                    action.sellers |= patron

    @property
    def passive_patrons(self) -> kit.Set:
        return self.own.patrons.owned - self.own.active_patrons

    @property
    def has_free_slot(self) -> bool:
        return len(self.own.active_patrons) < min(self.own.political_level, self.settings.limits.patron_slots)

    @property
    def has_slot_to_fill(self) -> bool:
        return bool(self.passive_patrons) and self.has_free_slot

    def welcome(self, patron: Patron) -> None:
        """A patron just bought takes a free slot, or else may take another's."""
        if self.has_free_slot:
            self.activate(patron)
        elif self.own.active_patrons:
            self.action.newcomer = patron

    @kit.choice("make {patron} active")
    def activate(self, patron: Patron = kit.among(passive_patrons)) -> None:
        self.own.active_patrons |= patron
        self.own.patrons.unspent -= patron

    @kit.choice("keep the new patron passive")
    def keep_passive(self) -> None:
        self.action.newcomer = kit.NONE

    @kit.choice
    def displace(self, patron: Patron = kit.among(lambda self: self.own.active_patrons)) -> None:
        self.own.active_patrons -= patron
        self.own.patrons.unspent |= patron
        self.activate(self.action.newcomer)
        self.action.newcomer = kit.NONE

    def honour(self) -> None:
        if self.own.political_level == len(self.settings.scoring.political) - 1:
            self.own.earn("politics", self.settings.scoring.top_level_points)
        else:
            self.own.political_level += 1
            self.political_level.add()
