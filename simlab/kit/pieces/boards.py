"""Grids of squares or hexes, and graphs. Every grid of a game numbers its cells alike, row by row."""

import itertools
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from simlab.config.config import MAPS
from simlab.errors import suggest
from simlab.kit.declarations import By, Cell, OneOf, Piece, Prepared, SetOf
from simlab.kit.pieces.lists import ShortList
from simlab.kit.pieces.sets import Set
from simlab.kit.pieces.shapes import SITE_SHIFT
from simlab.kit.primitives import NONE, as_site, inlined, note, refuse

OFF_THE_MAP = "#"
MOST_CELLS = 1 << SITE_SHIFT


class Connected(Piece):
    """What grids and graphs share."""

    of: Any

    def beside(self, some: Any) -> Set:
        raise NotImplementedError

    def neighbours(self, some: Any) -> Set:
        """Of one place, or of a set of them."""
        return self.beside(self.of.none | some)

    def region(self, start: Any, within: Set, steps: int = MOST_CELLS) -> Set:
        """All that can be reached from one place, or from a set, by going through `within`."""
        reached = self.of.none | start
        for _ in range(steps):
            further = self.beside(reached) & within
            if not further:
                break
            reached |= further
        return reached

    def regions(self, within: Set) -> Iterator[Set]:
        while within:
            yield (region := self.region(within.first, within))
            within -= region

    def distance(self, start: Any, goal: Any, within: Set | None = None) -> int:
        """The fewest steps, or NONE if there is no way."""
        reached, steps = self.of.none | start, 0
        while goal not in reached:
            further = self.beside(reached) if within is None else self.beside(reached) & (within | goal)
            if not further:
                return NONE
            reached, steps = reached | further, steps + 1
        return steps


@dataclass(eq=False, repr=False)
class Graph(Connected):
    """The rows of a table as places. `links` is its column of `kit.names`, and each link goes both ways."""

    of: Any
    links: Any

    def _parts(self, outline: Any) -> Mapping[str, Any]:
        self.of = outline.domain(self.of)
        return {"_links": Prepared(By(self.of, SetOf(self.of)), Graph._both_ways)}

    def _both_ways(self) -> Any:
        """`links` may also be a function of the rulebook that gives pairs."""
        named = (
            []
            if callable(self.links)
            else [(place, other) for place in self.of for other in getattr(place, self.links)]
        )
        pairs = list(self.links(self._game)) if callable(self.links) else named
        return {place: [b for pair in pairs for a, b in (pair, pair[::-1]) if a == place] for place in self.of}

    def beside(self, some: Set) -> Set:
        found = self.of.none
        for place in some:
            found |= self._links[place]
        return found - some


@dataclass(eq=False, repr=False)
class Grid(Connected):
    """Room for so many columns and rows. Each cell holds a value like `holds`, which is also that of an empty one."""

    columns: int
    rows: int
    holds: Any = False
    map: Any = ""
    """The name of a map in the config, or a function of the rulebook that gives its text."""
    terrain: tuple[str, ...] = ()
    hexes: bool = False
    diagonals: bool = False
    bounded: bool = True
    """If not, it is built outward from its `centre`, and the rules stop where it would reach the edge of its room."""

    def _parts(self, outline: Any) -> Mapping[str, Any]:
        if outline.row_length * self.rows > MOST_CELLS:
            refuse(f"`{self._name}` has {self.columns * self.rows:,} cells, and a grid may have about 4,000.")
        self.of, row = outline.domain(Cell), outline.row_length
        self._axes = (1, row, *[row - 1] * (self.hexes or self.diagonals), *[row + 1] * self.diagonals)
        self._empty = NONE if isinstance(self.holds, OneOf) else getattr(self.holds, "start", self.holds)
        if isinstance(self.holds, OneOf) and isinstance(self.holds.among, tuple):
            self._empty = self.holds.among[0]
        outline.maps += [self.map] * (isinstance(self.map, str) and self.map not in ("", *outline.maps))
        return {
            "content": By(Cell, self.holds),
            "filled": SetOf(Cell),
            "cells": Prepared(SetOf(Cell), Grid._read),
            "lines": Prepared(ShortList(6 * (self.columns + self.rows), SetOf(Cell)), Grid._lines),
            "_terrain": Prepared(By(self.terrain or ("",), SetOf(Cell)), Grid._by_terrain),
            "_rim": Prepared(SetOf(Cell), lambda grid: [each for each in grid.cells if grid._is_on_the_rim(each)]),
        }

    def _read(self) -> dict[int, str]:
        """Each cell's mark on the map."""
        game, length = self._game, self._outline.row_length
        if not self.map:
            return {row * length + column: "" for row in range(self.rows) for column in range(self.columns)}
        text = self.map(game) if callable(self.map) else game.config.maps[self.map]
        lines = [line for line in text.expandtabs().splitlines() if line.strip() and not line.lstrip().startswith("//")]
        marks = {
            (row, found.start() - row if self.hexes else column): found[0]
            for row, line in enumerate(lines)
            for column, found in enumerate(re.finditer(r"\S+", line))
        }
        left, pitch = min([column for _, column in marks], default=0), 1 + self.hexes
        cells = {(row, (column - left) // pitch): mark for (row, column), mark in marks.items()}
        faults = {
            "On a map of hexes, a cell is one character and a space, and each row is one character to the side of "
            "the last.": any((column - left) % pitch for _, column in marks),
            f"A map has up to {self.rows} rows of up to {self.columns} cells, with spaces between the cells.": not cells
            or any(row >= self.rows or column >= self.columns for row, column in cells),
            **{
                f"Row {row + 1}: {mark!r} is no terrain. {suggest(mark, [*self.terrain, OFF_THE_MAP])}": True
                for (row, _), mark in cells.items()
                if self.terrain and mark not in (*self.terrain, OFF_THE_MAP)
            },
        }
        for fault in (each for each, found in faults.items() if found):
            raise game.config.problem(f"{MAPS}.{self.map}" if isinstance(self.map, str) else MAPS, fault)
        return {row * length + column: mark for (row, column), mark in cells.items() if mark != OFF_THE_MAP}

    def _by_terrain(self) -> Any:
        return {word: [cell for cell, mark in self._read().items() if mark == word] for word in self.terrain}

    def _is_on_the_rim(self, cell: Any) -> bool:
        return cell.row in (0, self.rows - 1) or cell.column in (0, self.columns - 1)

    def _lines(self) -> Any:
        """Each straight run of the map's cells, from edge to edge: across, then down, then the slants."""
        return [
            list(itertools.takewhile(self.cells.__contains__, itertools.count(cell, step)))
            for step in self._axes
            for cell in self.cells
            if cell - step not in self.cells and cell + step in self.cells
        ]

    def __getitem__(self, cell: Any) -> Any:
        return self.content[cell]

    def __setitem__(self, cell: Any, value: Any) -> None:
        if cell not in self.cells:
            raise IndexError(f"this is no cell of `{self._name}`")
        if not self.bounded and cell in self._rim:
            raise IndexError(f"`{self._name}` has grown to the edge of its room. Give it more columns and rows")
        self.content[cell] = value
        self.filled: Set = self.filled - cell if value == self._empty else self.filled | cell

    def at(self, column: int, row: int) -> Any:
        """From 0 at the top left. NONE off the map."""
        number = row * self._outline.row_length + column
        return self.of.thing(number) if 0 <= column < self.columns and number in self.cells else NONE

    @property
    def centre(self) -> Any:
        return self.at(self.columns // 2, self.rows // 2)

    @property
    def free(self) -> Set:
        return self.cells - self.filled

    def _options(self) -> Any:
        return self.cells

    def cells_of(self, terrain: Any) -> Set:
        return self._terrain[terrain]

    def holding(self, value: Any) -> Set:
        return self.filled.where(lambda cell: self[cell] == value)

    def beside(self, some: Set) -> Set:
        bits = self.of.none.bits
        for step in self._axes:
            bits |= some.bits << step | some.bits >> step
        return Set(bits & self.cells.bits & ~some.bits, self.of)

    def line(self, cell: Any, columns: int, rows: int) -> Iterator[Any]:
        """The cells from the next one on, by such steps, to the edge of the map."""
        while cell := self.at(cell.column + columns, cell.row + rows):
            yield cell

    def fill(self, cells: Set, value: Any) -> None:
        for cell in cells:
            self[cell] = value

    def _anchors(self, number: int, free: Set, touching: Any) -> Set:
        fits, touches = free.bits | ~free.bits, self.of.none.bits
        for offset in self._game._outlines.items.at(number).offsets:
            fits &= free.bits >> offset
            touches |= (free if touching is None else touching).bits >> offset
        return Set(fits & touches, self.of)

    def sites(self, shape: Any, free: Set | None = None, touching: Set | None = None) -> Iterator[Any]:
        """Each way to lay a shape on `free` cells, by default the empty ones, so that it covers one of `touching`."""
        for number in range(shape.first, shape.stop):
            for anchor in self._anchors(number, self.free if free is None else free, touching):
                yield as_site(number << SITE_SHIFT | anchor)

    def has_site(self, shape: Any, free: Set | None = None, touching: Set | None = None) -> bool:
        return any(
            self._anchors(each, self.free if free is None else free, touching)
            for each in range(shape.first, shape.stop)
        )

    @inlined
    def covered(self, site: Any) -> Set:
        cells = self._game._outlines[site >> SITE_SHIFT].cells
        return Set(cells.bits << (site & MOST_CELLS - 1), self.of)

    def _notice_argument(self, cells: Set) -> None:
        """What lies around the cells that a move names, and how far that reaches."""
        game, around = self._game, self.beside(cells)
        note(game, f"free beside, in {self._name}", len(around - self.filled))
        note(game, f"region in {self._name}", len(self.region(cells, self.filled)))
        for cell in around & self.filled:
            note(game, f"beside, in {self._name}", self[cell])
        for word in self.terrain:
            if cells & self._terrain[word]:
                note(game, f"terrain of {self._name}", word)
        for step in self._axes:
            ahead = cells.first + step
            note(game, f"run in {self._name}", self._run(ahead, step) + self._run(cells.first - step, -step))

    def _run(self, number: int, step: int) -> int:
        """How many like cells follow each other from here."""
        length = 0
        while number + length * step in self.filled and self[number + length * step] == self[number]:
            length += 1
        return length

    def _arrange(self, cells: Mapping[Any, Any]) -> None:
        names = {repr(cell): cell for cell in self.cells}
        self.fill(self.filled, self._empty)
        for cell, value in cells.items():
            self[names[cell] if isinstance(cell, str) else cell] = value

    def __repr__(self) -> str:
        return repr({cell: self[cell] for cell in self.filled})

    def _facts(self, telling: Any) -> Iterator[tuple[str, Any]]:
        marks, item = self._read(), self.content.layout.item
        words = {cell: telling.in_brief(item, self[cell]) if self[cell] is not True else "X" for cell in self.filled}
        if not telling.draws:
            yield from ((repr(cell), words.get(cell, "empty")) for cell in self.cells)
            return
        shown = self.cells if self.bounded else self.filled | self.beside(self.filled or self.of.none | self.centre)
        words = {cell: words.get(cell) or marks[cell] or "." for cell in shown}
        width = max(map(len, words.values())) + 1
        width += width % 2 * self.hexes
        lefts = {cell: cell.column * width + cell.row * width // 2 * self.hexes for cell in shown}
        margin, lines = min(lefts.values()), dict[int, str]()
        for cell in shown:
            lines[cell.row] = lines.get(cell.row, "").ljust(lefts[cell] - margin) + words[cell]
        starts = {row: next(cell for cell in shown if cell.row == row) for row in lines}
        letters = "".join(repr(self.of.thing(each))[:-1].ljust(width) for each in sorted({c.column for c in shown}))
        rows = [f"{starts[row] if self.hexes else row + 1!s:>3}  {line}" for row, line in lines.items()]
        yield "", "".join(f"\n  {line}".rstrip() for line in [*[f"     {letters}"] * (not self.hexes), *rows])
