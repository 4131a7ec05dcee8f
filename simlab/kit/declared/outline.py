"""What a rulebook declares, read from its class, and the records that follow from it."""

import ast
import inspect
import linecache
from collections.abc import Iterable, Iterator
from functools import cached_property
from types import FunctionType
from typing import Annotated, Any, Literal, TypeGuard, get_args, get_origin, get_type_hints

import numpy as np

from simlab.config.schema import Model, section_of
from simlab.engine.records import ANY_STATE, F64, FLAG, I8, I16, I32, I64, NONE, array, log_record, record, state_record
from simlab.errors import BadInput, suggest
from simlab.kit.declared.pieces import bag_record, list_record
from simlab.kit.declared.rulebook import (
    CHOICE,
    MOVE,
    POINTS,
    Each,
    OneOf,
    Pool,
    Rows,
    Rulebook,
    Secret,
    ShortList,
    Zone,
)

CARDS, FACES, LEVELS, CHARACTERS = "cards", "faces", "levels", "characters"
SPARE = "_unseen"
"""Where hidden cards are mixed, in a game that has no deck."""
MOST_ITEMS, MOST_NAMED = 32, 64
"""Of a list in the config, and of the cards that the rules call by name."""
QUESTION = record(kind=I8, seat=I8, times=I8, optional=FLAG, about=I16, at_once=I8)
QUESTIONS_A_SEAT = 4
MOST_ANSWERS = 64
TAKEN_DIE, LEFT_DIE = 1, 2
_RESERVED = {*vars(Rulebook), *Rulebook.__annotations__, *(ANY_STATE.names or ()), "settings", "log", "asked"}
_CHANGING = ("deal", "give", "pour", "swap", "add", "roll", "take", "append", "pop", "remove", "clear")
_FIELDS = (
    "A field is a number, True or False, a list of those that keeps its length, kit.one_of(words), a kit.Zone of "
    "cards, a kit.Pool of dice, a kit.ShortList that grows, or kit.each(...) of one of these."
)


def bare(hint: Any) -> Any:
    """Without `Annotated` and `| None`."""
    return bare(get_args(hint)[0]) if get_origin(hint) is Annotated or type(None) in get_args(hint) else hint


def part_of(field: Any) -> Any:
    return field.part if isinstance(field, Each) else field


class Outline:
    def __init__(self, rulebook: type[Rulebook], seats: int) -> None:
        self.rulebook, self.seats = rulebook, seats
        bases = [base for base in reversed(rulebook.__mro__) if base not in Rulebook.__mro__]
        own = {name: each for base in bases for name, each in vars(base).items() if not name.startswith("__")}
        self.methods = {name: each for name, each in own.items() if isinstance(each, FunctionType)}
        self.tables = {name: each for name, each in own.items() if isinstance(each, Rows)}
        self.fields = {name: each for name, each in own.items() if name not in {*self.methods, *self.tables}}
        self.settings: type[Model] = get_type_hints(rulebook).get("settings", Model)
        self.kinds = [*self.with_role(MOVE), *self.with_role(CHOICE)]
        """Of move, by number. The number after them is a pass."""
        self.named: dict[str, str] = {}
        """The cards that the rules call by name, each with a place where they do. Translating fills this."""
        self.endings: list[str] = []
        self.indexed_by: dict[tuple[str, int], Any] = {}
        """The meaning of the index of a field's list, by how deep that lies. Translating fills this too."""
        self.seat_fields: set[str] = set()
        """Plain numbers that the rules use as a seat."""
        for name in own:
            if name in _RESERVED or (name in self.fields and (name[0] == "_" or hasattr(np.record, name))):
                raise self.slip(name, f"simlab has its own use for the name `{name}`. Choose another.")
        if not self.kinds:
            raise self.slip(rulebook.__name__, "The game has no moves. Put @kit.move on a method.")
        if not self.with_role(POINTS):
            raise self.slip(rulebook.__name__, "The game has no way to score. Put @kit.points on a method.")
        for name in get_type_hints(rulebook).keys() - {*own, *_RESERVED}:
            raise self.slip(name, f"`{name}` needs the value that it starts with, as in `{name} = 0`.")
        self._check_zones()
        if self.mixes and SPARE in self.mixes.values():
            self.fields[SPARE] = Zone(seen_by="nobody")

    def with_role(self, role: str) -> list[str]:
        return [name for name, method in self.methods.items() if getattr(method, "role", "") == role]

    def fields_of(self, kind: type) -> dict[str, Any]:
        return {name: part_of(field) for name, field in self.fields.items() if isinstance(part_of(field), kind)}

    def is_owned(self, name: str) -> bool:
        return isinstance(self.fields[name], Each)

    def table_of(self, row: Any) -> str:
        """Empty if `row` is the class of no table's rows."""
        return next((name for name, table in self.tables.items() if table.row is row), "")

    def most(self, table: str) -> int:
        return self.tables[table].most if table in self.tables else 0

    @property
    def unseen(self) -> list[str]:
        """The fields that hide something even from their owner, or have none."""
        zones = [name for name, zone in self.fields_of(Zone).items() if zone.seen_by == "nobody"]
        return [*zones, *(name for name in self.fields_of(Secret) if not self.is_owned(name))]

    @cached_property
    def mixes(self) -> dict[str, str]:
        """For each hidden zone, the unseen one in which its cards are mixed for a guess."""
        hidden = {name: zone for name, zone in self.fields_of(Zone).items() if zone.seen_by != "all"}
        apart = {zone.mixes_with for zone in hidden.values()}
        decks = [name for name, zone in hidden.items() if zone.seen_by == "nobody" and not self.is_owned(name)]
        common = next((name for name in decks if not hidden[name].mixes_with), SPARE)
        apart -= {common}
        return {name: name if name in apart else zone.mixes_with or common for name, zone in hidden.items()}

    @cached_property
    def words(self) -> list[str]:
        """Those that a `Literal` allows, in the config, a field or a method. The rules know each by its place here."""
        hints = [hint for name in self.methods for hint in self.hints_of(name).values()]
        hints += [field.hint for field in self.fields_of(OneOf).values()]
        for model in (self.settings, *(table.row for table in self.tables.values())):
            hints += _hints_in(model)
        return list(dict.fromkeys(word for hint in hints for word in _words_in(hint)))

    def hints_of(self, method: str) -> dict[str, Any]:
        return get_type_hints(self.methods[method], include_extras=True)

    @cached_property
    def state(self) -> np.dtype:
        seats, faces = self.seats, self.most(FACES) if self.fields_of(Pool) else 0
        log = log_record(seats, self.most(CARDS), faces, LEFT_DIE + 1, len(self.kinds) + 1)
        questions = array(QUESTION, QUESTIONS_A_SEAT * seats if self.with_role(CHOICE) else 1)
        log = record(**{name: log[name] for name in log.names or ()}, kept=FLAG, begun=FLAG)
        fields = {name: self.dtype_of(name, field) for name, field in self.fields.items()}
        fields |= {"turn": I16, "about": I16, "_waiting": I8, "_fresh": I8, "_over": FLAG, "asked": questions}
        if self.at_once:
            words = -(-dict(state_record(log, **fields).fields or ())["log"][1] // I64.itemsize)
            answers = array(record(seat=I64, move=I64), MOST_ANSWERS)
            fields |= {"_before": array(I64, words), "_answers": I16, "_followed": FLAG, "_answer": answers}
        return state_record(log, **fields)

    @cached_property
    def at_once(self) -> list[str]:
        """The choices that `ask_all` asks. One that uses up what its legality rests on is answered in the open."""
        calls = (node for tree in self.trees.values() for node in ast.walk(tree) if isinstance(node, ast.Call))
        given = [
            [*call.args, *(each.value for each in call.keywords)] for call in calls if _is_own(call.func, "ask_all")
        ]
        asked = [name for name in self.kinds if any(_is_own(node, name) for nodes in given for node in nodes)]
        return [name for name in asked if not self._rests_on_what_it_changes(name)]

    def _rests_on_what_it_changes(self, choice: str) -> bool:
        steps = self.trees[choice].body
        tests = {
            node.attr
            for node in self._reached(each for each in steps if "only_if" in ast.unparse(each))
            if _is_own(node)
        }
        changes = (node for node in self._reached(steps) if _changes_something(node))
        changed = {each.attr for node in changes for each in ast.walk(node) if _is_own(each)}
        return any(name in self.fields and not self.is_owned(name) for name in tests & changed)

    def _reached(self, steps: Iterable[ast.AST]) -> list[Any]:
        """Their nodes, and those of the methods that they call."""
        nodes, called = [node for step in steps for node in ast.walk(step)], set[str]()
        for node in nodes:
            if isinstance(node, ast.Call) and _is_own(node.func) and node.func.attr in self.trees.keys() - called:
                called.add(name := node.func.attr)
                nodes += ast.walk(self.trees[name])
        return nodes

    @cached_property
    def trees(self) -> dict[str, ast.FunctionDef]:
        codes = {name: method.__code__ for name, method in self.methods.items()}
        starts = {
            (file, min([each.lineno, *(mark.lineno for mark in each.decorator_list)])): each
            for file in {code.co_filename for code in codes.values()}
            for each in ast.walk(source_of(file))
            if isinstance(each, ast.FunctionDef)
        }
        return {name: starts[code.co_filename, code.co_firstlineno] for name, code in codes.items()}

    @cached_property
    def components(self) -> np.dtype:
        return record(
            settings=_record_of(self.settings),
            level=_record_of(self.tables[LEVELS].row if LEVELS in self.tables else Model),
            named=array(I16, MOST_NAMED),
            **{f"{name}_count": I16 for name in self.tables},
            **{f"{name}_rows": _record_of(table.row, table.most) for name, table in self.tables.items()},
        )

    def dtype_of(self, name: str, field: Any) -> np.dtype:
        if isinstance(field, Each) and not isinstance(field.part, Each):
            inner = self.dtype_of(name, field.part)
            return _array(inner, self.seats)
        if isinstance(field, list) and field and all(isinstance(part, int | float | list) for part in field):
            inner, *others = {self.dtype_of(name, part) for part in field}
            if not others:
                return _array(inner, len(field))
        if isinstance(field, Zone | Pool):
            return bag_record(self.most(CARDS if isinstance(field, Zone) else FACES))
        if isinstance(field, ShortList):
            return list_record(field.most)
        if type(field) not in (bool, int, float, Secret, OneOf):
            raise self.slip(name, f"`{name}` cannot be kept in a game's state. {_FIELDS}")
        return FLAG if isinstance(field, bool) else F64 if isinstance(field, float) else I16

    def slip(self, name: str, message: str) -> BadInput:
        """At the line of the class that declares `name`."""
        file = inspect.getfile(self.rulebook)
        nodes = ast.walk(source_of(file))
        found = next(each for each in nodes if isinstance(each, ast.ClassDef) and each.name == self.rulebook.__name__)
        lines = [
            step.lineno
            for step in found.body
            if name in (getattr(step, "name", ""), *(getattr(each, "id", "") for each in ast.iter_child_nodes(step)))
        ]
        return BadInput(f"{file}, line {[*lines, found.lineno][0]}: {message}")

    def _check_zones(self) -> None:
        zones = self.fields_of(Zone)
        for kind, table in ((Zone, CARDS), (Pool, FACES)):
            for name in self.fields_of(kind) if table not in self.tables else ():
                raise self.slip(name, f"A {kind.__name__} needs a table: add `{table} = kit.rows(YourRow)`.")
        for name in list(self.fields_of(Pool))[1:]:
            raise self.slip(name, "A game may have one Pool. Roll other dice with `self.roll(sides)`.")
        for name, zone in zones.items():
            decks = [each for each in zones if zones[each].seen_by == "nobody"]
            choices = {
                "seen_by": ["all", "nobody", *["owner"] * self.is_owned(name)],
                "start": [key for key, hint in columns_of(self.tables[CARDS].row).items() if bare(hint) is int],
                "refill": [each for each in zones if self.is_owned(name) or not self.is_owned(each)],
                "mixes_with": [each for each in decks if self.is_owned(name) or not self.is_owned(each)],
            }
            for option, allowed in choices.items():
                if (given := getattr(zone, option)) and given not in allowed:
                    raise self.slip(name, f"`{option}` cannot be {given!r} here. {suggest(given, allowed)}")


def _changes_something(node: ast.AST) -> bool:
    if isinstance(node, ast.Call):
        return getattr(node.func, "attr", "") in _CHANGING
    return isinstance(getattr(node, "ctx", None), ast.Store)


def _is_own(node: Any, name: str = "") -> TypeGuard[ast.Attribute]:
    """Whether it is `self.name`, or any attribute of `self`."""
    return isinstance(node, ast.Attribute) and ast.unparse(node.value) == "self" and name in ("", node.attr)


def _array(part: np.dtype, length: int) -> np.dtype:
    """Numba cannot put an array of flags in a record, so there they are small numbers."""
    return array(I8 if part == FLAG else part.base, length, *part.shape)


def source_of(file: str) -> ast.Module:
    linecache.checkcache(file)
    return ast.parse("".join(linecache.getlines(file)), file)


def columns_of(model: type[Model]) -> dict[str, Any]:
    """Those that the rules can read, which is all but free text."""
    return {name: field.annotation for name, field in model.model_fields.items() if _kept_as(field.annotation)}


def _kept_as(hint: Any) -> Any:
    hint = bare(hint)
    if isinstance(hint, type) and issubclass(hint, Model):
        return [_record_of(hint)]
    if get_origin(hint) is list:
        return [list_record(MOST_ITEMS)] if _kept_as(get_args(hint)[0]) == [I32] else []
    return {int: [I32], bool: [FLAG], float: [F64]}.get(int if get_origin(hint) is Literal else hint, [])


def _record_of(model: type[Model], rows: int = 0) -> np.dtype:
    """A table is kept by column, so that a sum over its rows reads one run of memory."""
    kinds = {f"{name}_": _kept_as(hint)[0] for name, hint in columns_of(model).items()} or {"_": I8}
    return record(**{name: _array(kind, rows) if rows else kind for name, kind in kinds.items()})


def _hints_in(model: type[Model]) -> Iterator[Any]:
    for name, field in model.model_fields.items():
        yield from _hints_in(section) if (section := section_of(model, name)) else [field.annotation]


def _words_in(hint: Any) -> Iterator[str]:
    for each in get_args(hint):
        yield from [each] if get_origin(hint) is Literal and isinstance(each, str) else _words_in(each)


def as_number(value: Any, words: list[str]) -> Any:
    return NONE if value is None else words.index(value) if isinstance(value, str) else value
