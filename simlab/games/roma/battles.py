"""Battles, and the other ways to take a card off the opponent's side."""

from simlab import kit
from simlab.games.roma.table import Disc, Pips, Table


class Battles(Table):
    def guards(self, target: int) -> kit.Set:
        return self.rival.having["turris"] - target

    def defence(self, target: int) -> int:
        guards = len(self.guards(target))
        bonus = self.settings.amounts.turris * (guards if self.settings.rulings.turris_stacks else min(guards, 1))
        return self.rival.disc[target].defence + bonus - self.weakened

    def destroy(self, target: int) -> None:
        self.discard_from(1 - self.seat, target)
        self.cards_lost.add(1, 1 - self.seat)

    def send_home(self, target: int) -> None:
        rival = 1 - self.seat
        self.discards.add(card := self.pick_up(rival, target))
        self.discards.give(card, self.hand[rival])
        self.cards_lost.add(1, rival)

    @kit.choice("roll the battle die")
    def fight(self, target: Disc, may_add_a_die: bool) -> None:
        roll, defence = self.battle_die.throw(chance="battle die"), self.defence(target)
        self.say(f"It shows {roll} against defence {defence}")
        self.note_used(1 - self.seat, self.guards(target))
        if won := roll >= defence:
            self.destroy(target)
        if may_add_a_die and self.dice:
            added = self.decide(self.add_no_die, self.add_a_die)
            if not won and (won := roll + added >= defence):
                self.destroy(target)
        self.say("The battle is won" if won else "The battle is lost")
        self.battle_die.note(roll, "battle won" if won else "battle lost")
        self.battles.add()
        self.battles_won.add(won)

    @kit.choice
    def add_no_die(self) -> int:
        return 0

    @kit.choice("add the {pips} to the battle die")
    def add_a_die(self, pips: Pips = kit.among(Table.dice)) -> int:
        self.dice.take(pips, "added to a battle")
        return pips
