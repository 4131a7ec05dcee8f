"""Shapes made of squares. The config keeps every way that each can lie, and a site is one of those at one cell."""

import itertools
import re
from collections.abc import Iterable, Mapping
from typing import Annotated, Any

from simlab.config.schema import checked_by
from simlab.kit.declarations import Cell, Piece, Record, set_of, trusted
from simlab.kit.pieces.lists import ShortList

MOST_SQUARES, MOST_OUTLINES, SITE_SHIFT = 9, 1536, 12
STEPS = ((0, 1), (1, 0), (0, -1), (-1, 0))
Squares = frozenset[tuple[int, int]]
"""Each a row and a column."""


def parse_shape(text: str) -> Squares:
    """Rows of `#` and `.`, parted by `/`."""
    if not re.fullmatch(r"[#xX./ ]{1,60}", text):
        raise ValueError("Draw a shape with # for its squares, . for gaps and / between rows, as in #./##.")
    rows = text.replace(" ", "").split("/")
    shape = frozenset((r, c) for r, row in enumerate(rows) for c, mark in enumerate(row) if mark != ".")
    if not 1 <= len(shape) <= MOST_SQUARES or not connected(shape):
        raise ValueError(f"A shape is 1 to {MOST_SQUARES} squares joined by their edges.")
    return cornered(shape)


def orientations(shape: Squares) -> list[Squares]:
    """Every distinct rotation and reflection."""
    found = set()
    for down, across in itertools.product((1, -1), repeat=2):
        found.add(cornered((r * down, c * across) for r, c in shape))
        found.add(cornered((c * across, r * down) for r, c in shape))
    return sorted(found, key=sorted)


def cornered(squares: Iterable[tuple[int, int]]) -> Squares:
    squares = list(squares)
    top, left = min(r for r, _ in squares), min(c for _, c in squares)
    return frozenset((r - top, c - left) for r, c in squares)


def connected(shape: Squares) -> bool:
    reached = set(sorted(shape)[:1])
    for _ in shape:
        reached |= {(r + down, c + across) for r, c in reached for down, across in STEPS} & shape
    return reached == shape


class Outline(Record):
    """One way for a shape to lie, with its top left corner on the first cell."""

    cells = set_of(Cell)
    offsets = ShortList(MOST_SQUARES)


class Outlines(Piece):
    """A shape, as its run of the config's outlines. It is given as text, or as a list of the ways that it may lie."""

    first: int
    stop: int

    def _parts(self, outline: Any) -> Mapping[str, Any]:
        outline.has_shapes = True
        return {"first": trusted("h"), "stop": trusted("h")}

    def _arrange(self, shape: Any) -> None:
        outlines, length, size = self._game._outlines, self._outline.row_length, self._outline.domain(Cell).size
        self.first = len(outlines)
        for way in orientations(parse_shape(shape)) if isinstance(shape, str) else shape:
            offsets = sorted(row * length + column for row, column in way)
            if offsets[-1] < size and all(column < length - 1 for _, column in way):
                outlines.append({"cells": offsets, "offsets": offsets})
        self.stop = len(outlines)


Shape: Any = Annotated[str, checked_by(parse_shape), Outlines()]
"""The type of a column whose cells read like `#./##`."""
