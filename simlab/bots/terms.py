"""What a network knows a thing by: a few named terms, each with an amount. Each name has weights of its own.

A card's terms are its name and its columns, and never its row. So a table can be sorted, and a new card is judged by
what it does. A number's terms are the levels that it lies between, and its size at several scales.
"""

import hashlib
import json
import math
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from simlab.config.config import Config
from simlab.engine.inputs import Amount, Component, Meaning, Sort
from simlab.engine.records import F32, MAX_SEATS, U64
from simlab.engine.setup import LEVELS, OPTIONS, Setup
from simlab.errors import plain

NAME, COLUMN, SIZE = 0.6, 0.3, 0.6
"""The amounts of a thing's own term, of one of its columns, and of a number that fills a scale."""
KNOTS = np.array([0, 1, 2, 3, 4, 5, 6, *(size << shift for shift in range(1, 14) for size in (4, 6))])
SCALES = 4.0 ** np.arange(1, 8)
FAINT = 0.1
"""A number that fills less of a scale than this is left off it."""
Keys = NDArray[np.uint64]
Values = Mapping[str, Any]


class Terms(NamedTuple):
    """The last axis runs over one thing's terms, and is padded with amounts of zero."""

    keys: Keys
    amounts: NDArray[np.float32]

    def under(self, keys: Any) -> "Terms":
        """The same terms with other weights: those of a field, say."""
        mixed = (np.asarray(keys, U64)[..., None] * U64.type(0x9E3779B97F4A7C15)) ^ self.keys
        mixed = (mixed ^ (mixed >> U64.type(31))) * U64.type(0xBF58476D1CE4E5B9)
        return Terms(mixed ^ (mixed >> U64.type(29)), self.amounts)

    def times(self, amounts: Any) -> "Terms":
        return Terms(self.keys, self.amounts * np.asarray(amounts, F32)[..., None])

    def part(self, index: Any) -> "Terms":
        return Terms(self.keys[index], self.amounts[index])


class Described(NamedTuple):
    """The terms of each value of a meaning. The first value is NONE, or an amount's lowest level."""

    own: Terms
    """They tell it from every other."""
    shared: Terms
    """It has them in common with others."""

    @property
    def whole(self) -> Terms:
        return joined(self.own, self.shared)


@cache
def key_of(name: str) -> int:
    return int.from_bytes(hashlib.blake2b(name.encode(errors="replace"), digest_size=8).digest(), "little")


def terms_of(things: Sequence[Sequence[tuple[str, float]]]) -> Terms:
    shape = len(things), max([1, *map(len, things)])
    terms = Terms(np.zeros(shape, U64), np.zeros(shape, F32))
    for row, thing in enumerate(things):
        terms.keys[row, : len(thing)] = [key_of(name) for name, _ in thing]
        terms.amounts[row, : len(thing)] = [amount for _, amount in thing]
    return terms


def joined(*parts: Terms) -> Terms:
    shape = np.broadcast_shapes(*(array.shape[:-1] for part in parts for array in part))
    arrays = ([np.broadcast_to(each, (*shape, each.shape[-1])) for each in side] for side in zip(*parts, strict=True))
    return Terms(*(np.concatenate(side, axis=-1) for side in arrays))


def values_of(config: Config) -> dict[str, Any]:
    """By key, as JSON values. The levels and options are left out: one that is played has made its changes."""
    entries = {key: value for key, value, _ in config.entries() if not key.startswith((f"{LEVELS}.", f"{OPTIONS}."))}
    return dict(json.loads(json.dumps(entries, default=str)))


class Glossary:
    """The terms of one setup, for networks that first learnt the config whose values are `reference`."""

    def __init__(self, setup: Setup, reference: Values) -> None:
        self.setup, self.reference = setup, reference
        self._components: dict[Component, Described] = {}
        now, self._was = values_of(setup.config), self._by_row(reference)
        self._old_rows = self._renamed(self._by_row(now))
        old_names = {new.partition(".")[2]: old.partition(".")[2] for new, old in self._old_rows.items()}
        self.values: dict[str, Any] = {}
        """The config's, with each row that has been renamed under its old name."""
        for key, value in now.items():
            row, dot, column = key.rpartition(".")
            named = old_names.get(plain(value)) if isinstance(value, str) else None
            key = self._old_rows.get(row, row) + dot + column
            self.values[key] = reference[key] if named and plain(str(reference.get(key))) == named else value
        self._rows = self._by_row(self.values)

    @cached_property
    def changes(self) -> dict[str, Any]:
        return {key: value for key, value in self.values.items() if value != self.reference.get(key)}

    def table(self) -> Terms:
        """Of all that stays the same through a game. One training can thus tell its arms apart."""
        setup, was = self.setup, self.reference
        terms = [("always", 1.0), (f"{setup.players} players", 1.0)]
        # Levels that only move the score to beat are played alike.
        terms += [(f"level {setup.level.name}", NAME)] if setup.level and not setup.game.solo_dial else []
        share = 1 / math.sqrt(max(len(self.changes), 1))
        for key, value in sorted(self.changes.items()):
            terms.append((f"{key}={value}", share))
            if isinstance(value, int | float) and isinstance(was.get(key), int | float):
                terms.append((key, share * (value - was[key]) / (abs(value) + abs(was[key]))))
        return terms_of([terms])

    def of(self, meaning: Meaning) -> Described:
        if not isinstance(meaning, Component):
            return _described(meaning)
        if meaning not in self._components:
            config = self.setup.config
            rows = meaning.numbered(self.setup) if meaning.numbered else config.tables[meaning.table]
            keys = ["", *(config.key(self._table_of(row, meaning.table), row) if row else "" for row in rows)]
            keys = [self._old_rows.get(key, key) for key in keys]
            own = terms_of([list(self._names(key)) if key else [] for key in keys])
            shared = terms_of([[term for cell in self._rows[key].items() for term in _cell(*cell)] for key in keys])
            self._components[meaning] = Described(own, shared)
        return self._components[meaning]

    def _table_of(self, row: Any, usual: str) -> str:
        """One numbering may run through several tables."""
        tables = self.setup.config.schema.tables
        return next(name for name in (usual, *tables) if type(row) is tables[name].row)

    def _names(self, row: str) -> Iterator[tuple[str, float]]:
        """A card that has been changed has a second name. So has one that a changed setting is named after."""
        yield row, NAME
        words = {row, row.partition(".")[2]}
        changes = [each for each in self.changes.items() if words & {*each[0].split("."), each[0].rpartition(".")[0]}]
        if changes:
            yield f"{row} {sorted(changes)}", 1.0

    def _by_row(self, values: Values) -> defaultdict[str, dict[str, Any]]:
        rows = defaultdict[str, dict[str, Any]](dict)
        for key, value in values.items():
            row, _, column = key.rpartition(".")
            if "." in row and row.partition(".")[0] in self.setup.config.tables:
                rows[row][column] = value
        return rows

    def _renamed(self, now: Mapping[str, Values]) -> dict[str, str]:
        """A new row that is mostly the same as one that has gone, or has its name in a cell, is taken for it."""

        def likeness(cells: Values, old: str) -> float:
            same = sum(value == self._was[old].get(column) for column, value in cells.items()) / len(cells)
            return same + (old.partition(".")[2] in map(plain, map(str, cells.values()))) / 2

        pairs = [
            (-likeness(cells, old), new, old)
            for new, cells in now.items()
            if new not in self._was
            for old in self._was
            if old not in now and old.partition(".")[0] == new.partition(".")[0]
        ]
        found: dict[str, str] = {}
        for unlikeness, new, old in sorted(pairs):
            if unlikeness < -0.5 and new not in found and old not in found.values():
                found[new] = old
        return found


def _cell(column: str, value: Any) -> Iterator[tuple[str, float]]:
    """Text is read a clause at a time: `2 wood, 1 vp per road` is 2 of `wood` and 1 of `vp per road`."""
    if isinstance(value, int | float) and value:
        yield f"{column}={value}", COLUMN / 2
        yield column, COLUMN * value / (abs(value) + 4) * 3
    elif isinstance(value, list):
        yield from (term for each in value for term in _cell(column, str(each)))
    elif isinstance(value, str):
        for clause in filter(None, map(str.strip, re.split("[,;:/]", value.casefold()))):
            amount = min(int((re.findall(r"\d{1,4}", clause) or [1])[0]), 6)
            yield f"{column} {' '.join(re.sub(r'[0-9]+', '', clause).split())}", COLUMN * (amount + 1) / 2


@cache
def _described(meaning: Meaning) -> Described:
    if isinstance(meaning, Amount):
        return Described(*(terms_of([list(way(level)) for level in meaning.levels]) for way in (_between, _sizes)))
    labels = range(meaning.sorts if isinstance(meaning, Sort) else MAX_SEATS)
    return Described(terms_of([[], *([(f"is {label}", 1.0)] for label in labels)]), terms_of([[]] * (1 + len(labels))))


def _between(number: int) -> Iterator[tuple[str, float]]:
    """Zero has no term, so that an empty field costs nothing."""
    above = int(np.searchsorted(KNOTS, abs(number), side="right"))
    share = (abs(number) - KNOTS[above - 1]) / (KNOTS[above] - KNOTS[above - 1])
    for knot, amount in ((KNOTS[above - 1], 1 - share), (KNOTS[above], share)):
        yield f"near {np.sign(number) * knot}", NAME * amount * (knot > 0)


def _sizes(number: int) -> Iterator[tuple[str, float]]:
    """On the first scale that it does not fill, and the next. Those below it are full."""
    for scale in SCALES:
        if abs(number) / scale >= FAINT:
            yield f"of {scale}", SIZE * min(max(number / scale, -1), 1)
