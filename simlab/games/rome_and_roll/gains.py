"""Gains. All that one rule gives comes at once, and what needs a choice is then placed, the last first."""

from typing import Any

from simlab import kit
from simlab.games.rome_and_roll.measures import Measures
from simlab.games.rome_and_roll.vocabulary import (
    MATERIALS,
    RESOURCES,
    TRACKS,
    WITH_A_CHOICE,
    WORKERS,
    God,
    Good,
    Reward,
)

MOST_GAINS, MOST_STORED = 96, 30_000


class Gain(kit.Record):
    seat = kit.one_of(kit.Seat)
    reward = kit.one_of(*WITH_A_CHOICE)
    amount = kit.small()
    building = kit.small()


class Gains(Measures):
    to_place = kit.by(WITH_A_CHOICE, 0)
    gains = kit.quiet(kit.ShortList(MOST_GAINS, of=Gain()))
    """The same, as they came."""

    def gain(self, seat: int, reward: Reward, amount: int, building: int = 0) -> None:
        if amount == 0:
            return
        if reward in MATERIALS:
            self.put_in_storage(seat, reward, amount)
        elif reward in TRACKS:
            self.advance(seat, reward, amount)
        elif reward in WORKERS:
            self.die.workers |= reward
        elif reward == "auxiliary":
            self.die.auxiliaries += amount
        elif len(self.gains) == MOST_GAINS:
            self.finish("capped")
        else:
            gain = self.gains.append()
            gain.seat, gain.reward, gain.amount, gain.building = seat, reward, amount, building
            self.to_place[reward] += amount

    def gain_from(self, effect: Any, seat: int, building: int = 0) -> None:
        for clause in effect:
            self.gain(seat, clause.reward, self.amount_of(clause, seat, building), building)

    def put_in_storage(self, seat: int, good: Good, amount: int) -> None:
        self.sheet[seat].stored[good] = min(self.sheet[seat].stored[good] + amount, MOST_STORED)

    def place_gains(self) -> None:
        while self.gains:
            seat = self.gains[-1].seat
            match self.gains[-1].reward:
                case "material":
                    is_placed = self.decide(self.materials, seat=seat)
                case "steal":
                    is_placed = self.decide(self.thefts, seat=seat)
                case "favour":
                    is_placed = self.decide(self.favours_to_claim, seat=seat)
                case "run adjacent" | "run any":
                    is_placed = self.decide(self.buildings_to_run, seat=seat)
                case _:
                    is_placed = self.decide(self.bribe_or_store, seat=seat)
            if not is_placed:
                self.use_up_gain(self.gains[-1].amount)

    def use_up_gain(self, amount: int = 1) -> None:
        gain = self.gains[-1]
        gain.amount -= amount
        self.to_place[gain.reward] -= amount
        if gain.amount == 0:
            self.gains.pop()

    def materials(self) -> None:
        for good in MATERIALS:
            self.offer(self.store, good)

    def bribe_or_store(self) -> None:
        """A fresh Fish, Jewellery or Basket. The Basket is stored as anything but Jewellery."""
        good = self.gains[-1].reward
        for advisor in self.open_to_bribes(self.settings.loyalty.full):
            self.offer(self.bribe, advisor, good)
        for stored_as in RESOURCES:
            if stored_as == good or (good == "basket" and stored_as != "jewellery"):
                self.offer(self.store, stored_as)

    def thefts(self) -> None:
        self.offer(self.steal)
        if not self.offers:
            self.offer(self.decline, "find nothing to steal")

    def favours_to_claim(self) -> None:
        for god in self.free_favours:
            if (god != "saturn" or "favour" in self.own.listens) and not self.is_barred(self.favour_of[god]):
                self.offer(self.claim, god)
        if not self.offers:
            self.offer(self.decline, "find no Favour to claim")

    @kit.choice
    def store(self, good: Good) -> None:
        self.use_up_gain()
        self.put_in_storage(self.seat, good, 1)

    @kit.choice("steal {good} from {victim}")
    def steal(self, victim: kit.Seat, good: Good) -> None:
        """Stolen goods go straight to storage, so they cannot bribe."""
        kit.only_if(victim != self.seat, self.sheet[victim].stored[good])
        self.sheet[victim].stored[good] -= 1
        self.store(good)

    @kit.choice(words=lambda self, god: f"claim {self.favour_of[god]}")
    def claim(self, god: God) -> None:
        self.use_up_gain()
        self.take_favour(self.seat, god)

    def take_favour(self, seat: int, god: God) -> None:
        self.free_favours -= god
        self.sheet[seat].favours |= god
        self.log_card(self.favour_of[god], kit.TAKEN, seat)
