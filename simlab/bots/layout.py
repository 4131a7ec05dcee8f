"""From a game's `Inputs` to the rows of its networks: where each is read from, and the terms that it is the sum of."""

import itertools
from collections.abc import Iterator
from functools import cache, cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from simlab.bots import reader as r
from simlab.bots.terms import Glossary, Keys, Terms, Values, joined, key_of, terms_of
from simlab.compiler.lanes import BLOCK
from simlab.config.config import is_under
from simlab.engine.inputs import (
    ANY_SIZE,
    FEW,
    MANY,
    SEAT,
    Amount,
    Argument,
    Bits,
    Component,
    Input,
    Inputs,
    Meaning,
    Notes,
    Seat,
    Sort,
)
from simlab.engine.records import (
    ANY_STATE,
    FIELD,
    FIELD_BITS,
    I32,
    I64,
    MAX_SEATS,
    NONE,
    U64,
    address_of,
    blank,
    blanks,
)
from simlab.engine.rules import address
from simlab.engine.setup import Setup

FINELY_READ, COARSELY_READ = 16, 512
"""The numbers of a longer array are read at fewer levels, to bound a network's size."""
SMALL_GAME = 24
"""Numbers that one seat reads, of its own and of the table's."""
COPY = 0.4
"""The amount of one copy of a component, in a sum of their columns."""


class Numbers(NamedTuple):
    """Some of the state's, in the shape of their array."""

    offsets: NDArray[np.int64]
    kind: np.dtype


def numbers_at(state: np.dtype, path: str) -> Numbers:
    field = whole = blanks(state, 1)
    for name in path.split("."):
        field = field[name]
    steps = np.indices(field.shape[1:], I64).T @ np.array(field.strides[1:], I64)
    return Numbers(field.ctypes.data - whole.ctypes.data + np.asarray(steps).T, field.dtype)


def paths_in(kind: np.dtype, path: str = "") -> Iterator[str]:
    """Of a game's own fields, down to those that are numbers or arrays of them."""
    if not kind.base.names:
        yield path
    for name in kind.base.names or ():
        if path or name not in (*(ANY_STATE.names or ()), "log"):
            yield from paths_in(kind.base[name], f"{path}.{name}".lstrip("."))


def inputs_of(setup: Setup) -> Inputs:
    """A game that declares none is read whole, each number by its size and by its bits."""
    game = setup.game
    if declared := getattr(game.module("inputs"), "INPUTS", None):
        return declared
    seats = {(max(game.players),), dict(game.state.fields or ())["log"][0]["counters"].shape[:1]}
    hidden = game.hidden or {}
    seers = {
        path: next((hidden[name] for name in hidden if is_under(path, name)), "all") for path in paths_in(game.state)
    }
    by_seat = [name for name in game.state.names or () if game.state[name].shape[:1] in seats]
    fields = [Input(path, ANY_SIZE, seen_by=seer) for path, seer in seers.items() if seer != "nobody"]
    return Inputs(fields, by_seat, paired=True, needs_guess=True, mixed="owner" in seers.values())


class Layout:
    """`reference` is the config that the networks first learnt. With `seats_alike`, no seat knows its own number."""

    def __init__(self, setup: Setup, reference: Values, seats_alike: bool) -> None:
        self.setup, self.inputs, self.glossary = setup, inputs_of(setup), Glossary(setup, reference)
        self.reader, self.rows, self.own_numbers = blank(r.READER), 0, 0
        self.mixed = self.inputs.mixed and setup.players > 1
        self._declared = hasattr(setup.game.module("inputs"), "INPUTS")
        self._blocks: list[tuple[Any, ...]] = []
        self._levels: dict[Any, tuple[int, int, int, int]] = {}
        self._levels_used = 0
        self._watched = np.zeros((2, MAX_SEATS, len(self.reader.cell_at)), bool)
        self._take(self.glossary.table())
        self._take(terms_of([[("head", 1.0)]]))
        self._take(terms_of([[(f"seat {seat}", 1.0 - seats_alike)] for seat in range(MAX_SEATS)]))
        self._take(terms_of([[(f"kind {kind}", 1.0)] for kind in range(r.KINDS)]))
        self._lay_out_state(seats_alike)
        self._lay_out_moves()
        self._lay_out_hints()
        counts, keys, amounts = map(np.concatenate, zip(*self._blocks, strict=True))
        self.starts: NDArray[np.int32] = np.concatenate([[0], counts.cumsum()]).astype(I32)
        """Where each row's terms begin."""
        self.keys: Keys = keys
        self.amounts: NDArray[np.float32] = amounts
        self._blocks.clear()

    @cached_property
    def is_small(self) -> bool:
        """Such a game is learnt almost exactly, so its bots can play for the win alone."""
        hides = self.mixed or hasattr(self.setup.game.module("rules"), "redeal")
        return self.own_numbers <= SMALL_GAME and not hides

    @cached_property
    def bluffs(self) -> bool:
        """Whether rivals hide things in a game so small that its equilibrium can be learnt."""
        return self.own_numbers <= SMALL_GAME and self.mixed

    def _take(self, terms: Terms) -> int:
        """Returns the first of the new rows."""
        keys, amounts = (each.reshape(-1, each.shape[-1]) for each in np.broadcast_arrays(*terms))
        kept = amounts != 0
        self._blocks.append((kept.sum(axis=1), keys[kept], amounts[kept]))
        self.rows += len(keys)
        return self.rows - len(keys)

    def _scale(self, meaning: Meaning, row: int) -> tuple[int, ...]:
        kind = meaning if isinstance(meaning, Amount | Seat) else self._values(meaning)
        if kind not in self._levels:
            low, levels, seat_step = _levels_of(kind, self.setup.players)
            self.reader.level[self._levels_used :][: len(levels)] = levels
            self._levels[kind] = self._levels_used - low, low, low + (seat_step or len(levels)) - 1, seat_step
            self._levels_used += len(levels)
        return row, *self._levels[kind]

    def _scale_for(self, meaning: Meaning, name: str) -> tuple[int, ...]:
        return self._scale(meaning, self._take(self.glossary.of(meaning).whole.under(key_of(name))))

    def _numbers(self, path: str, at: Any) -> tuple[Numbers, bool]:
        """With an axis of seats first, which has one place where the field has no owner."""
        offsets, kind = numbers_at(self.setup.game.state, path)
        owned = path.partition(".")[0] in (*self.inputs.by_seat, "character")
        return Numbers((offsets if owned else offsets[None])[:, at], kind), owned

    def _lay_out_state(self, seats_alike: bool) -> None:
        game, reader = self.setup.game, self.reader
        header = [Input("round_number"), Input("to_move", SEAT)]
        if self.setup.characters:
            table = next((name for name in game.schema.tables if self._names_in(name) == self.setup.characters), "")
            header.append(Input("character", Component(table) if table else Sort(len(self.setup.characters))))
        for each in (*header, *self.inputs.fields):
            for path in each.paths.split():
                if not (seats_alike and self.inputs.sealed and path == "turn"):
                    self._lay_out_field(path, each)
        masks = np.packbits(self._watched, axis=2, bitorder="little").view("<u4")
        for watch, mask in zip(reader.watch.reshape(-1), masks.reshape(2 * MAX_SEATS, -1), strict=True):
            blocks = np.flatnonzero(mask)
            watch["blocks"], watch["block"]["number"][: len(blocks)] = len(blocks), blocks
            watch["block"]["mask"][: len(blocks)] = mask[blocks]
        reader.read_bytes = BLOCK * (np.flatnonzero(masks.any(axis=(0, 1)))[-1] + 1)
        if self.inputs.sealed:
            reader.sealed = numbers_at(game.state, self.inputs.sealed).offsets.min()

    def _names_in(self, table: str) -> list[str]:
        return [getattr(row, "name", "") for row in self.setup.config.tables[table]]

    def _lay_out_field(self, path: str, field: Input) -> None:
        (offsets, kind), owned = self._numbers(path, field.at)
        if isinstance(field.over, Component):
            offsets = offsets[..., : self._values(field.over) - 1]
        # In a solo game the second place is the opponent's.
        offsets = offsets.reshape(len(offsets), -1)[: max(self.setup.players, 2)]
        offsets = offsets[:, : (r.MAX_CELLS - self.reader.cells) // len(offsets)]
        if not (places := offsets.shape[1]):
            return
        if field.value in (ANY_SIZE, MANY) and (places > FINELY_READ or kind.itemsize == 1):
            field = field._replace(value=FEW if places > COARSELY_READ or kind.kind == "b" else MANY)
        first, private = self.rows, field.seen_by != "all" and not field.total
        cells = self._cells("own", path, field, places, kind)
        if owned and not private:
            cells["rival_step"] = self.rows - first
            self._cells("rival", path, field, places, kind)
        self.own_numbers += places * (self._values(field.value.of) if isinstance(field.value, Bits) else 1)
        for owner, own in enumerate(offsets):
            self._watch(cells, own, kind, owner if owned else NONE, private, field.value)

    def _values(self, meaning: Meaning) -> int:
        return len(self.glossary.of(meaning).own.keys)

    def _cells(self, side: str, path: str, field: Input, places: int, kind: np.dtype) -> Any:
        """Takes the rows for one side's numbers. A number that the game has not declared may be a mask."""
        cells, name, width = np.zeros(places, r.CELL), f"{side} {path} {field.at}", 8 * kind.itemsize
        cells["number"], bits = _number(0, kind), field.value.of if isinstance(field.value, Bits) else None
        if not isinstance(field.value, Bits):
            cells["scale"] = self._scale(field.value, self._take(self._terms(name, side, field, field.value, places)))
            cells["scale"]["row"] += np.arange(places) * self._values(field.value) * (field.over != "any order")
            bits = (
                Sort(width)
                if not self._declared and kind.kind in "iu" and width > 8 and places <= FINELY_READ
                else None
            )
        if bits:
            terms = self.glossary.of(bits).whole.part(slice(1, 1 + width))
            cells["bit_row"] = self._take(terms.under(_keys(f"{name} bit", places)[:, None]))
            cells["bit_row"] += np.arange(places) * len(terms.keys)
            cells["bits"] = np.array((1 << len(terms.keys)) - 1, U64).view(I64)
        return cells

    def _terms(self, name: str, side: str, field: Input, meaning: Meaning, places: int) -> Terms:
        """By place, and then by value. A value has terms for its own place, and fainter ones for any place."""
        value = self.glossary.of(meaning)
        if not isinstance(field.over, Component):
            if places == 1 or field.over == "any order":
                return value.whole.under(key_of(name))
            here, anywhere = (value.whole, value.own) if isinstance(meaning, Amount) else (value.own, value.whole)
            return joined(here.under(_keys(name, places)[:, None]), anywhere.under(key_of(name)).times(0.5))
        index, count = self.glossary.of(field.over), min(places, self._values(field.over) - 1)
        lists = _keys(name, -(-places // count)).repeat(count)[:places, None]
        things, parts = (1 + np.arange(places) % count, None), []
        if field.seen_by == "all" or (field.seen_by, side) == ("owner", "own"):
            names = index.own.part(things).under(lists).keys[..., 0]
            parts += [value.whole.under(names), value.own.under(lists).times(0.5)]
        if isinstance(meaning, Amount):
            copies = np.array(meaning.levels)
            if field.total:
                parts.append(index.whole.part(things).under(key_of(f"{side} {field.total}")).times(COPY * copies))
            else:
                parts.append(index.shared.part(things).under(lists).times(COPY * (4 * copies / (abs(copies) + 3))))
        return joined(*parts)

    def _watch(self, cells: Any, offsets: Any, kind: np.dtype, owner: int, private: bool, value: Any) -> None:
        reader, first = self.reader, int(self.reader.cells)
        reader.cells += len(cells)
        stored = reader.cell[first : reader.cells]
        stored[:], stored["number"]["offset"], stored["owner"] = cells, offsets, owner
        spots = offsets[:, None] + np.arange(kind.itemsize)
        reader.cell_at[spots] = first + np.arange(len(cells))[:, None]
        if not isinstance(value, Amount | Bits) and kind.kind == "i":
            reader.blank["byte"][spots] = 0xFF  # NONE
        for network, seat in itertools.product((r.POLICY, r.VALUE), range(MAX_SEATS)):
            rivals_count = not private and (network == r.VALUE or self.inputs.rivals_sway)
            self._watched[network, seat, spots] = owner in (NONE, seat) or rivals_count

    def _lay_out_moves(self) -> None:
        if self.inputs.paired:
            self.reader.hashed_row = self._take(self.glossary.of(Sort(r.HASHED)).own.part(slice(1, None)))
        for number, arguments in self.inputs.arguments.items():
            kind = self.reader.kind[number % r.KINDS]
            kind["parts"] = min(len(arguments), r.MAX_PARTS)
            for index, argument in enumerate(arguments[: r.MAX_PARTS]):
                kind["part"][index] = self._part(number, argument)

    def _part(self, kind: int, argument: Argument) -> tuple[Any, ...]:
        place, value, holds, at, bits = argument
        scale = self._scale_for(value, f"move {kind} {place} {holds} {at}")
        bits = bits or (FIELD_BITS * (1 + place), FIELD, 0)
        if not holds:
            return _number(0, I64), scale, *bits, 0, 0, 0
        (offsets, held), owned = self._numbers(holds, at)
        if offsets.ndim == 1:  # the move names a seat
            offsets, owned = offsets[None], False
        step = offsets[0, -1] - offsets[0, 0]
        last, seats = offsets.shape[1] - 1, max(len(offsets) - 1, 1)
        seat_step = owned * (offsets[-1, 0] - offsets[0, 0]) // seats
        return _number(offsets[0, 0], held), scale, *bits, last, step // max(last, 1) or 1, seat_step

    def _lay_out_hints(self) -> None:
        game, reader = self.setup.game, self.reader
        both, own, hints = (game.state, self.setup.components.dtype), game.module("inputs"), game.module("features")
        features = hints.FEATURES.names if hasattr(hints, "features") else ()
        for index, name in enumerate(("points", "lead", "lead over the best", *game.score_sources)):
            reader.measure[index] = self._scale_for(
                ANY_SIZE if index < r.FIRST_SOURCE or game.folder else MANY, f"score {index} {name}"
            )
        for index, name in enumerate(features, r.FIRST_FEATURE):
            reader.measure[index] = self._scale_for(ANY_SIZE, f"feature {name}")
        for index, (value, ways) in enumerate(self.inputs.aspects):
            terms = self.glossary.of(value)
            own_terms = terms.whole.under(_keys(f"aspect {index}", ways)[:, None])
            every_way = [terms.whole.under(key_of(f"aspect {index}")).times(0.5)] * (ways > 1)
            reader.aspect[index] = self._take(joined(own_terms, *every_way)), len(terms.own.keys)
        with game.blamed():
            if features:
                reader.features = address(hints.features, *both, int, hints.FEATURES, None)
                reader.feature_count = len(features)
            for name in {"note_position", "note_move"} & vars(own).keys():
                reader[name] = address(getattr(own, name), *both, int, Notes, None)

    def install(self, desk: Any) -> None:
        desk["reader"], desk["come"]["aspect"] = address_of(self.reader), self.reader.aspect


def _keys(name: str, count: int) -> Keys:
    return U64.type(key_of(name)) + np.arange(1, count + 1, dtype=U64)


def _number(offset: int, kind: np.dtype) -> tuple[int, int, bool, int]:
    width = 8 * kind.itemsize
    return offset, 64 - width, kind.kind == "f", (1 << width) - 1 if kind.kind in "ub" and width < 64 else -1


@cache
def _levels_of(kind: Amount | Seat | int, players: int) -> tuple[int, NDArray[np.int64], int]:
    """The lowest value, the level of each from there on, and how far apart the seats' own lists of those lie."""
    if isinstance(kind, Amount):
        values = np.arange(kind.levels[0], kind.levels[-1] + 1)
        return kind.levels[0], np.searchsorted(kind.levels, values, side="right") - 1, 0
    if isinstance(kind, int):
        return NONE, np.arange(kind), 0
    seats = np.arange(NONE, MAX_SEATS + 1)
    counted = (1 + (seats - np.arange(MAX_SEATS)[:, None]) % players) * ((seats >= 0) & (seats < players))
    return NONE, counted.ravel(), len(seats)
