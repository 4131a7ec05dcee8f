"""Finds a game's rules, hints, words and invariants, in modules of those names or else all in one."""

import importlib
import importlib.util
from functools import cache
from types import SimpleNamespace
from typing import Any

from simlab.compiler.kernel import Kernel
from simlab.engine import defaults
from simlab.engine.debug import uncompiled
from simlab.errors import BadInput

MODULES = {
    "rules": ("setup", "legal_moves", "apply", "score", "redeal"),
    "features": ("FEATURES", "features"),
    "text": ("move_text", "outcome_text", "position_text", "describe_position", "describe_move"),
    "invariants": ("check",),
}
_OPTIONAL = ("redeal", *MODULES["features"])
_IN_PYTHON = ("text", "invariants")


@cache
def module_of(package: str, part: str, debug: bool, rulebook: Any = None) -> Any:
    """What the game defines, and a default for what it leaves out."""
    if part == "inputs" or (rulebook and part == "rules"):
        return SimpleNamespace(**rulebook.part(part) if rulebook else {})
    found = (rulebook.part(part) if rulebook else {}) | _defined(package, part)
    found |= _for_one_seat(package) if part == "text" else {}
    if part in _IN_PYTHON:
        return SimpleNamespace(**{name: getattr(defaults, name) for name in MODULES[part]} | found)
    for name in MODULES[part]:
        if name not in found and name not in _OPTIONAL:
            raise BadInput(f"The game does not define `{name}`. docs/engine.md lists what a game needs.")
        if name in found and not name.isupper() and not isinstance(found[name], Kernel):
            raise BadInput(f"The game's `{name}` must be a function under @kernel.")
    return SimpleNamespace(**{name: uncompiled(each) if debug else each for name, each in found.items()})


def _for_one_seat(package: str) -> dict[str, Any]:
    """The words of `simlab play` may have a module of their own."""
    if not hasattr(importlib.import_module(package), "__path__") or not importlib.util.find_spec(f"{package}.position"):
        return {}
    module = importlib.import_module(f"{package}.position")
    return {name: getattr(module, name) for name in ("describe_position", "describe_move") if hasattr(module, name)}


def _defined(package: str, part: str) -> dict[str, Any]:
    module = importlib.import_module(package)
    if hasattr(module, "__path__") and importlib.util.find_spec(f"{package}.{part}"):
        module = importlib.import_module(f"{package}.{part}")
    return {name: getattr(module, name) for name in MODULES[part] if hasattr(module, name)}
