"""A rule's expressions. Each part is worked out once, in Python's order."""

import ast
import builtins
import math
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

from simlab.kit import kinds as k
from simlab.kit.kinds import FRACTION, NOTHING, VOID, Bundle, Mask, Ref, Static, Text
from simlab.kit.lowering import advice, python
from simlab.kit.lowering.fields import Fields, static
from simlab.kit.lowering.numbers import ORDERS, SIGNS, number, truth
from simlab.kit.lowering.scopes import Dead, Meeting, Scope
from simlab.kit.lowering.steps import Atom, Value, bundle
from simlab.kit.memory import Array, place_in


@dataclass(eq=False)
class Closure:
    """A lambda or a `... for ... in ...`. It is written out wherever it is used."""

    node: Any
    scope: Scope
    first: Value | None = None
    """What its first `for` runs over, which Python works out at once."""


class Expressions(Fields):
    def call(self, node: ast.Call) -> Value:
        raise NotImplementedError

    def value(self, node: ast.expr) -> Value:
        match node:
            case ast.Constant(value):
                return self.constant(value)
            case ast.Name(name):
                return self.bound(name) if self.key_of(name) else self._outside(name)
            case ast.Attribute(owner, name):
                return self.attribute(self.value(owner), name, name_of(owner))
            case ast.Subscript(whole, index):
                return self.part(self.value(whole), self.index(index))
            case ast.Call():
                return self.call(node)
            case ast.Compare(left, [sign], [right]):
                return truth(self._compared(self.value(left), sign, self._listed(right)))
            case ast.Compare() | ast.UnaryOp(ast.Not()):
                return self._by_test(node, lambda: truth(1), lambda: truth(0))
            case ast.BoolOp(sign, parts):
                return self._either(isinstance(sign, ast.Or), parts)
            case ast.UnaryOp(sign, operand):
                return self._signed(sign, self.value(operand))
            case ast.BinOp(left, sign, right) if type(sign) in SIGNS:
                return self.arithmetic(SIGNS[type(sign)], self.value(left), self.value(right))
            case ast.IfExp(test, one, other):
                return self._by_test(test, partial(self.value, one), partial(self.value, other))
            case ast.Tuple(items):
                return bundle(tuple, self.values(items))
            case ast.Lambda():
                return static(Closure(node, self.scope))
            case ast.GeneratorExp(_, [first, *_]):
                return static(Closure(node, self.scope, self._listed(first.iter)))
            case ast.JoinedStr(parts) if self.scope.is_kits:
                return Value(Text("".join(str(self.known(self.value(each))) for each in parts)))
            case ast.FormattedValue(inner):
                return self.value(inner)
            case ast.NamedExpr(ast.Name(name), inner) if self.key_of(name):
                self.bind(name, found := self.value(inner))
                return found
        raise self.slip(advice.on_syntax(node))

    def values(self, nodes: list[ast.expr]) -> list[Value]:
        found: list[Value] = []
        for node in nodes:
            found += self.unpacked(self.value(node.value)) if isinstance(node, ast.Starred) else [self.value(node)]
        return found

    def unpacked(self, value: Value) -> list[Value]:
        if not (isinstance(value.kind, Bundle) and value.kind.of is tuple):
            raise self.slip(f"This is {value.kind.name}, and not a tuple. Give as many values as there are names.")
        return value.members

    def _listed(self, node: ast.expr) -> Value:
        """Where it is only looked through, a list that is written out is as good as a tuple."""
        return bundle(tuple, self.values(node.elts)) if isinstance(node, ast.List) else self.value(node)

    def index(self, node: ast.expr) -> Value:
        """A plain field that says whose piece is meant holds a seat, which the bots are told."""
        self.last_index = node.attr if isinstance(node, ast.Attribute) and name_of(node.value) == "self" else ""
        return self.value(node)

    def _outside(self, name: str) -> Value:
        function = self.scope.function
        cells = dict(zip(function.__code__.co_freevars, function.__closure__ or (), strict=True))
        if name in cells:
            return self.constant(cells[name].cell_contents)
        if name not in function.__globals__ and not hasattr(builtins, name):
            raise self.unknown(name)
        found = function.__globals__.get(name, getattr(builtins, name, None))
        if isinstance(found, float) and not math.isfinite(found):
            raise self.slip("Rules cannot use an infinity. Use a large whole number, or `default=`.")
        return self.constant(found)

    def part(self, whole: Value, index: Value) -> Value:
        kind = whole.kind
        if isinstance(kind, Ref) and isinstance(kind.layouts[0], Array):
            if len(kind.layouts) > 1:
                return self.split(whole, lambda each: self.part(each, index))
            if kind.layouts[0].is_by_seat and (field := self.outline.state.fields.get(self.last_index)):
                field[0].holds_seats = True
            return self.read(*self.item_of(whole, index))
        if isinstance(kind, Bundle) and kind.of is tuple:
            place = self.invoke(place_in, number(len(kind.members)), number(self.whole(index)))
            return self.picked(place.atom, whole.members)
        if isinstance(kind, Static) and isinstance(kind.value, dict):
            place = self.method(self.constant(tuple(kind.value)), "index", index)
            return self.picked(place.atom, list(map(self.constant, kind.value.values())))
        if not self.has(whole, "__getitem__"):
            remedy = self.advice_on(whole, "[]") or "Declare it with kit.each(...)."
            raise self.slip(f"This asks for a part of {kind.name}. {remedy}")
        return self.method(whole, "__getitem__", index)

    def _signed(self, sign: ast.unaryop, value: Value) -> Value:
        if isinstance(sign, ast.Invert):
            return self.arithmetic(
                "xor", value if isinstance(value.kind, Mask) else number(self.whole(value)), number(-1)
            )
        if value.kind is FRACTION and not isinstance(value.atom, str):
            return Value(FRACTION, (-value.atom if isinstance(sign, ast.USub) else value.atom,))
        return self.arithmetic("sub" if isinstance(sign, ast.USub) else "add", number(0), value)

    def test(self, node: ast.expr, yes: Meeting, no: Meeting) -> None:
        """Jump by the truth of an expression, whose parts need not be of one kind."""
        match node:
            case ast.UnaryOp(ast.Not(), operand):
                self.test(operand, no, yes)
            case ast.BoolOp(sign, [*first, last]):
                for part in first:
                    on = self.meeting()
                    self._tried(part, *((yes, on) if isinstance(sign, ast.Or) else (on, no)))
                    if not self.land(on):
                        return
                self._tried(last, yes, no)
            case ast.Compare(left, signs, rights) if len(signs) > 1:
                one = self.value(left)
                for order, right in zip(signs, rights, strict=True):
                    self.branch(self._compared(one, order, one := self._listed(right)), on := self.meeting(), no)
                    if not self.land(on):
                        return
                self.jump(yes)
            case _:
                self.branch(self.truth(self.value(node)), yes, no)

    def _tried(self, node: ast.expr, yes: Meeting, no: Meeting) -> None:
        if self.env is not None:
            with suppress(Dead):
                self.test(node, yes, no)

    def _by_test(self, test: ast.expr, one: Any, other: Any) -> Value:
        yes, no, end = self.meeting(), self.meeting(), self.meeting()
        self._tried(test, yes, no)
        self.arm(yes, end, one)
        self.arm(no, end, other)
        return self.result_at(end)

    def _either(self, stops_if: bool, parts: list[ast.expr]) -> Value:
        """`and` and `or` give one of their parts."""
        end, on = self.meeting(), self.meeting()

        def decide(part: ast.expr) -> None:
            found, stop = self.value(part), self.meeting()
            self.branch(self.truth(found), *((stop, on) if stops_if else (on, stop)))
            self.arm(stop, end, lambda: found)

        for part in parts[:-1]:
            start, on = on, self.meeting()
            self.arm(start, end, partial(decide, part))
        self.arm(on, end, partial(self.value, parts[-1]))
        return self.result_at(end)

    def _compared(self, one: Value, sign: ast.cmpop, other: Value) -> Atom:
        if type(sign) in ORDERS:
            return self.ordered(ORDERS[type(sign)], one, other)
        if isinstance(sign, ast.In | ast.NotIn):
            found = self._holds(other, one)
        else:
            found = self._same(one, other) if isinstance(sign, ast.Is | ast.IsNot) else self.equal(one, other)
        return self.compute("xor", found, 1) if isinstance(sign, ast.NotIn | ast.IsNot | ast.NotEq) else found

    def _holds(self, whole: Value, thing: Value) -> Atom:
        if self.has(whole, "__contains__"):
            return self.truth(self.method(whole, "__contains__", thing))
        if isinstance(whole.kind, Static) and isinstance(whole.kind.value, dict | set | frozenset):
            whole = self.constant(sorted(whole.kind.value))
        if not (isinstance(whole.kind, Bundle) and whole.kind.of is tuple):
            return self.invoke(python.contains, whole, thing).atom
        members, found = whole.members, 0
        shared = [each for each in members if set(k.words_in(each.kind)) & set(k.words_in(thing.kind))]
        for member in shared if shared and len(members) > 3 else members:  # in a short list, a stray word is a slip
            found = self.compute("or", found, self.equal(thing, member))
        return found

    def _same(self, one: Value, other: Value) -> Atom:
        kinds = one.kind, other.kind
        if all(isinstance(each, Ref) for each in kinds):
            return self.compare("eq", one.atom, other.atom)
        if VOID in kinds and not self.scope.is_kits and any(map(k.is_label, kinds)):
            raise self.slip(advice.NO_VALUE)
        if VOID in kinds or any(isinstance(each, Static) for each in kinds):
            return int(one.kind == other.kind)
        if NOTHING in kinds and all(k.is_label(each) or each is NOTHING for each in kinds):
            return self.equal(one, other)
        raise self.slip("Compare with == or !=, not with `is`.")


def name_of(node: ast.expr) -> str:
    return node.attr if isinstance(node, ast.Attribute) else node.id if isinstance(node, ast.Name) else _source(node)


_source = cache(ast.unparse)
