"""Loops over zones, seats, tables and lists, and the sums and searches that are written as one expression."""

import ast
import re
from typing import Any

from simlab.kit.declared import advice
from simlab.kit.declared.expressions import CHANGES, DRAWS, Expressions
from simlab.kit.declared.meanings import FRACTION, NUMBER, TRUTH, Array, Bag, Items, Value, item_of

Lines = list[tuple[int, str]]
"""Of a kernel's source, each with the line of the rule that it comes from."""
_EMPTY = 'raise ValueError("there is nothing to choose from here. Give a default")'
_ABSENT = " == 0: continue"
REDUCTIONS = ("sum", "any", "all", "min", "max", "next")


def indented(lines: Lines, depth: int = 1) -> Lines:
    return [(line, " " * depth + text) for line, text in lines]


def _only_reads_columns(code: str) -> bool:
    """It is then safe to work out for a card that is not there."""
    return not re.search(r"[\[/%]|\w\(", re.sub(r"_rows\.\w+\[\w+\]", "", code))


class Loops(Expressions):
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.inner_functions: Lines = []
        self._made = 0

    def fresh(self, stem: str) -> str:
        self._made += 1
        return f"_{stem}{self._made}"

    def loop(self, target: ast.expr, over: ast.expr, by_kind: bool = False) -> tuple[list[str], str]:
        """The lines that open a loop, and how many things each turn stands for.

        The body goes one space in. `by_kind` takes the like cards of a zone in one turn.
        """
        match target, over:
            case ast.Tuple([ast.Name(counter), inner]), ast.Call(ast.Name("enumerate"), [whole], []):
                lines, count = self.loop(inner, whole)[0], self.fresh("count")
                self.locals[counter] = NUMBER
                return [f"{count} = -1", *lines, f" {count} += 1", f" {counter} = {count}"], "1"
            case ast.Name(name), _:
                found, whole_name, at = self.collection(over), self.fresh("whole"), self.fresh("at")
                self.locals[name] = item_of(found.meaning)
                lines, times = self._opening(found.meaning, whole_name, at, name, by_kind)
                return [f"{whole_name} = {found.code}", *lines], times
        raise self.slip(target, "A loop takes one name, or two with enumerate().")

    def _opening(self, meaning: Any, whole: str, at: str, name: str, by_kind: bool) -> tuple[list[str], str]:
        if isinstance(meaning, Bag) and by_kind:
            head = f"for {name} in range(len({whole}.copies)):"
            return [head, f" if {whole}.copies[{name}]{_ABSENT}"], f"{whole}.copies[{name}]"
        if isinstance(meaning, Bag):
            step = f" {at}, {at}_left = {self.piece(meaning, 'following')}({whole}, {at}, {at}_left)"
            return [f"{at}, {at}_left = -1, 0", f"for {at}_turn in range({whole}.total):", step, f" {name} = {at}"], "1"
        if isinstance(meaning, Items):
            return [
                f"for {at} in range({whole}.total):",
                f" {name} = {self.piece(meaning, 'item')}({whole}, {at})",
            ], "1"
        if isinstance(meaning, Array):
            return [f"for {at} in range({meaning.length or 'self.players'}):", f" {name} = {whole}[{at}]"], "1"
        return [f"for {at} in {whole}:", f" {name} = {at}" + " % self.players" * meaning.goes_round], "1"

    def reduction(self, node: ast.Call, name: str) -> Value:
        """As an inner function, which Numba inlines: it is then worked out only where Python would."""
        options = {each.arg: each.value for each in node.keywords} | dict(zip(["default"], node.args[1:], strict=False))
        key = options.pop("key", None) if name in ("min", "max") else None
        if (
            options.keys() - {"default"}
            or not isinstance(key, ast.Lambda | None)
            or (options and name in REDUCTIONS[:3])
        ):
            raise self.slip(node, f"Rules cannot use {name}() so. min and max take `default=` and `key=lambda`.")
        default = self.number(options["default"]).code if options else ""
        known, hoisted, did = dict(self.locals), self.inner_functions, self.does
        for by_kind in (True, False):
            self.locals, self.inner_functions, self.does = dict(known), [], {}
            body, meaning = self._reduced(node.args[0], name, key, default, by_kind)
            if not self.does.keys() & {CHANGES, DRAWS}:
                break
        lines = [*self.inner_functions, *((node.lineno, text) for text in body)]
        used = set(re.findall(r"\w+", " ".join(text for _, text in lines)))
        arguments = ", ".join(each for each in ("self", "_config", "_chance", *known) if each in used)
        call = f"{self.fresh(name)}({arguments})"
        self.locals, self.does = known, self.does | did
        self.inner_functions = [*hoisted, (node.lineno, f"def {call}:"), *indented(lines)]
        return Value(call, meaning)

    def _reduced(self, source: Any, name: str, key: Any, default: str, by_kind: bool) -> tuple[list[str], Any]:
        if not isinstance(source, ast.GeneratorExp | ast.ListComp):
            each = ast.copy_location(ast.Name(self.fresh("each")), source)
            source = ast.GeneratorExp(each, [ast.comprehension(each, source, [], 0)])
        lines, times = ["_found, _best, _seen = 0, 0, False"], list[str]()
        for depth, part in enumerate(source.generators):
            opening, count = self.loop(part.target, part.iter, by_kind)
            opening += [f" if not {self.test(condition)}: continue" for condition in part.ifs]
            lines, times = lines + [" " * depth + text for text in opening], [*times, count]
        item = Value(self.test(source.elt), TRUTH) if name in ("any", "all") else self.number(source.elt)
        if name == "sum" and lines[-1].endswith(_ABSENT) and _only_reads_columns(item.code):
            lines.pop()  # with no jump, the sum is done in vector registers
        if name in ("min", "max"):
            step, meaning = self._bettering(item, key, "<" if name == "min" else ">"), item.meaning
        else:
            meaning = item.meaning if name != "sum" or item.meaning == FRACTION else NUMBER
            step = {
                "sum": [f"_found += {' * '.join(times)} * {item.code}"],
                "any": [f"if {item.code}: return True"],
                "all": [f"if not {item.code}: return False"],
                "next": [f"return {item.code}"],
            }[name]
        ending = {"sum": ["return _found"], "any": ["return False"], "all": ["return True"]}.get(name)
        ending = ending or ["if _seen: return _found", f"return {default}" if default else _EMPTY]
        return [*lines, *(" " * len(source.generators) + text for text in step), *ending], meaning

    def _bettering(self, item: Value, key: Any, better: str) -> list[str]:
        name, measure = self.fresh("item"), ""
        if key:
            if len(key.args.args) != 1:
                raise self.slip(key, advice.on_syntax(key))
            name = key.args.args[0].arg
            self.locals[name] = item.meaning
            measure = self.number(key.body).code
        return [
            f"{name} = {item.code}",
            f"_measure = {measure or name}",
            f"if not _seen or _measure {better} _best: _found, _best, _seen = {name}, _measure, True",
        ]
