"""`simlab train`: fit weights, write them, and measure the gain on fresh seeds."""

import os
import tempfile
from dataclasses import replace
from pathlib import Path

import polars as pl

from simlab.analysis.balance import WINS
from simlab.analysis.findings import Finding, changed
from simlab.analysis.moments import split_moments
from simlab.config.config import Config
from simlab.config.files import read_toml
from simlab.engine.game import Game
from simlab.engine.setup import Setup, set_up
from simlab.engine.strategy import DEFAULT, WEIGHTS, load_strategy
from simlab.engine.weights import Weights, components_digest, load_weights, own_path, weights_text
from simlab.errors import BadInput
from simlab.experiments.fitting import GENERATIONS, POPULATION, default_games, fit
from simlab.runs.execute import execute
from simlab.runs.parts import write_whole
from simlab.runs.plan import make_plan
from simlab.runs.workers import Workers
from simlab.version import __version__

CHECK_SHARE = 20
"""The check on fresh seeds plays one game for this many of training."""


def setups_to_fit(game: Game, config: Config, players: int | None, difficulty: str | None) -> list[Setup]:
    """Without a player count, one set of weights is fitted to every count but solo and those with their own."""
    shared = [count for count in game.players if count > 1 and not own_path(game, count).exists()]
    if players or difficulty or not shared:
        return [set_up(game, config, players, difficulty)]
    return [set_up(game, config, count) for count in shared]


def starting_weights(spec: str, setup: Setup) -> Weights:
    strategy = load_strategy(spec, setup)
    if WEIGHTS not in strategy.options:
        raise BadInput(f"{strategy.name} has no weights to start from. Give {DEFAULT}, a style or a .toml file.")
    return load_weights(strategy.options[WEIGHTS], setup)


def check_target(path: Path) -> None:
    """Before minutes of work. Only a file of weights is ever overwritten."""
    if path.suffix.lower() != ".toml" or path.is_dir():
        raise BadInput(f"{path} cannot hold weights. Give --out a file name that ends in .toml.")
    if path.exists() and "weights" not in read_toml(path):
        raise BadInput(f"{path} already holds something else. Give another --out.")
    folder = next(parent for parent in path.absolute().parents if parent.exists())
    if not folder.is_dir() or not os.access(folder, os.W_OK):
        raise BadInput(f"Cannot write in {folder}. Give another --out.")


def trained(setups: list[Setup], start: Weights, games: int | None, seed: int, workers: Workers) -> Weights:
    with workers.compiling(setups[0].game.title):
        usual = default_games(setups)
    games = max(games or usual, GENERATIONS * POPULATION)
    fitted = {
        "method": f"CMA-ES self-play, {GENERATIONS} generations of {POPULATION}",
        "game": setups[0].game.name,
        "config": components_digest(setups[0]),
        "players": [setup.players for setup in setups],
        "difficulty": setups[0].difficulty or "",
        "games": games,
        "games_before": start.fitted.get("games", 0) + start.fitted.get("games_before", 0),
        "seed": seed,
        "simlab": __version__,
    }
    return replace(start, values=fit(setups, start, games, seed, workers), fitted=fitted)


def gain(setup: Setup, old: Weights, new: Weights, seed: int, workers: Workers, tolerance: float) -> Finding:
    """The new weights' win rate less what it would be if they played like the old."""
    with tempfile.TemporaryDirectory() as scratch:
        files = {
            Path(scratch, f"{name}.toml"): weights_text(each).encode() for name, each in (("old", old), ("new", new))
        }
        write_whole(files)
        games = max(new.fitted["games"] // CHECK_SHARE, 600)
        run = execute(make_plan(setup, list(map(str, files)), games, seed), Path(scratch, "check"), workers)
        lead = split_moments(run, "players", WINS, pl.col("strategy") == "new.toml")[()].difference()
    # At a shared table what one side gains the other loses, so the lead counts the gain twice.
    share = 1.0 if setup.players == 1 else 0.5
    lead = lead._replace(value=lead.value * share, low=lead.low * share, high=lead.high * share)
    return changed("training", DEFAULT, lead, tolerance, players=setup.players)
