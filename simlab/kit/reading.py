"""What a rulebook declares, read from its class and from the words of its source."""

import ast
import inspect
from collections.abc import Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from types import FunctionType, SimpleNamespace
from typing import Any, get_type_hints

from simlab.config.schema import Level, Model
from simlab.engine.records import (
    ANY_STATE,
    MAX_SEATS,
)
from simlab.errors import BadInput
from simlab.kit import rulebook as marks
from simlab.kit.declarations import (
    Declaration,
    Record,
    declared_in,
    is_code,
)
from simlab.kit.lowering.source import is_kits, module_at
from simlab.kit.pieces.boards import Grid
from simlab.kit.primitives import Refusal
from simlab.kit.rulebook import Rulebook
from simlab.kit.tables import Rows

CARDS, LEVELS, CHARACTERS, PASS = "cards", "levels", "characters", "pass"
HEADER = [name for name in ANY_STATE.names or () if name[0] != "_"]
_RESERVED = {
    *HEADER,
    *("seat", "turn", "round", "seats", "rivals", "level", "about", "settings", "log"),
    *("end_turn", "end_round", "finish", "ask", "ask_all", "then"),
}
HOOKS = ("setup", "tiebreak", "to_beat")
"""Methods that simlab calls by their names."""


class Reading:
    def __init__(self, rulebook: type[Rulebook], players: range, options: dict[str, Any]) -> None:
        self.rulebook, self.seats, self.options = rulebook, min(max(players), MAX_SEATS), options
        self.is_shipped = rulebook.__module__.startswith("simlab.games.")
        self.teams, self.by_hand = options.get("teams", 0), options["by_hand"]
        self.declared = declared_in(rulebook, Rulebook)
        self.methods = {name: each for name, each in self.declared.items() if isinstance(each, FunctionType)}
        self.tables = {name: each for name, each in self.declared.items() if isinstance(each, Rows)}
        self.fields = {
            name: each for name, each in self.declared.items() if not is_code(each) and name not in self.tables
        }
        self.names = [name for name in (*dir(rulebook), *Rulebook.__annotations__, "settings") if name[0] != "_"]
        self.settings: type[Model] = get_type_hints(rulebook).get("settings", Model)
        self.place = self.line_of(rulebook.__name__)
        self._check_names()
        self._read_source()

    def line_of(self, name: str) -> tuple[str, int]:
        """Of the statement of the class that declares `name`."""
        owner = next((each for each in self.rulebook.__mro__ if name in vars(each)), self.rulebook)
        file = inspect.getfile(owner)
        classes = (each for each in ast.walk(module_at(file)) if isinstance(each, ast.ClassDef))
        found = next((each for each in classes if each.name == owner.__name__), SimpleNamespace(body=[], lineno=1))
        names = (
            (step, (getattr(step, "name", ""), *(getattr(each, "id", "") for each in ast.iter_child_nodes(step))))
            for step in found.body
        )
        return file, next((step.lineno for step, each in names if name in each), found.lineno)

    def slip(self, name: str, message: str) -> BadInput:
        return BadInput("{}, line {}: {}".format(*self.line_of(name), message))

    @contextmanager
    def _at(self, name: str) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            raise self.slip(name, str(refusal)) from None

    def with_role(self, *roles: str) -> list[str]:
        return [name for role in roles for name, each in self.methods.items() if getattr(each, "role", "") == role]

    def _check_names(self) -> None:
        for name in self.declared:
            if name in _RESERVED or (name[0] == "_" and (name in self.fields or hasattr(Rulebook, name))):
                raise self.slip(name, f"simlab has its own use for the name `{name}`. Choose another.")
        if not self.with_role(marks.MOVE, marks.EACH_ROUND):
            raise self.slip(self.rulebook.__name__, "The game has no moves. Put @kit.move on a method.")
        if not self.with_role(marks.POINTS):
            raise self.slip(self.rulebook.__name__, "The game has no way to score. Put @kit.points on a method.")
        if LEVELS in self.tables and not issubclass(self.tables[LEVELS].row, Level):
            raise self.slip(LEVELS, f"Write `class {self.tables[LEVELS].row.__name__}(kit.Level)` for these rows.")
        for name in get_type_hints(self.rulebook).keys() - {*self.declared, *_RESERVED, *Rulebook.__annotations__}:
            raise self.slip(name, f"`{name}` needs the value that it starts with, as in `{name} = 0`.")

    def _read_source(self) -> None:
        """The state must be laid out before the rules are lowered, so what they may use is judged by their words."""
        files = {inspect.getfile(each) for each in self.rulebook.__mro__ if each not in Rulebook.__mro__}
        homes = [each.__globals__ for each in self.methods.values()]
        used = {
            each
            for home in {id(each): each for each in homes}.values()
            for each in home.values()
            if isinstance(each, FunctionType)
        }
        files |= {each.__code__.co_filename for each in used if each.__module__.split(".")[:1] != ["typing"]}
        trees = [
            module_at(file)
            for file in sorted(files)
            if not is_kits(file)
            and "site-packages" not in file.removeprefix(self.place[0].rpartition("site-packages")[0] + "site-packages")
        ]
        nodes = [node for tree in trees for node in ast.walk(tree)]
        own = [each for each in nodes if isinstance(each, ast.Attribute) and getattr(each.value, "id", "") == "self"]
        shadowed = {id(each) for each in own if each.attr in self.declared}
        self.attributes = [each for each in nodes if isinstance(each, ast.Attribute) and id(each) not in shadowed]
        self.mentions = {each.attr for each in self.attributes}
        self.calls: list[Any] = [each for each in nodes if isinstance(each, ast.Call) and id(each.func) not in shadowed]
        self.each_round = next(iter(self.with_role(marks.EACH_ROUND)), None)
        self._check_methods(nodes)
        self.round_end = next(iter(self.with_role(marks.ROUND_END)), None)
        self.asks = bool(
            {"ask", "ask_all", "then"} & self.mentions or (self.with_role(marks.AUTOMA) and not self.each_round)
        )
        ends_at_once = any(each.arg == "now" for call in self._calls_of("finish") for each in call.keywords)
        self.waits = bool({"choose", "decide"} & self.mentions or self.each_round or ends_at_once)
        self.plain_order = not {"direction", "is_out"} & self.mentions
        self.names_the_start_player = "start_player" in self.mentions
        self.counts_rounds = bool({"end_turn", "end_round"} & self.mentions or self.each_round)
        self.sets_the_turn = any(each.attr == "turn" and isinstance(each.ctx, ast.Store) for each in self.attributes)
        if self.asks and self.each_round:
            raise self.slip(self.each_round, "Under @kit.each_round, ask with `self.decide` or `self.choose`.")
        grids = [each for each in _declarations_in(list(self.fields.values())) if isinstance(each, Grid)]
        self.row_length = 1 + max([0, *(each.columns for each in grids)])
        """A column to spare keeps a step sideways from reaching the next row."""
        self.cells = self.row_length * max([1, *(each.rows for each in grids)])

    def _check_methods(self, nodes: list[Any]) -> None:
        """Python lets a method hide a field of its name, and lets a misspelt `setup` go uncalled."""
        classes = {each.__name__ for each in self.rulebook.__mro__}
        for body in (each.body for each in nodes if isinstance(each, ast.ClassDef) and each.name in classes):
            fields = {getattr(each.targets[0], "id", "") for each in body if isinstance(each, ast.Assign)}
            for name in sorted(fields & {each.name for each in body if isinstance(each, ast.FunctionDef)}):
                raise self.slip(name, f"`{name}` is both a field and a method. Rename one of them.")
        named = {getattr(each, part, "") for each in nodes for part in ("attr", "id")}
        named |= {each.value for each in nodes if isinstance(each, ast.Constant)}
        asked = ("", marks.CHOICE, *(marks.MOVE, marks.AUTOMA) * bool(self.each_round))
        self.unused = [name for name in self.with_role(*asked) if name not in named and name not in HOOKS]
        for name in (each for each in self.with_role("") if each in self.unused):
            for hook in get_close_matches(name, [each for each in HOOKS if each not in self.methods], 1, 0.8):
                raise self.slip(name, f"Nothing calls `{name}`. Name it `{hook}`, and simlab will.")

    def _calls_of(self, *names: str) -> list[Any]:
        return [call for call in self.calls if getattr(call.func, "attr", "") in names]

    def _texts_given_to(self, method: str, keyword: str) -> list[str]:
        given = (
            [*call.args[:1], *(each.value for each in call.keywords if each.arg == keyword)]
            for call in self._calls_of(method)
        )
        nodes = sorted(
            (node for each in given for one in each for node in ast.walk(one)),
            key=lambda node: getattr(node, "lineno", 0),
        )
        return list(dict.fromkeys(node.value for node in nodes if isinstance(getattr(node, "value", None), str)))  # type: ignore[attr-defined]


def _declarations_in(declared: Any) -> Iterator[Any]:
    if isinstance(declared, list):
        for each in {id(each): each for each in declared}.values():
            yield from _declarations_in(each)
    elif isinstance(declared, Declaration):
        yield declared
        inner = declared_in(type(declared), Record) if isinstance(declared, Record) else vars(declared)
        yield from _declarations_in(list(inner.values()))
