"""The exact odds of a game's dice, beside what happens to them in play."""

from dataclasses import asdict
from pathlib import Path

from simlab.analysis import dice
from simlab.analysis.result import Result
from simlab.engine.setup import Setup
from simlab.experiments.arms import experiment
from simlab.runs.plan import Plan
from simlab.runs.stored import StoredRun
from simlab.runs.workers import Workers


def study_dice(plan: Plan, out: Path | None, workers: Workers, tolerance: float) -> Result:
    with experiment("dice", [plan], out, workers) as arms:
        (run,) = arms.play({"": plan}).values()
    return dice_result(plan.setup, run, arms.folder, tolerance)


def dice_result(setup: Setup, run: StoredRun, folder: Path, tolerance: float) -> Result:
    assert setup.game.dice
    findings = [*dice.faces_played(run, tolerance), *dice.icon_odds(run.facts["dice"])]
    for players in setup.game.players:
        findings += dice.pool_odds(asdict(setup.game.dice(setup.config, players)), players)
    return Result("dice", folder, [run], findings, tolerance)
