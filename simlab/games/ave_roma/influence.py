"""The areas' tracks: the players' markers and the brown cubes."""

from simlab import kit
from simlab.games.ave_roma.schema import MAX_LEVEL
from simlab.games.ave_roma.table import AREAS, NO_MARKER, Table, Value

FEW_PLAYERS = 3


class Influence(Table):
    @kit.prepared(kit.ShortList(MAX_LEVEL + 1))
    def area_points(self) -> list[int]:
        scoring = self.settings.scoring
        return list(scoring.areas_few if self.players <= FEW_PLAYERS else scoring.areas_many)

    @property
    def top_influence(self) -> int:
        return len(self.area_points) - 1

    def landing(self, area: int, influence: int) -> int:
        """Where that much influence takes the mover's marker: it jumps others, and drops back to a free level."""
        start: int = self.own.marker[area]
        if influence == 0:
            return start
        skips_zero = start == NO_MARKER and self.settings.rulings.entry_skips_zero
        level: int = min(start + influence + skips_zero, self.top_influence)
        while level > max(start, 0) and any(self.sheet[seat].marker[area] == level for seat in self.seats):
            level -= 1
        return level

    def would_rise(self, area: int, influence: int) -> bool:
        return bool(self.landing(area, influence) > self.own.marker[area])

    def advance(self, area: int, influence: int) -> None:
        if self.would_rise(area, influence):
            self.own.marker[area] = self.landing(area, influence)
            self.say(f"Its marker in area {area} goes to level {self.own.marker[area]}")

    def can_raise_cube(self, area: int) -> bool:
        return bool(self.area[area].cube < min(self.settings.scoring.top_cube, self.top_influence))

    def areas_for_influence(self) -> None:
        """Influence for any area. Several may go together, to jump a marker."""
        for area in AREAS:
            reached = self.own.marker[area]
            for influence in range(1, self.free_influence + 1):
                if (level := self.landing(area, influence)) > reached:
                    self.offer(self.put_influence, area, influence)
                    reached = level
        if not self.offers:
            self.offer(self.waste_influence)

    @kit.choice("put {influence} influence into area {area}")
    def put_influence(self, area: Value, influence: int) -> None:
        self.free_influence -= influence
        self.advance(area, influence)

    @kit.choice("have no use for the influence")
    def waste_influence(self) -> None:
        self.free_influence = 0

    @kit.choice("Markers drop to the brown cubes")
    def lower_markers(self) -> None:
        """From the top down, each marker goes no higher than the cube, and below the marker before it."""
        for area in AREAS:
            ceiling, waiting = self.area[area].cube, self.set_of(kit.Seat, self.seats)
            while waiting:
                seat = max(waiting, key=lambda seat: self.sheet[seat].marker[area])
                waiting -= seat
                if self.sheet[seat].marker[area] > ceiling:
                    self.sheet[seat].marker[area] = ceiling
                    self.say(f"Seat {seat + 1} drops to level {ceiling} in area {area}")
                ceiling = max(self.sheet[seat].marker[area] - 1, 0)
