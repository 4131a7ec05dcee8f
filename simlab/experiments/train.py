"""`simlab train`: train the bots' networks, and keep them only if they play better."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np

from simlab.analysis.findings import TOLERANCE, Finding, changed
from simlab.analysis.moments import Moments
from simlab.bots.duel import gains
from simlab.bots.ladder import own_path
from simlab.bots.loading import DEFAULT, load_strategy
from simlab.bots.panel import OlderNetworks, Panel, panel_of
from simlab.bots.rungs import RUNGS
from simlab.bots.training.course import Course
from simlab.bots.training.league import FULL, hardened
from simlab.bots.training.trainer import Lesson
from simlab.engine.game import Game
from simlab.errors import BadInput
from simlab.runs.workers import Workers

CHECK_SHARE, FEWEST_CHECKED, MOST_CHECKED = 20, 600, 40_000
"""The check on fresh seeds plays one game for so many of training."""


@dataclass(frozen=True)
class Trained:
    panel: Panel
    """The better of the new and the old."""
    games: int
    findings: list[Finding]
    """What the new gain over the old, at each player count."""
    improved: bool
    curve: Sequence[float]


def check_target(path: Path, game: Game) -> None:
    """Before minutes of work. Only a file of networks is ever overwritten, or the game's own if it is damaged."""
    if path.suffix.lower() != ".npz" or path.is_dir():
        raise BadInput(f"Give --out a file name that ends in .npz, not {path}. One file of networks serves every bot.")
    if path.exists() and path.resolve() != own_path(game).resolve() and not _holds_networks(path):
        raise BadInput(f"{path} is no file of networks, or is damaged. Delete it, or give another --out.")
    folder = next(parent for parent in path.absolute().parents if parent.exists())
    if not folder.is_dir() or not os.access(folder, os.W_OK):
        raise BadInput(f"Cannot write in {folder}. Give another --out.")


def _holds_networks(path: Path) -> bool:
    try:
        return bool(panel_of(path.read_bytes()))
    except (BadInput, OSError) as error:
        return isinstance(error, OlderNetworks)


def train_networks(
    lessons: Sequence[Lesson], old: Panel | None, games: int | None, seed: int, workers: Workers, fresh: bool
) -> Trained:
    """What one seat gains by the new at a table of the old, or of `random`. Solo is checked at its usual level."""
    course = Course(lessons, seed, workers, games)
    course.charted = True
    new = course.train(None if fresh else old, partial(hardened, FULL))
    played = new.about.games - (old.about.games if old and not fresh else 0)
    setups, findings = {each.setup.players: each.setup for each in reversed(lessons)}, []
    checked = min(max(played // CHECK_SHARE // len(setups), FEWEST_CHECKED), MOST_CHECKED)
    workers.watcher.say("Checking on fresh seeds.")
    for players, setup in sorted(setups.items()):
        own, rival = (
            RUNGS[each.about.plays_as.get(DEFAULT, DEFAULT)].strategy(setup, each)
            if each
            else load_strategy("random", setup)
            for each in (new, old)
        )
        gained = gains(setup, own, rival, checked, seed, workers).wins
        deals = np.column_stack([gained, np.ones(len(gained))])
        estimate = Moments(len(deals), deals.sum(axis=0), deals.T @ deals).average()
        findings.append(changed("training", DEFAULT, estimate, TOLERANCE, players=players))
    improved = sum(each.estimate for each in findings) > 0
    if old and not improved:
        new = replace(
            old,
            about=replace(
                old.about,
                learnt=sorted({*old.about.learnt, *(old.lesson(each.setup) for each in lessons)}),
                rules=new.about.rules,
            ),
        )
    return Trained(new, played, findings, improved, course.curve)
