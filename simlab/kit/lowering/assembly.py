"""Typed steps as LLVM's assembly.

Every function is given the four regions and the height of the stack, and gives back a status and its result. One that
can wait is also told the stop to go on from, if any, and where the answer lies.
"""

import struct
from collections.abc import Iterator
from typing import Any

from simlab.engine.records import MOVES
from simlab.kit.kinds import FLOAT, REGIONS, WORD
from simlab.kit.lowering.program import LINE_SHIFT
from simlab.kit.lowering.steps import Atom, Function, Step, flattened
from simlab.kit.lowering.waiting import Stop, bytes_of, stops_in

WAITING, DEEPEST, ANSWER_BYTES = 1, 400, 256
FAULT_HANDLER = "simlab_rule_failed"
_SHARED = ", ".join(f"ptr noalias %{region}" for region in REGIONS)
_PASSED = ", ".join(f"ptr %{region}" for region in REGIONS)
_UNLIKELY = "!prof !0"


class Module:
    def __init__(self, program: Any) -> None:
        self.program, self.state = program, program.outline.state
        self.functions = list(program.functions.values())
        self.stops = stops_in(self.functions)
        self.waiting = {stop.function for stop in self.stops.values()}
        self.tables: dict[tuple[int, ...], str] = {}
        self.declared: set[str] = set()
        self.tags: set[int] = set()
        self.lines: list[str] = []

    def text(self, entries: dict[str, tuple[str, ...]]) -> str:
        """Each entry has the engine's arguments after the state and the config: `chance`, `out` or `number`."""
        for function in self.functions:
            self.lines += _Body(self, function).function()
        self.lines += self._resume() if self.stops else ()
        for name, arguments in entries.items():
            self.lines += self._entry(name, arguments)
        tables = (
            f"{name} = private constant [{len(each)} x i64] [{', '.join(f'i64 {number}' for number in each)}]"
            for each, name in self.tables.items()
        )
        tags = (
            f'!{10 + 2 * n} = !{{!"{n}", !1}}\n!{11 + 2 * n} = !{{!{10 + 2 * n}, !{10 + 2 * n}, i64 0}}'
            for n in sorted(self.tags)
        )
        notes = ['!0 = !{!"branch_weights", i32 1, i32 100000}', '!1 = !{!"fields"}', *tags]
        return "\n".join([*tables, *sorted(self.declared), *self.lines, *notes])

    def stack(self, name: str) -> int:
        return int(self.state.fields[name][1])

    def _entry(self, name: str, arguments: tuple[str, ...]) -> Iterator[str]:
        """As Numba calls a kernel: the place for its result, the place for an exception, and its arguments."""
        function, given = (
            self.program.entries[name],
            [f"{WORD if each == 'number' else 'ptr'} %{each}" for each in arguments],
        )
        self.declared.add(f"declare i32 @{FAULT_HANDLER}(ptr, ptr, ptr, i32)")
        self.declared.add("@game = global i64 0")
        yield f"define i32 @{name}({', '.join(['ptr %result, ptr %exception, ptr %state, ptr %config', *given])}) {{"
        room = MOVES.itemsize + self.state.dtype.itemsize * bool(self.program.outline.at_once)
        yield from (
            f"%{each} = alloca [{room if each == 'out' else 8} x i8], align 16"
            for each in REGIONS[2:]
            if each not in arguments
        )
        number = ", i64 %number" * ("number" in arguments)
        yield f"%r = call {_result(function)} @{function}({_PASSED}, i64 0, i64 0{number})"
        yield f"%s = extractvalue {_result(function)} %r, 0\n%bad = icmp ne i32 %s, 0"
        yield f"br i1 %bad, label %failed, label %done, {_UNLIKELY}\ndone:\nret i32 0\nfailed:"
        yield f"%raised = call i32 @{FAULT_HANDLER}(ptr %result, ptr %exception, ptr @game, i32 %s)"
        yield "ret i32 %raised\n}"

    def _top_mark(self) -> str:
        return (
            f"%top_at = getelementptr i8, ptr %state, i64 {self.stack('_top')}\n%short = load i16, ptr %top_at\n"
            f"%top = zext i16 %short to i64\n%past = add i64 %top, {self.stack('_stack') - 8}\n"
            "%mark_at = getelementptr i8, ptr %state, i64 %past\n%mark = load i64, ptr %mark_at"
        )

    def _resume(self) -> Iterator[str]:
        """Each frame in turn, from the top, is given the result of the one above it."""
        stops = self.stops.values()
        yield f"define internal i32 @resume({_SHARED}, i64 %move) {{\n%answer = alloca [{ANSWER_BYTES} x i8], align 16"
        yield f"store i64 %move, ptr %answer\nbr label %next\nnext:\n{self._top_mark()}"
        yield _switch(stops)
        for stop in stops:
            n, function, result = stop.number, stop.function, _result(stop.function)
            unused = "".join(f", {function.types[each]} poison" for each in function.parameters)
            yield f"s{n}:\n%sp{n} = sub i64 %top, {stop.size}"
            yield f"%r{n} = call {result} @{function}({_PASSED}, i64 %sp{n}, i64 {n}, ptr %answer{unused})"
            yield f"%status{n} = extractvalue {result} %r{n}, 0\n%left{n} = icmp ne i32 %status{n}, 0"
            yield f"br i1 %left{n}, label %out{n}, label %on{n}\nout{n}:\nret i32 %status{n}\non{n}:"
            for place, (part, at) in enumerate(_packed(function.result.parts if function.result else ())):
                yield f"%v{n}.{place} = extractvalue {result} %r{n}, {place + 1}"
                yield f"%p{n}.{place} = getelementptr i8, ptr %answer, i64 {at}"
                yield f"store {part} %v{n}.{place}, ptr %p{n}.{place}, align 8"
            yield f"%low{n} = trunc i64 %sp{n} to i16\nstore i16 %low{n}, ptr %top_at"
            yield f"%empty{n} = icmp eq i64 %sp{n}, 0"
            yield f"br i1 %empty{n}, label %done, label %next"
        yield f"done:\nret i32 0\n}}\ndefine internal i32 @list({_SHARED}) {{\n{self._top_mark()}"
        waits = [
            (self.stops[id(step)], step)
            for f in self.waiting_in_order()
            for step in flattened(f.steps)
            if step.op == "wait"
        ]
        yield _switch(each for each, _ in waits)
        for stop, _ in waits:
            yield f"s{(n := stop.number)}:\n%sp{n} = sub i64 %top, {stop.size}"
            yield f"%r{n} = call {{i32}} @list{n}({_PASSED}, i64 %sp{n})"
            yield f"%s.{n} = extractvalue {{i32}} %r{n}, 0\nret i32 %s.{n}"
        yield "done:\nret i32 0\n}"
        for stop, step in waits:
            yield from _Body(self, step.detail[0]).listing(stop)

    def waiting_in_order(self) -> list[Function]:
        return [each for each in self.functions if each in self.waiting]


def _switch(stops: Any) -> str:
    cases = " ".join(f"i64 {each.number}, label %s{each.number}" for each in stops)
    return f"switch i64 %mark, label %done [{cases}]"


def _result(function: Function) -> str:
    return "{" + ", ".join(["i32", *(function.result.parts if function.result else ())]) + "}"


def _packed(parts: Any) -> list[tuple[str, int]]:
    sizes = list(map(bytes_of, parts))
    return [(part, sum(sizes[:place])) for place, part in enumerate(parts)]


class _Body:
    """A name that is set in two places, or is kept over a wait, lives in memory, which LLVM then does away with."""

    def __init__(self, module: Module, function: Function) -> None:
        self.module, self.own, self.types, self.result = module, function, function.types, _result(function)
        self.steps, self.lines, self.faults, self.made = list(flattened(function.steps)), list[str](), set[int](), 0
        self.stops = [module.stops[id(step)] for step in self.steps if id(step) in module.stops]
        self.in_memory = {step.results[0] for step in self.steps if step.op == "set"}
        self.in_memory |= {name for stop in self.stops for name in stop.kept}
        # A `set` that nothing reads may follow a wait over which its value was not kept.
        copied = (step.arguments[0] for step in self.steps if step.op == "set" and self.stops)
        self.in_memory |= {name for name in copied if isinstance(name, str)}
        self.in_memory |= {name for step in self.steps if id(step) in module.stops for name in step.results}
        if self.stops:  # A `set` that nothing reads may name what was not kept over a wait.
            self.in_memory |= {
                a for step in self.steps if step.op == "set" for a in step.arguments if isinstance(a, str)
            }

    def function(self) -> list[str]:
        given = "".join(f", {self.types[name]} %{name}" for name in self.own.parameters)
        waits = ", i64 %stop, ptr %answer" * bool(self.stops)
        for name in self.own.parameters:
            self._keep(name)
        cases = " ".join(f"i64 {stop.number}, label %from{stop.number}" for stop in self.stops)
        self.lines += [f"switch i64 %stop, label %start [{cases}]\nstart:"] * bool(self.stops)
        return self._whole(f"define internal {self.result} @{self.own}({_SHARED}, i64 %sp{waits}{given}) {{")

    def listing(self, stop: Stop) -> list[str]:
        self.in_memory |= set(stop.kept)
        self._frame(stop, "load")
        return self._whole(f"define internal {{i32}} @list{stop.number}({_SHARED}, i64 %sp) {{")

    def _whole(self, head: str) -> list[str]:
        for step in self.steps:
            getattr(self, f"_{step.op}", self._plain)(step)
        cells = (f"%{name}.at = alloca {self.types[name]}" for name in sorted(self.in_memory))
        faults = (f"fault{status}:\n{self._leaving(status)}" for status in sorted(self.faults))
        return [head, *cells, *self.lines, *faults, "}"]

    def _leaving(self, status: int) -> str:
        poison = "".join(f", {part} poison" for part in (self.own.result.parts if self.own.result else ()))
        return f"ret {self.result} {{i32 {status}{poison}}}"

    def new(self, code: str) -> str:
        self.made += 1
        self.lines.append(f"%n{self.made} = {code}")
        return f"%n{self.made}"

    def atom(self, atom: Atom, part: str = WORD) -> str:
        if isinstance(atom, str):
            return self.new(f"load {self.types[atom]}, ptr %{atom}.at") if atom in self.in_memory else f"%{atom}"
        if part == FLOAT:
            return f"0x{struct.pack('>d', atom).hex()}"
        half = 1 << 8 * bytes_of(part) - 1
        return str((int(atom) + half) % (2 * half) - half)

    def give(self, name: str, code: str) -> None:
        if name in self.in_memory:
            self.lines.append(f"store {self.types[name]} {self.new(code)}, ptr %{name}.at")
        else:
            self.lines.append(f"%{name} = {code}")

    def _keep(self, name: str) -> None:
        self.lines += [f"store {self.types[name]} %{name}, ptr %{name}.at"] * (name in self.in_memory)

    def _unless(self, wrong: str, label: str) -> None:
        self.made += 1
        self.lines.append(f"br i1 {wrong}, label %{label}, label %ok{self.made}, {_UNLIKELY}\nok{self.made}:")

    def _fails_if(self, wrong: str, status: int) -> None:
        self.faults.add(status)
        self._unless(wrong, f"fault{status}")

    def _is_set(self, atom: Atom, test: str = "ne") -> str:
        return self.new(f"icmp {test} i64 {self.atom(atom)}, 0")

    def _intrinsic(self, name: str, result: str, *given: tuple[str, str]) -> str:
        self.module.declared.add(f"declare {result} @llvm.{name}({', '.join(part for part, _ in given)})")
        return f"call {result} @llvm.{name}({', '.join(map(' '.join, given))})"

    def _plain(self, step: Step) -> None:
        part = self.types[step.results[0]]
        one, other = (self.atom(each, part) for each in step.arguments)
        self.give(step.results[0], f"{step.op}{' nsw' * (step.detail == 'nsw')} {part} {one}, {other}")

    def _set(self, step: Step) -> None:
        part = self.types[step.results[0]]
        self.lines.append(f"store {part} {self.atom(step.arguments[0], part)}, ptr %{step.results[0]}.at")

    def _get(self, step: Step) -> None:
        self.give(step.results[0], f"load {self.types[step.results[0]]}, ptr %{step.arguments[0]}.at")

    def _label(self, step: Step) -> None:
        self.lines.append(f"{step.detail}:")

    def _jump(self, step: Step) -> None:
        self.lines.append(f"br label %{step.detail}")

    def _branch(self, step: Step) -> None:
        self.lines.append(f"br i1 {self._is_set(step.arguments[0])}, label %{step.detail[0]}, label %{step.detail[1]}")

    def _require(self, step: Step) -> None:
        self._fails_if(self._is_set(step.arguments[0], "eq"), step.detail)

    def _fail(self, step: Step) -> None:
        self.lines.append(self._leaving(step.detail))

    def _return(self, step: Step) -> None:
        whole = self._leaving(0).removeprefix(f"ret {self.result} ")
        for place, (atom, part) in enumerate(
            zip(step.arguments, self.own.result.parts if self.own.result else (), strict=True)
        ):
            whole = self.new(f"insertvalue {self.result} {whole}, {part} {self.atom(atom, part)}, {place + 1}")
        self.lines.append(f"ret {self.result} {whole}")

    def _compare(self, step: Step) -> None:
        test, part = step.detail
        one, other = (self.atom(each, part) for each in step.arguments)
        found = self.new(f"{'fcmp' if part == FLOAT else 'icmp'} {test} {part} {one}, {other}")
        self.give(step.results[0], f"zext i1 {found} to i64")

    def _select(self, step: Step) -> None:
        part, (test, one, other) = self.types[step.results[0]], step.arguments
        self.give(
            step.results[0],
            f"select i1 {self._is_set(test)}, {part} {self.atom(one, part)}, {part} {self.atom(other, part)}",
        )

    def _cast(self, step: Step) -> None:
        how, old = step.detail
        self.give(step.results[0], f"{how} {old} {self.atom(step.arguments[0], old)} to {self.types[step.results[0]]}")

    def _checked(self, step: Step) -> None:
        given = ((WORD, self.atom(each)) for each in step.arguments)
        both = self.new(self._intrinsic(f"s{step.detail[0]}.with.overflow.i64", "{i64, i1}", *given))
        self._fails_if(self.new(f"extractvalue {{i64, i1}} {both}, 1"), step.detail[1])
        self.give(step.results[0], f"extractvalue {{i64, i1}} {both}, 0")

    def _math(self, step: Step) -> None:
        part = self.types[step.results[0]]
        given = [
            *((part, self.atom(each, part)) for each in step.arguments),
            *[("i1", "false")] * (step.detail == "cttz"),
        ]
        self.give(step.results[0], self._intrinsic(f"{step.detail}.{'f64' if part == FLOAT else part}", part, *given))

    def _table(self, step: Step) -> None:
        table = self.module.tables.setdefault(step.detail, f"@table{len(self.module.tables)}")
        place = self.new(f"getelementptr inbounds i64, ptr {table}, i64 {self.atom(step.arguments[0])}")
        self.give(step.results[0], f"load i64, ptr {place}")

    def _address(self, region: str, at: Atom) -> str:
        return self.new(f"getelementptr inbounds i8, ptr %{region}, i64 {self.atom(at)}")

    def _tagged(self, tag: int) -> str:
        self.module.tags.add(tag)
        return f"align 1, !tbaa !{11 + 2 * tag}"

    def _load(self, step: Step) -> None:
        (region, sort, size, tag), part = step.detail, self.types[step.results[0]]
        stored = FLOAT if sort == "f" else f"i{8 * size}"
        code = f"load {stored}, ptr {self._address(region, step.arguments[0])}, {self._tagged(tag)}"
        widened = stored != part and f"{'sext' if sort == 'i' else 'zext'} {stored} {self.new(code)} to {part}"
        self.give(step.results[0], widened or code)

    def _store(self, step: Step) -> None:
        region, sort, size, tag, part = step.detail
        stored, value = FLOAT if sort == "f" else f"i{8 * size}", self.atom(step.arguments[1], part)
        value = value if stored == part else self.new(f"trunc {part} {value} to {stored}")
        self.lines.append(
            f"store {stored} {value}, ptr {self._address(region, step.arguments[0])}, {self._tagged(tag)}"
        )

    def _copy(self, step: Step) -> None:
        ends = (("ptr", self._address(region, at)) for region, at in zip(step.detail, step.arguments, strict=False))
        self.lines.append(
            self._intrinsic("memmove.p0.p0.i64", "void", *ends, (WORD, self.atom(step.arguments[2])), ("i1", "false"))
        )

    def _passed_up(self, status: str, line: int = 0, least: int = 0) -> None:
        """Leave with a status above `least`. A fault that has no line yet gets this one."""
        self.made += 1
        label = f"up{self.made}"
        self._unless(self.new(f"icmp ugt i32 {status}, {least}"), label)
        outer, self.lines = self.lines, []
        if line:
            known = self.new(f"icmp uge i32 {status}, {1 << LINE_SHIFT}")
            status = self.new(f"select i1 {known}, i32 {status}, i32 {self.new(f'or i32 {status}, {line}')}")
        whole = self.new(f"insertvalue {self.result} poison, i32 {status}, 0")
        self.lines, tail = outer, [f"{label}:", *self.lines, f"ret {self.result} {whole}"]
        self.lines[-1:] = [self.lines[-1].replace("\nok", "\n" + "\n".join(tail) + "\nok")]

    def _resume(self, step: Step) -> None:
        self._passed_up(self.new(f"call i32 @resume({_PASSED}, i64 {self.atom(step.arguments[0])})"), 0, WAITING)

    def _list(self, step: Step) -> None:
        self._passed_up(self.new(f"call i32 @list({_PASSED})"))

    def _call(self, step: Step) -> None:
        (callee, line, how), stop = step.detail, self.module.stops.get(id(step))
        height = "0" if how == "catch" else self.new(f"add i64 %sp, {stop.size if stop else 8 * (how == 'again')}")
        if how == "again":
            self._fails_if(self.new(f"icmp ugt i64 {height}, {8 * DEEPEST}"), self.module.program.too_deep + line)
        parts = [callee.types[name] for name in callee.parameters]
        given = "".join(f", {part} {self.atom(atom, part)}" for part, atom in zip(parts, step.arguments, strict=True))
        waits = ", i64 0, ptr null" * (callee in self.module.waiting)
        found = self.new(f"call {_result(callee)} @{callee}({_PASSED}, i64 {height}{waits}{given})")
        status = self.new(f"extractvalue {_result(callee)} {found}, 0")
        self._passed_up(status, line, WAITING)
        for place, name in enumerate(step.results, 1):
            self.give(name, f"extractvalue {_result(callee)} {found}, {place}")
        if stop:
            waited = self.new(f"icmp eq i32 {status}, {WAITING}")
            self.lines.append(f"br i1 {waited}, label %leave{stop.number}, label %on{stop.number}\nleave{stop.number}:")
            self._stop(stop, step)

    def _wait(self, step: Step) -> None:
        stop, state = self.module.stops[id(step)], self.module.state
        top, room = self.new(f"add i64 %sp, {stop.size}"), state.fields["_stack"][0].dtype.itemsize
        self._fails_if(self.new(f"icmp ugt i64 {top}, {room}"), self.module.program.too_deep + step.detail[1])
        self.lines.append(
            f"store i16 {self.new(f'trunc i64 {top} to i16')}, ptr {self._address('state', self.module.stack('_top'))}"
        )
        self._stop(stop, step)

    def _stop(self, stop: Stop, step: Step) -> None:
        self._frame(stop, "store")
        self.lines.append(f"{self._leaving(WAITING)}\nfrom{stop.number}:")
        self._frame(stop, "load")
        start = self.new(f"getelementptr i8, ptr {self._address('state', self.module.stack('_stack'))}, i64 %sp")
        self.lines.append(
            self._intrinsic(
                "memset.p0.i64", "void", ("ptr", start), ("i8", "0"), (WORD, str(stop.size)), ("i1", "false")
            )
        )
        for name, (part, at) in zip(step.results, _packed([self.types[name] for name in step.results]), strict=True):
            self.give(name, f"load {part}, ptr {self._address('answer', at)}, align 8")
        self.lines.append(f"br label %on{stop.number}\non{stop.number}:")

    def _frame(self, stop: Stop, how: str) -> None:
        start = self.new(
            f"getelementptr inbounds i8, ptr {self._address('state', self.module.stack('_stack'))}, i64 %sp"
        )
        places = _packed([*(self.types[name] for name in stop.kept), WORD])
        for name, (part, at) in zip((*stop.kept, stop.number), places, strict=True):
            place = self.new(f"getelementptr inbounds i8, ptr {start}, i64 {at}")
            if how == "store":
                self.lines.append(f"store {part} {self.atom(name)}, ptr {place}, align 8")
            elif isinstance(name, str):
                self.give(name, f"load {part}, ptr {place}, align 8")
