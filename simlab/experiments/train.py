"""`simlab train`: train the ladder's networks or fit `greedy`'s weights, and keep them only if they play better."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from simlab.analysis.findings import TOLERANCE, Finding, changed
from simlab.analysis.moments import Moments
from simlab.bots import fitting, training
from simlab.bots.duel import gains
from simlab.bots.groundwork import PLAIN
from simlab.bots.loading import DEFAULT, GREEDY, WEIGHTS, load_strategy
from simlab.bots.panel import Panel, panel_of
from simlab.bots.weights import Weights, components_digest, load_weights, own_path, weights_text
from simlab.config.config import Config
from simlab.config.reading.files import read_toml
from simlab.engine.game import Game
from simlab.engine.setup import Setup, set_up
from simlab.engine.strategy import Strategy
from simlab.errors import BadInput
from simlab.runs.workers import Workers
from simlab.version import __version__

NETWORKS, TABLE = ".npz", ".toml"
CHECK_SHARE, FEWEST_CHECKED, MOST_CHECKED = 20, 600, 40_000
"""The check on fresh seeds plays one game for so many of training."""


@dataclass(frozen=True)
class Trained:
    file: bytes
    """The better of the new and the old."""
    games: int
    findings: list[Finding]
    """What the new gain over the old, at each player count."""
    improved: bool
    curve: Sequence[float] = ()


def setups_to_fit(game: Game, config: Config, players: int | None, difficulty: str | None, kind: str) -> list[Setup]:
    """Without a player count, networks learn every count. Weights leave out solo and the counts with their own."""
    shared = [count for count in game.players if count > 1 and not own_path(game, count).exists()]
    if players or difficulty or (kind == TABLE and not shared):
        return [set_up(game, config, players, difficulty)]
    if kind == NETWORKS:
        return training.setups_of(set_up(game, config))
    return [set_up(game, config, count) for count in shared]


def starting_weights(strategy: Strategy, setup: Setup) -> Weights:
    if "judge" not in strategy.bot.dtype.names:
        raise BadInput(f"{strategy.name} has no weights to start from. Give {GREEDY}, a style or a .toml file.")
    return load_weights(strategy.options[WEIGHTS], setup)


def check_target(path: Path) -> None:
    """Before minutes of work. Only a file of the same kind is ever overwritten."""
    if path.suffix.lower() not in (NETWORKS, TABLE) or path.is_dir():
        raise BadInput(f"Give --out a file name that ends in .npz for networks or .toml for weights, not {path}.")
    if path.exists() and not _holds_a_training(path):
        raise BadInput(f"{path} already holds something else. Give another --out.")
    folder = next(parent for parent in path.absolute().parents if parent.exists())
    if not folder.is_dir() or not os.access(folder, os.W_OK):
        raise BadInput(f"Cannot write in {folder}. Give another --out.")


def _holds_a_training(path: Path) -> bool:
    if path.suffix.lower() == TABLE:
        return "weights" in read_toml(path)
    try:
        return bool(panel_of(path.read_bytes(), str(path)))
    except (BadInput, OSError):
        return False


def train_networks(
    setups: list[Setup],
    old: Panel | None,
    games: int | None,
    seed: int,
    workers: Workers,
    fresh: bool = False,
    curve: bool = False,
) -> Trained:
    """With no old networks, the new are measured against `greedy`."""
    new = training.train(setups, None if fresh else old, games, seed, workers, curve)

    def rivals(setup: Setup) -> tuple[Strategy, Strategy]:
        return PLAIN.strategy(setup, new), PLAIN.strategy(setup, old) if old else load_strategy(GREEDY, setup)

    findings = _check(DEFAULT, setups, rivals, new.fitted["games"], seed, workers)
    improved = sum(each.estimate for each in findings) > 0
    better = old if old and not improved else new
    return Trained(better.as_bytes(), new.fitted["games"], findings, improved, new.fitted.get("curve", ()))


def train_weights(setups: list[Setup], old: Weights, games: int | None, seed: int, workers: Workers) -> Trained:
    with workers.compiling(setups[0].game.title):
        usual = fitting.default_games(setups, workers)
    games = max(games or usual, fitting.GENERATIONS * fitting.POPULATION)
    fitted = {
        "method": f"CMA-ES self-play, {fitting.GENERATIONS} generations of {fitting.POPULATION}",
        "game": setups[0].game.name,
        "config": components_digest(setups[0]),
        "players": [setup.players for setup in setups],
        "difficulty": setups[0].difficulty or "",
        "games": games,
        "games_before": old.fitted.get("games", 0) + old.fitted.get("games_before", 0),
        "seed": seed,
        "simlab": __version__,
    }
    new = replace(old, values=fitting.fit(setups, old, games, seed, workers), fitted=fitted)

    def rivals(setup: Setup) -> tuple[Strategy, Strategy]:
        return fitting.greedy_with(new, setup), fitting.greedy_with(old, setup)

    findings = _check(GREEDY, setups, rivals, games, seed, workers)
    improved = sum(each.estimate for each in findings) > 0
    return Trained(weights_text(new if improved else old).encode(), games, findings, improved)


def _check(
    subject: str,
    setups: list[Setup],
    rivals: Callable[[Setup], tuple[Strategy, Strategy]],
    trained_on: int,
    seed: int,
    workers: Workers,
) -> list[Finding]:
    """What one seat gains by the new at a table of the old. Solo is checked at the middle one of its levels."""
    counts = {setup.players: [each for each in setups if each.players == setup.players] for setup in setups}
    games, findings = min(max(trained_on // CHECK_SHARE // len(counts), FEWEST_CHECKED), MOST_CHECKED), []
    workers.watcher.say("Checking on fresh seeds.")
    for players, levels in sorted(counts.items()):
        setup = levels[len(levels) // 2]
        gained = gains(setup, *rivals(setup), games, seed, workers)
        deals = np.column_stack([gained, np.ones(len(gained))])
        estimate = Moments(len(deals), deals.sum(axis=0), deals.T @ deals).average()
        findings.append(changed("training", subject, estimate, TOLERANCE, players=players))
    return findings
