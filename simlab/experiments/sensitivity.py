"""Replay a game under many plausible versions of its stand-in values, and under each other reading of its rulings."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from simlab.analysis import survival, sweeps
from simlab.analysis.findings import Finding
from simlab.analysis.result import Result
from simlab.config.config import Config
from simlab.config.rulings import other_readings
from simlab.errors import BadInput
from simlab.experiments.arms import experiment
from simlab.experiments.rulings import sift_readings, weigh_readings
from simlab.experiments.variants import with_values
from simlab.runs.plan import MAX_SEED, Plan
from simlab.runs.stored import StoredRun
from simlab.runs.workers import Workers

STEP = 0.2
"""A number moves up or down by this share of itself, and by at least one."""
MOVED = 0.4
"""The share of the stand-ins that move in one scenario."""
BASE_GAMES = 8
"""The unperturbed config plays this many times the games of a scenario."""
FEWEST_SCENARIOS = 10
_AMOUNT = re.compile(r"\d+(?= [a-zA-Z])")


def movable(config: Config) -> dict[str, Any]:
    """The stand-ins that have a size: numbers, lists of numbers, and effects with an amount."""
    return {
        key: value
        for key, value, field in config.entries()
        if field and key in config.stand_ins and _stepped(value, 1) != value
    }


def study_sensitivity(plan: Plan, scenarios: int, out: Path | None, workers: Workers, tolerance: float) -> Result:
    if scenarios < FEWEST_SCENARIOS:
        raise BadInput(f"--scenarios must be {FEWEST_SCENARIOS} or more, not {scenarios}.")
    values, generator = movable(plan.setup.base), np.random.default_rng(plan.seed)
    drawn = [_scenario(plan, values, generator) for _ in range(scenarios if values else 0)]
    base = replace(plan, games=plan.games * BASE_GAMES)
    with experiment("sensitivity", [base], out, workers) as arms:
        # Each scenario has seeds of its own, so that no one run of luck is common to all.
        plans = {
            number: replace(each, seed=(plan.seed + 1 + number) % MAX_SEED) for number, (_, each) in enumerate(drawn)
        }
        live, idle = sift_readings(arms, base, other_readings(plan.setup.base), tolerance)
        untouched, runs, read = arms.play_all({"": base}, plans, live)
    rulings = [*weigh_readings(untouched[""], read, tolerance), *idle]
    rates = [each for each in sweeps.headlines(untouched[""], tolerance) if each.topic != "length"]
    across = _across([steps for steps, _ in drawn], list(runs.values()), rates, tolerance) if drawn else []
    details = {
        "scenarios": len(drawn),
        "perturbed": len(values),
        "not_perturbed": sorted(plan.setup.base.stand_ins - set(values)),
    }
    every = [untouched[""], *runs.values(), *read.values()]
    return Result("sensitivity", arms.folder, every, [*rates, *across, *rulings], tolerance, details)


def _across(
    steps: list[dict[str, int]], runs: list[StoredRun], rates: list[Finding], tolerance: float
) -> list[Finding]:
    """Whether each of the base's rates survives the scenarios, then the keys that move them, the surest first."""
    found = [survival.scenario_rates(run, tolerance) for run in runs]
    shown = [rate for rate in rates if all((rate.topic, rate.subject) in each for each in found)]
    if not shown:
        raise BadInput("These games are too few for every character to play. Ask for more --games.")
    series = {(rate.topic, rate.subject): [each[rate.topic, rate.subject] for each in found] for rate in shown}
    estimates = {key: [each.estimate for each in perturbed] for key, perturbed in series.items()}
    influences = sorted(
        sweeps.influences(steps, estimates, tolerance),
        key=lambda each: -abs(each.estimate) / (each.high - each.low + 1e-12),
    )
    survivals = (survival.survival(rate, series[rate.topic, rate.subject], tolerance, len(shown)) for rate in shown)
    return [*survivals, *influences]


def _scenario(plan: Plan, values: dict[str, Any], generator: np.random.Generator) -> tuple[dict[str, int], Plan]:
    """Steps of +1 or -1 for some keys, less those that the config refuses."""
    steps = {key: int(generator.choice([-1, 1])) for key in values if generator.random() < MOVED}
    steps = {key: step for key, step in steps.items() if _stepped(values[key], step) != values[key]}
    while True:
        try:
            return steps, with_values(plan, {key: _stepped(values[key], step) for key, step in steps.items()}, "a step")
        except BadInput as error:
            # A message starts with the key at fault, which may be a neighbour in the row of the one that moved.
            blamed = [line.split(" ")[0].rstrip(":") for line in str(error).splitlines()]
            refused = [key for key in steps if any(f"{each}.".startswith(f"{key}.") for each in blamed)]
            refused = refused or [
                key for key in steps if any(each.rpartition(".")[0] == key.rpartition(".")[0] for each in blamed)
            ]
            for key in refused or generator.permutation(list(steps))[: len(steps) // 4 + 1]:
                del steps[key]


def _stepped(value: Any, step: int) -> Any:
    if isinstance(value, str):
        return _AMOUNT.sub(lambda amount: str(max(_stepped(int(amount[0]), step), 1)), value, count=1)
    if isinstance(value, list):
        return [_stepped(item, step) for item in value] if all(type(item) is int for item in value) else value
    if type(value) is int:
        return value + step * max(round(abs(value) * STEP), 1)
    return value * (1 + step * STEP) if type(value) is float else value
