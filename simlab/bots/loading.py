"""From what `-s` says to a strategy ready to play. The built-in ones are files like any other."""

import ast
import hashlib
import re
import sys
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

from simlab.config.reading.files import read_text
from simlab.engine.game import Game
from simlab.engine.own_code import files_of, importing, loaded_by, noting, unedited
from simlab.engine.records import ANY_BOT, blank
from simlab.engine.setup import Setup
from simlab.engine.strategy import MISTAKES, Bounded, Strategy
from simlab.engine.tracebacks import blamed_on
from simlab.errors import BadInput, match, plain
from simlab.paths import STRATEGIES, expanded

GREEDY = "greedy"
LADDER = ("novice", "casual", "skilled", "expert", "master")
DEFAULT = "skilled"
PLANNING = LADDER[2:]
"""The rungs that are meant to play well."""
WEIGHTS, NET = "weights", "net"


class Spec(str):
    """What `-s` would say for a strategy that has been loaded before. It loads again under its name, as it was."""

    name: str

    def __new__(cls, text: str, name: str = "") -> "Spec":
        spec = super().__new__(cls, text)
        spec.name = name
        return spec


def shipped(game: Game) -> dict[str, Path]:
    """Every strategy that `game` knows by name. A TOML file is a style."""
    paths = [*STRATEGIES.glob("*.py"), *game.strategy_folder.glob("*.py")]
    paths += [path for path in game.strategy_folder.glob("*.toml") if not path.stem.startswith(GREEDY)]
    return {path.stem: path for path in sorted(paths, key=lambda path: path.stem) if not path.name.startswith(".")}


def load_strategy(spec: str, setup: Setup) -> Strategy:
    """`spec` is a name or a file, then perhaps `:key=value,key=value`."""
    target, settings = _split(spec)
    name, target, path, presets = _located(target, setup.game)
    # A designer's `prepare` may read other files under other options.
    whole = [path.absolute(), read_text(path), "" if path.is_relative_to(STRATEGIES) else settings]
    version = hashlib.sha256(ascii(whole).encode()).hexdigest()[:8]
    module = _import(path, unedited(f"simlab_strategy_{plain(path.stem)}_{version}"))
    declared = {MISTAKES: Bounded(0.0, 0, 1), **getattr(module, "OPTIONS", {})}
    given = _parse_options(settings, declared, name)
    options = {key: getattr(each, "default", each) for key, each in declared.items()} | presets | given
    pinned, variety = module.pin(setup, options) if hasattr(module, "pin") else ({}, "")
    options, bot = options | pinned, blank(getattr(module, "BOT", ANY_BOT))
    for key in set(options) & set(bot.dtype.names):
        if not isinstance(options[key], str):
            bot[key] = options[key]
    with blamed_on(path), noting(files_of[module.__name__]):
        read = module.prepare(bot, setup, options) if hasattr(module, "prepare") else None
    sources = (path, *_helpers(path), *(read or ()))
    files = {key: Path(text).absolute() for key, text in given.items() if Path(str(text)) in sources}
    earlier = spec if isinstance(spec, Spec) else Spec(spec)
    name = earlier.name or name + _suffix(given)
    again = Spec(target + _suffix(given | files | pinned), name)
    is_rung = path.parent == STRATEGIES and path.stem in LADDER
    loaded = loaded_by(module.__name__, but=sources)
    return Strategy(name, again, path, module, options, bot, sources, variety, is_rung, loaded)


def with_networks(strategy: Strategy, digest: str, setup: Setup) -> Strategy:
    """The same strategy, under the same name, playing with other networks."""
    target, settings = _split(strategy.spec)
    kept = [each for each in _parted(settings) if plain(each.partition("=")[0]) != NET]
    return load_strategy(Spec(f"{target}:{','.join([*kept, f'{NET}={digest}'])}", strategy.name), setup)


def _located(target: str, game: Game) -> tuple[str, str, Path, dict[str, str]]:
    """Its name, the start of its spec, its Python file, and the options that a file of data stands for."""
    if Path(target).suffix.lower() == ".npz":
        return Path(target).name, DEFAULT, STRATEGIES / f"{DEFAULT}.py", {NET: str(expanded(target))}
    if Path(target).suffix.lower() in (".py", ".toml"):
        path = expanded(target)
        name, target = path.name, str(path.absolute())
    else:
        name = target = match(target, shipped(game), "strategy")
        path = shipped(game)[name]
    if path.suffix.lower() == ".toml":
        return name, target, STRATEGIES / f"{GREEDY}.py", {WEIGHTS: str(path)}
    return name, target, path, {}


def _suffix(options: Mapping[str, Any]) -> str:
    shown = ",".join(f"{key}={str(value).removesuffix('.0')}" for key, value in options.items())
    return f":{shown}" if shown else ""


def _split(spec: str) -> tuple[str, str]:
    """Options start at the first colon that is not a Windows drive's."""
    at = spec.find(":", 2 if spec[1:3] in (":\\", ":/") else 0)
    return (spec, "") if at < 0 else (spec[:at], spec[at + 1 :])


@cache
def _import(path: Path, name: str) -> ModuleType:
    """Run the source as it is now. Python's own import would trust a .pyc from the same second."""
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = str(path)
    with blamed_on(path), importing(name, [path.absolute()], first=False):
        exec(compile(read_text(path), str(path), "exec"), vars(module))
    if isinstance(getattr(module, "SCRIPT", None), str) and not {"choose", "choose_batch"} & vars(module).keys():
        from simlab.bots.script import strategy_of  # loads the compiler

        vars(module).update(strategy_of(module.SCRIPT))
    if not hasattr(module, "choose") and not hasattr(module, "choose_batch"):
        raise BadInput(f"{path} is no strategy: define `choose` or `choose_batch` in it, as docs/strategies.md shows.")
    return module


def _helpers(path: Path) -> list[Path]:
    """The modules beside a strategy's file that it imports, directly or not.

    An edit to one makes it another strategy.
    """
    found = [path]
    for each in found:
        imports = [
            node for node in ast.walk(ast.parse(read_text(each))) if isinstance(node, ast.Import | ast.ImportFrom)
        ]
        names = [getattr(node, "module", None) or alias.name for node in imports for alias in node.names]
        beside = (
            path.parent.joinpath(*name.split(".")).with_suffix(".py")
            for name in names
            if not name.startswith("simlab.")
        )
        found += [helper for helper in dict.fromkeys(beside) if helper.is_file() and helper not in found]
    return found[1:]


def _parse_options(settings: str, declared: Mapping[str, Any], strategy: str) -> dict[str, Any]:
    given = {}
    for setting in filter(str.strip, _parted(settings)):
        key, equals, text = setting.partition("=")
        key = match(key, declared, f"option of {strategy}:")
        if not equals:
            raise BadInput(f"The option {key} of {strategy} needs a value: write {key}=VALUE.")
        given[key] = _option_value(text.strip(), declared[key], f"The option {key} of {strategy}")
    return dict(sorted(given.items()))


def _parted(settings: str) -> list[str]:
    """A comma in the path of a file parts nothing."""
    return re.findall(r"[^,=]*=[^=]*?\.(?:toml|npz)(?=,|$)|[^,]+", settings, re.IGNORECASE)


def _option_value(text: str, declared: Any, subject: str) -> Any:
    default, low, high = declared if isinstance(declared, Bounded) else (declared, -(2.0**31), 2.0**31 - 1)
    if isinstance(default, str):
        return str(expanded(text)) if text.startswith("~") else text
    try:
        value = float({"true": "1", "false": "0"}.get(text.lower(), text))
    except ValueError:
        value = float("nan")
    if not low <= value <= high or (isinstance(default, int) and not value.is_integer()):
        kind = "a whole number" if isinstance(default, int) else "a number"
        raise BadInput(f"{subject} must be {kind} from {low:g} to {high:g}, not {text!r}.")
    return type(default)(value)
