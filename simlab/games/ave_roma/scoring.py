"""The end of the game: a last action each, the markers drop, and the patrons score in order."""

from collections.abc import Callable
from typing import Any, Literal

from simlab import kit
from simlab.games.ave_roma.bills import resources_in
from simlab.games.ave_roma.influence import FEW_PLAYERS
from simlab.games.ave_roma.schema import Patron
from simlab.games.ave_roma.table import AREAS, NO_MARKER, Source, Table
from simlab.games.ave_roma.words import GOODS, SYMBOLS, Symbol

SCORE_SOURCES = ("buildings", "wars", "passing", "modifiers", "patrons", "politics", "areas", "money", "goods")
MONEY_FIRST = 1000
"""In a tie a denarius outweighs any number of resources."""


def _earned(source: Source) -> Callable[["Scoring", int], int]:
    return kit.points(lambda self, seat: self.sheet[seat].points_from[source])


def bonus_of(patron: Patron, wanted: Literal["political level", "influence", "repeat"]) -> int:
    return sum(amount for reward, amount in patron.end_bonus.rewards() if reward == wanted)


class Scoring(Table):
    def end_the_game(self) -> None:
        self.say(f"The {self.ran_out} has run out, so each player has one last action")
        self.stage = "last actions"
        for seat in self.order:
            self.begin_turn(seat)
            self.take_turn()
        self.decide(self.lower_markers)
        self.stage = "scoring"
        for seat in self.order:
            self.begin_turn(seat)
            self.score_patrons()
        self.finish(self.ran_out)

    def score_patrons(self) -> None:
        """Levels and influence come before the points, which they can only raise."""
        if self.own.patrons.owned:
            self.say(f"Seat {self.seat + 1} turns to its patrons")
        for patron in self.own.patrons.owned:
            self.use_end_bonus(patron)
        for _ in range(
            sum(bonus_of(patron, "repeat") for patron in self.own.patrons.owned) if self.repeatable() else 0
        ):
            while self.has_slot_to_fill:
                self.decide(self.activate)
            self.decide(self.repeat)
        self.settle()
        self.decide(self.score_the_patrons)

    def use_end_bonus(self, patron: Patron) -> None:
        for _ in range(bonus_of(patron, "political level")):
            self.honour()
        self.free_influence += bonus_of(patron, "influence")

    def repeatable(self) -> Any:
        return self.own.patrons.owned.where(lambda patron: not bonus_of(patron, "repeat"))

    @kit.choice("repeat the end bonus of {patron}")
    def repeat(self, patron: Patron = kit.among(repeatable)) -> None:
        self.own.repeated.append(patron)
        self.use_end_bonus(patron)

    @kit.choice
    def score_the_patrons(self) -> None:
        for patrons in (self.own.patrons.owned, self.own.repeated):
            for patron in patrons:
                self.say(f"{patron} scores {self.end_points(self.seat, patron)}")
                self.own.earn("patrons", self.end_points(self.seat, patron))
        self.own.tallied = True

    def end_points(self, seat: int, patron: Patron) -> int:
        scoring, points = self.settings.scoring, 0
        for reward, amount in patron.end_bonus.rewards(lambda measure: self.count(seat, measure)):
            if reward == "lead vp":
                points += amount * (scoring.lead_few if self.players <= FEW_PLAYERS else scoring.lead_many)
            elif reward == "vp":
                points += amount
        return points

    def count(self, seat: int, measure: Any) -> Any:
        sheet = self.sheet[seat]
        buildings, wars = sheet.buildings.owned, sheet.wars.owned
        if measure in GOODS:
            return sheet.stock[measure]
        match measure:
            case "resource":
                return resources_in(sheet.stock.goods)
            case "political level":
                return sheet.political_level
            case "active patron":
                return len(sheet.active_patrons)
            case "area led":
                return sum(self.leads(seat, area) for area in AREAS)
            case "best area level":
                return max(max(sheet.marker), 0)
            case "marked area":
                return sum(level != NO_MARKER for level in sheet.marker)
            case "point card":
                return sum(card.points > 0 for card in buildings) + sum(card.points > 0 for card in wars)
            case "influence card":
                return sum(card.influence > 0 for card in buildings) + sum(card.influence > 0 for card in wars)
            case "symbol set":
                return min(self.symbols(seat, symbol) for symbol in SYMBOLS)
            case "building card":
                return len(buildings)
            case "war card":
                return len(wars)
            case "patron card":
                return len(sheet.patrons.owned)
            case "area card":
                return len(sheet.areas.owned)
        return self.symbols(seat, measure)

    def symbols(self, seat: int, symbol: Symbol) -> int:
        return sum(len(held.owned & held.with_symbol[symbol]) for held in self.sheet[seat].holdings())

    def leads(self, seat: int, area: int) -> bool:
        level = self.sheet[seat].marker[area]
        is_ahead = all(other == seat or self.sheet[other].marker[area] < level for other in self.seats)
        return is_ahead and (level > 0 or self.settings.rulings.lead_at_level_zero)

    from_buildings = _earned("buildings")
    from_wars = _earned("wars")
    from_passing = _earned("passing")
    from_modifiers = _earned("modifiers")

    @kit.points
    def from_patrons(self, seat: int) -> int:
        """Until they are scored, they count as they stand."""
        sheet = self.sheet[seat]
        if sheet.tallied:
            return int(sheet.points_from["patrons"])
        return sum(self.end_points(seat, patron) for each in (sheet.patrons.owned, sheet.repeated) for patron in each)

    @kit.points
    def from_politics(self, seat: int) -> int:
        sheet = self.sheet[seat]
        return int(sheet.points_from["politics"] + self.settings.scoring.political[sheet.political_level])

    @kit.points
    def from_areas(self, seat: int) -> int:
        """Until the markers drop, none counts for more than its cube."""
        points = 0
        for area in AREAS:
            if (level := self.sheet[seat].marker[area]) != NO_MARKER:
                points += self.area_points[level if self.stage == "scoring" else min(level, self.area[area].cube)]
        return points

    @kit.points
    def from_money(self, seat: int) -> int:
        return int(self.sheet[seat].stock["denarii"] // self.settings.scoring.denarii_per_point)

    @kit.points
    def from_goods(self, seat: int) -> int:
        stock = self.sheet[seat].stock
        return int((stock.total - stock["denarii"]) // self.settings.scoring.goods_per_point)

    def tiebreak(self, seat: int) -> int:
        stock = self.sheet[seat].stock
        return int(stock["denarii"] * MONEY_FIRST + resources_in(stock.goods))
