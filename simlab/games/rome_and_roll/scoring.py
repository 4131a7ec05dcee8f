"""Final scoring."""

from collections.abc import Callable

from simlab import kit
from simlab.games.rome_and_roll.measures import Measures
from simlab.games.rome_and_roll.vocabulary import TRACKS

SOURCES, SENECAS_SOURCES = (*TRACKS, "city", "advisors", "nero"), ("parks", "rubble", "roads", "settlements", "nero")


def _half_of(track: str) -> Callable[["Scoring", int], int]:
    """Spent or not, and rounded up."""
    return kit.points(lambda self, seat: (self.sheet[seat].track[track] + 1) // 2)


class Scoring(Measures):
    def box_points(self, seat: int, track: str, printed: kit.ShortList) -> int:
        boxes = self.sheet[seat].track[track]
        return int(printed[boxes - 1] if printed and boxes else boxes)

    for_coins = kit.points(lambda self, seat: self.box_points(seat, "coins", self.settings.tracks.coins))
    for_buildings = kit.points(lambda self, seat: self.box_points(seat, "buildings", self.settings.tracks.buildings))
    for_legacy = kit.points(lambda self, seat: self.box_points(seat, "legacy", self.settings.tracks.legacy))
    for_glory = kit.points(lambda self, seat: self.box_points(seat, "glory", self.settings.tracks.glory))
    for_soldiers = _half_of("soldiers")
    for_senators = _half_of("senators")

    @kit.points
    def for_the_city(self, seat: int) -> int:
        return sum(
            self.amount_of(clause, seat, building)
            for building in self.sheet[seat].buildings
            for clause in self.drawn[building].blueprint.scoring
        )

    @kit.points
    def for_advisors(self, seat: int) -> int:
        sheet = self.sheet[seat]
        return sum(each.points for each in sheet.unlocked if sheet.loyalty[each] == self.settings.loyalty.full)

    for_nero = kit.points(lambda self, seat: self.sheet[seat].nero_points)

    def tiebreak(self, seat: int) -> int:
        """Seneca must be beaten outright."""
        return int(self.sheet[seat].track["soldiers"]) if self.players > 1 else 0

    his_parks = kit.automa_points(lambda self: self.settings.solo.park_points * len(self.parks))
    his_rubble = kit.automa_points(lambda self: self.settings.solo.rubble_points * len(self.rubble))
    his_roads = kit.automa_points(lambda self: self.settings.solo.road_points * len(self.senecas.roads))
    his_conquests = kit.automa_points(lambda self: self.settings.solo.settlement_points * len(self.senecas.settlements))
    his_nero_cards = kit.automa_points(lambda self: self.senecas.nero_points)
