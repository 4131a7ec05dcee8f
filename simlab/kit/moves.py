"""From a table of kinds of move to the one kernel that makes any of them."""

import inspect
from collections.abc import Callable, Mapping
from typing import Any, cast

from simlab.compiler.kernel import Kernel, kernel


def by_kind(handlers: Mapping[int, Callable[..., Any]]) -> Callable[..., Any]:
    """A kernel that takes a kind and then the arguments that all `handlers` share, and calls that kind's.

    Numba cannot index a tuple of kernels, so the tests are written out. LLVM makes one jump of them.
    """
    first = cast(Kernel, next(iter(handlers.values())))
    names = list(inspect.signature(first.function).parameters)
    lines = [f"def dispatch(_kind, {', '.join(names)}):"]
    lines += [f" if _kind == {kind}: return handler_{kind}({', '.join(names)})" for kind in handlers]
    lines += [" raise ValueError('no such kind of move is declared')"]
    found: dict[str, Any] = {"__name__": __name__} | {f"handler_{kind}": each for kind, each in handlers.items()}
    exec(compile("\n".join(lines), __file__, "exec"), found)
    found["dispatch"].__annotations__ = dict(zip(["_kind", *names, "return"], [int, *first.hints], strict=True))
    return kernel(found["dispatch"])
