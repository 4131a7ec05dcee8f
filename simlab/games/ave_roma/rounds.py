"""A round: the action phase, the refill of the rows, the draft of workers and the new order."""

from typing import Any

from simlab import kit
from simlab.games.ave_roma.table import ENDINGS, SHADOW_PLAYERS, TOP, WORKERS, Table, Value
from simlab.games.ave_roma.words import AT_ROWS, Location


def _whose(game: Any) -> str:
    return " for the shadow" if game.for_shadow else ""


class Rounds(Table):
    @kit.each_round
    def play_round(self) -> None:
        while any(not self.sheet[seat].passed or self.places_a_shadow(seat) for seat in self.seats):
            for seat in self.order:
                self.play_turn(seat)
        self.decide(self.end_the_action_phase)
        if self.ran_out:
            self.end_the_game()
            return
        self.draft_workers()
        self.change_the_order()

    def places_a_shadow(self, seat: int) -> bool:
        is_in = self.settings.rulings.shadows_after_passing or not self.sheet[seat].passed
        return bool(self.players == SHADOW_PLAYERS and is_in and self.shadows[seat])

    def play_turn(self, seat: int) -> None:
        places_a_shadow = self.places_a_shadow(seat)
        if not self.sheet[seat].passed:
            self.begin_turn(seat)
            self.take_turn()
        if places_a_shadow:
            self.begin_turn(seat)
            self.decide(self.place_shadow)

    @kit.choice("The action phase ends")
    def end_the_action_phase(self) -> None:
        """If any row cannot be filled, none changes."""
        for place, location in enumerate(AT_ROWS):
            for deck, _ in self.sold_at(location):
                if not self.ran_out and deck.left + bool(deck.row[TOP]) < max(self.gaps_in(deck), 1):
                    self.ran_out = ENDINGS[1 + place]
        if not self.ran_out:
            self.lay_out_cards()
            self.shadows_at.fill(0)

    def lay_out_cards(self) -> None:
        self.refill_row(self.building_deck)
        self.refill_row(self.war_deck)
        self.refill_row(self.patron_deck)
        self.reveal()

    def draft_workers(self) -> None:
        """The players pick from last to first, and then for their shadows likewise, until all have five."""
        while any(workers for workers in self.placed):
            for for_shadow in range(2 if self.players == SHADOW_PLAYERS else 1):
                for place in reversed(range(self.players)):
                    self.begin_turn(self.order[place])
                    self.for_shadow = for_shadow == 1
                    if len(self.drafter) < WORKERS:
                        self.decide(self.pick_up)
        self.for_shadow = False

    @property
    def drafter(self) -> Any:
        return self.shadows[self.seat] if self.for_shadow else self.own.workers

    @kit.choice(words=lambda self, location: f"pick up from {location.title()}{_whose(self)}")
    def pick_up(self, location: Location) -> None:
        """All its workers or, if they are too many, those that the seat chooses."""
        kit.only_if(self.placed[location])
        if len(self.drafter) + len(self.placed[location]) <= WORKERS:
            for value in self.placed[location].kinds:
                self.drafter.add(value, self.placed[location].count(value))
            self.placed[location].clear()
        while self.placed[location] and len(self.drafter) < WORKERS:
            self.decide(self.recruit, given=location)

    @kit.choice(words=lambda self, location, value: f"pick a {value}{_whose(self)}")
    def recruit(
        self, location: Location, value: Value = kit.among(lambda self, location: self.placed[location].kinds)
    ) -> None:
        self.placed[location].remove(value)
        self.drafter.add(value)

    def strength(self, seat: int) -> int:
        return sum(self.sheet[seat].workers)

    def change_the_order(self) -> None:
        """The weakest workers go first. Each seat moves ahead of its equals, which reverses their order."""
        order = self.order
        for last in range(1, self.players):
            place = last
            while place > 0 and self.strength(order[place]) <= self.strength(order[place - 1]):
                order[place], order[place - 1] = order[place - 1], order[place]
                place -= 1
        for seat in self.seats:
            self.sheet[seat].passed = False
