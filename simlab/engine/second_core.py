"""Compiling a game on two cores. Numba holds Python's lock, so a second process compiles a share into the cache.

The cache names code by its content, so whatever becomes of that process, the worst is that this one compiles it all.
"""

import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pkgutil import resolve_name
from typing import Any

from simlab.compiler.kernel import on_compile
from simlab.engine import loop
from simlab.engine.rules import rules_of
from simlab.engine.setup import Setup
from simlab.engine.strategy import Strategy
from simlab.garbage import garbage_kept


def compile_on_two_cores(setup: Setup, strategies: Sequence[Strategy]) -> None:
    """Only simlab's own kernels go to the other process. A designer's stay here, where an error can name its line."""
    with _aside([*(each.module.choose for each in strategies if each.compiled), loop.deal, loop.play]):
        rules_of(setup)


@contextmanager
def _aside(kernels: Sequence[Any]) -> Iterator[None]:
    """If the block has anything to compile, another process compiles `kernels` meanwhile."""
    names = [f"{each.__module__}:{each.__qualname__}" for each in kernels]
    names = [name for name in names if name.startswith("simlab.") and "<locals>" not in name]
    started: list[subprocess.Popen[bytes]] = []

    def start() -> None:
        if not started:
            with suppress(OSError):
                started.append(_process_for(names))

    on_compile.append(start)
    try:
        with garbage_kept():
            yield
        for process in started:
            process.wait()
    finally:
        on_compile.remove(start)
        for process in started:
            process.kill()
            process.wait()


def _process_for(names: Sequence[str]) -> subprocess.Popen[bytes]:
    """With `-P`, no file in the working folder can stand in for a module."""
    quiet = subprocess.DEVNULL
    same_simlab = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
    command = [sys.executable, "-P", "-m", __name__, *names]
    return subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet, env=same_simlab)


if __name__ == "__main__":
    with garbage_kept():
        for name in sys.argv[1:]:
            resolve_name(name).address  # noqa: B018
    os._exit(0)  # freeing all that Numba made would keep the first process waiting
