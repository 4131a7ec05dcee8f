"""Which cards lie beside each other, and which face each other, for the bots."""

from collections.abc import Iterator
from typing import Any

from simlab import kit
from simlab.games.roma.schema import Card
from simlab.games.roma.table import Table

READY, BESIDE_A_FORUM, FACING_AN_ATTACKER = 2, 3, 5


class Hints(Table):
    @kit.hint
    def laid_cards(self, seat: int) -> Iterator[tuple[Card, int]]:
        for whose in self.seats:
            side, other = self.side[seat ^ whose], self.side[1 - seat ^ whose]
            forums = side.having["forum"]
            for disc in side.filled:
                is_ready = seat ^ whose == self.seat == seat and disc in self.dice and disc not in side.blocked
                yield side.disc[disc], READY if is_ready else whose
            for disc in (forums.shifted(1) | forums.shifted(-1)) & side.filled:
                yield side.disc[disc], BESIDE_A_FORUM + whose
            for disc in (side.having["legionarius"] | side.having["centurio"]) & other.filled:
                yield other.disc[disc], FACING_AN_ATTACKER + whose

    @kit.hint("lay", "lay_free", "lay_again", "lay_face_down")
    def neighbours(self, card: Card, disc: int) -> Iterator[Any]:
        for beside in (disc - 1, disc + 1):
            if beside in self.discs and (other := self.own.disc[beside] or self.face_down[self.seat][beside - 1]):
                yield other, card.does

    @kit.hint("lay", "lay_free", "lay_again")
    def facing(self, card: Card, disc: int) -> Any:
        return self.rival.disc[disc], card.does

    @kit.hint("aim")
    def target(self, disc: int, card: Card, target: int) -> Any:
        return self.rival.disc[target], card.does
