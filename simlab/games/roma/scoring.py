"""Victory points: where they come from, and how they end the game."""

from collections.abc import Callable
from typing import Literal

from simlab import kit
from simlab.games.roma.table import Source, Table


def _points_from(source: Source) -> Callable[["Scoring", int], int]:
    return kit.points(lambda self, seat: self.side[seat].points_from[source])


class Scoring(Table):
    start = _points_from("start")
    empty_discs = _points_from("empty_discs")
    forum = _points_from("forum")
    basilica = _points_from("basilica")
    templum = _points_from("templum")
    legat = _points_from("legat")
    mercatus = _points_from("mercatus")
    tribunus_plebis = _points_from("tribunus_plebis")
    mercator = _points_from("mercator")
    lost_to_rival = _points_from("lost")

    def from_stockpile(self, source: Source, points: int) -> None:
        """The last payout is credited in full, even if the stockpile is short."""
        self.own.credit(source, points)
        self.stockpile = max(self.stockpile - points, 0)

    def from_rival(self, source: Source, points: int) -> None:
        taken = min(points, self.rival.points)
        self.rival.credit("lost", -taken)
        self.own.credit(source, taken)

    def give_up_dice(self, why: Literal["unused", "re-rolled"]) -> None:
        for pips in self.dice:
            self.dice.take(pips, why)

    def end_if_decided(self) -> None:
        is_broke = self.own.points == 0 or self.rival.points == 0
        if is_broke or self.stockpile == 0:
            self.give_up_dice("unused")
            self.finish("no points left" if is_broke else "stockpile empty", now=True)
