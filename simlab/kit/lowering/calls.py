"""Calls. A function is lowered once for each set of kinds that it is given, or is written out where it is called."""

import ast
import dataclasses
import inspect
import sys
from functools import cache
from types import FunctionType, MethodType
from typing import Any

from simlab.kit import kinds as k
from simlab.kit.kinds import FRACTION, NOTHING, NUMBER, VOID, Bundle, Ref, RowOf, Static, Text, Thing, Word
from simlab.kit.lowering import advice
from simlab.kit.lowering.expressions import Closure
from simlab.kit.lowering.fields import static
from simlab.kit.lowering.scopes import Dead, Scope
from simlab.kit.lowering.source import body_of, is_kits, tree_of
from simlab.kit.lowering.statements import Generator, Statements
from simlab.kit.lowering.steps import Function, Step, Value, bundle
from simlab.kit.offers import Among
from simlab.kit.pieces.goods import Goods
from simlab.kit.primitives import Refusal
from simlab.kit.rulebook import AUTOMA_POINTS, POINTS, Rulebook

LOWERED: dict[Any, Any] = {}
"""The functions that have a form of their own, which `primitives` gives them."""
_TAKE_ALL = (sum, min, max, len)
_signature = cache(inspect.signature)


class Calls(Statements):
    def call(self, node: ast.Call) -> Value:
        if isinstance(node.func, ast.Name) and node.func.id == "super":
            return static(super)
        callee = self._inherited(node.func) or self.value(node.func)
        function = getattr(callee.members[1].kind if self.has(callee, "__func__") else callee.kind, "value", None)
        if function in (print, breakpoint) or getattr(function, "unlowered", False):
            return Value(VOID)
        if function is bool and len(node.args) == 1 and isinstance(node.args[0], ast.BoolOp):
            return self._by_test(node.args[0], lambda: self.constant(True), lambda: self.constant(False))
        picks = function in (Rulebook.choose, Rulebook.at_random)
        if not picks and len(node.args) == 1 and isinstance(made := node.args[0], ast.ListComp | ast.List):
            return self._of_a_list(function, made, self._named(node))
        place = self.place
        arguments = list(map(self._listed, node.args)) if picks else self.values(node.args)
        named = self._named(node)
        self.place = place
        return self.apply(callee, arguments, named)

    def _named(self, node: ast.Call) -> dict[str, Value]:
        if any(each.arg is None for each in node.keywords):
            raise self.slip(advice.A_DICT)
        return {str(each.arg): self.value(each.value) for each in node.keywords}

    def _inherited(self, node: ast.expr) -> Value | None:
        match node:
            case ast.Attribute(ast.Call(ast.Name("super"), []), name):
                own = self.bound(next(iter(_signature(self.scope.function).parameters)))
                classes = self.class_of(own).__mro__
                later = classes[classes.index(self.known(self.value(ast.Name("__class__")))) + 1 :]
                for found in (vars(each)[name] for each in later if name in vars(each)):
                    return bundle(MethodType, [own, static(found)])
                raise self.slip(f"No class that this one inherits from has a `{name}`.")
        return None

    def _of_a_list(self, function: Any, made: Any, named: dict[str, Value]) -> Value:
        """Python builds the whole list first, so nothing may stop early."""
        if function not in (*_TAKE_ALL, any, all):
            raise self.slip(advice.A_LIST)
        if isinstance(made, ast.List):
            return self.invoke(function, self._listed(made), **named)
        item: ast.expr = ast.UnaryOp(ast.Not(), made.elt if function is all else ast.UnaryOp(ast.Not(), made.elt))
        item = ast.Subscript(ast.Tuple([made.elt, ast.Constant(1)]), ast.Constant(1)) if function is len else item
        things = ast.copy_location(
            ast.GeneratorExp(made.elt if function in (sum, min, max) else item, made.generators), made
        )
        found = self.invoke(function if function in (min, max) else sum, self.value(things), **named)
        if function in _TAKE_ALL:
            return found
        return Value(k.TRUTH, (self.compare("eq" if function is all else "ne", found.atom, 0),))

    def method(self, owner: Value, name: str, *arguments: Value) -> Value:
        if isinstance(owner.kind, Ref) and len(owner.kind.layouts) > 1:
            return self.split(owner, lambda each: self.method(each, name, *arguments))
        return self.apply(self.attribute(owner, name), list(arguments), {})

    def invoke(self, function: Any, /, *arguments: Value, **named: Value) -> Value:
        return self.apply(static(function), list(arguments), named)

    def apply(self, callee: Value, arguments: list[Value], named: dict[str, Value]) -> Value:
        if self.has(callee, "__func__"):
            owner, function = callee.members
            if isinstance(owner.kind, Ref) and len(owner.kind.layouts) > 1:
                name = function.kind.value.__name__
                return self.split(owner, lambda each: self.apply(self.attribute(each, name), arguments, named))
            return self.apply(function, [owner, *arguments], named)
        if not isinstance(callee.kind, Static):
            raise self.slip(f"This is {callee.kind.name}, and no method. Leave out the brackets.")
        function = callee.kind.value
        try:
            return self._applied(function, arguments, named)
        except Refusal as refusal:
            raise self.slip(str(refusal)) from None

    def _applied(self, function: Any, arguments: list[Value], named: dict[str, Value]) -> Value:
        if isinstance(function, Closure) and not function.first:
            names = [each.arg for each in function.node.args.args]
            if len(names) != len(arguments) or named:
                raise self.slip(f"This lambda is given {len(arguments)} arguments, and takes {len(names)}.")
            scope = Scope(function.scope.function, frozenset(), function.scope)
            return self.written_out(function.node, scope, dict(zip(names, arguments, strict=True)))
        if callable(function) and function in LOWERED:
            self._bound(LOWERED[function], [static(self), *arguments], named, function.__name__)
            return LOWERED[function](self, *arguments, **named)
        if getattr(function, "known", False):
            return self.constant(function(*map(self.known, arguments)))
        if isinstance(function, type) and issubclass(function, Thing) and dataclasses.is_dataclass(function):
            return bundle(function, list(self._bound(function, arguments, named).values()))
        if not isinstance(function, FunctionType) or _is_library(function.__module__):
            raise self.slip(advice.on_call(function))
        given = self._bound(function, arguments, named)
        if not is_kits(function.__code__.co_filename):
            given = {name: self._as_annotated(function, name, value) for name, value in given.items()}
        for name in (each for each in given if function.__annotations__.get(each) is Goods):
            if self.class_of(given[name]) is not Goods:
                raise self.slip(
                    f"This is {given[name].kind.name}, where a cost is wanted, as from a column of kit.cost."
                )
        if inspect.isgeneratorfunction(function):
            return static(Generator(function, given))
        if _is_brief(function) or any(_is_written_out(each.kind) for each in given.values()):
            return self.written_out(tree_of(function), Scope(function, frozenset()), given)
        return self.called(function, given)

    def _bound(
        self, function: Any, arguments: list[Value], named: dict[str, Value], name: str = ""
    ) -> dict[str, Value]:
        signature = _signature(function)
        if not named and _plain_names(function) == len(arguments):
            return dict(zip(signature.parameters, arguments, strict=True))
        try:
            bound = signature.bind(*arguments, **named)
        except TypeError as error:
            names = ", ".join(each for each in signature.parameters if each not in ("self", "lowering")) or "nothing"
            raise self.slip(f"`{name or function.__name__}` takes {names}: {error}.") from None
        bound.apply_defaults()
        for key in (key for key, each in bound.arguments.items() if isinstance(each, Among)):
            asking = f"put @kit.choice on it and write `self.decide(self.{function.__name__})`"
            raise self.slip(
                f"`{function.__name__}` is called without its `{key}`. For a seat to choose that, {asking}."
            )
        return {} if name else {key: self._given(each) for key, each in bound.arguments.items()}

    def _given(self, each: Any) -> Value:
        if isinstance(each, Value):
            return each
        return bundle(tuple, list(map(self._given, each))) if type(each) is tuple else self.constant(each)

    def _as_annotated(self, function: Any, name: str, value: Value) -> Value:
        """Python converts nothing, so an annotation only reads a name as its row, and spares a function more forms."""
        wanted, kind = self.program.annotated(function, name), value.kind
        if isinstance(wanted, RowOf) and isinstance(kind, Text):
            self.program.take_names.add(function)
        elif wanted is NUMBER and kind is FRACTION:
            raise self.slip(advice.FRACTION)
        elif wanted is NUMBER and kind in (k.TRUTH, k.SEAT) and getattr(function, "role", "") != "points":
            return Value(NUMBER, value.parts)
        elif not (k.is_label(wanted) and (kind is NOTHING or (isinstance(wanted, Word) and k.words_in(kind)))):
            return value
        return self.fitted(value, wanted)

    def returned(self, value: Value) -> Value:
        function = self.scope.function
        if self.scope.is_kits or self.scope.parent:
            return value
        if getattr(function, "role", function.__name__) in (POINTS, AUTOMA_POINTS, "tiebreak", "to_beat"):
            self.whole(value)
        return self._as_annotated(function, "return", value)

    def called(self, function: Any, given: dict[str, Value], catching: bool = False) -> Value:
        """With `catching`, a wait ends at this call."""
        place = self.place or self.program.place
        callee = self.program.function_for(function, {name: each.kind for name, each in given.items()}, place)
        if callee.is_open and callee.result is None:
            callee.result = self.program.annotated(function, "return") or VOID
        self.function.offers |= callee.offers
        if not catching:
            self.function.calls.setdefault(callee, self.place)
        results = tuple(map(self.name, callee.result.parts if callee.result else ()))
        atoms = tuple(part for each in given.values() for part in each.parts)
        how = "catch" if catching else "again" if callee.is_open else ""
        self.steps.append(Step("call", results, atoms, (callee, self.program.line_of(self.place), how)))
        if callee.result is None:
            self.emit("fail", detail=self.program.status(RuntimeError, "the rule never ends", self.place))
            self.env = None
            raise Dead
        return Value(callee.result, results)

    def write_function(self, function: Any, kinds: dict[str, Any]) -> None:
        own: Function = self.function
        given = {name: Value(kind, tuple(map(self.name, kind.parts))) for name, kind in kinds.items()}
        own.parameters, self.scope = (
            tuple(p for each in given.values() for p in each.parts),
            Scope(function, frozenset()),
        )
        try:
            found = self.written_out(tree_of(function), self.scope, given)
        except Dead:
            return
        self.at(tree_of(function))
        if _is_written_out(found.kind):
            raise self.slip("A method cannot return this. To give several things, write a loop with `yield`.")
        if own.result is not None and k.joined(own.result, found.kind) != own.result:
            raise self.slip("A method that calls itself must say what it returns, as in `-> int`, and keep to that.")
        own.result = own.result or found.kind
        self.emit("return", *self.converted(found, own.result).parts)


def _is_library(module: str) -> bool:
    return module.partition(".")[0] in sys.stdlib_module_names or "random" in module


@cache
def _plain_names(function: Any) -> int:
    """How many arguments it has, if each takes one value."""
    kinds = [each.kind for each in _signature(function).parameters.values()]
    return len(kinds) if all(each is inspect.Parameter.POSITIONAL_OR_KEYWORD for each in kinds) else -1


@cache
def _is_brief(function: Any) -> bool:
    """The kit's one-line methods are written out, so that what is known of their arguments is not lost."""
    brief = is_kits(function.__code__.co_filename) and len(body_of(tree_of(function))) == 1
    return getattr(function, "inlined", False) or (brief and isinstance(body_of(tree_of(function))[0], ast.Return))


def _is_written_out(kind: Any) -> bool:
    if isinstance(kind, Bundle):
        return any(map(_is_written_out, kind.members))
    return isinstance(kind, Static) and isinstance(kind.value, Closure | Generator)
