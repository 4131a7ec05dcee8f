"""A rulebook's methods as kernels. They keep the designer's file and lines, so that an error points there."""

import ast
import inspect
import math
from functools import partial
from typing import Annotated, Any

from simlab.compiler.kernel import kernel
from simlab.engine.records import Chance
from simlab.errors import BadInput
from simlab.kit.declared.calls import Method
from simlab.kit.declared.expressions import CHANGES, DRAWS, SEATED
from simlab.kit.declared.loops import Lines, indented
from simlab.kit.declared.meanings import FRACTION, NOTHING, NUMBER, TRUTH, Bag, is_scalar, of_hint
from simlab.kit.declared.outline import Outline
from simlab.kit.declared.pieces import bag_record
from simlab.kit.declared.rulebook import POINTS, SEAT
from simlab.kit.declared.statements import Statements

_HINTS = "int, bool, float, kit.Seat, kit.Zone, a Literal of words, or the class of a table's rows"
_NO_RESULT = 'raise ValueError("the method came to its end without a `return`")'


class Methods:
    def __init__(self, outline: Outline) -> None:
        self.outline = outline
        self.names: dict[str, Any] = {"__name__": outline.rulebook.__module__, "_math": math}
        """All that the kernels can name."""
        self.state, self.config = Annotated[Any, outline.state], Annotated[Any, outline.components]
        self._made: dict[str, Method | None] = {}

    def method(self, name: str, caller: str = "") -> Method:
        if name not in self._made:
            self._made[name] = None
            self._made[name] = self._body(name)
        if not (found := self._made[name]):
            raise BadInput(
                f"{caller}: `{name}` would call itself. Use a loop, or `self.ask` for a choice that comes up again."
            )
        return found

    def judging(self, name: str, by_seat: bool = True) -> Method:
        """A method that scores: it is called at any time, on games that bots imagine too."""
        found, writer = self.method(name), self._writer(name)
        if len(found.takes) != by_seat or found.gives in (NOTHING, FRACTION):
            raise writer.slip(
                self.outline.trees[name], f"Write it as `def {name}(self{', seat: int' * by_seat}) -> int:`."
            )
        self._require_none(writer, found.does, CHANGES, "A score may only look. Change the game in a move.")
        self._require_none(writer, found.does, SEATED, "In a score no seat is to move. Use the argument `seat`.")
        return found

    def legality(self, name: str) -> tuple[Method, Method]:
        """When a move is legal: what holds whatever its arguments are, and the rest."""
        tree, writer, general = self.outline.trees[name], self._writer(name), self._writer(name)
        takes = writer.locals = self._takes(name)
        conditions = list(map(writer.conditions_in, tree.body))
        last = max((place for place, found in enumerate(conditions) if found is not None), default=-1)
        takes, first, rest = dict(takes), Lines(), Lines()
        for step, found in zip(tree.body[: last + 1], conditions, strict=False):
            is_words = isinstance(step, ast.Expr) and isinstance(step.value, ast.Constant)
            rest += writer.block([step]) if found is None and not is_words else []
            for condition in found or ():
                names = {each.id for each in ast.walk(condition) if isinstance(each, ast.Name)}
                lines, by = (rest, writer) if rest or names & takes.keys() else (first, general)
                lines.append((condition.lineno, f"if not {by.test(condition)}: return False"))
        for each in (general, writer):
            self._require_none(
                each, each.does, CHANGES, "Up to its last `only_if`, a move may only look. Do this after."
            )
        yes = (tree.lineno, "return True")
        return self._kernel(f"_may_{name}", general, {}, TRUTH, [*first, yes]), self._kernel(
            f"_can_{name}", writer, takes, TRUTH, [*rest, yes]
        )

    def define(self, source: list[str], **hints: Any) -> Any:
        """A kernel that simlab derives. `hints` are for its arguments after the state and the components."""
        self._run("\n".join(source), __file__, list(range(1, len(source) + 1)))
        return self._finish(source[0].removeprefix("def ").split("(")[0], hints)

    def _body(self, name: str) -> Method:
        tree, writer, takes = self.outline.trees[name], self._writer(name), self._takes(name)
        scores = name in (*self.outline.with_role(POINTS), "tiebreak", "to_beat")
        writer.gives = of_hint(self.outline.hints_of(name).get("return", int if scores else None), self.outline)
        if not (is_scalar(writer.gives) or writer.gives == NOTHING):
            raise writer.slip(
                tree, "A method returns None, int, bool, float, a word of a Literal, or a row of a table."
            )
        writer.locals = dict.fromkeys(takes, SEAT) if scores else dict(takes)
        is_move = name in self.outline.kinds
        lines = writer.block([step for step in tree.body if not is_move or writer.conditions_in(step) is None])
        ending = tree.end_lineno or tree.lineno, "return" if writer.gives == NOTHING else _NO_RESULT
        return self._kernel(f"_do_{name}", writer, takes, writer.gives, [*lines, ending])

    def _takes(self, name: str) -> dict[str, Any]:
        hints, slip = self.outline.hints_of(name), partial(self._writer(name).slip, self.outline.trees[name])
        first, *others = inspect.signature(self.outline.methods[name]).parameters or [""]
        if first != "self":
            raise slip(f"A method's first argument is `self`: write `def {name}(self, ...)`.")
        takes = {each: of_hint(hints[each], self.outline) if each in hints else None for each in others}
        for each, meaning in takes.items():
            if not (is_scalar(meaning) or isinstance(meaning, Bag)):
                raise slip(f"Say what `{each}` is, as in `{each}: int`. It may be {_HINTS}.")
        return takes

    def _writer(self, name: str) -> Statements:
        return Statements(self.outline, self.outline.methods[name], self.method)

    def _require_none(self, writer: Statements, does: dict[str, int], deed: str, message: str) -> None:
        if deed in does:
            raise writer.slip(ast.Pass(lineno=does[deed]), message)

    def _kernel(self, name: str, writer: Statements, takes: dict[str, Any], gives: Any, body: Lines) -> Method:
        code, made = writer.function.__code__, Method(name, takes, gives, writer.does)
        lines = [(code.co_firstlineno, f"def {made.called_with(*takes)}:"), *indented(writer.inner_functions + body)]
        self._run("\n".join(text for _, text in lines), code.co_filename, [line for line, _ in lines])
        hints = {"_chance": Chance} if DRAWS in writer.does else {}
        self._finish(name, hints | {key: self._hint(meaning) for key, meaning in (takes | {"return": gives}).items()})
        return made

    def _run(self, source: str, file: str, lines: list[int]) -> None:
        tree: Any = ast.parse(source)
        for node in list[Any](ast.walk(tree)):
            if hasattr(node, "lineno"):
                node.lineno = node.end_lineno = lines[node.lineno - 1]
                node.col_offset = node.end_col_offset = 0
        exec(compile(tree, file, "exec"), self.names)

    def _finish(self, name: str, hints: dict[str, Any]) -> Any:
        self.names[name].__annotations__ = {"self": self.state, "_config": self.config, "return": None} | hints
        self.names[name] = kernel(self.names[name])
        return self.names[name]

    def _hint(self, meaning: Any) -> Any:
        if isinstance(meaning, Bag):
            return Annotated[Any, bag_record(self.outline.most(meaning.table))]
        return {NOTHING: None, TRUTH: bool, FRACTION: float, NUMBER: int}.get(meaning, int)
