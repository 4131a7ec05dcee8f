"""A plan with the user's own files, for a worker that shares no disk with the driver."""

import json
import re
import tempfile
import threading
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from pathlib import Path, PurePath

from simlab.bots import store
from simlab.engine.game import Game
from simlab.errors import BadInput
from simlab.paths import STRATEGIES
from simlab.runs.bots import networks_of
from simlab.runs.folder import differences
from simlab.runs.plan import FOLDER, Plan, plan_from
from simlab.version import __version__

PACKAGES = ("numba", "numpy", "polars", "joblib")
_unpacking = threading.Lock()


@dataclass(frozen=True)
class Parcel:
    settings: str
    games: int
    files: tuple[tuple[str, tuple[str, ...], bytes | None], ...]
    """The driver's path, the parts of a relative one, and the content. A folder has none."""
    networks: tuple[bytes, ...]

    def unpacked(self) -> Plan:
        with _unpacking:
            return _unpacked(self)


def versions() -> dict[str, str]:
    """What a worker must share with the driver."""
    return {"simlab": __version__, **{name: version(name) for name in PACKAGES}}


def parcel_of(plan: Plan) -> Parcel:
    """The config travels in the settings. What simlab ships is already on the worker."""
    game = plan.setup.game
    sources = {path.absolute() for strategy in plan.strategies for path in strategy.sources} | set(_game_files(game))
    files = [(path, path.read_bytes()) for path in sorted(sources) if not path.is_relative_to(STRATEGIES)]
    folders = [(game.folder, None)] if game.folder and not game.installed else []
    packed = tuple((str(path), path.resolve().parts[1:], data) for path, data in (*files, *folders))
    return Parcel(json.dumps(plan.settings), plan.games, packed, tuple(networks_of(plan.strategies).values()))


def _game_files(game: Game) -> list[Path]:
    return [] if game.installed else [*game.sources, *game.strategy_folder.glob("*.py")]


@cache
def _root() -> tempfile.TemporaryDirectory[str]:
    """It goes when the worker does."""
    return tempfile.TemporaryDirectory(prefix="simlab-")


@cache
def _unpacked(parcel: Parcel) -> Plan:
    """The files keep their places relative to each other, so that a helper or a style's base is still found."""
    root, settings, moved = Path(tempfile.mkdtemp(dir=_root().name)), json.loads(parcel.settings), {}
    for networks in parcel.networks:
        store.keep(networks)
    for path, parts, data in parcel.files:
        moved[path] = root / PurePath(*parts)
        if data is not None:
            moved[path].parent.mkdir(parents=True, exist_ok=True)
            moved[path].write_bytes(data)
    local = settings | {"strategies": [each | {"spec": _moved(each["spec"], moved)} for each in settings["strategies"]]}
    plan = plan_from(local | ({FOLDER: str(moved[settings[FOLDER]])} if FOLDER in settings else {}), parcel.games)
    if changes := differences(settings, plan.settings):
        raise BadInput(f"A worker would play other games: {'; '.join(changes)}. Install the same there.")
    return plan


def _moved(spec: str, moved: dict[str, Path]) -> str:
    longest_first = sorted(moved, key=len, reverse=True)
    return re.sub("|".join(map(re.escape, longest_first)), lambda path: str(moved[path[0]]), spec) if moved else spec
