"""Final scoring."""

from collections.abc import Callable
from typing import get_args

from simlab import kit
from simlab.games.nova_roma.house import Source
from simlab.games.nova_roma.table import Table
from simlab.games.nova_roma.words import GOODS

SOURCES = (*get_args(Source), "followers", "goods", "influence", "first_player")
"""What reports call the methods below, of which two would have a table's name."""


def _points_from(source: Source) -> Callable[["Scoring", int], int]:
    return kit.points(lambda self, seat: self.side[seat].points[source])


class Scoring(Table):
    sailing = _points_from("sailing")
    contracts = _points_from("contracts")
    zones = _points_from("zones")
    chariots = _points_from("chariots")
    finishes = _points_from("finishes")
    animals = kit.points(lambda self, seat: self.side[seat].points["animals"] * self.scores_in_full)
    mosaic_ = _points_from("mosaic")

    @property
    def scores_in_full(self) -> bool:
        return self.players > 1 or self.settings.rulings.solo_full_scoring

    @kit.points
    def followers_(self, seat: int) -> int:
        house = self.house[seat]
        cards = house.enlisted & self.answering["end"]
        return sum(house.earns(clause) for card in cards for clause in card.effect if clause.reward == "vp")

    @kit.points
    def goods(self, seat: int) -> int:
        stock = self.house[seat].stock
        left = stock["coin"] + sum(stock[good] for good in GOODS)
        return left // self.settings.scoring.goods_per_point * self.scores_in_full

    @kit.points
    def influence(self, seat: int) -> int:
        house = self.house[seat]
        artisans = house.stock["artisan"] + len(house.estate.posted)
        if self.settings.rulings.endgame_artisan_cap:
            artisans = min(artisans, self.settings.limits.artisans)
        return (house.stock["influence"] + artisans) // self.settings.scoring.influence_per_point * self.scores_in_full

    @kit.points
    def first_player(self, seat: int) -> int:
        counts = self.next_first_player != kit.NONE or not self.settings.rulings.fp_vp_needs_claim
        holds = self.over and self.players > 1 and seat == self.start_player
        return self.settings.scoring.first_player if holds and counts else 0

    def tiebreak(self, seat: int) -> int:
        return self.house[seat].stock["influence"] if self.players > 1 else 0
