"""The bots of a stored run or experiment: the networks that it keeps, and loading them again."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from simlab.bots import store
from simlab.bots.loading import GREEDY, LADDER, NET, Spec
from simlab.engine.strategy import Strategy
from simlab.errors import BadInput, plain
from simlab.games import find_game, shipped_names
from simlab.paths import STRATEGIES
from simlab.runs.format import EXPERIMENT_FILE, FOLDER, RUN_FILE
from simlab.runs.parts import write_whole

NETWORKS = "networks"
_NO_LONGER_PLAYED = (*LADDER, GREEDY, "mcts")


def networks_of(strategies: Iterable[Strategy]) -> dict[str, bytes]:
    """By file name. Shipped networks are known by their digest alone."""
    digests = {str(each.options.get(NET)) for each in strategies}
    return {store.path_of(digest).name: store.fetch(digest) for digest in sorted(digests) if store.is_digest(digest)}


def keep_networks(strategies: Iterable[Strategy], folder: Path) -> None:
    write_whole({folder / NETWORKS / name: data for name, data in networks_of(strategies).items()})


def restore_networks(folder: Path) -> None:
    """Make what a run or the arms of an experiment keep known to this process."""
    for path in (*folder.glob(f"{NETWORKS}/*.npz"), *folder.glob(f"*/{NETWORKS}/*.npz")):
        with suppress(OSError):
            store.keep(path.read_bytes())


def specs_of(stored: Iterable[Mapping[str, str]]) -> list[Spec]:
    return [Spec(each["spec"], each["name"]) for each in stored]


def table_of(tables: Sequence[Sequence[Mapping[str, str]]]) -> list[Mapping[str, str]]:
    """The strategies that an experiment was given, from those of its arms. Duels among them add none."""
    alike = [each for table in tables if len(table) == len(tables[0]) for each in table]
    first = {each["name"]: each for each in reversed(alike)}
    return (
        list(tables[0])
        if len(first) <= len(tables[0])
        else [first[name] for name in dict.fromkeys(each["name"] for each in alike)]
    )


def require_playable(stored: Mapping[str, Any], folder: Path) -> None:
    """Of a run or an experiment. The bots of format 1 are gone, and no others would play its games."""
    targets = [re.sub(r":\w+=.*", "", each["spec"]) for each in stored.get("strategies", [{"spec": GREEDY}])]
    game_folder = (
        Path(stored.get(FOLDER) or "") / "strategies"
        if FOLDER in stored
        else STRATEGIES / plain(stored.get("game", ""))
    )
    styles = [path.stem for path in game_folder.glob("*.toml")]
    if stored["format_version"] < 2 and any(
        each in (*_NO_LONGER_PLAYED, *styles) or each.lower().endswith(".toml") for each in targets
    ):
        release = f"simlab {stored.get('simlab_version', '0.2.0')}"
        raise BadInput(
            f"{folder} was played by the bots of {release}, which this simlab no longer has. It still opens, "
            f"reports and compares. To replay or extend it, use {release}. Or play it anew elsewhere."
        )


def is_playable(stored: Mapping[str, Any]) -> bool:
    """Whether this simlab still has a run's bots and its rules."""
    with suppress(BadInput):
        require_playable(stored, Path())
        shipped = FOLDER not in stored and stored["game"] in shipped_names()
        return not shipped or stored["rules_version"] == find_game(stored["game"]).rules_version
    return False


def strategies_for(given: Sequence[str], folder: Path | None) -> list[str]:
    """A command that goes on with a folder and names no strategy keeps the folder's."""
    for path in (folder / RUN_FILE, folder / EXPERIMENT_FILE) if folder else ():
        with suppress(
            OSError, ValueError, KeyError, TypeError, AttributeError
        ):  # Claiming the folder says what is wrong.
            require_playable(stored := json.loads(path.read_bytes()), path.parent)
            restore_networks(path.parent)
            specs = specs_of(stored["strategies"])
            return [
                next((each for each in specs if each.name == spec and not _is_file(spec)), spec) for spec in given
            ] or list(specs)
    return list(given)


def _is_file(spec: str) -> bool:
    """Such a strategy is read again, so that an edit shows."""
    return bool(re.search(r"\.(py|toml|npz)\b", spec, re.IGNORECASE))
