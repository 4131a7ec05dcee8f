"""The map of Rome, from its text to its areas. A square is a row and a column."""

from simlab.games.rome_and_roll.schema import side_for
from simlab.games.rome_and_roll.vocabulary import RESOURCES
from simlab.kit import MAPS, Config
from simlab.kit.pieces.shapes import STEPS, connected

COLUMNS, ROWS, MAX_BRIDGES = 15, 16, 8
HILLS = {
    "C": "Capitolinus",
    "P": "Palatinus",
    "A": "Aventinus",
    "L": "Caelius",
    "E": "Esquilinus",
    "V": "Viminalis",
    "Q": "Quirinalis",
}
BONUSES = {name[0]: name for name in RESOURCES}
_HILL = "".join(HILLS) + "".join(HILLS).lower()
"""A small letter lies outside the wall."""
_LAND, _TERRAIN = _HILL + ".,F", _HILL + ".,F~=#"
_MARKS = {"hill": _HILL, "touch-hill": _HILL, "marsh": ".,", "inside-wall": "." + "".join(HILLS), "forum": "F"}
_MARKS |= {"outside-wall": "," + "".join(HILLS).lower()} | {name: mark + mark.lower() for mark, name in HILLS.items()}
AREAS = (*_MARKS, "tiber", "bonus", "bridge end")
Square = tuple[int, int]


class CityMap:
    def __init__(self, config: Config, players: int) -> None:
        lines = config.maps[side_for(players)].splitlines()
        self.rows = [line.split() for line in lines if line.strip() and not line.lstrip().startswith("//")]
        self.squares = {(r, c): square for r, row in enumerate(self.rows) for c, square in enumerate(row)}
        """Each as it was typed: its terrain, then perhaps its bonus."""
        try:
            self._check()
        except ValueError as error:
            raise config.problem(f"{MAPS}.{side_for(players)}", str(error)) from None

    def where(self, marks: str) -> set[Square]:
        return {at for at, square in self.squares.items() if square[0] in marks}

    @property
    def land(self) -> str:
        """As a grid reads a map."""
        return "\n".join(" ".join(square if square[0] in _LAND else "#" for square in row) for row in self.rows)

    @property
    def bonuses(self) -> dict[Square, str]:
        return {at: BONUSES[square[1].lower()] for at, square in self.squares.items() if square[1:]}

    @property
    def areas(self) -> dict[str, set[Square]]:
        banks = {(r + down, c + across) for r, c in self.where("~=") for down, across in STEPS} & self.where(_LAND)
        ends = {end for bridge in self.bridges for end in bridge}
        found = {name: self.where(marks) for name, marks in _MARKS.items()}
        return found | {"tiber": banks, "bonus": set(self.bonuses), "bridge end": ends}

    @property
    def bridges(self) -> set[tuple[Square, Square]]:
        """The two squares that each bridge joins: across if there is land both ways, else up and down."""
        found, land = set(), self.where(_LAND)
        for at in sorted(self.where("=")):
            ends = [(self._bank(at, -down, -across), self._bank(at, down, across)) for down, across in STEPS[:2]]
            if not (banks := [each for each in ends if land.issuperset(each)]):
                raise ValueError(f"The bridge in row {at[0] + 1}, column {at[1] + 1} needs land at both ends.")
            found.add(banks[0])
        return found

    def _bank(self, at: Square, down: int, across: int) -> Square:
        return self._bank((at[0] + down, at[1] + across), down, across) if self.squares.get(at) == "=" else at

    def _check(self) -> None:
        if not self.rows or len(self.rows) > ROWS or max(map(len, self.rows)) > COLUMNS:
            raise ValueError(f"A map has 1 to {ROWS} rows of up to {COLUMNS} squares, with spaces between the squares.")
        for r, row in enumerate(self.rows, 1):
            if len(row) != len(self.rows[0]):
                raise ValueError(f"Row {r} has {len(row)} squares and row 1 has {len(self.rows[0])}. Pad with #.")
            for c, square in enumerate(row, 1):
                bonus_fits = square[1:].lower() in BONUSES and square[0] not in "F~=#"
                if square[0] not in _TERRAIN or (square[1:] and not bonus_fits):
                    raise ValueError(
                        f"Row {r}, column {c}: {square[:20]!r} is no square. Write one of {' '.join(_TERRAIN)}, "
                        f"and on land perhaps a bonus: {' '.join(BONUSES)}."
                    )
        if not self.where("F") or not connected(frozenset(self.where("F"))):
            raise ValueError("A map needs one Forum, in one piece, drawn with F.")
        if len(self.bridges) > MAX_BRIDGES:
            raise ValueError(f"A map may have {MAX_BRIDGES} bridges at most.")
