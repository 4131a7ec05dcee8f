"""What the compiler adds to a designer's own kernels, so that a slip is an error with its line.

A number that does not fit its field raises, and so does a `while` loop that never ends. As any error passes up, each
kernel reports the line that it leaves by. simlab's own kernels are left as they are, for speed.
"""

import ctypes
import threading
from collections import defaultdict
from collections.abc import Callable
from functools import cache, cached_property
from pathlib import Path
from types import CodeType
from typing import Any

import llvmlite.binding as llvm
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core import ir as steps
from numba.core.analysis import compute_cfg_from_blocks
from numba.core.lowering import Lower

from simlab.paths import STRATEGIES

MAX_TURNS = 10_000_000
"""Of one `while` loop. Steps are counted, not seconds, so that every machine gives up at the same place."""
_SHIPPED = (Path(__file__).resolve().parents[1], STRATEGIES.resolve())
_STRATEGY_MODULES = "simlab_strategy_"
_WORD = ir.IntType(64)

_sources: defaultdict[str, list[CodeType]] = defaultdict(list)
_unwinding = threading.local()


class EndlessLoop(Exception):
    pass


def identity(function: Callable[..., Any]) -> str:
    """What a watched kernel's machine code depends on besides its bytecode. Empty if it is not watched.

    Lines count from the kernel's first, so that it can move in its file, or to another, and stay in the cache.
    """
    code = function.__code__
    if _is_shipped(code.co_filename):
        return ""
    return repr((_is_rule(function), [line and line - code.co_firstlineno for *_, line in code.co_lines()]))


@cache
def _is_shipped(file: str) -> bool:
    return any(Path(file).resolve().is_relative_to(folder) for folder in _SHIPPED)


def _is_rule(function: Callable[..., Any]) -> bool:
    """A strategy may let a hash wrap, or search for long, and no result is the worse for it."""
    return not (function.__module__ or "").startswith(_STRATEGY_MODULES)


def start(library: Any, function: Callable[..., Any], name: str) -> None:
    """Have `library` watch the kernel that is about to be lowered into it."""
    if identity(function):
        library.watch = _Watch(name, function.__code__.co_firstlineno, _is_rule(function))


def register(function: Callable[..., Any], name: str) -> None:
    _sources[name].append(function.__code__)


def lines_left() -> list[tuple[str, int]]:
    """The files and lines that this thread's latest error passed through, innermost last, as in a traceback."""
    left = reversed(vars(_unwinding).pop("lines", []))
    return [(code.co_filename, code.co_firstlineno + line) for name, line in left for code in _sources[name]]


@ctypes.CFUNCTYPE(None, ctypes.c_char_p, ctypes.c_int64)
def _leaving(name: bytes, line: int) -> None:
    vars(_unwinding).setdefault("lines", []).append((name.decode(), line))


llvm.add_symbol("simlab_leaving", ctypes.cast(_leaving, ctypes.c_void_p).value)


class _Watch:
    lower: Any

    def __init__(self, name: str, first_line: int, strict: bool) -> None:
        self.name, self.first_line, self.strict = name, first_line, strict

    def lower_step(self, lower: Any, step: Any) -> None:
        self.lower = lower
        if self.strict:
            self._count_turns(step)
        blocks = lower.builder.function.blocks
        began, known = lower.builder.block, len(blocks)
        if self.strict and isinstance(step, steps.SetAttr | steps.SetItem | steps.StaticSetItem):
            self._require_fit(step)
        _lower_step(lower, step)
        for block in (began, *blocks[known:]):
            if isinstance(block.terminator, ir.Ret) and not isinstance(step, steps.Return):
                self._report(block, step.loc.line)

    def _report(self, failing: Any, line: int) -> None:
        builder = ir.IRBuilder(failing)
        builder.position_before(failing.terminator)
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, _WORD])
        leaving = cgutils.get_or_insert_function(builder.module, kind, "simlab_leaving")
        leaving.attributes.add("cold")
        name = self.lower.context.insert_const_string(builder.module, self.name)
        builder.call(leaving, [name, _WORD(line - self.first_line)])

    def _raise_if(self, wrong: Any, error: type[Exception], message: str) -> Any:
        """Returns the block that raises."""
        with cgutils.if_unlikely(self.lower.builder, wrong):
            self.lower.call_conv.return_user_exc(self.lower.builder, error, (message,))
            return self.lower.builder.block

    def _require_fit(self, step: Any) -> None:
        lower, builder = self.lower, self.lower.builder
        field, given = lower.typeof(step.target.name), lower.typeof(step.value.name)
        if isinstance(field, types.Record):
            key = step.attr if isinstance(step, steps.SetAttr) else getattr(step, "index", None)
            field = field.typeof(key) if key in field.fields else None
        field = field.dtype if isinstance(field, types.Array) else field
        if isinstance(field, types.Integer) and field.bitwidth < 64 and isinstance(given, types.Integer | types.Float):
            value = lower.loadvar(step.value.name)
            if isinstance(given, types.Float):
                value, compare = lower.context.cast(builder, value, given, types.float64), builder.fcmp_unordered
            else:
                value, compare = lower.context.cast(builder, value, given, types.int64), builder.icmp_signed
            low, high = value.type(field.minval - 1), value.type(field.maxval + 1)
            wrong = builder.or_(compare("<=", value, low), compare(">=", value, high))
            self._raise_if(wrong, OverflowError, misfit(field.minval, field.maxval))

    @cached_property
    def _while_loops(self) -> list[tuple[Any, Any]]:
        """Each with its count of turns."""
        blocks = self.lower.blocks
        loops = compute_cfg_from_blocks(blocks).loops().values()
        unbounded = (loop for loop in loops if not any(blocks[loop.header].find_exprs("iternext")))
        return [(loop, cgutils.alloca_once(self.lower.builder, _WORD)) for loop in unbounded]

    def _count_turns(self, step: Any) -> None:
        blocks, builder = self.lower.blocks, self.lower.builder
        for loop, turns in self._while_loops:
            if step is blocks[loop.header].terminator:
                count = builder.add(builder.load(turns), _WORD(1))
                builder.store(count, turns)
                message = f"this loop is still going after {MAX_TURNS:,} turns. Give it a way to end"
                failing = self._raise_if(builder.icmp_signed(">", count, _WORD(MAX_TURNS)), EndlessLoop, message)
                self._report(failing, min(blocks[label].terminator.loc.line for label in loop.body))
            if any(step is blocks[label].terminator for label in loop.entries):
                builder.store(_WORD(0), turns)


def misfit(least: int, most: int) -> str:
    return f"the number does not fit its field, which holds {least:,} to {most:,}. Cap it, or declare a wider field"


def _lower_watched(lower: Any, step: Any) -> None:
    if watch := getattr(lower.library, "watch", None):
        watch.lower_step(lower, step)
    else:
        _lower_step(lower, step)


_lower_step, Lower.lower_inst = Lower.lower_inst, _lower_watched
