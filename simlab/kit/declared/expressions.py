"""A rule's expressions, rewritten as a kernel's. `self` is the state, `_config` the components, `_chance` the luck."""

import ast
import builtins
import math
from functools import reduce
from types import ModuleType
from typing import Any

from simlab.errors import BadInput, suggest
from simlab.kit.declared import advice
from simlab.kit.declared.meanings import (
    CARD,
    FRACTION,
    NOTHING,
    NUMBER,
    TRUTH,
    Array,
    Bag,
    Items,
    RowOf,
    Section,
    Span,
    Value,
    Word,
    is_scalar,
    item_of,
    of_field,
    of_hint,
)
from simlab.kit.declared.outline import CARDS, CHARACTERS, LEVELS, MOST_NAMED, Outline, columns_of
from simlab.kit.declared.rulebook import SEAT

SEATED, CHANGES, DRAWS, DEALS, ROLLS = "seated", "changes", "draws", "deals", "rolls"
"""What a method may do: ask who is moving, change the state, and draw on chance by dealing or by rolling."""


class Expressions:
    def __init__(self, outline: Outline, function: Any) -> None:
        self.outline, self.function = outline, function
        self.locals: dict[str, Any] = {}
        self.does: dict[str, int] = {}
        """Each with the first line that does it."""

    def call(self, node: ast.Call) -> Value:
        raise NotImplementedError

    def piece(self, meaning: Any, method: str) -> str:
        """The name of the kernel for a method of a zone, a pool or a list."""
        raise NotImplementedError

    def place(self, node: Any) -> str:
        return f"{self.function.__code__.co_filename}, line {node.lineno}"

    def slip(self, node: Any, message: str) -> BadInput:
        return BadInput(f"{self.place(node)}: {message}")

    def value(self, node: ast.expr, wanted: Any = None) -> Value:
        """`wanted` is what a piece of text would have to stand for here."""
        match node:
            case ast.Constant(str() as text):
                return self._text(node, text, wanted)
            case ast.Constant(int() | float() as number):
                return Value(repr(number), of_hint(type(number), self.outline))
            case ast.Constant(None):
                raise self.slip(node, advice.NO_VALUE)
            case ast.Name(name) if name in self.locals:
                return Value(name, self.locals[name])
            case ast.Name() | ast.Attribute() if self.is_outside(node):
                return self._constant(node, wanted)
            case ast.Attribute(ast.Name("self"), name):
                return self._own(node, name)
            case ast.Attribute(owner, name):
                return self._column(node, self.value(owner), name)
            case ast.Subscript(whole, index):
                return self._part(node, self.value(whole), index)
            case ast.Call():
                return self.call(node)
            case ast.Compare(left, signs, rights):
                tests = map(self._compared, [left, *rights], signs, rights)
                return Value(f"({' and '.join(tests)})", TRUTH) if len(signs) == 1 else self._chain(node, tests)
            case ast.BoolOp(sign, parts):
                joined = f" {'and' if isinstance(sign, ast.And) else 'or'} ".join(map(self.test, parts))
                return Value(f"({joined})", NUMBER)
            case ast.UnaryOp(ast.Not(), operand):
                return Value(f"(not {self.test(operand)})", TRUTH)
            case ast.UnaryOp(sign, operand):
                return self._arithmetic(ast.UnaryOp(sign, ast.Name("a")), self.number(operand))
            case ast.BinOp(left, sign, right):
                form = ast.BinOp(ast.Name("a"), sign, ast.Name("b"))
                return self._arithmetic(form, self.number(left), self.number(right))
            case ast.IfExp(test, one, other):
                yes, no = self.value(one, wanted), self.value(other, wanted)
                meaning = yes.meaning if yes.meaning == no.meaning else _wider(yes, no)
                return Value(f"({yes.code} if {self.test(test)} else {no.code})", meaning)
            case ast.Tuple(items) if items:
                values = [self.value(item, wanted) for item in items]
                return Value(f"({', '.join(each.code for each in values)},)", Span(values[0].meaning))
        raise self.slip(node, advice.on_syntax(node))

    def number(self, node: ast.expr, wanted: Any = None) -> Value:
        found = self.value(node, wanted)
        if found.meaning == NOTHING:
            raise self.slip(node, f"`{ast.unparse(node)}` gives nothing back.")
        if not is_scalar(found.meaning):
            remedy = "Add [self.seat], or another index." if isinstance(found.meaning, Array) else "Did you mean len()?"
            raise self.slip(node, f"`{ast.unparse(node)}` is not one number. {remedy}")
        if found.meaning == FRACTION and wanted not in (None, FRACTION):
            raise self.slip(node, advice.FRACTION)
        return found

    def test(self, node: ast.expr) -> str:
        found = self.value(node)
        if isinstance(found.meaning, Bag | Items):
            return f"({found.code}.total > 0)"
        if isinstance(found.meaning, RowOf | Word):
            raise self.slip(
                node, f"`{ast.unparse(node)}` is neither true nor false. Compare it, as with `!= kit.NONE`."
            )
        return found.code if is_scalar(found.meaning) else self.number(node).code

    def collection(self, node: ast.expr, wanted: Any = None) -> Value:
        found = self.value(
            ast.copy_location(ast.Tuple(node.elts), node) if isinstance(node, ast.List) else node, wanted
        )
        if item_of(found.meaning) is None:
            raise self.slip(node, f"`{ast.unparse(node)}` holds no things. To count up to a number, use range().")
        return found

    def is_outside(self, node: ast.expr) -> bool:
        """Whether it is a name of the file, or of a module."""
        if isinstance(node, ast.Attribute):
            return self.is_outside(node.value)
        return isinstance(node, ast.Name) and node.id not in (*self.locals, "self")

    def outside(self, node: Any) -> Any:
        names = vars(builtins) | self.function.__globals__
        first, *rest = ast.unparse(node).split(".")
        if first not in names:
            own = f"Did you mean `self.{first}`?" if first in self.own_names() else ""
            raise self.slip(node, f"`{first}` has no value here. {own or suggest(first, self.locals)}")
        try:
            return reduce(getattr, rest, names[first])
        except AttributeError as error:
            raise self.slip(node, f"{error}.") from None

    def own_names(self) -> list[str]:
        outline = self.outline
        return [name for name in (*dir(outline.rulebook), *self._built_in(), "settings") if name[0] != "_"]

    def _constant(self, node: ast.expr, wanted: Any) -> Value:
        found = self.outside(node)
        items = found if isinstance(found, tuple) else [found]
        if isinstance(found, range):
            return Value(repr(found), Span())
        if all(isinstance(each, str) or (isinstance(each, int | float) and math.isfinite(each)) for each in items):
            written = [ast.copy_location(ast.Constant(each), node) for each in items]
            return self.value(ast.copy_location(ast.Tuple(written), node) if items is found else written[0], wanted)  # type: ignore[arg-type]
        name = found.__name__ if isinstance(found, ModuleType) else ast.unparse(node)
        raise self.slip(node, advice.on_value(name, found))

    def _text(self, node: ast.expr, text: str, wanted: Any) -> Value:
        outline = self.outline
        if isinstance(wanted, Word):
            if text not in wanted.among:
                raise self.slip(node, f"{text!r} is not one of the words here. {suggest(text, wanted.among)}")
            return Value(str(outline.words.index(text)), wanted)
        if wanted != CARD or CARDS not in outline.tables:
            raise self.slip(node, advice.TEXT)
        outline.named.setdefault(text, self.place(node))
        if len(outline.named) > MOST_NAMED:
            raise self.slip(node, f"Rules may call {MOST_NAMED} cards by name. Tell the others apart by a column.")
        return Value(f"_config.named[{list(outline.named).index(text)}]", CARD)

    def _built_in(self) -> dict[str, Value]:
        tables = self.outline.tables
        return {
            "seat": Value("self.to_move", SEAT),
            "turn": Value("self.turn", SEAT),
            "round": Value("self.round_number"),
            "players": Value("self.players"),
            "seats": Value("range(self.players)", Span(SEAT)),
            "rivals": Value("range(self.to_move + 1, self.to_move + self.players)", Span(SEAT, goes_round=True)),
            "about": Value("self.about"),
            "settings": Value("_config.settings", Section(self.outline.settings)),
            **({"level": Value("_config.level", Section(tables[LEVELS].row))} if LEVELS in tables else {}),
            **({"character": Value("self.character", Array(RowOf(CHARACTERS)))} if CHARACTERS in tables else {}),
            **{name: Value(f"range(_config.{name}_count)", Span(RowOf(name))) for name in tables},
        }

    def _own(self, node: ast.expr, name: str) -> Value:
        if name in ("seat", "rivals"):
            self.does.setdefault(SEATED, node.lineno)
        if name in self.outline.fields:
            return Value(f"self.{name}", of_field(self.outline.fields[name], self.outline))
        if found := self._built_in().get(name):
            return found
        if name in ("level", "character"):
            raise self.slip(node, f"`self.{name}` needs a table: add `{name}s = kit.rows(YourRow)` to the class.")
        if name in self.own_names():
            raise self.slip(node, f"`{name}` is a method. Call it: `self.{name}(...)`.")
        remedy = f"To add a field, put `{name} = 0` in the class."
        raise self.slip(node, f"The game has no `{name}`. {suggest(name, self.own_names())} {remedy}")

    def _column(self, node: ast.expr, owner: Value, name: str) -> Value:
        meaning, tables = owner.meaning, self.outline.tables
        if meaning == NUMBER:  # a row that was kept as a plain number
            having = [table for table in tables if name in tables[table].row.model_fields]
            meaning = RowOf(CARDS if CARDS in having else having[0]) if having else meaning
        if not isinstance(meaning, RowOf | Section):
            remedy = " Say whose it is, as with [self.seat]." * isinstance(meaning, Array)
            raise self.slip(node, f"`{ast.unparse(node.value)}` has no `{name}`.{remedy}")  # type: ignore[attr-defined]
        if meaning == CARD and name == "name":
            return Value(owner.code, CARD)
        model = tables[meaning.table].row if isinstance(meaning, RowOf) else meaning.model
        if name not in (columns := columns_of(model)):
            if name in model.model_fields:
                raise self.slip(node, f'Rules cannot read free text. Declare `{name}: Literal["one", "another"]`.')
            raise self.slip(node, f"{model.__name__} has no `{name}`. {suggest(name, columns)}")
        if isinstance(meaning, Section):
            return Value(f"{owner.code}.{name}_", of_hint(columns[name], self.outline))
        return Value(f"_config.{meaning.table}_rows.{name}_[{owner.code}]", of_hint(columns[name], self.outline))

    def _part(self, node: ast.expr, whole: Value, index: ast.expr) -> Value:
        meaning, item = whole.meaning, item_of(whole.meaning)
        if isinstance(meaning, Bag):
            raise self.slip(node, advice.NO_ORDER)
        if item is None:
            raise self.slip(node, f"`{ast.unparse(node)}` asks for a part of one thing. Declare it with kit.each(...).")
        is_table = whole.code.startswith("range(_config.")
        at = self.number(index, item if is_table else NUMBER)
        if is_table:
            return Value(at.code, item)
        if isinstance(meaning, Items):
            return Value(f"{self.piece(meaning, 'item')}({whole.code}, {at.code})", item)
        if whole.code.startswith("range("):
            raise self.slip(node, "This has no parts to pick from. Loop over it, or work the number out.")
        self._note_index(node, index, SEAT if meaning == Array(item) else at.meaning)
        if meaning == Array(item) and at.meaning != SEAT:
            return Value(f"{whole.code}[_at_the_table(self, {at.code})]", item)
        return Value(f"{whole.code}[{at.code}]", item)

    def _note_index(self, node: Any, index: ast.expr, meaning: Any) -> None:
        """Bots are told what a plain list runs over, and which plain numbers are seats."""
        depth = -1
        while isinstance(node, ast.Subscript):
            node, depth = node.value, depth + 1
        if isinstance(node, ast.Attribute) and (meaning == SEAT or isinstance(meaning, RowOf)):
            self.outline.indexed_by[node.attr, depth] = meaning
        self.note_seat(index, meaning)

    def note_seat(self, node: ast.expr, meaning: Any) -> None:
        if meaning == SEAT and isinstance(node, ast.Attribute) and ast.unparse(node.value) == "self":
            self.outline.seat_fields.add(node.attr)

    def _compared(self, left: ast.expr, sign: ast.cmpop, right: ast.expr) -> str:
        if isinstance(sign, ast.Is | ast.IsNot):
            raise self.slip(left, advice.NO_VALUE)
        if isinstance(sign, ast.In | ast.NotIn):
            return "not " * isinstance(sign, ast.NotIn) + self._holds(right, left)
        if isinstance(left, ast.Constant):
            other = self.number(right)
            one = self.number(left, _named_by(other))
        else:
            one = self.number(left)
            other = self.number(right, _named_by(one))
        return self._arithmetic(ast.Compare(ast.Name("a"), [sign], [ast.Name("b")]), one, other).code

    def _chain(self, node: ast.Compare, tests: Any) -> Value:
        """`a < b < c` works b out twice, which must then be the same."""
        code = f"({' and '.join(tests)})"
        if "_chance" in code:
            raise self.slip(node, "Keep the roll in a name first, and then compare that.")
        return Value(code, TRUTH)

    def _holds(self, whole: ast.expr, thing: ast.expr) -> str:
        if not isinstance(whole, ast.Tuple | ast.List) and not self.is_outside(whole):
            found = self.collection(whole)
            if isinstance(found.meaning, Bag | Items):
                sought = self.number(thing, item_of(found.meaning)).code
                return f"({self.piece(found.meaning, 'count')}({found.code}, {sought}) > 0)"
        else:
            one = self.number(thing)
            return f"({one.code} in {self.collection(whole, _named_by(one)).code})"
        search = ast.parse(f"any(_each == ({ast.unparse(thing)}) for _each in {ast.unparse(whole)})", mode="eval")
        for each in ast.walk(search):
            ast.copy_location(each, whole)
        return self.value(search.body).code

    def _arithmetic(self, form: ast.expr, *values: Value) -> Value:
        for name, value in zip([each for each in ast.walk(form) if isinstance(each, ast.Name)], values, strict=True):
            name.id = value.code
        divides = isinstance(getattr(form, "op", None), ast.Div)
        return Value(f"({ast.unparse(form)})", FRACTION if divides or _wider(*values) == FRACTION else NUMBER)


def _named_by(value: Value) -> Any:
    """What text stands for beside `value`. A choice is most often about a card."""
    return CARD if value.code == "self.about" else value.meaning if isinstance(value.meaning, RowOf | Word) else None


def _wider(*values: Value) -> Any:
    meanings = [each.meaning for each in values]
    return FRACTION if FRACTION in meanings else next((each for each in meanings if isinstance(each, RowOf)), NUMBER)
