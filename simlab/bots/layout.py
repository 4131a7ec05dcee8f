"""A network's inputs by name, so that it outlives a change to the order of a game's fields, features or characters."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from simlab.bots.inputs import CHARACTER, FIRST_FREE_ROW, FLOAT_GRAIN, STANDINGS
from simlab.compiler.lanes import BLOCK
from simlab.engine.records import ANY_STATE, U8
from simlab.engine.setup import Setup


class Number(NamedTuple):
    """One of the state's. Its path reads as a kernel would write it: `sheet[2].stored[0]`."""

    path: str
    offset: int
    kind: np.dtype


@dataclass(frozen=True)
class Layout:
    measures: NDArray[np.str_]
    centre: NDArray[np.float32]
    scale: NDArray[np.float32]
    characters: NDArray[np.str_]
    paths: NDArray[np.str_]
    cells: Any
    marks: Any

    @property
    def first_cell_row(self) -> int:
        return FIRST_FREE_ROW + len(self.measures)

    @property
    def named_rows(self) -> NDArray[np.int16]:
        return np.concatenate([self.cells["row"], self.marks["here"], self.marks["anywhere"]])

    @property
    def rows(self) -> int:
        """The last row that is named may have a rival's after it."""
        return max(self.first_cell_row, int(self.named_rows.max(initial=0)) + 2)

    def install(self, reader: Any, setup: Setup) -> None:
        """What the game no longer has is left out, and what is new to it is not seen."""
        known = {name: index for index, name in enumerate(self.measures.tolist())}
        for index, name in enumerate(measure_names(setup)):
            if name in known:
                reader.measure_row[index] = FIRST_FREE_ROW + known[name]
                reader.centre[index], reader.scale[index] = self.centre[known[name]], self.scale[known[name]]
        old, new = self.characters.tolist(), setup.characters
        for index, name in enumerate(new[: len(reader.character_row)]):
            renamed = index < len(old) and old[index] not in new
            if name in old or renamed:
                reader.character_row[index] = CHARACTER + (old.index(name) if name in old else index)
        reader.mark[: len(self.marks)] = self.marks
        self._install_cells(reader, numbers_of(setup.game.state))

    def _install_cells(self, reader: Any, numbers: dict[str, Number]) -> None:
        usual, cells, cell_at = reader.usual["byte"], np.asarray(reader.cell), reader.cell_at
        cells[: len(self.cells)], watched = self.cells, np.zeros(len(cell_at), bool)
        for index, (path, value) in enumerate(zip(self.paths.tolist(), self.cells["usual"].tolist(), strict=True)):
            if path in numbers:
                _, offset, kind = numbers[path]
                place = slice(offset, offset + kind.itemsize)
                cells["offset"][index], cells["bits"][index] = offset, 8 * kind.itemsize
                usual[place] = np.array([value / FLOAT_GRAIN if kind.kind == "f" else value]).astype(kind).view(U8)
                cell_at[place], watched[place] = index, True
        reader.watched[:] = np.packbits(watched, bitorder="little").view(f"<u{BLOCK // 8}")
        reader.blocks = np.flatnonzero(reader.watched).max(initial=-1) + 1


def measure_names(setup: Setup) -> list[str]:
    features = setup.game.module("features").FEATURES.names
    return [*STANDINGS, *(f"own {name}" for name in features), *(f"rivals' {name}" for name in features)]


@cache
def numbers_of(state: np.dtype) -> dict[str, Number]:
    """Every number of a game's own fields, by its path."""
    own = {name: field for name, field in (state.fields or {}).items() if name not in (*(ANY_STATE.names or ()), "log")}
    return {number.path: number for name, field in own.items() for number in _numbers_in(name, field[0], field[1])}


def _numbers_in(path: str, kind: np.dtype, offset: int) -> Iterator[Number]:
    if kind.shape:
        for count, index in enumerate(itertools.product(*map(range, kind.shape))):
            inner = "".join(f"[{each}]" for each in index)
            yield from _numbers_in(path + inner, kind.base, offset + count * kind.base.itemsize)
    elif kind.fields:
        for name, field in kind.fields.items():
            yield from _numbers_in(f"{path}.{name}", field[0], offset + field[1])
    elif kind.kind in "biuf":
        yield Number(path, offset, kind)
