"""What the bots are told beside the fields: the action under way, the areas, and what a worker would get."""

from collections.abc import Iterator
from typing import Any

from simlab import kit
from simlab.games.ave_roma.table import AREAS, NO_MARKER, Table
from simlab.games.ave_roma.words import AT_AREAS, LOCATIONS, SYMBOLS, Location


class Hints(Table):
    @kit.hint
    def under_way(self, seat: int) -> Iterator[tuple[int, int]]:
        action = self.action
        left = (action.picks, action.steps, action.cubes, action.trainings, action.pledged, action.bought)
        for way, amount in enumerate((*left, int(self.bonus_first or action.main == "waiting"), int(self.for_shadow))):
            if amount:
                yield amount, way

    @kit.hint
    def where_and_when(self, seat: int) -> Iterator[Any]:
        yield self.action.location
        yield self.stage, bool(self.ran_out)
        yield self.order.index(seat), 0
        yield sum(self.sheet[other].passed for other in self.seats), 1 + self.sheet[seat].passed

    @kit.hint
    def crowds(self, seat: int) -> Iterator[Any]:
        for location in LOCATIONS:
            yield len(self.placed[location]), location

    @kit.hint
    def cards_left(self, seat: int) -> Iterator[tuple[int, int]]:
        sheet, decks = self.sheet[seat], (self.building_deck, self.war_deck, self.patron_deck, self.area_deck)
        for way, deck in enumerate(decks):
            yield deck.left // 2, way
        held = (
            len(sheet.buildings.unplayed),
            len(sheet.wars.unplayed),
            len(sheet.patrons.owned),
            len(sheet.areas.owned),
        )
        for way, count in enumerate(held):
            yield count, len(decks) + way

    @kit.hint
    def markers(self, seat: int) -> Iterator[tuple[int, int]]:
        for area in AREAS:
            yield self.sheet[seat].marker[area], area

    @kit.hint(only="value")
    def standing(self, seat: int) -> Iterator[tuple[int, int]]:
        """Each marker, by whose it is and by whether its cube holds it back."""
        for other in self.seats:
            for area in AREAS:
                if (level := self.sheet[other].marker[area]) != NO_MARKER:
                    yield level, 2 * (other != seat) + (level >= self.area[area].cube)

    @kit.hint(only="value")
    def symbols_held(self, seat: int) -> Iterator[Any]:
        for symbol in SYMBOLS:
            yield self.symbols(seat, symbol), symbol

    @kit.hint("send", "place_shadow", "pick_up")
    def crowd(self, location: Location) -> int:
        return len(self.placed[location])

    @kit.hint("send")
    def worker(self, location: Location, value: int) -> Any:
        return value, location

    @kit.hint("send")
    def card_on_offer(self, location: Location, value: int, trained_in: int, slot: int) -> Iterator[Any]:
        for deck, held in self.sold_at(location):
            yield deck.row[slot]
            yield len(held.owned & held.fellows[deck.row[slot]]), location
        if location == "aedilis":
            yield self.area[value].card

    @kit.hint("send")
    def area_on_offer(self, location: Location, area: int) -> Iterator[Any]:
        """Whether its card is fresh, slid up or gone, and where the marker and the cube stand."""
        if location in AT_AREAS:
            yield 2 if not self.area[area].card else int(self.area[area].slid_up), location
        if location == "propraetor":
            yield self.own.marker[area], 0
            yield self.area[area].cube, 1

    @kit.hint("send")
    def held_at_aedilis(self, location: Location, area: int) -> Iterator[Any]:
        if location == "aedilis":
            for resource in self.shown_at(area):
                yield self.purse[resource], resource

    @kit.hint("send")
    def held_at_mercator(self, location: Location, area: int) -> Iterator[Any]:
        if location == "mercator":
            for resource in self.shown_at(area):
                yield self.purse[resource], resource

    @kit.hint("pick", "sell", "buy", "turn_spare")
    def held(self, resource: Any) -> int:
        return int(self.purse[resource])

    @kit.hint("pay", "choose_resource")
    def held_of_that(self, unit: Any, good: Any) -> int:
        return int(self.purse[good])

    @kit.hint("take_half")
    def on_that_half(self, half: Any) -> Iterator[Any]:
        goods = self.half_at(self.action.area, half)
        for good in goods:
            yield goods[good], good

    @kit.hint("put_influence")
    def in_that_area(self, area: int) -> Iterator[tuple[int, int]]:
        yield self.own.marker[area], 0
        yield self.area[area].cube, 1

    @kit.hint("pick_up")
    def workers_there(self, location: Location) -> Iterator[int]:
        yield from self.placed[location]
