"""The Hippodrome: tracks, tolls, golden wheels and Chariots."""

from simlab import kit
from simlab.games.nova_roma.schema import Track
from simlab.games.nova_roma.table import Table, declining


class Hippodrome(Table):
    def race(self) -> None:
        """A step for each power, and then one more for an Artisan."""
        self.race_actions.add()
        self.take_at_once("steps", self.power)
        if self.own.stock["artisan"]:
            self.decide(self.steps_to_race, self.send_no_artisan)

    race_no_further = declining("race_no_further")
    send_no_artisan = declining("send_no_artisan", "send no Artisan to race")

    def spare_horses(self) -> int:
        """How many may go on tolls, and leave the contract that is owed payable."""
        stock = self.own.stock
        for horses in range(stock["horse"], -1, -1):
            if self.stays_payable(stock.goods.plus("horse", -horses), 0):
                return horses
        return stock["horse"]

    def steps_to_race(self) -> None:
        horses = self.spare_horses()
        for track in self.tracks:
            space = self.side[self.seat].space[track]
            if space < len(track.tolls) and track.tolls[space] <= horses:
                self.offer(self.advance, track, not self.due)

    def words_of_racing(self, track: Track, by_artisan: bool) -> str:
        return f"race to {track} {self.side[self.seat].space[track] + 1}" + " with an Artisan" * by_artisan

    @kit.choice(words=words_of_racing)
    def advance(self, track: Track, by_artisan: bool) -> None:
        own, side = self.own, self.side[self.seat]
        own.stock["artisan"] -= by_artisan
        own.stock["horse"] -= track.tolls[side.space[track]]
        own.tally["race step"] += 1
        self.move_marker(self.seat, track)
        if side.space[track] == len(track.tolls):
            side.points["finishes"] += self.settings.scoring.finish
        if side.space[track] in track.wheels:
            if own.waiting_tokens:
                self.decide(self.take_token, self.take_influence)
            else:
                self.say("The golden wheel")
                self.take_influence()

    @kit.choice("take an Achievement token at the golden wheel")
    def take_token(self) -> None:
        self.own.waiting_tokens -= 1
        self.own.achievement_tokens += 1

    @kit.choice("take Influence at the golden wheel")
    def take_influence(self) -> None:
        self.gain(self.seat, "influence", self.settings.actions.wheel_influence)

    def move_marker(self, side: int, track: Track) -> None:
        """A marker lands on top of those already there and the lowest leads, so the lead changes only by passing."""
        furthest = max(self.side[each].space[track] for each in range(self.sides))
        self.side[side].space[track] += 1
        wins_ties = side == self.players == 1 and self.settings.rulings.solo_race_tie == "bot"
        if self.side[side].space[track] + wins_ties > furthest:
            self.take_the_lead(side, track)

    def take_the_lead(self, side: int, track: Track) -> None:
        for each in range(self.sides):
            self.side[each].leads -= track
        self.side[side].leads |= track

    def award_the_chariot(self) -> None:
        """What the neutral colour of a two-player game wins is never scored."""
        for each in range(self.sides):
            if self.favoured_chariot in self.side[each].leads:
                self.say(f"The {self.favoured_chariot} Chariot")
                self.side[each].points["chariots"] += self.settings.scoring.chariot
