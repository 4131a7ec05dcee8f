"""The Mosaic board: goals, Achievement tokens and lines."""

from typing import Any, Literal

from simlab import kit
from simlab.games.nova_roma.schema import Strip
from simlab.games.nova_roma.table import Table
from simlab.games.nova_roma.words import PLACES, Goal

Place: Any = Literal[PLACES]


class Mosaic(Table):
    def lacking(self, seat: int, goal: Goal) -> int:
        """How far a seat is from a goal. A combination lacks one for each kind that is missing."""
        house, needed = self.house[seat], goal.needed
        if not goal.measure:
            held = sum(self.side[seat].space[track] >= goal.space for track in self.tracks)
        elif goal.second:
            held = min(house.has(goal.measure), needed - 1) + min(house.has(goal.second), needed - 1)
        else:
            held = house.has(goal.measure)
        return int(max(needed - held, 0))

    def claims(self) -> None:
        if self.own.achievement_tokens and not self.has_claimed:
            for strip in self.own.strips:
                for place in strip.places - self.own.claimed:
                    if not self.lacking(self.seat, strip.goals[place]):
                        self.offer(self.claim, strip, place)

    @kit.choice(words=lambda self, strip, place: f"claim the {place} goal ({getattr(strip, place.split()[1])})")
    def claim(self, strip: Strip, place: Place) -> None:
        own, goal = self.own, strip.goals[place]
        if goal.price:
            own.stock[goal.measure] -= goal.price
        own.achievement_tokens -= 1
        own.claimed |= place
        self.has_claimed = True
        self.achievements.add()
        self.log_card(strip, kit.USED)
        for prize in self.mosaic:
            if place in prize.places and not (prize.is_line and prize.places - own.claimed):
                self.say(f"The {prize.name.replace('-', ' ')}")
                self.side[self.seat].points["mosaic"] += prize.points
                self.collect(self.seat, prize.reward)
        self.take_rewards()
