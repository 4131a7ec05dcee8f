"""The city map: from a grid of text to areas."""

from dataclasses import dataclass

from simlab.games.rome_and_roll.names import GOODS, RESOURCES
from simlab.games.rome_and_roll.state import MAX_BRIDGES
from simlab.kit.shapes import ROW, STEPS, Shape, connected, cornered, parse_grid

HILLS = {
    "C": "Capitolinus",
    "P": "Palatinus",
    "A": "Aventinus",
    "L": "Caelius",
    "E": "Esquilinus",
    "V": "Viminalis",
    "Q": "Quirinalis",
}
INNER_MARSH, OUTER_MARSH, FORUM, RIVER, BRIDGE, OFF_MAP = ".,F~=#"
BONUSES = {name[0]: good for good, name in enumerate(GOODS[:RESOURCES])}
_TERRAIN = "".join(HILLS) + "".join(HILLS).lower() + ".,F~=#"


@dataclass(frozen=True)
class City:
    squares: dict[tuple[int, int], str]
    """Each square as it was typed: its terrain, then perhaps its bonus."""

    def where(self, terrains: str) -> int:
        return sum(1 << r * ROW + c for (r, c), square in self.squares.items() if square[0] in terrains)

    @property
    def hills(self) -> dict[str, int]:
        return {name: self.where(letter + letter.lower()) for letter, name in HILLS.items()}

    @property
    def marsh(self) -> int:
        return self.where(INNER_MARSH + OUTER_MARSH)

    @property
    def inside(self) -> int:
        return self.where(INNER_MARSH + "".join(HILLS))

    @property
    def buildable(self) -> int:
        return self.marsh | sum(self.hills.values())

    @property
    def riverside(self) -> int:
        water = self.where(RIVER + BRIDGE)
        return (water << 1 | water >> 1 | water << ROW | water >> ROW) & self.buildable

    @property
    def forum(self) -> tuple[Shape, int]:
        """Its shape and its anchor."""
        squares = [at for at, square in self.squares.items() if square[0] == FORUM]
        return cornered(squares), min(r for r, _ in squares) * ROW + min(c for _, c in squares)

    @property
    def bonuses(self) -> dict[int, int]:
        return {r * ROW + c: BONUSES[square[1].lower()] for (r, c), square in self.squares.items() if square[1:]}

    @property
    def bridges(self) -> list[tuple[int, int]]:
        """The two squares that each bridge joins: across if there is land both ways, else up and down."""
        found = set()
        for at in (at for at, square in self.squares.items() if square == BRIDGE):
            ends = [(self._bank(at, (-down, -across)), self._bank(at, (down, across))) for down, across in STEPS[:2]]
            banks = [(near, far) for near, far in ends if near is not None and far is not None]
            if not banks:
                raise ValueError(f"The bridge in row {at[0] + 1}, column {at[1] + 1} needs land at both ends.")
            found.add(banks[0])
        return sorted(found)

    def _bank(self, at: tuple[int, int], step: tuple[int, int]) -> int | None:
        while self.squares.get(at) == BRIDGE:
            at = (at[0] + step[0], at[1] + step[1])
        return at[0] * ROW + at[1] if self.squares.get(at, OFF_MAP)[0] not in RIVER + OFF_MAP else None


def parse_city(text: str) -> City:
    rows = parse_grid(text)
    for r, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise ValueError(f"Row {r} has {len(row)} squares and row 1 has {len(rows[0])}. Pad with {OFF_MAP}.")
        for c, square in enumerate(row, 1):
            bonus_fits = square[1:].lower() in BONUSES and square[0] not in FORUM + RIVER + BRIDGE + OFF_MAP
            if square[0] not in _TERRAIN or (square[1:] and not bonus_fits):
                raise ValueError(
                    f"Row {r}, column {c}: {square[:20]!r} is no square. Write one of {' '.join(_TERRAIN)}, "
                    f"and on land perhaps a bonus: {' '.join(BONUSES)}."
                )
    city = City({(r, c): square for r, row in enumerate(rows) for c, square in enumerate(row)})
    if not city.where(FORUM) or not connected(city.forum[0]):
        raise ValueError(f"A map needs one Forum, in one piece, drawn with {FORUM}.")
    if len(city.bridges) > MAX_BRIDGES:
        raise ValueError(f"A map may have {MAX_BRIDGES} bridges at most.")
    return city
