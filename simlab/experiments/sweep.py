"""Every value of one key, or every pair of values of two, on the same seeds."""

import math
from collections.abc import Sequence
from itertools import product
from pathlib import Path

from simlab.analysis import sweeps
from simlab.analysis.result import Result
from simlab.errors import BadInput
from simlab.experiments.arms import experiment
from simlab.experiments.variants import MOST_VALUES, listed_values, parse_vary, with_values
from simlab.runs.plan import Plan
from simlab.runs.workers import Workers


def sweep(plan: Plan, vary: Sequence[str], out: Path | None, workers: Workers, tolerance: float) -> Result:
    axes = {key: listed_values(key, text) for key, text in parse_vary(vary, plan).items()}
    if len(axes) > 2 or math.prod(map(len, axes.values())) > MOST_VALUES:
        raise BadInput(
            f"A sweep takes one or two keys and up to {MOST_VALUES} combinations. For more, use `simlab tune`."
        )
    plans = {point: with_values(plan, dict(zip(axes, point, strict=True))) for point in product(*axes.values())}
    with experiment("sweep", plans.values(), out, workers) as arms:
        runs = arms.play(plans)
    findings = [
        each.noting(at=dict(zip(axes, point, strict=True)))
        for point, run in runs.items()
        for each in sweeps.headlines(run, tolerance, len(runs))
    ]
    if len(axes) == 1:
        findings += sweeps.crossings(findings, next(iter(axes)))
    return Result("sweep", arms.folder, list(runs.values()), findings, tolerance, {"axes": axes})
