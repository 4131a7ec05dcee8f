"""The bots of a stored run or experiment: the networks that it keeps, and loading them again."""

import json
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from simlab.bots import store
from simlab.bots.loading import NET, Spec
from simlab.engine.strategy import Strategy
from simlab.runs.format import EXPERIMENT_FILE, RUN_FILE
from simlab.runs.parts import write_whole

NETWORKS = "networks"
_FIRST_LADDER = (
    "random",
    *(f"greedy:mistakes={share}" for share in (0.3, 0.15, 0.05)),
    "greedy",
    "mcts:iterations=30",
)
"""The order of the skills in an experiment of format 1, which did not store it."""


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
    return [Spec(each["spec"], each["name"], each["source"]) for each in stored]


def table_of(tables: Sequence[Sequence[Mapping[str, str]]]) -> list[Mapping[str, str]]:
    """The strategies that an experiment was given, from those of its arms. Duels among them add none."""
    alike = [each for table in tables if len(table) == len(tables[0]) for each in table]
    first = {each["name"]: each for each in reversed(alike)}
    return (
        list(tables[0])
        if len(first) <= len(tables[0])
        else [first[name] for name in dict.fromkeys(each["name"] for each in alike)]
    )


def strategies_for(given: Sequence[str], folder: Path | None) -> list[str]:
    """A command that goes on with a folder and names no strategy keeps the folder's. One that does finds them so."""
    try:
        stored = specs_of(_stored_in(folder)) if folder else []
    except (OSError, ValueError, KeyError, TypeError):  # Claiming the folder says what is wrong with it.
        return list(given)
    if folder and stored:
        restore_networks(folder)
    if not given:
        return list(stored)
    return [next((Spec(spec, digest=each.digest) for each in stored if each.name == spec), spec) for spec in given]


def _stored_in(folder: Path) -> Any:
    if (folder / RUN_FILE).exists():
        return json.loads((folder / RUN_FILE).read_bytes())["strategies"]
    if strategies := json.loads((folder / EXPERIMENT_FILE).read_bytes()).get("strategies"):
        return strategies
    arms = sorted(folder.glob(f"*/{RUN_FILE}"), key=lambda path: path.stat().st_mtime)
    tables = table_of(sorted((json.loads(path.read_bytes())["strategies"] for path in arms), key=len) or [[]])
    if (folder / "weights").is_dir():  # Its arms were played by what `--retrain` made of the strategy.
        return [{**each, "spec": each["name"]} for each in tables]
    in_order = all(each["name"] in _FIRST_LADDER for each in tables) and len(tables) > 2
    return sorted(tables, key=lambda each: _FIRST_LADDER.index(each["name"])) if in_order else tables
