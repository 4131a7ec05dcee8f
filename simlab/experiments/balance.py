"""One run, and all that it shows."""

from pathlib import Path

from simlab.analysis.result import Result, analyse
from simlab.experiments.precision import until_precise
from simlab.runs.execute import execute
from simlab.runs.plan import Plan, default_folder, digest_of
from simlab.runs.workers import Workers


def study_balance(plan: Plan, precision: float | None, out: Path | None, workers: Workers, tolerance: float) -> Result:
    folder = out or default_folder(plan.setup.game, "", plan.label, digest_of(plan.settings))
    return until_precise(plan, precision, lambda sized: analyse(execute(sized, folder, workers), tolerance), workers)
