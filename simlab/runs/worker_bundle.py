"""A plan with the user's own files, for a worker that shares no disk with the driver."""

import json
import tempfile
import threading
from contextlib import chdir
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from pathlib import Path, PurePath

from simlab.bots import store
from simlab.errors import BadInput
from simlab.runs.bots import networks_of
from simlab.runs.differences import differences
from simlab.runs.plan import Plan, plan_from
from simlab.runs.sources import own_files, place_of, relocated
from simlab.version import __version__

PACKAGES = ("numba", "numpy", "polars", "joblib")
_unpacking = threading.Lock()


@dataclass(frozen=True)
class WorkerBundle:
    settings: str
    games: int
    files: tuple[tuple[str, tuple[str, ...], bytes | None], ...]
    """The driver's path, the parts of a relative one, and the content. A folder has none."""
    networks: tuple[bytes, ...]
    working_folder: tuple[str, ...]

    def unpacked(self) -> Plan:
        with _unpacking:
            return _unpacked(self)


def versions() -> dict[str, str]:
    """What a worker must share with the driver."""
    return {"simlab": __version__, **{name: version(name) for name in PACKAGES}}


def bundle_of(plan: Plan) -> WorkerBundle:
    """The config travels in the settings. What simlab ships is already on the worker."""
    game = plan.setup.game
    beside = [] if game.installed else game.strategy_folder.glob("*.py")
    files = sorted(({path: path.read_bytes() for path in beside} | own_files(game, plan.strategies)).items())
    folders = [(game.folder, None)] if game.folder and not game.installed else []
    packed = tuple((str(path), place_of(path).parts, data) for path, data in (*files, *folders))
    networks = tuple(networks_of(plan.strategies).values())
    return WorkerBundle(json.dumps(plan.settings), plan.games, packed, networks, Path.cwd().parts[1:])


@cache
def _root() -> tempfile.TemporaryDirectory[str]:
    """It goes when the worker does."""
    return tempfile.TemporaryDirectory(prefix="simlab-")


@cache
def _unpacked(bundle: WorkerBundle) -> Plan:
    """The files keep their places relative to each other, so that a helper or a style's base is still found."""
    root, settings, moved = Path(tempfile.mkdtemp(dir=_root().name)), json.loads(bundle.settings), {}
    for networks in bundle.networks:
        store.keep(networks)
    for path, parts, data in bundle.files:
        moved[path] = root / PurePath(*parts)
        if data is not None:
            moved[path].parent.mkdir(parents=True, exist_ok=True)
            moved[path].write_bytes(data)
    root.joinpath(*bundle.working_folder).mkdir(parents=True, exist_ok=True)
    with chdir(root.joinpath(*bundle.working_folder)):  # for code that opens a file by its bare name
        plan = plan_from(relocated(settings, moved), bundle.games)
    if changes := differences(settings, plan.settings):
        raise BadInput(f"A worker would play other games: {'; '.join(changes)}. Install the same there.")
    return plan
