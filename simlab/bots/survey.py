"""Finding a game's inputs by watching it: which numbers vary, which are sets of bits, and whose they are."""

import itertools
import re
from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from simlab.bots import inputs
from simlab.bots.glimpses import Glimpses, Ints, values_of
from simlab.bots.inputs import CELL, FLOAT, MARK, MASK, ONE, SIGNED, UNSIGNED, UNUSED
from simlab.bots.layout import Layout, Number, measure_names, numbers_of
from simlab.engine.records import I16, MAX_SEATS, NONE
from simlab.engine.setup import Setup

RARE = 0.01
"""With a guide, whose games are much like a learner's, a value that is seen less often than this gets no row."""
WIDEST = 128
"""A number with more values than this has only its size as an input."""
SPARSE = 2.2
"""A count changes in its lowest bits and a set anywhere: a set's changes are this much longer than their bits."""
OWNED = 0.25
"""How much more or less often than by chance the mover's part of an array changes, if it is the mover's own."""

Group = list[tuple[int, Number]]
"""Numbers that share their rows, each with its owner: the same number of every seat, or one of the table's."""


class _Input(NamedTuple):
    """What a row would stand for. An owned one takes a second row, for rivals."""

    owned: bool
    name: str
    value: int | None = None


class _Draft(NamedTuple):
    group: Group
    cell: Any
    size: _Input | None
    marks: list[tuple[_Input | None, _Input | None]]


def survey(setup: Setup, glimpses: Sequence[Glimpses], guided: bool) -> Layout:
    seen, names = Glimpses(*map(np.concatenate, zip(*glimpses, strict=True))), measure_names(setup)
    measures = seen.measures if len(seen.measures) else np.zeros((1, len(names)))
    spread = measures.std(axis=0) + 0.02 * np.abs(measures).max(axis=0)
    scale = np.where(np.ptp(measures, axis=0) > 0, ONE / np.maximum(spread, 1e-9), 0 if guided else ONE / 4)
    worth: dict[_Input, float] = defaultdict(float)
    drafts = [_draft(name, group, seen, guided, worth) for name, group in _groups(setup, seen).items()]
    rows, free = defaultdict[_Input | None, int](lambda: UNUSED), inputs.FIRST_FREE_ROW + len(names)
    for each in sorted(worth, key=lambda each: -worth[each]):
        if free + 2 <= inputs.MAX_ROWS and (worth[each] >= RARE or not guided):
            rows[each], free = free, free + 1 + each.owned
    return Layout(
        np.array(names),
        np.median(measures, axis=0).astype(np.float32),
        scale.astype(np.float32),
        np.array(setup.characters[: inputs.MAX_CHARACTERS], str),
        *_cells([draft for draft in drafts if draft], rows),
    )


def _groups(setup: Setup, seen: Glimpses) -> dict[str, Group]:
    state, most = setup.game.state, setup.game.players[-1]
    unused = values_of(Number("", dict(state.fields or ())["unused_bytes"][1], I16), seen.after).any()
    partly_copied = (state.names or ())[-2] if unused else None
    groups: dict[str, Group] = defaultdict(list)
    for name, numbers in itertools.groupby(numbers_of(state).values(), lambda each: re.split(r"[.\[]", each.path)[0]):
        field, offset = dict(state.fields or ())[name][:2]
        length = field.shape[0] if field.shape else 1
        if setup.game.derived:
            owned, numbers = name in setup.game.by_seat and most > 1, (each for each in numbers if _is_told(each))
        else:
            owned = length in (most, MAX_SEATS) and _follows_the_mover(seen, offset, field.itemsize // length, length)
        for number in numbers if name != partly_copied else ():
            seat = (number.offset - offset) * length // field.itemsize
            if not owned:
                groups[number.path].append((NONE, number))
            elif seat < most:
                groups[re.sub(r"\[\d+\]", "", number.path, count=1)].append((seat, number))
    return groups


def _is_told(number: Number) -> bool:
    """The kit's own bookkeeping starts with an underscore."""
    return "._" not in f".{number.path}"


def _follows_the_mover(seen: Glimpses, offset: int, size: int, length: int) -> bool:
    """Whether an array with a part for each seat is the seats' own. One that never changes is taken to be.

    Only a full table tells: at a smaller one, a game may keep an automatic player in a spare part.
    """
    players, place = seen.players.max(initial=1), slice(offset, offset + size * length)
    full = seen.players == players
    changed = (seen.before[full, place] != seen.after[full, place]).reshape(-1, length, size).any(axis=2)
    if players == 1 or changed[:, players:].any():
        return False
    telling = (changed.sum(axis=1) > 0) & (changed.sum(axis=1) < players)
    own = changed[telling, seen.mover[full][telling]].sum()
    return bool(abs(own - changed[telling].sum() / players) >= OWNED * telling.sum())


def _draft(name: str, group: Group, seen: Glimpses, guided: bool, worth: dict[_Input, float]) -> _Draft | None:
    """The inputs that a group could have. Each is added to `worth`, by how often it is not zero."""
    kind, owned, cell = group[0][1].kind, group[0][0] != NONE, np.zeros((), CELL)
    values = np.concatenate([values_of(each, seen.after)[seen.rests & (seat < seen.players)] for seat, each in group])
    distinct, counts = np.unique(values, return_counts=True)
    if not len(values) or (guided and (counts.max() > (1 - RARE) * len(values) or kind.kind == "f")):
        return None
    cell["usual"] = usual = int(distinct[counts.argmax()])
    if kind.kind in "iu" and _is_mask(group, values, seen):
        cell["kind"], flips = MASK, [((values ^ usual) >> bit & 1).mean() for bit in range(8 * kind.itemsize)]
        flips = flips[: max(np.flatnonzero(flips), default=0) + (1 if guided else 4)]
        worth |= {_Input(owned, name, bit): min(share, 1 - share) for bit, share in enumerate(flips)}
        return _Draft(group, cell, None, [(_Input(owned, name, bit), None) for bit in range(len(flips))])
    cell["kind"] = {"f": FLOAT, "i": SIGNED}.get(kind.kind, UNSIGNED)
    cell["scale"] = ONE / max(np.sqrt(np.mean((values.astype(float) - usual) ** 2)), 1.0)
    draft = _Draft(group, cell, _Input(owned, name), [])
    worth[_Input(owned, name)] = 2 - counts.max() / len(values)
    low, high = int(distinct[0]), int(distinct[-1])
    high += 0 if guided else 2 + (high - low) // 4  # good play reaches values that this play did not
    if kind.kind in "iu" and 1 < high - low < WIDEST:
        cell["low"], shares = low, dict(zip(distinct.tolist(), counts / len(values), strict=True))
        array = re.sub(r"\[\d+\]([^\[]*)$", r"[]\1", name)
        for value in range(low, high + 1):
            here = _Input(owned, name, value) if value != usual else None
            draft.marks.append((here, _Input(owned, array, value) if here and array != name else None))
            for each in filter(None, draft.marks[-1]):
                worth[each] += shares.get(value, 0.0)
    return draft


def _is_mask(group: Group, values: Ints, seen: Glimpses) -> bool:
    changes = np.concatenate([values_of(each, seen.before) ^ values_of(each, seen.after) for _, each in group])
    changes = changes[changes != 0].view(np.uint64) & np.uint64(2 ** (8 * group[0][1].kind.itemsize) - 1)
    span = int(values.max()) - int(values.min())
    if span > 1 << 24 or not len(changes):
        return span > 1 << 12
    return bool(np.frexp(changes.astype(float))[1].sum() >= SPARSE * np.bitwise_count(changes).sum())


def _cells(drafts: list[_Draft], rows: dict[_Input | None, int]) -> tuple[Any, Any, Any]:
    """The paths, cells and marks of the drafts that were given a row, as far as there is room."""
    paths: list[str] = []
    cells, marks = list[Any](), list[tuple[int, int]]()
    for group, cell, size, wanted in drafts:
        given = [(rows[here], rows[anywhere]) for here, anywhere in wanted]
        fits = len(cells) + len(group) <= inputs.MAX_CELLS and len(marks) + len(given) <= inputs.MAX_MARKS
        if fits and (rows[size] or np.any(given)):
            cell["row"], cell["first"], cell["span"] = rows[size], len(marks), len(given)
            marks += given
            for seat, number in group:
                cell["owner"] = seat
                paths.append(number.path)
                cells.append(cell.copy())
    return np.array(paths, str), np.array(cells, CELL), np.array(marks, MARK)
