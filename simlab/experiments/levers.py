"""The numbers of a config that a designer could move, each with the size of its step."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from simlab.config.config import Config, is_under
from simlab.config.effects import UNMODELLED
from simlab.config.layering import layers
from simlab.config.listing import values_of
from simlab.config.numbers import numbers_in, with_number
from simlab.engine.setup import LEVELS, OPTIONS, Setup, set_up
from simlab.errors import BadInput, plain

STEP = 0.2
"""A step is this share of the number, and for a whole number at least one."""
LONGEST_LIST = 8
"""The items of a longer list only move together."""
MARK = 987654321
"""Stands in for a number, to find the word after it."""
_SECTIONS = ("rulings", OPTIONS)
_LABELS = ("players", "number", "order", "round_cap", "target", "changes")
"""Columns whose numbers name, order or limit something, and have no size."""


@dataclass(frozen=True)
class Lever:
    cell: str
    """The key of the whole value."""
    place: int
    """Of the number within a list or a text, from 1. With 0, the whole value moves."""
    step: float = field(compare=False)

    @property
    def key(self) -> str:
        return f"{self.cell}.{self.place}" if self.place else self.cell

    def number(self, value: Any) -> Any:
        """Its part of the cell's value."""
        return (numbers_in(value) if isinstance(value, str) else value)[self.place - 1] if self.place else value

    def moved(self, value: Any, steps: float) -> Any:
        if isinstance(value, str):
            return with_number(value, str(self.place), self._added(self.number(value), steps))
        if isinstance(value, list):
            return [self._added(item, steps) if self.place in (0, at) else item for at, item in enumerate(value, 1)]
        return self._added(value, steps)

    def _added(self, number: float, steps: float) -> float:
        return round(number + steps * self.step) if isinstance(number, int) else round(number + steps * self.step, 4)


Moves = Mapping[Lever, float]
"""In steps, up or down."""


def levers_of(setup: Setup) -> list[Lever]:
    """Of the solo levels, only the one being played has any."""
    found: list[Lever] = []
    for key, value, declared in setup.base.entries():
        section, column = key.partition(".")[0], key.rpartition(".")[2]
        label = column in _LABELS or column.endswith("_order")
        if declared and not (label or of_another_level(key, setup) or section in _SECTIONS):
            found += _levers(key, value)
    return found


def of_another_level(key: str, setup: Setup) -> bool:
    own = setup.level and is_under(key, setup.base.key(LEVELS, setup.level))
    return LEVELS in setup.base.tables and is_under(key, LEVELS) and not own


def _levers(key: str, value: Any) -> Iterator[Lever]:
    if isinstance(value, str) and not value.casefold().startswith(UNMODELLED):
        yield from (Lever(key, place, _step(number)) for place, number in enumerate(numbers_in(value), 1))
    elif isinstance(value, list) and value and all(type(item) in (int, float) for item in value):
        if len(value) > 1:
            yield Lever(key, 0, _step(sorted(value, key=abs)[len(value) // 2]))
        if len(value) <= LONGEST_LIST:
            yield from (Lever(key, place, _step(item)) for place, item in enumerate(value, 1))
    elif type(value) in (int, float):
        yield Lever(key, 0, _step(value))


def _step(number: float) -> float:
    return max(round(abs(number) * STEP), 1) if isinstance(number, int) else abs(number) * STEP or STEP


def name_of(lever: Lever, config: Config) -> str:
    """In a designer's words: "Legatus's starting wood", or "seat 2's starting points"."""
    value, meaning = next((value, info.description or "") for key, value, info in config.entries() if key == lever.cell)
    *path, column = lever.cell.replace("_", " ").split(".")
    rows = {config.key(table, row): row for table, each in config.tables.items() for row in each}
    row = rows.get(lever.cell.rpartition(".")[0])
    starting, what, where = "start" in (*path, column), column, path * (row is None)
    if isinstance(value, str):
        marked = with_number(value, str(lever.place), MARK)
        if noun := re.search(rf"{MARK} +([^\W\d]+)", marked):
            what, where = noun[1], [*where, column]
    what = f"starting {what}" if starting and what != "start" else what
    where = [each for each in where if each != "start"]
    what += f" ({' '.join(where)})" * bool(where)
    what = what if row is None else f"{getattr(row, 'name', ' '.join(path))}'s {what}"
    if not isinstance(value, list):
        return what
    if "each seat" in meaning.lower() and row is None:
        return f"seat {lever.place}'s {what}" if lever.place else f"every seat's {what}"
    return f"number {lever.place} of {what}" if lever.place else f"all of {what}"


def rows_of(name: str, config: Config) -> list[str]:
    """The keys of the rows that bear a name, or give it as their owner's."""
    wanted, found = plain(name), []
    for table, rows in config.tables.items():
        columns = ("name", *(config.schema.tables[table].owner or ())[:1])
        own = (row for row in rows if wanted in (plain(str(getattr(row, each, ""))) for each in columns))
        found += [config.key(table, row) for row in own]
    return found


def cells_after(values: Mapping[str, Any], moves: Moves) -> dict[str, Any]:
    """The values that the moves change. Raises BadInput for a number below zero in a text."""
    cells: dict[str, Any] = {}
    for lever, steps in moves.items():
        try:
            cells[lever.cell] = lever.moved(cells.get(lever.cell, values[lever.cell]), steps)
        except ValueError as error:
            raise BadInput(f"{lever.cell}: {error}") from None
    return {key: value for key, value in cells.items() if value != values[key]}


def with_cells(config: Config, cells: Mapping[str, Any]) -> Config:
    def assign(draft: Any) -> None:
        for key, value in cells.items():
            draft.set(key, value, "a step")

    return layers.changed(config, [assign])


class Mover:
    """Sets a game up with some of its levers moved."""

    def __init__(self, setup: Setup) -> None:
        self.setup, self.values = setup, values_of(setup.base)

    def moved(self, moves: Moves) -> Setup:
        """Raises BadInput for values that the game refuses."""
        setup, config = self.setup, with_cells(self.setup.base, cells_after(self.values, moves))
        return set_up(setup.game, config, setup.players, setup.difficulty)

    def allows(self, moves: Moves) -> bool:
        try:
            self.moved(moves)
        except BadInput:
            return False
        return True
