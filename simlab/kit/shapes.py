"""Shapes made of squares, and where they fit. An area is an int with bit `row * ROW + column` for each square."""

import itertools
import re
from collections.abc import Iterable

ROW = 16
"""Squares to a row of an area or a Board. Keep the last column off the map, so that no shape wraps round."""
MAX_SHAPE_SQUARES = 9
STEPS = ((0, 1), (1, 0), (0, -1), (-1, 0))

Shape = frozenset[tuple[int, int]]


def parse_grid(text: str) -> list[list[str]]:
    """A map's squares, row by row. A line that starts with `//` is a comment."""
    rows = [line.split() for line in text.splitlines() if line.strip() and not line.lstrip().startswith("//")]
    if not rows or len(rows) > ROW or max(map(len, rows)) >= ROW:
        raise ValueError(f"A map has 1 to {ROW} rows of up to {ROW - 1} squares, with spaces between the squares.")
    return rows


def square_name(square: int, width: int = ROW) -> str:
    """Column letter and row number, from a1 at the top left."""
    return f"{chr(ord('a') + square % width)}{square // width + 1}"


def parse_shape(text: str) -> Shape:
    """Rows of `#` and `.`, parted by `/`."""
    if not re.fullmatch(r"[#xX./ ]{1,60}", text):
        raise ValueError("Draw a shape with # for its squares, . for gaps and / between rows, as in #./##.")
    rows = text.replace(" ", "").split("/")
    shape = frozenset((r, c) for r, row in enumerate(rows) for c, mark in enumerate(row) if mark != ".")
    if not 1 <= len(shape) <= MAX_SHAPE_SQUARES or not connected(shape):
        raise ValueError(f"A shape is 1 to {MAX_SHAPE_SQUARES} squares joined by their edges.")
    return cornered(shape)


def orientations(shape: Shape) -> list[Shape]:
    """Every distinct rotation and reflection."""
    found = set()
    for down, across in itertools.product((1, -1), repeat=2):
        found.add(cornered((r * down, c * across) for r, c in shape))
        found.add(cornered((c * across, r * down) for r, c in shape))
    return sorted(found, key=sorted)


def parts(shape: Shape, size: int) -> list[Shape]:
    """Every orientation of every joined part of `shape` with `size` squares."""
    subsets = (frozenset(subset) for subset in itertools.combinations(shape, size))
    return sorted({each for subset in subsets if connected(subset) for each in orientations(subset)}, key=sorted)


def offsets(shape: Shape) -> list[int]:
    return sorted(r * ROW + c for r, c in shape)


def anchors_within(shape: Shape, area: int) -> int:
    anchors = (1 << ROW * ROW) - 1
    for offset in offsets(shape):
        anchors &= area >> offset
    return anchors


def anchors_touching(shape: Shape, area: int) -> int:
    anchors = 0
    for offset in offsets(shape):
        anchors |= area >> offset
    return anchors


def cornered(squares: Iterable[tuple[int, int]]) -> Shape:
    squares = list(squares)
    top, left = min(r for r, _ in squares), min(c for _, c in squares)
    return frozenset((r - top, c - left) for r, c in squares)


def connected(shape: Shape) -> bool:
    reached = set(sorted(shape)[:1])
    for _ in shape:
        reached |= {(r + down, c + across) for r, c in reached for down, across in STEPS} & shape
    return reached == shape
