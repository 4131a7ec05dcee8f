"""Loads a designer's own game, from its folder or from an installed package, and checks what it declares."""

import hashlib
import importlib
import re
import sys
import threading
from dataclasses import replace
from functools import cache
from importlib.metadata import EntryPoint
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType

import numpy as np

from simlab.engine.game import Game, field_of, sources_in
from simlab.engine.own_code import importing, unedited
from simlab.engine.records import MAX_CHANCE_SOURCES, MAX_SCORE_SOURCES, MAX_SEATS, TOGETHER
from simlab.engine.tracebacks import blamed_on
from simlab.errors import BadInput
from simlab.paths import expanded

GAME_FILE = "game.py"
_importing = threading.Lock()


def from_folder(folder: Path) -> Game:
    folder = expanded(folder)
    if not (folder / GAME_FILE).is_file():
        raise BadInput(f"{folder} is no game: it has no {GAME_FILE}. `simlab new NAME` starts one.")
    folder = folder.resolve()
    digest = hashlib.sha256(b"".join([bytes(folder), *(path.read_bytes() for path in sources_in(folder))]))
    with _importing, blamed_on(folder):
        module = _imported(folder, unedited(f"simlab_game_{digest.hexdigest()[:12]}"))
    return replace(_checked(getattr(module, "GAME", None), module), installed=False)


def from_entry_point(entry: EntryPoint) -> Game:
    try:
        module, game = importlib.import_module(entry.module), entry.load()
    except Exception as error:
        raise BadInput(
            f"The installed game {entry.name} does not load: {error}. Mend or remove its package."
        ) from error
    return replace(_checked(getattr(game, "GAME", game), module), name=entry.name)


@cache
def _imported(folder: Path, package: str) -> ModuleType:
    """The folder becomes a package, named after its sources so that an edit loads it again."""
    spec = spec_from_file_location(package, folder / GAME_FILE, submodule_search_locations=[str(folder)])
    assert spec and spec.loader
    module = sys.modules[package] = module_from_spec(spec)
    with importing(package, [folder / GAME_FILE, *sources_in(folder)], first=True):
        spec.loader.exec_module(module)
        for part in ("rules", "features", "text", "position", "invariants"):
            if (folder / f"{part}.py").is_file():
                importlib.import_module(f"{package}.{part}")
    return module


def _checked(game: object, module: ModuleType) -> Game:
    file = Path(module.__file__ or "")
    if not isinstance(game, Game):
        raise BadInput(f"{file} must set `GAME = kit.declare(...)`, as docs/new-game.md shows.")
    counts = game.players if isinstance(game.players, range) else range(0)
    rules = {
        "a name of letters, digits and hyphens": re.fullmatch(r"[\w-]{1,60}", game.name),
        f"players as a range within 1 to {MAX_SEATS}": counts and counts[0] >= 1 and counts[-1] <= MAX_SEATS,
        "a solo_bot if, and only if, one can play or all play together": bool(game.solo_bot)
        == (1 in counts or game.teams == TOGETHER),
        "player counts that divide by its teams": game.teams >= 0
        and not any(count % (game.teams or 1) for count in counts if count > 1),
        "`bot_cards` as the name of one of its tables": game.bot_cards in ("", *game.schema.tables),
        f"at most {MAX_SCORE_SOURCES} `bot_sources`": len(game.bot_sources) <= MAX_SCORE_SOURCES,
        "a state made by `state_record`": "log" in (getattr(game.state, "names", None) or ()),
        '`hidden` as fields of the state, each seen by "nobody" or, with a row for each seat, its "owner"': not counts
        or _hides(game),
        f"at most {MAX_CHANCE_SOURCES} sources of chance": len(game.chance) <= MAX_CHANCE_SOURCES,
        f"1 to {MAX_SCORE_SOURCES} score sources": 1 <= len(game.score_sources) <= MAX_SCORE_SOURCES,
    }
    if broken := [rule for rule, holds in rules.items() if not holds]:
        lines = enumerate(file.read_bytes().splitlines(), 1)
        where = next((f", line {number}" for number, line in lines if line.startswith(b"GAME")), "")
        raise BadInput(f"{file}{where}: GAME must have {'; and '.join(broken)}.")
    return replace(game, package=module.__name__, folder=file.parent)


def _hides(game: Game) -> bool:
    try:
        for name, seer in (game.hidden or {}).items():
            rows = field_of(np.zeros(1, game.state), name).shape[1:2]
            if seer != "nobody" and (seer != "owner" or rows < (max(game.players),)):
                return False
    except (AttributeError, IndexError, TypeError, ValueError):
        return False
    return True
