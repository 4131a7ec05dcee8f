"""What a rule may call: its own methods, the rulebook's, a piece's, and a few of Python's."""

import ast
import inspect
import math
from collections.abc import Callable
from typing import Any, NamedTuple

from simlab.errors import suggest
from simlab.kit.declared import advice
from simlab.kit.declared.expressions import CHANGES, DEALS, DRAWS, ROLLS
from simlab.kit.declared.loops import REDUCTIONS, Loops
from simlab.kit.declared.meanings import (
    CARD,
    FRACTION,
    NOTHING,
    NUMBER,
    TRUTH,
    ZONE,
    Array,
    Bag,
    Items,
    Span,
    Value,
    item_of,
)
from simlab.kit.declared.outline import Outline
from simlab.kit.declared.rulebook import Pool, Rulebook, ShortList, Zone, only_if

_GIVING = {int: NUMBER, round: NUMBER, float: FRACTION, bool: TRUTH, range: Span(), divmod: Span()}
_GIVING |= {math.floor: NUMBER, math.ceil: NUMBER, math.sqrt: FRACTION}
_ZONES, _THINGS = ("to", "into", "other"), ("card", "face", "thing", "item")
"""The names of the pieces' arguments."""


class Method(NamedTuple):
    """One of the designer's, as its callers see it."""

    kernel: str
    takes: dict[str, Any]
    gives: Any
    does: dict[str, int]

    def called_with(self, *arguments: str) -> str:
        return f"{self.kernel}({', '.join(['self', '_config', *['_chance'] * (DRAWS in self.does), *arguments])})"


class Calls(Loops):
    def __init__(self, outline: Outline, function: Any, method_of: Callable[[str, str], Method]) -> None:
        super().__init__(outline, function)
        self.method_of = method_of

    def piece(self, meaning: Any, method: str) -> str:
        return f"_{meaning.table}_{method}" if isinstance(meaning, Bag) else f"_list{meaning.most}_{method}"

    def call(self, node: ast.Call) -> Value:
        match node.func:
            case ast.Attribute(ast.Name("self"), name) if name in self.outline.methods:
                return self._own_method(node, name)
            case ast.Attribute(ast.Name("self"), name) if callable(getattr(Rulebook, name, None)):
                return self._of_the_rulebook(node, name)
            case function if self.is_outside(function):
                return self._of_python(node, self.outside(function))
            case ast.Attribute(owner, name) if ast.unparse(owner) != "self":
                return self._of_a_piece(node, self.value(owner), name)
        self.value(node.func)
        raise self.slip(node, f"`{ast.unparse(node.func)}` is no method. Leave out the brackets.")

    def _bound(self, node: ast.Call, function: Any) -> dict[str, Any]:
        """An expression for each argument after `self`."""
        signature = inspect.signature(function)
        try:
            bound = signature.bind(None, *node.args, **{str(each.arg): each.value for each in node.keywords})
        except TypeError as error:
            names = ", ".join(list(signature.parameters)[1:]) or "nothing"
            raise self.slip(node, f"`{function.__name__}` takes {names}: {error}.") from None
        bound.apply_defaults()
        return {
            name: each if isinstance(each, ast.AST) else ast.copy_location(ast.Constant(each), node)
            for name, each in list(bound.arguments.items())[1:]
        }

    def _argument(self, node: ast.expr, wanted: Any) -> str:
        if not isinstance(wanted, Bag):
            return self.number(node, wanted).code
        if (found := self.value(node)).meaning != wanted:
            whose = " Say whose it is, as with [self.seat]." * isinstance(found.meaning, Array)
            raise self.slip(node, f"`{ast.unparse(node)}` is not a Zone.{whose}")
        return found.code

    def _did(self, node: ast.Call, *deeds: str) -> None:
        self.does = dict.fromkeys(deeds, node.lineno) | self.does

    def _own_method(self, node: ast.Call, name: str) -> Value:
        method, given = self.method_of(name, self.place(node)), self._bound(node, self.outline.methods[name])
        self._did(node, *method.does)
        return Value(method.called_with(*map(self._argument, given.values(), method.takes.values())), method.gives)

    def _of_the_rulebook(self, node: ast.Call, name: str) -> Value:
        given, outline, arguments = self._bound(node, getattr(Rulebook, name)), self.outline, ["self"]
        self._did(node, CHANGES, *[DRAWS, ROLLS] * (name == "roll"))
        for key, each in given.items():
            if key == "choice":
                if (asked := ast.unparse(each).removeprefix("self.")) not in outline.kinds:
                    known = suggest(asked, outline.kinds)
                    raise self.slip(each, f"Ask for a method under @kit.choice, as `self.NAME` with no (). {known}")
                arguments.append(str(outline.kinds.index(asked)))
            elif key == "ending":
                if not isinstance(ending := getattr(each, "value", None), str):
                    raise self.slip(each, 'Name the ending in quotes, as in `self.finish("empty deck")`.')
                outline.endings += [ending] * (ending not in ("capped", *outline.endings))
                arguments.append(str(["capped", *outline.endings].index(ending)))
            else:
                arguments.append(self.number(each, CARD if key == "about" else NUMBER).code)
        if name == "roll":
            return Value(f"_roll(self, _chance, {arguments[1]})")
        return Value(f"_{name}({', '.join(arguments)})", NOTHING)

    def _of_a_piece(self, node: ast.Call, piece: Value, name: str) -> Value:
        meaning = piece.meaning
        kind = Zone if meaning == ZONE else {Bag: Pool, Items: ShortList}.get(type(meaning))
        if not kind:
            whose = "Say whose it is, as with [self.seat]." if meaning == Array(item_of(meaning)) else advice.A_LIST
            raise self.slip(node, f"`{ast.unparse(node.func)}` is no method. {whose}")
        known = [each for each in dir(kind) if each[0] != "_" and callable(getattr(kind, each))]
        if name not in known:
            shuffle = " It is always shuffled." * (name == "shuffle")
            raise self.slip(node, f"A {kind.__name__} has no `{name}`.{shuffle} It has {', '.join(known)}.")
        if name != "count":
            self.require_changeable(node, piece)
        wanted = dict.fromkeys(_ZONES, ZONE) | dict.fromkeys(_THINGS, item_of(meaning))
        given = [
            self._argument(each, wanted.get(key, NUMBER))
            for key, each in self._bound(node, getattr(kind, name)).items()
        ]
        self._did(node, *{"deal": (DRAWS, DEALS), "roll": (DRAWS, ROLLS)}.get(name, ()))
        first = {"deal": ["self", "_chance"], "roll": ["self", "_config", "_chance"], "take": ["self"]}.get(name, [])
        gives = {"deal": CARD, "pop": item_of(meaning), "count": NUMBER}.get(name, NOTHING)
        return Value(f"{self.piece(meaning, name)}({', '.join([*first, piece.code, *given])})", gives)

    def require_changeable(self, node: Any, place: Value) -> None:
        if place.code.startswith(("_config", "self.character", "range(", "(")):
            raise self.slip(node, advice.READ_ONLY)
        self.does.setdefault(CHANGES, node.lineno)

    def _of_python(self, node: ast.Call, function: Any) -> Value:
        name = getattr(function, "__name__", "")
        if function is only_if:
            raise self.slip(node, "`only_if` goes at the top of a method under @kit.move or @kit.choice.")
        if name in ("print", "breakpoint"):
            shown = [
                ast.unparse(each) if isinstance(each, ast.Constant) else self.value(each).code for each in node.args
            ]
            return Value(f"{name}({', '.join(shown)})", NOTHING)
        if function is len and len(node.args) == 1:
            return self._length(node, node.args[0])
        built_in = getattr(function, "__module__", "") in ("builtins", "math")
        if built_in and name in REDUCTIONS and 0 < len(node.args) <= 1 + (name == "next"):
            return self.reduction(node, name)
        if built_in and node.args and not node.keywords and (function in _GIVING or function in (min, max, abs)):
            values = [self.number(each, NUMBER if function is range else None) for each in node.args]
            meaning = _GIVING.get(function) or (FRACTION if FRACTION in [each.meaning for each in values] else NUMBER)
            module = "_math." * (function.__module__ == "math")
            return Value(f"{module}{name}({', '.join(each.code for each in values)})", meaning)
        drawn = "random" in ast.unparse(node.func).split(".")
        raise self.slip(node, advice.CHANCE if drawn else advice.on_value(ast.unparse(node.func), function))

    def _length(self, node: ast.Call, whole: ast.expr) -> Value:
        if isinstance(whole, ast.ListComp):
            ones = ast.GeneratorExp(ast.copy_location(ast.Constant(1), whole), whole.generators)
            return self.reduction(ast.copy_location(ast.Call(node.func, [ones], []), node), "sum")
        found = self.collection(whole)
        if isinstance(found.meaning, Array):
            return Value(str(found.meaning.length or "self.players"))
        return Value(f"len({found.code})" if isinstance(found.meaning, Span) else f"{found.code}.total")
