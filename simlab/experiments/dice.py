"""The exact odds of a game's dice, beside what happens to them in play."""

from dataclasses import asdict
from pathlib import Path

from simlab.analysis import dice
from simlab.analysis.result import Result
from simlab.experiments.arms import experiment
from simlab.runs.plan import Plan
from simlab.runs.workers import Workers


def study_dice(plan: Plan, out: Path | None, workers: Workers, tolerance: float) -> Result:
    game, config = plan.setup.game, plan.setup.config
    assert game.dice
    with experiment("dice", [plan], out, workers) as arms:
        (run,) = arms.play({"": plan}).values()
    findings = [*dice.faces_played(run, tolerance), *dice.icon_odds(run.facts["dice"])]
    for players in game.players:
        findings += dice.pool_odds(asdict(game.dice(config, players)), players)
    return Result("dice", arms.folder, [run], findings, tolerance)
