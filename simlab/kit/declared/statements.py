"""A rule's statements, rewritten as a kernel's."""

import ast
from typing import Any

from simlab.kit.declared import advice
from simlab.kit.declared.calls import Calls
from simlab.kit.declared.loops import Lines, indented
from simlab.kit.declared.meanings import FRACTION, NOTHING, NUMBER, Span, Value, is_scalar
from simlab.kit.declared.rulebook import only_if

_KEPT_BY_SIMLAB = {
    "self.to_move": "Set `self.turn` to hand the turn on, or `ask` a seat.",
    "self.round_number": "Call `self.end_round()`.",
    "self.players": advice.READ_ONLY,
    "self.about": advice.READ_ONLY,
}


class Statements(Calls):
    gives: Any = NOTHING

    def conditions_in(self, step: ast.stmt) -> list[ast.expr] | None:
        """None unless the step is an `only_if`."""
        match step:
            case ast.Expr(ast.Call(function, conditions)) if self.is_outside(function):
                return conditions if self.outside(function) is only_if else None
        return None

    def block(self, steps: list[ast.stmt]) -> Lines:
        return [line for step in steps for line in self._statement(step)]

    def _statement(self, step: ast.stmt) -> Lines:
        def one(text: str) -> Lines:
            return [(step.lineno, text)]

        def suite(head: str, steps: list[ast.stmt]) -> Lines:
            return [*one(head), *indented(self.block(steps))] if steps else []

        match step:
            case ast.Expr(ast.Constant()):
                return one("pass")
            case ast.Expr(ast.Call() as call):
                return one(self.value(call).code)
            case ast.Expr(idle):
                self.value(idle)
                raise self.slip(step, "This line does nothing. Did you mean to assign with =, or to call with ()?")
            case ast.Assign([target, *others], value):
                copies = [ast.copy_location(ast.Assign([other], target), step) for other in others]
                return one(" = ".join(self._assigned(target, value))) + self.block(list(copies))
            case ast.AnnAssign(target, _, ast.expr() as value):
                return one(" = ".join(self._assigned(target, value)))
            case ast.AugAssign(target, sign, value):
                return one(self._changed(target, sign, value))
            case ast.If(test, body, otherwise):
                return suite(f"if {self.test(test)}:", body) + suite("else:", otherwise)
            case ast.While(test, body, []):
                return suite(f"while {self.test(test)}:", body)
            case ast.For(target, over, body, []):
                return [(step.lineno, text) for text in self.loop(target, over)[0]] + indented(self.block(body))
            case ast.Return(ast.expr() as value):
                if self.gives == NOTHING:
                    raise self.slip(
                        step, "Say in the method's first line what it returns, as in `-> int` or `-> bool`."
                    )
                return one(f"return {self._argument(value, self.gives)}")
            case ast.Assert(test, message):
                said = getattr(message, "value", None)
                return one(f"assert {self.test(test)}, {said if isinstance(said, str) else ast.unparse(test)!r}")
            case ast.Pass() | ast.Break() | ast.Continue() | ast.Return() | ast.Raise():
                return one(ast.unparse(step))
        raise self.slip(step, advice.on_syntax(step))

    def _assigned(self, target: ast.expr, value: ast.expr) -> tuple[str, str]:
        match target, value:
            case ast.Tuple(targets), ast.Tuple(values) if len(targets) == len(values):
                places, codes = zip(*map(self._assigned, targets, values), strict=True)
                return ", ".join(places), ", ".join(codes)
            case ast.Tuple(targets), _:
                if not isinstance((found := self.value(value)).meaning, Span):
                    raise self.slip(target, "Give as many values as there are names.")
                zero = ast.copy_location(ast.Constant(0), value)
                return ", ".join(self._assigned(each, zero)[0] for each in targets), found.code
            case ast.Name(name), _:
                found = self.value(value, self.locals.get(name))
                if found.meaning == NOTHING:
                    self.number(value)
                self._name(name, found)
                return name, found.code
        place = self._place(target)
        found = self.number(value, place.meaning)
        self.note_seat(target, found.meaning)
        self.note_seat(value, place.meaning)
        return place.code, found.code

    def _name(self, name: str, found: Value) -> None:
        """A name that has held a fraction may still, as the rewriting does not follow the branches."""
        self.locals[name] = FRACTION if self.locals.get(name) == FRACTION else found.meaning

    def _changed(self, target: ast.expr, sign: ast.operator, value: ast.expr) -> str:
        result = self.value(ast.copy_location(ast.BinOp(target, sign, value), target))
        if isinstance(target, ast.Name):
            if target.id not in self.locals:
                raise self.slip(target, advice.READ_ONLY)
            self._name(target.id, result)
            return f"{target.id} = {result.code}"
        place = self._place(target)
        if result.meaning == FRACTION != place.meaning:
            raise self.slip(value, advice.FRACTION)
        return ast.unparse(ast.AugAssign(ast.Name(place.code), sign, ast.Name(self.number(value).code)))

    def _place(self, target: ast.expr) -> Value:
        place = self.value(target)
        if place.code in _KEPT_BY_SIMLAB:
            raise self.slip(target, _KEPT_BY_SIMLAB[place.code])
        if not is_scalar(place.meaning) or place.code.endswith(")"):
            ways = "Set its numbers one by one. A Zone has give, pour and swap, and a ShortList append, pop and clear."
            raise self.slip(target, f"`{ast.unparse(target)}` cannot be replaced. {ways}")
        self.require_changeable(target, place)
        return Value(place.code, place.meaning or NUMBER)
