"""What holds in every position of Roma."""

from collections import Counter
from typing import Any

from simlab import kit
from simlab.games.roma.table import PASSIVE, Table


class Invariants(Table):
    @kit.invariant
    def no_card_is_made_or_lost(self) -> None:
        zones: list[Any] = [self.deck, self.discards, *self.hand, *self.drawn, *self.face_down]
        found = Counter(
            [*(card for zone in zones for card in zone), *(card for side in self.side for card in side.disc if card)]
        )
        assert found == Counter({card: card.copies for card in self.cards}), "a card was made or lost"

    @kit.invariant
    def no_point_is_made_or_lost(self) -> None:
        points, start = [side.points for side in self.side], self.settings.start
        assert min(points) >= 0 and self.stockpile >= 0 and min(side.money for side in self.side) >= 0
        assert points == [sum(side.points_from) for side in self.side], "points have no source"
        surplus = sum(points) + self.stockpile - sum(start.points) - start.stockpile
        assert surplus == 0 or (surplus > 0 and self.stockpile == 0), "points were made or lost"
        assert self.over or (min(points) > 0 and self.stockpile > 0), "play went on past the end"
        assert len(self.dice) <= self.settings.dice.count and all(pips in self.discs for pips in self.dice)

    @kit.invariant
    def the_discs_are_marked_as_they_lie(self) -> None:
        for seat, side in enumerate(self.side):
            laid = {disc: side.disc[disc] for disc in self.discs if side.disc[disc]}
            powers = {disc: "blank" if self.is_barred(card, seat) else card.does for disc, card in laid.items()}
            assert list(side.filled) == list(laid) and sum(map(len, side.having)) == sum(map(len, side.of_kind)) == len(
                laid
            )
            assert list(side.active) == [disc for disc in laid if powers[disc] not in PASSIVE]
            assert all(disc in side.having[powers[disc]] & side.of_kind[card.kind] for disc, card in laid.items())
