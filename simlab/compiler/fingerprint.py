"""A hash of everything that a function's compiled code can depend on.

Numba freezes the globals that a function names. So the hash covers its bytecode and those values, wherever
they came from, and through them every function that it calls.
"""

import dis
import enum
import hashlib
import sys
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from simlab.compiler.driver import machine
from simlab.compiler.watch import identity

# Their versions and sources are part of every hash.
_TOOLS = ("builtins", "math", "operator", "_operator", "numpy", "numba", "simlab.compiler")
# From Python 3.14, the `:` of `x[:]` is a constant.
_VALUES = (bool, int, float, complex, str, bytes, slice, type(None), type(...), np.dtype, np.generic, enum.Enum)


def fingerprint(function: Callable[..., Any], signature: Any) -> str:
    parts = (_toolchain(), str(signature), identity(function), *_describe(function, ()))
    return hashlib.sha256("\n".join(parts).encode()).hexdigest()[:32]


@cache
def _toolchain() -> str:
    sources = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
    return f"{sys.version} {np.__version__} {machine()} {hashlib.sha256(sources).hexdigest()}"


def _describe(value: Any, names: tuple[str, ...]) -> Iterator[str]:
    """Lines that change whenever `value` does. `names` are the attributes that the code could ask it for."""
    if isinstance(value, _VALUES):
        yield f"{type(value).__name__} {value!r}"
    elif isinstance(value, np.ndarray):
        yield f"{value.dtype} {value.shape} {hashlib.sha256(value.tobytes()).hexdigest()}"
    elif isinstance(value, tuple | frozenset | enum.EnumType):
        items: list[Any] = sorted(value, key=repr) if isinstance(value, frozenset) else list(value)
        yield f"{len(items)} items {getattr(value, '_fields', '')}"
        for item in items:
            yield from _describe(item, names)
    elif isinstance(value, CodeType):
        yield f"{value.co_code.hex()} {value.co_names} {value.co_varnames}"
        yield from _describe(value.co_consts, names)
    elif isinstance(value, ModuleType):
        yield from _describe_module(value, names)
    elif hasattr(type(value), "fingerprint"):
        yield value.fingerprint
    elif hasattr(value, "py_func"):
        yield repr(value.targetoptions)
        yield from _describe(value.py_func, names)
    elif _is_tool(getattr(value, "__module__", None) or type(value).__module__) and hasattr(value, "__name__"):
        yield f"{type(value).__name__} {getattr(value, '__module__', '')}.{value.__name__}"
    elif isinstance(value, FunctionType):
        yield from _describe_function(value)
    elif isinstance(value, type) and issubclass(value, Exception):
        yield f"{value.__module__}.{value.__qualname__}"
    else:
        raise TypeError(f"Compiled code can use numbers, tuples, arrays and other kernels, not {type(value).__name__}.")


def _describe_function(function: FunctionType) -> Iterator[str]:
    names = tuple(_names(function.__code__))
    cells = tuple(cell.cell_contents for cell in function.__closure__ or ())
    yield from _describe((function.__code__, function.__defaults__, cells), names)
    for name, line in _global_names(function.__code__):
        if name in function.__globals__:
            yield name
            try:
                yield from _describe(function.__globals__[name], names)
            except TypeError as error:
                vars(error).setdefault("kernel_lines", [(function.__code__.co_filename, line)])
                raise


def _describe_module(module: ModuleType, names: tuple[str, ...]) -> Iterator[str]:
    yield module.__name__
    if not _is_tool(module.__name__):
        for name in names:
            if name in vars(module) and not _is_for_rulebooks(vars(module)[name]):
                yield name
                yield from _describe(vars(module)[name], tuple(other for other in names if other != name))


def _is_for_rulebooks(value: Any) -> bool:
    """No kernel can use `kit.cost`, though one may read a field of that name."""
    home = value.__name__ if isinstance(value, ModuleType) else getattr(value, "__module__", None) or ""
    return home.startswith(("simlab.kit.", "simlab.config.", "simlab.errors"))


def _is_tool(module: str) -> bool:
    return any(module == tool or module.startswith(tool + ".") for tool in _TOOLS)


def _nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _nested(constant)


def _names(code: CodeType) -> list[str]:
    return sorted({name for each in _nested(code) for name in each.co_names})


def _global_names(code: CodeType) -> list[tuple[str, int | None]]:
    """Each with a line that has it."""
    steps = (step for each in _nested(code) for step in dis.get_instructions(each) if step.opname == "LOAD_GLOBAL")
    return sorted({step.argval: step.positions and step.positions.lineno for step in steps}.items())
