"""A game in progress as a file: its settings, as a run stores them, its bots' networks and the moves so far."""

import json
import os
from base64 import b64decode, b64encode
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from itertools import count
from pathlib import Path
from typing import Any

from simlab.bots import store
from simlab.engine.records import FIELD_BITS
from simlab.engine.setup import Setup
from simlab.errors import BadInput, Failure, trouble
from simlab.notices import notify
from simlab.play.sitting import Sitting
from simlab.runs.bots import networks_of
from simlab.runs.folder import write_json
from simlab.runs.plan import Plan, default_folder, digest_of, plan_from
from simlab.runs.upgrade import upgraded
from simlab.version import __version__

FORMAT_VERSION = 3
"""1 had no networks. Before 3, the shipped games numbered their moves as their `saved.py` says."""


@dataclass(frozen=True)
class Keeping:
    """Where a game is saved, and under what name and where its result is logged."""

    path: Path
    player: str
    log: Path | None


def free_path(plan: Plan, asked: Path | None) -> Path:
    if asked and os.path.lexists(asked):
        raise BadInput(f"{asked} is there already. Go on with it by --resume, or give --save a new name.")
    stem = default_folder(plan.setup.game, "play", "", digest_of(plan.settings))
    paths = (Path(f"{stem}{f'-{number}' * (number > 1)}.json") for number in count(1))
    return asked or next(path for path in paths if not os.path.lexists(path))


def save(sitting: Sitting, keeping: Keeping) -> None:
    played = {name: getattr(sitting, name) for name in ("seat", "hints", "undos", "moves")}
    kept = {"player": keeping.player, "log": keeping.log and str(keeping.log.absolute())}
    head = {"format_version": FORMAT_VERSION, "simlab_version": __version__, "command": "play"}
    networks = [b64encode(data).decode() for data in networks_of(sitting.plan.strategies).values()]
    try:
        write_json(keeping.path, head | played | kept | sitting.plan.settings | {"networks": networks})
    except OSError as error:
        raise Failure(f"Cannot write {keeping.path}: {trouble(error)}. Type `save FILE` to save elsewhere.") from None


def earlier_number(setup: Setup, state: Any, move: int) -> int:
    """Of a move that is legal now."""
    game, wording = setup.game, setup.game.rulebook.wording
    kind, arguments = wording.move_parts(setup, state, move)
    parts = import_module(f"{game.package}.saved").earlier_move(wording.view(setup, state), kind, *arguments)
    return sum(int(part) << FIELD_BITS * place for place, part in enumerate(parts))


def resume(path: Path) -> tuple[Sitting, Keeping]:
    """This runs the files of the game and of the strategies that the save names."""
    if not path.is_file():
        raise BadInput(f"There is no file {path}. Give one that `simlab play` saved.")
    try:
        stored: Any = json.loads(path.read_bytes())
        if stored["command"] != "play":
            raise ValueError("another command's file")
        if stored["format_version"] > FORMAT_VERSION:
            raise BadInput(f"{path} was saved by a newer simlab. Upgrade simlab to go on with it.")
        for text in stored.get("networks", ()):
            store.keep(b64decode(text))
        plan = plan_from(stored := upgraded(stored), 1)
        seat, moves = range(plan.setup.players)[stored["seat"]], list(map(int, stored["moves"]))
        aids, rules = (int(stored["hints"]), int(stored["undos"])), stored["rules_source"]
        keeping = Keeping(path, str(stored["player"]), Path(stored["log"]) if stored["log"] else None)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise BadInput(f"{path} is not a saved game, or is damaged. Give a file that `simlab play` saved.") from None
    if rules != plan.setup.game.rules_digest:
        notify("The rules' source has changed since this game was saved. Its moves are made again by today's rules.")
    game = plan.setup.game
    is_renumbered = stored["format_version"] < 3 and not game.folder and find_spec(f"{game.package}.saved")
    return Sitting(plan, seat, moves, *aids, partial(earlier_number, plan.setup) if is_renumbered else None), keeping
