"""A rule's statements and loops."""

import ast
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal, get_origin

from simlab.kit.kinds import VOID, Bundle, Ref, Static, Text
from simlab.kit.lowering import advice
from simlab.kit.lowering.expressions import Closure, Expressions, name_of
from simlab.kit.lowering.fields import NO_VALUE
from simlab.kit.lowering.numbers import SIGNS, number
from simlab.kit.lowering.scopes import RESULT, Binding, Dead, Meeting, Scope
from simlab.kit.lowering.source import assigned_in, body_of, tree_of, yields
from simlab.kit.lowering.steps import Value
from simlab.kit.memory import Array

MOST_TURNS = 10_000_000
"""Of one `while` loop. Turns are counted, not seconds, so that every machine gives up at the same place."""
MOST_NESTED = 60
UNSET = Value(Static(object()))
Body = Callable[[Value], None]


@dataclass(eq=False)
class Generator:
    """A call of a function that yields. It is written out in the loop that runs over it."""

    function: Any
    arguments: dict[str, Value]


class Statements(Expressions):
    last_index, _nested = "", 0

    @contextmanager
    def within(self, scope: Scope) -> Iterator[Scope]:
        outer, place = self.scope, self.place
        self.scope, self._nested = scope, self._nested + 1
        if self._nested > MOST_NESTED:
            raise self.slip("A method that yields, or takes a lambda, cannot call itself. Use a loop.")
        try:
            yield scope
        finally:
            self.scope, self.place, self._nested = outer, place, self._nested - 1

    def written_out(self, tree: Any, scope: Scope, arguments: dict[str, Value]) -> Value:
        """A function's body, here."""
        scope.names, scope.end = assigned_in(tree) | set(arguments), self.meeting()
        scope.end.newest_scope = scope.number
        with self.within(scope):
            for name, value in arguments.items():
                self.bind(name, value)
            self.block(body_of(tree))
            if self.env is not None and any(env[RESULT].value.kind is not VOID for _, env in scope.end.paths):
                self.at(tree.body[-1])
                with suppress(Dead):
                    self.fail(ValueError, f"`{tree.name}` came to its end without a `return`")
            self.jump(scope.end, NO_VALUE)
            return self.result_at(scope.end)

    def at(self, node: Any) -> None:
        if not self.scope.is_kits:
            self.place = self.scope.file, node.lineno

    def block(self, steps: list[ast.stmt]) -> None:
        with suppress(Dead):
            for step in steps:
                if self.env is not None:
                    self.at(step)
                    self._statement(step)

    def _statement(self, step: ast.stmt) -> None:
        match step:
            case ast.Expr(ast.Constant()) | ast.Pass() | ast.AnnAssign(value=None):
                pass
            case ast.Expr(ast.Call() as call):
                if isinstance(getattr(self.value(call).kind, "value", None), Generator):
                    raise self.slip("This yields things, and does nothing until a loop runs over them.")
            case ast.Expr(ast.Yield(ast.expr() as value)):
                self.scope.consumer(self.value(value))
            case ast.Expr(ast.YieldFrom(value)):
                self.each(step, self.value(value), self.scope.consumer, self._changed(step))
            case ast.Expr(idle):
                self.value(idle)
                if not isinstance(idle, ast.IfExp | ast.NamedExpr):
                    raise self.slip("This line does nothing. Did you mean to assign with =, or to call with ()?")
            case ast.Assign(targets, value):
                found = self.value(value)
                for target in targets:
                    self.assign(target, found)
            case ast.AnnAssign(target, _, ast.expr() as value):
                self.assign(target, self.value(value))
            case ast.AugAssign(target, sign, value) if type(sign) in SIGNS:
                get, put = self._place(target)
                put(self.arithmetic(SIGNS[type(sign)], get(), self.value(value)))
            case ast.If(test, body, otherwise):
                yes, no, end = self.meeting(), self.meeting(), self.meeting()
                self._tried(test, yes, no)
                self.arm(yes, end, partial(self.block, body))
                self.arm(no, end, partial(self.block, otherwise))
                self.land(end)
            case ast.Match(subject, cases):
                self._match(self.value(subject), cases)
            case ast.While():
                self._while(step)
            case ast.For():
                self._for(step)
            case ast.Break() | ast.Continue():
                self.jump(self.scope.loops[-1][isinstance(step, ast.Continue)])
            case ast.Return(value):
                self.jump(self.scope.end, self.returned(self.value(value)) if value else NO_VALUE)
            case ast.Assert(test, message):
                yes, no = self.meeting(), self.meeting()
                self._tried(test, yes, no)
                self.arm(no, yes, partial(self.fail, AssertionError, self._message(message) or ast.unparse(test)))
                self.land(yes)
            case ast.Raise(ast.Call(error, messages)):
                self.fail(self.known(self.value(error)), self._message(next(iter(messages), None)))
            case ast.Raise(ast.Name() as error):
                self.fail(self.known(self.value(error)), "")
            case _:
                raise self.slip(advice.on_syntax(step))

    def returned(self, value: Value) -> Value:
        raise NotImplementedError

    def _message(self, node: ast.expr | None) -> str:
        if node is None or (isinstance(node, ast.JoinedStr) and not self.scope.is_kits):
            return ast.unparse(node)[2:-1] if node else ""
        return str(self.known(self.value(node)))

    def assign(self, target: ast.expr, value: Value) -> None:
        if not isinstance(target, ast.Tuple | ast.List):
            return self._place(target)[1](value)
        if len(members := self.unpacked(value)) != len(target.elts):
            raise self.slip("Give as many values as there are names.")
        for each, member in zip(target.elts, members, strict=True):
            self.assign(each, member)
        return None

    def _place(self, target: ast.expr) -> tuple[Callable[[], Value], Callable[[Value], Any]]:
        """How to read it and how to set it. What leads to it is worked out once."""
        match target:
            case ast.Name(name):
                return partial(self.bound, name), partial(self._name, name)
            case ast.Attribute(owner, name):
                whole, said = self.value(owner), name_of(owner)
                return partial(self.attribute, whole, name, said), partial(self.set_attribute, whole, name, said=said)
            case ast.Subscript(owner, index):
                whole, place = self.value(owner), self.index(index)
                return partial(self.part, whole, place), partial(self._set_part, whole, place)
        raise self.slip(advice.on_syntax(target))

    def _name(self, name: str, value: Value) -> None:
        if value == UNSET:
            self.carried.add(name)
            return
        if not self.scope.is_kits and value.kind is VOID:
            raise self.slip(advice.NO_VALUE)
        held = getattr(value.kind, "value", None)
        if not self.scope.is_kits and (isinstance(held, Generator) or getattr(held, "first", None)):
            raise self.slip("This can be looked through only once. Write it where it is used, or keep `self.set_of`.")
        self.bind(name, value)

    def set_attribute(self, whole: Value, name: str, value: Value, said: str = "this") -> Value:
        if isinstance(whole.kind, Ref) and len(whole.kind.layouts) > 1:
            return self.split(whole, lambda each: self.set_attribute(each, name, value))
        in_a_round = self.outline.each_round and not self.scope.is_kits and self.function.name != "setup"
        if name == "turn" and in_a_round and whole.kind == self.game.kind:
            raise self.slip("Under @kit.each_round, write `self.begin_turn(seat)`, or set `self.start_player`.")
        if isinstance(whole.kind, Ref) and (field := self.field_of(whole, name)):
            self.write(*field, value)
        elif setter := getattr(getattr(self.class_of(whole), name, None), "fset", None):
            self.invoke(setter, whole, value)
        else:
            self.attribute(whole, name, said)
            raise self.slip(self.outline.needs.get(f"{name}=", advice.READ_ONLY))
        return NO_VALUE

    def _set_part(self, whole: Value, index: Value, value: Value) -> Value:
        if isinstance(whole.kind, Ref) and isinstance(whole.kind.layouts[0], Array):
            if len(whole.kind.layouts) > 1:
                return self.split(whole, lambda each: self._set_part(each, index, value))
            self.write(*self.item_of(whole, index), value)
            return NO_VALUE
        if not self.has(whole, "__setitem__"):
            raise self.slip(advice.READ_ONLY)
        return self.method(whole, "__setitem__", index, value)

    def _match(self, subject: Value, cases: list[ast.match_case]) -> None:
        end = self.meeting()
        for case in cases:
            self.at(case.pattern)
            fits, yes, no = self.meeting(), self.meeting(), self.meeting()
            self.branch(self._fits(subject, case.pattern), fits, no)
            if self.land(fits):
                self._tried(case.guard or ast.Constant(True), yes, no)
            self.arm(yes, end, partial(self.block, case.body))
            if not self.land(no):
                break
        self.land(end)

    def _fits(self, subject: Value, pattern: ast.pattern) -> Any:
        match pattern:
            case ast.MatchValue(value):
                return self.equal(subject, self.value(value))
            case ast.MatchOr([*others, last]):
                rest = self._fits(subject, ast.MatchOr(others)) if others else 0
                return self.compute("or", rest, self._fits(subject, last))
            case ast.MatchAs(None, None):
                return 1
        raise self.slip("A `case` may have words or numbers, with | between them, or be `_`.")

    def _changed(self, loop: ast.AST) -> frozenset[Any]:
        own = frozenset((self.scope.number, name) for name in assigned_in(loop))
        return own | self.scope.changed_by_consumer if yields(loop) else own

    def _turn(self, scope: Scope, done: Meeting, steps: list[ast.stmt]) -> None:
        scope.loops.append((done, on := self.meeting()))
        self.block(steps)
        scope.loops.pop()
        self.land(on)

    def _while(self, loop: ast.While) -> None:
        done, spent, turns = self.meeting(), self.meeting(), (self.scope.number, f"turns {loop.lineno}")
        is_counted = not self.scope.is_kits and not self.program.is_shipped
        self.env |= {turns: Binding(number(0))} if is_counted else {}

        def turn() -> None:
            self.at(loop)
            self._tried(loop.test, yes := self.meeting(), spent)
            if self.land(yes):
                if is_counted:
                    self.env[turns] = Binding(number(count := self.compute("add", self.env[turns].value.atom, 1)))
                    endless = f"this loop is still going after {MOST_TURNS:,} turns. Give it a way to end"
                    self.require(self.compare("sle", count, MOST_TURNS), RuntimeError, endless)
                self._turn(self.scope, done, loop.body)

        self.repeat(loop, self._changed(loop) | ({turns} if is_counted else set()), turn)
        self.arm(spent, done, partial(self.block, loop.orelse))
        self.land(done)

    def _for(self, loop: ast.For) -> None:
        scope, done = self.scope, self.meeting()

        def body(item: Value) -> None:
            with self.within(scope), suppress(Dead):
                self.at(loop)
                self.assign(loop.target, item)
                self._turn(scope, done, loop.body)

        with suppress(Dead):
            self.each(loop, self._listed(loop.iter), body, self._changed(loop))
            self.block(loop.orelse)
        self.land(done)

    def each(self, loop: Any, things: Value, body: Body, changed: frozenset[Any]) -> None:
        """`changed` are the names that `body` sets."""
        kind, held = things.kind, getattr(things.kind, "value", None)
        if isinstance(held, Generator):
            scope = Scope(held.function, frozenset(), consumer=body, changed_by_consumer=changed)
            self.written_out(tree_of(held.function), scope, held.arguments)
        elif isinstance(held, Closure) and held.first:
            names = frozenset().union(*(assigned_in(each.target) for each in held.node.generators))
            with self.within(Scope(held.scope.function, names, held.scope)) as scope:
                self._clauses(held.node, 0, held.first, body, changed | {(scope.number, name) for name in names})
        elif isinstance(held, dict):
            self.each(loop, self.constant(tuple(held)), body, changed)
        elif isinstance(kind, Bundle) and kind.of is range:
            first, stop, step = things.parts
            self._counted(loop, first, stop, step, lambda at: body(number(at)), changed)
        elif isinstance(kind, Bundle) and kind.of is tuple:
            self._each_member(loop, things.members, body, changed)
        elif get_origin(held) is Literal:
            raise self.slip(advice.A_LITERAL)
        elif self.has(things, "__iter__"):
            self.each(loop, self.method(things, "__iter__"), body, changed)
        else:
            raise self.slip(f"This is {kind.name}, and holds no things. To count up to a number, use range().")

    def _clauses(self, node: Any, depth: int, things: Value, body: Body, changed: frozenset[Any]) -> None:
        scope, (clause, *rest) = self.scope, node.generators[depth:]

        def step(item: Value) -> None:
            on = self.meeting()
            with self.within(scope), suppress(Dead):
                self.at(node)
                self.assign(clause.target, item)
                self._tried(ast.BoolOp(ast.And(), [ast.Constant(True), *clause.ifs]), yes := self.meeting(), on)
                if self.land(yes) and rest:
                    self._clauses(node, depth + 1, self._listed(rest[0].iter), body, changed)
                elif self.env is not None:
                    body(self.value(node.elt))
            self.land(on)

        self.each(clause, things, step, changed)

    def _each_member(self, loop: Any, members: list[Value], body: Body, changed: frozenset[Any]) -> None:
        kind = self._common((0, ""), [each.kind for each in members]) if members else ""
        if isinstance(kind, str | Text) or not kind.parts or len(members) == 1 or _mixes(members, kind):
            for member in members:
                if self.env is not None:
                    body(member)
        else:
            self._counted(loop, 0, len(members), 1, lambda at: body(self.picked(at, members)), changed)

    def _counted(self, loop: Any, first: Any, stop: Any, step: Any, body: Any, changed: frozenset[Any]) -> None:
        done = self.meeting()
        self.env[key := (self.scope.number, f"place {done.label}")] = Binding(number(first))

        def turn() -> None:
            at, rising = self.env[key].value.atom, self.compare("sgt", step, 0)
            below, above = (
                self.compare(test, at, stop) if rising != unused else 0 for test, unused in (("slt", 0), ("sgt", 1))
            )
            self.branch(self.select(rising, below, above), yes := self.meeting(), done)
            if self.land(yes):
                body(at)
            if self.env is not None:
                self.env[key] = Binding(number(self.compute("add", at, step, detail="nsw")))

        self.repeat(loop, changed | {key}, turn)
        if self.land(done):
            del self.env[key]


def _mixes(members: list[Value], kind: Any) -> bool:
    """One loop for whole numbers and fractions would make fractions of them all."""
    return any(each.kind.parts not in ((), kind.parts) for each in members)
